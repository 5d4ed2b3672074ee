//! Layouts, text input, rumble, the icon, and what a player sees of a crash.

use crate::desktop::{Desktop, eventually};
use crate::project::Project;
use crate::{PROBE, VAULT};
use std::fs;

fn with_script(script: &str) -> Desktop {
    let desktop = Desktop::new();
    fs::write(desktop.home().join("test.cfg"), script).unwrap();
    desktop.xdotool("mousemove 0 0");
    desktop
}

#[test]
fn keys_are_listed_with_what_the_layout_prints_on_them() {
    let desktop = with_script("wait 1; list_settings");
    assert!(desktop.command("setxkbmap").arg("fr").status().unwrap().success());
    let mut game = desktop.start(PROBE, &["--exec", "test.cfg"]);
    assert_eq!(
        [game.wait_for("input: reply label a"), game.wait_for("input: reply label w")],
        ["\"Q\"", "\"Z\""]
    );
}

#[test]
fn text_input_is_on_only_for_a_field_the_console_or_a_game_that_reads_it() {
    let desktop = with_script("bind f1 set :field 1; bind f2 set :reads 1");
    let mut game = desktop.start(VAULT, &["--exec", "test.cfg", "--console"]);
    let switches = |game: &mut crate::desktop::Running, state| {
        assert_eq!(game.wait_for("debug: text input is"), state)
    };
    ["off", "on"].into_iter().for_each(|state| switches(&mut game, state));
    desktop.xdotool("search --sync --onlyvisible --name Vault windowfocus --sync");
    for (key, state) in [("Escape", "off"), ("F1", "on"), ("x", "off"), ("F2", "on")] {
        desktop.xdotool(&format!("key {key}"));
        switches(&mut game, state);
    }
    desktop.xdotool("key y");
    assert_eq!(game.wait_for("read:"), "y");
    assert!(game.close().contains(&"typed: x".into()));
}

#[test]
fn a_menu_keeps_its_keys_when_they_are_bound_to_something_else() {
    let desktop = with_script("set :menu 1; unbind down; bind space +fire");
    let mut game = desktop.play(PROBE, &["--exec", "test.cfg"]);
    desktop.xdotool("key Down");
    game.wait_for("input: -gui_down");
    desktop.xdotool("key space");
    assert_eq!(game.wait_for("chosen:"), "Second");
}

#[test]
fn the_pad_in_use_rumbles_as_hard_as_the_player_allows() {
    let desktop =
        with_script("setting rumble 0.5; bind 1 pad plug; bind 2 pad +x; bind pad_x rumble 0.5");
    let mut game = desktop.play(PROBE, &["own-loop", "--exec", "test.cfg"]);
    desktop.xdotool("key 1");
    game.wait_for("info: player 1 has the pad");
    desktop.xdotool("key 2");
    assert_eq!(game.wait_for("debug: the pad of player 1 rumbles"), "at 0.25 for 500ms");
}

#[test]
fn the_window_has_the_games_icon() {
    let (desktop, project) = (Desktop::new(), Project::new());
    project.add_image("assets/icon.png", 2, [1, 2, 3]);
    let _game = desktop.play(PROBE, &["--data", &project.argument("")]);
    let mut xprop = desktop.command("xprop");
    xprop.args(["-name", "Probe", "-notype", "-f", "_NET_WM_ICON", "32x", " $0+", "_NET_WM_ICON"]);
    let said = String::from_utf8(xprop.output().unwrap().stdout).unwrap();
    assert!(said.contains("0x2, 0x2, 0xff010203"), "{said}");
}

#[test]
fn a_panic_or_a_fatal_error_is_shown_in_a_box_and_kept_in_a_log() {
    let desktop = Desktop::new();
    let folder = desktop.home().join("miniflow-probe");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("settings.cfg"), "bind f1 panic_in logic").unwrap();
    let close_box = || {
        // SDL gives the title a type that xdotool cannot search.
        let window = eventually("the box", || {
            let tree = desktop.command("xwininfo").args(["-root", "-tree"]).output().unwrap();
            let tree = String::from_utf8(tree.stdout).unwrap();
            let line = tree.lines().find(|line| line.contains("Probe has stopped"))?;
            let window = line.split_whitespace().next()?.to_owned();
            let state = desktop.command("xwininfo").args(["-id", &window]).output().unwrap();
            String::from_utf8(state.stdout).unwrap().contains("IsViewable").then_some(window)
        });
        desktop.xdotool(&format!("windowfocus --sync {window}"));
        desktop.xdotool("key Return");
        fs::read_to_string(folder.join("error.log")).unwrap()
    };
    let game = desktop.play(PROBE, &[]);
    desktop.xdotool("key F1");
    let log = close_box();
    game.ends_with(101);
    assert!(
        log.contains("as asked") && fs::exists(crate::vault::offered_replay(&log)).unwrap(),
        "{log}"
    );

    let game = desktop.start(PROBE, &["--level", "nowhere.tmj"]);
    assert!(close_box().contains("nowhere.tmj"));
    game.ends_with(1);
}
