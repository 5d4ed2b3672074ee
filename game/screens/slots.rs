//! The list of saves, for saving and for loading.

use super::stack::{self, Screen, back};
use crate::Cx;
use crate::progress::saves::{AUTOSAVE, SLOTS, Summary};
use crate::ui::widgets::{back_button, modal};
use miniflow_core::prelude::*;
use miniflow_core::save::{Problem, Slot};
use miniflow_core::strings::Phrase;

pub fn open(cx: &mut Cx, screen: Screen) {
    cx.list_slots();
    stack::open(cx, screen);
}

pub fn show(cx: &mut Cx, is_saving: bool) {
    let (name, heading) = if is_saving { ("save", "menu.save") } else { ("load", "menu.load") };
    cx.window(modal(name, 300.0), |ui, cx| {
        ui.heading(cx.text(heading));
        for name in SLOTS.into_iter().filter(|name| !is_saving || *name != AUTOSAVE) {
            let slot = cx.slots().iter().find(|slot| slot.name == *name);
            let (label, is_used) = (cx.text("saves.slot").with("slot", name), slot.is_some());
            let row = ui.item(label).named(name).detail(describe(cx, slot));
            match (row.enabled(is_saving || is_used).clicked(), is_saving) {
                (false, _) => {}
                (true, false) => cx.load(name),
                (true, true) if is_used => stack::open(cx, Screen::ConfirmOverwriting(name.into())),
                (true, true) => save(cx, name),
            }
        }
        if back_button(ui, cx) {
            back(cx);
        }
    });
}

pub fn save(cx: &mut Cx, slot: &str) {
    cx.save(slot);
    cx.state.screens.clear();
}

fn describe(cx: &Cx, slot: Option<&Slot>) -> Phrase {
    let Some(slot) = slot else { return cx.text("saves.empty") };
    if let Some(problem) = slot.problem {
        return cx.text(problem_label(problem));
    }
    let summary = Summary::from_value(&slot.summary).unwrap_or_default();
    let place = cx.catalog().places.get(&summary.place).map_or("saves.elsewhere", |it| &it.name);
    let line = cx.text("saves.summary").with("place", cx.text(place)).with("level", summary.level);
    line.with("minutes", (slot.seconds_played / 60.0) as u32)
}

/// The key of what the player is told of a save that cannot be loaded.
pub fn problem_label(problem: Problem) -> &'static str {
    match problem {
        Problem::Missing => "saves.missing",
        Problem::Newer => "saves.newer",
        Problem::Damaged => "saves.damaged",
        _ => "saves.unreadable",
    }
}
