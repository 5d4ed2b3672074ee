use crate::PROBE;
use crate::desktop::{Desktop, eventually};

#[test]
fn a_menu_is_driven_by_keys_by_the_mouse_after_a_resize_and_by_a_pad() {
    let desktop = Desktop::new();
    let pad = "bind 1 pad plug; bind 2 pad +dpup; bind 3 \"pad -dpup; pad +a\"; bind 4 pad unplug";
    std::fs::write(desktop.home().join("test.cfg"), format!("set :menu 1; {pad}")).unwrap();
    // Over the window, the pointer would move the focus.
    desktop.xdotool("mousemove 0 0");
    let mut game = desktop.play(PROBE, &["own-loop", "--exec", "test.cfg"]);
    desktop.xdotool("key Down");
    game.wait_for("input: -down");
    desktop.xdotool("key Return");
    assert_eq!(game.wait_for("chosen:"), "Second");

    // The screen becomes four times its size, and the third button is 17 pixels below its middle.
    desktop.xdotool("getwindowfocus windowmove 0 0 windowsize --sync 800 360");
    eventually("the new size", || {
        desktop.xdotool("mousemove 0 0 mousemove 400 248 click 4");
        let all = std::iter::repeat_with(|| game.wait_for("input:"));
        all.take_while(|command| command != "wheel 1")
            .last()
            .filter(|last| last.starts_with("pointer 80."))
    });
    desktop.xdotool("click 1");
    assert_eq!(game.wait_for("chosen:"), "Third");

    for choice in ["Second", "First"] {
        desktop.xdotool("key 1");
        game.wait_for("info: player 1 has the pad");
        // SDL reports the buttons of one poll by their numbers, so each press gets its own.
        desktop.xdotool("key 2");
        game.wait_for("input: +up");
        desktop.xdotool("key 3");
        assert_eq!(game.wait_for("chosen:"), choice);
        desktop.xdotool("key 4");
        game.wait_for("input: -interact");
    }
    game.close();
}

#[test]
fn the_settings_screen_rebinds_a_key_and_the_change_is_kept() {
    let desktop = Desktop::new();
    std::fs::write(desktop.home().join("test.cfg"), "set :settings 1").unwrap();
    // Over the window, the pointer would move the focus.
    desktop.xdotool("mousemove 0 0");
    let mut game = desktop.play(PROBE, &["--exec", "test.cfg"]);
    game.wait_for("tick:");
    // SDL takes a release that is followed at once by a press for a repeat, hence the delay.
    for (keys, input) in [("Left Down Down Down Down Return", "-interact"), ("g", "reply key g")] {
        desktop.xdotool(&format!("key --delay 30 {keys}"));
        game.wait_for(&format!("input: {input}"));
        game.wait_for("tick:");
        game.wait_for("tick:");
    }
    desktop.xdotool("key g");
    game.wait_for("input: +fire");
    game.close();
    let kept = std::fs::read_to_string(desktop.home().join("miniflow-probe/settings.cfg")).unwrap();
    for line in ["volume master 0.95", "unbind f", "bind g +fire"] {
        assert!(kept.lines().any(|it| it == line), "{kept}");
    }
}
