//! When the game may be saved, and how a loaded save is fitted to the tables.

use super::globals::global;
use super::places;
use super::quests::{self, QuestState};
use crate::Cx;
use alloc::{format, vec::Vec};
use miniflow_core::prelude::*;
use miniflow_core::save::Draft;

pub const AUTOSAVE: &str = "auto";
/// The autosave, and then the player's own.
pub const SLOTS: [&str; 4] = [AUTOSAVE, "1", "2", "3"];
/// The game's kinds in `assets/former_names.json`. A stage is written as `QUEST.STAGE`.
pub const ITEMS: &str = "items";
pub const STAGES: &str = "stages";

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

fn is_in_cleared_dungeon(cx: &Cx) -> bool {
    places::in_dungeon(cx) && cx.globals.is_on(&global("cleared", cx.scene_name()))
}

fn can_autosave(cx: &Cx) -> bool {
    restriction(cx).is_none() || is_in_cleared_dungeon(cx)
}

pub fn before_save(cx: &mut Cx, draft: &mut Draft) -> Result<(), Error> {
    if let Some(place) = restriction(cx).filter(|_| draft.slot != *AUTOSAVE || !can_autosave(cx)) {
        return Err(Error::new(cx.text("saves.refused").with("where", cx.text(place))));
    }
    let summary =
        Summary { place: cx.scene_name().into(), level: cx.state.hero.level(cx.catalog()) as u32 };
    draft.summary = summary.to_value();
    cx.state.saved_satchel = cx.state.satchel.state_hash();
    Ok(())
}

/// Saves now, or at the end of the talk, if Wren is where that can be done.
pub fn autosave(cx: &mut Cx) {
    if can_autosave(cx) {
        cx.state.wants_autosave = false;
        cx.save(AUTOSAVE);
    }
}

pub fn autosave_if_due(cx: &mut Cx) {
    // She has been told that what she finds here is hers, and cannot save by hand.
    let has_loot =
        is_in_cleared_dungeon(cx) && cx.state.satchel.state_hash() != cx.state.saved_satchel;
    if cx.state.wants_autosave || has_loot {
        autosave(cx);
    }
}

/// Fits a loaded save to the tables, which may have changed since it was written.
pub fn after_load(cx: &mut Cx, dropped: &mut Vec<Error>) {
    let tables = cx.catalog();
    cx.state.visit = None;
    cx.state.wants_autosave = false;
    cx.state.has_just_cleared = false;
    cx.state.hero.health = cx.state.hero.health.clamp(1, cx.state.hero.full_health(tables));
    for mut stack in core::mem::take(&mut cx.state.satchel.stacks) {
        stack.item = cx.content().current_name(ITEMS, &stack.item).into();
        let stacks = &mut cx.state.satchel.stacks;
        if let Err(error) = tables.items.find(&stack.item) {
            dropped.push(error);
        } else if let Some(same) = stacks.iter_mut().find(|it| it.item == stack.item) {
            same.count = same.count.saturating_add(stack.count);
            same.worn |= stack.worn;
        } else if stack.count > 0 {
            stacks.push(stack);
        }
    }
    cx.state.saved_satchel = cx.state.satchel.state_hash();
    for (number, (id, quest)) in tables.quests.iter().enumerate() {
        let name = global("quest", id);
        let Some(saved) = cx.globals.find(&name).map(|stage| format!("{id}.{stage}")) else {
            continue;
        };
        if let Some((_, stage)) = cx.content().current_name(STAGES, &saved).split_once('.') {
            let stage = Value::from(stage);
            cx.globals.set(&name, stage);
        }
        // A side quest can be begun again. For the main one, see `validate_load`.
        if number > 0
            && let QuestState::Unknown = quests::quest_state(cx, id, quest)
            && let Some(stage) = cx.globals.remove(&name)
        {
            dropped.push(Error::new(format_args!("quest {id} has no stage {stage}")));
        }
    }
}

/// A game whose main quest is at no stage could never be won.
pub fn validate_load(cx: &Cx) -> Result<(), Error> {
    let Some((id, quest)) = cx.catalog().quests.iter().next() else { return Ok(()) };
    let QuestState::Unknown = quests::quest_state(cx, id, quest) else { return Ok(()) };
    let stage = cx.globals.get(&global("quest", id)).as_str().unwrap_or_default();
    Err(Error::new(cx.text("saves.no_stage").with("stage", stage)))
}
