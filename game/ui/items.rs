//! How an item is listed and described.

use super::theme::ink;
use crate::Cx;
use crate::tables::{Item, Target};
use miniflow_core::prelude::*;
use miniflow_core::text::TextBuffer;

pub fn item_row<'u>(
    ui: &'u mut Ui,
    cx: &Cx,
    id: &str,
    item: &Item,
) -> miniflow_core::gui::Item<'u> {
    ui.item(cx.text(&item.name)).named(id).icon(("icons", &*item.icon))
}

/// An item's name, stats and description.
pub fn describe(ui: &mut Ui, cx: &Cx, item: &Item) {
    let title = ui.column(|ui| {
        ui.heading(cx.text(&item.name));
        ui.label(cx.text(item.category.label())).color(ink::FAINT);
    });
    title.gap(0.0);
    item_effects(ui, cx, item);
    compare_with_worn(ui, cx, item, false);
    ui.label(cx.text(&item.description)).named("description");
}

/// What a choice about an item rests on: for gear how it compares, or else what it does. A question
/// repeats this, since it covers the description.
pub fn summarize(ui: &mut Ui, cx: &Cx, item: &Item) {
    let is_worn = cx.state.satchel.worn(cx.catalog()).any(|(_, it)| it.name == item.name);
    if item.category.is_worn() && !is_worn {
        compare_with_worn(ui, cx, item, true);
    } else {
        item_effects(ui, cx, item);
    }
}

/// What would become of Wren's stats if she put this on.
fn compare_with_worn(ui: &mut Ui, cx: &Cx, item: &Item, names_ward: bool) {
    let (tables, satchel) = (cx.catalog(), &cx.state.satchel);
    let worn = satchel.worn(tables).map(|(_, it)| it).find(|it| it.category == item.category);
    if !item.category.is_worn() {
        return;
    } else if worn.is_some_and(|worn| worn.name == item.name) {
        ui.label(cx.text("compare.worn")).named("compare").color(ink::ACCENT);
        return;
    }
    let (now, new) = (cx.state.hero.stats(satchel, tables), item.stats);
    let old = worn.map(|it| it.stats).unwrap_or_default();
    let changes = [
        ("compare.attack", now.attack, old.attack, new.attack),
        ("compare.defense", now.defense, old.defense, new.defense),
        ("compare.speed", now.speed, old.speed, new.speed),
    ];
    let lines = ui.column(|ui| {
        let against = match worn {
            Some(worn) => cx.text("compare.instead").with("item", cx.text(&worn.name)),
            None => cx.text("compare.nothing"),
        };
        ui.label(against).named("compare").color(ink::ACCENT);
        for (key, now, old, new) in changes.into_iter().filter(|it| it.2 != it.3) {
            let (now, change) = (i32::from(now), i32::from(new) - i32::from(old));
            let (mark, color) = if change > 0 { ("▲", ink::GOOD) } else { ("▼", ink::BAD) };
            let line = cx.text(key).with("now", now).with("then", now + change);
            ui.label(format_args!("{line} {mark}")).named(key).color(color);
        }
        if let Some(ward) = item.wards.filter(|_| names_ward) {
            ui.label(cx.text("stat.wards").with("word", cx.text(ward.label().0))).color(ink::GOOD);
        }
        if let Some(ward) = worn.and_then(|it| it.wards).filter(|it| item.wards != Some(*it)) {
            let line = cx.text("compare.unwarded").with("word", cx.text(ward.label().0));
            ui.label(line).color(ink::BAD);
        }
    });
    lines.gap(0.0).skin(Skin::fill(Color::hex(0xf7e3b5))).padding(2.0);
}

/// What using or wearing an item does.
pub fn item_effects(ui: &mut Ui, cx: &Cx, item: &Item) {
    let (stats, action) = (item.stats, &item.action);
    let damage = if action.target == Target::Foes { "stat.damage_all" } else { "stat.damage" };
    let amounts = [
        ("stat.attack", i64::from(stats.attack)),
        ("stat.defense", stats.defense.into()),
        ("stat.speed", stats.speed.into()),
        ("stat.heals", action.heals.into()),
        ("stat.pluck", action.pluck.into()),
        ("stat.cures", action.cures.into()),
        (damage, action.damage.into()),
    ];
    let words = [
        ("stat.element", action.element.map(|it| it.label())),
        ("stat.inflicts", action.inflicts.map(|it| it.label().0)),
        ("stat.gains", action.gains.map(|it| it.label().0)),
        ("stat.wards", item.wards.map(|it| it.label().0)),
    ];
    let lines = ui.column(|ui| {
        for (key, amount) in amounts.into_iter().filter(|(_, amount)| *amount != 0) {
            let signed = TextBuffer::of(format_args!("{amount:+}"));
            let line = cx.text(key).with("amount", amount).with("signed", &*signed);
            ui.label(line).named(key).color(ink::GOOD);
        }
        for (key, word) in words.into_iter().filter_map(|(key, word)| Some((key, word?))) {
            ui.label(cx.text(key).with("word", cx.text(word))).color(ink::GOOD);
        }
    });
    lines.gap(0.0);
}
