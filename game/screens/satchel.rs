//! The inventory.

use super::item_list::ItemList;
use super::stack::{Screen, back, open};
use crate::Cx;
use crate::battle::Referee;
use crate::progress::saves;
use crate::ui::items::summarize;
use crate::ui::page::{self, Paper};
use crate::ui::theme::ink;
use crate::ui::widgets::{back_button, button, coins, health_bar, modal};
use miniflow_core::prelude::*;

pub fn show(cx: &mut Cx) {
    let (tables, restriction) = (cx.catalog(), saves::restriction(cx));
    page::show(cx, page::window("satchel"), Paper::Parcel, |ui, cx| {
        page::header(ui, cx, "menu.satchel", |ui| coins(ui, cx));
        let mut list = ItemList::new(ui, cx);
        let add_rows = |list: &mut ItemList, ui: &mut Ui| {
            for (stack, item) in cx.state.satchel.contents(tables) {
                let count = cx.text(if stack.worn { "satchel.worn" } else { "satchel.count" });
                list.row(ui, cx, (&stack.item, item), count.with("count", stack.count), true);
            }
        };
        list.show(ui, cx, add_rows, |_, _| {});
        let mut closes = ui.pressed("satchel");
        ui.row(|ui| {
            closes |= back_button(ui, cx);
            let sort = ui.button(cx.text("satchel.sort")).named("sort");
            if sort.enabled(restriction.is_none()).clicked() {
                cx.state.satchel.sort(tables);
            }
            list.arrows(ui, cx);
            if let Some(place) = restriction {
                let why = cx.text("satchel.barred").with("where", cx.text(place));
                ui.label(why).named("why").color(ink::BAD).grow().align(Align::Center);
            }
        });
        match list.finish(cx) {
            Some(id) if is_for_this_turn(cx, &id) => use_in_battle(cx, &id),
            Some(id) => open(cx, Screen::Item(id)),
            None if closes => back(cx),
            None => {}
        }
    });
}

fn is_for_this_turn(cx: &Cx, id: &str) -> bool {
    let is_her_turn = |it| cx.get::<Referee>(it).is_some_and(|it: &Referee| it.fight.awaits_order);
    cx.all::<Referee>().any(is_her_turn)
        && cx.catalog().items.get(id).is_some_and(|item| item.category.is_usable())
}

fn use_in_battle(cx: &mut Cx, id: &str) {
    for referee in cx.all::<Referee>() {
        if let Some(referee) = cx.get_mut::<Referee>(referee) {
            referee.use_item(id);
        }
    }
    cx.state.screens.clear();
}

pub fn show_item(cx: &mut Cx, id: &Name) {
    let tables = cx.catalog();
    let Some((stack, item)) = cx.state.satchel.stack(id).cloned().zip(tables.items.get(id)) else {
        return back(cx);
    };
    cx.window(modal("item", 270.0), |ui, cx| {
        let (hero, in_battle) = (&cx.state.hero, cx.level().is_none());
        let (health, full) = (hero.health, hero.full_health(tables));
        ui.row(|ui| {
            ui.image(("icons", &*item.icon));
            ui.heading(cx.text(&item.name));
        });
        summarize(ui, cx, item);
        if item.action.heals > 0 && !in_battle {
            health_bar(ui, cx, health, full);
        }
        let mut is_done = false;
        if item.category.is_usable() {
            let why = match () {
                () if in_battle => Some("satchel.not_her_turn"),
                () if item.action.heals == 0 => Some("satchel.for_battle"),
                () => (health >= full).then_some("satchel.not_hurt"),
            };
            if action(ui, cx, "satchel.use", why) {
                cx.state.hero.heal(item.action.heals, tables);
                cx.state.satchel.remove(id, 1);
                cx.play("heal");
            }
        } else if item.category.is_worn() {
            let key = if stack.worn { "satchel.take_off" } else { "satchel.wear" };
            if action(ui, cx, key, in_battle.then_some("satchel.no_changing")) {
                cx.state.satchel.set_worn(id, !stack.worn, tables);
                cx.play("equip");
                is_done = true;
            }
        }
        let restriction = saves::restriction(cx).map(|_| "satchel.no_littering");
        if action(ui, cx, "satchel.discard", stack.keep_reason(item).or(restriction)) {
            cx.state.satchel.remove(id, 1);
            cx.play("discard");
        }
        // Pressing twice must never throw a thing away, so the focus starts above this or below.
        let leave = ui.button(cx.text("menu.back")).named("back");
        let is_idle = !item.category.is_worn() && (item.action.heals == 0 || health >= full);
        let leave = if is_idle { leave.focus_first() } else { leave };
        if leave.clicked() || ui.cancelled() || is_done {
            back(cx);
        }
    });
}

/// A button, or the same dimmed with the reason why not.
fn action(ui: &mut Ui, cx: &Cx, key: &str, why_not: Option<&str>) -> bool {
    let Some(why) = why_not else { return button(ui, cx, key) };
    ui.item(cx.text(key)).named(key).detail(cx.text(why)).enabled(false);
    false
}
