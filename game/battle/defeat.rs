//! The offer to try a boss again.

use crate::Cx;
use crate::tables::Enemy;
use crate::ui::widgets::{button, modal};
use miniflow_core::prelude::*;

#[derive(Clone, Copy)]
pub enum Answer {
    Retry,
    GiveUp,
}

/// The boss's advice is shown only to a player who asks, which sets `is_advised`.
pub fn ask(boss: &Enemy, is_advised: &mut bool, cx: &mut Cx) -> Option<Answer> {
    cx.window(modal("defeat", 280.0), |ui, cx| {
        ui.heading(cx.text("defeat.title")).align(Align::Center);
        ui.label(cx.text(if *is_advised { &boss.advice } else { "defeat.about" })).named("about");
        let retries = button(ui, cx, "defeat.retry");
        if !boss.advice.is_empty() {
            *is_advised |= button(ui, cx, "defeat.advice");
        }
        let give_up =
            if cx.state.visit.is_some() { "defeat.give_up_dungeon" } else { "defeat.give_up" };
        let gives_up = ui.button(cx.text(give_up)).named("defeat.give_up").clicked();
        retries.then_some(Answer::Retry).or(gives_up.then_some(Answer::GiveUp))
    })
}
