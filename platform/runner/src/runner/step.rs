//! Takes a run from one tick to the next.

use super::Runner;
use super::requests::Origin;
use crate::{HAS_TOOLS, Step};
use miniflow_core::{Error, Tick};
use std::time::Duration;

/// The longest single wait, so that slow motion or a hidden window still answers keys.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// What comes next, once the world waits for nothing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Starting,
    /// Scripts and devices have their say until a tick is due.
    BetweenTicks,
    /// The monkey's commands run, and then the tick.
    TickDue,
    Ticked,
}

impl Runner {
    /// Goes on until a tick has run, or it has to wait. `now` may count from any moment. With
    /// `--headless` a tick is always due.
    ///
    /// # Errors
    /// What has ended the run. The host still [finishes](Self::finish) it.
    pub fn step(&mut self, now: Duration) -> Result<Step, Error> {
        self.now = now;
        if HAS_TOOLS && self.run.options.monkey {
            self.step_with_monkey()
        } else if HAS_TOOLS && self.dev.is_some() {
            self.step_with_dev()
        } else {
            self.advance()
        }
    }

    pub(super) fn advance(&mut self) -> Result<Step, Error> {
        loop {
            if !self.serve()? {
                return Ok(Step::Waiting);
            }
            let step = match self.phase {
                Phase::Starting => Some(self.begin()),
                Phase::BetweenTicks => self.between_ticks()?,
                Phase::TickDue => self.run_tick()?,
                Phase::Ticked => {
                    self.phase = Phase::BetweenTicks;
                    self.verify_export();
                    self.offer_snapshot();
                    Some(self.check_for_monkey().map_or(Step::Ticked, Step::Found))
                }
            };
            if let Some(step) = step {
                return Ok(step);
            }
        }
    }

    fn begin(&mut self) -> Step {
        if self.journal.at.is_none() {
            self.world.put_hash(&mut self.journal.log);
        }
        self.offer_snapshot();
        self.pace.restart(self.now);
        self.phase = Phase::BetweenTicks;
        Step::Started
    }

    /// With `None`, the world may have requests, and there is more to do after them.
    fn between_ticks(&mut self) -> Result<Option<Step>, Error> {
        let tick = self.tick_count();
        if !self.serving.is_ending
            && let Some(command) = self.scripts.next(tick)
        {
            return self.run_script_line(&command).map(|()| None);
        }
        if self.is_replay_over()? || self.is_over() {
            return Ok(Some(Step::Ended));
        }
        if !self.run.options.headless && HAS_TOOLS && self.reload() {
            return Ok(None);
        }
        if !self.input.commands.is_empty() {
            let command = self.input.commands.remove(0);
            if self.admits(&command) {
                self.run_or_warn(&command);
            }
            return Ok(None);
        }
        if !self.run.options.headless {
            if HAS_TOOLS {
                self.serve_tools()?;
                self.serve_dev();
            }
            self.update_text_input();
            if let Some(time) = self.idle_until() {
                return Ok(Some(Step::Idle(time)));
            }
        }
        self.ask_monkey();
        self.phase = Phase::TickDue;
        Ok(None)
    }

    fn is_over(&self) -> bool {
        let options = &self.run.options;
        self.serving.is_ending
            || match options.ticks {
                Some(ticks) => self.tick_count() >= ticks,
                None => options.headless && self.scripts.is_done() && !self.journal.is_replaying(),
            }
    }

    /// When to look again, unless a tick is due.
    fn idle_until(&mut self) -> Option<Duration> {
        let (now, options) = (self.now, &self.run.options);
        if self.frames.is_hidden
            && self.scripts.is_done()
            && options.ticks.is_none()
            && !options.monkey
        {
            self.pace.restart(now + 2 * LONGEST_WAIT);
        }
        // A tick that slow motion put far off comes closer when the time scale goes back.
        let due = self.pace.due().min(now + self.period().max(2 * LONGEST_WAIT));
        self.pace.restart(due);
        (now < due).then(|| due.min(now + LONGEST_WAIT))
    }

    fn run_tick(&mut self) -> Result<Option<Step>, Error> {
        if let Some(command) = self.monkey.as_mut().and_then(|it| it.commands.pop()) {
            self.run_or_warn(&command);
            return Ok(None);
        }
        if HAS_TOOLS && self.serve_loop() {
            return Ok(None);
        }
        self.phase = Phase::BetweenTicks;
        self.serving.begin(Origin::Other);
        let (period, is_paced) = (self.period(), !self.run.options.headless);
        let moment = is_paced.then(|| self.pace.step(self.now, period));
        let start = self.tools.meters.begin_tick(&mut *self.world);
        match self.tick_world()? {
            Tick::Ran => {
                self.tools.meters.end_tick(start);
                moment.inspect(|moment| self.frames.note_tick(*moment, period, self.now));
                self.phase = Phase::Ticked;
            }
            Tick::Paused if !is_paced => {
                let problem = Error::new("the game is paused, so the ticks to wait for never pass");
                return Err(self.scripts.locate(problem));
            }
            _ => self.frames.note_standstill(self.still_share()),
        }
        Ok(None)
    }

    /// The real time that a tick takes.
    fn period(&self) -> Duration {
        let rate = f64::from(self.tick_rate()) * f64::from(self.world.timescale());
        Duration::from_secs_f64(1.0 / rate.clamp(1e-3, 1e6))
    }
}
