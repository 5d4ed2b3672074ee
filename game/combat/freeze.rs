//! Frost takes away the move that Wren made last, and fire gives back all that is frozen.

use super::fight::{CombatEvent, Fight, WREN};
use crate::tables::{ATTACK, Action, DEFEND, Element, Tables};
use miniflow_core::prelude::*;

#[derive(Clone, Default, Data)]
pub struct FrozenMove {
    id: Name,
    /// How many more of Wren's turns it stays frozen for.
    turns: u8,
}

impl Fight {
    /// Whether one of Wren's moves is frozen, so that she cannot make it.
    pub fn is_frozen(&self, id: &str) -> bool {
        self.frozen.iter().any(|it| it.id == *id)
    }

    /// Whether any is.
    pub fn has_frozen_moves(&self) -> bool {
        !self.frozen.is_empty()
    }

    pub(super) fn freeze(&mut self, turns: u8, tables: &Tables) {
        let Some(id) = self.last_move.take() else { return };
        // With both of the free moves frozen she might have nothing to do, so one frees the other.
        let is_free = |id: &str| [ATTACK, DEFEND].contains(&id);
        self.frozen.retain(|it| !(is_free(&it.id) && is_free(&id)));
        if let Some(frozen) = tables.moves.get(&id) {
            self.frozen.push(FrozenMove { id, turns });
            self.events.push((WREN, CombatEvent::effect("frost", "frost")));
            self.say(WREN, "battle.frozen", &frozen.name);
        }
    }

    /// Follows each of Wren's turns.
    pub(super) fn thaw(&mut self, action: &Action) {
        if action.element == Some(Element::Fire) && self.has_frozen_moves() {
            self.frozen.clear();
            self.events.push((WREN, CombatEvent::effect("shatter", "splash")));
            self.say(WREN, "battle.thawed", "");
        }
        self.frozen.retain_mut(|frozen| {
            frozen.turns -= 1;
            frozen.turns > 0
        });
    }
}
