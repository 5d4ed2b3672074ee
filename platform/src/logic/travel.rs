//! Moves the world along its log: recording, replaying, rewinding and seeking.

use super::Logic;
use crate::options::Options;
use crate::playback::{Failure, Maps};
use miniflow_core::command::{Command, Kind};
use miniflow_core::frame::Frame;
use miniflow_core::replay::{Cursor, Ending, Log, Watch};
use miniflow_core::{Error, Game, Loaded, Request, Tick, Value, save};
use std::time::Instant;

impl<G: Game> Logic<G> {
    /// Runs a command of the simulation's, and keeps it in the log.
    pub(super) fn run_logged(&mut self, command: &Command) -> Result<Option<Value>, Error> {
        if Log::keeps(command) && self.journal.is_replaying() {
            let problem = format_args!("{}: a replay cannot be changed", command.name());
            return if command.kind() == Kind::Input { Ok(None) } else { Err(Error::new(problem)) };
        } else if Log::keeps(command) {
            self.play_on();
        }
        self.journal.log.run(&mut self.world, command)
    }

    /// Gives the world an answer, and keeps it in the log.
    pub(super) fn provide(&mut self, loaded: Loaded) -> Result<(), Error> {
        self.play_on();
        if let Loaded::Save(save::Answer::Written(_) | save::Answer::NotWritten(..)) = loaded {
            self.writes.pop_front();
        }
        self.journal.log.provide(&mut self.world, loaded)
    }

    /// Runs a tick, which is the log's next or a new one.
    pub(super) fn advance(&mut self) -> Result<Tick, Error> {
        if !self.journal.is_replaying() && !self.world.is_paused() {
            self.play_on();
        }
        let Some(cursor) = self.journal.at else {
            let flushed = self.journal.flush();
            self.mind_recording(flushed);
            return Ok(self.journal.log.tick(&mut self.world));
        };
        if cursor.tick() == self.journal.log.end().tick() || !self.world.take_turn() {
            return Ok(Tick::Paused);
        }
        self.play_to(cursor.tick() + 1, true).map(|()| Tick::Ran)
    }

    /// A full disk ends a recording, but not a game that someone is playing.
    pub(super) fn mind_recording<T>(&self, result: Result<T, Error>) {
        match result {
            Err(error) if self.options.headless => self.status.fail(error),
            Err(error) => log::warn!("{error}; the recording ends here"),
            Ok(_) => {}
        }
    }

    /// Offers the timeline the world, which is at rest after a tick.
    pub(super) fn keep_moment(&mut self) {
        if let Some(timeline) = self.timeline.as_mut().filter(|_| self.writes.is_empty()) {
            timeline.offer(&self.world, self.journal.at.unwrap_or(self.journal.log.end()));
        }
    }

    /// Plays what a replay holds from before its first tick, up to the first command.
    pub(super) fn begin_replay(&mut self) -> Result<(), Error> {
        let Some(cursor) = &mut self.journal.at else { return Ok(()) };
        let result =
            self.journal.log.aftermath(cursor, &mut self.world, &mut |it| self.maps.get(it));
        self.serve_played(true);
        result.map_err(|astray| self.journal.explain::<G>(astray))
    }

    /// Goes to the moment just after a tick of the log, or as near as the log reaches.
    pub(super) fn seek(&mut self, tick: u64) -> Result<(), Error> {
        let (now, tick) = (self.world.time().tick(), tick.min(self.journal.log.end().tick()));
        let Some((snapshot, cursor)) = self.timeline.as_ref().and_then(|it| it.before(tick)) else {
            return Err(Error::new("going back in time needs --debug"));
        };
        if tick < now || cursor.tick() > now {
            self.world.clone_from(snapshot);
            self.journal.at = Some(cursor);
            self.writes.clear();
        }
        self.scripts.rewind(now, tick);
        self.is_still_shown = false;
        let result = self.play_to(tick, false);
        self.pace.restart(Instant::now());
        result
    }

    fn play_to(&mut self, tick: u64, is_heard: bool) -> Result<(), Error> {
        let last = self.journal.log.end().tick();
        while let Some(cursor) = self.journal.at.filter(|it| it.tick() < tick) {
            self.play_one(cursor, is_heard)?;
            self.keep_moment();
        }
        // A game that has caught up with its log is live again.
        if let Some(cursor) =
            self.journal.at.filter(|it| it.tick() == last && self.journal.source.is_none())
        {
            self.play_one(cursor, false)?;
            self.play_on();
        }
        Ok(())
    }

    fn play_one(&mut self, from: Cursor, is_heard: bool) -> Result<(), Error> {
        let mut cursor = from;
        let result =
            self.journal.log.play(&mut cursor, &mut self.world, &mut |it| self.maps.get(it));
        self.journal.at = Some(cursor);
        self.serve_played(is_heard);
        for _ in 0..cursor.writes_answered_since(from) {
            self.writes.pop_front();
        }
        match result {
            Err(astray) if self.journal.source.is_some() => {
                let error = self.journal.explain::<G>(astray);
                self.status.fail(error.clone());
                return Err(error);
            }
            Err(astray) => {
                log::warn!("{astray}; something other than commands has changed the world");
                self.play_on();
            }
            Ok(_) => {}
        }
        Ok(())
    }

    /// The log has the answers to what a played tick asks, and its commands have had their day.
    fn serve_played(&mut self, is_heard: bool) {
        for request in self.world.requests() {
            match (request, &self.link) {
                (Request::Sound(sound), Some(link)) if is_heard => _ = link.sounds.try_send(sound),
                (Request::Warning(warning), _) if is_heard => log::warn!("{warning}"),
                (Request::Save(write @ save::Request::Write { .. }), _) => {
                    self.writes.push_back(write)
                }
                _ => {}
            }
        }
    }

    /// Makes the moment that was rewound to the present.
    fn play_on(&mut self) {
        let Some(cursor) = self.journal.at else { return };
        let truncated = self.journal.play_on();
        self.mind_recording(truncated);
        self.timeline.iter_mut().for_each(|timeline| timeline.forget_after(cursor.tick()));
        self.monkey.take_if(|session| session.began_at() >= cursor.tick());
        // The world still waits to hear of these.
        self.writes.iter().for_each(|write| self.saves.send(write.clone()));
        for command in self.devices.news_for(self.world.input()) {
            _ = self.journal.log.run(&mut self.world, &command);
        }
    }

    /// Does what is due once a replay's last tick has run, and says whether that is all there is.
    pub(super) fn is_replay_over(&mut self) -> Result<bool, Error> {
        let last = self.journal.log.end().tick();
        let is_at_end = |it: &Cursor| it.tick() == last && self.journal.source.is_some();
        let Some(cursor) = self.journal.at.filter(is_at_end) else { return Ok(false) };
        self.play_one(cursor, true)?;
        let Options { headless, ticks, state, screenshot, .. } = &self.options;
        let is_watched = !headless && ticks.is_none() && state.is_none() && screenshot.is_none();
        let goes_on = ticks.map_or(!self.scripts.is_done(), |ticks| ticks > last);
        if !std::mem::replace(&mut self.has_judged, true) {
            match self.judge_ending(cursor) {
                Err(error) if is_watched => log::error!("{error}"),
                result => result?,
            }
        }
        if goes_on {
            self.play_on();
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
            Some(Ending::Broken(_)) => {
                Watch::default().look(&self.world, cursor.has_saved()).err().map(Failure::Broken)
            }
            Some(Ending::Trapped) => self.is_trapped().then_some(Failure::Trapped),
            _ => return Ok(()),
        };
        let Some(failure) = failure else {
            log::warn!("the recording ended in a failure that has not come again");
            return Ok(());
        };
        Err(Error::new(format_args!("at tick {}, {failure}", cursor.tick())))
    }

    /// Content that was read again has entered the world, which no log can hold.
    pub(super) fn end_recording_for_reload(&mut self) {
        self.play_on();
        let closed = self.journal.close(None, Ending::Reloaded);
        if let Ok(Some(path)) = &closed {
            let tick = self.world.time().tick();
            log::warn!(
                "{}: the recording ends at tick {tick}, as content is reloaded",
                path.display()
            );
        }
        self.mind_recording(closed);
        self.journal.log.clear();
        self.journal.reports_panic = false;
        self.timeline.iter_mut().for_each(crate::playback::Timeline::clear);
        self.maps = Maps::new(&self.files);
    }

    /// Ends the recording with the last hash.
    pub(super) fn end_recording(&mut self) {
        if self.options.record.is_some() {
            let ending = if self.status.has_panicked() { Ending::Panic } else { Ending::Finished };
            let closed = self.journal.close(Some(self.world.hash()), ending);
            self.mind_recording(closed);
        }
    }
}
