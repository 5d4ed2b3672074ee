//! Which map Wren is on.

use crate::Cx;
use crate::tables::Place;

pub const OVERWORLD: &str = "levels/overworld.tmj";

/// This map's entry in `places.json`. A battle has none, nor has a map that is not listed.
pub fn current<'a>(cx: &Cx<'a>) -> Option<&'a Place> {
    cx.catalog().places.get(cx.scene_name())
}

pub fn in_dungeon(cx: &Cx) -> bool {
    current(cx).is_some_and(|place| place.dungeon)
}
