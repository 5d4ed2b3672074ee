//! Finds sounds by name, and keeps the effects that were used lately.

use super::decode::{Clip, Decoder};
use miniflow_core::Error;
use miniflow_core::content::Files;
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

/// Where a game keeps its sounds.
pub const FOLDER: &str = "assets/sounds";

/// The extensions of sound files. Of several files with one name, the first plays. Those after
/// the usual four are mostly of other formats, which are opened so that the refusal names them.
const EXTENSIONS: &[&str] = &[
    "wav", "ogg", "flac", "mp3", "oga", "wave", "opus", "m4a", "aac", "aif", "aiff", "aifc", "wma",
    "caf", "au", "w64", "wv", "ape", "mp2", "webm", "qoa", "mid", "midi", "xm", "it", "s3m", "mod",
];
const USUAL: usize = 4;

/// If a path is that of a sound file: of several with one name, the one with the lowest number plays.
pub fn precedence(path: &str) -> Option<usize> {
    let extension = path.rsplit_once('.')?.1;
    EXTENSIONS.iter().position(|it| it.eq_ignore_ascii_case(extension))
}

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

    pub fn open(&mut self, name: &str) -> Result<Decoder<'a>, Error> {
        let (path, bytes) = self.read(name)?;
        let mut decoder = Decoder::new(bytes).map_err(|error| error.in_file(&path))?;
        if let Some(problem) = decoder.loop_problem.take() {
            self.warn_once(name, problem.in_file(path));
        }
        Ok(decoder)
    }

    fn read(&self, name: &str) -> Result<(String, Cow<'a, [u8]>), Error> {
        let whole = format!("{FOLDER}/{name}");
        let paths =
            |extensions: &'static [&str]| extensions.iter().map(|it| format!("{whole}.{it}"));
        let (usual, others) = EXTENSIONS.split_at(USUAL);
        for path in paths(usual).chain([whole.clone()]).chain(paths(others)) {
            match self.files.read(&path) {
                Ok(bytes) => return Ok((path, bytes)),
                Err(error) if error.file().is_some() => return Err(error),
                Err(_) => {}
            }
        }
        let (folder, name) = whole.rsplit_once('/').unwrap_or_default();
        let files = self.files.list(folder);
        let sounds = files.iter().filter(|file| precedence(file).is_some());
        let known = sounds.filter_map(|file| Some(file.rsplit_once('.')?.0));
        Err(Error::unknown("sound", name, known).in_file(folder))
    }

    /// Drops what it knows of the sounds whose file has changed.
    pub fn forget(&mut self, has_changed: impl Fn(&str) -> bool) {
        self.clips.retain(|name, _| !has_changed(name));
        self.warned.retain(|name| !has_changed(name));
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
