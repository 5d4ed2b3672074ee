//! The pause menu, with Wren's level, stats and gear beside it.

use super::slots;
use super::stack::{Page, Screen, back, open};
use crate::Cx;
use crate::progress::{dungeon, places, saves};
use crate::ui::theme::palette;
use crate::ui::widgets::{button, health_bar, modal};
use miniflow_core::prelude::*;

pub fn show(cx: &mut Cx) {
    cx.globals.set("opened_menu", 1);
    cx.window(modal("pause", 290.0).remember(), |ui, cx| {
        let mut resumes = ui.cancelled() || ui.pressed("menu");
        ui.row(|ui| {
            ui.column(|ui| resumes |= choices(ui, cx)).width(112.0);
            ui.space(4.0);
            ui.column(|ui| hero_summary(ui, cx)).grow();
        });
        if resumes {
            back(cx);
        }
    });
}

/// Says whether the player chose to go on.
fn choices(ui: &mut Ui, cx: &mut Cx) -> bool {
    let resumes = button(ui, cx, "menu.resume");
    if button(ui, cx, "menu.satchel") {
        open(cx, Screen::Satchel);
    }
    if button(ui, cx, "menu.journal") {
        open(cx, Screen::Journal(Page::Quests));
    }
    let can_save = saves::restriction(cx).is_none();
    if ui.button(cx.text("menu.save")).named("menu.save").enabled(can_save).clicked() {
        slots::open(cx, Screen::Save);
    }
    if button(ui, cx, "menu.load") {
        slots::open(cx, Screen::Load);
    }
    if button(ui, cx, "menu.settings") {
        open(cx, Screen::Settings);
    }
    if places::in_dungeon(cx) && button(ui, cx, "menu.leave_dungeon") {
        dungeon::leave_dungeon(cx);
    }
    if button(ui, cx, "menu.to_title") {
        open(cx, Screen::ConfirmQuitting);
    }
    resumes
}

fn hero_summary(ui: &mut Ui, cx: &Cx) {
    let (tables, hero, satchel) = (cx.catalog(), &cx.state.hero, &cx.state.satchel);
    ui.row(|ui| {
        ui.image("portraits/hero:idle");
        let beside = ui.column(|ui| {
            ui.heading(cx.text("pause.level").with("level", hero.level(tables) as u32));
            health_bar(ui, cx, hero.health, hero.full_health(tables));
        });
        beside.grow();
    });
    if let Some(experience) = hero.to_next_level(tables) {
        ui.label(cx.text("pause.next_level").with("experience", experience)).color(palette::GRAY);
    }
    let stats = hero.stats(satchel, tables);
    let line = cx.text("pause.stats").with("attack", i32::from(stats.attack));
    ui.label(line.with("defense", i32::from(stats.defense)).with("speed", i32::from(stats.speed)));
    for (_, item) in satchel.worn(tables) {
        ui.row(|ui| {
            ui.image(("icons", &*item.icon));
            ui.label(cx.text(&item.name)).align(Align::Center);
        });
    }
    if let Some(place) = saves::restriction(cx) {
        ui.label(cx.text("saves.refused").with("where", cx.text(place))).color(palette::PINK);
    }
}
