//! Where dialogue, translation and saves meet the world.

use super::{Setup, SharedByScenes, Simulation, World};
use crate::command::Command;
use crate::cx::Saving;
use crate::dialogue::Talks;
use crate::save::{Answer, Marks, kept_slot_name, slot_name};
use crate::{Content, Cx, Data, Entity, Error, Game, Name, Request};
use alloc::sync::Arc;

/// Their state, which outlives scenes.
#[derive(Clone, Default, Data)]
pub(crate) struct Story<State, Stored> {
    /// Empty for the default language.
    pub(crate) language: Name,
    pub(crate) talks: Talks,
    pub(crate) marks: Marks,
    pub(crate) saves: Saving<State, Stored>,
    /// How many lists of effects are running, one inside the other.
    pub(crate) effects_running: u32,
}

impl<G: Game> World<G> {
    /// The game's [tables](crate::Catalog).
    pub fn catalog(&self) -> &G::Catalog {
        &self.sim.catalog
    }

    /// Puts content that was read again in place of the old. A talk whose node has changed ends.
    /// Sprites keep their numbers only if `content` has the same ones.
    pub(super) fn set_content(&mut self, content: Arc<Content>) {
        self.sim.catalog = Arc::new(content.typed_tables::<G>().0);
        let before = core::mem::replace(&mut self.sim.shared.content, content);
        self.with(|cx| cx.refresh_talk(&before.dialogues));
    }

    pub(crate) fn shared(&self) -> &SharedByScenes<G> {
        &self.sim.shared
    }
}

impl<G: Game> Simulation<G> {
    pub(super) fn init_story(&mut self, setup: &Setup) {
        self.catalog = Arc::new(setup.content.typed_tables::<G>().0);
        let mut cx = self.cx();
        if let Some(Err(error)) = setup.language.as_ref().map(|code| cx.set_language(code)) {
            cx.warn(error);
        }
        cx.set_text_speed(setup.text_speed.unwrap_or(cx.text_speed()));
        // They came from the player's settings, and need not go back there.
        cx.shared.requests.retain(|request| !matches!(request, Request::Command(_)));
    }

    /// Takes the steps of talks and saves that are due, and then the changes of scene. Each may
    /// give the others more to do.
    pub(super) fn update_story_and_scenes(&mut self) {
        /// Rounds. What is still left after them waits for the next tick.
        const MAX_ROUNDS: usize = 64;
        for _ in 0..MAX_ROUNDS {
            let story = &self.shared.story;
            if !self.is_loading()
                && (story.talks.is_open_or_queued() || story.saves.has_queued_requests())
            {
                self.cx().run_talks();
                self.remove_destroyed();
                self.cx().process_save_requests();
                self.remove_destroyed();
            }
            if self.shared.pending.scene_changes.is_empty() {
                break;
            }
            self.cx().clear_stage();
            self.change_scenes();
            if self.is_loading() {
                break;
            }
        }
        self.shared.report_misses();
    }

    /// Shows the dialogue box for this tick.
    pub(super) fn update_dialogue(&mut self) {
        if self.shared.story.talks.is_open_or_queued() {
            self.cx().refresh_keys();
            self.cx().play_directions();
            self.cx().run_talks();
            self.cx().show_dialogue_box();
            self.settle();
        }
    }

    pub(super) fn provide_save(&mut self, answer: Answer) -> Result<(), Error> {
        let covered = self.covered.len();
        self.begin_named("saving or loading", "");
        let result = self.cx().take_save_answer(answer, covered);
        self.end_cause();
        self.apply_deferred();
        result
    }

    /// Completes the load of a save, if that is what a map was entered for.
    pub(super) fn finish_save_load(&mut self, result: Result<(), Error>) -> Result<(), Error> {
        if !self.shared.story.saves.is_loading_save() {
            return result;
        }
        self.settle();
        let left = self.cx().continue_load(result)?;
        for scene in self.covered.drain(..left).collect::<alloc::vec::Vec<_>>() {
            self.leave(scene, false);
        }
        Ok(())
    }

    pub(super) fn resend_save_request(&mut self) {
        self.shared.requests.extend(self.shared.story.saves.awaited.clone().map(Request::Save));
    }
}

impl<G: Game> Cx<'_, G> {
    pub(super) fn story_command(&mut self, command: &Command) -> Result<(), Error> {
        let has = |index| command.argument(index).is_some();
        match command.name() {
            "talk" => {
                let named = |name| {
                    self.find(name)
                        .ok_or_else(|| Error::new(format_args!("no entity is named {name:?}")))
                };
                let with = if has(1) { named(command.text(1)?)?.entity() } else { Entity::NONE };
                self.queue_talk(command.text(0)?, with)?;
            }
            "answer" if has(0) => {
                self.answer((command.number_in(0, 1.0..=1000.0)? - 1.0) as usize)?
            }
            "answer" => self.answer(0)?,
            "language" => self.set_language(command.text(0)?)?,
            "text_speed" => self.set_text_speed(command.number_in(0, 0.0..=1000.0)?),
            "save" => self.save(&slot_name(command.text(0)?)?),
            _ if !has(1) => self.load(&kept_slot_name(command.text(0)?)?),
            _ => match command.text(1)? {
                "previous" => self.load_previous(&slot_name(command.text(0)?)?),
                other => return Err(Error::unknown("save of a slot", other, ["previous"])),
            },
        }
        Ok(())
    }
}
