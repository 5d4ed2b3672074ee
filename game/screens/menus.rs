//! Shows the top menu and the HUD, each tick.

use super::stack::{Page, Screen, is_open, open};
use super::{atlas, confirm, hud, journal, log, pause, satchel, settings, shop, slots};
use crate::Cx;

pub fn update(cx: &mut Cx) {
    match cx.state.screens.last().cloned() {
        None => open_by_key(cx),
        Some(Screen::Pause) => pause::show(cx),
        Some(Screen::Satchel) => satchel::show(cx),
        Some(Screen::Item(id)) => satchel::show_item(cx, &id),
        Some(Screen::Journal(page)) => journal::show(cx, page),
        Some(Screen::Shop { id, is_selling, deal }) => shop::show(cx, id, is_selling, deal),
        Some(Screen::Save) => slots::show(cx, true),
        Some(Screen::Load) => slots::show(cx, false),
        Some(Screen::Map) => atlas::show(cx),
        Some(Screen::Log(age)) => log::show(cx, age),
        Some(Screen::Settings(tab)) => settings::show(cx, tab),
        Some(Screen::ConfirmLeaving) => confirm::leave_dungeon(cx),
        Some(Screen::ConfirmOverwriting(slot)) => confirm::overwrite(cx, &slot),
        Some(Screen::ConfirmQuitting) => confirm::quit(cx),
        Some(Screen::ConfirmLoading(slot)) => confirm::load(cx, &slot),
        Some(Screen::ConfirmNewGame) => confirm::new_game(cx),
        Some(Screen::SaveError { slot, message, reason, has_previous }) => {
            confirm::save_error(cx, &slot, &message, &reason, has_previous)
        }
    }
    hud::update(cx);
    cx.time.paused = is_open(cx);
}

fn open_by_key(cx: &mut Cx) {
    if !hud::has_control(cx) {
        return;
    }
    if cx.input.pressed("menu") || cx.input.pressed("cancel") {
        open(cx, Screen::Pause);
    } else if cx.input.pressed("satchel") {
        open(cx, Screen::Satchel);
    } else if cx.input.pressed("journal") {
        open(cx, Screen::Journal(Page::Quests));
    } else if cx.input.pressed("map") {
        open(cx, Screen::Map);
    }
}
