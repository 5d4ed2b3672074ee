//! Quests, places, and what happens on the road.

use alloc::vec::Vec;
use miniflow_core::prelude::*;

#[derive(Clone, Default, Data)]
pub struct Quest {
    pub name: Text,
    pub summary: Text,
    pub stages: Table<Stage>,
    pub reward: Effects,
}

#[derive(Clone, Default, Data)]
pub struct Stage {
    /// What the player is to do.
    pub step: Text,
    /// The quest goes on to the next stage when this holds. Without it a command must move it.
    pub until: Option<When>,
    /// Names of objects. The arrow points to the first that the map has.
    pub at: Vec<Name>,
    /// Conditions on some of those.
    pub only_if: Table<When>,
}

#[derive(Clone, Default, Data)]
pub struct Place {
    pub name: Text,
    pub music: Name,
    /// Leaves fall here, and road events happen.
    pub outdoors: bool,
    /// The map outside has a point `NAME_door` for it.
    pub dungeon: bool,
    /// The file of the map outside a dungeon, if that is not the overworld.
    pub outside: Option<Name>,
    /// The picture behind its fights, in place of the fields.
    pub backdrop: Option<Name>,
}

/// The overworld, for a map screen that also opens where that is not loaded.
#[derive(Clone, Default, Data)]
pub struct Atlas {
    /// The pixels of the overworld that `pictures/map` covers.
    pub size: Vec2,
    /// Where the objects that quests point to are, and each place's door as `to_PLACE`.
    pub landmarks: Table<Vec2>,
}

impl Atlas {
    pub fn door(&self, place: &str) -> Option<Vec2> {
        let is_its = |name: &str| name.strip_prefix("to_") == Some(place);
        self.landmarks.iter().find(|(name, _)| is_its(name)).map(|(_, point)| *point)
    }
}

#[derive(Clone, Default, Data)]
pub struct RoadEvent {
    pub when: When,
    /// A node of dialogue.
    pub talk: Name,
}

/// The first whose condition holds is on screen.
#[derive(Clone, Default, Data)]
pub struct Hint {
    pub when: When,
    /// It may select by `device`, which is `keyboard`, `pad` or `any`.
    pub text: Text,
    /// The text has the keys of these as `{keys}`.
    pub actions: Vec<Name>,
}
