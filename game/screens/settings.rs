//! The options, text, volumes, the screen and controls.

use super::stack::{Screen, SettingsTab, back, replace};
use crate::progress::global;
use crate::ui::page::{self, Paper};
use crate::ui::theme::{ink, palette};
use crate::ui::widgets::{back_button, tab};
use crate::{Cx, options};
use core::fmt::Display;
use miniflow_core::gui::Gesture;
use miniflow_core::prelude::*;

const TABS: [(&str, SettingsTab); 3] = [
    ("settings.play", SettingsTab::Play),
    ("settings.sound", SettingsTab::Sound),
    ("settings.controls", SettingsTab::Controls),
];
/// That of the first tab's rows, of which seven fill the page.
const ROW_HEIGHT: f32 = 18.0;
/// Characters a second. At 0 a page shows at once.
const TEXT_SPEEDS: [(&str, f32); 4] = [
    ("settings.slow", 25.0),
    ("settings.normal", 50.0),
    ("settings.fast", 100.0),
    ("settings.instant", 0.0),
];
const VOLUMES: [(&str, &str); 3] =
    [("settings.master", "master"), ("settings.music", "music"), ("settings.effects", "effects")];
const CONTROLS: [(&str, &str); 11] = [
    ("controls.up", "+up"),
    ("controls.down", "+down"),
    ("controls.left", "+left"),
    ("controls.right", "+right"),
    ("controls.run", "+run"),
    ("controls.interact", "+interact"),
    ("controls.cancel", "+cancel"),
    ("hud.menu", "+menu"),
    ("menu.satchel", "+satchel"),
    ("menu.journal", "+journal"),
    ("menu.map", "+map"),
];

pub fn show(cx: &mut Cx, open: SettingsTab) {
    page::show(cx, page::window("settings"), Paper::Letter, |ui, cx| {
        page::header(ui, cx, "menu.settings", |_| {});
        if open != SettingsTab::Controls {
            // A switch that is off must stand out from the row that has the focus.
            ui.theme_mut().well = Skin::fill(palette::WHITE).outline(palette::BROWN);
        }
        let mut about = None;
        ui.keyed(open as u64, |ui| {
            let rows = ui.list(1, |ui| match open {
                SettingsTab::Play => about = play(ui, cx),
                SettingsTab::Sound => sound(ui, cx),
                SettingsTab::Controls => controls(ui, cx),
            });
            rows.grow();
        });
        let foot = ui.column(|ui| {
            if let Some(name) = about {
                ui.label(cx.text(&global("about", name))).color(ink::FAINT).align(Align::Center);
            }
            ui.row(|ui| buttons(ui, cx, open));
        });
        foot.gap(1.0);
    });
}

fn buttons(ui: &mut Ui, cx: &mut Cx, open: SettingsTab) {
    if back_button(ui, cx) {
        back(cx);
    }
    ui.fill();
    for (key, it) in TABS {
        if tab(ui, cx, key, it == open).clicked() {
            replace(cx, Screen::Settings(it));
        }
    }
}

/// Gives the name of the option that has the focus.
fn play(ui: &mut Ui, cx: &mut Cx) -> Option<&'static str> {
    let (mut options, mut focused) = (cx.state.options, None);
    for (name, is_on) in options.switches() {
        let row =
            ui.toggle(cx.text(&global("settings", name)), is_on).named(name).height(ROW_HEIGHT);
        focused = focused.or(row.focused().then_some(name));
        if row.changed() {
            _ = options::option(cx, name.into(), *is_on);
        }
    }
    text_speed(ui, cx);
    language(ui, cx);
    focused
}

fn sound(ui: &mut Ui, cx: &Cx) {
    for (key, bus) in VOLUMES {
        ui.volume(cx.text(key), bus).named(key);
    }
    ui.fullscreen(cx.text("settings.fullscreen")).named("fullscreen");
}

fn controls(ui: &mut Ui, cx: &Cx) {
    for (key, command) in CONTROLS {
        ui.binding(cx.text(key), command, cx.text("controls.press")).named(command);
    }
    ui.rumble(cx.text("controls.rumble")).named("rumble");
    ui.reset_bindings(cx.text("controls.reset")).named("reset");
}

/// As `Ui::choice`, whose arrows are not on the grid of pixels. Gives what is newly chosen.
fn choice(
    ui: &mut Ui,
    cx: &Cx,
    name: &str,
    value: impl Display,
    (index, count): (usize, usize),
) -> Option<usize> {
    let row = ui.item(cx.text(&global("settings", name))).named(name).takes_steps();
    let row = row.height(ROW_HEIGHT);
    row.detail(format_args!("◀ {value} ▶")).gestures().find_map(|gesture| match gesture {
        Gesture::Step(-1) => Some((index + count - 1) % count),
        Gesture::Step(_) | Gesture::Click => Some((index + 1) % count),
        _ => None,
    })
}

fn text_speed(ui: &mut Ui, cx: &mut Cx) {
    let gap = |index: &usize| (TEXT_SPEEDS[*index].1 - cx.text_speed()).abs() as u32;
    let index = (0..TEXT_SPEEDS.len()).min_by_key(gap).unwrap_or_default();
    let name = cx.text(TEXT_SPEEDS[index].0);
    if let Some(chosen) = choice(ui, cx, "text_speed", name, (index, TEXT_SPEEDS.len())) {
        cx.set_text_speed(TEXT_SPEEDS[chosen].1);
    }
}

/// Shows only once there is a second language in `assets/strings/`.
fn language(ui: &mut Ui, cx: &mut Cx) {
    let all = || cx.content().strings.languages();
    let index = all().position(|(code, _)| code == cx.language());
    let Some((index, (_, name))) = index.and_then(|it| Some((it, all().nth(it)?))) else { return };
    let count = all().len();
    let chosen = (count > 1).then(|| choice(ui, cx, "language", name, (index, count))).flatten();
    let code = chosen.and_then(|it| all().nth(it)).map(|(code, _)| Name::from(code));
    if let Some(Err(error)) = code.map(|code| cx.set_language(&code)) {
        cx.warn(error);
    }
}
