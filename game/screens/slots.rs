//! The list of saves, for saving and for loading.

use super::stack::{self, Screen, back};
use super::title;
use crate::Cx;
use crate::progress::saves::{AUTOSAVE, SLOTS, Summary};
use crate::ui::page::{self, Paper};
use crate::ui::widgets::back_button;
use miniflow_core::prelude::*;
use miniflow_core::save::{Problem, Slot};
use miniflow_core::strings::Phrase;

/// Pixels. Four rows fill the page, and more scroll.
const ROW_HEIGHT: f32 = 32.0;

pub fn open(cx: &mut Cx, screen: Screen) {
    cx.list_slots();
    stack::open(cx, screen);
}

pub fn show(cx: &mut Cx, is_saving: bool) {
    let (name, heading) = if is_saving { ("save", "menu.save") } else { ("load", "menu.load") };
    page::show(cx, page::window(name), Paper::Letter, |ui, cx| {
        page::header(ui, cx, heading, |_| {});
        let kept = cx.slots().iter().filter(|slot| slot.is_kept() && !is_saving);
        let own = SLOTS.into_iter().filter(|name| !is_saving || *name != AUTOSAVE);
        let names = own.chain(kept.map(|slot| &*slot.name));
        let mut chosen = None;
        let list = ui.list(1, |ui| {
            for name in names {
                let slot = cx.slots().iter().find(|slot| slot.name == *name);
                let row = ui.button(label(cx, name)).named(name).detail(describe(cx, slot));
                let icon = if slot.is_some() { "icons:invitation" } else { "icons:envelope" };
                let row = row.icon(icon).height(ROW_HEIGHT);
                if row.enabled(is_saving || slot.is_some()).clicked() {
                    chosen = Some((Name::from(name), slot.is_some()));
                }
            }
        });
        list.gap(3.0).grow();
        match (chosen, is_saving) {
            (None, _) => {}
            (Some((slot, _)), false) if title::is_showing(cx) => cx.load(&slot),
            (Some((slot, _)), false) => stack::open(cx, Screen::ConfirmLoading(slot)),
            (Some((slot, true)), true) => stack::open(cx, Screen::ConfirmOverwriting(slot)),
            (Some((slot, false)), true) => save(cx, &slot),
        }
        ui.row(|ui| {
            if back_button(ui, cx) {
                back(cx);
            }
        });
    });
}

pub fn save(cx: &mut Cx, slot: &str) {
    cx.save(slot);
    cx.state.screens.clear();
}

/// What the player knows a slot as.
pub fn label(cx: &Cx, slot: &str) -> Phrase {
    if slot.contains(".kept-") {
        cx.text("saves.kept")
    } else {
        cx.text("saves.slot").with("slot", slot)
    }
}

fn describe(cx: &Cx, slot: Option<&Slot>) -> Phrase {
    let Some(slot) = slot else { return cx.text("saves.empty") };
    match slot.problem {
        Some(Problem::Unusable) => return cx.text("saves.other_version"),
        Some(problem) => return cx.text(problem_label(problem)),
        None => {}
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
        Problem::Unusable => "saves.unusable",
        _ => "saves.unreadable",
    }
}
