//! The thread that polls modification times, and reads again what has changed.

use super::{News, Topic};
use crate::assets::{Decoded, Job, read_level, read_sprites};
use crate::files::{GameFiles, Stamp};
use miniflow_core::content::Problems;
use miniflow_core::level::Level;
use miniflow_core::sort::inserted;
use miniflow_core::sprite::Sprites;
use miniflow_core::{Content, Error, Reload};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

/// With the time below and a tick, this leaves most of half a second for the reading.
const POLL_EVERY: Duration = Duration::from_millis(100);
/// A file must stay as it is for this long, so that it is not read while an editor writes it.
const QUIET_FOR: Duration = Duration::from_millis(30);

/// `Content::read` for the game. As a pointer it spares each game compiling the watcher again.
pub(super) type ReadContent = fn(&GameFiles, Content) -> (Content, Problems);

pub(super) struct Watcher {
    read: ReadContent,
    files: Arc<GameFiles>,
    jobs: Sender<Job>,
    news: Sender<News>,
    content: Arc<Content>,
    /// The sprites as the files have them. Those of `content` also keep all earlier numbers.
    sprites: Arc<Sprites>,
    level: Option<Arc<Level>>,
    /// The file that kept the level from being read, which the level may not know of.
    culprit: Option<String>,
    stamps: BTreeMap<String, Option<Stamp>>,
}

impl Watcher {
    pub fn new(
        read: ReadContent,
        files: Arc<GameFiles>,
        content: Arc<Content>,
        jobs: Sender<Job>,
        news: Sender<News>,
    ) -> Self {
        let (sprites, stamps) = (Arc::clone(&content.sprites), BTreeMap::new());
        let mut watcher =
            Self { read, files, jobs, news, content, sprites, level: None, culprit: None, stamps };
        watcher.changes();
        watcher
    }

    /// Runs until the logic has gone. That sends the scene's level whenever it is another.
    pub fn run(mut self, levels: &Receiver<Option<Arc<Level>>>) {
        loop {
            let mut changed = BTreeSet::new();
            match levels.recv_timeout(POLL_EVERY) {
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {}
                Ok(level) => {
                    (self.level, self.culprit) = (level, None);
                    // It may have been saved while another scene covered it.
                    changed.extend(self.level.as_ref().map(|level| level.path().to_lowercase()));
                }
            }
            while let more = self.changes()
                && !more.is_empty()
            {
                changed.extend(more);
                std::thread::sleep(QUIET_FOR);
            }
            if !changed.is_empty() {
                self.read_again(&changed);
            }
        }
    }

    /// All that the level is made from.
    fn level_files(&self) -> impl Iterator<Item = &String> {
        let images = self.level.iter().flat_map(|level| &level.images).map(|image| &image.path);
        self.level.iter().flat_map(|level| &level.sources).chain(images).chain(&self.culprit)
    }

    /// The files that have changed, come or gone since the last call, in lowercase, since a map may
    /// spell a path in any case.
    fn changes(&mut self) -> Vec<String> {
        let assets = self.files.walk("assets").unwrap_or_default();
        let is_asset = |path: &String| path.starts_with("assets/");
        let paths = assets.iter().chain(self.level_files());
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

    fn read_again(&mut self, changed: &BTreeSet<String>) {
        let has_changed = |path: &String| changed.contains(&path.to_lowercase());
        let mut news = Vec::new();
        if let Some(old) = self.level.as_ref().filter(|_| self.level_files().any(has_changed)) {
            let level = read_level(&self.files, old.path(), true).map(Arc::new);
            self.culprit = level.as_ref().err().and_then(Error::file).map(String::from);
            self.level = level.clone().ok().or(self.level.take());
            news.push((Topic::Level, level.map(|level| Some(Reload::Level(level)))));
        }
        if changed
            .iter()
            .any(|path| path.starts_with("assets/") && !path.starts_with("assets/sounds/"))
        {
            news.push((Topic::Content, self.read_content(changed).map(Some)));
        }
        let images =
            self.level.iter().flat_map(|level| &level.images).chain(self.content.sprites.images());
        let fresh: BTreeSet<_> = inserted(images.filter(|image| has_changed(&image.path)));
        for image in fresh {
            let sent = miniflow_media::image::load(&*self.files, image).map(|pixels| {
                let decoded = Decoded { image: image.clone(), pixels: Ok(pixels), replaces: true };
                _ = self.jobs.send(Job::Deliver(decoded));
            });
            news.push((Topic::Image(image.path.clone()), sent.map(|()| None)));
        }
        news.into_iter().for_each(|news| _ = self.news.send(news));
    }

    fn read_content(&mut self, changed: &BTreeSet<String>) -> Result<Reload, Error> {
        let first = |problems: &[Error]| problems.first().cloned().map_or(Ok(()), Err);
        let mut base = Content::default();
        (base.sprites, base.fonts) = (self.content.sprites.clone(), self.content.fonts.clone());
        let (sprites, problems) = read_sprites(&self.files, Sprites::default())?;
        // A sprite that was broken when the game started does not hold up the rest.
        let is_fresh =
            |it: &Error| it.file().is_some_and(|file| changed.contains(&file.to_lowercase()));
        first(&Vec::from_iter(problems.into_iter().filter(is_fresh)))?;
        if sprites != *self.sprites {
            base.sprites = Arc::new(read_sprites(&self.files, base.sprites.without_names())?.0);
        }
        let (content, problems) = (self.read)(&self.files, base);
        first(problems.errors())?;
        (self.sprites, self.content) = (Arc::new(sprites), Arc::new(content));
        Ok(Reload::Content(Arc::clone(&self.content)))
    }
}
