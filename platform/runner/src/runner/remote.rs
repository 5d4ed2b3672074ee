//! Does what the keys of `--debug` and `--replay` ask.

use super::Runner;
use crate::tools::{Control, Vocabulary};
use miniflow_core::Error;
use miniflow_core::command::{Command, Kind};
use std::ops::RangeInclusive;

/// What the speed keys reach.
const SPEEDS: RangeInclusive<f32> = 0.0625..=256.0;
/// The game runs backwards this many times as fast as it runs forwards.
const REWIND_SPEED: f32 = 2.0;

impl Runner {
    /// Notes a device's command, and says whether the world should get it. One that stands in its
    /// past does not: a twitch of the mouse must not cost it its future. Nor does one that loops.
    pub(super) fn admits(&mut self, command: &Command) -> bool {
        if self.timeline.is_some() && !self.journal.is_replaying() {
            self.held.note(command);
        }
        let is_in_past = self.journal.at.is_some() && self.world.is_paused();
        !(is_in_past || self.is_looping()) || command.kind() != Kind::Input
    }

    pub(super) fn serve_tools(&mut self) -> Result<(), Error> {
        if std::mem::take(&mut self.tools.console.wants_vocabulary) {
            self.tools.console.vocabulary =
                Vocabulary::of(&mut *self.world, &self.input.settings, &self.run.files);
        }
        let controls = std::mem::take(&mut self.tools.remote.controls);
        controls.into_iter().try_for_each(|control| self.control(control))?;
        let (now, tick, remote) = (self.now, self.tick_count(), &mut self.tools.remote);
        if !remote.is_rewinding {
            remote.rewinding_from = None;
            return Ok(());
        }
        // Going by the clock keeps the speed even where running forward from a snapshot is slow.
        let (since, from) = *remote.rewinding_from.get_or_insert((now, tick));
        let seconds = now.saturating_sub(since).as_secs_f32();
        let ticks = seconds * REWIND_SPEED * self.world.time().rate() as f32;
        self.world.set_paused(true);
        match from.saturating_sub(ticks as u64) {
            tick if tick < self.tick_count() => self.seek(tick),
            _ => Ok(()),
        }
    }

    /// Shows a text over the game for a few seconds.
    pub(super) fn show_notice(&mut self, text: &str) {
        self.tools.banner.notice = (text.into(), None);
        self.frames.is_outdated = true;
    }

    fn control(&mut self, control: Control) -> Result<(), Error> {
        let (now, rate) = (self.tick_count(), i64::from(self.world.time().rate()));
        self.frames.is_outdated = true;
        match control {
            Control::TogglePause => self.world.set_paused(!self.world.is_paused()),
            Control::Step(1) => _ = self.world.run(&mut self.journal.log, &"step".parse()?)?,
            Control::Step(ticks) => {
                self.world.set_paused(true);
                self.seek(now.saturating_add_signed(ticks))?;
            }
            Control::Jump(seconds) => self.seek(now.saturating_add_signed(seconds * rate))?,
            Control::Seek(share) => {
                self.seek((f64::from(share) * self.journal.last_tick() as f64) as u64)?;
            }
            Control::Speed(factor) => {
                let speed = (self.world.timescale() * factor).clamp(*SPEEDS.start(), *SPEEDS.end());
                self.world.run(&mut self.journal.log, &format!("timescale {speed}").parse()?)?;
            }
            Control::Click(point) if self.run.options.debug && self.tools.meters.is_shown => {
                let line = self.tools.overlay.click(&mut *self.world, point);
                log::debug!("picked {:?}", self.tools.overlay.selected);
                line.into_iter().for_each(|line| self.tools.console.offer(line));
            }
            Control::MarkLoop => self.mark_loop(),
            Control::EndLoop => self.end_loop(),
            Control::Click(_) => self.tools.overlay.selected = Default::default(),
        }
        Ok(())
    }
}
