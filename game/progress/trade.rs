//! How well the neighbors like Wren, and what that does to their prices.

use super::globals::global;
use crate::Cx;
use crate::events::{self, GameEvent};
use crate::tables::{Item, Shop};
use miniflow_core::prelude::*;

/// Beyond these, more liking or less makes no difference.
const LIKING: core::ops::RangeInclusive<i64> = -3..=5;

pub fn liking(cx: &Cx, neighbor: &str) -> i64 {
    cx.globals.int(&global("likes", neighbor)).clamp(*LIKING.start(), *LIKING.end())
}

/// The percent that a shop takes off its prices, or adds if it is negative.
pub fn discount(cx: &Cx, shop: &Shop) -> i64 {
    shop.keeper.as_ref().map_or(0, |keeper| liking(cx, keeper))
        * i64::from(cx.catalog().rules.discount_per_liking)
}

fn percent(amount: u32, percent: i64) -> u32 {
    u32::try_from((i64::from(amount) * percent.max(0) + 50) / 100).unwrap_or(u32::MAX)
}

pub fn buy_price(cx: &Cx, shop: &Shop, item: &Item) -> u32 {
    percent(item.price, 100 - discount(cx, shop)).max(1)
}

pub fn sell_price(cx: &Cx, shop: &Shop, item: &Item) -> u32 {
    let resale = i64::from(cx.catalog().rules.resale_percent);
    percent(item.price, resale * (100 + discount(cx, shop)) / 100)
}

/// Makes a neighbor like Wren more, or with a negative amount less.
#[command(cheat)]
pub fn like(cx: &mut Cx, neighbor: Name, amount: i32) -> Result<(), Error> {
    cx.catalog().rules.neighbors.find(&neighbor)?;
    cx.globals.add(&global("likes", &neighbor), amount.into());
    events::send(cx, GameEvent::LikingChanged { neighbor: &neighbor, amount });
    Ok(())
}
