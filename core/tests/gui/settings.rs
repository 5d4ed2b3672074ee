use crate::screen::*;

/// The settings screen, with the platform's answer to its question.
fn settings() -> Screen {
    let mut screen = Screen::of(|cx| {
        cx.state.flag = cx.settings_screen(&[("Up", "+up"), ("Jump", "+jump"), ("Save", "save 1")]);
    });
    screen.tick("");
    assert_eq!(screen.asked(), "list_settings");
    screen.tick("reply volume music 0.5; reply fullscreen on; reply bind w +up; reply bind up +up");
    screen.tick(
        "reply bind pad_up +up; reply bind left_shift +jump; reply bind pad_left_x axis move_x",
    );
    screen
}

/// Presses a key for a row, and gives the commands that follow and the row's new keys.
fn rebind(screen: &mut Screen, row: &str, key: &str) -> (String, String) {
    screen.click(row);
    screen.tick("");
    assert_eq!(
        (&*screen.asked(), screen.get(row).detail),
        ("capture_key", "Press a key or button…")
    );
    screen.tick(&format!("reply key {key}"));
    screen.tick("");
    let asked = screen.asked().replace('"', "");
    (asked, screen.get(row).detail.into())
}

#[test]
fn rows_show_the_settings_and_change_them_by_commands() {
    let mut screen = settings();
    assert_eq!(
        ["Up", "Jump", "Save"].map(|it| screen.get(it).detail),
        ["W, Up, Pad Up", "Left Shift", "–"]
    );
    screen.tap("down left down down interact nothing");
    assert_eq!(screen.asked(), "volume music 0.45; fullscreen off");
    screen.click("Reset controls");
    screen.tap("cancel");
    assert_eq!(screen.asked(), "reset_bindings; list_settings");
    assert!(screen.0.state().flag);
}

#[test]
fn a_new_key_replaces_those_of_its_device_and_leaves_no_command_without_one() {
    let mut screen = settings();
    for (row, key, commands, keys) in [
        ("Up", "escape", "", "W, Up, Pad Up"),
        ("Up", "mouse_left", "", "W, Up, Pad Up"),
        ("Up", "pad_y", "unbind pad_up; bind pad_y +up", "W, Up, Pad Y"),
        ("Jump", "w", "unbind left_shift; bind w +jump", "W"),
        ("Jump", "up", "bind w +up; bind up +jump", "Up"),
        ("Save", "1", "bind 1 save 1", "1"),
    ] {
        assert_eq!(rebind(&mut screen, row, key), (commands.into(), keys.into()));
    }
}
