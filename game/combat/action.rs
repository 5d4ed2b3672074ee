//! What an action does to its targets.

use super::blow::{Blow, Cause};
use super::fight::{Arena, CombatEvent, Fight, Order, WREN};
use crate::tables::{Action, Status, Tables};
use alloc::vec::Vec;

/// The chance to get away from foes as fast as Wren, and what each point of speed adds.
const ESCAPE: (f32, f32) = (0.7, 0.05);

impl Fight {
    pub(super) fn apply_hit(
        &mut self,
        blow: &Blow,
        action: &Action,
        target: usize,
        is_timed: bool,
        arena: &mut Arena,
    ) {
        let user = blow.user;
        if action.accuracy.is_some_and(|percent| arena.rng.range(0..100_u8) >= percent) {
            self.events
                .push((target, CombatEvent::Effect { sprite: None, sound: Some("miss".into()) }));
            return self.events.push((target, CombatEvent::Remark("battle.miss".into())));
        }
        let effect =
            CombatEvent::Effect { sprite: action.effect.clone(), sound: action.sound.clone() };
        self.events.push((target, effect));
        let hits_spines = action.touches && self.fighters[target].is(Status::Spiny);
        if action.harms() {
            let (amount, remark) = self.damage(blow, action, target, is_timed, arena);
            if self.fighters[target].is_weak_to(action, arena.tables) {
                self.events.push((target, CombatEvent::ShowsWeakness));
            }
            if user == WREN {
                self.provoke(target, arena.tables);
            }
            self.fighters[target].set(Status::Asleep, 0);
            self.hurt(target, amount, remark);
        }
        if hits_spines {
            let spines = self.fighters[target].stats.attack.max(1).unsigned_abs();
            self.hurt(user, spines.into(), "battle.pricked");
        }
        let fighter = &mut self.fighters[target];
        if action.cures {
            Status::AILMENTS.into_iter().for_each(|ailment| fighter.set(ailment, 0));
        }
        if action.heals > 0 {
            let amount = action.heals.min(fighter.full_health.saturating_sub(fighter.health));
            fighter.health += amount;
            self.events.push((target, CombatEvent::Healed(amount)));
        }
        if let Some(status) = action.inflicts.filter(|_| fighter.stands()) {
            let is_immune = fighter.immune == Some(status) || fighter.is(Status::Guarding);
            if !is_immune {
                fighter.set(status, action.turns);
            }
            let remark = if is_immune { "battle.unmoved" } else { status.label().0 };
            self.events.push((target, CombatEvent::Remark(remark.into())));
        }
        if action.steals {
            self.steal(user, arena);
        }
    }

    /// Lines up what a foe does on being struck: a light sleeper hits back, and an aim is spoiled.
    fn provoke(&mut self, foe: usize, tables: &Tables) {
        let fighter = &self.fighters[foe];
        let tantrum = fighter.enemy(tables).and_then(|it| it.when_woken.as_ref());
        if let Some(id) = tantrum.filter(|_| fighter.sleep_depth() == Some(0)) {
            self.queue_blow(foe, Order::Move(id.clone()), WREN, Cause::Reaction, tables);
        } else if let Some(id) = fighter.next_move_id(tables)
            && tables.moves.get(id).is_some_and(|it| it.action.aimed)
            && !self.blows.iter().any(|blow| blow.user == foe)
        {
            let friends = self.foes().filter(|&friend| friend != foe);
            let largest = friends.max_by_key(|&friend| self.fighters[friend].full_health);
            self.queue_blow(
                foe,
                Order::Move(id.clone()),
                largest.unwrap_or(foe),
                Cause::Stray,
                tables,
            );
            self.fighters[foe].advance_pattern(tables);
        }
    }

    pub(super) fn hurt(&mut self, who: usize, amount: u32, remark: &str) {
        let fighter = &mut self.fighters[who];
        fighter.health = fighter.health.saturating_sub(amount);
        self.events.push((who, CombatEvent::Hurt { amount, remark: remark.into() }));
    }

    /// A thief takes only what can be used up, so never gear or what a quest needs.
    fn steal(&mut self, thief: usize, arena: &mut Arena) {
        let usable: Vec<_> = arena.satchel.usable(arena.tables).collect();
        let can_steal =
            !self.fighters[WREN].is(Status::Guarding) && self.fighters[thief].loot.is_none();
        let Some(&(stack, item)) = arena.rng.pick(&usable).filter(|_| can_steal) else {
            return self.say(thief, "battle.stole_nothing", "");
        };
        let loot = self.fighters[thief].loot.insert(stack.item.clone());
        arena.satchel.remove(loot, 1);
        self.say(thief, "battle.stole", &item.name);
    }

    pub(super) fn flee(&mut self, who: usize, arena: &mut Arena) {
        let fastest = self.foes().map(|foe| self.fighters[foe].speed()).max().unwrap_or(0);
        let lead = f32::from(self.fighters[WREN].speed()) - f32::from(fastest);
        if who != WREN || arena.rng.chance((ESCAPE.0 + ESCAPE.1 * lead).max(0.25)) {
            self.fighters[who].has_left = true;
            self.events.push((who, CombatEvent::Leaves));
        } else {
            self.say(who, "battle.cornered", "");
        }
    }
}
