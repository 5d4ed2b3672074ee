use crate::screen::*;
use miniflow_core::prelude::*;

#[test]
fn each_kind_of_window_leaves_the_game_its_share() {
    for (window, keys, click_beside) in [
        (Window::hud("w"), "game interact, game fire, game walk", "game click"),
        (Window::menu("w"), "game fire, ok", "game click"),
        (Window::modal("w"), "ok", ""),
    ] {
        let mut screen = Screen::with(window, |ui, state| buttons(ui, state, "ok"));
        assert_eq!(screen.click("ok"), "ok");
        assert_eq!(screen.tick("click 1 1"), click_beside);
        assert_eq!(screen.tick("+interact; +fire; +up; axis move_x 1"), keys);
    }
}

#[test]
fn a_press_that_a_window_took_never_reaches_the_game() {
    let mut screen = Screen::of(|cx| {
        if !cx.state.flag && cx.window(Window::modal("w"), |ui, _| ui.confirmed()) {
            cx.state.flag = true;
            cx.switch_scene(Elsewhere);
        }
    });
    for action in ["click", "interact"] {
        for line in [&format!("+{action}"), "", "pointer 1 1", &format!("-{action}")] {
            assert_eq!(screen.tick(line), "");
            assert!(!screen.0.gui().is_open("w"));
        }
        assert_eq!(screen.tick(&format!("+{action}; -{action}")), format!("game {action}"));
        screen.0.with(|cx| cx.state.flag = false);
        screen.tick("");
    }
}

#[test]
fn buttons_signal_both_edges_and_click_only_if_the_pointer_stays() {
    let mut screen = Screen::with(Window::modal("w"), |ui, state| {
        buttons(ui, state, "ok off");
        ui.button("Quitter").named("quit");
    });
    screen.0.with(|cx| {
        let owner = cx.spawn_with((), Vec2::ZERO);
        cx.subscribe(owner, OnPress);
        cx.subscribe(owner, OnRelease);
    });
    let press = format!("pointer {}; +click", screen.at("ok", 0.5));
    assert_eq!(screen.tick(&press), "pressed w/ok");
    assert!(screen.get("ok").held);
    assert_eq!(screen.tick("-click"), "ok, released w/ok");
    screen.tick(&press);
    assert_eq!(
        screen.tick(&format!("pointer {}; -click", screen.at("quit", 0.5))),
        "released w/ok"
    );
    assert_eq!(screen.click("off"), "");
    assert_eq!(screen.tick("+down; -down; +interact"), "pressed w/quit");
    assert_eq!(screen.tick("-interact"), "released w/quit");
}

#[test]
fn a_modal_window_shuts_out_those_under_it() {
    let mut screen = Screen::of(|cx| {
        cx.window(Window::modal("pause").anchor(Anchor::Left), |ui, cx| {
            buttons(ui, cx.state, "Resume");
            cx.state.flag |= ui.button("Quit").clicked();
            if cx.state.flag {
                cx.window(Window::modal("sure"), |ui, cx| {
                    buttons(ui, cx.state, "No Yes");
                    if ui.cancelled() || ui.pressed("menu") {
                        cx.state.flag = false;
                        ui.close();
                    }
                });
            }
        });
        cx.window(Window::hud("bag").anchor(Anchor::Right), |ui, cx| buttons(ui, cx.state, "Bag"));
    });
    assert_eq!(screen.tap("down interact down"), "Quit No Yes");
    assert_eq!([screen.click("Resume"), screen.click("Bag"), screen.click("Yes")], ["", "", "Yes"]);
    assert_eq!(screen.tap("cancel interact menu"), "Quit No Quit");
    assert_eq!(screen.0.gui().active_window(), Some("pause"));
}

#[test]
fn menus_play_the_sounds_of_their_theme() {
    let mut screen = Screen::with(Window::modal("w"), |ui, state| {
        buttons(ui, state, "ok off");
        state.flag = ui.cancelled();
    });
    screen.tap("interact cancel");
    assert_eq!(screen.asked(), "");
    let mut theme = Theme::default();
    let sounds = &mut theme.sounds;
    [sounds.step, sounds.confirm, sounds.cancel, sounds.refuse] =
        ["tick", "yes", "back", "no"].map(Into::into);
    screen.0.with(|cx| cx.set_theme(theme));
    screen.tap("interact down interact left cancel");
    assert_eq!(screen.asked(), "yes; tick; no; back");
}

#[test]
fn the_game_cannot_leave_a_button_held_by_hiding_its_release() {
    let mut screen = Screen::with(Window::modal("w"), |ui, state| buttons(ui, state, "ok"));
    screen.tick(&format!("pointer {}; +click", screen.at("ok", 0.5)));
    screen.0.with(|cx| cx.input.consume());
    assert_eq!([screen.tick("-click"), screen.tick("+interact")], ["", "ok"]);
}
