use super::*;
use crate::command::parse;

fn next_tick(input: &mut Input, commands: &str) {
    input.end_tick();
    for command in parse(commands).unwrap() {
        assert!(input.apply(&command).unwrap());
    }
}

fn after(commands: &str) -> Input {
    let mut input = Input::default();
    next_tick(&mut input, commands);
    input
}

fn edges(input: &Input) -> [bool; 3] {
    [input.pressed("up"), input.held("up"), input.released("up")]
}

#[test]
fn an_action_keeps_both_edges_for_one_tick() {
    let mut input = Input::default();
    for (commands, expected) in [
        ("+up; -up", [true, true, true]),
        ("-up", [false, false, false]),
        ("+up", [true, true, false]),
        ("+up", [false, true, false]),
        ("-up; +up", [true, true, true]),
        ("-up", [false, false, true]),
    ] {
        next_tick(&mut input, commands);
        assert_eq!(edges(&input), expected, "{commands}");
    }
    input.end_tick();
    assert_eq!(input, Input::default());
}

#[test]
fn direction_cancels_and_normalizes() {
    assert_eq!(after("+left; +right; +up").direction(), Vec2::UP);
    assert_eq!(after("+down; -down").direction(), Vec2::DOWN);
    assert_eq!(after("axis move_x -0.5").direction(), Vec2::new(-0.5, 0.0));
    let diagonal = after("+right; +down; axis move_x 1").direction();
    assert!(diagonal.x == diagonal.y && (diagonal.length() - 1.0).abs() < 1e-6);
    let second = after("as 2 +left");
    assert_eq!((second.direction(), second.player(2).direction()), (Vec2::ZERO, Vec2::LEFT));
}

#[test]
fn pointer_wheel_and_text_last_one_tick() {
    let mut input = after("click 10 20; pointer 13 24; wheel 1; wheel 2; text a; text \"é \"");
    assert_eq!(input.clicked(), Some(Vec2::new(10.0, 20.0)));
    assert_eq!(input.pointer_movement(), Vec2::new(3.0, 4.0));
    assert_eq!((input.wheel(), input.text(), input.commands().len()), (3.0, "aé ", 6));
    input.end_tick();
    assert_eq!((input.clicked(), input.wheel(), input.text()), (None, 0.0, ""));
    assert_eq!((input.pointer(), input.pointer_movement()), (Vec2::new(13.0, 24.0), Vec2::ZERO));
}

#[test]
fn consuming_hides_input_for_one_tick() {
    let mut input = after("+click; +up; text a; reply key w");
    input.consume_pointer();
    assert!(!input.held("click") && input.clicked().is_none() && input.held("up"));
    input.consume();
    assert_eq!((input.direction(), input.text()), (Vec2::ZERO, ""));
    assert!(input.replies().eq(parse("key w").unwrap()));
    input.end_tick();
    assert!(input.held("click") && input.held("up") && !input.pressed("up"));
}

#[test]
fn other_and_wrong_commands_change_nothing() {
    let mut input = Input::default();
    assert_eq!(input.apply(&"pause".parse().unwrap()), Ok(false));
    for wrong in parse("click 1; axis move_x 2; wheel far; +up 1").unwrap() {
        assert!(input.apply(&wrong).is_err(), "{wrong}");
    }
    assert_eq!(input, Input::default());
}
