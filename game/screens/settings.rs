//! Volumes, the screen, text and controls.

use super::stack::back;
use crate::progress::global;
use crate::ui::widgets::{back_button, modal};
use crate::{Cx, options};
use miniflow_core::prelude::*;

/// Characters a second. At 0 a page shows at once.
const TEXT_SPEEDS: [(&str, f32); 4] = [
    ("settings.slow", 25.0),
    ("settings.normal", 50.0),
    ("settings.fast", 100.0),
    ("settings.instant", 0.0),
];
const VOLUMES: [(&str, &str); 3] =
    [("settings.master", "master"), ("settings.music", "music"), ("settings.effects", "effects")];
const CONTROLS: [(&str, &str); 9] = [
    ("controls.up", "+up"),
    ("controls.down", "+down"),
    ("controls.left", "+left"),
    ("controls.right", "+right"),
    ("controls.interact", "+interact"),
    ("controls.cancel", "+cancel"),
    ("hud.menu", "+menu"),
    ("menu.satchel", "+satchel"),
    ("menu.journal", "+journal"),
];

pub fn show(cx: &mut Cx) {
    cx.window(modal("settings", 290.0), |ui, cx| {
        ui.heading(cx.text("menu.settings"));
        ui.list(9, |ui| {
            switches(ui, cx);
            for (key, bus) in VOLUMES {
                ui.volume(cx.text(key), bus).named(key);
            }
            ui.fullscreen(cx.text("settings.fullscreen")).named("fullscreen");
            text_speed(ui, cx);
            language(ui, cx);
            for (key, command) in CONTROLS {
                ui.binding(cx.text(key), command, cx.text("controls.press")).named(command);
            }
            ui.rumble(cx.text("controls.rumble")).named("rumble");
        });
        ui.row(|ui| {
            if back_button(ui, cx) {
                back(cx);
            }
            ui.reset_bindings(cx.text("controls.reset"));
        });
    });
}

fn switches(ui: &mut Ui, cx: &mut Cx) {
    let mut options = cx.state.options;
    for (name, is_on) in options.switches() {
        if ui.toggle(cx.text(&global("settings", name)), is_on).named(name).changed() {
            _ = options::option(cx, name.into(), *is_on);
        }
    }
}

fn text_speed(ui: &mut Ui, cx: &mut Cx) {
    let gap = |index: &usize| (TEXT_SPEEDS[*index].1 - cx.text_speed()).abs() as u32;
    let mut chosen = (0..TEXT_SPEEDS.len()).min_by_key(gap).unwrap_or_default();
    let names = TEXT_SPEEDS.map(|(key, _)| cx.text(key));
    if ui.choice(cx.text("settings.text_speed"), &mut chosen, &names).named("text_speed").changed()
    {
        cx.set_text_speed(TEXT_SPEEDS[chosen].1);
    }
}

/// Shows only once there is a second language in `assets/strings/`.
fn language(ui: &mut Ui, cx: &mut Cx) {
    let all = || cx.content().strings.languages();
    let Some(index) = all().position(|(code, _)| code == cx.language()).filter(|_| all().len() > 1)
    else {
        return;
    };
    let name = all().nth(index).map_or("", |(_, name)| name);
    let next = all().nth((index + 1) % all().len()).map(|(code, _)| Name::from(code));
    if ui.item(cx.text("settings.language")).detail(name).clicked()
        && let Some(Err(error)) = next.map(|code| cx.set_language(&code))
    {
        cx.warn(error);
    }
}
