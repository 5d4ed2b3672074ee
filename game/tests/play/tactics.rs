//! How an attentive player fights.

use miniflow::{Arena, Fight, Hero, Order, Outcome, Satchel, Tables};
use miniflow_core::Rng;

/// What a point of pluck, and putting a foe out of the fight, are worth in damage.
const PLUCK: i64 = 3;
const KILL: i64 = 12;

pub type Tactic = fn(&Fight, &Hero, &Satchel, &Tables) -> (Order, usize);

pub fn only_attack(fight: &Fight, _: &Hero, _: &Satchel, _: &Tables) -> (Order, usize) {
    (Order::Move("attack".into()), fight.foes().last().unwrap())
}

/// Defends when warned, heals when low, and else does whatever does the most harm now.
pub fn attentive(fight: &Fight, hero: &Hero, satchel: &Satchel, tables: &Tables) -> (Order, usize) {
    let wren = &fight.fighters[0];
    if fight.foes().any(|foe| fight.fighters[foe].next_move(tables).is_some_and(|it| it.heavy)) {
        return (Order::Move("defend".into()), 0);
    }
    let skills = hero.skills(tables).map(|(id, it)| (Order::Move(id.into()), &it.action));
    let skills: Vec<_> = skills.filter(|(it, _)| fight.allows(it, satchel, tables)).collect();
    if wren.health * 5 < wren.full_health * 2 {
        let items = satchel
            .contents(tables)
            .map(|(stack, it)| (Order::Item(stack.item.clone()), &it.action));
        let cures = items.chain(skills.iter().cloned()).filter(|(_, it)| it.heals > 0);
        if let Some((cure, _)) = cures.max_by_key(|(_, it)| it.heals) {
            return (cure, 0);
        }
    }
    let worth = |(order, target): &(Order, usize)| {
        let (mut after, satchel, rng) = (fight.clone(), &mut satchel.clone(), &mut Rng::new(1));
        after.obey(order, *target, &mut Arena { tables, satchel, rng });
        let health = |who: usize| i64::from(after.fighters[who].health);
        let foes: i64 = after.foes().map(|foe| health(foe) + KILL).sum();
        health(0) - foes + PLUCK * i64::from(after.pluck)
    };
    let blows = skills.into_iter().filter(|(_, it)| it.harms()).map(|(order, _)| order);
    let blows = blows.chain([Order::Move("attack".into())]);
    let options = blows.flat_map(|order| fight.foes().map(move |foe| (order.clone(), foe)));
    options.max_by_key(worth).unwrap()
}

/// Plays a whole fight by the rules alone.
pub fn fight_out(
    encounter: &str,
    hero: &Hero,
    satchel: &Satchel,
    tactic: Tactic,
    tables: &Tables,
    seed: u64,
) -> Outcome {
    let arena = &mut Arena { tables, satchel: &mut satchel.clone(), rng: &mut Rng::new(seed) };
    let mut fight = Fight::new(encounter, hero, arena);
    for _ in 0..2000 {
        if let Some(outcome) = fight.outcome() {
            return outcome;
        }
        fight.advance(arena);
        if fight.awaits_order {
            let (order, target) = tactic(&fight, hero, arena.satchel, tables);
            fight.obey(&order, target, arena);
        }
    }
    panic!("the fight with {encounter} does not end");
}
