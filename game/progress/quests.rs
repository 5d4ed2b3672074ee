//! Quests. The global `:quest.ID` holds the name of a quest's stage, and in the end `done`.

use super::globals::global;
use crate::Cx;
use crate::events::{self, GameEvent, QuestChange};
use crate::tables::{Quest, Stage};
use miniflow_core::prelude::*;

pub const DONE: &str = "done";

pub enum QuestState<'t> {
    Unknown,
    /// With the number of stages that lie behind.
    At(usize, &'t Stage),
    Done,
}

pub fn quest_state<'t>(cx: &Cx, id: &str, quest: &'t Quest) -> QuestState<'t> {
    match cx.globals.get(&global("quest", id)) {
        Value::Text(stage) if stage == DONE => QuestState::Done,
        Value::Text(stage) => (quest.stages.position(stage).zip(quest.stages.get(stage)))
            .map_or(QuestState::Unknown, |(index, stage)| QuestState::At(index, stage)),
        _ => QuestState::Unknown,
    }
}

/// Moves a quest to a stage, or with `done` ends it and gives its reward.
#[command(cheat)]
pub fn quest(cx: &mut Cx, id: Name, stage: Name) -> Result<(), Error> {
    let quest = cx.catalog().quests.find(&id)?;
    if stage != *DONE {
        quest.stages.find(&stage)?;
    }
    move_to(cx, &id, quest, &stage);
    Ok(())
}

fn move_to(cx: &mut Cx, id: &str, quest: &Quest, stage: &str) {
    let change = match (quest_state(cx, id, quest), stage) {
        (QuestState::Done, _) => return,
        (_, DONE) => QuestChange::Completed,
        (QuestState::Unknown, _) => QuestChange::Started,
        (QuestState::At(..), _) => QuestChange::Advanced,
    };
    cx.globals.set(&global("quest", id), stage);
    cx.state.wants_autosave = true;
    cx.play("quest");
    events::send(cx, GameEvent::QuestChanged(quest, change));
    if stage == DONE {
        cx.apply(&quest.reward);
    }
}

/// Moves on each quest whose stage is fulfilled, and keeps the active quest an open one.
pub fn advance(cx: &mut Cx) {
    let (mut first_open, mut is_active_open) = (None, false);
    for (id, quest) in cx.catalog().quests.iter() {
        let QuestState::At(index, stage) = quest_state(cx, id, quest) else { continue };
        first_open = first_open.or(Some(id));
        is_active_open |= cx.state.active_quest == *id;
        if stage.until.as_ref().is_some_and(|until| cx.holds(until)) {
            let next = quest.stages.iter().nth(index + 1);
            move_to(cx, id, quest, next.map_or(DONE, |(name, _)| name));
        }
    }
    if !is_active_open {
        cx.state.active_quest = first_open.unwrap_or_default().into();
    }
}
