//! How much a hit takes.

use super::blow::{Blow, Cause};
use super::fight::{Arena, Fight, WREN};
use crate::tables::{Action, Status};

/// The defense that halves damage.
const HALVING_DEFENSE: f32 = 20.0;
/// What damage is multiplied by.
const WEAKNESS: f32 = 1.75;
const RESISTANCE: f32 = 0.5;
const CRITICAL: f32 = 1.5;
const BOLD: f32 = 1.5;
const CHILLED: f32 = 0.7;
const COVER: f32 = 0.25;
const SPINY: f32 = 0.5;
/// The same for what a foe takes, and for what Wren takes.
const WELL_TIMED: [f32; 2] = [1.25, 0.75];
const EASY_MODE: [f32; 2] = [1.25, 0.6];
/// By the depth of the target's sleep, with the key of the word that says so.
const ASLEEP: [(f32, &str); 3] =
    [(1.0, "battle.woken"), (2.0, "battle.woken_double"), (4.0, "battle.woken_fourfold")];

impl Fight {
    /// How much one hit takes, and the key of the word that says why.
    pub(super) fn damage(
        &self,
        blow: &Blow,
        action: &Action,
        to: usize,
        is_timed: bool,
        arena: &mut Arena,
    ) -> (u32, &'static str) {
        let (attacker, target) = (&self.fighters[blow.user], &self.fighters[to]);
        let (tables, is_stray) = (arena.tables, blow.cause == Cause::Stray);
        let factor = |applies: bool, factor: f32| if applies { factor } else { 1.0 };
        let strength = f32::from(attacker.stats.attack) * f32::from(action.power) / 100.0
            * factor(attacker.is(Status::Bold), BOLD)
            * factor(attacker.is(Status::Chilled), CHILLED);
        let pierces = action.pierces || is_stray;
        let defense = if pierces { 0.0 } else { f32::from(target.stats.defense.max(0)) };
        let base = (strength + f32::from(action.damage)) * arena.rng.range(0.9..1.1);
        let mut amount = base * HALVING_DEFENSE / (HALVING_DEFENSE + defense)
            + target.full_health as f32 * f32::from(action.share) / 100.0;
        let side = usize::from(to == WREN);
        amount *= factor(is_timed, WELL_TIMED[side]) * factor(arena.is_easy, EASY_MODE[side]);

        let is_critical = blow.user == WREN && arena.rng.chance(tables.rules.critical_chance);
        let resists = target.enemy(tables).and_then(|it| it.resists);
        let (asleep, woken) = ASLEEP[target.sleep_depth().unwrap_or(0)];
        let is_guarding = target.is(Status::Guarding);
        let mut remark = "";
        for (applies, by, why) in [
            (is_critical, CRITICAL, "battle.critical"),
            (resists.is_some() && resists == action.element, RESISTANCE, "battle.resisted"),
            (target.is(Status::Spiny), SPINY, "battle.blocked"),
            (target.is_weak_to(action, tables), WEAKNESS, "battle.weak_spot"),
            (target.is(Status::Asleep), asleep, woken),
            (is_guarding && !action.aimed, COVER, "battle.blocked"),
            (is_guarding && action.aimed, 1.0, "battle.unblocked"),
            (self.is_hidden(to, tables) && !is_stray, COVER, "battle.covered"),
        ] {
            if applies {
                (amount, remark) = (amount * by, why);
            }
        }
        (((amount + 0.5) as u32).max(1), remark)
    }
}
