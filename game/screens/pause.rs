//! The pause menu: a postcard, with Wren's level, stats and gear where the address goes.

use super::slots;
use super::stack::{Page, Screen, SettingsTab, back, open};
use crate::Cx;
use crate::battle::Referee;
use crate::progress::{dungeon, places, saves};
use crate::ui::page::{self, Paper};
use crate::ui::theme::ink;
use crate::ui::widgets::{coins, health_bar, icon_label, scrolling, stamp};
use miniflow_core::gui::Item;
use miniflow_core::prelude::*;

/// Pixels of the part that is left of the string, and of the string with its margins.
const CHOICES_WIDTH: f32 = 166.0;
const STRING_WIDTH: f32 = 14.0;
/// Ten rows fill the card.
const ROW_HEIGHT: f32 = 18.0;

pub fn show(cx: &mut Cx) {
    cx.globals.set("opened_menu", 1);
    page::show(cx, page::window("pause").remember(), Paper::Postcard, |ui, cx| {
        let mut resumes = ui.cancelled() || ui.pressed("menu");
        let halves = ui.row(|ui| {
            let left = ui.column(|ui| resumes |= choices(ui, cx));
            left.width(CHOICES_WIDTH).gap(0.0).align(Align::Center);
            ui.space(STRING_WIDTH);
            ui.column(|ui| hero_summary(ui, cx)).grow();
        });
        halves.gap(0.0).grow();
        if resumes {
            back(cx);
        }
    });
}

fn entry<'u>(ui: &'u mut Ui, cx: &Cx, key: &str, icon: &str) -> Item<'u> {
    ui.item(cx.text(key)).named(key).icon(icon).height(ROW_HEIGHT)
}

/// Says whether the player chose to go on.
fn choices(ui: &mut Ui, cx: &mut Cx) -> bool {
    let resumes = entry(ui, cx, "menu.resume", "icons:boots").clicked();
    if entry(ui, cx, "menu.satchel", "icons:satchel").clicked() {
        open(cx, Screen::Satchel);
    }
    if entry(ui, cx, "menu.journal", "icons:journal").clicked() {
        open(cx, Screen::Journal(Page::Quests));
    }
    if entry(ui, cx, "menu.map", "ui/icons:map").clicked() {
        open(cx, Screen::Map);
    }
    if entry(ui, cx, "menu.log", "ui/icons:log").clicked() {
        open(cx, Screen::Log(0));
    }
    let can_save = saves::restriction(cx).is_none();
    if entry(ui, cx, "menu.save", "ui/icons:postbox").enabled(can_save).clicked() {
        slots::open(cx, Screen::Save);
    }
    if entry(ui, cx, "menu.load", "icons:envelope").clicked() {
        slots::open(cx, Screen::Load);
    }
    if entry(ui, cx, "menu.settings", "ui/icons:settings").clicked() {
        open(cx, Screen::Settings(SettingsTab::Play));
    }
    if places::in_dungeon(cx) && entry(ui, cx, "menu.leave_dungeon", "icons:key").clicked() {
        dungeon::leave_dungeon(cx);
    }
    if entry(ui, cx, "menu.to_title", "ui/icons:door").clicked() {
        open(cx, Screen::ConfirmQuitting);
    }
    resumes
}

/// A fight keeps her health to itself until it is over.
fn health(cx: &Cx) -> u32 {
    let referee = cx.all::<Referee>().find_map(|it| cx.get::<Referee>(it));
    referee.map_or(cx.state.hero.health, Referee::health)
}

fn hero_summary(ui: &mut Ui, cx: &mut Cx) {
    ui.row(|ui| {
        let (tables, hero) = (cx.catalog(), &cx.state.hero);
        let beside = ui.column(|ui| {
            ui.heading(cx.text("pause.level").with("level", hero.level(tables) as u32));
            ui.column(|ui| health_bar(ui, cx, health(cx), hero.full_health(tables))).width(84.0);
            coins(ui, cx);
        });
        beside.gap(2.0).grow();
        stamp(ui, cx, "portraits/hero").align(Align::Start);
    });
    scrolling(ui, |ui| details(ui, cx)).gap(1.0).grow();
}

fn details(ui: &mut Ui, cx: &Cx) {
    let (tables, hero, satchel) = (cx.catalog(), &cx.state.hero, &cx.state.satchel);
    if let Some(place) = saves::restriction(cx) {
        ui.label(cx.text("saves.refused").with("where", cx.text(place))).color(ink::BAD);
    }
    let stats = hero.stats(satchel, tables);
    let to_next_level = hero.to_next_level(tables).map(|it| ("pause.next_level", i64::from(it)));
    let amounts = [
        ("pause.attack", i64::from(stats.attack)),
        ("pause.defense", stats.defense.into()),
        ("pause.speed", stats.speed.into()),
    ];
    for (key, amount) in amounts.into_iter().chain(to_next_level) {
        ui.label(cx.text(key)).detail(amount).named(key);
        ui.separator();
    }
    for (_, item) in satchel.worn(tables) {
        icon_label(ui, ("icons", &*item.icon), cx.text(&item.name));
    }
}
