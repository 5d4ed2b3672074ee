//! What an action does to its targets.

use super::fight::{Arena, CombatEvent, Fight, WREN};
use crate::tables::{Action, MAX_FOES, Status, Target};
use alloc::vec::Vec;

/// The remark on a hit that finds an enemy's weakness.
pub const WEAK_SPOT: &str = "battle.weak_spot";
/// The defense that halves damage.
const HALVING_DEFENSE: f32 = 20.0;
/// What damage is multiplied by.
const WEAKNESS: f32 = 1.75;
const RESISTANCE: f32 = 0.5;
const CRITICAL: f32 = 1.5;
const BOLD: f32 = 1.5;
const CHILLED: f32 = 0.7;
const ASLEEP: f32 = 2.0;
const COVER: f32 = 0.25;
const SPINY: f32 = 0.5;
/// The chance to get away from foes as fast as Wren, and what each point of speed adds.
const ESCAPE: (f32, f32) = (0.7, 0.05);

impl Fight {
    pub(super) fn perform(&mut self, user: usize, action: &Action, foe: usize, arena: &mut Arena) {
        if action.harms() || action.touches {
            self.events.push((user, CombatEvent::Lunges));
        }
        for target in self.targets(user, action, foe) {
            for _ in 0..action.hits.unwrap_or(1) {
                if self.fighters[user].stands() && self.fighters[target].stands() {
                    self.apply_hit(user, action, target, arena);
                }
            }
        }
        if let Some(status) = action.gains {
            self.fighters[user].set(status, action.turns);
        }
        if let Some(kind) = &action.summons {
            (0..MAX_FOES).for_each(|_| self.add_foe(kind, arena.tables));
        }
        if action.flees {
            self.flee(user, arena);
        }
    }

    fn targets(&self, user: usize, action: &Action, foe: usize) -> Vec<usize> {
        let lost = |who: &usize| self.fighters[*who].full_health - self.fighters[*who].health;
        match (action.target, user) {
            (Target::User, _) | (Target::Friend, WREN) => [user].into(),
            (Target::Friend, _) => self.foes().max_by_key(lost).into_iter().collect(),
            (Target::Foes, WREN) => self.foes().collect(),
            (Target::Foe | Target::Foes, _) => [foe].into(),
        }
    }

    fn apply_hit(&mut self, user: usize, action: &Action, target: usize, arena: &mut Arena) {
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
            let (amount, remark) = self.damage(user, action, target, arena);
            self.fighters[target].set(Status::Asleep, 0);
            self.hurt(target, amount, remark, arena);
        }
        if hits_spines {
            let spines = self.fighters[target].stats.attack.max(1).unsigned_abs();
            self.hurt(user, spines.into(), "battle.pricked", arena);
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

    /// How much one hit takes, and the key of the word that says why.
    fn damage(
        &self,
        user: usize,
        action: &Action,
        to: usize,
        arena: &mut Arena,
    ) -> (u32, &'static str) {
        let (attacker, target) = (&self.fighters[user], &self.fighters[to]);
        let (enemy, element) = (target.enemy(arena.tables), action.element);
        let factor = |applies: bool, factor: f32| if applies { factor } else { 1.0 };
        let strength = f32::from(attacker.stats.attack) * f32::from(action.power) / 100.0
            * factor(attacker.is(Status::Bold), BOLD)
            * factor(attacker.is(Status::Chilled), CHILLED);
        let defense = if action.pierces { 0.0 } else { f32::from(target.stats.defense.max(0)) };
        let base = (strength + f32::from(action.damage)) * arena.rng.range(0.9..1.1);
        let mut amount = base * HALVING_DEFENSE / (HALVING_DEFENSE + defense)
            + target.full_health as f32 * f32::from(action.share) / 100.0;

        let is_critical = user == WREN && arena.rng.chance(arena.tables.rules.critical_chance);
        let mut remark = "";
        for (applies, by, why) in [
            (is_critical, CRITICAL, "battle.critical"),
            (target.is(Status::Asleep), ASLEEP, "battle.woken"),
            (
                element.is_some() && enemy.is_some_and(|it| it.resists == element),
                RESISTANCE,
                "battle.resisted",
            ),
            (target.is(Status::Spiny), SPINY, "battle.blocked"),
            (
                element.is_some() && enemy.is_some_and(|it| it.weakness == element),
                WEAKNESS,
                WEAK_SPOT,
            ),
            (target.is(Status::Guarding), COVER, "battle.blocked"),
            (self.is_hidden(to, arena.tables), COVER, "battle.covered"),
        ] {
            if applies {
                (amount, remark) = (amount * by, why);
            }
        }
        (((amount + 0.5) as u32).max(1), remark)
    }

    pub(super) fn hurt(&mut self, who: usize, amount: u32, remark: &str, arena: &mut Arena) {
        let fighter = &mut self.fighters[who];
        fighter.health = fighter.health.saturating_sub(amount);
        self.events.push((who, CombatEvent::Hurt { amount, remark: remark.into() }));
        if fighter.health > 0 {
            return;
        }
        self.events.push((who, CombatEvent::Leaves));
        if let Some(loot) = fighter.loot.take()
            && let Some(item) = arena.tables.items.get(&loot)
        {
            arena.satchel.add(&loot, 1);
            self.say(who, "battle.recovered", &item.name);
        }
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

    fn flee(&mut self, who: usize, arena: &mut Arena) {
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
