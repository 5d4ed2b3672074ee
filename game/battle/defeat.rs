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

/// How far the player has gone through the offer.
#[derive(Clone, Default, Data)]
pub struct Offer {
    /// The boss's advice is shown only to a player who asks.
    is_advised: bool,
    is_confirming: bool,
}

pub fn ask(boss: &Enemy, offer: &mut Offer, cx: &mut Cx) -> Option<Answer> {
    let Offer { is_advised, is_confirming } = offer;
    if *is_confirming {
        return confirm(is_confirming, cx);
    }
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
        *is_confirming = gives_up && cx.state.visit.is_some();
        retries.then_some(Answer::Retry).or((gives_up && !*is_confirming).then_some(Answer::GiveUp))
    })
}

/// A tap that was meant for the last blow must not lose a whole dungeon, so Back takes its place.
fn confirm(is_confirming: &mut bool, cx: &mut Cx) -> Option<Answer> {
    cx.window(modal("give_up", 280.0), |ui, cx| {
        ui.column(|ui| _ = ui.label(cx.text("question.leave"))).padding(4.0);
        let agrees = button(ui, cx, "question.leave_anyway");
        let back = ui.button(cx.text("menu.back")).named("back").focus_first().clicked();
        *is_confirming = !back && !ui.cancelled();
        agrees.then_some(Answer::GiveUp)
    })
}
