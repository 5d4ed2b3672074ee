//! The thread that reads, decodes and writes, so that logic and drawing never wait for a disk.

use crate::files::GameFiles;
use crate::settings::SettingsFile;
use crate::threads::{self, Status};
use miniflow_core::Error;
use miniflow_core::command::Command;
use miniflow_core::content::Files;
use miniflow_core::level::{Image, Level};
use miniflow_vk::Pixels;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

pub(crate) enum Job {
    /// A map. If it `needs_images`, a missing one is an error and not a placeholder.
    Level {
        path: String,
        needs_images: bool,
    },
    Image(Image),
    /// Pixels that are decoded already.
    Deliver(Decoded),
    /// Changes for the settings file, which is made if there is none.
    Settings(Vec<Command>),
    Finish,
}

/// Pixels for the render thread.
pub(crate) struct Decoded {
    pub image: Image,
    pub pixels: Result<Pixels, Error>,
    /// The file has changed, so these take the place of any that the renderer has.
    pub replaces: bool,
}

/// The logic's end of the loader. Dropping it waits for what is still to be written.
pub(crate) struct Loader {
    pub jobs: Sender<Job>,
    pub levels: Receiver<Result<Arc<Level>, Error>>,
    /// The bits of an `f32` from 0 to 1.
    progress: Arc<AtomicU32>,
    thread: Option<JoinHandle<()>>,
}

struct Worker {
    files: Arc<GameFiles>,
    settings: Option<SettingsFile>,
    progress: Arc<AtomicU32>,
    pixels: Sender<Decoded>,
    /// When a level's images are decoded with it: those of the last level, which the renderer has.
    preloaded: Option<Vec<Image>>,
}

impl Loader {
    pub fn start(
        files: Arc<GameFiles>,
        settings: Option<SettingsFile>,
        preloads: bool,
        status: &Arc<Status>,
    ) -> Result<(Self, Receiver<Decoded>), Error> {
        let (jobs, inbox) = mpsc::channel();
        let (send_level, levels) = mpsc::channel();
        let (pixels, decoded) = mpsc::channel();
        let progress = Arc::default();
        let preloaded = preloads.then(Vec::new);
        let mut worker =
            Worker { files, settings, progress: Arc::clone(&progress), pixels, preloaded };
        let thread = threads::spawn("loader", status, move || {
            for job in inbox {
                match job {
                    Job::Level { path, needs_images } => {
                        _ = send_level.send(worker.level(&path, needs_images));
                        worker.report(0.0);
                    }
                    Job::Image(image) => worker.image(image),
                    Job::Deliver(decoded) => _ = worker.pixels.send(decoded),
                    Job::Settings(changes) => worker.store(&changes),
                    Job::Finish => return,
                }
            }
        })?;
        Ok((Self { jobs, levels, progress, thread: Some(thread) }, decoded))
    }

    /// How much of the level being loaded is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Ordering::Relaxed))
    }
}

impl Drop for Loader {
    fn drop(&mut self) {
        _ = self.jobs.send(Job::Finish);
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Reads a map. If it `needs_images`, a missing one is an error.
pub(crate) fn read_level(
    files: &GameFiles,
    path: &str,
    needs_images: bool,
) -> Result<Level, Error> {
    let level = Level::read(files, path)?;
    for image in level.images.iter().filter(|image| needs_images && image.embedded.is_none()) {
        if files.image_size(&image.path).is_none() {
            miniflow_media::image::load(files, image)?;
        }
    }
    Ok(level)
}

impl Worker {
    fn level(&mut self, path: &str, needs_images: bool) -> Result<Arc<Level>, Error> {
        let level = read_level(&self.files, path, needs_images)?;
        if let Some(held) =
            self.preloaded.as_mut().map(|last| std::mem::replace(last, level.images.clone()))
        {
            let new: Vec<_> = level.images.iter().filter(|image| !held.contains(image)).collect();
            for (index, image) in new.iter().enumerate() {
                self.report((index + 1) as f32 / (new.len() + 1) as f32);
                self.image((*image).clone());
            }
        }
        Ok(Arc::new(level))
    }

    fn image(&self, image: Image) {
        _ = self.pixels.send(Decoded {
            pixels: miniflow_media::image::load(&*self.files, &image),
            image,
            replaces: false,
        });
    }

    fn store(&self, changes: &[Command]) {
        let Some(file) = &self.settings else { return };
        if let Err(error) = if changes.is_empty() { file.create() } else { file.store(changes) } {
            log::warn!("{error}; the settings are not saved");
        }
    }

    fn report(&self, progress: f32) {
        self.progress.store(progress.to_bits(), Ordering::Relaxed);
    }
}
