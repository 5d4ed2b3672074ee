//! Finds the files that look meant for the game, but that nothing reads.

use crate::{ContentFiles, ContentSource};
use miniflow_core::Error;
use miniflow_core::content::{Files, resolve_path};
use miniflow_core::level::Level;
use miniflow_media::sound;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Folders in which artists keep what the game's files are made from.
const SOURCE_FOLDERS: [&str; 6] = ["src", "source", "sources", "raw", "originals", "reference"];

/// What a file is, by its extension.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Sound,
    Image,
    Font,
    Json,
    Map,
    Tileset,
    /// Other engines read it. With what to do.
    Foreign(&'static str),
    /// An artist's source file, notes, or something unknown.
    Other,
}

impl Kind {
    pub fn of(path: &str) -> Self {
        match &*path.get(stem(path).len() + 1..).unwrap_or_default().to_ascii_lowercase() {
            _ if sound::precedence(path).is_some() => Self::Sound,
            "png" | "jpg" | "jpeg" => Self::Image,
            "ttf" | "otf" | "ttc" | "woff" | "woff2" | "fnt" => Self::Font,
            "json" => Self::Json,
            "tmj" | "tmx" | "world" => Self::Map,
            "tsj" | "tsx" => Self::Tileset,
            "gif" | "bmp" | "webp" | "tga" | "tif" | "tiff" | "qoi" | "dds" | "ktx" | "ktx2"
            | "avif" | "apng" => Self::Foreign("save it as PNG"),
            "atlas" | "plist" | "tpsheet" => Self::Foreign("export the atlas with JSON data"),
            "bdf" | "pcf" | "fon" => Self::Foreign("convert it to a BMFont or a TrueType font"),
            "ldtk" | "ldtkl" | "ogmo" => Self::Foreign("export it as a Tiled map"),
            "po" => Self::Foreign("move it directly into assets/strings/"),
            "csv" | "tsv" => Self::Foreign(
                "move strings directly into assets/strings/, and convert other data to JSON",
            ),
            "mo" | "ftl" | "xlf" | "xliff" => Self::Foreign("convert it to a .po file"),
            "yaml" | "yml" | "toml" | "ron" | "xml" | "json5" | "jsonc" | "ink" | "yarn" => {
                Self::Foreign("convert it to JSON")
            }
            _ => Self::Other,
        }
    }
}

/// A path without its extension.
pub(super) fn stem(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, end)| !end.contains('/')).map_or(path, |(stem, _)| stem)
}

/// Content that notes which of its files are read, so that no reader's rules are repeated here.
pub(super) struct ReadLog {
    files: ContentFiles,
    /// In lowercase, since a map may spell a path in any case.
    read: Mutex<BTreeSet<String>>,
    /// The sizes of images, which many maps ask for.
    sizes: Mutex<BTreeMap<String, Option<[u32; 2]>>>,
    /// By folder.
    projects: Mutex<BTreeMap<String, Vec<String>>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl ReadLog {
    pub fn new(files: &ContentFiles) -> Self {
        let (read, sizes, projects) = Default::default();
        Self { files: files.clone(), read, sizes, projects }
    }

    pub fn note(&self, path: &str) {
        lock(&self.read).insert(resolve_path("", path).to_lowercase());
    }

    /// A mistake for each of these files that should have been read by now.
    pub fn unread(&self, paths: &[String]) -> Vec<Error> {
        let read = lock(&self.read);
        let stems: BTreeSet<_> = miniflow_core::sort::inserted(read.iter().map(|it| stem(it)));
        let mistake = |path: &String| {
            let lowercase = path.to_lowercase();
            let is_source = lowercase.split('/').any(|part| SOURCE_FOLDERS.contains(&part));
            if read.contains(&lowercase) || is_source {
                return None;
            }
            let advice = self.advice(path, stems.contains(stem(&lowercase)))?;
            let problem =
                format_args!("nothing reads this file; {advice}, or take it out of the content");
            Some(Error::new(problem).in_file(path))
        };
        paths.iter().filter_map(mistake).collect()
    }

    /// What would get a file read. There is none for a file that is not meant to be.
    fn advice(&self, path: &str, is_exported: bool) -> Option<&'static str> {
        let is_in = |folder: &str| path.starts_with(folder);
        Some(match Kind::of(path) {
            // The hosts read it.
            _ if path == "assets/icon.png" => return None,
            Kind::Sound if !is_in("assets/sounds/") => "move it to assets/sounds/",
            Kind::Font => "move it to assets/fonts/",
            Kind::Foreign(advice) if path.contains(".ldtk") && !is_exported => advice,
            // Tiled keeps tilesets that no map uses yet, and much else, beside the maps.
            _ if is_in("levels/") => return None,
            // An office program's lock on a file that is open.
            _ if path.contains("/~$") => return None,
            Kind::Image if is_in("assets/sprites/") => "another sprite has its name, so rename it",
            Kind::Image if is_in("assets/fonts/") => {
                "list its characters in a JSON file of its name"
            }
            Kind::Image | Kind::Tileset => "move it to assets/sprites/",
            Kind::Map if !Level::is_rule_map(&self.files, path) => "move it to levels/",
            Kind::Json if path.ends_with(".schema.json") => return None,
            Kind::Json if path.matches('/').count() == 1 => {
                "name it for a field of the game's Catalog"
            }
            Kind::Json => {
                "move it directly into assets/dialogues/ or assets/strings/, or into assets/sprites/"
            }
            Kind::Foreign(advice) if !is_exported => advice,
            // Windows hides the ending that its editor adds.
            Kind::Other if path.ends_with(".txt") && Kind::of(stem(path)) == Kind::Json => {
                "take .txt off its name"
            }
            _ => return None,
        })
    }
}

impl Files for ReadLog {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        self.note(path);
        self.files.read(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.files.list(folder)
    }

    fn list_projects(&self, folder: &str) -> Vec<String> {
        let list = || self.files.list_projects(folder);
        lock(&self.projects).entry(folder.into()).or_insert_with(list).clone()
    }

    fn image_size(&self, path: &str) -> Option<[u32; 2]> {
        self.note(path);
        *lock(&self.sizes).entry(path.into()).or_insert_with(|| self.files.image_size(path))
    }
}

impl ContentSource for ReadLog {
    fn walk(&self, folder: &str) -> Result<Vec<String>, Error> {
        self.files.walk(folder)
    }
}
