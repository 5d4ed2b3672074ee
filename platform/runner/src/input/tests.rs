use super::*;
use crate::settings::Settings;
use miniflow_core::command::Command;

const LEFT_X: usize = 0;
const RIGHT_Y: usize = 3;
const RIGHT_TRIGGER: usize = 5;

fn mapper(bindings: &str) -> Mapper {
    Mapper::new(Settings::for_game(bindings).unwrap())
}

fn said(mapper: &mut Mapper) -> String {
    Command::join(&std::mem::take(&mut mapper.commands))
}

/// Plays keys such as `+w -w`.
fn keys(mapper: &mut Mapper, keys: &str) -> String {
    for key in keys.split(' ') {
        mapper.button(key[1..].parse().unwrap(), 1, key.starts_with('+'));
    }
    said(mapper)
}

#[test]
fn two_keys_release_their_command_only_when_both_are_up() {
    let mapper = &mut mapper("");
    assert_eq!(keys(mapper, "+w +up +w -w"), "+up");
    assert_eq!(keys(mapper, "-up -up"), "-up");
}

#[test]
fn rebinding_a_held_key_leaves_nothing_stuck() {
    let mapper = &mut mapper("bind q \"+a; help; as 2 +b\"");
    assert_eq!(keys(mapper, "+q"), "+a; help; as 2 +b");
    mapper.settings = Settings::for_game("bind q +c").unwrap();
    assert_eq!(keys(mapper, "-q +q"), "-a; as 2 -b; +c");
}

#[test]
fn repeat_is_no_press_and_losing_focus_releases() {
    let mapper = &mut mapper("bind backspace +back");
    let down = |is_repeat| Event::KeyDown {
        key: Key::BACKSPACE,
        label: None,
        is_repeat,
        has_control: false,
    };
    [down(false), Event::FocusLost, down(true)].iter().for_each(|event| mapper.handle(event));
    assert_eq!(said(mapper), r#"text "\u{8}"; +back; -back; text "\u{8}""#);
}

#[test]
fn a_captured_key_gives_no_command() {
    let mapper = &mut mapper("");
    mapper.is_capturing = true;
    assert_eq!(keys(mapper, "+w -w +w"), "reply key w; +up");
    mapper.is_capturing = true;
    mapper.pad_axis(RIGHT_Y, 2, -1.0);
    assert_eq!(said(mapper), "as 2 reply key pad_right_stick_up");
}

#[test]
fn axes_have_a_dead_zone_and_do_not_chatter_as_buttons() {
    let mapper = &mut mapper("dead_zone 0.2; bind pad_right_trigger +fire");
    for raw in [0.1, -0.19, 0.6, 0.6001, 0.1] {
        mapper.pad_axis(LEFT_X, 3, raw);
    }
    assert_eq!(said(mapper), "as 3 axis move_x 0.5; as 3 axis move_x 0");
    for raw in [0.7, 0.55, 0.7, 0.3] {
        mapper.pad_axis(RIGHT_TRIGGER, 1, raw);
    }
    assert_eq!(said(mapper), "+fire; -fire");
}

#[test]
fn a_smooth_wheel_presses_once_a_whole_step() {
    let mapper = &mut mapper("bind wheel_down +next");
    [-0.75, -0.75].into_iter().for_each(|steps| mapper.wheel(steps));
    assert_eq!(said(mapper), "wheel -0.75; wheel -0.75; +next; -next");
}

#[test]
fn an_unplugged_pad_releases_only_what_it_held() {
    let (mapper, up) = (&mut mapper(""), "pad_up".parse().unwrap());
    let held = [
        Event::PadButton(1, up, true),
        Event::PadButton(2, up, true),
        Event::PadAxis(2, LEFT_X, -1.0),
    ];
    held.iter().for_each(|event| mapper.handle(event));
    assert_eq!(said(mapper), "+up; as 2 +up; as 2 axis move_x -1");
    mapper.handle(&Event::PadUnplugged(2));
    assert_eq!(said(mapper), "as 2 -up; as 2 axis move_x 0");
}
