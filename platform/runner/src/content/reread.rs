//! Under `--debug`, reads again what has changed.

use super::{read_fonts, read_level, read_sprites};
use crate::{ContentFiles, GameInfo};
use miniflow_core::content::Files;
use miniflow_core::frame::Pixels;
use miniflow_core::level::{Image, Level};
use miniflow_core::sort::inserted;
use miniflow_core::sprite::Sprites;
use miniflow_core::{Content, Error, Reload};
use miniflow_media::{fonts, sound};
use std::collections::BTreeSet;
use std::sync::Arc;

const SOUNDS: &str = "assets/sounds/";

/// What has been read again.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// The scene's map.
    Level,
    /// What is in `assets/`.
    Content,
    /// The pixels of this file.
    Image(String),
    /// The sound in this file.
    Sound(String),
}

/// For an image or a sound there is nothing for the world.
pub type Reread = (Topic, Result<Option<Reload>, Error>);

/// What a host that watches the files reads them with.
pub struct Rereader {
    game: GameInfo,
    files: ContentFiles,
    content: Arc<Content>,
    /// The sprites as the files have them. Those of `content` also keep all earlier numbers.
    sprites: Arc<Sprites>,
    level: Option<Arc<Level>>,
    /// The file that kept the level from being read, which the level may not know of.
    culprit: Option<String>,
}

impl Rereader {
    pub(crate) fn new(game: GameInfo, files: ContentFiles, content: Arc<Content>) -> Self {
        let sprites = Arc::clone(&content.sprites);
        Self { game, files, content, sprites, level: None, culprit: None }
    }

    /// For [`Request::WatchLevel`](crate::Request::WatchLevel).
    pub fn set_level(&mut self, level: Option<Arc<Level>>) {
        (self.level, self.culprit) = (level, None);
    }

    /// All that the level is made from.
    pub fn level_files(&self) -> impl Iterator<Item = &String> {
        let images = self.level.iter().flat_map(|level| &level.images).map(|image| &image.path);
        self.level.iter().flat_map(|level| &level.sources).chain(images).chain(&self.culprit)
    }

    /// Reads what depends on the files at these lowercase paths.
    pub fn read_again(
        &mut self,
        changed: &BTreeSet<String>,
        upload: &dyn Fn(&Image, Pixels),
    ) -> Vec<Reread> {
        let has_changed = |path: &String| changed.contains(&path.to_lowercase());
        let mut news = Vec::new();
        if let Some(old) = self.level.as_ref().filter(|_| self.level_files().any(has_changed)) {
            let level = read_level(&self.files, old.path(), true).map(Arc::new);
            self.culprit = level.as_ref().err().and_then(Error::file).map(String::from);
            self.level = level.clone().ok().or(self.level.take());
            news.push((Topic::Level, level.map(|level| Some(Reload::Level(level)))));
        }
        if changed.iter().any(|path| path.starts_with("assets/") && !path.starts_with(SOUNDS)) {
            news.push((Topic::Content, self.read_content(changed).map(Some)));
        }
        let images =
            self.level.iter().flat_map(|level| &level.images).chain(self.content.sprites.images());
        let fresh: BTreeSet<_> =
            inserted(images.filter(|image| changed.contains(&image.source().0.to_lowercase())));
        for image in fresh {
            let sent =
                miniflow_media::image::load(&self.files, image).map(|pixels| upload(image, pixels));
            news.push((Topic::Image(image.path.clone()), sent.map(|()| None)));
        }
        let is_sound =
            |path: &&String| path.starts_with(SOUNDS) && sound::precedence(path).is_some();
        for path in changed.iter().filter(is_sound) {
            // Once a file is gone, another of its name may play.
            let heard = self.files.read(path).map_or(Ok(()), |file| sound::verify(&file));
            news.push((
                Topic::Sound(path.clone()),
                heard.map(|()| None).map_err(|it| it.in_file(path)),
            ));
        }
        news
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
        if changed.iter().any(|path| path.starts_with(fonts::FOLDER)) {
            let (fonts, problems) = read_fonts(&self.files)?;
            first(&Vec::from_iter(problems.into_iter().filter(is_fresh)))?;
            base.fonts = Arc::new(fonts);
        }
        if sprites != *self.sprites {
            base.sprites = Arc::new(read_sprites(&self.files, base.sprites.without_names())?.0);
        }
        let (content, problems) = (self.game.read_content)(&self.files, base);
        first(problems.errors())?;
        (self.sprites, self.content) = (Arc::new(sprites), Arc::new(content));
        Ok(Reload::Content(Arc::clone(&self.content)))
    }
}
