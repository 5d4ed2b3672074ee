//! Confirmations of what cannot be undone, and save errors.

use super::slots;
use super::stack::back;
use super::title::Title;
use crate::Cx;
use crate::battle::Referee;
use crate::progress::dungeon;
use crate::ui::widgets::{back_button, button, modal};
use miniflow_core::Name;

/// Says whether the player agreed. The focus starts on backing out, which closes the question.
fn ask(cx: &mut Cx, question: &str, agreement: Option<&str>) -> bool {
    cx.window(modal("question", 240.0), |ui, cx| {
        ui.label(cx.text(question)).named(question);
        if back_button(ui, cx) {
            back(cx);
        }
        agreement.is_some_and(|key| button(ui, cx, key))
    })
}

pub fn leave_dungeon(cx: &mut Cx) {
    if ask(cx, "question.leave", Some("question.leave_anyway")) {
        dungeon::exit_dungeon(cx);
    }
}

pub fn overwrite(cx: &mut Cx, slot: &str) {
    if ask(cx, "question.overwrite", Some("question.save_anyway")) {
        slots::save(cx, slot);
    }
}

pub fn quit(cx: &mut Cx) {
    if ask(cx, "question.quit", Some("menu.to_title")) {
        cx.end_talk();
        if cx.all::<Referee>().len() > 0 {
            cx.pop_scene();
        }
        cx.switch_scene(Title);
    }
}

pub fn save_error(cx: &mut Cx, message: &str, previous: Option<Name>) {
    let agreement = previous.as_ref().map(|_| "question.load_previous");
    if let (true, Some(slot)) = (ask(cx, message, agreement), previous) {
        back(cx);
        cx.load_previous(&slot);
    }
}
