//! The course of a fight: who takes part, whose turn it is, and when it is over.

use super::blow::{Blow, Cause};
use super::fighter::Fighter;
use super::freeze::FrozenMove;
use crate::progress::{Hero, Satchel};
use crate::tables::{ATTACK, Action, MAX_FOES, Status, Tables};
use alloc::{vec, vec::Vec};
use miniflow_core::Rng;
use miniflow_core::prelude::*;

/// Wren's index among the fighters.
pub const WREN: usize = 0;
/// Poison takes a fourteenth of full health each turn, within these bounds.
const POISON: (u32, u32, u32) = (14, 2, 9);

/// What the rules need beside the fight itself.
pub struct Arena<'a> {
    /// The moves, enemies and items.
    pub tables: &'a Tables,
    /// What Wren wears, uses and is robbed of.
    pub satchel: &'a mut Satchel,
    /// The source of random numbers.
    pub rng: &'a mut Rng,
    /// Wren takes less damage and deals more.
    pub is_easy: bool,
}

/// What Wren can do with a turn.
#[derive(Clone, Debug, PartialEq, Data)]
pub enum Order {
    /// One of `moves.json`.
    Move(Name),
    /// One of `items.json`.
    Item(Name),
}

impl Default for Order {
    fn default() -> Self {
        Self::Move(ATTACK.into())
    }
}

impl Order {
    pub(crate) fn action<'t>(&self, tables: &'t Tables) -> Option<&'t Action> {
        match self {
            Self::Move(id) => tables.moves.get(id).map(|it| &it.action),
            Self::Item(id) => tables.items.get(id).map(|it| &it.action),
        }
    }
}

/// How a fight ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub enum Outcome {
    /// No foe is left.
    #[default]
    Won,
    /// Wren has no health left.
    Lost,
    /// She got away.
    Fled,
}

/// One thing that happened to a fighter, for the scene to show.
#[derive(Clone, Default, Data)]
pub enum CombatEvent {
    #[default]
    Joins,
    /// The key of a line, with the key of an item's name if it has `{item}`.
    Says {
        line: Name,
        item: Name,
    },
    Effect {
        sprite: Option<Name>,
        sound: Option<Name>,
    },
    /// With the key of a word such as "Critical!", or none.
    Hurt {
        amount: u32,
        remark: Name,
    },
    Healed(u32),
    /// The key of a word such as "Miss".
    Remark(Name),
    /// It was hit with what it cannot stand.
    ShowsWeakness,
    Leaves,
}

impl CombatEvent {
    pub(super) fn effect(sprite: &str, sound: &str) -> Self {
        Self::Effect { sprite: Some(sprite.into()), sound: Some(sound.into()) }
    }
}

/// A fight, as plain data that any number of seeds can be tried on.
#[derive(Clone, Default, Data)]
pub struct Fight {
    /// Wren, and then every foe that has taken part.
    pub fighters: Vec<Fighter>,
    /// What her skills are paid with.
    pub pluck: u32,
    /// It is her turn, and nothing happens until she is [told](Self::obey) what to do.
    pub awaits_order: bool,
    /// She cannot flee.
    pub no_escape: bool,
    /// Who has yet to act in this round, the next one last.
    queue: Vec<usize>,
    /// Those that have yet to land, the next one first.
    pub(super) blows: Vec<Blow>,
    /// What Wren did in her last turn, unless that was to use an item or it has been frozen.
    pub(super) last_move: Option<Name>,
    pub(super) frozen: Vec<FrozenMove>,
    /// Events that are not yet shown, each with its fighter.
    pub(crate) events: Vec<(usize, CombatEvent)>,
}

impl Fight {
    /// Lines up Wren and an encounter.
    pub fn new(encounter: &str, hero: &Hero, arena: &mut Arena) -> Self {
        let tables = arena.tables;
        let wren = Fighter {
            health: hero.health.max(1),
            full_health: hero.full_health(tables),
            stats: hero.stats(arena.satchel, tables),
            immune: arena.satchel.worn(tables).find_map(|(_, item)| item.wards),
            ..Fighter::default()
        };
        let (fighters, events) = (vec![wren], vec![(WREN, CombatEvent::Joins)]);
        let mut fight =
            Self { fighters, events, pluck: tables.rules.starting_pluck, ..Self::default() };
        if let Some(party) = tables.encounters.get(encounter) {
            fight.no_escape = party.no_escape;
            let extra = arena.rng.pick(&party.perhaps).filter(|_| arena.rng.chance(0.6));
            for kind in party.foes.iter().chain(extra) {
                fight.add_foe(kind, tables);
            }
        }
        fight
    }

    /// Adds a foe if there is a place for it.
    pub(super) fn add_foe(&mut self, kind: &str, tables: &Tables) {
        let is_free = |place: &usize| self.foes().all(|foe| self.fighters[foe].place != *place);
        if let Some((enemy, place)) = tables.enemies.get(kind).zip((0..MAX_FOES).find(is_free)) {
            self.events.push((self.fighters.len(), CombatEvent::Joins));
            self.fighters.push(Fighter::foe(kind, enemy, place));
        }
    }

    /// The foes that stand.
    pub fn foes(&self) -> impl Iterator<Item = usize> + Clone {
        (WREN + 1..self.fighters.len()).filter(|&foe| self.fighters[foe].stands())
    }

    /// The boss, if there is one, even after it is beaten.
    pub fn boss(&self, tables: &Tables) -> Option<usize> {
        self.fighters.iter().position(|it| it.enemy(tables).is_some_and(|enemy| enemy.boss))
    }

    /// Whether a foe is taking cover behind its friends.
    pub fn is_hidden(&self, who: usize, tables: &Tables) -> bool {
        self.fighters[who].enemy(tables).is_some_and(|it| it.hides) && self.foes().count() > 1
    }

    /// How it has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        match &self.fighters[WREN] {
            Fighter { health: 0, .. } => Some(Outcome::Lost),
            Fighter { has_left: true, .. } => Some(Outcome::Fled),
            _ => self.foes().next().is_none().then_some(Outcome::Won),
        }
    }

    /// Begins the next turn, unless one is under way. The faster act first in each round.
    pub fn advance(&mut self, arena: &mut Arena) {
        if self.awaits_order || self.blow().is_some() || self.outcome().is_some() {
            return;
        }
        if self.queue.is_empty() {
            self.queue.extend(0..self.fighters.len());
            self.queue.sort_by_key(|&who| (self.fighters[who].speed(), usize::MAX - who));
        }
        let Some(who) = self.queue.pop().filter(|&who| self.begin_turn(who, arena)) else { return };
        if who == WREN {
            self.awaits_order = true;
            return;
        }
        let (tables, foe) = (arena.tables, &self.fighters[who]);
        let is_short = self.foes().count() < MAX_FOES;
        let call = foe.enemy(tables).and_then(|it| it.when_short.as_ref()).filter(|_| is_short);
        for (id, cause) in [(call, Cause::Reaction), (foe.next_move_id(tables), Cause::Turn)] {
            if let Some(id) = id {
                self.queue_blow(who, Order::Move(id.clone()), WREN, cause, tables);
            }
        }
    }

    /// Whether Wren has what an order takes.
    pub fn allows(&self, order: &Order, satchel: &Satchel, tables: &Tables) -> bool {
        let is_affordable = match order {
            Order::Move(id) => {
                tables.moves.get(id).is_some_and(|it| it.cost <= self.pluck) && !self.is_frozen(id)
            }
            Order::Item(id) => {
                satchel.count(id) > 0
                    && tables.items.get(id).is_some_and(|it| it.category.is_usable())
            }
        };
        is_affordable && !(self.no_escape && order.action(tables).is_some_and(|it| it.flees))
    }

    /// Begins Wren's blow, if it is her turn and the order is allowed. `target` is a fighter's index.
    pub fn obey(&mut self, order: &Order, target: usize, arena: &mut Arena) {
        let tables = arena.tables;
        let is_possible = self.awaits_order && self.allows(order, arena.satchel, tables);
        let target = self.foes().find(|&foe| foe == target).or(self.foes().next());
        let (true, Some(action), Some(target)) = (is_possible, order.action(tables), target) else {
            return;
        };
        self.awaits_order = false;
        self.last_move = match order {
            Order::Move(id) => {
                self.pluck -= tables.moves.get(id).map_or(0, |it| it.cost);
                Some(id.clone())
            }
            Order::Item(id) => {
                arena.satchel.remove(id, 1);
                None
            }
        };
        self.pluck = self.pluck.saturating_add(action.pluck).min(tables.rules.most_pluck);
        self.queue_blow(WREN, order.clone(), target, Cause::Turn, tables);
    }

    pub(super) fn say(&mut self, who: usize, line: &str, item: &str) {
        self.events.push((who, CombatEvent::Says { line: line.into(), item: item.into() }));
    }

    /// Lets its statuses act, and says whether it still gets its turn.
    fn begin_turn(&mut self, who: usize, arena: &mut Arena) -> bool {
        let fighter = &mut self.fighters[who];
        fighter.set(Status::Guarding, 0);
        fighter.set(Status::Spiny, 0);
        if fighter.stands() && fighter.is(Status::Poisoned) {
            let amount = (fighter.full_health / POISON.0).clamp(POISON.1, POISON.2);
            self.hurt(who, amount, Status::Poisoned.label().0);
            self.remove_fallen(arena);
        }
        let fighter = &mut self.fighters[who];
        if fighter.stands() && fighter.is(Status::Asleep) {
            fighter.sleep_a_turn();
            let line = match fighter.sleep_depth() {
                None => "battle.wakes",
                Some(0 | 1) => "battle.sleeps",
                Some(_) => "battle.sleeps_deeply",
            };
            if fighter.is(Status::Asleep) {
                self.events.push((who, CombatEvent::effect("snore", "sleep")));
            }
            self.say(who, line, "");
            self.end_turn(who);
            return false;
        }
        fighter.stands()
    }

    pub(super) fn end_turn(&mut self, who: usize) {
        for status in [Status::Poisoned, Status::Chilled, Status::Bold] {
            self.fighters[who].tick_status(status);
        }
    }
}
