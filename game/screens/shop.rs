//! Buying and selling.

use super::item_list::ItemList;
use super::stack::{Screen, back, open, replace};
use crate::Cx;
use crate::progress::{satchel, trade};
use crate::tables::{Item, Shop};
use crate::ui::items::summarize;
use crate::ui::page::{self, Paper};
use crate::ui::theme::ink;
use crate::ui::widgets::{back_button, coins, fitting, modal, tab};
use miniflow_core::prelude::*;

/// The middle of the question: beside the list, so that a double click does not answer it.
const CONFIRM_POSITION: Vec2 = Vec2::new(294.0, 108.0);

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
    page::show(cx, page::window("shop"), Paper::Parcel, |ui, cx| {
        page::header(ui, cx, &shop.name, |ui| coins(ui, cx));
        let mut list = ItemList::new(ui, cx);
        let goods = if is_selling { sellable_items } else { stock };
        let add_more = |ui: &mut Ui, id: &str| {
            owned(ui, cx, id);
            terms(ui, cx, shop);
        };
        list.show(ui, cx, |list, ui| goods(list, ui, cx, shop), add_more);
        ui.row(|ui| {
            if back_button(ui, cx) {
                back(cx);
            }
            // Keyed, or the focus would slip off a tab as they come and go.
            ui.keyed(0, |ui| list.arrows(ui, cx));
            ui.fill();
            for (key, sells) in [("shop.buy", false), ("shop.sell", true)] {
                if tab(ui, cx, key, sells == is_selling).clicked() {
                    replace(cx, Screen::Shop { id: id.clone(), is_selling: sells, deal: None });
                }
            }
        });
        chosen = list.finish(cx);
    });
    match deal {
        Some(item) if confirm_deal(cx, shop, &item, is_selling) => {}
        None if chosen.is_none() => {}
        _ => replace(cx, Screen::Shop { id, is_selling, deal: chosen }),
    }
}

fn owned(ui: &mut Ui, cx: &Cx, id: &str) {
    ui.label(cx.text("shop.owned").with("count", cx.state.satchel.count(id))).color(ink::FAINT);
}

/// What the keeper's liking does to the prices.
fn terms(ui: &mut Ui, cx: &Cx, shop: &Shop) {
    let percent = trade::discount(cx, shop);
    let (key, color) = match percent {
        0 => return,
        1.. => ("shop.friend", ink::GOOD),
        _ => ("shop.grudge", ink::BAD),
    };
    ui.label(cx.text(key).with("percent", percent.abs())).color(color);
}

fn stock(list: &mut ItemList, ui: &mut Ui, cx: &Cx, shop: &Shop) {
    for stock in shop.stock.iter().filter(|stock| cx.holds(&stock.when)) {
        let Some(item) = cx.catalog().items.get(&stock.item) else { continue };
        let price = trade::buy_price(cx, shop, item);
        list.row(ui, cx, (&stock.item, item), price, can_buy(cx, &stock.item, item, price));
    }
}

/// A second piece of the same gear would be of no use.
fn can_buy(cx: &Cx, id: &str, item: &Item, price: u32) -> bool {
    let satchel = &cx.state.satchel;
    price <= satchel.gold && !(item.category.is_worn() && satchel.count(id) > 0)
}

fn sellable_items(list: &mut ItemList, ui: &mut Ui, cx: &Cx, shop: &Shop) {
    for (stack, item) in cx.state.satchel.contents(cx.catalog()) {
        let entry = (&stack.item, item);
        match stack.keep_reason(item) {
            Some(_) => list.row(ui, cx, entry, if stack.worn { "✓" } else { "–" }, false),
            None => list.row(ui, cx, entry, trade::sell_price(cx, shop, item), true),
        }
    }
}

/// Asks before any coins change hands. Says whether the question stays open, as it does for
/// supplies, of which she may want several.
fn confirm_deal(cx: &mut Cx, shop: &Shop, id: &Name, is_selling: bool) -> bool {
    let Some(item) = cx.catalog().items.get(id) else { return false };
    let (key, price, is_possible) = if is_selling {
        let is_spare = cx.state.satchel.stack(id).is_some_and(|it| it.keep_reason(item).is_none());
        ("shop.sell_one", trade::sell_price(cx, shop, item), is_spare)
    } else {
        let price = trade::buy_price(cx, shop, item);
        ("shop.buy_one", price, can_buy(cx, id, item, price))
    };
    is_possible
        && cx.window(modal("deal", 174.0).at(CONFIRM_POSITION), |ui, cx| {
            ui.row(|ui| {
                ui.image(("icons", &*item.icon));
                ui.heading(cx.text(&item.name));
            });
            summarize(ui, cx, item);
            // These follow a run of deals. Gear has none, and its comparison needs the room.
            if !item.category.is_worn() {
                owned(ui, cx, id);
                coins(ui, cx);
            }
            let offer = cx.text(key).with("coins", price);
            let style = fitting(ui, cx, &offer, ui.inner_width() - 10.0);
            let agrees = ui.button(offer).style(style).named("agree").clicked();
            if agrees && is_selling {
                cx.state.satchel.remove(id, 1);
                satchel::earn(cx, price);
            } else if agrees && satchel::give(cx, id.clone(), None).is_ok() {
                satchel::pay(cx, price);
            }
            !back_button(ui, cx) && (!agrees || item.category.is_usable())
        })
}
