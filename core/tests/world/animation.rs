//! Playback, slices, and children that follow them.

use super::support::{ticks, warnings};
use alloc::{string::ToString, sync::Arc, vec::Vec};
use core::f32::consts::FRAC_PI_2;
use miniflow_core::{Content, Follow, Setup, frame::Frame, json, prelude::*, sprite::Sprites};

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Dojo;
    impl Game for Dojo {}

    #[derive(Clone, Default, Data)]
    struct Knight;
    impl Class for Knight { const LOOK: Look = Look::sprite("knight:run"); }

    #[derive(Clone, Default, Data)]
    struct Dummy;
    impl Class for Dummy { const BODY: Body = Body::rect(2.0, 2.0); }
}

const SHEET: &str = r#"{
    "grid": [20, 10], "margin": 1, "spacing": 2,
    "animations": {
        "run": {"frames": [0, 1, 2]},
        "swing": {"frames": [3, 4, 5], "milliseconds": 7, "repeat": 1}
    },
    "slices": {
        "blade": [{"frames": [0], "bounds": [10, 0, 10, 2], "pivot": [12, 1]}],
        "hand": [{"bounds": [13, 4, 2, 2]}, {"frames": [1], "bounds": [15, 4, 2, 2]}]
    }
}"#;

fn dojo() -> (World, Entity) {
    let (mut sprites, mut content, mut setup) =
        (Sprites::default(), Content::default(), Setup::default());
    sprites.add_grid("knight", "knight.png", [65, 23], &json::parse(SHEET).unwrap()).unwrap();
    content.sprites = Arc::new(sprites);
    setup.content = Arc::new(content);
    let mut world = World::new(Dojo, setup);
    ticks(&mut world, 3);
    let knight = world.with(|cx| cx.spawn(Knight, Vec2::splat(100.0)).entity());
    (world, knight)
}

fn with<R>(world: &mut World, entity: Entity, work: impl FnOnce(&mut Cx, Me) -> R) -> R {
    world.with(|cx| work(cx, cx.body(entity).unwrap()))
}

/// Over some ticks, counted from 1: each frame that was reached, and 9 for an end.
fn events(world: &mut World, knight: Entity, count: u32) -> Vec<(u32, u32)> {
    let mut events = Vec::new();
    for tick in 1..=count {
        world.tick();
        let animation = world.animation(world.body(knight).unwrap());
        events.extend((0..4).filter(|it| animation.reached(*it)).map(|frame| (tick, frame)));
        events.extend(animation.ended().then_some((tick, 9)));
    }
    events
}

#[test]
fn each_frame_and_each_end_comes_in_one_tick_however_short_the_frames() {
    let (mut world, knight) = dojo();
    assert_eq!(
        events(&mut world, knight, 20),
        [(1, 0), (5, 1), (10, 2), (15, 0), (15, 9), (20, 1)]
    );
    with(&mut world, knight, |cx, me| {
        cx.show(me, "knight:swing");
        assert!(!cx.animation(me).reached(0) && !cx.animation(me).ended());
    });
    assert_eq!(events(&mut world, knight, 9), [(1, 0), (1, 1), (1, 2), (2, 9)]);
    with(&mut world, knight, |cx, me| cx.show(me, "knight:5"));
    assert_eq!(events(&mut world, knight, 9), []);
}

#[test]
fn speed_pause_and_seeking_change_the_frame_that_is_drawn() {
    let (mut world, knight) = dojo();
    with(&mut world, knight, |cx, me| cx.set_animation_speed(me, 0.125));
    assert_eq!(events(&mut world, knight, 41), [(1, 0), (40, 1)]);
    with(&mut world, knight, |cx, me| {
        cx.pause_animation(me, true);
        cx.set_animation_speed(me, 5.0);
        cx.seek_animation(me, 2);
    });
    assert_eq!(events(&mut world, knight, 30), []);
    let mut frame = Frame::default();
    world.draw(&mut frame);
    assert_eq!(
        frame.entities().next().unwrap().picture(),
        frame.sprites.get("knight:2").unwrap().still()
    );
    with(&mut world, knight, |cx, me| cx.pause_animation(me, false));
    assert_eq!(events(&mut world.clone(), knight, 2), [(1, 0), (1, 2), (1, 9), (2, 1)]);
    with(&mut world, knight, |cx, me| {
        cx.seek_animation(me, 3);
        cx.set_animation_speed(me, -1.0);
        assert_eq!((cx.animation(me).frame(), cx.animation(me).speed()), (2, 5.0));
    });
    assert_eq!(warnings(&mut world).len(), 2);
}

#[track_caller]
fn assert_near(found: Vec2, x: f32, y: f32) {
    assert!(found.distance(Vec2::new(x, y)) < 1e-3, "{found}");
}

#[test]
fn a_slice_is_flipped_scaled_and_turned_and_hits_only_what_it_covers() {
    let (mut world, knight) = dojo();
    let dummies = world.with(|cx| {
        [[112.0, 98.0], [104.0, 106.0], [111.0, 109.0]]
            .map(|at| cx.spawn(Dummy, at.into()).entity())
    });
    with(&mut world, knight, |cx, me| {
        let blade = cx.slice(me, "blade").unwrap();
        assert_eq!(blade.bounds(), Bounds::new(Vec2::new(100.0, 95.0), Vec2::new(110.0, 97.0)));
        assert_near(blade.pivot, 102.0, 96.0);
        me.set_flip(true, false);
        me.set_scale(Vec2::splat(2.0));
        me.set_rotation(FRAC_PI_2);
        assert_near(cx.slice(me, "blade").unwrap().pivot, 108.0, 96.0);
        assert_near(cx.slice(me, "blade").unwrap().bounds().size(), 4.0, 20.0);
        me.set_flip(false, false);
        me.set_rotation(FRAC_PI_2 * 0.5);
        let blade = cx.slice(me, "blade").unwrap();
        cx.body(dummies[1]).unwrap().set_position(blade.center);
        assert_eq!(cx.query().bodies_in(blade.bounds()).count(), 3);
        assert!(cx.query().bodies_in_slice(blade).map(Me::entity).eq([dummies[0], dummies[1]]));
        cx.seek_animation(me, 1);
        assert!(cx.slice(me, "blade").is_none() && cx.slice(me, "blad").is_none());
    });
    assert!(matches!(&warnings(&mut world)[..], [one] if one.contains("did you mean \"blade\"")));
}

#[test]
fn a_child_follows_rotation_scale_flip_and_a_slice_and_still_moves_by_itself() {
    let (mut world, knight) = dojo();
    let [sword, moon] = world.with(|cx| {
        let [sword, moon] = [(); 2].map(|()| cx.spawn(Dummy, Vec2::ZERO));
        sword.set_rotation(0.25);
        assert!(cx.set_parent_with(sword, knight, Follow::ALL.slice("foot")).is_err());
        cx.set_parent_with(sword, knight, Follow::ALL.slice("hand").offset(Vec2::RIGHT)).unwrap();
        cx.set_parent_with(moon, knight, Follow::POSITION.rotation().offset(Vec2::RIGHT * 40.0))
            .unwrap();
        [sword, moon].map(Me::entity)
    });
    let at = |world: &World, entity| world.body(entity).unwrap().position();
    assert_near(at(&world, sword), 105.0, 100.0);
    ticks(&mut world, 5);
    assert_near(at(&world, sword), 107.0, 100.0);
    with(&mut world, knight, |_, me| {
        me.set_flip(true, false);
        me.set_scale(Vec2::splat(2.0));
        me.set_rotation(FRAC_PI_2);
    });
    assert_near(at(&world, sword), 100.0, 86.0);
    assert_near(at(&world, moon), 100.0, 140.0);
    let pose = |it: Seen| (it.rotation(), it.scale().x, it.flip().0);
    assert_eq!(pose(world.body(sword).unwrap()), (FRAC_PI_2 - 0.25, 2.0, true));
    assert_eq!(pose(world.body(moon).unwrap()), (FRAC_PI_2, 1.0, false));
    with(&mut world, sword, |_, me| {
        me.set_position(me.position() + Vec2::UP * 6.0);
        me.set_scale(Vec2::splat(6.0));
    });
    for scale in [0.0, 1.0] {
        with(&mut world, knight, |_, me| {
            me.set_flip(false, false);
            me.set_scale(Vec2::splat(scale));
            me.set_rotation(0.0);
        });
    }
    assert_near(at(&world, sword), 110.0, 100.0);
    assert_eq!(pose(world.body(sword).unwrap()), (0.25, 3.0, false));
}

#[test]
fn a_wrong_grid_says_what_is_wrong() {
    for (json, expected) in [
        (r#"{"grid": [0, 8]}"#, "must cut the image, of 32 × 8"),
        (r#"{"grid": [8, 9]}"#, "must cut the image"),
        (r#"{"grid": [8, 8], "animation": {}}"#, "did you mean \"animations\""),
        (
            r#"{"grid": [8, 8], "animations": {"a": {"frames": [4]}}}"#,
            "animation \"a\": frame 4 is not within 0 to 3",
        ),
        (r#"{"grid": [8, 8], "animations": {"a": {}}}"#, "it needs \"frames\""),
        (r#"{"grid": [8, 8], "slices": {"a": [{}]}}"#, "slice \"a\": it needs \"bounds\""),
    ] {
        let result =
            Sprites::default().add_grid("a", "a.png", [32, 8], &json::parse(json).unwrap());
        let error = result.unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
