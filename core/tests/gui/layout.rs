use crate::screen::*;
use miniflow_core::Rng;
use miniflow_core::prelude::*;

fn corner() -> Window {
    Window::menu("w").anchor(Anchor::TopLeft)
}

#[test]
fn a_window_fits_its_contents_and_keeps_to_its_anchor() {
    for (window, x, y) in [
        (corner(), 3.0, 3.0),
        (Window::hud("w"), 139.0, 70.0),
        (Window::hud("w").anchor(Anchor::BottomRight), 275.0, 138.0),
        (Window::hud("w").anchor(Anchor::Bottom).at(Vec2::new(100.0, 100.0)), 79.0, 61.0),
        (Window::hud("w").at(Vec2::new(900.0, -50.0)), 275.0, 3.0),
    ] {
        let screen = Screen::with(window, |ui, _| {
            ui.label("Hi");
            ui.button("Play");
        });
        assert_eq!(screen.area("w"), [x, y, 42.0, 39.0]);
        assert_eq!(screen.area("Play"), [x + 6.0, y + 19.0, 30.0, 14.0]);
    }
}

#[test]
fn rows_share_their_width_and_labels_wrap() {
    let screen = Screen::with(corner().bare().width(103.0).height(100.0), |ui, _| {
        ui.row(|ui| {
            ui.button("a").grow();
            ui.button("bbbb").grow();
        });
        ui.row(|ui| {
            ui.label("left");
            ui.fill();
            ui.label("right");
        });
        ui.label("one two three four five six");
        ui.fill();
        ui.button("end").align(Align::End);
    });
    assert_eq!(
        [screen.area("a"), screen.area("bbbb")],
        [[3.0, 3.0, 50.0, 14.0], [56.0, 3.0, 50.0, 14.0]]
    );
    assert_eq!(screen.area("right"), [81.0, 20.0, 25.0, 10.0]);
    assert_eq!(screen.area("one two three four five six"), [3.0, 33.0, 103.0, 20.0]);
    assert_eq!(screen.area("end"), [81.0, 89.0, 25.0, 14.0]);
    assert!(screen.0.gui().elements().all(|it| !it.overflows));
}

#[test]
fn what_does_not_fit_says_so() {
    let screen = Screen::with(corner().width(62.0).height(60.0), |ui, _| {
        ui.button("12345678");
        ui.button("123456789");
        ui.item("item").detail("12345");
        ui.label("below");
    });
    let cut: Vec<_> =
        screen.0.gui().elements().filter(|it| it.overflows).map(|it| it.text).collect();
    assert_eq!(cut, ["123456789", "item", "below"]);
}

#[test]
fn a_list_gives_up_rows_to_keep_its_window_on_the_screen() {
    let screen = Screen::with(corner(), |ui, _| {
        ui.row(|ui| _ = ui.list(50, |ui| (0..50).for_each(|row| _ = ui.item(row))));
        ui.button("Back");
    });
    assert_eq!(screen.area("w")[3], 174.0);
    assert!(screen.get("9").visible && !screen.get("11").visible);
    assert!(screen.0.gui().elements().all(|it| !it.overflows));
}

fn scribble(ui: &mut Ui, rng: &mut Rng, depth: u32) {
    const LENGTHS: [f32; 7] = [0.0, -5.0, 7.5, 60.0, 1e30, f32::INFINITY, f32::NAN];
    for _ in 0..rng.range(0..5) {
        let (length, text) =
            (LENGTHS[rng.range(0..LENGTHS.len())], "wörd ".repeat(rng.range(0..9)));
        let item = match rng.range(if depth < 3 { 0..11 } else { 4..11 }) {
            0 => ui.row(|ui| scribble(ui, rng, depth + 1)),
            1 => ui.panel(|ui| scribble(ui, rng, depth + 1)),
            2 => ui.list(depth as usize, |ui| scribble(ui, rng, depth + 1)),
            3 => ui.canvas(Vec2::splat(length), |ui| scribble(ui, rng, depth + 1)),
            4 => ui.label(&text),
            5 => ui.item(&text).detail(length),
            6 => ui.slider(&text, &mut { length }, length..=1.0, length),
            7 => ui.text_field(&mut { text }, 3),
            8 => ui.choice(&text, &mut 7, &[""; 0]),
            9 => ui.image("missing"),
            _ => ui.bar(length),
        };
        match rng.range(0..9) {
            0 => item.width(length),
            1 => item.height(length),
            2 => item.grow(),
            3 => item.size(length),
            4 => item.at(Vec2::splat(length)).padding(length),
            _ => item,
        };
    }
}

#[test]
fn no_window_and_no_input_makes_a_panic_or_a_box_that_is_not_finite() {
    let (mut rng, mut frame) = (Rng::new(1), miniflow_core::frame::Frame::default());
    let mut screen = Screen::with(Window::modal("w"), |ui, state| {
        scribble(ui, &mut Rng::new(state.index as u64), 0)
    });
    let inputs = [
        "+up",
        "+down",
        "+left",
        "+right",
        "-up; -down; -left; -right",
        "+click",
        "-click",
        "+interact",
        "-interact",
        "wheel -2",
        "text é",
    ];
    for tick in 0..3000 {
        screen.0.with(|cx| cx.state.index = tick / 10);
        let (x, y) = (rng.range(60..260), rng.range(30..150));
        screen.tick(&format!("{}; pointer {x} {y}", inputs[rng.range(0..inputs.len())]));
        screen.0.draw(&mut frame);
        for Bounds { min, max } in screen.0.gui().elements().map(|it| it.area) {
            assert!(
                (max - min).length().is_finite() && max.x >= min.x && max.y >= min.y,
                "{tick}: {min} {max}"
            );
        }
    }
}
