//! The battle scene, and the ways into it.

use super::referee::Referee;
use crate::Cx;
use crate::events::{self, GameEvent};
use miniflow_core::prelude::*;

const DEFAULT_BACKDROP: &str = "battle/fields";
/// Behind the fighters.
const BACKDROP_Z: i16 = 200;

/// A scene that is pushed over the map on which the fight began.
#[derive(Clone, Default, Data)]
pub struct Battle {
    pub encounter: Name,
    pub place: Name,
}

impl Scene for Battle {
    fn enter(&self, cx: &mut Cx) {
        let tables = cx.catalog();
        events::send(cx, GameEvent::SceneEntered);
        let backdrop = tables.places.get(&self.place).and_then(|it| it.backdrop.as_deref());
        let picture = cx.spawn_with((), cx.camera.center());
        picture.set_z(BACKDROP_Z);
        cx.show(picture, (backdrop.unwrap_or(DEFAULT_BACKDROP), "idle"));

        let referee = Referee::begin(self.encounter.clone(), self.place.clone(), cx);
        cx.spawn(referee, Vec2::ZERO);
    }
}

/// Starts a fight, unless one has begun already.
pub fn begin(cx: &mut Cx, encounter: &str) -> bool {
    let is_free = cx.level().is_some() && cx.state.last_fight.take().is_some();
    if is_free {
        cx.push_scene(Battle { encounter: encounter.into(), place: cx.scene_name().into() });
    }
    is_free
}

/// A talk that a fight held goes on only once the map, and whoever it is with, are back.
pub fn resume_talk_if_over(cx: &mut Cx) {
    if cx.level().is_some() && cx.state.last_fight.is_some() {
        cx.resume_talk();
    }
}

/// Starts a fight. The talk that gave this goes on afterward, unless Wren loses.
#[command(cheat)]
pub fn fight(cx: &mut Cx, encounter: Name) -> Result<(), Error> {
    cx.catalog().encounters.find(&encounter)?;
    if begin(cx, &encounter) {
        cx.hold_talk();
    }
    Ok(())
}
