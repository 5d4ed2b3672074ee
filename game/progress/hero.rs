//! Wren's experience and health, and what follows from them.

use super::satchel::Satchel;
use crate::Cx;
use crate::events::{self, GameEvent};
use crate::tables::{Move, Rank, Stats, Tables};
use miniflow_core::prelude::*;

/// Wren herself. Her level, stats and skills follow from this and the tables.
#[derive(Clone, Debug, Default, PartialEq, Data)]
pub struct Hero {
    /// In all.
    pub experience: u32,
    /// Never 0 outside a fight.
    pub health: u32,
}

impl Hero {
    /// From 1.
    pub fn level(&self, tables: &Tables) -> usize {
        let reached = |rank: &&Rank| rank.experience <= self.experience;
        tables.rules.levels.iter().take_while(reached).count().max(1)
    }

    fn rank(&self, tables: &Tables) -> Rank {
        tables.rules.levels.get(self.level(tables) - 1).copied().unwrap_or_default()
    }

    /// At her level.
    pub fn full_health(&self, tables: &Tables) -> u32 {
        self.rank(tables).health.max(1)
    }

    /// The experience still wanted for the next level, if there is one.
    pub fn to_next_level(&self, tables: &Tables) -> Option<u32> {
        let next = tables.rules.levels.get(self.level(tables))?;
        Some(next.experience.saturating_sub(self.experience))
    }

    /// With all that she wears.
    pub fn stats(&self, satchel: &Satchel, tables: &Tables) -> Stats {
        satchel.worn(tables).fold(self.rank(tables).stats, |sum, (_, item)| sum + item.stats)
    }

    /// Those that she has learned, with their ids.
    pub fn skills<'t>(
        &self,
        tables: &'t Tables,
    ) -> impl Iterator<Item = (&'t str, &'t Move)> + use<'t> {
        let level = self.level(tables) as u32;
        tables.moves.iter().filter(move |(_, it)| it.level.is_some_and(|needed| needed <= level))
    }

    /// Up to her full health.
    pub fn heal(&mut self, amount: u32, tables: &Tables) {
        self.health = self.health.saturating_add(amount).min(self.full_health(tables));
    }

    /// Adds experience, and says whether that made a new level, which heals her.
    pub fn learn(&mut self, experience: u32, tables: &Tables) -> bool {
        let before = self.level(tables);
        self.experience = self.experience.saturating_add(experience);
        let has_leveled_up = self.level(tables) > before;
        if has_leveled_up {
            self.heal(u32::MAX, tables);
        }
        has_leveled_up
    }
}

/// Restores all of Wren's health.
#[command(cheat)]
pub fn rest(cx: &mut Cx) {
    let tables = cx.catalog();
    cx.state.hero.heal(u32::MAX, tables);
    cx.play("heal");
    events::send(cx, GameEvent::HealthRestored);
}

/// Gives Wren just the experience for a level, and all of her health.
#[command(cheat)]
pub fn promote(cx: &mut Cx, level: u32) -> Result<(), Error> {
    let levels = &cx.catalog().rules.levels;
    let unknown = || Error::new(format_args!("levels go from 1 to {}", levels.len()));
    let rank = level.checked_sub(1).and_then(|it| levels.get(it as usize)).ok_or_else(unknown)?;
    cx.state.hero = Hero { experience: rank.experience, health: rank.health };
    Ok(())
}
