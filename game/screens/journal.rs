//! The journal: quests, the neighbors' opinions, and Wren's record.

use super::stack::{Page, Screen, back, replace};
use crate::Cx;
use crate::progress::quests::{self, QuestState};
use crate::progress::{global, trade};
use crate::ui::theme::palette;
use crate::ui::widgets::{back_button, modal};
use miniflow_core::prelude::*;

const TABS: [(&str, Page); 3] = [
    ("journal.quests", Page::Quests),
    ("journal.neighbors", Page::Neighbors),
    ("journal.record", Page::Record),
];
const PAGE_HEIGHT: f32 = 122.0;

pub fn show(cx: &mut Cx, page: Page) {
    cx.window(modal("journal", 350.0), |ui, cx| {
        ui.heading(cx.text("menu.journal"));
        let body = ui.column(|ui| {
            ui.keyed(page as u64, |ui| match page {
                Page::Quests => quests(ui, cx),
                Page::Neighbors => neighbors(ui, cx),
                Page::Record => record(ui, cx),
            });
        });
        body.height(PAGE_HEIGHT);
        ui.row(|ui| {
            if back_button(ui, cx) || ui.pressed("journal") {
                back(cx);
            }
            for (key, tab) in TABS {
                if ui.button(cx.text(key)).named(key).selected(tab == page).grow().clicked() {
                    replace(cx, Screen::Journal(tab));
                }
            }
        });
    });
}

fn quests(ui: &mut Ui, cx: &mut Cx) {
    let all = &cx.catalog().quests;
    ui.row(|ui| {
        let list = ui.list(7, |ui| {
            for (id, quest) in all.iter() {
                let quest_state = quests::quest_state(cx, id, quest);
                let row = match quest_state {
                    QuestState::Unknown => ui.item(cx.text("journal.unknown")).enabled(false),
                    QuestState::Done => {
                        ui.item(cx.text(&quest.name)).detail(cx.text("journal.done"))
                    }
                    QuestState::At(behind, _) => (ui.item(cx.text(&quest.name)))
                        .detail(format_args!("{behind}/{}", quest.stages.iter().len())),
                };
                let row = row.named(id).selected(cx.state.active_quest == *id);
                if row.focused() {
                    cx.state.hud.focused_entry = id.into();
                }
                if row.clicked() && matches!(quest_state, QuestState::At(..)) {
                    cx.state.active_quest = id.into();
                }
            }
        });
        list.width(164.0);
        let id = &cx.state.hud.focused_entry;
        let beside = ui.column(|ui| {
            let Some(quest) = all.get(id) else { return };
            let quest_state = quests::quest_state(cx, id, quest);
            if let QuestState::Unknown = quest_state {
                ui.label(cx.text("journal.ask_around")).color(palette::GRAY);
                return;
            }
            ui.label(cx.text(&quest.summary));
            if let QuestState::At(_, stage) = quest_state {
                ui.label(cx.text(&stage.step)).color(palette::GOLD);
                let note =
                    if cx.state.active_quest == *id { "journal.active" } else { "journal.follow" };
                ui.label(cx.text(note)).color(palette::GRAY);
            }
        });
        beside.grow();
    });
}

fn neighbors(ui: &mut Ui, cx: &Cx) {
    let all = &cx.catalog().rules.neighbors;
    for first in (0..all.iter().len()).step_by(3) {
        ui.row(|ui| {
            for (id, portrait) in all.iter().skip(first).take(3) {
                let (opinion, color) = match trade::liking(cx, id) {
                    ..0 => ("opinion.cool", palette::PINK),
                    0 => ("opinion.civil", palette::GRAY),
                    1..3 => ("opinion.warm", palette::GREEN),
                    _ => ("opinion.fond", palette::GOLD),
                };
                ui.image((&**portrait, "idle"));
                let words = ui.column(|ui| {
                    ui.label(cx.text(&global(id, "name")));
                    ui.label(cx.text(opinion)).color(color);
                });
                words.gap(0.0).width(74.0).align(Align::Center);
            }
        });
    }
}

pub(super) fn record(ui: &mut Ui, cx: &Cx) {
    let all = cx.catalog().quests.iter();
    let done =
        all.clone().filter(|(id, it)| matches!(quests::quest_state(cx, id, it), QuestState::Done));
    ui.label(cx.text("record.minutes").with("minutes", (cx.seconds_played() / 60.0) as u32));
    ui.label(
        cx.text("record.quests").with("done", done.count() as u32).with("all", all.len() as u32),
    );
    for key in ["record.paces", "record.battles", "record.chests", "record.defeats"] {
        ui.label(cx.text(key));
    }
}
