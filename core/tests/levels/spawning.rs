use crate::game::{Chest, Crypt, Mood, World};
use crate::maps::*;
use miniflow_core::content::MemoryFiles;
use miniflow_core::frame::Frame;
use miniflow_core::{Bounds, Color, Content, Loaded, Setup, Vec2};

#[test]
fn properties_set_variables_and_the_engines_own_do_not() {
    let all = r#"{"gold": "12", "mood": "cross", "key": {"object": 2}, "note": "hi", "z": 7, "solid": true,
        "condition": "", "route": [[1, 2]], "limit": "", "drop_at": "3, 4"}"#;
    let mut world = enter(&room(&[
        &object(1, "Chest", "box", [32, 32, 20, 10], all),
        &object(2, "", "key", [0; 4], "{}"),
    ]));
    let (me, chest) =
        world.all::<Chest>().map(|(me, chest)| (me.entity(), chest.clone())).next().unwrap();
    assert_eq!(
        (chest.gold, chest.mood, chest.limit, chest.size()),
        (12, Mood::Cross, None, Vec2::new(20.0, 10.0))
    );
    assert_eq!((chest.route, chest.drop_at), (vec![Vec2::new(1.0, 2.0)], Vec2::new(3.0, 4.0)));
    world.with(|cx| {
        assert_eq!(
            (cx.name(chest.key), cx.object(me).unwrap().id, cx.state.entered),
            ("key", 1, 1)
        );
        assert_eq!(
            cx.find_object(1).map(|me| (me.position(), me.z())),
            Some((Vec2::new(42.0, 37.0), 7))
        );
        assert_eq!(cx.read("box.note", None), Ok("hi".into()));
        assert!(["z", "solid", "condition"].iter().all(|it| cx.read(it, Some(me)).is_err()));
    });
}

#[test]
fn the_game_takes_over_or_vetoes_an_object() {
    let mut world = enter(&room(&[
        &object(1, "Wall", "vetoed", [32, 0, 16, 16], "{}"),
        &object(2, "Wall", "mimic", [64, 0, 16, 16], r#"{"gold": 9}"#),
        &object(3, "Dragon", "plain", [96, 0, 16, 16], "{}"),
    ]));
    run(&mut world, "expect mimic.gold eq 9; expect mimic.x eq 64; expect plain.x eq 104");
    assert!(!is_wall(&mut world, 40.0, 8.0) && !is_wall(&mut world, 72.0, 8.0));
    assert_eq!(world.entity_count(), 3);
}

#[test]
fn a_strangers_customs_are_warnings_and_what_is_broken_is_not() {
    let theirs = [
        object(1, "Dragon", "", [0; 4], "{}"),
        object(2, "Dragon", "", [0; 4], "{}"),
        object(3, "Trigger", "", [0; 4], r#"{"script": "chest.lua"}"#),
        object(4, "", "", [0; 4], r#"{"condition": "mint"}"#),
    ];
    let mut world =
        visit("/maps/a.tmj", &map(&[&objects(&theirs.each_ref().map(|it| &**it), "")])).unwrap();
    assert_eq!(requests(&mut world).len(), 3);
    run(&mut world, "expect player.x eq 80; expect player.y eq 80");
    for broken in [r#"{"gold": "lots"}"#, r#"{"condition": {"kind": "hyde"}}"#] {
        assert!(visit("/maps/a.tmj", &room(&[&object(1, "Chest", "", [0; 4], broken)])).is_err());
    }
    assert!(
        refusal(&room(&[&object(1, "Triger", "", [0; 4], "{}")]))
            .ends_with(r#"did you mean "Trigger"?"#)
    );
}

#[test]
fn the_map_sets_the_ambient_light() {
    let mut frame = Frame::default();
    enter(&map_with(&[], "{}", r##"{"ambient": "#203040"}"##)).draw(&mut frame);
    assert_eq!(frame.ambient, Color::hex(0x203040));
    assert!(
        refusal(&map_with(&[], "{}", r#"{"ambient": "dim"}"#)).contains(r#"property "ambient""#)
    );
}

#[test]
fn ten_thousand_objects_refer_to_each_other() {
    let chest = |id| {
        object(
            id,
            "Chest",
            "box",
            [8, 8, 0, 0],
            &format!(r#"{{"key": {{"object": {}}}}}"#, 10_001 - id),
        )
    };
    let all: Vec<_> = (1..=10_000).map(chest).collect();
    let mut world = enter(&map(&[&objects(&Vec::from_iter(all.iter().map(|it| &**it)), "")]));
    world.with(|cx| {
        let key = cx.get::<Chest>(cx.find_object(3).unwrap()).unwrap().key;
        assert_eq!((cx.all::<Chest>().len(), cx.object(key).unwrap().id), (10_000, 9_998));
    });
}

#[test]
fn neighbors_come_from_the_world_file() {
    let entry = |name, x| {
        format!(r#"{{"fileName": "{name}.tmj", "x": {x}, "y": 0, "width": 160, "height": 160}}"#)
    };
    let land =
        format!(r#"{{"maps": [{}, {}, {}]}}"#, entry("a", 160), entry("b", 0), entry("c", 500));
    let mut setup = Setup::default();
    setup.content = Content::read::<Crypt>(
        &MemoryFiles::new().with("levels/land.world", land),
        Content::default(),
    )
    .0
    .into();
    setup.level = Some(PATH.into());
    let mut world = World::new(Crypt::default(), setup);
    world.provide(Loaded::Level(Ok(read(PATH, &room(&[]))))).unwrap();
    let west = Bounds::new(Vec2::new(-160.0, 0.0), Vec2::new(0.0, 160.0));
    world.with(|cx| assert_eq!(Vec::from_iter(cx.neighbors()), [("levels/b.tmj", west)]));
}
