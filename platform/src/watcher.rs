//! Under `--debug`, the thread that polls modification times.

use crate::assets::{Decoded, Job};
use miniflow_core::level::Level;
use miniflow_core::sort::inserted;
use miniflow_disk::files::{GameFiles, Stamp};
use miniflow_runner::{Answer, ContentSource, Rereader};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

/// With the time below and a tick, this leaves most of half a second for the reading.
const POLL_EVERY: Duration = Duration::from_millis(100);
/// A file must stay as it is for this long, so that it is not read while an editor writes it.
const QUIET_FOR: Duration = Duration::from_millis(30);

pub(crate) struct Watcher {
    reader: Rereader,
    files: Arc<GameFiles>,
    stamps: BTreeMap<String, Option<Stamp>>,
}

impl Watcher {
    pub fn new(reader: Rereader, files: Arc<GameFiles>) -> Self {
        let mut watcher = Self { reader, files, stamps: BTreeMap::new() };
        watcher.changes();
        watcher
    }

    /// Runs until the logic has gone. That sends the scene's level whenever it is another.
    pub fn run(
        mut self,
        levels: &Receiver<Option<Arc<Level>>>,
        jobs: &Sender<Job>,
        answers: &Sender<Answer>,
    ) {
        loop {
            let mut changed = BTreeSet::new();
            match levels.recv_timeout(POLL_EVERY) {
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {}
                Ok(level) => {
                    // It may have been saved while another scene covered it.
                    changed.extend(level.as_ref().map(|level| level.path().to_lowercase()));
                    self.reader.set_level(level);
                }
            }
            while let more = self.changes()
                && !more.is_empty()
            {
                changed.extend(more);
                std::thread::sleep(QUIET_FOR);
            }
            let news = self.reader.read_again(&changed, &|image, pixels| {
                let decoded = Decoded { image: image.clone(), pixels: Ok(pixels), replaces: true };
                _ = jobs.send(Job::Deliver(decoded));
            });
            news.into_iter().for_each(|news| _ = answers.send(Answer::Reread(news)));
        }
    }

    /// The files that have changed, come or gone since the last call, in lowercase, since a map may
    /// spell a path in any case.
    fn changes(&mut self) -> Vec<String> {
        let assets = self.files.walk("assets").unwrap_or_default();
        let is_asset = |path: &String| path.starts_with("assets/");
        let paths = assets.iter().chain(self.reader.level_files());
        let now: BTreeMap<_, _> =
            inserted(paths.map(|path| (path.clone(), self.files.stamp(path))));
        let before = std::mem::replace(&mut self.stamps, now);
        let differs = |(path, stamp): &(&String, &Option<Stamp>)| {
            before.get(*path).map_or(is_asset(path), |old| old != *stamp)
        };
        let gone = before.keys().filter(|path| is_asset(path) && !self.stamps.contains_key(*path));
        let changed = self.stamps.iter().filter(differs).map(|(path, _)| path);
        changed.chain(gone).map(|path| path.to_lowercase()).collect()
    }
}
