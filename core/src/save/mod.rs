//! Saved games. The world writes and reads their text, and asks its owner to store it.
//!
//! ```
//! use miniflow_core::{prelude::*, save::MemorySlots};
//!
//! miniflow_core::world! {
//!     #[derive(Clone, Default, Data)]
//!     struct Quest { coins: u32 }
//!
//!     impl Game for Quest {
//!         const SAVES: Saves = Saves::new(1).fields(&["coins"]);
//!     }
//! }
//!
//! let (mut slots, mut world) = (MemorySlots::default(), World::default());
//! world.with(|cx| cx.state.coins = 3);
//! world.with(|cx| cx.save("1"));
//! slots.serve(&mut world)?;
//!
//! let mut world = World::default();
//! world.with(|cx| cx.load("1"));
//! slots.serve(&mut world)?;
//! assert_eq!(world.state().coins, 3);
//! # Ok::<(), Error>(())
//! ```

mod document;
mod marks;
mod memory;
mod salvage;
mod slots;
mod storage;

pub use document::Document;
pub use marks::Checkpoint;
pub(crate) use marks::{ByMap, Marks, Place, Visit, mark, merge_marks};
pub use memory::MemorySlots;
pub(crate) use salvage::salvage;
pub(crate) use slots::kept_slot_name;
#[doc(hidden)]
pub use slots::slot_name;
pub use slots::{Answer, Problem, Request, Slot, Stamp, file_name};
pub use storage::{SaveSlots, SaveStorage};

use crate::{Error, Name, Value, Vec2};
use alloc::vec::Vec;
use miniflow_base::setters;

/// What a game fixes about its saves.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Saves {
    /// Goes up with each step that [`Game::migrate`](crate::Game::migrate) gains.
    pub version: u32,
    /// The fields of the game's state that are saved.
    pub fields: &'static [&'static str],
    /// The map to go on in if the saved one cannot be loaded. Without one, the load fails.
    pub fallback: &'static str,
    /// What saves and their folder call the game. It is the package's name unless this is set.
    pub name: &'static str,
    /// Whether [`Cx::slots`](crate::Cx::slots) also has the good saves that were kept when others
    /// replaced them, under names such as `auto.kept-1`.
    pub lists_kept: bool,
    /// The game's own kinds of things in `assets/former_names.json`, such as `items`.
    pub renames: &'static [&'static str],
    /// The paths in a save, such as `state.health` or `marks`, that the game means to be different
    /// after loading it. A class's name stands for the marks of its entities that still exist. The
    /// monkey checks that all the rest comes back.
    pub changed_by_loading: &'static [&'static str],
}

impl Saves {
    /// Saves of this version, with none of the game's own fields in them.
    pub const fn new(version: u32) -> Self {
        Self {
            version,
            fields: &[],
            fallback: "",
            name: "",
            lists_kept: false,
            renames: &[],
            changed_by_loading: &[],
        }
    }

    setters!(fields: &'static [&'static str], fallback: &'static str, name: &'static str);
    setters!(lists_kept: bool, renames: &'static [&'static str]);
    setters!(changed_by_loading: &'static [&'static str]);
}

/// A save that is about to be written, for [`Game::before_save`](crate::Game::before_save).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Draft {
    /// Where it goes.
    pub slot: Name,
    /// What the load screen gets as [`Slot::summary`].
    pub summary: Value,
    /// Where the player stands when it is loaded. With `None` that is where the map has the player.
    pub position: Option<Vec2>,
}

/// What came of a save or a load.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// The save is on the disk.
    Saved,
    /// The game's own `before_save` would not have it.
    Refused(Error),
    /// It could not be written. What was in the slot still is.
    NotSaved(Error),
    /// The save is loaded, and its map entered.
    #[non_exhaustive]
    Loaded {
        /// What it held that the game no longer knows.
        dropped: Vec<Error>,
    },
    /// The world is as it was.
    #[non_exhaustive]
    NotLoaded {
        /// The reason, in English.
        why: Error,
        /// The kind of reason, for a message in the player's language.
        problem: Problem,
        /// Whether [`Cx::load_previous`](crate::Cx::load_previous) has something to offer.
        has_previous: bool,
    },
}
