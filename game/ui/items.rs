//! How an item is listed and described.

use super::theme::palette;
use crate::Cx;
use crate::tables::{Item, Target};
use miniflow_core::prelude::*;
use miniflow_core::text::TextBuffer;

/// Rows of a list of items that show at a time, and its width.
pub const LIST: (usize, f32) = (6, 176.0);

pub fn item_row<'u>(
    ui: &'u mut Ui,
    cx: &Cx,
    id: &str,
    item: &Item,
) -> miniflow_core::gui::Item<'u> {
    ui.item(cx.text(&item.name)).named(id).icon(("icons", &*item.icon))
}

/// An item's name, description and stats.
pub fn describe(ui: &mut Ui, cx: &Cx, item: &Item) {
    ui.heading(cx.text(&item.name));
    ui.label(cx.text(item.category.label())).color(palette::GRAY);
    ui.label(cx.text(&item.description)).named("description");
    item_effects(ui, cx, item);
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
            ui.label(line).named(key).color(palette::GREEN);
        }
        for (key, word) in words.into_iter().filter_map(|(key, word)| Some((key, word?))) {
            ui.label(cx.text(key).with("word", cx.text(word))).color(palette::GREEN);
        }
    });
    lines.gap(0.0);
}
