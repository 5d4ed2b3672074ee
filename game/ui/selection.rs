//! Lets a finger read about a row before it chooses it.

use miniflow_core::gui::Item;
use miniflow_core::prelude::*;

/// The row whose description the player has had the chance to read.
///
/// A mouse or a key moves the focus before it presses. A finger does both at once, so its first
/// tap on a row only selects it.
#[derive(Clone, Default, Data)]
pub struct Selection {
    id: Name,
    /// This tick's click, if there is one, came from a key or a pad.
    is_by_key: bool,
}

impl Selection {
    /// A copy to describe this tick's list with, and then to store.
    pub fn for_list(&self, ui: &Ui) -> Self {
        Self { id: self.id.clone(), is_by_key: ui.pressed("interact") }
    }

    /// In place of [`Item::clicked`]. Call it for every row of the list, in each tick.
    pub fn chooses(&mut self, id: &str, row: &Item) -> bool {
        let is_selected = self.id == *id;
        if is_selected && !row.focused() {
            self.id = Name::default();
        } else if !is_selected && row.focused() && !row.held() {
            self.id = id.into();
        }
        row.clicked() && (is_selected || self.is_by_key)
    }
}
