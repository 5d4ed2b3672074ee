//! The thread that reads, decodes and writes, so that logic and drawing never wait for a disk.

use crate::threads::{self, Status};
use miniflow_core::Error;
use miniflow_core::command::Command;
use miniflow_core::level::{Image, Level};
use miniflow_disk::files::GameFiles;
use miniflow_disk::settings::SettingsFile;
use miniflow_runner::{Answer, ContentFiles, read_level};
use miniflow_vk::Pixels;
use std::sync::Arc;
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
    thread: Option<JoinHandle<()>>,
}

struct Worker {
    files: ContentFiles,
    settings: Option<SettingsFile>,
    answers: Sender<Answer>,
    pixels: Sender<Decoded>,
    /// When a level's images are decoded with it: those of the last level, which the renderer has.
    preloaded: Option<Vec<Image>>,
}

impl Loader {
    pub fn start(
        files: &Arc<GameFiles>,
        settings: Option<SettingsFile>,
        preloads: bool,
        answers: &Sender<Answer>,
        status: &Arc<Status>,
    ) -> Result<(Self, Receiver<Decoded>), Error> {
        let (jobs, inbox) = mpsc::channel();
        let (pixels, decoded) = mpsc::channel();
        let (files, answers) = (ContentFiles(Arc::clone(files) as _), answers.clone());
        let mut worker =
            Worker { files, settings, answers, pixels, preloaded: preloads.then(Vec::new) };
        let thread = threads::spawn("loader", status, move || {
            for job in inbox {
                match job {
                    Job::Level { path, needs_images } => {
                        let level = worker.level(&path, needs_images);
                        _ = worker.answers.send(Answer::Level(level));
                    }
                    Job::Image(image) => worker.image(image),
                    Job::Deliver(decoded) => _ = worker.pixels.send(decoded),
                    Job::Settings(changes) => worker.store(&changes),
                    Job::Finish => return,
                }
            }
        })?;
        Ok((Self { jobs, thread: Some(thread) }, decoded))
    }
}

impl Drop for Loader {
    fn drop(&mut self) {
        _ = self.jobs.send(Job::Finish);
        _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Worker {
    fn level(&mut self, path: &str, needs_images: bool) -> Result<Arc<Level>, Error> {
        let level = read_level(&self.files, path, needs_images)?;
        if let Some(held) =
            self.preloaded.as_mut().map(|last| std::mem::replace(last, level.images.clone()))
        {
            let new: Vec<_> = level.images.iter().filter(|image| !held.contains(image)).collect();
            for (index, image) in new.iter().enumerate() {
                _ = self
                    .answers
                    .send(Answer::Progress((index + 1) as f32 / (new.len() + 1) as f32));
                self.image((*image).clone());
            }
        }
        Ok(Arc::new(level))
    }

    fn image(&self, image: Image) {
        _ = self.pixels.send(Decoded {
            pixels: miniflow_media::image::load(&self.files, &image),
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
}
