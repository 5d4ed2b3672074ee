//! What recording and replaying need of a world, beyond what any owner does with it.

use super::{Tick, World};
use crate::command::Command;
use crate::scene::Source;
use crate::{Error, Game, Value};
use alloc::{collections::VecDeque, string::String};

impl<G: Game> World<G> {
    /// Whether the `pause` or `step` command has stopped the ticks.
    pub fn is_paused(&self) -> bool {
        self.controls.paused
    }

    /// Stops the ticks or lets them go on, as the `pause` command does.
    #[doc(hidden)]
    pub fn set_paused(&mut self, paused: bool) {
        (self.controls.paused, self.controls.steps) = (paused, 0);
    }

    /// Whether a pause lets a tick pass now, which then counts as one of `step`'s. It is for an
    /// owner that [plays a log](crate::replay::Log::play) in place of calling `tick`.
    #[doc(hidden)]
    pub fn take_turn(&mut self) -> bool {
        let is_due = !self.is_held();
        self.controls.steps = self.controls.steps.saturating_sub(1);
        is_due
    }

    /// Paused, with no step left to take.
    pub(crate) fn is_held(&self) -> bool {
        self.controls.paused && self.controls.steps == 0
    }

    pub(crate) fn force_tick(&mut self) -> Tick {
        let paused = core::mem::take(&mut self.controls.paused);
        let tick = self.tick();
        self.controls.paused = paused;
        tick
    }

    pub(crate) fn is_loading(&self) -> bool {
        self.sim.is_loading()
    }

    pub(crate) fn awaited_level(&self) -> Option<String> {
        let shared = &self.sim.shared;
        match &shared.pending.scene_changes.front().filter(|_| shared.awaits_level)?.to {
            Source::Map(map) => Some(shared.content.map_path(&map.path)),
            _ => None,
        }
    }

    pub(crate) fn queue(&mut self) -> &mut VecDeque<Command> {
        &mut self.controls.queue
    }

    /// Makes a request of what came of a queued command.
    pub(crate) fn report_result(&mut self, answer: Result<Option<Value>, Error>) {
        self.sim.answer(answer);
    }
}
