//! Moves the world along its log: recording, replaying, rewinding and seeking.

use super::Runner;
use super::sandbox::Failure;
use crate::{HAS_TOOLS, Options, Request};
use miniflow_core::command::{Command, Kind};
use miniflow_core::frame::Frame;
use miniflow_core::replay::{Cursor, Ending, Log, Watch};
use miniflow_core::{Error, Loaded, Tick, Value, save};
use std::path::Path;

impl Runner {
    /// Hands over what is new in the file of `--record`: its path, an offset, and the bytes from
    /// there to the file's end. After an error the recording is over.
    pub fn flush_recording(
        &mut self,
        write: &mut impl FnMut(&Path, u64, &[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some(path) = &self.run.options.record else { return Ok(()) };
        self.journal.flush(&mut |offset, bytes| write(path, offset, bytes))
    }

    /// Whether the file of `--record` is still being written.
    pub fn is_recording(&self) -> bool {
        self.journal.is_recording()
    }

    /// After a panic, ends the recording and gives the file of a replay that leads to it. There is
    /// none for a run that was itself a replay.
    pub fn crash_replay(&mut self) -> Option<Vec<u8>> {
        std::mem::take(&mut self.journal.reports_panic).then(|| {
            self.journal.close(None, Ending::Panic);
            self.journal.to_file(&self.journal.log)
        })
    }

    /// Runs a command of the simulation's, and keeps it in the log.
    pub(super) fn run_logged(&mut self, command: &Command) -> Result<Option<Value>, Error> {
        if Log::keeps(command) && self.journal.is_replaying() {
            let problem = format_args!("{}: a replay cannot be changed", command.name());
            return if command.kind() == Kind::Input { Ok(None) } else { Err(Error::new(problem)) };
        } else if !Log::keeps(command) {
            return self.world.run(&mut self.journal.log, command);
        }
        self.go_live();
        self.note_for_loop(command);
        self.prepare_twin();
        let answer = self.world.run(&mut self.journal.log, command);
        self.verify(format_args!("the command `{command}`"), |twin, log, _| {
            _ = twin.run(log, command)
        });
        answer
    }

    /// Gives the world an answer, and keeps it in the log.
    pub(super) fn provide(&mut self, loaded: Loaded) -> Result<(), Error> {
        self.go_live();
        self.frames.is_outdated = true;
        if let Loaded::Save(save::Answer::Written(_) | save::Answer::NotWritten(..)) = loaded {
            self.saves.writes.pop_front();
        }
        self.prepare_twin();
        let again = self.twin.is_some().then(|| loaded.clone());
        let result = self.world.provide(&mut self.journal.log, loaded);
        self.verify("loading", |twin, log, _| _ = again.map(|it| twin.provide(log, it)));
        result
    }

    /// Runs a tick, which is the log's next or a new one.
    pub(super) fn tick_world(&mut self) -> Result<Tick, Error> {
        if !self.journal.is_replaying() && !self.world.is_paused() {
            self.go_live();
        }
        let Some(cursor) = self.journal.at else {
            self.prepare_twin();
            let tick = self.world.tick(&mut self.journal.log);
            if tick == Tick::Ran {
                self.verify("the tick", |twin, log, _| _ = twin.tick(log));
            }
            return Ok(tick);
        };
        if cursor.tick() == self.journal.last_tick() || !self.world.take_turn() {
            return Ok(Tick::Paused);
        }
        self.play_to(cursor.tick() + 1, true).map(|()| Tick::Ran)
    }

    /// Offers the timeline the world, which waits for nothing.
    pub(super) fn offer_snapshot(&mut self) {
        if let Some(timeline) = self.timeline.as_mut().filter(|_| self.saves.writes.is_empty()) {
            timeline.offer(&*self.world, self.journal.at.unwrap_or(self.journal.log.end()));
        }
    }

    /// Puts the state that a replay begins with in place of the game's start.
    pub(super) fn import_start(&mut self, state: &[u8]) -> Result<(), Error> {
        let imported = crate::state::from_bytes(state)
            .and_then(|state| self.world.import(&state, &|path| self.run.map(path)));
        let file = self.run.options.replay.clone().unwrap_or_default();
        for loss in imported.map_err(|error| error.in_file(file.display()))? {
            log::warn!("{}", loss.in_file(file.display()));
        }
        Ok(())
    }

    /// Plays what a replay holds from before its first tick, up to the first command.
    pub(super) fn begin_replay(&mut self) -> Result<(), Error> {
        let Some(cursor) = &mut self.journal.at else { return Ok(()) };
        let result = self.world.play_start(&self.journal.log, cursor, &mut |it| self.run.map(it));
        self.serve_played(true);
        result.map_err(|divergence| self.explain(&divergence))
    }

    fn explain(&self, divergence: &Error) -> Error {
        let error = self.journal.explain(&self.run.game, divergence);
        self.run.options.replay.iter().fold(error, |error, path| error.in_file(path.display()))
    }

    /// Goes to the moment just after a tick of the log, or as near as the log reaches.
    pub(super) fn seek(&mut self, tick: u64) -> Result<(), Error> {
        let (now, tick) = (self.tick_count(), tick.min(self.journal.last_tick()));
        let Some((snapshot, cursor)) = self.timeline.as_ref().and_then(|it| it.before(tick)) else {
            return Err(Error::new("going back in time needs --debug"));
        };
        if tick < now || cursor.tick() > now {
            self.world.restore(snapshot);
            self.journal.at = Some(cursor);
            self.saves.writes.clear();
        }
        self.scripts.rewind(now, tick);
        self.frames.is_outdated = true;
        let start = (self.run.stopwatch)();
        let result = self.play_to(tick, false);
        self.pace.restart(self.now + (self.run.stopwatch)().saturating_sub(start));
        result
    }

    fn play_to(&mut self, tick: u64, is_heard: bool) -> Result<(), Error> {
        let last = self.journal.last_tick();
        while let Some(cursor) = self.journal.at.filter(|it| it.tick() < tick) {
            self.play_one(cursor, is_heard)?;
            self.offer_snapshot();
        }
        // A game that has caught up with its log is live again.
        if let Some(cursor) =
            self.journal.at.filter(|it| it.tick() == last && !self.journal.is_from_file)
        {
            self.play_one(cursor, false)?;
            self.go_live();
        }
        Ok(())
    }

    fn play_one(&mut self, from: Cursor, is_heard: bool) -> Result<(), Error> {
        let mut cursor = from;
        self.prepare_twin();
        let result =
            self.world.play_tick(&self.journal.log, &mut cursor, &mut |it| self.run.map(it));
        self.verify("the tick", |twin, _, Self { journal, run, .. }| {
            _ = twin.play_tick(&journal.log, &mut { from }, &mut |it| run.map(it));
        });
        self.journal.at = Some(cursor);
        self.serve_played(is_heard);
        for _ in 0..cursor.writes_answered_since(from) {
            self.saves.writes.pop_front();
        }
        match result {
            Err(divergence) if self.journal.is_from_file => {
                let error = self.explain(&divergence);
                return Err(self.serving.fatal.get_or_insert(error).clone());
            }
            Err(divergence) => {
                log::warn!("{divergence}; something other than commands has changed the world");
                self.go_live();
            }
            Ok(_) => {}
        }
        Ok(())
    }

    /// The log has the answers to what a played tick asks, and the effects of its commands.
    fn serve_played(&mut self, is_heard: bool) {
        use miniflow_core::Request as Asked;
        self.for_each_request(&mut |runner, request| match request {
            Asked::Sound(sound) if is_heard && runner.serving.has_sound => {
                runner.outbox.push_back(Request::Sound(sound));
            }
            Asked::Warning(warning) if is_heard => log::warn!("{warning}"),
            Asked::Save(write @ save::Request::Write { .. }) => {
                runner.saves.writes.push_back(write)
            }
            _ => {}
        });
    }

    /// Makes the moment that was rewound to the present.
    pub(super) fn go_live(&mut self) {
        let Some(cursor) = self.journal.at else { return };
        self.journal.truncate();
        self.timeline.iter_mut().for_each(|timeline| timeline.forget_after(cursor.tick()));
        if self.monkey.take_if(|session| session.began_at() >= cursor.tick()).is_some() {
            self.serving.game_commands = super::GameCommands::Run;
        }
        // The world still waits to hear of these.
        for write in self.saves.writes.clone() {
            self.saves.send(write, &mut self.outbox);
        }
        self.input.send_prompts();
        self.rewind_loop();
        if self.is_looping() {
            return;
        }
        for command in self.held.changes_for(self.world.input()) {
            self.note_for_loop(&command);
            _ = self.world.run(&mut self.journal.log, &command);
        }
    }

    /// Does what is due once a replay's last tick has run, and says whether that is all there is.
    pub(super) fn is_replay_over(&mut self) -> Result<bool, Error> {
        let last = self.journal.last_tick();
        let is_at_end = |it: &Cursor| it.tick() == last && self.journal.is_from_file;
        let Some(cursor) = self.journal.at.filter(is_at_end) else { return Ok(false) };
        self.play_one(cursor, true)?;
        let Options { headless, ticks, state, screenshot, .. } = &self.run.options;
        let is_watched = !headless && ticks.is_none() && state.is_none() && screenshot.is_none();
        let goes_on = ticks.map_or(!self.scripts.is_done(), |ticks| ticks > last);
        if !std::mem::replace(&mut self.journal.has_judged, true) {
            match self.judge_ending(cursor) {
                Err(error) if is_watched => log::error!("{error}"),
                result => result?,
            }
        }
        if goes_on {
            self.go_live();
        } else if is_watched && !self.world.is_paused() {
            self.world.set_paused(true);
        }
        Ok(!goes_on && !is_watched)
    }

    /// Looks for the failure that a replay was written for.
    fn judge_ending(&mut self, cursor: Cursor) -> Result<(), Error> {
        let failure = match self.journal.log.ending() {
            Some(Ending::Panic) => {
                self.world.draw(&mut Frame::default());
                None
            }
            Some(Ending::Broken(_) | Ending::Trapped) if !HAS_TOOLS => {
                return Err(crate::needs_tools("a replay of the monkey's"));
            }
            Some(Ending::Broken(_)) if HAS_TOOLS => {
                let result = self.world.check_invariants(&mut Watch::default(), cursor.has_saved());
                result.err().map(Failure::Broken).or_else(|| self.try_restart().err())
            }
            Some(Ending::Trapped) if HAS_TOOLS => self.is_trapped().then_some(Failure::Trapped),
            _ => return Ok(()),
        };
        let Some(failure) = failure else {
            log::warn!("the recording ended in a failure that has not come again");
            return Ok(());
        };
        Err(Error::new(format_args!("at tick {}, {failure}", cursor.tick())))
    }

    /// The one way in which saved files enter the world. Says whether they have changed it.
    pub(super) fn reload(&mut self) -> bool {
        let Some(reloads) = &mut self.tools.reloads else { return false };
        let start = self.stretch.as_mut().map(|it| &mut *it.start);
        let sprites = std::sync::Arc::as_ptr(&self.world.content().sprites);
        let news = reloads.serve(&mut *self.world, start, &mut self.outbox);
        self.frames.is_outdated |= news.is_some();
        if news != Some(true) {
            return false;
        }
        // No log can hold content.
        self.go_live();
        if let Some(path) = self.run.options.record.as_ref().filter(|_| self.is_recording()) {
            let (path, tick) = (path.display(), self.tick_count());
            log::warn!("{path}: the recording begins anew at tick {tick}, as content is reloaded");
        }
        // Sprites that are read again have other numbers than a new process gives them.
        self.journal.log.leaves_out_hashes |=
            !std::ptr::eq(sprites, &*self.world.content().sprites);
        *self.run.maps() = crate::content::Maps::new(&self.run.files);
        self.restart_log();
        true
    }

    /// For a world that no longer follows from its log, which then begins with that world.
    pub(super) fn restart_log(&mut self) {
        (self.journal.at, self.journal.reports_panic) = (None, false);
        self.timeline.iter_mut().for_each(crate::playback::Timeline::clear);
        self.serving.restarts_log = true;
    }
}
