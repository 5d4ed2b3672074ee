//! Confirmations of what cannot be undone, and save errors.

use super::slots;
use super::stack::back;
use super::title::{self, Title};
use crate::Cx;
use crate::battle::Referee;
use crate::progress::dungeon;
use crate::ui::widgets::{back_button, button, modal};
use miniflow_core::prelude::*;

fn ask(cx: &mut Cx, question: &str, agreement: Option<&str>) -> bool {
    ask_with(cx, |ui, cx| _ = ui.label(cx.text(question)).named(question), agreement)
}

/// Says whether the player agreed. The focus starts on backing out, which closes the question.
fn ask_with(cx: &mut Cx, describe: impl FnOnce(&mut Ui, &Cx), agreement: Option<&str>) -> bool {
    cx.window(modal("question", 280.0), |ui, cx| {
        ui.column(|ui| describe(ui, cx)).padding(4.0);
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

pub fn load(cx: &mut Cx, slot: &str) {
    if ask(cx, "question.quit", Some("question.load_anyway")) {
        back(cx);
        cx.load(slot);
    }
}

pub fn new_game(cx: &mut Cx) {
    if ask(cx, "question.new_game", Some("question.start_anyway")) {
        back(cx);
        title::start_new_game(cx);
    }
}

pub fn save_error(cx: &mut Cx, slot: &str, message: &str, reason: &str, has_previous: bool) {
    let describe = |ui: &mut Ui, cx: &Cx| {
        ui.heading(slots::label(cx, slot));
        ui.label(cx.text(message)).named(message);
        if !reason.is_empty() {
            ui.label(reason).named("reason");
        }
    };
    if ask_with(cx, describe, has_previous.then_some("question.load_previous")) {
        back(cx);
        cx.load_previous(slot);
    }
}
