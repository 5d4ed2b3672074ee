//! What a game says about itself while a monkey plays it.

use crate::Error;
use alloc::collections::BTreeMap;
use alloc::string::String;
use core::fmt::{self, Write};

/// Takes a game's invariants and marks, in [`Game::watch`](crate::Game::watch).
#[derive(Clone, Debug, Default)]
pub struct Watch {
    pub(super) broken: Option<Error>,
    pub(super) needs_way_out: bool,
    pub(super) has_saved: bool,
    pub(super) has_begun: bool,
    /// By kind and name, the ticks in which a mark was reached.
    marks: BTreeMap<String, BTreeMap<String, u64>>,
    /// Only here to keep its memory.
    name: String,
}

impl Watch {
    /// Fails the run unless an invariant `holds`. A failure is shrunk to one with the same `rule`,
    /// so it should name the rule and not the values.
    #[inline]
    pub fn require(&mut self, holds: bool, rule: impl fmt::Display) {
        if !holds && self.broken.is_none() {
            self.broken = Some(Error::new(rule));
        }
    }

    /// Says that the player is in something that must have a way out: a menu, a talk, a battle.
    /// When that has lasted long, the monkey searches for one, and fails if it finds none.
    pub fn needs_way_out(&mut self) {
        self.needs_way_out = true;
    }

    /// Whether a save was written in this tick.
    pub fn has_saved(&self) -> bool {
        self.has_saved
    }

    /// Whether this is the run's first look, which is the time to [`expect`](Self::expect).
    pub fn is_first(&self) -> bool {
        !self.has_begun
    }

    /// Counts this tick for a mark of the report, such as `reach("enemy", "slime")`.
    /// The kinds `map`, `scene`, `window` and `dialogue` are counted by the engine.
    pub fn reach(&mut self, kind: &str, name: impl fmt::Display) {
        self.count(kind, name, 1);
    }

    /// Has the report name this mark if it is never reached.
    pub fn expect(&mut self, kind: &str, name: impl fmt::Display) {
        self.count(kind, name, 0);
    }

    fn count(&mut self, kind: &str, name: impl fmt::Display, ticks: u64) {
        self.name.clear();
        _ = write!(self.name, "{name}");
        match self.marks.get_mut(kind).and_then(|marks| marks.get_mut(&self.name)) {
            Some(count) => *count += ticks,
            None => _ = self.marks.entry(kind.into()).or_default().insert(self.name.clone(), ticks),
        }
    }

    /// In how many ticks a mark was reached.
    pub fn ticks_at(&self, kind: &str, name: &str) -> u64 {
        self.marks.get(kind).and_then(|marks| marks.get(name)).copied().unwrap_or(0)
    }
}

/// The report: for each kind, what was reached for how many ticks, and what was not.
impl fmt::Display for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (kind, marks) in &self.marks {
            let reached = marks.iter().filter(|(_, ticks)| **ticks > 0);
            write!(f, "{kind}: {} of {}", reached.clone().count(), marks.len())?;
            for (index, (name, ticks)) in reached.enumerate() {
                write!(f, "{}{name} {ticks}", if index == 0 { "\n  reached: " } else { ", " })?;
            }
            for (index, (name, _)) in marks.iter().filter(|(_, ticks)| **ticks == 0).enumerate() {
                write!(f, "{}{name}", if index == 0 { "\n  missed: " } else { ", " })?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
