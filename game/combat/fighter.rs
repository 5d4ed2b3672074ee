//! One combatant: Wren or an enemy.

use crate::tables::{Action, Enemy, Move, Stats, Status, Tables};
use miniflow_core::prelude::*;

#[derive(Clone, Default, Data)]
pub struct Fighter {
    /// Its id in `enemies.json`. Wren has none.
    pub kind: Name,
    /// Which of the foes' places it stands in.
    pub place: usize,
    pub health: u32,
    pub full_health: u32,
    pub stats: Stats,
    /// For each status, the turns that are left of it.
    pub(super) turns: [u8; Status::ALL.len()],
    /// The turns that it has slept through since it fell asleep.
    pub(super) slept: u8,
    pub(super) immune: Option<Status>,
    /// Where it is in its pattern.
    pub(super) step: usize,
    pub(super) is_cornered: bool,
    pub(super) loot: Option<Name>,
    pub(super) has_left: bool,
}

impl Fighter {
    pub fn foe(kind: &str, enemy: &Enemy, place: usize) -> Self {
        let mut foe = Self {
            kind: kind.into(),
            place,
            health: enemy.health,
            full_health: enemy.health,
            stats: enemy.stats,
            immune: enemy.boss.then_some(Status::Asleep),
            step: place * usize::from(enemy.stagger) % enemy.pattern.len().max(1),
            ..Self::default()
        };
        foe.set(Status::Asleep, enemy.sleeps);
        foe
    }

    pub fn enemy<'t>(&self, tables: &'t Tables) -> Option<&'t Enemy> {
        tables.enemies.get(&self.kind)
    }

    /// The key of its name.
    pub fn name<'t>(&self, tables: &'t Tables) -> &'t str {
        self.enemy(tables).map_or("wren.name", |enemy| &enemy.name)
    }

    pub fn stands(&self) -> bool {
        self.health > 0 && !self.has_left
    }

    pub fn is(&self, status: Status) -> bool {
        self.turns[status as usize] > 0
    }

    pub(super) fn set(&mut self, status: Status, turns: u8) {
        self.turns[status as usize] = turns;
        if status == Status::Asleep {
            self.slept = 0;
        }
    }

    pub(super) fn tick_status(&mut self, status: Status) {
        self.turns[status as usize] = self.turns[status as usize].saturating_sub(1);
    }

    pub(super) fn sleep_a_turn(&mut self) {
        self.tick_status(Status::Asleep);
        self.slept = self.slept.saturating_add(1);
    }

    /// If it sleeps: from 0, for a doze, to 2.
    pub fn sleep_depth(&self) -> Option<usize> {
        self.is(Status::Asleep).then_some(usize::from(self.slept).min(2))
    }

    pub fn is_weak_to(&self, action: &Action, tables: &Tables) -> bool {
        action.element.is_some()
            && self.enemy(tables).is_some_and(|it| it.weakness == action.element)
    }

    pub fn speed(&self) -> i16 {
        if self.is(Status::Chilled) { self.stats.speed / 2 } else { self.stats.speed }
    }

    fn pattern<'t>(&self, tables: &'t Tables) -> &'t [Name] {
        let of = |enemy: &'t Enemy| if self.is_cornered { &enemy.cornered } else { &enemy.pattern };
        self.enemy(tables).map_or(&[], |enemy| of(enemy))
    }

    pub(super) fn next_move_id<'t>(&self, tables: &'t Tables) -> Option<&'t Name> {
        self.pattern(tables).get(self.step).filter(|_| !self.is(Status::Asleep))
    }

    /// What it will do in its next turn. A sleeper will do nothing.
    pub fn next_move<'t>(&self, tables: &'t Tables) -> Option<&'t Move> {
        tables.moves.get(self.next_move_id(tables)?)
    }

    /// Moves to the next step of its pattern. It changes patterns only at the end of one, so that a move that it
    /// has announced always comes.
    pub(super) fn advance_pattern(&mut self, tables: &Tables) {
        self.step += 1;
        if self.step >= self.pattern(tables).len() {
            let has_other = self.enemy(tables).is_some_and(|enemy| !enemy.cornered.is_empty());
            (self.step, self.is_cornered) = (0, has_other && self.health < self.full_health / 2);
        }
    }
}
