//! How a player fights, with or without each boss's idea.

use miniflow::{Arena, Fight, Hero, Order, Outcome, Satchel, Status, Tables};
use miniflow_core::Rng;

/// What a point of pluck, and putting a foe out of the fight, are worth in damage.
const PLUCK: i64 = 3;
const KILL: i64 = 12;

/// Any that thinks defends when warned, heals when low, and else does the most harm that it can now.
#[derive(Clone, Copy, Debug)]
pub struct Tactic {
    pub thinks: bool,
    /// It leaves a sleeper alone until the sleep is deepest.
    pub waits: bool,
    /// It strikes whoever is taking aim.
    pub jogs: bool,
    /// It keeps fire from being frozen, and thaws its guard with it.
    pub keeps_fire: bool,
}

pub const ATTENTIVE: Tactic = Tactic { thinks: true, waits: true, jogs: true, keeps_fire: true };
pub const ONLY_ATTACK: Tactic = Tactic { thinks: false, ..ATTENTIVE };

fn order(id: &str) -> Order {
    Order::Move(id.into())
}

/// Lands every blow that is on its way.
pub fn land_all(fight: &mut Fight, is_timed: bool, arena: &mut Arena) {
    while fight.blow().is_some() {
        fight.land(is_timed, arena);
    }
}

impl Tactic {
    pub fn choose(
        self,
        fight: &Fight,
        hero: &Hero,
        satchel: &Satchel,
        tables: &Tables,
    ) -> (Order, usize) {
        let (wren, last_foe) = (&fight.fighters[0], fight.foes().last().unwrap());
        let allows = |order: &Order| fight.allows(order, satchel, tables);
        let first_of = |ids: [&str; 2]| ids.map(order).into_iter().find(allows).unwrap();
        if !self.thinks {
            return (first_of(["attack", "defend"]), last_foe);
        }
        let next = |foe: usize| fight.fighters[foe].next_move(tables);
        let is_gunner = |foe: usize| self.jogs && next(foe).is_some_and(|it| it.action.aimed);
        let is_warned =
            fight.foes().any(|foe| next(foe).is_some_and(|it| it.heavy) && !is_gunner(foe));
        let has_gunner = fight.foes().any(is_gunner);
        let is_low = wren.health * 2 < wren.full_health;
        if is_warned && (!has_gunner || is_low) && allows(&order("defend")) {
            return (order("defend"), 0);
        }
        if self.keeps_fire && fight.is_frozen("defend") && allows(&order("sealing_wax")) {
            return (order("sealing_wax"), last_foe);
        }

        let skills = hero.skills(tables).map(|(id, it)| (order(id), &it.action));
        let skills: Vec<_> = skills.filter(|(it, _)| allows(it)).collect();
        let is_very_low = wren.health * 4 < wren.full_health;
        if is_low && (!has_gunner || is_very_low) {
            let items = satchel
                .usable(tables)
                .map(|(stack, it)| (Order::Item(stack.item.clone()), &it.action));
            let cures = items.chain(skills.iter().cloned()).filter(|(_, it)| it.heals > 0);
            if let Some((cure, _)) = cures.max_by_key(|(_, it)| it.heals) {
                return (cure, 0);
            }
        }

        let worth = |(order, target): &(Order, usize)| {
            let (mut after, satchel, rng) = (fight.clone(), &mut satchel.clone(), &mut Rng::new(1));
            let arena = &mut Arena { tables, satchel, rng, is_easy: false };
            after.obey(order, *target, arena);
            land_all(&mut after, false, arena);
            let health = |who: usize| i64::from(after.fighters[who].health);
            let foes: i64 = after.foes().map(|foe| health(foe) + KILL).sum();
            health(0) - foes + PLUCK * i64::from(after.pluck)
        };
        let is_watched = fight.foes().any(|foe| next(foe).is_some_and(|it| it.action.freezes > 0));
        let is_spared = |foe: usize| {
            let foe = &fight.fighters[foe];
            self.waits && foe.is(Status::Asleep) && foe.sleep_depth() < Some(2)
        };
        let targets = fight.foes().filter(|&foe| !is_spared(foe) && is_gunner(foe) == has_gunner);
        let blows = skills.into_iter().filter(|(_, it)| it.harms()).map(|(order, _)| order);
        let blows = blows.chain([order("attack")]).filter(allows);
        let blows =
            blows.filter(|it| !(self.keeps_fire && is_watched && *it == order("sealing_wax")));
        let options = blows.flat_map(|order| targets.clone().map(move |foe| (order.clone(), foe)));
        options.max_by_key(worth).unwrap_or_else(|| (first_of(["defend", "attack"]), last_foe))
    }
}

/// The options, and the player's thumb.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub is_easy: bool,
    /// Every press is well timed.
    pub is_timed: bool,
}

pub const PLAIN: Style = Style { is_easy: false, is_timed: false };
pub const TIMED: Style = Style { is_timed: true, ..PLAIN };
pub const EASY: Style = Style { is_easy: true, ..PLAIN };

/// Plays a whole fight by the rules alone.
pub fn fight_out(
    encounter: &str,
    (hero, satchel): &(Hero, Satchel),
    tactic: Tactic,
    Style { is_easy, is_timed }: Style,
    tables: &Tables,
    seed: u64,
) -> Outcome {
    let arena =
        &mut Arena { tables, satchel: &mut satchel.clone(), rng: &mut Rng::new(seed), is_easy };
    let mut fight = Fight::new(encounter, hero, arena);
    for _ in 0..2000 {
        if let Some(outcome) = fight.outcome() {
            return outcome;
        }
        fight.advance(arena);
        if fight.awaits_order {
            let (order, target) = tactic.choose(&fight, hero, arena.satchel, tables);
            fight.obey(&order, target, arena);
        }
        land_all(&mut fight, is_timed, arena);
    }
    panic!("the fight with {encounter} does not end");
}
