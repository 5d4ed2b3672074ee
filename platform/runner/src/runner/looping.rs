//! A stretch of play that repeats with the same input.

use super::Runner;
use crate::game::AnyWorld;
use miniflow_core::Data;
use miniflow_core::command::Command;

pub(super) struct Loop {
    /// The world as the stretch begins. Content is reloaded into it too.
    pub start: Box<dyn AnyWorld>,
    pub script: LoopScript,
}

/// What a loop does from its start.
#[derive(Clone, Default, Data)]
pub(super) struct LoopScript {
    /// Each after the tick of this number.
    commands: Vec<(u64, Command)>,
    /// The tick after which it begins again. There is none while it is being marked.
    end: Option<u64>,
    /// The tick whose commands have been given.
    pub given: Option<u64>,
    /// Those of them that are still to run, the next one last.
    due: Vec<Command>,
}

impl Runner {
    pub(super) fn is_looping(&self) -> bool {
        self.stretch.as_ref().is_some_and(|it| it.script.end.is_some())
    }

    /// Marks where a stretch begins, or where it ends, and then it loops.
    pub(super) fn mark_loop(&mut self) {
        let tick = self.tick_count();
        match &mut self.stretch {
            Some(Loop { start, script }) if script.end.is_none() && tick > start.time().tick() => {
                script.end = Some(tick);
                log::info!("looping from tick {} to {tick}", start.time().tick());
                self.show_loop();
            }
            _ => {
                self.end_loop();
                log::info!("a loop begins at tick {tick}");
                let (start, script) = (self.world.snapshot(), LoopScript::default());
                self.stretch = Some(Loop { start, script });
                self.show_loop();
            }
        }
    }

    /// Gives the controls back.
    pub(super) fn end_loop(&mut self) {
        if self.stretch.take().is_some_and(|it| it.script.end.is_some()) {
            log::info!("the loop has ended at tick {}", self.tick_count());
            self.held.changes_for(self.world.input()).iter().for_each(|it| _ = self.run_logged(it));
        }
        self.show_loop();
    }

    pub(super) fn show_loop(&mut self) {
        self.saves.discards_writes = self.is_looping();
        self.tools.banner.status = match &self.stretch {
            _ if self.is_looping() => "Looping. F8 gives the controls back",
            Some(_) => "Marking a loop. F7 ends it and repeats it",
            None => "",
        };
        self.frames.is_outdated = true;
    }

    /// Keeps a command that enters the world while a loop is being marked.
    pub(super) fn note_for_loop(&mut self, command: &Command) {
        if let Some(Loop { script: LoopScript { commands, end: None, .. }, .. }) = &mut self.stretch
        {
            commands.push((self.world.time().tick(), command.clone()));
        }
    }

    /// After a rewind, what was marked later than now has not happened.
    pub(super) fn rewind_loop(&mut self) {
        let (now, is_marking) = (self.tick_count(), !self.is_looping());
        if let Some(Loop { start, script }) = self.stretch.as_mut().filter(|_| is_marking) {
            script.commands.retain(|(tick, _)| *tick < now);
            if now < start.time().tick() {
                self.end_loop();
            }
        }
    }

    /// Before a tick: gives the loop's next command or goes back to its start, and says whether it
    /// did either.
    pub(super) fn serve_loop(&mut self) -> bool {
        let now = self.tick_count();
        // A world that stands in its past must keep its future.
        let is_held = self.world.is_paused() && self.journal.at.is_some();
        let Some(Loop { start, script }) = self.stretch.as_mut().filter(|_| !is_held) else {
            return false;
        };
        let Some(end) = script.end else { return false };
        if now >= end {
            script.given = None;
            self.world.restore(&**start);
            self.scripts.rewind(now, start.time().tick());
            self.restart_log();
            return true;
        }
        if script.given.replace(now) != Some(now) {
            let own = script.commands.iter().rev().filter(|(tick, _)| *tick == now);
            script.due = own.map(|(_, command)| command.clone()).collect();
        }
        let Some(command) = script.due.pop() else { return false };
        // If it fails, it did so when it was marked.
        _ = self.run_logged(&command);
        true
    }
}
