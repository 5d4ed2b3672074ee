use crate::desktop::Desktop;
use crate::replays::{await_tick, play, read_state};
use crate::vault::{Vault, WALK};
use std::time::Duration;

#[test]
fn rewinding_through_a_door_gives_the_state_of_then() {
    let vault = Vault::new();
    let then = vault.script("+right; wait 70", "").state();
    for flag in ["", "--debug"] {
        assert_eq!(vault.script(&format!("{WALK}; rewind 100"), flag).state(), then);
    }
    assert_eq!(vault.script("+up; wait 5; rewind 99", "").state(), vault.script("", "").state());
}

#[test]
fn a_recording_holds_only_what_came_after_playing_on() {
    let vault = Vault::new();
    let straight = vault.script("+right; wait 70; +down; wait 60", "").state();
    let script = format!("{WALK}; rewind 100; +down; wait 60");
    assert_eq!(vault.script(&script, "--debug --record a.replay").state(), straight);
    assert_eq!(vault.replay("a.replay").state(), straight);
}

#[test]
fn stepping_forward_repeats_the_past_and_writes_no_save() {
    let vault = Vault::new();
    let script = "wait 60; save 1; +left; wait 10";
    let present = vault.script(script, "").state();
    let again = format!("{script}; pause; rewind 30; step 30; wait 30");
    assert_eq!(vault.script(&again, "--debug --save-dir saves").state(), present);
    assert!(vault.0.path("saves/slot-1.json").exists());
    assert!(!vault.0.path("saves/slot-1.previous.json").exists());
}

#[test]
fn keys_rewind_and_play_on_and_a_click_edits_a_variable() {
    let (desktop, vault) = (Desktop::new(), Vault::new());
    let mut game = play(&desktop, &vault, "--debug --record a.replay --state state.json");
    desktop.xdotool("getwindowfocus windowmove 0 0 keydown s");
    await_tick(&mut game, 30);
    desktop.xdotool("keydown F1");
    game.read_until("running forward from the start", |line| (line == "tick: 1").then_some(()));
    desktop.xdotool("keyup s");
    while !game.is_silent_for(Duration::from_millis(300)) {}
    desktop.xdotool("keyup F1 key F3");
    assert_eq!(game.wait_for("tick:"), "1");

    desktop.xdotool("mousemove 160 90 click 1");
    assert!(game.wait_for("debug: picked").starts_with("entity"));
    desktop.xdotool("sleep 0.2 mousemove 5 26 click 1");
    game.wait_for("debug: picked");
    desktop.xdotool("sleep 0.1 key BackSpace");
    desktop.xdotool("type s\"");
    desktop.xdotool("key Return key Escape key F4");
    await_tick(&mut game, 5);
    game.close();
    let state = read_state(&desktop);
    assert!(miniflow_platform::json::write(&state).contains("\"players\""), "{state}");
    assert_eq!(vault.replay(desktop.home().join("a.replay").to_str().unwrap()).state(), state);
}
