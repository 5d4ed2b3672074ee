//! Pictures of the world, and its state at exit.

use super::Logic;
use crate::files::io_error;
use crate::window::{Screenshot, Timing};
use miniflow_core::frame::{Frame, Plane};
use miniflow_core::{Bounds, Color, Error, Game, Motion, Vec2, json};
use miniflow_vk::Renderer;
use std::io::Write;
use std::path::Path;
use std::time::Instant;

impl<G: Game> Logic<G> {
    /// Hands the world's picture to the render thread, with a bar for a load's `progress`.
    pub(super) fn publish(&mut self, timing: Timing, progress: Option<f32>) {
        let Some(link) = &mut self.link else { return };
        link.frames.publish(|shown| {
            self.meters.draw(&mut self.world, Some(&link.display.tools), &mut shown.frame);
            self.reloads.iter().for_each(|reloads| reloads.draw(&mut shown.frame));
            let last = self.journal.log.end().tick();
            self.overlay.draw(&mut self.world, last, &link.display.tools, &mut shown.frame);
            shown.timing = timing;
            if let Some(progress) = progress {
                draw_progress(&mut shown.frame, progress);
            }
        });
        self.last_frame = Instant::now();
    }

    /// The share of their way at which instances are where their entities are.
    pub(super) fn still_share(&self) -> f32 {
        if G::CONFIG.motion == Motion::Blend { 1.0 } else { 0.0 }
    }

    /// With a window the render thread takes it, and the logic waits only if it `must_succeed`.
    pub(super) fn screenshot(&mut self, path: &Path, must_succeed: bool) -> Result<(), Error> {
        let (mut frame, share) = (Frame::default(), self.still_share());
        let tools = self.link.as_ref().map(|link| &link.display.tools);
        self.meters.draw(&mut self.world, tools, &mut frame);
        self.reloads.iter().for_each(|reloads| reloads.draw(&mut frame));
        if let Some(link) = &self.link {
            let last = self.journal.log.end().tick();
            self.overlay.draw(&mut self.world, last, &link.display.tools, &mut frame);
            let (done, outcome) = std::sync::mpsc::channel();
            _ = link.screenshots.send(Screenshot { frame, share, path: path.into(), done });
            let gone = |_| {
                Error::new("no picture was taken, as drawing has ended").in_file(path.display())
            };
            return if must_succeed { outcome.recv().map_err(gone)? } else { Ok(()) };
        }
        let renderer = match &mut self.offscreen {
            Some(renderer) => renderer,
            none => none.insert(Renderer::offscreen(self.options.renderer())?),
        };
        crate::screenshot::write(
            crate::hooks::Hooks::of::<G>(),
            renderer,
            &self.files,
            &mut frame,
            share,
            G::CONFIG.window,
            path,
        )
    }

    /// Writes what the command line asked for. It does so after a failed check too, to show why.
    pub fn finish(&mut self) {
        if self.is_strict && self.scripts.has_commands_left() && !self.status.is_ending() {
            log::warn!(
                "{}",
                self.scripts.blame(Error::new("--ticks ended the run before the script's end"))
            );
        }
        self.status.end();
        self.end_recording();
        self.report_coverage();
        let state = self.options.state.clone().map_or(Ok(()), |path| self.write_state(&path));
        let picture =
            self.options.screenshot.take().map_or(Ok(()), |path| self.screenshot(&path, true));
        if let Err(error) =
            state.and(picture).and(self.offscreen.take().map_or(Ok(()), Renderer::finish))
        {
            self.status.fail(error);
        }
    }

    fn write_state(&mut self, path: &Path) -> Result<(), Error> {
        let text = json::write(&self.world.report()) + "\n";
        let written = match self.options.state_goes_to_stdout() {
            true => std::io::stdout().write_all(text.as_bytes()),
            false => std::fs::write(path, text),
        };
        // A reader such as `head` may have had enough.
        let written = written
            .or_else(|e| if e.kind() == std::io::ErrorKind::BrokenPipe { Ok(()) } else { Err(e) });
        written.map_err(|error| io_error(error).in_file(path.display()))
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
