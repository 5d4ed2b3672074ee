//! When the game may be saved, and how a loaded save is fitted to the tables.

use super::globals::global;
use super::places;
use super::quests::{self, QuestState};
use crate::Cx;
use alloc::vec::Vec;
use miniflow_core::prelude::*;
use miniflow_core::save::Draft;

pub const AUTOSAVE: &str = "auto";
/// The autosave, and then the player's own.
pub const SLOTS: [&str; 4] = [AUTOSAVE, "1", "2", "3"];

/// What the list of slots shows of a save.
#[derive(Clone, Default, Data)]
pub struct Summary {
    pub place: Name,
    pub level: u32,
}

/// The key of the reason why Wren can neither save, sort nor discard here, if there is one.
pub fn restriction(cx: &Cx) -> Option<&'static str> {
    match cx.level() {
        None => Some("where.battle"),
        Some(_) => places::in_dungeon(cx).then_some("where.dungeon"),
    }
}

pub fn before_save(cx: &mut Cx, draft: &mut Draft) -> Result<(), Error> {
    if let Some(place) = restriction(cx) {
        return Err(Error::new(cx.text("saves.refused").with("where", cx.text(place))));
    }
    let summary =
        Summary { place: cx.scene_name().into(), level: cx.state.hero.level(cx.catalog()) as u32 };
    draft.summary = summary.to_value();
    Ok(())
}

pub fn autosave_if_due(cx: &mut Cx) {
    if cx.state.wants_autosave && restriction(cx).is_none() {
        cx.state.wants_autosave = false;
        cx.save(AUTOSAVE);
    }
}

/// Fits a loaded save to the tables, which may have changed since it was written.
pub fn after_load(cx: &mut Cx, dropped: &mut Vec<Error>) {
    let tables = cx.catalog();
    cx.state.visit = None;
    cx.state.wants_autosave = false;
    cx.state.hero.health = cx.state.hero.health.clamp(1, cx.state.hero.full_health(tables));
    cx.state.satchel.stacks.retain(|stack| {
        tables.items.find(&stack.item).map_err(|error| dropped.push(error)).is_ok()
            && stack.count > 0
    });
    for (id, quest) in tables.quests.iter() {
        let name = global("quest", id);
        if let QuestState::Unknown = quests::quest_state(cx, id, quest)
            && let Some(stage) = cx.globals.remove(&name)
        {
            dropped.push(Error::new(format_args!("quest {id} has no stage {stage}")));
        }
    }
}
