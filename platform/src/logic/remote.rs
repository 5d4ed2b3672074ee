//! Does what the keys of `--debug` and `--replay` ask.

use super::Logic;
use crate::tools::Control;
use miniflow_core::command::{Command, Kind};
use miniflow_core::{Error, Game};
use std::ops::RangeInclusive;
use std::time::Instant;

/// What the speed keys reach.
const SPEEDS: RangeInclusive<f32> = 0.0625..=256.0;
/// The game runs backwards this many times as fast as it runs forwards.
const REWIND_SPEED: f32 = 2.0;

impl<G: Game> Logic<G> {
    /// Notes a device's command, and says whether the world should get it. One that stands in its
    /// past does not: a twitch of the mouse must not cost it its future.
    pub(super) fn admits(&mut self, command: &Command) -> bool {
        if self.timeline.is_some() && !self.journal.is_replaying() {
            self.devices.note(command);
        }
        self.journal.at.is_none() || !self.world.is_paused() || command.kind() != Kind::Input
    }

    pub(super) fn serve_remote(&mut self) -> Result<(), Error> {
        let Some(link) = &self.link else { return Ok(()) };
        let (controls, is_rewinding) = {
            let mut remote = link.display.tools.remote();
            (std::mem::take(&mut remote.controls), remote.is_rewinding)
        };
        controls.into_iter().try_for_each(|control| self.control(control))?;
        if !is_rewinding {
            self.rewinding = None;
            return Ok(());
        }
        // Going by the clock keeps the speed even where running forward from a snapshot is slow.
        let (since, from) =
            *self.rewinding.get_or_insert((Instant::now(), self.world.time().tick()));
        let ticks = since.elapsed().as_secs_f32() * REWIND_SPEED * self.world.time().rate() as f32;
        self.world.set_paused(true);
        match from.saturating_sub(ticks as u64) {
            tick if tick < self.world.time().tick() => self.seek(tick),
            _ => Ok(()),
        }
    }

    fn control(&mut self, control: Control) -> Result<(), Error> {
        let (now, rate) = (self.world.time().tick(), i64::from(self.world.time().rate()));
        self.is_still_shown = false;
        match control {
            Control::TogglePause => self.world.set_paused(!self.world.is_paused()),
            Control::Step(1) => _ = self.world.run(&"step".parse()?)?,
            Control::Step(ticks) => {
                self.world.set_paused(true);
                self.seek(now.saturating_add_signed(ticks))?;
            }
            Control::Jump(seconds) => self.seek(now.saturating_add_signed(seconds * rate))?,
            Control::Seek(share) => {
                self.seek((f64::from(share) * self.journal.log.end().tick() as f64) as u64)?;
            }
            Control::Speed(factor) => {
                let speed = (self.world.timescale() * factor).clamp(*SPEEDS.start(), *SPEEDS.end());
                self.world.run(&format!("timescale {speed}").parse()?)?;
            }
            Control::Click(point) if self.options.debug && self.meters.is_shown => {
                let line = self.overlay.click(&mut self.world, point);
                log::debug!("picked {:?}", self.overlay.selected);
                if let Some((line, link)) = line.zip(self.link.as_ref()) {
                    link.display.tools.console().offer(line);
                }
            }
            Control::Click(_) => self.overlay.selected = Default::default(),
        }
        Ok(())
    }
}
