//! A game's content, wherever the host keeps it.

mod catalog;
#[cfg(all(feature = "code-pages", not(target_arch = "wasm32")))]
mod code_pages;
mod deferred;
mod maps;
mod pack;
mod reread;

pub(crate) use catalog::{read_fonts, read_sprites};
pub use deferred::DEFERRED_LIST;
pub(crate) use maps::Maps;
pub use maps::read_level;
pub use pack::Pack;
pub use reread::{Reread, Rereader, Topic};

use miniflow_core::content::{Files, MemoryFiles};
use miniflow_core::data::Hasher;
use miniflow_core::level::Level;
use miniflow_core::{Content, Error};
use std::borrow::Cow;
use std::sync::Arc;

/// Files that no tick depends on.
const NO_PART_OF_A_RUN: [&str; 7] =
    [".wav", ".ogg", ".flac", ".mp3", ".wgsl", ".tiled-session", ".tiled-project"];

/// Content that a host has at hand: in memory, or on a local disk.
pub trait ContentSource: Files + Send + Sync {
    /// Every file under a folder, as sorted paths. Hidden ones are left out.
    fn walk(&self, folder: &str) -> Result<Vec<String>, Error>;
}

impl ContentSource for MemoryFiles {
    fn walk(&self, folder: &str) -> Result<Vec<String>, Error> {
        let is_inside =
            |path: &&str| path.strip_prefix(folder).is_some_and(|it| it.starts_with('/'));
        Ok(self.paths().filter(is_inside).map(String::from).collect())
    }
}

/// A shared handle to a [`ContentSource`].
#[derive(Clone)]
pub struct ContentFiles(pub Arc<dyn ContentSource>);

impl ContentFiles {
    /// The first handle to it.
    pub fn new(source: impl ContentSource + 'static) -> Self {
        Self(Arc::new(source))
    }

    pub(crate) fn walk(&self, folder: &str) -> Result<Vec<String>, Error> {
        self.0.walk(folder)
    }

    /// So that a map in any folder has one path, however that is spelled.
    pub(crate) fn with_map_paths(&self, mut content: Content) -> Content {
        for folder in ["assets", "levels"] {
            content.add_map_paths(self.walk(folder).unwrap_or_default());
        }
        content
    }

    /// Of the paths and bytes of the game's content, and of a map from elsewhere.
    pub(crate) fn checksum(&self, level: Option<&str>) -> u64 {
        if let Ok(known) = self.read(deferred::CHECKSUM).as_deref().unwrap_or_default().try_into() {
            return u64::from_le_bytes(known);
        }
        let paths =
            ["assets", "levels"].map(|folder| self.walk(folder).unwrap_or_default()).concat();
        let counts =
            |path: &&str| !NO_PART_OF_A_RUN.iter().any(|end| path.to_lowercase().ends_with(end));
        let mut hasher = Hasher::default();
        for path in paths.iter().map(String::as_str).chain(level).filter(counts) {
            hasher.write_bytes(path.as_bytes());
            hasher.write_bytes(&self.read(path).unwrap_or_default());
        }
        hasher.finish()
    }
}

impl Files for ContentFiles {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        let file = self.0.read(path)?;
        #[cfg(all(feature = "code-pages", not(target_arch = "wasm32")))]
        let file = code_pages::to_unicode(path, file);
        Ok(file)
    }

    /// Inlined, so that the readers of what cannot be listed are left out too.
    #[inline(always)]
    fn list(&self, folder: &str) -> Vec<String> {
        if crate::READS_CONTENT { self.0.list(folder) } else { Vec::new() }
    }

    fn list_projects(&self, folder: &str) -> Vec<String> {
        self.0.list_projects(folder)
    }

    fn image_size(&self, path: &str) -> Option<[u32; 2]> {
        self.0.image_size(path)
    }

    #[inline(never)]
    fn read_tiled_level(&self, path: &str) -> Result<Level, Error> {
        if crate::READS_CONTENT {
            Level::read(self, path)
        } else {
            Err(Error::new("no such file").in_file(path))
        }
    }
}
