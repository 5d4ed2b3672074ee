//! Finds the ids in one table that another lacks.

use super::catalog::Tables;
use super::combat::{ATTACK, Action, DEFEND, FLEE, MAX_FOES};
use miniflow_core::content::Problems;
use miniflow_core::prelude::*;

impl Catalog for Tables {
    fn check(&self, problems: &mut Problems) {
        references(self, problems);
    }
}

fn require(holds: bool, message: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::new(message)) }
}

fn references(tables: &Tables, problems: &mut Problems) {
    let Tables { rules, items, shops, moves, enemies, encounters, quests, .. } = tables;
    let summoned = |action: &Action| action.summons.as_ref().map(|it| enemies.find(it)).transpose();

    let is_valid = rules.levels.first().is_some_and(|first| first.experience == 0)
        && rules.levels.is_sorted_by_key(|rank| rank.experience)
        && rules.levels.iter().all(|rank| rank.health > 0);
    let message = "levels start at 0 experience, rise, and each has some health";
    problems.check("rules.levels", require(is_valid, message));
    for id in [ATTACK, DEFEND, FLEE] {
        problems.check("moves", moves.find(id));
    }
    for (id, it) in moves.iter() {
        problems.check(format_args!("moves.{id}.action.summons"), summoned(&it.action));
        let is_matched = it.animation.motion.has_missile() == it.animation.missile.is_some();
        let message = "has a missile just if its motion is throw, stream, rain or storm";
        problems.check(format_args!("moves.{id}.animation"), require(is_matched, message));
    }
    for (id, it) in items.iter() {
        problems.check(format_args!("items.{id}.action.summons"), summoned(&it.action));
    }
    for (id, shop) in shops.iter() {
        if let Some(keeper) = &shop.keeper {
            problems.check(format_args!("shops.{id}.keeper"), rules.neighbors.find(keeper));
        }
        for (index, stock) in shop.stock.iter().enumerate() {
            problems.check(format_args!("shops.{id}.stock.{index}.item"), items.find(&stock.item));
        }
    }
    for (id, enemy) in enemies.iter() {
        let is_complete = enemy.health > 0 && !enemy.pattern.is_empty();
        problems.check(
            format_args!("enemies.{id}"),
            require(is_complete, "needs health and a pattern"),
        );
        for (field, pattern) in [("pattern", &enemy.pattern), ("cornered", &enemy.cornered)] {
            for (index, it) in pattern.iter().enumerate() {
                problems.check(format_args!("enemies.{id}.{field}.{index}"), moves.find(it));
            }
        }
        for (field, reaction) in
            [("when_woken", &enemy.when_woken), ("when_short", &enemy.when_short)]
        {
            if let Some(reaction) = reaction {
                problems.check(format_args!("enemies.{id}.{field}"), moves.find(reaction));
            }
        }
        if let Some(item) = &enemy.drops {
            problems.check(format_args!("enemies.{id}.drops"), items.find(item));
        }
    }
    for (id, party) in encounters.iter() {
        let fits = (1..=MAX_FOES).contains(&party.foes.len());
        problems.check(format_args!("encounters.{id}.foes"), require(fits, "needs 1 to 3 foes"));
        for (field, foes) in [("foes", &party.foes), ("perhaps", &party.perhaps)] {
            for (index, foe) in foes.iter().enumerate() {
                problems.check(format_args!("encounters.{id}.{field}.{index}"), enemies.find(foe));
            }
        }
    }
    for (id, quest) in quests.iter() {
        let has_stages = quest.stages.iter().len() > 0;
        problems.check(format_args!("quests.{id}"), require(has_stages, "needs a stage"));
    }
}
