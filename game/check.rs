//! The game's own rules for `miniflow check`: what its tables and commands name must exist.

use crate::progress::places::{OVERWORLD, SNOW_MUSIC, SNOWING, TURN_MUSIC};
use crate::progress::quests::DONE;
use crate::progress::saves::{ITEMS, STAGES};
use crate::screens::{WAY_OUT, ending, title};
use crate::tables::{Action, Tables};
use crate::ui::sheets::check_tags;
use crate::{Rpg, battle, map};
use alloc::format;
use miniflow_core::command::Command;
use miniflow_core::prelude::*;

/// The globals that the game's code sets.
const GLOBALS: [&str; 14] = [
    "quest.*",
    "likes.*",
    "cleared.*",
    "visited.*",
    "killed.*",
    "weakness.*",
    "enemies_killed",
    "battles_won",
    "defeats",
    "chests_opened",
    "paces",
    "opened_menu",
    "pushed_ice",
    "game_won",
];

pub fn check_all(check: &mut Check<Rpg>) {
    let tables = check.catalog();
    check.sets(SNOWING);
    check.start(OVERWORLD);
    check.reach(map::reach::TALK_RANGE);
    // Nothing uses it, but released saves hold it.
    check.sets("opened_shop");
    GLOBALS.into_iter().for_each(|name| check.sets(name));
    for node in [title::OPENING, ending::HOMECOMING, ending::SPRING, map::ice::BELL_TALK, WAY_OUT] {
        check.talk(node);
    }
    [TURN_MUSIC, SNOW_MUSIC].iter().for_each(|it| check.sound(it));
    items_and_enemies(check, tables);
    quests(check, tables);
    check.renames(ITEMS, |id| tables.items.get(id).is_some());
    check.renames(STAGES, |name| {
        let (id, stage) = name.split_once('.').unwrap_or_default();
        tables
            .quests
            .get(id)
            .is_some_and(|quest| stage == DONE || quest.stages.get(stage).is_some())
    });
    for (id, place) in tables.places.iter() {
        check.at(format_args!("places.{id}"), |check| {
            check.sound(&place.music);
            place.backdrop.iter().for_each(|sheet| check_tags(check, sheet, &["idle"]));
            if place.dungeon {
                check.door(place.outside.as_deref().unwrap_or(OVERWORLD), &format!("{id}_door"));
            }
        });
    }
    for (id, event) in tables.events.iter() {
        check.at(format_args!("events.{id}.talk"), |check| check.talk(&event.talk));
    }
    for (id, portrait) in tables.rules.neighbors.iter() {
        check.at(format_args!("rules.neighbors.{id}"), |check| {
            check_tags(check, portrait, &["idle"])
        });
    }
}

fn items_and_enemies(check: &mut Check<Rpg>, tables: &Tables) {
    let action = |check: &mut Check<Rpg>, action: &Action| {
        action.effect.iter().for_each(|tag| check_tags(check, "effects", &[tag]));
        action.sound.iter().for_each(|sound| check.sound(sound));
    };
    for (id, item) in tables.items.iter() {
        check
            .at(format_args!("items.{id}.icon"), |check| check_tags(check, "icons", &[&item.icon]));
        check.at(format_args!("items.{id}.action"), |check| action(check, &item.action));
    }
    for (id, it) in tables.moves.iter() {
        check.at(format_args!("moves.{id}.action"), |check| action(check, &it.action));
    }
    battle::check_art(check, tables);
}

/// Something must lead to each stage, and to each quest's end.
fn quests(check: &mut Check<Rpg>, tables: &Tables) {
    for (number, (id, quest)) in tables.quests.iter().enumerate() {
        let mut names = quest.stages.iter().map(|(name, _)| name).chain([DONE]);
        if let Some(first) = names.next().filter(|_| number > 0) {
            check.at(format_args!("quests.{id}"), |check| {
                check.expect(
                    format_args!("{id}.{first}"),
                    format_args!("nothing gives: quest {id} {first}"),
                );
            });
        }
        for ((name, stage), next) in quest.stages.iter().zip(names) {
            check.at(format_args!("quests.{id}.stages.{name}"), |check| {
                stage.at.iter().for_each(|object| check.entity(object));
                if stage.until.is_none() {
                    let why = format_args!(
                        "nothing advances this stage; it needs \"until\", or: quest {id} {next}"
                    );
                    check.expect(format_args!("{id}.{next}"), why);
                }
            });
        }
    }
}

pub fn command(check: &mut Check<Rpg>, command: &Command) {
    let (tables, id) = (check.catalog(), command.text(0).unwrap_or_default());
    match command.name() {
        "give" | "take" => _ = check.report(tables.items.find(id)),
        "like" => _ = check.report(tables.rules.neighbors.find(id)),
        "shop" => _ = check.report(tables.shops.find(id)),
        "fight" => _ = check.report(tables.encounters.find(id)),
        "sound" => check.sound(id),
        "music" if !matches!(id, "" | map::staging::SILENCE) => check.sound(id),
        "enter_dungeon" if check.report(tables.places.find(id)).is_some() => {
            check.door(&format!("levels/{id}.tmj"), "entrance");
        }
        "quest" => {
            let stage = command.text(1).unwrap_or_default();
            if let Some(quest) = check.report(tables.quests.find(id)).filter(|_| stage != DONE) {
                check.report(quest.stages.find(stage));
            }
            check.fulfill(format_args!("{id}.{stage}"));
        }
        _ => {}
    }
}
