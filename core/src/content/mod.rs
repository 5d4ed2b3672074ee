//! What is read before the first tick, and a game's own tables.

mod catalog;
mod former_names;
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
    /// The names of the files directly in `levels/`, sorted.
    pub(crate) maps: Vec<String>,
    /// The `.world` files among them.
    pub(crate) worlds: Vec<MapWorld>,
    /// The paths of all maps, as their files spell them.
    pub(crate) map_paths: Vec<String>,
    pub(crate) renames: former_names::Renames,
}

impl Content {
    /// What gives the names in a material their meaning.
    pub(crate) fn catalogs(&self) -> Catalogs<'_> {
        Catalogs { shaders: &self.shaders, sprites: &self.sprites, milliseconds: 0 }
    }

    /// A language's strings for a translator, as JSON or in the format that the path's ending names.
    #[doc(hidden)]
    pub fn export_strings(&self, code: &str, path: &str) -> String {
        let (lines, speakers) = (self.dialogues.lines(), &self.dialogues.speakers);
        self.strings.export_as(code, path, |key| match lines.get(key) {
            Some((Some(id), node)) => {
                let name = speakers.get(*id).and_then(|it| self.strings.source(&it.name));
                (name.unwrap_or(id), format!("dialogue {node}"))
            }
            Some((None, node)) => ("the player", format!("a choice in dialogue {node}")),
            None => ("", key.rsplit_once('.').map_or("", |(group, _)| group).into()),
        })
    }

    /// The scene names of the maps directly in `levels/`.
    pub(crate) fn map_names(&self) -> impl Iterator<Item = &str> {
        let is_map = |(_, extension): &(&str, &str)| matches!(*extension, "tmj" | "tmx");
        self.maps.iter().filter_map(move |file| Some(file.rsplit_once('.').filter(is_map)?.0))
    }

    /// Tells it of the maps among these files. By itself it knows those directly in `levels/`.
    #[doc(hidden)]
    pub fn add_map_paths(&mut self, paths: impl IntoIterator<Item = String>) {
        let is_map = |path: &String| {
            let ending = path.rsplit('.').next().unwrap_or_default();
            ["tmj", "tmx", "json", "xml"].iter().any(|known| known.eq_ignore_ascii_case(ending))
        };
        self.map_paths.extend(paths.into_iter().filter(is_map));
        crate::sort::stable_by(&mut self.map_paths, Ord::cmp);
        self.map_paths.dedup();
    }

    /// The one path that a map has, however it is spelled.
    pub(crate) fn map_path(&self, spelled: &str) -> String {
        let path = resolve_path("", spelled);
        if self.map_paths.binary_search(&path).is_ok() {
            return path;
        }
        let lowercase = path.to_lowercase();
        self.map_paths.iter().find(|it| it.to_lowercase() == lowercase).cloned().unwrap_or(path)
    }

    /// As [`map_path`](Self::map_path), for a path in a save, which may be a former one.
    pub(crate) fn saved_map_path(&self, saved: &str) -> String {
        self.map_path(self.current_name("maps", saved))
    }

    /// Whether a map is known to be gone. Of those in other folders nothing is known.
    pub(crate) fn lacks_map(&self, path: &str) -> bool {
        let name = path
            .strip_prefix("levels/")
            .filter(|name| !name.contains('/') && !self.maps.is_empty())
            .filter(|_| !crate::level::Level::is_generated_path(path));
        name.is_some_and(|name| {
            self.maps.binary_search_by(|map| map.as_str().cmp(name)).is_err()
                && !self.maps.iter().any(|map| map.to_lowercase() == name.to_lowercase())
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
