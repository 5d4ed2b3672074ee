//! How the screens answer what happens in the game: which notice shows, and which menu opens.

use super::hud::{self, notify};
use super::log::DialogueLog;
use super::slots::problem_label;
use super::stack::{Screen, open};
use super::{ending, title};
use crate::Cx;
use crate::events::{GameEvent, QuestChange};
use crate::progress::global;
use crate::progress::saves::AUTOSAVE;
use miniflow_core::prelude::*;
use miniflow_core::save::{Outcome, Problem};

/// Says that the dungeon's loot is kept, and offers the way out.
pub const WAY_OUT: &str = "things.way_out";

pub fn on_event(cx: &mut Cx, event: GameEvent) {
    match event {
        GameEvent::SceneEntered => hud::begin_scene(cx),
        GameEvent::PlaceEntered(place) => {
            hud::show_place_name(cx, &place.name);
            ending::enter_place(cx);
        }
        GameEvent::ItemGained { item, count, is_equipped } => {
            let text = cx.text(if is_equipped { "notice.wearing" } else { "notice.got" });
            notify(cx, &item.icon, text.with("item", cx.text(&item.name)).with("count", count));
        }
        GameEvent::CoinsGained(coins) => {
            notify(cx, "coin", cx.text("notice.earned").with("coins", coins));
        }
        GameEvent::HealthRestored => notify(cx, "heart", cx.text("notice.rested")),
        GameEvent::LikingChanged { neighbor, amount } => {
            let (icon, key) =
                if amount < 0 { ("frost", "notice.cooler") } else { ("heart", "notice.warmer") };
            notify(cx, icon, cx.text(key).with("name", cx.text(&global(neighbor, "name"))));
        }
        GameEvent::QuestChanged(quest, change) => {
            let key = match change {
                QuestChange::Started => "notice.quest_new",
                QuestChange::Advanced => "notice.quest_step",
                QuestChange::Completed => "notice.quest_done",
            };
            notify(cx, "journal", cx.text(key).with("quest", cx.text(&quest.name)));
        }
        GameEvent::GateMovedOffScreen { is_open } => {
            let key = if is_open { "notice.gate_opens" } else { "notice.gate_shuts" };
            notify(cx, "key", cx.text(key));
        }
        GameEvent::DungeonExitRequested => open(cx, Screen::ConfirmLeaving),
        GameEvent::PauseRequested => open(cx, Screen::Pause),
        GameEvent::BattleLost { respawn, in_dungeon } => {
            // They may tell of loot that she has just lost.
            hud::forget_notices(cx);
            cx.switch_scene(title::GameOver { wakes_at: respawn, in_dungeon });
        }
    }
}

pub fn on_save_outcome(cx: &mut Cx, slot: &str, outcome: &Outcome) {
    let save_error = |message: &str, reason: &str, has_previous| Screen::SaveError {
        slot: slot.into(),
        message: message.into(),
        reason: reason.into(),
        has_previous,
    };
    if slot == AUTOSAVE
        && core::mem::take(&mut cx.state.has_just_cleared)
        && *outcome == Outcome::Saved
    {
        cx.talk(WAY_OUT, Entity::NONE);
    }
    if let Outcome::Loaded { .. } = outcome {
        cx.state.log = DialogueLog::default();
    }
    match outcome {
        Outcome::Saved if slot == AUTOSAVE => {
            notify(cx, "satchel", cx.text("notice.autosaved"));
        }
        Outcome::Saved => {
            cx.play("save");
            notify(cx, "satchel", cx.text("notice.saved"));
        }
        Outcome::Refused(why) => notify(cx, "satchel", why),
        Outcome::NotSaved(_) if slot == AUTOSAVE => {
            notify(cx, "satchel", cx.text("saves.not_saved"));
        }
        Outcome::NotSaved(_) => open(cx, save_error("saves.not_saved", "", false)),
        Outcome::NotLoaded { why, problem, has_previous, .. } => {
            let reason = if *problem == Problem::Unusable { why.message() } else { "" };
            open(cx, save_error(problem_label(*problem), reason, *has_previous));
        }
        Outcome::Loaded { dropped, .. } if !dropped.is_empty() => {
            notify(cx, "satchel", cx.text("notice.dropped").with("count", dropped.len() as u32));
        }
        _ => {}
    }
}

pub fn on_talk_ended(cx: &mut Cx, node: &str) {
    cx.state.log.end_talk();
    if node == title::OPENING {
        cx.state.log.forget_earlier_talks();
    } else if node == ending::SPRING {
        cx.spawn(ending::Postscript::default(), Vec2::ZERO);
    }
}
