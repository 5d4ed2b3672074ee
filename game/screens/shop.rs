//! Buying and selling.

use super::satchel::{LIST, describe, heading_with_coins, item_row};
use super::{Screen, back, back_button, modal, palette, replace};
use crate::Cx;
use crate::progress::{satchel, trade};
use crate::tables::Shop;
use miniflow_core::prelude::*;

/// Opens a shop.
#[command(cheat)]
pub fn shop(cx: &mut Cx, id: Name) -> Result<(), Error> {
    cx.catalog().shops.find(&id)?;
    super::open(cx, Screen::Shop { id, is_selling: false });
    Ok(())
}

pub(super) fn show(cx: &mut Cx, id: Name, is_selling: bool) {
    let tables = cx.catalog();
    let Some(shop) = tables.shops.get(&id) else { return back(cx) };
    cx.window(modal("shop", 350.0), |ui, cx| {
        heading_with_coins(ui, cx, &shop.name);
        ui.row(|ui| {
            let goods =
                |ui: &mut Ui| if is_selling { sell(ui, cx, shop) } else { buy(ui, cx, shop) };
            ui.list(LIST.0, goods).width(LIST.1);
            let beside = ui.column(|ui| {
                let id = &cx.state.hud.described;
                if let Some(item) = tables.items.get(id) {
                    describe(ui, cx, item);
                    let owned = cx.text("shop.owned").with("count", cx.state.satchel.count(id));
                    ui.label(owned).color(palette::GRAY);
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
                    replace(cx, Screen::Shop { id: id.clone(), is_selling: sells });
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
}

fn buy(ui: &mut Ui, cx: &mut Cx, shop: &Shop) {
    for stock in &shop.stock {
        let Some(item) = cx.catalog().items.get(&stock.item).filter(|_| cx.holds(&stock.when))
        else {
            continue;
        };
        let price = trade::asking_price(cx, shop, item);
        let row = item_row(ui, cx, &stock.item, item).detail(price);
        let row = row.enabled(price <= cx.state.satchel.gold);
        if row.focused() {
            cx.state.hud.described = stock.item.clone();
        }
        if row.clicked() && satchel::give(cx, stock.item.clone(), None).is_ok() {
            satchel::pay(cx, price);
        }
    }
}

fn sell(ui: &mut Ui, cx: &mut Cx, shop: &Shop) {
    let (mut described, mut sold) = (None, None);
    for (stack, item) in cx.state.satchel.contents(cx.catalog()) {
        let (row, offer) = (item_row(ui, cx, &stack.item, item), trade::offer(cx, shop, item));
        let row = match stack.why_kept(item) {
            Some(why) => row.detail(cx.text(why)).enabled(false),
            None => row.detail(offer),
        };
        described = described.or(row.focused().then(|| stack.item.clone()));
        sold = sold.or(row.clicked().then(|| (stack.item.clone(), offer)));
    }
    if let Some(item) = described {
        cx.state.hud.described = item;
    }
    if let Some((item, offer)) = sold {
        cx.state.satchel.remove(&item, 1);
        satchel::earn(cx, offer);
    }
}
