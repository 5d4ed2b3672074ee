//! Where content comes from, and its paths.

use crate::level::Level;
use alloc::{borrow::Cow, collections::BTreeMap, string::String, vec::Vec};
use core::ops::Bound;
use miniflow_base::Error;

/// Where content comes from: a folder, a pack, or memory.
///
/// Paths have `/` between their parts, and `..` only at their start.
pub trait Files {
    /// The whole of a file. The error need only say why not: the caller adds the path.
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error>;

    /// The names of the files directly in a folder, in any order; none if there is no such
    /// folder. The empty path is the root.
    fn list(&self, folder: &str) -> Vec<String>;

    /// The width and height of a PNG or JPEG file, if it is there and is one.
    ///
    /// Tiled cuts a tileset by the image as it is now, not by the size noted at the last save.
    fn image_size(&self, path: &str) -> Option<[u32; 2]> {
        image_size(&self.read(path).ok()?)
    }

    /// The names of the Tiled projects in a folder. Each map asks, so files may remember it.
    #[doc(hidden)]
    fn list_projects(&self, folder: &str) -> Vec<String> {
        let mut names = self.list(folder);
        names.retain(|name| name.ends_with(".tiled-project") && !name.starts_with("._"));
        names
    }

    /// [`Level::read`]. Files that repeat this line have the reader compiled once, with them, and
    /// not again with each game.
    #[doc(hidden)]
    fn read_tiled_level(&self, path: &str) -> Result<Level, Error>
    where
        Self: Sized,
    {
        Level::read(self, path)
    }
}

/// Files held in memory, for tests and for content built into a program.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<String, Vec<u8>>);

impl MemoryFiles {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or replaces the one at that path.
    #[must_use]
    pub fn with(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.0.insert(resolve_path("", path), bytes.into());
        self
    }

    /// The path of each file, in sorted order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        self.0.get(path).map(Cow::from).ok_or_else(|| Error::new("no such file"))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let onwards = self.0.range::<str, _>((Bound::Included(folder), Bound::Unbounded));
        let inside = onwards.take_while(|(path, _)| path.starts_with(folder));
        let paths = inside.map(|(path, _)| split_path(path));
        paths.filter(|(parent, _)| *parent == folder).map(|(_, name)| name.into()).collect()
    }
}

/// The path that `reference` means when it is written in the file `from`.
///
/// ```
/// # use miniflow_core::content::resolve_path;
/// assert_eq!(resolve_path("levels/town/inn.tmj", r"..\tiles\.\wood.tsj"), "levels/tiles/wood.tsj");
/// assert_eq!(resolve_path("inn.tmj", "../wood.tsj"), "../wood.tsj");
/// assert_eq!(resolve_path("levels/inn.tmj", "/art/wood.png"), "/art/wood.png");
/// assert_eq!(resolve_path(r"\\server\maps\inn.tmj", "wood.tsj"), "//server/maps/wood.tsj");
/// ```
pub fn resolve_path(from: &str, reference: &str) -> String {
    const SEPARATORS: [char; 2] = ['/', '\\'];
    let has_drive =
        matches!(reference.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':', b'/' | b'\\', ..]);
    let is_absolute = has_drive || reference.starts_with(SEPARATORS);
    let folder = from.rfind(SEPARATORS).filter(|_| !is_absolute).map_or("", |end| &from[..=end]);
    let root = if folder.is_empty() { reference } else { folder };
    // Two separators start the name of a share on Windows.
    let root = &"//"[..root.chars().take(2).take_while(|it| SEPARATORS.contains(it)).count()];
    let mut parts = Vec::new();
    for part in folder.split(SEPARATORS).chain(reference.split(SEPARATORS)) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            ".." if !root.is_empty() => {}
            _ => parts.push(part),
        }
    }
    String::from(root) + &parts.join("/")
}

/// A resolved path's folder and its last part.
#[doc(hidden)]
pub fn split_path(path: &str) -> (&str, &str) {
    match path.rsplit_once('/') {
        // A root keeps its slash: on Windows, `C:` alone is that drive's working directory.
        Some((root, name)) if matches!(root.as_bytes(), [] | [_, b':']) => {
            (&path[..=root.len()], name)
        }
        split => split.unwrap_or(("", path)),
    }
}

#[doc(hidden)]
pub fn stem(file_name: &str) -> &str {
    file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem)
}

/// The size in the header of a PNG or JPEG file.
pub(crate) fn image_size(file: &[u8]) -> Option<[u32; 2]> {
    let number = |at: usize, bytes: usize| {
        Some(file.get(at..at + bytes)?.iter().fold(0, |sum, byte| sum << 8 | u32::from(*byte)))
    };
    if file.starts_with(b"\x89PNG") && file.get(12..16)? == b"IHDR" {
        return Some([number(16, 4)?, number(20, 4)?]);
    }
    let mut at = file.starts_with(b"\xff\xd8").then_some(2)?;
    loop {
        match number(at, 2)? {
            0xffff => at += 1,
            // Every "start of frame" segment; the gaps are tables and a reserved code.
            0xffc0..=0xffc3 | 0xffc5..=0xffc7 | 0xffc9..=0xffcb | 0xffcd..=0xffcf => {
                return Some([number(at + 7, 2)?, number(at + 5, 2)?]);
            }
            0xff00.. => at += 2 + number(at + 2, 2)? as usize,
            _ => return None,
        }
    }
}

/// What to say of a file that has no [`Files::image_size`].
#[doc(hidden)]
pub fn not_an_image(path: &str) -> String {
    match &*path.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_uppercase() {
        "PNG" | "JPG" | "JPEG" => {
            "it is damaged, or not what its name says; export it again".into()
        }
        "" => "it is not an image of a known format; save it as PNG or JPEG".into(),
        kind => alloc::format!("{kind:.8} images cannot be used here; save it as PNG or JPEG"),
    }
}
