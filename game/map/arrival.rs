//! What happens on entering any map.

use crate::Cx;
use crate::combat::Outcome;
use crate::events::{self, GameEvent};
use crate::progress::{dungeon, global, places};
use miniflow_core::prelude::*;

pub fn arrive(cx: &mut Cx) {
    cx.state.last_fight = Some(Outcome::Fled);
    events::send(cx, GameEvent::SceneEntered);
    dungeon::arrive(cx);
    let Some(place) = places::current(cx) else { return };
    cx.set_shadows(place.dungeon);
    cx.globals.set(&global("visited", cx.scene_name()), 1);
    cx.play(Sound::music(places::music(cx, place)).fade(0.8));
    if cx.time.tick() > 0 {
        cx.play("door");
        events::send(cx, GameEvent::PlaceEntered(place));
    }
}
