//! The weapon in Wren's hand.

use crate::Cx;
use crate::tables::Category;
use miniflow_core::prelude::*;
use miniflow_core::text::TextBuffer;

/// Each weapon slants up and forward from a grip at the center of its frame.
pub const WEAPON_SHEET: &str = "battle/weapons";
/// Where a weapon's icon has its grip.
const ICON_GRIP: Vec2 = Vec2::new(0.2, 0.8);

/// The tag of a weapon as it is thrust.
pub fn level_tag(tag: &str) -> Name {
    Name::from(&*TextBuffer::of(format_args!("{tag}_level")))
}

/// Puts what she has equipped into the slice `hand` of her frame. A frame without one hides it.
pub fn hold(weapon: Me, wren: Me, pose: &str, cx: &mut Cx) {
    let tables = cx.catalog();
    let worn = cx.state.satchel.worn(tables).map(|(_, item)| item);
    let item = { worn }.find(|item| item.category == Category::Weapon);
    let held = item.zip(cx.slice(wren, "hand"));
    let was_visible = weapon.is_visible();
    weapon.set_visible(held.is_some());
    let Some((item, hand)) = held else { return };
    let points_back = (pose == "ready") != wren.flip().0;
    match &item.held {
        Some(tag) if pose == "attack" => cx.show(weapon, (WEAPON_SHEET, &*level_tag(tag))),
        Some(tag) => cx.show(weapon, (WEAPON_SHEET, &**tag)),
        None => cx.show(weapon, ("icons", &*item.icon)),
    }
    let grip = if item.held.is_some() { Vec2::HALF } else { ICON_GRIP };
    weapon.set_origin(Vec2::new(if points_back { 1.0 - grip.x } else { grip.x }, grip.y));
    weapon.set_flip(points_back, false);
    weapon.set_z(wren.z() + 1);
    if was_visible {
        weapon.set_position(hand.center);
    } else {
        weapon.teleport(hand.center);
    }
}
