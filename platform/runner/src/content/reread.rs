//! Under `--debug`, reads again what has changed.

use super::{read_level, read_sprites};
use crate::{ContentFiles, GameInfo};
use miniflow_core::frame::Pixels;
use miniflow_core::level::{Image, Level};
use miniflow_core::sort::inserted;
use miniflow_core::sprite::Sprites;
use miniflow_core::{Content, Error, Reload};
use std::collections::BTreeSet;
use std::sync::Arc;

/// What has been read again.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// The scene's map.
    Level,
    /// What is in `assets/`.
    Content,
    /// The pixels of this file.
    Image(String),
}

/// An image goes straight to the renderer, so for that there is nothing for the world.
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
            let sent =
                miniflow_media::image::load(&self.files, image).map(|pixels| upload(image, pixels));
            news.push((Topic::Image(image.path.clone()), sent.map(|()| None)));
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
        if sprites != *self.sprites {
            base.sprites = Arc::new(read_sprites(&self.files, base.sprites.without_names())?.0);
        }
        let (content, problems) = (self.game.read_content)(&self.files, base);
        first(problems.errors())?;
        (self.sprites, self.content) = (Arc::new(sprites), Arc::new(content));
        Ok(Reload::Content(Arc::clone(&self.content)))
    }
}
