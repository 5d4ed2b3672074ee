//! Pictures of the world, and its state at exit.

use super::Runner;
use crate::{HAS_TOOLS, Request, Screenshot, Timing};
use miniflow_core::frame::{Frame, Plane};
use miniflow_core::replay::Ending;
use miniflow_core::{Bounds, Color, Error, Motion, Vec2, json};
use std::path::PathBuf;
use std::time::Duration;

/// While ticks come faster than this, not each of them writes a frame.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);
/// How often a progress bar is drawn.
const BAR_EVERY: Duration = Duration::from_millis(50);

/// When the next frame is due.
pub(super) struct Frames {
    pub is_hidden: bool,
    /// Whether a world that stands still would look other than in the last frame.
    pub is_outdated: bool,
    is_due: bool,
    timing: Timing,
    /// When the last one was drawn.
    drawn_at: Duration,
}

impl Default for Frames {
    fn default() -> Self {
        let (is_hidden, is_due, timing, drawn_at) = Default::default();
        Self { is_hidden, is_outdated: true, is_due, timing, drawn_at }
    }
}

impl Frames {
    pub fn note_tick(&mut self, moment: Duration, period: Duration, now: Duration) {
        (self.is_outdated, self.timing) = (true, Timing::Moving(moment, period));
        self.is_due |= period >= SHORTEST_FRAME || now >= self.drawn_at + SHORTEST_FRAME;
    }

    pub fn note_standstill(&mut self, share: f32) {
        if std::mem::take(&mut self.is_outdated) {
            (self.is_due, self.timing) = (true, Timing::Still(share));
        }
    }
}

impl Runner {
    /// Whether the last frame that was [drawn](Self::draw) is out of date.
    pub fn is_frame_due(&self) -> bool {
        let has_bar = self.levels.bar(self.now).is_some();
        self.frames.is_due
            || (has_bar && self.now >= self.frames.drawn_at + BAR_EVERY)
            || (HAS_TOOLS
                && self.phase != super::Phase::Starting
                && self.tools.console.has_changed())
    }

    /// Writes the world's picture with the tools over it, and says when it is shown.
    pub fn draw(&mut self, frame: &mut Frame) -> Timing {
        (self.frames.is_due, self.frames.drawn_at) = (false, self.now);
        match HAS_TOOLS && self.dev.is_some() {
            true => self.draw_with_dev(frame),
            false => self.draw_world(frame),
        }
        if let Some(progress) = self.levels.bar(self.now) {
            draw_progress(frame, progress);
            self.frames.timing = Timing::Still(self.still_share());
        }
        if HAS_TOOLS {
            self.tools.console.draw(frame);
        }
        self.frames.timing
    }

    pub(super) fn draw_world(&mut self, frame: &mut Frame) {
        if !HAS_TOOLS {
            return self.world.draw(frame);
        }
        self.tools.draw(&mut *self.world, self.journal.last_tick(), frame);
        self.tools.banner.draw(self.now, frame);
    }

    /// The share of their way at which instances are where their entities are.
    pub(super) fn still_share(&self) -> f32 {
        if self.run.game.config.motion == Motion::Blend { 1.0 } else { 0.0 }
    }

    pub(super) fn screenshot(&mut self, path: PathBuf, must_succeed: bool) -> Request {
        let (mut frame, share) = (Frame::default(), self.still_share());
        self.draw_world(&mut frame);
        Request::Screenshot(Box::new(Screenshot { frame, share, path, must_succeed }))
    }

    /// Ends the recording, and requests what `--screenshot` asks for. That is done after a failed
    /// check too, to show why. `has_panicked` is for a panic on another thread.
    pub fn finish(&mut self, has_panicked: bool) {
        if self.scripts.is_strict && self.scripts.has_commands_left() && !self.serving.is_ending {
            let problem = Error::new("--ticks ended the run before the script's end");
            log::warn!("{}", self.scripts.locate(problem));
        }
        self.quit();
        if self.journal.is_recording() {
            let ending = if has_panicked { Ending::Panic } else { Ending::Finished };
            self.journal.close(Some(self.world.hash()), ending);
        }
        self.report_coverage();
        if let Some(path) = self.run.options.screenshot.clone() {
            let request = self.screenshot(path, true);
            self.serving.files.clear();
            self.request_file(request, false);
        }
    }

    /// The state as JSON, for `--state`.
    pub fn state(&mut self) -> String {
        json::write(&self.world.report()) + "\n"
    }

    /// The hash of the state.
    pub fn hash(&self) -> u64 {
        self.world.hash()
    }
}

fn draw_progress(frame: &mut Frame, progress: f32) {
    let screen = frame.screen.size();
    let size = Vec2::new(screen.x / 3.0, screen.y / 45.0).round();
    let track = Bounds::from_center((screen * Vec2::new(0.5, 0.85)).round(), size);
    let mut canvas = frame.plane(Plane::Tools);
    canvas.rect(track.grow(2.0), Color::WHITE);
    canvas.rect(track.grow(1.0), Color::BLACK);
    canvas.rect(Bounds::from_corner(track.min, size * Vec2::new(progress, 1.0)), Color::WHITE);
}
