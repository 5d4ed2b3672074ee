use super::*;
use crate::settings::Settings;
use miniflow_core::Config;
use miniflow_core::command::Command;

const LEFT_X: usize = 0;
const RIGHT_Y: usize = 3;
const RIGHT_TRIGGER: usize = 5;

fn mapper(bindings: &str) -> Mapper {
    Mapper::new(Settings::for_game(bindings).unwrap(), &Config::new(""))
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

fn press(mapper: &mut Mapper, pad: usize, key: &str) -> String {
    for is_down in [true, false] {
        mapper.handle(&Event::PadButton(pad, key.parse().unwrap(), is_down));
    }
    said(mapper)
}

#[test]
fn a_game_for_one_answers_to_every_pad() {
    let mapper = &mut Mapper::new(Settings::for_game("").unwrap(), &Config::new("").players(1));
    assert_eq!(
        (press(mapper, 3, "pad_a"), mapper.pad_of(1)),
        ("+interact; -interact".into(), Some(3))
    );
    [1, 2].into_iter().for_each(|pad| mapper.button("pad_up".parse().unwrap(), pad, true));
    mapper.handle(&Event::PadUnplugged(1));
    assert_eq!(said(mapper), "+up");
    mapper.handle(&Event::PadUnplugged(2));
    assert_eq!((keys(mapper, "+w"), mapper.pad_of(1)), ("-up; +up".into(), None));
}

#[test]
fn a_menu_key_that_is_bound_to_something_else_gives_both() {
    let mapper = &mut mapper("bind space +jump; unbind up; bind pad_a +cancel");
    assert_eq!(
        keys(mapper, "+space -space +up"),
        "+jump; +gui_interact; -jump; -gui_interact; +gui_up"
    );
    assert_eq!(press(mapper, 1, "pad_a"), "+cancel; -cancel");
    mapper.is_capturing = true;
    assert_eq!(keys(mapper, "+space -space"), "reply key space");
}

#[test]
fn prompts_follow_the_device_its_layout_and_its_maker() {
    let config = Config::new("").prompts(true);
    let mapper = &mut Mapper::new(Settings::for_game("").unwrap(), &config);
    let keymap = [("w", 'z'), ("a", 'q'), ("s", 's')].map(|(key, it)| (key.parse().unwrap(), it));
    [Event::Keymap(keymap.into()), Event::PadPlugged(1, 0x054c)]
        .iter()
        .for_each(|it| mapper.handle(it));
    assert_eq!(
        keys(mapper, "+s"),
        r#"reply device keyboard left "Q" right "D" interact "E" down "S" up "Z" cancel "Escape" click "Mouse Left"; +down"#
    );
    assert_eq!(keys(mapper, "+d"), "+right");
    assert!(
        press(mapper, 1, "pad_b")
            .starts_with(r#"reply device pad interact "Cross" cancel "Circle""#)
    );
    let labels = Command::join(&mapper.label_commands());
    assert!(labels.starts_with(r#"label w "Z"; label a "Q"; label pad_a "Cross""#), "{labels}");
}

#[test]
fn no_event_of_a_pad_is_out_of_range() {
    let mapper = &mut mapper("bind pad_button_25 +fire");
    for (pad, axis) in [(0, 0), (5, 0), (1, 6), (1, 255)] {
        mapper.handle(&Event::PadAxis(pad, axis, 1.0));
        mapper.handle(&Event::PadUnplugged(pad));
    }
    mapper.handle(&Event::PadButton(1, Key::pad_button(25), true));
    assert_eq!(said(mapper), "+fire");
}
