use crate::screen::*;
use miniflow_core::prelude::*;

fn shop(rows: usize) -> Screen {
    let mut screen = Screen::with(Window::modal("shop"), |ui, state| {
        ui.row(|ui| buttons(ui, state, "Buy Sell"));
        ui.list(3, |ui| (0..state.index).for_each(|row| _ = ui.item(row)));
        buttons(ui, state, "Leave");
    });
    screen.0.with(|cx| cx.state.index = rows);
    screen.tick("");
    screen
}

#[test]
fn directions_follow_the_layout_and_wrap() {
    let mut grid = Screen::with(Window::menu("grid"), |ui, _| {
        for row in ["off b c", "d e f", "g"] {
            ui.row(|ui| {
                row.split(' ').for_each(|it| _ = ui.button(it).width(30.0).enabled(it != "off"))
            });
        }
    });
    assert_eq!(grid.focus(), "b");
    assert_eq!(grid.tap("right right left down left down up up up"), "c off c f e g d off g");
}

#[test]
fn the_focus_goes_through_a_list_and_scrolls_it() {
    let mut screen = shop(5);
    assert_eq!(screen.visible(), "Buy Sell 0 1 2 Leave");
    assert_eq!(screen.tap("right down down down down"), "Sell 0 1 2 3");
    assert_eq!(screen.visible(), "Buy Sell 1 2 3 Leave");
    assert_eq!(screen.tap("down down up down down"), "4 Leave 4 Leave Buy");

    let mut alone = Screen::with(Window::menu("w"), |ui, _| {
        _ = ui.list(2, |ui| (0..5).for_each(|row| _ = ui.item(row)))
    });
    assert_eq!((alone.tap("up"), alone.visible()), ("4".into(), "3 4".into()));
    assert_eq!((alone.tap("down"), alone.visible()), ("0".into(), "0 1".into()));
}

#[test]
fn the_focus_stays_put_when_a_list_shrinks() {
    let mut screen = shop(3);
    assert_eq!(screen.tap("down down down"), "0 1 2");
    for (rows, focus) in [(2, "1"), (9, "1")] {
        screen.0.with(|cx| cx.state.index = rows);
        assert_eq!(screen.tap("nothing"), focus);
    }
    screen.click("Leave");
    screen.0.with(|cx| cx.state.index = 1);
    assert_eq!(screen.tap("nothing"), "Leave");
}

#[test]
fn a_key_keeps_the_focus_with_its_control() {
    let mut screen = Screen::with(Window::menu("w"), |ui, state| {
        (state.index..4).for_each(|key| ui.keyed(key as u64, |ui| _ = ui.button(key)));
    });
    screen.tap("down down");
    screen.0.with(|cx| cx.state.index = 1);
    assert_eq!(screen.tap("nothing"), "2");
}

#[test]
fn the_wheel_and_the_bar_scroll_and_hidden_rows_cannot_be_clicked() {
    let mut screen = shop(9);
    assert_eq!(screen.click("3"), "Leave");
    screen.tick(&format!("pointer {}; wheel -2", screen.at("0", 0.5)));
    assert_eq!((screen.visible(), screen.focus()), ("Buy Sell 2 3 4 Leave".into(), "2".into()));
    let [x, y, width, _] = screen.area("2");
    screen.tick(&format!("pointer {} {}; +click; pointer 0 900; -click", x + width + 3.0, y + 2.0));
    assert_eq!(screen.visible(), "Buy Sell 6 7 8 Leave");
}

#[test]
fn a_drag_scrolls_a_list_and_clicks_nothing() {
    let mut screen = Screen::with(Window::menu("w"), |ui, state| {
        ui.list(3, |ui| {
            for row in 0..9 {
                if ui.item(row).clicked() {
                    state.index = row;
                }
            }
        });
    });
    let ([x, top, ..], [_, y, ..]) = (screen.area("0"), screen.area("2"));
    let [x, top, y] = [x + 2.0, top + 2.0, y + 2.0];
    screen.tick(&format!("pointer {x} {y}; +click"));
    screen.tick(&format!("pointer {x} {top}"));
    screen.tick("-click");
    screen.tick(&format!("pointer {x} {y}"));
    assert_eq!(screen.visible(), "2 3 4");
    screen.0.with(|cx| assert_eq!(cx.state.index, 0));
    screen.tick(&format!("+click; pointer {x} {}; -click", y + 3.0));
    assert_eq!(screen.visible(), "2 3 4");
    screen.0.with(|cx| assert_eq!(cx.state.index, 4));
}

#[test]
fn a_drag_scrolls_a_list_of_labels() {
    let mut screen = Screen::with(Window::menu("w"), |ui, state| {
        ui.list(2, |ui| (0..3).for_each(|row| _ = ui.label(row)));
        buttons(ui, state, "Back");
    });
    let (first, second) = (screen.at("0", 0.5), screen.at("1", 0.5));
    screen.tick(&format!("pointer {second}"));
    screen.tick(&format!("pointer {first}"));
    assert_eq!(screen.visible(), "0 1 Back");
    screen.tick(&format!("pointer {second}; +click"));
    screen.tick(&format!("pointer {first}"));
    assert_eq!(screen.visible(), "1 2 Back");
}

#[test]
fn a_list_of_labels_scrolls_by_itself() {
    let mut screen = Screen::with(Window::menu("w"), |ui, state| {
        ui.list(2, |ui| (0..3).for_each(|row| _ = ui.label(row)));
        buttons(ui, state, "Back");
    });
    screen.tap("down");
    assert_eq!(screen.visible(), "1 2 Back");
    assert_eq!(screen.tap("down"), "Back");
}

#[test]
fn a_held_key_or_stick_repeats_and_stops_at_the_end() {
    for (hold, release) in [("+down", "-down"), ("as 2 axis move_y 0.9", "as 2 axis move_y 0.2")] {
        let mut screen = shop(3);
        let mut moves = Vec::new();
        for tick in 0..60 {
            let before = screen.focus();
            screen.tick(if tick == 0 { hold } else { "" });
            moves.extend((screen.focus() != before).then_some(tick));
        }
        assert_eq!((moves, screen.focus()), (vec![0, 18, 22, 26], "Leave".into()));
        screen.tick(release);
        screen.tick(hold);
        assert_eq!(screen.focus(), "Buy");
    }
}

#[test]
fn only_a_window_that_remembers_reopens_as_it_was() {
    for (window, focus) in [(Window::menu("w"), "b"), (Window::menu("w").remember(), "c")] {
        let mut screen = Screen::of(move |cx| {
            if cx.input.pressed("hide") {
                return;
            }
            cx.window(window.clone(), |ui, _| {
                ui.button("a");
                ui.button("b").focus_first();
                ui.button("c");
            });
        });
        assert_eq!(screen.tap("down hide show"), format!("c nothing {focus}"));
    }
}

#[test]
fn a_bot_finds_its_way_to_every_control() {
    let mut screen = shop(12);
    for goal in ["7", "Sell", "11", "0", "Leave", "3", "Buy"] {
        for _ in 0..20 {
            match screen.0.gui().way_to(goal).unwrap() {
                "interact" => break,
                direction => screen.tap(direction),
            };
        }
        assert_eq!(screen.focus(), goal);
    }
    assert_eq!(screen.0.gui().way_to("Steal"), None);
}
