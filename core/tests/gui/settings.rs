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
fn a_key_with_several_commands_shows_in_each_row_and_loses_only_one() {
    let mut screen = settings();
    screen.tick(
        r#"reply bind pad_a "+jump; +interact"; reply label w "Z"; reply label pad_a "Cross""#,
    );
    assert_eq!(
        ["Up", "Jump"].map(|it| screen.get(it).detail),
        ["Z, Up, Pad Up", "Left Shift, Pad Cross"]
    );
    for (key, commands, keys) in [
        ("pad_a", "bind pad_a +jump; +interact", "Left Shift, Pad Cross"),
        ("pad_x", "bind pad_a +interact; bind pad_x +jump", "Left Shift, Pad X"),
    ] {
        assert_eq!(rebind(&mut screen, "Jump", key), (commands.into(), keys.into()));
    }
}

#[test]
fn a_menu_key_works_a_window_and_what_else_it_gives_does_not_outlast_that() {
    let mut screen = Screen::of(|cx| {
        if !cx.state.flag {
            cx.window(miniflow_core::gui::Window::modal("m"), |ui, cx| {
                ui.button("First");
                cx.state.flag = ui.button("Second").clicked();
            });
        }
    });
    screen.tick("+gui_down; -gui_down");
    screen.tick("+fire; +gui_interact");
    assert!(screen.0.state().flag);
    assert_eq!([(); 3].map(|()| screen.tick("")), ["", "", ""]);
    screen.tick("-fire; -gui_interact");
    assert_eq!(screen.tick("+fire; +gui_interact"), "game fire");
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
