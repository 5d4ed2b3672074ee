//! What is read before the first tick, and a game's own tables.

mod catalog;
pub(crate) mod path;
mod rules;
pub(crate) mod shorthand;
mod source;

pub use catalog::{Catalog, Table, Text};
#[doc(hidden)]
pub use miniflow_level::files::resolve_path;
pub(crate) use miniflow_level::files::stem;
#[doc(inline)]
pub use miniflow_level::files::{Files, MemoryFiles};
pub use rules::{Effects, When};
pub(crate) use rules::{check, game_variable};
pub(crate) use shorthand::SEEN;
pub use source::Problems;
pub(crate) use source::{Source, json_files};

use crate::check::What;
use crate::dialogue::Dialogues;
use crate::level::MapWorld;
use crate::sprite::Sprites;
use crate::strings::Strings;
use crate::text::Fonts;
use crate::world::maps::{check_command, read_worlds};
use crate::{Game, Value};
use alloc::sync::Arc;
use alloc::{string::String, vec::Vec};

/// What the simulation reads and never changes. It is loaded before the first tick, and is no
/// part of a snapshot.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Content {
    /// The sizes and animations of all sprites.
    pub sprites: Arc<Sprites>,
    /// The widths of all characters.
    pub fonts: Arc<Fonts>,
    /// What players read, in every language.
    pub strings: Arc<Strings>,
    /// What characters say.
    pub dialogues: Arc<Dialogues>,
    /// The game's [`Catalog`], which a world turns into its own type.
    tables: Arc<Value>,
    /// The names of the files directly in `levels/`.
    maps: Vec<String>,
    /// The `.world` files among them.
    pub(crate) worlds: Vec<MapWorld>,
}

impl Content {
    /// Reads the game's [`Catalog`], `assets/dialogues/` and `assets/strings/`, and takes the
    /// sprites and fonts from `base`. It reads on after a mistake, and leaves out what is wrong.
    pub fn read<G: Game>(files: &impl Files, base: Self) -> (Self, Problems) {
        Self::read_noting::<G>(files, base, Problems::default())
    }

    pub(crate) fn read_noting<G: Game>(
        files: &impl Files,
        base: Self,
        mut problems: Problems,
    ) -> (Self, Problems) {
        let mut strings = Strings::new(G::LANGUAGE);
        let mut content = Self { maps: files.list("levels"), ..base };
        let conditions = content.read_tables::<G>(files, &mut strings, &mut problems);
        let mut dialogues = Dialogues::read(
            files,
            check_command::<G>,
            &content.sprites,
            &mut strings,
            &mut problems,
        );
        strings.read(files, &mut problems);
        dialogues.check_keys(&strings, &mut problems);
        for world in read_worlds(files) {
            content.worlds.extend(world.map_err(|error| problems.warn(|| error)).ok());
        }
        for (place, condition) in conditions {
            problems.mention_in_tables(&place, || What::Condition(condition.clone()));
            problems.check(
                place,
                check(&condition, check_command::<G>, |node| dialogues.find(node).map(drop)),
            );
        }
        (Self { strings: strings.into(), dialogues: dialogues.into(), ..content }, problems)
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
