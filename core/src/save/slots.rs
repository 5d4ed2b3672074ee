//! What passes between a world and whatever keeps its saves.

use super::Document;
use crate::data::Unhashed;
use crate::{Data, Error, Name, Value, json};
use alloc::{format, string::String, vec::Vec};

/// What a world asks about saves. Each gets one [`Answer`], and they come in order.
#[derive(Clone, Debug, Default, PartialEq, Data)]
#[non_exhaustive]
pub enum Request {
    /// Describe every slot. No tick passes until the answer.
    #[default]
    List,
    /// Read a slot. No tick passes until the answer.
    Read {
        /// Its name.
        slot: Name,
        /// Read the save before its last.
        previous: bool,
    },
    /// Write a slot. Ticks go on meanwhile.
    Write {
        /// Its name.
        slot: Name,
        /// The whole file.
        text: String,
    },
    /// Copy a save that could not be used to where no later one replaces it.
    Keep {
        /// Its slot.
        slot: Name,
        /// It is the save before the slot's last.
        previous: bool,
    },
}

/// The answer to a [`Request`]. It is all that the world learns, so a recording can hold it.
#[derive(Clone, Debug, PartialEq, Data)]
#[non_exhaustive]
pub enum Answer {
    /// The slots, in the order of their names.
    Listed(Vec<Slot>),
    /// The save that was asked for.
    Read {
        /// The whole file.
        text: String,
        /// Whether there is a good save before this one.
        has_previous: bool,
    },
    /// Why there is no such save to be had.
    NotRead {
        /// The kind of reason.
        problem: Problem,
        /// The reason.
        why: String,
        /// Whether there is a good save before this one.
        has_previous: bool,
    },
    /// This slot is written.
    Written(Name),
    /// This slot is as it was, for this reason.
    NotWritten(Name, String),
    /// The save is copied.
    Kept,
    /// It is not, for this reason.
    NotKept(String),
}

impl Default for Answer {
    fn default() -> Self {
        Self::Listed(Vec::new())
    }
}

/// Why a save cannot be loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Problem {
    /// There is none.
    #[default]
    Missing,
    /// The system will not let it be read.
    Unreadable,
    /// It is not a whole save of this game.
    Damaged,
    /// A newer version of the game wrote it.
    Newer,
    /// It is whole, but its migration or its map failed.
    Unusable,
}

/// A slot as a load screen shows it.
#[derive(Clone, Debug, Default, PartialEq, Data)]
#[non_exhaustive]
pub struct Slot {
    /// Its name, in lower case.
    pub name: Name,
    /// What the game gave as [`Draft::summary`](super::Draft::summary), unmigrated.
    /// With a `problem`, this and the times are those of the previous save.
    pub summary: Value,
    /// How long the game had been played.
    pub seconds_played: f64,
    /// When it was written, in seconds since 1970.
    pub saved_at: u64,
    /// Why it cannot be loaded.
    pub problem: Option<Problem>,
    /// Whether there is a good save before it.
    pub has_previous: bool,
    pub(super) is_newest: Unhashed<bool>,
}

impl Slot {
    /// Whether it is the one that was written last, which is what Continue should load. A slot with
    /// a [`problem`](Self::problem) counts as that until a save is written after it.
    pub fn is_newest(&self) -> bool {
        self.is_newest.0
    }

    /// Whether it is a save that another has replaced. See [`Saves::lists_kept`](super::Saves).
    pub fn is_kept(&self) -> bool {
        self.name.contains(KEPT)
    }
}

/// A game's name and version, which tell the saves that it can load from those that it cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub(crate) game: &'static str,
    pub(crate) version: u32,
    pub(crate) lists_kept: bool,
}

impl Stamp {
    /// What saves call the game.
    #[doc(hidden)]
    pub fn game(self) -> &'static str {
        self.game
    }

    /// Checks that a file is a whole save which this game can load.
    ///
    /// # Errors
    /// [`Problem::Damaged`] or [`Problem::Newer`], and the reason.
    #[doc(hidden)]
    pub fn check(self, file: &[u8]) -> Result<(), (Problem, Error)> {
        self.open(file).map(drop)
    }

    pub(super) fn open(self, file: &[u8]) -> Result<Document, (Problem, Error)> {
        Document::read(&json::decode(file).map_err(super::document::damaged)?, self)
    }
}

/// A slot's name as it is stored: in lower case, since some file systems know no other.
///
/// # Errors
/// If it could be anything but one plain part of a file's name.
pub fn slot_name(typed: &str) -> Result<Name, Error> {
    const LONGEST: usize = 64;
    let is_plain = |character: char| character.is_alphanumeric() || "-_".contains(character);
    let name: String = typed.chars().filter_map(|it| it.to_lowercase().next()).collect();
    if !(1..=LONGEST).contains(&name.len()) || !name.chars().all(is_plain) {
        return Err(Error::new(format_args!(
            "{typed:?} cannot name a slot; use letters, digits, - and _, up to {LONGEST} bytes"
        )));
    }
    Ok(name.as_str().into())
}

/// Stands between a slot's name and the number of a save that is kept from it.
pub(super) const KEPT: &str = ".kept-";

/// As [`slot_name`], for what is only read, which may also be a kept save such as `auto.kept-1`.
pub(crate) fn kept_slot_name(typed: &str) -> Result<Name, Error> {
    match typed.split_once(KEPT).and_then(|(slot, it)| Some((slot, it.parse::<u32>().ok()?))) {
        Some((slot, number)) => Ok(format!("{}{KEPT}{number}", slot_name(slot)?).as_str().into()),
        None => slot_name(typed),
    }
}

/// The name of a slot's file. The prefix keeps `con` and `nul` from being devices on Windows.
pub fn file_name(slot: &str, previous: bool) -> String {
    format!("slot-{slot}{}.json", if previous { ".previous" } else { "" })
}
