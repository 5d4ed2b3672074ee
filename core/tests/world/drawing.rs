use super::support::{ticks, warnings};
use alloc::{sync::Arc, vec::Vec};
use miniflow_core::frame::{Frame, Instance};
use miniflow_core::sprite::{Picture, Sprites};
use miniflow_core::{Content, Setup, json, prelude::*};

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Show;
    impl Game for Show {}

    #[derive(Clone, Default, Data)]
    struct Dot;
    impl Class for Dot {
        const BODY: Body = Body::rect(4.0, 4.0);
        const LOOK: Look = Look::rect(4.0, 4.0, Color::WHITE);
    }

    #[derive(Clone, Default, Data)]
    struct Spark;
    impl Class for Spark {
        const LOOK: Look = Look::sprite("spark:burn");
        fn draw(&self, _: Seen, brush: &mut Brush<Show>) {
            brush.here().circle(Vec2::UP, 1.0, Color::WHITE);
        }
    }
}

mod blending {
    use miniflow_core::{Motion, prelude::*};

    miniflow_core::world! {
        #[derive(Clone, Default, Data)]
        pub struct Late;
        impl Game for Late { const CONFIG: Config = Config::new("Late").motion(Motion::Blend); }
    }
}

fn picture<G: Game>(world: &mut miniflow_core::World<G>) -> Frame {
    let (mut frame, before) = (Frame::default(), world.hash());
    world.draw(&mut frame);
    assert_eq!(world.hash(), before, "drawing changed the state");
    frame
}

fn ends(instance: &Instance) -> [f32; 2] {
    [instance.from.x, instance.to.x]
}

#[test]
fn the_order_is_z_then_foot_then_age_whatever_the_rows_do() {
    let mut world = World::default();
    let doomed = world.with(|cx| {
        let doomed = cx.spawn(Dot, Vec2::ZERO).entity();
        for (x, y, z, height) in [
            (5.0, 50.0, 64, 1.0),
            (6.0, 50.0, 64, 1.0),
            (7.0, 50.0, 64, 1.0),
            (8.0, 45.0, 64, 9.0),
            (4.0, 40.0, 64, 1.0),
            (3.0, 99.0, 65, 1.0),
            (9.0, 0.0, -3, 1.0),
        ] {
            let dot = cx.spawn(Dot, Vec2::new(x, y));
            dot.set_z(z);
            dot.set_scale(Vec2::new(1.0, height));
        }
        cx.spawn(Dot, Vec2::ONE).set_visible(false);
        cx.spawn(Dot, Vec2::ONE).set_enabled(false);
        cx.spawn(Dot, Vec2::splat(-50.0));
        doomed
    });
    world.with(|cx| cx.destroy(doomed));
    let xs: Vec<_> = picture(&mut world).entities().map(|it| it.from.x).collect();
    assert_eq!(xs, [3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]);
}

#[test]
fn a_prediction_is_where_the_next_tick_puts_bodies_children_and_tweens() {
    let mut world = World::default();
    world.with(|cx| {
        cx.walls().add(Wall::rect(Bounds::new(Vec2::new(60.0, 0.0), Vec2::new(70.0, 15.0))));
        let [runner, child, glider] = [10.0, 20.0, 30.0].map(|y| cx.spawn(Dot, Vec2::new(10.0, y)));
        runner.set_acceleration(Vec2::RIGHT * 900.0);
        cx.set_parent(child, runner).unwrap();
        cx.start(glider, Tween::move_by(Vec2::RIGHT * 80.0, 1.0).ease(Ease::InOut));
        cx.camera.follow = runner.entity();
    });
    world.tick();
    for _ in 0..30 {
        let frame = picture(&mut world);
        assert_eq!([frame.view.from.x, frame.view.to.x], ends(&frame.entities().next().unwrap()));
        assert!(frame.entities().next().unwrap().to.x <= 58.001, "the sprite dips into the wall");
        world.tick();
        for (drawn, next) in frame.entities().zip(picture(&mut world).entities()) {
            assert!(drawn.to.distance(next.from) < 1e-3, "{drawn:?} {next:?}");
        }
    }
    assert!(picture(&mut world).entities().next().unwrap().from.x > 57.9);
}

#[test]
fn blending_runs_from_the_last_tick_and_a_teleport_sets_both_ends() {
    let mut world = blending::World::default();
    let dot = world.with(|cx| {
        let dot = cx.spawn_with((), Vec2::splat(10.0));
        cx.set_look(dot, Look::circle(2.0, Color::WHITE));
        dot.set_velocity(Vec2::RIGHT * 100.0);
        dot.entity()
    });
    assert_eq!(ends(&picture(&mut world).entities().next().unwrap()), [10.0, 10.0]);
    ticks(&mut world, 2);
    assert_eq!(ends(&picture(&mut world).entities().next().unwrap()), [12.0, 14.0]);
    world.with(|cx| cx.body(dot).unwrap().teleport(Vec2::splat(90.0)));
    assert_eq!(ends(&picture(&mut world).entities().next().unwrap()), [90.0, 90.0]);
}

#[test]
fn an_animation_starts_at_birth_and_a_missing_sprite_warns_once() {
    let frame = r#"{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 100}"#;
    let sheet = alloc::format!(
        r#"{{"frames": [{frame}, {frame}, {frame}], "meta": {{"size": {{"w": 8, "h": 8}},
            "frameTags": [{{"name": "burn", "from": 0, "to": 2, "direction": "forward"}}]}}}}"#
    );
    let (mut sprites, mut content, mut setup) =
        (Sprites::default(), Content::default(), Setup::default());
    sprites.add_aseprite("spark", "spark.png", &json::parse(&sheet).unwrap()).unwrap();
    let frames = [0, 1].map(|number| sprites.numbered("spark", number).unwrap().still());
    content.sprites = Arc::new(sprites);
    setup.content = Arc::new(content);
    let mut world = World::new(Show, setup);
    ticks(&mut world, 12);
    let spark = world.with(|cx| cx.spawn(Spark, Vec2::splat(9.0)).entity());
    assert_eq!(picture(&mut world).entities().next().unwrap().picture(), frames[0]);
    assert_eq!(picture(&mut world).drawings()[0].1.from, Vec2::new(9.0, 8.0));
    ticks(&mut world, 5);
    world.with(|cx| cx.show(cx.body(spark).unwrap(), ("spark", "burn")));
    assert_eq!(picture(&mut world).entities().next().unwrap().picture(), frames[1]);
    assert!(!world.with(|cx| cx.is_animation_finished(cx.body(spark).unwrap())));
    ticks(&mut world, 10);
    assert!(world.with(|cx| cx.is_animation_finished(cx.body(spark).unwrap())));

    world.with(|cx| [(); 2].map(|()| cx.show(cx.body(spark).unwrap(), "sprak")));
    assert_eq!(
        picture(&mut world).entities().next().unwrap().picture(),
        Some(Picture::PLACEHOLDER)
    );
    assert_eq!(warnings(&mut world), [r#"unknown sprite "sprak"; did you mean "spark"?"#]);
}
