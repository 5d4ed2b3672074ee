//! What must hold whatever a player presses, for `--monkey`.

use crate::World;
use crate::battle::Referee;
use crate::progress::global;
use crate::tables::Category;
use miniflow_core::prelude::*;

const WINDOWS: [&str; 23] = [
    "title",
    "pause",
    "satchel",
    "item",
    "items",
    "deal",
    "journal",
    "map",
    "log",
    "shop",
    "save",
    "load",
    "settings",
    "question",
    "dialogue",
    "orders",
    "skills",
    "targets",
    "spoils",
    "defeat",
    "game_over",
    "credits",
    "the_end",
];

pub fn invariants(world: &World, watch: &mut Watch) {
    let (state, tables) = (world.state(), world.catalog());
    let (hero, satchel) = (&state.hero, &state.satchel);
    // Gold and counts are unsigned, so one that went below 0 would be enormous.
    watch.require(i32::try_from(satchel.gold).is_ok(), "gold is never negative");
    let is_valid = |count: u32| count > 0 && i32::try_from(count).is_ok();
    watch.require(satchel.stacks.iter().all(|it| is_valid(it.count)), "each stack holds something");
    watch
        .require((1..=hero.full_health(tables)).contains(&hero.health), "health is from 1 to full");
    for slot in [Category::Weapon, Category::Armor, Category::Charm] {
        let worn = satchel.worn(tables).filter(|(_, item)| item.category == slot);
        watch.require(worn.count() <= 1, "one item of a category is worn at most");
    }
    if let Some(player) = world.find("player") {
        watch.require(!world.is_in_wall(player), "the player is never inside a wall");
    }
    if world.level().is_none() || world.is_talking() || !state.screens.is_empty() {
        watch.needs_way_out();
    }
    // The autosave at the door is written in the tick that enters, before the dungeon's clock runs.
    let is_dungeon = tables.places.get(world.scene_name()).is_some_and(|place| place.dungeon);
    let is_cleared = world.globals().is_on(&global("cleared", world.scene_name()));
    let is_inside = is_dungeon && !is_cleared && world.time().seconds() > 0.0;
    watch.require(
        !(is_inside && watch.has_saved()),
        "nothing is saved in a dungeon until it is cleared",
    );
}

pub fn coverage(world: &World, watch: &mut Watch) {
    if watch.is_first() {
        world.catalog().enemies.iter().for_each(|(id, _)| watch.expect("enemy", id));
        world.catalog().places.iter().for_each(|(id, _)| watch.expect("map", id));
        WINDOWS.into_iter().for_each(|name| watch.expect("window", name));
    }
    for (_, Referee { fight, .. }) in world.all::<Referee>() {
        fight.foes().for_each(|foe| watch.reach("enemy", &fight.fighters[foe].kind));
    }
}
