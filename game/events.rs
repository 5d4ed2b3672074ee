//! What the rules tell the screens. A sender says what happened, and knows nothing of how it shows.
//!
//! An event is delivered at once. The engine's own events would arrive a tick later, and they and
//! its signals add to the state, so either would change the hash of every released replay.

use crate::tables::{Item, Place, Quest};
use crate::{Cx, Rpg};
use miniflow_core::prelude::*;

pub enum GameEvent<'a> {
    /// A map or a battle has come on screen, or come back.
    SceneEntered,
    /// Wren has walked into a place.
    PlaceEntered(&'a Place),
    ItemGained {
        item: &'a Item,
        count: u32,
        is_equipped: bool,
    },
    CoinsGained(u32),
    HealthRestored,
    LikingChanged {
        neighbor: &'a str,
        amount: i32,
    },
    QuestChanged(&'a Quest, QuestChange),
    /// A gate outside the view has opened or shut.
    GateMovedOffScreen {
        is_open: bool,
    },
    /// Wren wants to leave a dungeon that is not cleared, which the player must confirm.
    DungeonExitRequested,
    /// The player has backed out of a battle's first menu.
    PauseRequested,
    /// The penalty is already applied. `in_dungeon` says that a visit was undone.
    BattleLost {
        respawn: Map,
        in_dungeon: bool,
    },
}

pub enum QuestChange {
    Started,
    Advanced,
    Completed,
}

/// Receives every event. The crate's root implements it, as the only module above both sides.
pub trait Listener {
    fn on_event(cx: &mut Cx, event: GameEvent);
}

pub fn send(cx: &mut Cx, event: GameEvent) {
    Rpg::on_event(cx, event);
}
