//! What is read before the first tick, and a game's own tables.

mod catalog;
mod rules;

pub use crate::source::Problems;
pub use catalog::{Catalog, Table, Text};
pub(crate) use miniflow_level::files::stem;
#[doc(inline)]
pub use miniflow_level::files::{Files, MemoryFiles};
#[doc(hidden)]
pub use miniflow_level::files::{not_an_image, resolve_path};
pub use rules::{Effects, When};

use crate::dialogue::Dialogues;
use crate::frame::{Catalogs, Shaders};
use crate::level::MapWorld;
use crate::sprite::Sprites;
use crate::strings::Strings;
use crate::text::Fonts;
use crate::{Error, Value};
use alloc::sync::Arc;
use alloc::{format, string::String, vec::Vec};

/// What the simulation reads and never changes. It is loaded before the first tick, and is no
/// part of a snapshot.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Content {
    /// The sizes and animations of all sprites.
    pub sprites: Arc<Sprites>,
    /// The widths of all characters.
    pub fonts: Arc<Fonts>,
    /// What materials can name.
    pub shaders: Arc<Shaders>,
    /// What players read, in every language.
    pub strings: Arc<Strings>,
    /// What characters say.
    pub dialogues: Arc<Dialogues>,
    /// The game's [`Catalog`], which a world turns into its own type.
    pub(crate) tables: Arc<Value>,
    /// The names of the files directly in `levels/`.
    pub(crate) maps: Vec<String>,
    /// The `.world` files among them.
    pub(crate) worlds: Vec<MapWorld>,
}

impl Content {
    /// What gives the names in a material their meaning.
    pub(crate) fn catalogs(&self) -> Catalogs<'_> {
        Catalogs { shaders: &self.shaders, sprites: &self.sprites, milliseconds: 0 }
    }

    /// The scene names of the maps directly in `levels/`.
    pub(crate) fn map_names(&self) -> impl Iterator<Item = &str> {
        let is_map = |(_, extension): &(&str, &str)| matches!(*extension, "tmj" | "tmx");
        self.maps.iter().filter_map(move |file| Some(file.rsplit_once('.').filter(is_map)?.0))
    }

    /// Whether a map is known to be gone. Of those in other folders nothing is known.
    pub(crate) fn lacks_map(&self, path: &str) -> bool {
        let name = path
            .strip_prefix("levels/")
            .filter(|name| !name.contains('/') && !self.maps.is_empty());
        name.is_some_and(|name| {
            !self.maps.iter().any(|map| map.to_lowercase() == name.to_lowercase())
        })
    }
}

/// The worlds directly in `levels/`, in the order of their names.
pub(crate) fn read_worlds(files: &impl Files) -> Vec<Result<MapWorld, Error>> {
    let mut names = files.list("levels");
    names.retain(|name| MapWorld::is_world(name) && !name.starts_with('.'));
    crate::sort::stable_by(&mut names, Ord::cmp);
    names.iter().map(|name| MapWorld::read(files, &format!("levels/{name}"))).collect()
}
