//! Decides which images the GPU holds.

use super::{Decoded, Job};
use miniflow_core::Error;
use miniflow_core::frame::Frame;
use miniflow_core::level::{Image, Level};
use miniflow_runner::AssetMode;
use miniflow_vk::Renderer;
use std::collections::BTreeSet;
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// On demand, an image that has not been drawn for this long is freed.
const UNUSED_AFTER: Duration = Duration::from_secs(10);
/// How often to look for those.
const SWEEP_EVERY: Duration = Duration::from_secs(1);
/// How long the last picture stays while a new level's images load. After that they appear late.
const LONGEST_HOLD: Duration = Duration::from_millis(250);

pub(crate) struct Residency {
    mode: AssetMode,
    jobs: Sender<Job>,
    decoded: Receiver<Decoded>,
    requested: BTreeSet<Image>,
    warned: BTreeSet<String>,
    /// The level that was drawn last; `None` before the first frame.
    level: Option<Weak<Level>>,
    last_sweep: Instant,
}

impl Residency {
    pub fn new(mode: AssetMode, jobs: Sender<Job>, decoded: Receiver<Decoded>) -> Self {
        let (requested, warned) = Default::default();
        Self { mode, jobs, decoded, requested, warned, level: None, last_sweep: Instant::now() }
    }

    /// Uploads what has been decoded, and says whether there was anything.
    pub fn receive(&mut self, renderer: &mut Renderer) -> Result<bool, Error> {
        let mut any = false;
        while let Ok(decoded) = self.decoded.try_recv() {
            self.upload(renderer, decoded)?;
            any = true;
        }
        Ok(any)
    }

    /// Before a draw. On a new level it frees the old one's images and waits briefly for those
    /// of the first picture, so that the level does not appear in pieces.
    pub fn prepare(
        &mut self,
        renderer: &mut Renderer,
        frame: &Frame,
        size: [u32; 2],
    ) -> Result<(), Error> {
        let level = frame.level.as_ref().map(Arc::downgrade).unwrap_or_default();
        if self.level.replace(level.clone()).is_some_and(|last| last.ptr_eq(&level)) {
            return Ok(());
        }
        let needed = renderer.needs(frame, 0.0, size)?;
        if self.mode == AssetMode::Level {
            let named: BTreeSet<_> =
                miniflow_core::sort::inserted(frame.level.iter().flat_map(|level| &level.images));
            // Sprites on the screen, such as the player's, come along.
            let is_sprite = |image: &Image| frame.sprites.images().contains(image);
            renderer.retain(|image, idle| {
                named.contains(image) || (idle < SWEEP_EVERY && is_sprite(image))
            });
        }
        self.request(needed);
        let deadline = Instant::now() + LONGEST_HOLD;
        while !self.requested.is_empty()
            && let Some(left) = deadline.checked_duration_since(Instant::now())
            && let Ok(decoded) = self.decoded.recv_timeout(left)
        {
            self.upload(renderer, decoded)?;
        }
        let stats = renderer.stats();
        log::debug!(
            "tick {}: a new level, with {} bytes of GPU memory in use",
            frame.tick,
            stats.memory
        );
        Ok(())
    }

    /// After a draw: asks for what it lacked.
    pub fn follow_up(&mut self, renderer: &mut Renderer) {
        self.request(renderer.wanted());
        if self.mode == AssetMode::OnDemand && self.last_sweep.elapsed() >= SWEEP_EVERY {
            self.last_sweep = Instant::now();
            renderer.retain(|_, idle| idle < UNUSED_AFTER);
        }
    }

    fn request(&mut self, images: Vec<Image>) {
        for image in images {
            if self.requested.insert(image.clone()) {
                _ = self.jobs.send(Job::Image(image));
            }
        }
    }

    fn upload(&mut self, renderer: &mut Renderer, decoded: Decoded) -> Result<(), Error> {
        let Decoded { image, pixels, replaces } = decoded;
        if replaces {
            renderer.free(&image);
        }
        self.requested.remove(&image);
        match pixels {
            Ok(_) if renderer.holds(&image) => {}
            Ok(pixels) => renderer.upload(&image, &pixels)?,
            Err(error) => {
                renderer.mark_missing(&image);
                if self.warned.insert(image.path) {
                    log::warn!("{error}");
                }
            }
        }
        Ok(())
    }
}
