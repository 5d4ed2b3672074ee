//! What a game says about itself while a monkey plays it.

use crate::source::SEEN;
use crate::{Game, World};
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use core::fmt::{self, Write};

/// The report names no more of a kind than this. Dialogue has hundreds of nodes.
const MAX_NAMED: usize = 60;

/// Takes a game's invariants and marks, in [`Game::watch`](crate::Game::watch).
#[derive(Clone, Debug, Default)]
pub struct Watch {
    broken: Option<String>,
    needs_way_out: bool,
    confined_for: u64,
    has_saved: bool,
    has_begun: bool,
    was_talking: bool,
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
            self.broken = Some(rule.to_string());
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
}

/// For the host that runs the monkey.
#[doc(hidden)]
impl Watch {
    /// Looks at a world after a tick: counts what the engine knows of, and runs [`Game::watch`].
    ///
    /// # Errors
    /// The first rule that is broken.
    pub fn look<G: Game>(&mut self, world: &World<G>, has_saved: bool) -> Result<(), String> {
        if self.is_first() {
            world.content().map_names().for_each(|name| self.expect("map", name));
            G::SCENES.iter().for_each(|name| self.expect("scene", name));
            world.content().dialogues.nodes().for_each(|name| self.expect("dialogue", name));
        }
        match (world.level(), world.scene_name()) {
            (_, "") => {}
            (Some(_), name) => self.reach("map", name),
            (None, name) => self.reach("scene", name),
        }
        world.gui().windows().for_each(|name| self.reach("window", name));
        world.line().into_iter().for_each(|line| self.reach("dialogue", &*line.node));
        // A node that only leads to others never shows a line.
        if core::mem::replace(&mut self.was_talking, world.is_talking()) && !self.was_talking {
            for node in world.globals().iter().filter_map(|(name, _)| name.strip_prefix(SEEN)) {
                if let Some(ticks) = self.marks.get_mut("dialogue").and_then(|it| it.get_mut(node))
                {
                    *ticks = (*ticks).max(1);
                }
            }
        }
        (self.has_saved, self.needs_way_out) = (has_saved, false);
        G::watch(world, self);
        self.has_begun = true;
        self.confined_for = if self.needs_way_out { self.confined_for + 1 } else { 0 };
        self.broken.take().map_or(Ok(()), Err)
    }

    /// For how many ticks in a row the game has said that it [needs a way out](Self::needs_way_out).
    pub fn confined_for(&self) -> u64 {
        self.confined_for
    }
}

/// The report: for each kind, what was reached for how many ticks, and what was not.
impl fmt::Display for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (kind, marks) in &self.marks {
            let reached = marks.iter().filter(|(_, ticks)| **ticks > 0);
            let count = reached.clone().count();
            write!(f, "{kind}: {count} of {}", marks.len())?;
            for (index, (name, ticks)) in reached.filter(|_| count <= MAX_NAMED).enumerate() {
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
