use super::support::{run, ticks, warnings};
use alloc::{format, string::ToString, sync::Arc, vec::Vec};
use miniflow_core::content::MemoryFiles;
use miniflow_core::level::Level;
use miniflow_core::{Loaded, Request, Setup, Tick, frame::Frame, prelude::*};

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Play;
    impl Game for Play {}

    #[derive(Clone, Default, Data)]
    struct Player { pub health: i32, pub friend: Entity }
    impl Class for Player { const BODY: Body = Body::rect(8.0, 8.0); }

    #[derive(Clone, Default, Data)]
    struct Field(u32);

    impl Scene for Field {
        fn enter(&self, cx: &mut Cx) {
            cx.set_background(Color::hex(self.0));
            cx.camera.zoom = 1.0 + self.0 as f32;
            let walker = cx.spawn(Player::default(), Vec2::ZERO);
            walker.set_velocity(Vec2::RIGHT * 50.0);
            cx.set_name(walker, "walker");
        }
    }

    #[derive(Clone, Default, Data)]
    struct Mirror;
    impl Scene for Mirror {
        fn enter(&self, cx: &mut Cx) { cx.switch_scene(Mirror); }
    }
}

fn level(objects: &str) -> Loaded {
    let map = format!(
        r#"{{"type": "map", "orientation": "orthogonal", "width": 10, "height": 10, "tilewidth": 16, "tileheight": 16,
            "tilesets": [], "layers": [{{"type": "objectgroup", "id": 1, "name": "things", "objects": [{objects}]}}]}}"#
    );
    Loaded::Level(
        Level::read(&MemoryFiles::new().with("levels/crypt.tmj", map), "levels/crypt.tmj")
            .map(Arc::new),
    )
}

#[test]
fn a_covered_scene_comes_back_as_it_was() {
    let mut world = World::default();
    world.with(|cx| cx.switch_scene(Field(1)));
    ticks(&mut world, 5);
    let walker = world.with(|cx| (cx.find("walker").unwrap().entity(), cx.push_scene(Field(2))).0);
    ticks(&mut world, 20);
    let other = world.with(|cx| {
        assert!(
            !cx.exists(walker) && cx.body(walker).is_none() && cx.get::<Player>(walker).is_none()
        );
        (cx.find("walker").unwrap().entity(), cx.pop_scene()).0
    });
    let mut frame = Frame::default();
    world.draw(&mut frame);
    assert_eq!(
        (frame.background, frame.view.zoom, world.scene_name()),
        (Color::hex(1), 2.0, "Field")
    );
    assert_eq!(
        (world.body(walker).unwrap().position().x, world.body(other).is_none()),
        (5.0, true)
    );
    assert_eq!((world.time().tick(), world.time().seconds()), (25, 0.1));
}

#[test]
fn a_switch_ends_every_handle_and_mistakes_are_warnings() {
    let mut world = World::default();
    let old = world.with(|cx| cx.spawn(Player::default(), Vec2::ZERO).entity());
    run(&mut world, "scene Field").unwrap();
    assert_eq!((world.body(old).is_none(), world.entity_count()), (true, 1));
    world.with(|cx| cx.pop_scene());
    run(&mut world, "scene Mirror").unwrap();
    assert_eq!(warnings(&mut world).len(), 2);
    assert_eq!(
        run(&mut world, "scene Feild").unwrap_err(),
        r#"unknown scene "Feild"; did you mean "Field"?"#
    );
}

#[test]
fn ticks_stand_still_until_the_map_arrives() {
    let mut world = World::default();
    run(&mut world, "level levels/crypt.tmj stairs").unwrap();
    assert_eq!([world.tick(), world.tick()], [Tick::Loading; 2]);
    assert_eq!(
        world.requests().collect::<Vec<_>>(),
        [Request::LoadLevel("levels/crypt.tmj".into())]
    );
    world
        .provide(level(
            r#"{"id": 1, "type": "Player", "x": 10, "y": 10, "point": true, "properties": [
                {"name": "health", "type": "int", "value": 9}, {"name": "friend", "type": "object", "value": 2},
                {"name": "motto", "type": "string", "value": "onward"}]},
               {"id": 2, "name": "stairs", "x": 40, "y": 60, "width": 20, "height": 10}"#,
        ))
        .unwrap();
    assert_eq!((world.tick(), world.time().tick(), world.scene_name()), (Tick::Ran, 1, "crypt"));
    run(&mut world, "expect player.x eq 50; expect player.y eq 65; expect player.health eq 9; expect player.motto eq onward").unwrap();
    let friend = world.all::<Player>().next().unwrap().1.friend;
    assert!(world.with(|cx| cx.name(friend) == "stairs"));
}

#[test]
fn a_failed_load_leaves_the_world_as_it_was() {
    let mut world = World::default();
    world.with(|cx| cx.switch_scene(Field(1)));
    let before = world.hash();
    let wrong_type = r#"{"id": 3, "type": "Player", "x": 0, "y": 0, "properties": [{"name": "health", "type": "string", "value": "lots"}]}"#;
    for (loaded, message) in [
        (Loaded::Level(Err(Error::new("no such file"))), "no such file"),
        (
            level(r#"{"id": 14, "type": "Plaier", "x": 0, "y": 0}"#),
            r#"levels/crypt.tmj: layer "things", object 14: unknown class "Plaier"; did you mean "Player"?"#,
        ),
        (
            level(wrong_type),
            r#"levels/crypt.tmj: layer "things", object 3, property "health": expected a whole number"#,
        ),
        (
            level(r#"{"id": 1, "name": "stair", "x": 0, "y": 0}"#),
            r#"levels/crypt.tmj: unknown spot "stairs"; did you mean "stair"?"#,
        ),
    ] {
        run(&mut world, "level levels/crypt.tmj stairs").unwrap();
        let error = world.provide(loaded).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
        assert_eq!(world.hash(), before);
    }
}

#[test]
fn a_strangers_map_gets_a_player_on_a_free_spot() {
    let mut setup = Setup::default();
    setup.level = Some("levels/crypt.tmj".into());
    let mut world = World::new(Play, setup);
    world
        .provide(level(
            r#"{"id": 1, "type": "Dragon", "x": 0, "y": 0},
               {"id": 2, "type": "Wall", "x": 70, "y": 0, "width": 60, "height": 160}"#,
        ))
        .unwrap();
    assert!(warnings(&mut world)[0].contains("unknown class \"Dragon\""));
    run(&mut world, "expect player.x lte 66; expect player.x gt 40").unwrap();
}
