//! What a cut scene needs of the game, beside the engine's stage directions.

use super::facing::Facing;
use super::player::Player;
use super::villager::Villager;
use crate::Cx;
use crate::progress::places;
use miniflow_core::prelude::*;
use miniflow_core::sound::Bus;

/// Seconds in which one piece of music gives way to another.
const CROSSFADE: f32 = 1.5;
/// Pixels and ticks.
const SHAKE: (f32, u32) = (3.0, 18);
/// What `music` takes in place of a piece.
pub const SILENCE: &str = "none";

/// Plays a sound effect.
#[command]
pub fn sound(cx: &mut Cx, name: Name) {
    cx.play(&*name);
}

/// Plays a piece of music, or with `none` fades it out. Without a name, the place's own.
#[command]
pub fn music(cx: &mut Cx, name: Option<Name>) {
    match name.as_deref().or(places::current(cx).map(|place| places::music(cx, place))) {
        Some(SILENCE) | None => cx.stop_sounds(Bus::Music, CROSSFADE),
        Some(name) => _ = cx.play(Sound::music(name).fade(CROSSFADE)),
    }
}

/// Shakes the screen, unless the player has turned that off.
#[command]
pub fn shake(cx: &mut Cx) {
    if cx.state.options.shakes {
        cx.camera.shake(SHAKE.0, SHAKE.1);
    }
}

/// Keeps a person facing as a stage direction has left them.
pub fn on_actor_turned(cx: &mut Cx, me: Me, toward: Vec2) {
    if let Some(player) = cx.get_mut::<Player>(me) {
        player.facing = Facing::toward(toward);
    } else if let Some(villager) = cx.get_mut::<Villager>(me) {
        villager.facing = Facing::toward(toward);
    }
}
