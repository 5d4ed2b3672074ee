//! A move that has begun and not yet landed. The scene acts it out meanwhile, and times the press.

use super::fight::{Arena, CombatEvent, Fight, Order, WREN};
use crate::tables::{Action, MAX_FOES, Status, Tables, Target};
use miniflow_core::prelude::*;

/// Why a blow is struck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub enum Cause {
    /// It is its user's turn, which ends with it.
    #[default]
    Turn,
    /// It comes on top of its user's turns.
    Reaction,
    /// Its user was struck while taking aim, and it flies at the user's own side.
    Stray,
}

/// A move or an item on its way.
#[derive(Clone, Default, Data)]
pub struct Blow {
    /// The index of a fighter.
    pub user: usize,
    /// What it is.
    pub order: Order,
    /// The index of a fighter. If it is for every foe, this is the first.
    pub target: usize,
    /// How many of its hits have landed.
    pub hits_landed: u8,
    /// Why it is struck.
    pub cause: Cause,
}

impl Fight {
    /// The blow that [lands](Self::land) next. Nothing else happens until it has.
    pub fn blow(&self) -> Option<&Blow> {
        self.blows.first()
    }

    /// Lines up a blow. `opponent` is its target, unless it is for the user's own side.
    pub(super) fn queue_blow(
        &mut self,
        user: usize,
        order: Order,
        opponent: usize,
        cause: Cause,
        tables: &Tables,
    ) {
        let lost = |who: &usize| self.fighters[*who].full_health - self.fighters[*who].health;
        let target = match order.action(tables).map(|it| it.target) {
            Some(Target::Foe | Target::Foes) => opponent,
            Some(Target::Friend) if user != WREN => self.foes().max_by_key(lost).unwrap_or(user),
            _ => user,
        };
        self.blows.push(Blow { user, order, target, hits_landed: 0, cause });
    }

    /// Whom a blow reaches.
    pub fn targets(&self, blow: &Blow, action: &Action) -> impl Iterator<Item = usize> + Clone {
        let is_for_all = action.target == Target::Foes && blow.user == WREN;
        let is_reached = move |who| if is_for_all { who != WREN } else { who == blow.target };
        (0..self.fighters.len()).filter(move |&who| is_reached(who) && self.fighters[who].stands())
    }

    /// Whether a well-timed press would change the next blow.
    pub fn takes_timing(&self, tables: &Tables) -> bool {
        let action = self.blow().and_then(|blow| blow.order.action(tables));
        action.is_some_and(|it| it.harms() && !it.aimed) && !self.fighters[WREN].is(Status::Asleep)
    }

    /// Lands one hit of the next blow. `is_timed` says that the player pressed at the right moment.
    pub fn land(&mut self, is_timed: bool, arena: &mut Arena) {
        let Some(blow) = self.blow().cloned() else { return };
        let is_timed = is_timed && self.takes_timing(arena.tables);
        if let Some(action) = blow.order.action(arena.tables) {
            for target in self.targets(&blow, action).collect::<alloc::vec::Vec<_>>() {
                self.apply_hit(&blow, action, target, is_timed, arena);
            }
            self.blows[0].hits_landed += 1;
            if self.blows[0].hits_landed < action.hits.unwrap_or(1)
                && self.fighters[blow.user].stands()
                && self.targets(&blow, action).next().is_some()
            {
                return;
            }
            self.follow_through(blow.user, action, arena);
        }
        self.blows.remove(0);
        if blow.cause == Cause::Turn {
            self.fighters[blow.user].advance_pattern(arena.tables);
            self.end_turn(blow.user);
        }
        self.remove_fallen(arena);
    }

    /// What an action does once, however many it hits.
    fn follow_through(&mut self, user: usize, action: &Action, arena: &mut Arena) {
        if let Some(status) = action.gains {
            self.fighters[user].set(status, action.turns);
        }
        if let Some(kind) = &action.summons {
            (0..MAX_FOES).for_each(|_| self.add_foe(kind, arena.tables));
        }
        if action.flees {
            self.flee(user, arena);
        }
        if user == WREN {
            self.thaw(action);
        } else if action.freezes > 0 && self.fighters[WREN].stands() {
            self.freeze(action.freezes, arena.tables);
        }
    }

    /// Takes out the fallen and their blows. A stray shot still goes off, and a boss's crew runs.
    pub(super) fn remove_fallen(&mut self, arena: &mut Arena) {
        let stands = |who: usize| self.fighters[who].stands();
        self.blows.retain(|blow| {
            stands(WREN) && stands(blow.target) && (stands(blow.user) || blow.cause == Cause::Stray)
        });
        let is_routed = self.boss(arena.tables).is_some_and(|boss| !stands(boss));
        if is_routed {
            self.blows.clear();
        }
        for who in 0..self.fighters.len() {
            let fighter = &mut self.fighters[who];
            let is_out = fighter.health == 0 || (is_routed && who != WREN);
            if !is_out || fighter.has_left || self.blows.iter().any(|blow| blow.user == who) {
                continue;
            }
            fighter.has_left = true;
            self.events.push((who, CombatEvent::Leaves));
            if let Some(loot) = fighter.loot.take()
                && let Some(item) = arena.tables.items.get(&loot)
            {
                arena.satchel.add(&loot, 1);
                self.say(who, "battle.recovered", &item.name);
            }
        }
    }
}
