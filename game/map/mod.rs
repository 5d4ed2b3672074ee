//! The classes that Tiled maps place, and what happens on any map.

pub mod chest;
pub mod encounter;
pub mod facing;
pub mod gate;
pub mod ice;
pub mod lamp;
pub mod lever;
pub mod player;
pub mod prop;
pub mod reach;
pub mod road;
pub mod steering;
pub mod villager;
pub mod weather;

pub use encounter::Encounter;
pub use ice::{Block, Plate};
pub use player::Player;

use crate::progress::{dungeon, global};
use crate::tables::Place;
use crate::{Cx, Outcome, screens};
use miniflow_core::prelude::*;

pub const OVERWORLD: &str = "levels/overworld.tmj";

/// What the tables say of this map. They know nothing of a battle, or of a stranger's map.
pub fn place<'a>(cx: &Cx<'a>) -> Option<&'a Place> {
    cx.catalog().places.get(cx.scene_name())
}

pub fn arrive(cx: &mut Cx) {
    cx.state.last_fight = Some(Outcome::Fled);
    screens::begin_scene(cx);
    dungeon::arrive(cx);
    let Some(place) = place(cx) else { return };
    cx.globals.set(&global("visited", cx.scene_name()), 1);
    cx.play(Sound::music(&place.music).fade(0.8));
    if cx.time.tick() > 0 {
        cx.play("door");
        screens::name_place(cx, &place.name);
    }
}
