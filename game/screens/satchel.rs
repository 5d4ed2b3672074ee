//! The inventory.

use super::stack::{Screen, back, open};
use crate::Cx;
use crate::battle::Referee;
use crate::progress::saves;
use crate::ui::items::{LIST, describe, item_row};
use crate::ui::theme::palette;
use crate::ui::widgets::{back_button, button, heading_with_coins, health_bar, modal};
use miniflow_core::prelude::*;

pub fn show(cx: &mut Cx) {
    let (tables, restriction) = (cx.catalog(), saves::restriction(cx));
    cx.window(modal("satchel", 350.0), |ui, cx| {
        let (mut chosen, mut focused_entry) = (None, cx.state.hud.focused_entry.clone());
        heading_with_coins(ui, cx, "menu.satchel");
        ui.row(|ui| {
            let list = ui.list(LIST.0, |ui| {
                for (stack, item) in cx.state.satchel.contents(tables) {
                    let count = cx.text(if stack.worn { "satchel.worn" } else { "satchel.count" });
                    let row = item_row(ui, cx, &stack.item, item)
                        .detail(count.with("count", stack.count));
                    let row = if focused_entry == stack.item { row.focus_first() } else { row };
                    if row.focused() {
                        focused_entry = stack.item.clone();
                    }
                    chosen = chosen.take().or(row.clicked().then(|| stack.item.clone()));
                }
                if cx.state.satchel.stacks.is_empty() {
                    ui.label(cx.text("satchel.empty"));
                }
            });
            list.width(LIST.1);
            let item = tables
                .items
                .get(&focused_entry)
                .filter(|_| cx.state.satchel.count(&focused_entry) > 0);
            ui.column(|ui| _ = item.map(|item| describe(ui, cx, item))).grow();
        });
        cx.state.hud.focused_entry = focused_entry;
        let mut closes = ui.pressed("satchel");
        ui.row(|ui| {
            closes |= back_button(ui, cx);
            if ui
                .button(cx.text("satchel.sort"))
                .named("sort")
                .enabled(restriction.is_none())
                .clicked()
            {
                cx.state.satchel.sort(tables);
            }
            if let Some(place) = restriction {
                let why = cx.text("satchel.barred").with("where", cx.text(place));
                ui.label(why).named("why").color(palette::PINK).grow().align(Align::Center);
            }
        });
        match chosen {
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
    cx.window(modal("item", 200.0), |ui, cx| {
        let (hero, in_battle) = (&cx.state.hero, cx.level().is_none());
        let (health, full) = (hero.health, hero.full_health(tables));
        describe(ui, cx, item);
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
