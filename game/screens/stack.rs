//! The stack of open menus.

use crate::Cx;
use alloc::string::String;
use miniflow_core::prelude::*;

/// A menu. While one is open, the world stands still.
#[derive(Clone, Default, PartialEq, Data)]
pub enum Screen {
    #[default]
    Pause,
    Satchel,
    /// What can be done with this item.
    Item(Name),
    Journal(Page),
    Shop {
        id: Name,
        is_selling: bool,
        /// The item that she is being asked about.
        deal: Option<Name>,
    },
    Save,
    Load,
    Map,
    /// The dialogue log, at so many talks before the latest.
    Log(usize),
    Settings(SettingsTab),
    ConfirmLeaving,
    ConfirmOverwriting(Name),
    ConfirmQuitting,
    ConfirmLoading(Name),
    ConfirmNewGame,
    SaveError {
        slot: Name,
        /// The key of what went wrong.
        message: Name,
        /// More about it, or nothing.
        reason: String,
        /// Whether the slot's earlier save may be tried.
        has_previous: bool,
    },
}

/// A tab of the journal.
#[derive(Clone, Copy, Default, PartialEq, Data)]
pub enum Page {
    #[default]
    Quests,
    Neighbors,
    Record,
}

#[derive(Clone, Copy, Default, PartialEq, Data)]
pub enum SettingsTab {
    #[default]
    Play,
    Sound,
    Controls,
}

pub fn open(cx: &mut Cx, screen: Screen) {
    cx.state.screens.push(screen);
}

pub fn back(cx: &mut Cx) {
    cx.state.screens.pop();
}

/// Puts another screen in the place of the one that shows.
pub fn replace(cx: &mut Cx, screen: Screen) {
    back(cx);
    open(cx, screen);
}

pub fn is_open(cx: &Cx) -> bool {
    !cx.state.screens.is_empty()
}
