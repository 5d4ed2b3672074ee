//! Hit-stop, buffered presses, lifts, the camera and sounds at a place.

use super::support::{run, ticks};
use alloc::{vec, vec::Vec};
use miniflow_core::sound::{Change, Request as SoundRequest};
use miniflow_core::{
    Request,
    frame::{Frame, Tracking},
    prelude::*,
};

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Stage { pressed_in_hooks: Vec<u64>, pressed_after: Vec<u64>, jumps: Vec<u64>, may_jump: bool }

    impl Game for Stage {
        fn after_update(cx: &mut Cx) {
            cx.state.pressed_after.extend(cx.input.pressed("fire").then_some(cx.time.tick()));
        }
    }

    #[rule]
    fn read_keys(cx: &mut Cx) {
        cx.state.pressed_in_hooks.extend(cx.input.pressed("fire").then_some(cx.time.tick()));
        if cx.state.may_jump && cx.input.take_press("jump") {
            cx.state.jumps.push(cx.time.tick());
        }
    }

    #[derive(Clone, Default, Data)]
    struct Hero;
    impl Class for Hero {
        const BODY: Body = Body::rect(8.0, 20.0).walker();
        const LOOK: Look = Look::rect(8.0, 20.0, Color::WHITE);
    }

    #[derive(Clone, Default, Data)]
    struct Lift;
    impl Class for Lift {
        const BODY: Body = Body::rect(32.0, 6.0).kinematic();
        const LOOK: Look = Look::rect(32.0, 6.0, Color::WHITE);
    }
    impl Touches<Lift> for Hero { const RESPONSE: Response = Response::Block; }

    #[derive(Clone, Default, Data)]
    struct Menu;
    impl Scene for Menu { fn enter(&self, _: &mut Cx) {} }
}

fn tap(world: &mut World, action: &str) {
    run(world, &alloc::format!("+{action}; -{action}")).unwrap();
}

#[test]
fn a_hit_stop_freezes_the_scene_and_every_reader_sees_a_press_once() {
    let mut world = World::default();
    let hero = world.with(|cx| {
        cx.time.hit_stop(0.06);
        cx.time.hit_stop(0.02);
        cx.time.hit_stop(f32::NAN);
        let hero = cx.spawn(Hero, Vec2::ZERO);
        hero.set_velocity(Vec2::RIGHT * 50.0);
        hero.entity()
    });
    tap(&mut world, "fire");
    world.tick();
    let mut world = world.clone();
    ticks(&mut world, 2);
    assert_eq!(world.body(hero).unwrap().position().x, 0.0);
    ticks(&mut world, 2);
    assert_eq!(world.body(hero).unwrap().position().x, 2.0);
    assert_eq!(
        (&world.state().pressed_in_hooks, &world.state().pressed_after),
        (&vec![4], &vec![1])
    );
}

#[test]
fn a_buffered_press_is_taken_once_within_its_ticks_and_a_hit_stop_does_not_count() {
    for (wait, stop, jumps) in [(0, 0.0, true), (3, 0.0, true), (4, 0.0, false), (8, 0.1, true)] {
        let mut world = World::default();
        world.with(|cx| {
            cx.input.buffer("jump", 3);
            cx.time.hit_stop(stop);
        });
        tap(&mut world, "jump");
        ticks(&mut world, wait);
        world.with(|cx| cx.state.may_jump = true);
        ticks(&mut world, 5);
        assert_eq!(world.state().jumps, Vec::from_iter(jumps.then_some(wait as u64 + 1)));
    }
}

#[test]
fn the_rider_of_a_tweened_lift_is_drawn_with_it_and_stays_put_through_stops() {
    let (mut world, mut frame) = (World::default(), Frame::default());
    let [hero, lift] = world.with(|cx| {
        cx.physics().set_gravity(Vec2::DOWN * 1000.0);
        let lift = cx.spawn(Lift, Vec2::new(100.0, 113.0));
        cx.start(lift, Tween::move_by(Vec2::new(400.0, -40.0), 4.0));
        [cx.spawn(Hero, Vec2::splat(100.0)), lift].map(Me::entity)
    });
    for _ in 0..4 {
        ticks(&mut world, 5);
        world.draw(&mut frame);
        assert_eq!(frame.entities().count(), 2);
        assert!(frame.entities().all(|it| (it.to - it.from).distance(Vec2::new(2.0, -0.2)) < 0.02));
        world.with(|cx| cx.time.scale = 0.0);
        ticks(&mut world, 3);
        let [hero, lift] = [hero, lift].map(|it| world.body(it).unwrap());
        assert!(hero.is_on_ground() && (hero.position().x - lift.position().x).abs() < 0.01);
        world.with(|cx| cx.time.scale = 1.0);
    }
}

#[test]
fn a_loose_camera_waits_in_its_dead_zone_looks_ahead_and_is_drawn_without_trailing() {
    let (mut world, mut frame) = (World::default(), Frame::default());
    let hero = world.with(|cx| {
        let hero = cx.spawn(Hero, cx.camera.position);
        let tracking = Tracking::EXACT.dead_zone(Vec2::splat(40.0)).smoothing(0.1);
        cx.camera.set_tracking(tracking.offset(Vec2::RIGHT * 7.0).look_ahead(Vec2::new(0.5, 0.0)));
        cx.camera.follow = hero.entity();
        hero.set_velocity(Vec2::new(100.0, 5.0));
        hero.entity()
    });
    world.tick();
    for _ in 0..99 {
        world.draw(&mut frame);
        assert_eq!(frame.view.from, world.camera().position);
        world.tick();
        assert!(frame.view.to.distance(world.camera().position) < 1e-3);
    }
    // 57 ahead, less half the dead zone, less what smoothing lags by at this speed.
    let lead = world.camera().position - world.body(hero).unwrap().position();
    assert!(lead.distance(Vec2::new(57.0 - 20.0 - 9.03, -10.0)) < 0.05, "{lead}");
}

fn sounds(world: &mut World) -> Vec<SoundRequest> {
    let sound = |request| if let Request::Sound(sound) = request { Some(sound) } else { None };
    world.requests().filter_map(sound).collect()
}

#[test]
fn a_sound_at_a_place_is_panned_and_fades_with_distance() {
    let mut world = World::default();
    world.with(|cx| {
        for x in [0.0, -160.0, 320.0, 480.0, f32::NAN] {
            cx.play_at(Sound::effect("hit").volume(0.5), cx.camera.center() + Vec2::new(x, 0.0));
        }
    });
    let heard = sounds(&mut world).into_iter().map(|request| match request {
        SoundRequest::Play(_, sound) => (sound.volume, sound.pan),
        other => panic!("{other:?}"),
    });
    assert_eq!(heard.collect::<Vec<_>>(), [(0.5, 0.0), (0.5, -0.5), (0.25, 1.0)]);
}

#[test]
fn a_loop_follows_its_entity_rests_under_another_scene_and_ends_with_it() {
    let mut world = World::default();
    let hum = world.with(|cx| {
        let hum = cx.spawn_with((), cx.camera.center());
        cx.play_on(Sound::effect("hum").looping(true).range(120.0), hum);
        hum.entity()
    });
    assert_eq!(sounds(&mut world).len(), 1);
    let mut changes = |work: fn(&mut Cx, Entity)| {
        world.with(|cx| work(cx, hum));
        world.tick();
        let change = |request| match request {
            SoundRequest::Change(_, change, _) => change,
            other => panic!("{other:?}"),
        };
        sounds(&mut world).into_iter().map(change).collect::<Vec<_>>()
    };
    assert_eq!(changes(|_, _| {}), []);
    assert_eq!(
        changes(|cx, _| cx.camera.position.x -= 80.0),
        [Change::Volume(0.5), Change::Pan(0.25)]
    );
    assert_eq!(changes(|cx, _| cx.push_scene(Menu)), [Change::Volume(0.0)]);
    assert_eq!(changes(|cx, _| cx.pop_scene()), [Change::Volume(0.5)]);
    assert_eq!(changes(|cx, hum| cx.destroy(hum)), [Change::Stop]);
}
