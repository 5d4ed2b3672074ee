use super::*;
use crate::settings::Settings;
use sdl2::controller::{Axis, Button};
use sdl2::keyboard::{Mod, Scancode};

fn mapper(bindings: &str) -> Mapper {
    Mapper::new(Settings::for_game(bindings).unwrap())
}

fn said(mapper: &mut Mapper) -> String {
    Command::join(&std::mem::take(&mut mapper.commands))
}

/// Plays keys such as `+w -w`.
fn keys(mapper: &mut Mapper, keys: &str) -> String {
    for key in keys.split(' ') {
        mapper.button(key[1..].parse().unwrap(), DESK, key.starts_with('+'));
    }
    said(mapper)
}

#[test]
fn names_match_the_numbers_of_sdl() {
    use Scancode::*;
    let name = |scancode: Scancode| Key::keyboard(scancode as u16).unwrap().to_string();
    let names = [W, Num0, Backspace, Backslash, Grave, F12, Up, KpPeriod, Application, RGui, F13];
    assert_eq!(
        names.map(name).join(" "),
        "w 0 backspace backslash grave f12 up kp_period menu right_super scancode_104"
    );
    assert_eq!(Key::pad_button(Button::DPadUp as usize).to_string(), "pad_up");
    assert_eq!(Key::pad_button(Button::Touchpad as usize).to_string(), "pad_touchpad");
    assert_eq!(Key::pad_axis(Axis::TriggerRight as usize).to_string(), "pad_right_trigger");
    for key in (0..512).filter_map(Key::keyboard) {
        assert_eq!(key.to_string().parse(), Ok(key));
    }
    assert_eq!("Left Shift".parse::<Key>(), "SHIFT".parse());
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
    let (timestamp, window_id, keymod, scancode) = (0, 0, Mod::NOMOD, Some(Scancode::Backspace));
    let down =
        |repeat| Event::KeyDown { timestamp, window_id, keycode: None, scancode, keymod, repeat };
    let blur = Event::Window { timestamp, window_id, win_event: WindowEvent::FocusLost };
    for event in [down(false), blur, down(true)] {
        handle(&event, mapper, |_, _| Vec2::ZERO);
    }
    assert_eq!(said(mapper), r#"text "\u{8}"; +back; -back; text "\u{8}""#);
}

#[test]
fn a_captured_key_gives_no_command() {
    let mapper = &mut mapper("");
    mapper.is_capturing = true;
    assert_eq!(keys(mapper, "+w -w +w"), "reply key w; +up");
    mapper.is_capturing = true;
    mapper.pad_axis(Axis::RightY as usize, 2, -1.0);
    assert_eq!(said(mapper), "as 2 reply key pad_right_stick_up");
}

#[test]
fn axes_have_a_dead_zone_and_do_not_chatter_as_buttons() {
    let mapper = &mut mapper("dead_zone 0.2; bind pad_right_trigger +fire");
    for raw in [0.1, -0.19, 0.6, 0.6001, 0.1] {
        mapper.pad_axis(Axis::LeftX as usize, 3, raw);
    }
    assert_eq!(said(mapper), "as 3 axis move_x 0.5; as 3 axis move_x 0");
    for raw in [0.7, 0.55, 0.7, 0.3] {
        mapper.pad_axis(Axis::TriggerRight as usize, 1, raw);
    }
    assert_eq!(said(mapper), "+fire; -fire");
}

#[test]
fn a_smooth_wheel_presses_once_a_whole_step() {
    let mapper = &mut mapper("bind wheel_down +next");
    [-0.75, -0.75].into_iter().for_each(|steps| mapper.wheel(steps));
    assert_eq!(said(mapper), "wheel -0.75; wheel -0.75; +next; -next");
}
