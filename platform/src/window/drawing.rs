//! The render thread.

use super::link::{Display, ScreenshotJob, Shown};
use crate::assets::Residency;
use crate::clock::now;
use crate::tracy;
use crate::triple_buffer::Reader;
use miniflow_core::Error;
use miniflow_core::frame::Frame;
use miniflow_disk::files::GameFiles;
use miniflow_runner::{DrawStats, GameInfo};
use miniflow_vk::{Renderer, Stats};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, SendError, SyncSender};
use std::time::Duration;

/// How often a minimized window looks for work.
const MINIMIZED_PERIOD: Duration = Duration::from_millis(100);

pub(super) struct Drawing {
    pub renderer: Renderer,
    pub residency: Residency,
    pub frames: Reader<Shown>,
    pub screenshots: Receiver<ScreenshotJob>,
    pub drawn: SyncSender<DrawStats>,
    pub display: Arc<Display>,
    pub files: Arc<GameFiles>,
    pub game: GameInfo,
}

impl Drawing {
    /// Draws until the window closes. A picture that has not changed is not drawn again.
    pub fn run(mut self) -> Result<(), Error> {
        if self.renderer.is_software() {
            crate::heap::keep_freed_memory();
        }
        let (mut hooked, mut fonts) = (Frame::default(), Arc::default());
        let (mut has_frame, mut is_stale, mut count) = (false, false, 0_u64);
        let (mut last_share, mut vsync) = (0.0, self.display.vsync.load(Relaxed));
        while !self.display.is_closed.load(Relaxed) {
            if vsync != self.display.vsync.load(Relaxed) {
                vsync = !vsync;
                self.renderer.set_vsync(vsync);
            }
            // All waiting comes first, so that the frame and its share are as new as can be.
            let is_minimized = self.display.is_minimized.load(Relaxed);
            if is_minimized {
                std::thread::sleep(MINIMIZED_PERIOD);
            } else {
                self.renderer.wait_for_display(self.display.size(), self.period())?;
            }
            self.take_screenshots();
            let is_fresh = self.frames.refresh();
            has_frame |= is_fresh;
            is_stale |= is_fresh | self.display.is_stale.swap(false, Relaxed);
            is_stale |= self.residency.receive(&mut self.renderer)?;

            let shown = self.frames.current();
            let share = shown.timing.share(now());
            if !has_frame || is_minimized || (!is_stale && share == last_share) {
                continue;
            }
            let size = self.display.size();
            if !Arc::ptr_eq(&fonts, &shown.frame.fonts) {
                fonts = Arc::clone(&shown.frame.fonts);
                self.renderer
                    .set_rasterizer(miniflow_media::fonts::rasterizer(shown.frame.fonts.clone()));
            }
            let (start, mut frame) = (now(), &shown.frame);
            // A frame may be drawn many times, so what changes it gets a copy.
            if let Some(pre_render) = self.game.pre_render {
                hooked.copy_from(frame);
                pre_render(&mut hooked);
                frame = &hooked;
            }
            self.residency.prepare(&mut self.renderer, frame, size)?;
            tracy::begin("render", None);
            let is_shown = self.renderer.draw(frame, share, size);
            tracy::end();
            if is_shown? {
                tracy::mark_frame();
                (is_stale, last_share, count) = (false, share, count + 1);
                if count == 1 {
                    log::info!("ready: drawing on {}", self.renderer.device_name());
                }
                (self.game.post_render)(frame);
                let Stats { draws, instances: quads, strips, images, memory, .. } =
                    self.renderer.stats();
                let times = [start, now()];
                _ = self.drawn.try_send(DrawStats { times, draws, quads, strips, images, memory });
            }
            self.residency.follow_up(&mut self.renderer);
        }
        self.take_screenshots();
        log::debug!("{count} frames were drawn");
        self.renderer.finish()
    }

    fn period(&self) -> Duration {
        Duration::from_secs(1) / self.display.frames_per_second.load(Relaxed).max(1)
    }

    fn take_screenshots(&mut self) {
        for (shot, done) in self.screenshots.try_iter() {
            let (renderer, size) = (&mut self.renderer, self.display.size());
            let result = crate::screenshot::write(&self.game, renderer, &self.files, shot, size);
            if let Err(SendError(Err(error))) = done.send(result) {
                log::warn!("{error}");
            }
        }
    }
}
