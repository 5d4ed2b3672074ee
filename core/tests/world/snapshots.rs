use super::scenario::{
    Ball, Bin, Bruised, Cloud, Cx, Health, Popped, Tally, World, begin, keys, play,
};
use miniflow_core::prelude::*;

/// The scenario after 600 ticks. It changes only when the rules of the simulation do.
const PINNED: u64 = 0x0d3f_5531_6860_10b1;

#[test]
fn one_scenario_gives_one_hash_on_every_path() {
    for portable in [false, true] {
        let mut world = begin(portable);
        play(&mut world, 600, &keys());
        let rain = world.state();
        assert!(rain.hits > 10 && rain.popped > 100 && rain.blocked > 10 && rain.seen > 100);
        assert_eq!(world.hash(), PINNED, "{:#x}", world.hash());
    }
}

#[test]
fn a_restored_world_runs_to_the_same_bits() {
    let mut world = begin(false);
    play(&mut world, 130, &keys());
    let snapshot = world.clone();
    assert_eq!(snapshot.hash(), world.hash());
    play(&mut world, 100, &keys());
    let expected = world.hash();
    world.with(|cx| cx.pop_scene());
    for restored in [&mut world, &mut World::default()] {
        restored.clone_from(&snapshot);
        assert_eq!(restored.hash(), snapshot.hash());
        play(restored, 100, &keys());
        assert_eq!(restored.hash(), expected);
    }
}

#[test]
fn every_kind_of_state_is_in_the_hash_and_the_snapshot() {
    type Change = fn(Me, &mut Cx);
    let changes: &[(&str, Change)] = &[
        ("the game's state", |_, cx| cx.state.hits += 1),
        ("a private field", |ball, cx| cx.get_mut::<Ball>(ball).unwrap().nudge_private_field()),
        ("a component's value", |ball, cx| cx.component_mut::<Health>(ball).unwrap().0 += 1),
        ("a component", |ball, cx| cx.attach(ball, Bruised)),
        ("a timer", |ball, cx| _ = cx.start_after(9.0, ball, Cloud::Gathering)),
        ("the generator", |_, cx| _ = cx.rng.bits()),
        ("the handle allocator", |_, cx| cx.spawn_with((), Vec2::ZERO).destroy()),
        ("an event", |ball, cx| cx.send(Popped, ball)),
        ("a subscription", |ball, cx| _ = cx.subscribe(ball, Tally::default())),
        ("a velocity", |ball, _| ball.set_velocity(Vec2::ONE)),
        ("a look", |ball, _| ball.set_flip(true, false)),
        ("a body", |ball, _| ball.set_body(ball.body().mass(3.0))),
        ("being enabled", |ball, _| ball.set_enabled(false)),
        ("a name", |ball, cx| cx.set_name(ball, "ball")),
        ("a property", |ball, cx| cx.set_variable(ball, "note", 1.into()).unwrap()),
        ("a parent", |ball, cx| cx.set_parent(ball, cx.find("paddle").unwrap()).unwrap()),
        ("a global", |_, cx| cx.globals.set("flag", true)),
        ("input", |_, cx| _ = cx.input.apply(&"+up".parse().unwrap())),
        ("a waiting command", |_, cx| cx.run("set :a 1".parse().unwrap())),
        ("the camera", |_, cx| cx.camera.zoom = 2.0),
        ("the clock", |_, cx| cx.time.scale = 2.0),
        ("gravity", |_, cx| cx.physics().set_gravity(Vec2::UP)),
        ("a wall", |_, cx| _ = cx.walls().add(Wall::rect(Bounds::new(Vec2::ZERO, Vec2::ONE)))),
        ("the background", |_, cx| cx.set_background(Color::WHITE)),
        ("a text", |ball, cx| cx.set_text(ball, "ball", TextStyle::default())),
        ("a window", |_, cx| cx.window(Window::hud("score"), |_, _| ())),
        ("the theme", |_, cx| {
            let mut theme = Theme::default();
            theme.gap = 9.0;
            cx.set_theme(theme);
        }),
        ("the text speed", |_, cx| cx.set_text_speed(9.0)),
        ("the language", |_, cx| cx.set_language("pseudo").unwrap()),
        ("the marks", |_, cx| cx.forget_marks("levels/a.tmj")),
        ("an awaited save", |_, cx| cx.load("1")),
        ("a scene", |_, cx| cx.push_scene(Bin)),
    ];
    let mut original = begin(false);
    play(&mut original, 40, &keys());
    let mut world = original.clone();
    for (what, change) in changes {
        world.with(|cx| change(cx.all::<Ball>().next().unwrap(), cx));
        assert_ne!(world.hash(), original.hash(), "{what} is not hashed");
        assert_eq!(world.clone().hash(), world.hash(), "{what} is not copied");
        world.clone_from(&original);
        assert_eq!(world.hash(), original.hash(), "{what} is not restored");
    }
}
