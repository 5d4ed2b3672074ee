//! Going into a dungeon, and the three ways out: cleared, early and beaten.

use super::globals::global;
use super::places::{self, OVERWORLD};
use super::satchel::Satchel;
use super::saves;
use crate::Cx;
use crate::events::{self, GameEvent};
use alloc::format;
use miniflow_core::prelude::*;
use miniflow_core::save::Checkpoint;

/// Prefixes of the globals that a failed visit does not undo: Wren's record, and what she has learned.
const KEPT: [&str; 8] = [
    "enemies_killed",
    "killed.",
    "battles_won",
    "defeats",
    "paces",
    "weakness.",
    "timed.",
    "visited.",
];

/// How things stood at the door of a dungeon that is not yet cleared.
#[derive(Clone, Default, Data)]
pub struct Visit {
    pub dungeon: Name,
    satchel: Satchel,
    world: Checkpoint,
}

fn door(cx: &Cx, dungeon: &str) -> Map {
    let outside = cx.catalog().places.get(dungeon).and_then(|place| place.outside.as_deref());
    Map::new(outside.unwrap_or(OVERWORLD)).at(&format!("{dungeon}_door"))
}

/// Saves at a dungeon's door, and goes in.
#[command(cheat)]
pub fn enter_dungeon(cx: &mut Cx, dungeon: Name) -> Result<(), Error> {
    cx.catalog().places.find(&dungeon)?;
    // Loading must not put her back on the threshold.
    if let (Some(player), Some(door)) = (cx.find("player"), cx.find(&format!("{dungeon}_door"))) {
        player.teleport(door.position());
    }
    cx.save(saves::AUTOSAVE);
    cx.switch_scene(Map::new(&format!("levels/{dungeon}.tmj")).at("entrance"));
    Ok(())
}

/// Starts a visit on arriving in a dungeon, and gives up one that was left by any other way.
pub fn arrive(cx: &mut Cx) {
    let here = Name::from(cx.scene_name());
    if let Some(left) = cx.state.visit.as_ref().filter(|visit| visit.dungeon != here) {
        let door = door(cx, &left.dungeon);
        undo_visit(cx);
        cx.switch_scene(door);
    } else if places::in_dungeon(cx)
        && cx.state.visit.is_none()
        && !cx.globals.is_on(&global("cleared", &here))
    {
        let (satchel, world) = (cx.state.satchel.clone(), cx.checkpoint());
        cx.state.visit = Some(Visit { dungeon: here, satchel, world });
    }
}

/// Makes all that has happened in this dungeon last.
#[command(cheat)]
pub fn clear_dungeon(cx: &mut Cx) {
    if let Some(visit) = cx.state.visit.take() {
        cx.globals.set(&global("cleared", &visit.dungeon), 1);
        cx.state.has_just_cleared = cx.is_talking();
        saves::autosave(cx);
    }
}

/// Leaves the dungeon, after a warning if it is not cleared.
#[command]
pub fn leave_dungeon(cx: &mut Cx) {
    if cx.state.visit.is_some() && places::in_dungeon(cx) {
        events::send(cx, GameEvent::DungeonExitRequested);
    } else {
        exit_dungeon(cx);
    }
}

pub fn exit_dungeon(cx: &mut Cx) {
    if places::in_dungeon(cx) {
        undo_visit(cx);
        cx.state.wants_autosave = true;
        cx.switch_scene(door(cx, cx.scene_name()));
    }
}

/// Applies the penalty for a fight lost in `place`, and returns where Wren respawns.
pub fn lose(cx: &mut Cx, place: &str) -> Map {
    let tables = cx.catalog();
    undo_visit(cx);
    cx.globals.add("defeats", 1);
    cx.state.hero.heal(u32::MAX, tables);
    match tables.places.get(place) {
        Some(it) if it.dungeon => door(cx, place),
        _ => Map::new(OVERWORLD).at("inn_door"),
    }
}

fn undo_visit(cx: &mut Cx) {
    let Some(mut visit) = cx.state.visit.take() else { return };
    let is_kept = |name: &str| KEPT.iter().any(|start| name.starts_with(start));
    for (name, value) in cx.globals.iter().filter(|(name, _)| is_kept(name)) {
        visit.world.globals.set(name, value.clone());
    }
    cx.restore(&visit.world);
    cx.state.satchel = visit.satchel;
}
