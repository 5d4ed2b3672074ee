//! Finds sounds by name, and keeps the effects that were used lately.

use super::decode::{Clip, Decoder};
use miniflow_core::Error;
use miniflow_core::content::Files;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

const FOLDER: &str = "assets/sounds";
const EXTENSIONS: [&str; 3] = [".wav", ".ogg", ""];

/// An effect that has not been played for this long is decoded again when it is.
const KEPT_FOR: Duration = Duration::from_secs(60);

pub(super) struct Library<'a, F> {
    files: &'a F,
    clips: HashMap<String, (Arc<Clip>, Duration)>,
    /// The host's time at the last sweep.
    now: Duration,
    warned: HashSet<String>,
}

impl<'a, F: Files> Library<'a, F> {
    pub fn new(files: &'a F) -> Self {
        Self { files, clips: HashMap::new(), now: Duration::ZERO, warned: HashSet::new() }
    }

    pub fn open(&self, name: &str) -> Result<Decoder<'a>, Error> {
        for path in EXTENSIONS.map(|extension| format!("{FOLDER}/{name}{extension}")) {
            match self.files.read(&path) {
                Ok(bytes) => return Decoder::new(bytes).map_err(|error| error.in_file(path)),
                Err(error) if error.file().is_some() => return Err(error),
                Err(_) => {}
            }
        }
        let files = self.files.list(FOLDER);
        let known = files.iter().filter_map(|file| Some(file.rsplit_once('.')?.0));
        Err(Error::unknown("sound", name, known).in_file(FOLDER))
    }

    /// The decoded sound, or a beep.
    pub fn clip(&mut self, name: &str) -> Arc<Clip> {
        let clip = match self.clips.get(name) {
            Some((clip, _)) => Arc::clone(clip),
            None => {
                Arc::new(self.open(name).and_then(Decoder::into_clip).unwrap_or_else(|error| {
                    self.warn_once(name, error);
                    Clip::placeholder()
                }))
            }
        };
        self.clips.insert(name.into(), (Arc::clone(&clip), self.now));
        clip
    }

    pub fn warn_once(&mut self, name: &str, error: Error) {
        if self.warned.insert(name.into()) {
            log::warn!("{}", error.in_file(format_args!("{FOLDER}/{name}")));
        }
    }

    pub fn free_unused(&mut self, now: Duration) {
        self.now = now;
        self.clips.retain(|_, (_, used)| now.saturating_sub(*used) < KEPT_FOR);
    }
}
