//! Buying and selling.

use super::stack::{Screen, back, open, replace};
use crate::Cx;
use crate::progress::{satchel, trade};
use crate::tables::Shop;
use crate::ui::items::{LIST, describe, item_row};
use crate::ui::theme::palette;
use crate::ui::widgets::{back_button, heading_with_coins, modal};
use miniflow_core::prelude::*;

/// The middle of the question: beside the list, so that a double click does not answer it.
const CONFIRM_POSITION: Vec2 = Vec2::new(282.0, 108.0);

/// Opens a shop.
#[command(cheat)]
pub fn shop(cx: &mut Cx, id: Name) -> Result<(), Error> {
    cx.catalog().shops.find(&id)?;
    open(cx, Screen::Shop { id, is_selling: false, deal: None });
    Ok(())
}

pub(super) fn show(cx: &mut Cx, id: Name, is_selling: bool, deal: Option<Name>) {
    let tables = cx.catalog();
    let Some(shop) = tables.shops.get(&id) else { return back(cx) };
    let mut chosen = None;
    cx.window(modal("shop", 350.0), |ui, cx| {
        heading_with_coins(ui, cx, &shop.name);
        ui.row(|ui| {
            let goods = if is_selling { sellable_items } else { stock };
            ui.list(LIST.0, |ui| chosen = goods(ui, cx, shop)).width(LIST.1);
            let beside = ui.column(|ui| {
                let id = &cx.state.hud.focused_entry;
                let is_listed = if is_selling {
                    cx.state.satchel.count(id) > 0
                } else {
                    shop.stock.iter().any(|it| it.item == *id && cx.holds(&it.when))
                };
                if let Some(item) = tables.items.get(id).filter(|_| is_listed) {
                    describe(ui, cx, item);
                    owned(ui, cx, id);
                }
            });
            beside.grow();
        });
        ui.row(|ui| {
            if back_button(ui, cx) {
                back(cx);
            }
            for (key, sells) in [("shop.buy", false), ("shop.sell", true)] {
                if ui.button(cx.text(key)).named(key).selected(sells == is_selling).clicked() {
                    replace(cx, Screen::Shop { id: id.clone(), is_selling: sells, deal: None });
                }
            }
            let (key, color) = match trade::discount(cx, shop) {
                0 => ("shop.usual", palette::GRAY),
                1.. => ("shop.friend", palette::GREEN),
                _ => ("shop.grudge", palette::PINK),
            };
            let terms = cx.text(key).with("percent", trade::discount(cx, shop).abs());
            ui.label(terms).color(color).align(Align::Center);
        });
    });
    match deal {
        Some(item) if confirm_deal(cx, shop, &item, is_selling) => {}
        None if chosen.is_none() => {}
        _ => replace(cx, Screen::Shop { id, is_selling, deal: chosen }),
    }
}

fn owned(ui: &mut Ui, cx: &Cx, id: &str) {
    ui.label(cx.text("shop.owned").with("count", cx.state.satchel.count(id))).color(palette::GRAY);
}

/// Lists what is for sale, and gives what was chosen.
fn stock(ui: &mut Ui, cx: &mut Cx, shop: &Shop) -> Option<Name> {
    let mut chosen = None;
    for stock in &shop.stock {
        let Some(item) = cx.catalog().items.get(&stock.item).filter(|_| cx.holds(&stock.when))
        else {
            continue;
        };
        let price = trade::buy_price(cx, shop, item);
        let row = item_row(ui, cx, &stock.item, item).detail(price);
        let row = row.enabled(price <= cx.state.satchel.gold);
        if row.focused() {
            cx.state.hud.focused_entry = stock.item.clone();
        }
        chosen = chosen.or(row.clicked().then(|| stock.item.clone()));
    }
    chosen
}

/// Lists what Wren has to sell, and gives what was chosen.
fn sellable_items(ui: &mut Ui, cx: &mut Cx, shop: &Shop) -> Option<Name> {
    let (mut focused_entry, mut chosen) = (None, None);
    for (stack, item) in cx.state.satchel.contents(cx.catalog()) {
        let row = item_row(ui, cx, &stack.item, item);
        let row = match stack.keep_reason(item) {
            Some(why) => row.detail(cx.text(why)).enabled(false),
            None => row.detail(trade::sell_price(cx, shop, item)),
        };
        focused_entry = focused_entry.or(row.focused().then(|| stack.item.clone()));
        chosen = chosen.or(row.clicked().then(|| stack.item.clone()));
    }
    if cx.state.satchel.stacks.is_empty() {
        ui.label(cx.text("satchel.empty"));
    }
    if let Some(item) = focused_entry {
        cx.state.hud.focused_entry = item;
    }
    chosen
}

/// Asks before any coins change hands. Says whether the question stays open, as it does for
/// supplies, of which she may want several.
fn confirm_deal(cx: &mut Cx, shop: &Shop, id: &Name, is_selling: bool) -> bool {
    let Some(item) = cx.catalog().items.get(id) else { return false };
    let (key, coins, is_possible) = if is_selling {
        let is_spare = cx.state.satchel.stack(id).is_some_and(|it| it.keep_reason(item).is_none());
        ("shop.sell_one", trade::sell_price(cx, shop, item), is_spare)
    } else {
        let price = trade::buy_price(cx, shop, item);
        ("shop.buy_one", price, price <= cx.state.satchel.gold)
    };
    is_possible
        && cx.window(modal("deal", 156.0).at(CONFIRM_POSITION), |ui, cx| {
            ui.row(|ui| {
                ui.image(("icons", &*item.icon));
                ui.heading(cx.text(&item.name)).align(Align::Center);
            });
            ui.row(|ui| {
                ui.column(|ui| owned(ui, cx, id)).grow();
                let coins_left = cx.text("hud.coins").with("coins", cx.state.satchel.gold);
                ui.label(coins_left).color(palette::GOLD);
            });
            let agrees = ui.button(cx.text(key).with("coins", coins)).named("agree").clicked();
            if agrees && is_selling {
                cx.state.satchel.remove(id, 1);
                satchel::earn(cx, coins);
            } else if agrees && satchel::give(cx, id.clone(), None).is_ok() {
                satchel::pay(cx, coins);
            }
            !back_button(ui, cx) && (!agrees || item.category.is_usable())
        })
}
