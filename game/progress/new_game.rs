//! The state that a new game starts in.

use super::globals::global;
use crate::Cx;

/// Sets up a new game.
pub fn begin(cx: &mut Cx) {
    let tables = cx.catalog();
    cx.forget_progress();
    cx.state.visit = None;
    cx.state.wants_autosave = false;
    cx.state.has_just_cleared = false;
    cx.state.hero.heal(u32::MAX, tables);
    cx.state.satchel.gold = tables.rules.starting_gold;
    cx.state.next_event = tables.rules.paces_between_events.0.into();
    if let Some((id, quest)) = tables.quests.iter().next()
        && let Some((stage, _)) = quest.stages.iter().next()
    {
        cx.globals.set(&global("quest", id), stage);
        cx.state.active_quest = id.into();
    }
}
