//! The journal: quests, the neighbors' opinions, and Wren's record.

use super::stack::{Page, Screen, back, replace};
use crate::Cx;
use crate::progress::quests::{self, QuestState};
use crate::progress::{global, trade};
use crate::ui::page::{self, Paper};
use crate::ui::theme::ink;
use crate::ui::widgets::{back_button, fitting, scrolling, stamp, tab};
use miniflow_core::prelude::*;

const TABS: [(&str, Page); 3] = [
    ("journal.quests", Page::Quests),
    ("journal.neighbors", Page::Neighbors),
    ("journal.record", Page::Record),
];
/// That of the list of quests, and what a row's count and margins leave of it.
const LIST_WIDTH: f32 = 196.0;
const NAME_WIDTH: f32 = LIST_WIDTH - 50.0;
/// What is left beside a neighbor's portrait.
const NEIGHBOR_WIDTH: f32 = 70.0;

pub fn show(cx: &mut Cx, open: Page) {
    page::show(cx, page::window("journal"), Paper::Book, |ui, cx| {
        page::header(ui, cx, "menu.journal", |_| {});
        ui.keyed(open as u64, |ui| match open {
            Page::Quests => quests(ui, cx),
            Page::Neighbors => _ = scrolling(ui, |ui| neighbors(ui, cx)).gap(4.0).grow(),
            Page::Record => _ = scrolling(ui, |ui| record(ui, cx, minutes(cx))).gap(6.0).grow(),
        });
        ui.row(|ui| {
            if back_button(ui, cx) || ui.pressed("journal") {
                back(cx);
            }
            ui.fill();
            for (key, it) in TABS {
                if tab(ui, cx, key, it == open).clicked() {
                    replace(cx, Screen::Journal(it));
                }
            }
        });
    });
}

fn quests(ui: &mut Ui, cx: &mut Cx) {
    let all = &cx.catalog().quests;
    cx.state.selection = cx.state.selection.for_list(ui);
    let halves = ui.row(|ui| {
        let list = ui.list(1, |ui| {
            // Those that she has heard of come first.
            let passes = [true, false].into_iter();
            for (known, (id, quest)) in
                passes.flat_map(|known| all.iter().map(move |it| (known, it)))
            {
                let quest_state = quests::quest_state(cx, id, quest);
                if known == matches!(quest_state, QuestState::Unknown) {
                    continue;
                }
                let style = fitting(ui, cx, cx.text(&quest.name), NAME_WIDTH);
                let row = match quest_state {
                    QuestState::Unknown => ui.item(cx.text("journal.unknown")).enabled(false),
                    QuestState::Done => ui.item(cx.text(&quest.name)).detail("✓"),
                    QuestState::At(behind, _) => (ui.item(cx.text(&quest.name)))
                        .detail(format_args!("{behind}/{}", quest.stages.iter().len())),
                };
                let row = if known { row.style(style) } else { row };
                let row = row.named(id).selected(cx.state.active_quest == *id);
                if row.focused() {
                    cx.state.hud.focused_entry = id.into();
                }
                if cx.state.selection.chooses(id, &row) && matches!(quest_state, QuestState::At(..))
                {
                    cx.state.active_quest = id.into();
                }
            }
        });
        list.width(LIST_WIDTH);
        let id = &cx.state.hud.focused_entry;
        let beside = scrolling(ui, |ui| {
            let Some(quest) = all.get(id) else { return };
            let quest_state = quests::quest_state(cx, id, quest);
            if let QuestState::Unknown = quest_state {
                ui.label(cx.text("journal.ask_around")).color(ink::FAINT);
                return;
            }
            ui.heading(cx.text(&quest.name));
            ui.label(cx.text(&quest.summary));
            if let QuestState::At(_, stage) = quest_state {
                ui.label(cx.text(&stage.step)).color(ink::ACCENT);
                let note =
                    if cx.state.active_quest == *id { "journal.active" } else { "journal.follow" };
                ui.label(cx.text(note)).color(ink::FAINT);
            } else {
                ui.label(cx.text("journal.done")).color(ink::GOOD);
            }
        });
        beside.gap(4.0).grow();
    });
    halves.grow();
}

fn neighbors(ui: &mut Ui, cx: &mut Cx) {
    let all = &cx.catalog().rules.neighbors;
    for first in (0..all.iter().len()).step_by(3) {
        ui.row(|ui| {
            for (id, portrait) in all.iter().skip(first).take(3) {
                let (opinion, color) = match trade::liking(cx, id) {
                    ..0 => ("opinion.cool", ink::BAD),
                    0 => ("opinion.civil", ink::FAINT),
                    1..3 => ("opinion.warm", ink::GOOD),
                    _ => ("opinion.fond", ink::ACCENT),
                };
                stamp(ui, cx, portrait);
                let words = ui.column(|ui| {
                    let name = cx.text(&global(id, "name"));
                    let style = fitting(ui, cx, &name, NEIGHBOR_WIDTH);
                    ui.label(name).style(style);
                    ui.label(cx.text(opinion)).color(color);
                });
                words.gap(0.0).grow().align(Align::Center);
            }
        });
    }
}

/// Of play, so far.
pub(super) fn minutes(cx: &Cx) -> u32 {
    (cx.seconds_played() / 60.0) as u32
}

pub(super) fn record(ui: &mut Ui, cx: &Cx, minutes: u32) {
    let all = cx.catalog().quests.iter();
    let done =
        all.clone().filter(|(id, it)| matches!(quests::quest_state(cx, id, it), QuestState::Done));
    ui.label(cx.text("record.minutes").with("minutes", minutes));
    ui.label(
        cx.text("record.quests").with("done", done.count() as u32).with("all", all.len() as u32),
    );
    for key in ["record.paces", "record.battles", "record.chests", "record.defeats"] {
        ui.label(cx.text(key));
    }
}
