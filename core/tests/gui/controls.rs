use crate::screen::*;
use miniflow_core::gui::Gesture::*;
use miniflow_core::prelude::*;

#[test]
fn a_slider_steps_and_is_dragged_within_its_range() {
    let mut screen = Screen::with(Window::modal("w"), |ui, state| {
        ui.slider("Music", &mut state.number, 0.0..=1.0, 0.1).enabled(!state.flag);
    });
    screen.tap("left right right right");
    assert_eq!(screen.0.state().number, 0.3);
    let [x, y, width, _] = screen.area("Music");
    screen.tick(&format!("pointer {} {}; +click", x + width - 33.0, y + 7.0));
    assert_eq!(screen.0.state().number, 0.5);
    screen.tick("pointer 900 0; -click; pointer 0 0");
    assert_eq!(screen.0.state().number, 1.0);
    screen.tap("right left left left left left left left");
    screen.tick(&format!("click {}", screen.at("Music", 0.1)));
    assert_eq!(screen.0.state().number, 0.3);
    screen.0.with(|cx| cx.state.flag = true);
    screen.tap("nothing left");
    assert_eq!(screen.0.state().number, 0.3);
}

#[test]
fn toggles_and_choices_go_round() {
    let mut screen = Screen::with(Window::modal("w"), |ui, state| {
        ui.choice("Speed", &mut state.index, &["slow", "fair", "fast"]);
        if ui.toggle("Rumble", &mut state.flag).changed() {
            state.log.push(state.flag.to_string());
        }
    });
    for (action, option) in [("left", "fast"), ("right", "slow"), ("interact", "fair")] {
        screen.tap(action);
        assert_eq!(screen.get("Speed").detail, option);
    }
    screen.tick(&format!("click {}", screen.at("Speed", 0.4)));
    assert_eq!(screen.get("Speed").detail, "slow");
    assert_eq!(
        [screen.click("Rumble"), screen.tick("+interact"), screen.tick("")],
        ["true", "false", ""]
    );
}

#[test]
fn a_text_field_takes_letters_even_if_they_are_bound() {
    let mut screen = Screen::with(Window::menu("w"), |ui, state| {
        if ui.text_field(&mut state.name, 5).named("name").clicked() {
            state.log.push(state.name.clone());
        }
        ui.button("ok");
    });
    assert_eq!(screen.tick("+down; text s; +interact; text e; +fire; text é"), "");
    (0..30).for_each(|_| _ = screen.tick(""));
    screen.tick("-down; -interact; -fire");
    screen.tap("left");
    screen.tick("text \"\u{8}Ω\t1234\"");
    assert_eq!(screen.tick("+interact; -interact"), "sΩ12é");
    let [x, y, ..] = screen.area("name");
    screen.tick(&format!("click {} {}; text \"\u{8}\u{8}\"", x + 10.0, y + 5.0));
    assert_eq!(screen.0.state().name, "Ω12é");
    screen.tap("down");
    screen.tick("text x");
    assert_eq!((&*screen.0.state().name, &*screen.focus()), ("Ω12é", "ok"));
}

#[test]
fn a_class_is_operated_as_an_element() {
    let mut screen = Screen::of(|cx| {
        let dial = cx.all::<Dial>().next().unwrap_or_else(|| cx.spawn(Dial::default(), Vec2::ZERO));
        cx.window(Window::modal("w"), |ui, _| {
            _ = ui.element(dial, Vec2::splat(20.0)).named("dial").takes_steps()
        });
    });
    screen.tap("left");
    screen.click("dial");
    let (_, dial) = screen.0.all::<Dial>().next().unwrap();
    assert_eq!(dial.gestures, [Step(-1), Press, Drag(Vec2::splat(10.0)), Click, Release]);
}
