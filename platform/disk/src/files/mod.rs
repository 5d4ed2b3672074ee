//! A game's content, from folders or from a pack.

mod disk;
mod pack;
#[cfg(test)]
mod tests;

pub use disk::{io_error, read as read_bytes, read_text, write_atomically, write_bytes};
pub(crate) use disk::{rename, sync};
pub use pack::write_pack;

use miniflow_core::Error;
use miniflow_core::content::{Files, resolve_path};
use miniflow_core::frame::{CompiledShader, shader_name};
use miniflow_runner::{ContentSource, GameInfo, Options, Pack, Task};
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

/// The folders of a game that hold content, and so go into its pack.
const CONTENT_FOLDERS: [&str; 2] = ["assets", "levels"];

/// Relative paths are the game's own content. Absolute ones are on the disk, where `--level`
/// may point.
pub struct GameFiles {
    source: Source,
    /// Off for a pack until the user names a map on the disk, so that nothing in a pack can read
    /// outside it.
    reaches_disk: AtomicBool,
    /// The files on the disk that were read, which no output may replace.
    inputs: Mutex<BTreeSet<PathBuf>>,
}

/// When a file was written, and its length.
pub type Stamp = (std::time::SystemTime, u64);

enum Source {
    Folder(PathBuf),
    Pack(Pack),
}

impl GameFiles {
    fn new(source: Source) -> Self {
        Self {
            reaches_disk: AtomicBool::new(matches!(source, Source::Folder(_))),
            inputs: Mutex::default(),
            source,
        }
    }

    /// Paths relative to a folder, which need not exist.
    pub fn folder(folder: &Path) -> Self {
        Self::new(Source::Folder(std::path::absolute(folder).unwrap_or_else(|_| folder.into())))
    }

    /// What `--data` names: a pack, or the folder that holds `assets/` and `levels/`.
    pub fn open(path: &Path) -> Result<Self, Error> {
        if !path.is_dir() {
            return Ok(Self::new(Source::Pack(pack::open(path)?)));
        }
        check_has_content(path)?;
        Ok(Self::folder(path))
    }

    /// The content of a game. With no `--data` that is its source folder if it is being worked
    /// on, and else what is beside its executable or built into it.
    pub fn for_options(game: &GameInfo, options: &Options) -> Result<Self, Error> {
        if let Some(path) = &options.data {
            return Self::open(path);
        }
        let is_tool = matches!(options.task, Task::Check { .. } | Task::TiledProject { .. });
        let is_edited = cfg!(debug_assertions) || options.debug || is_tool;
        let program = std::env::current_exe().unwrap_or_default();
        let beside = program.parent().unwrap_or(Path::new("."));
        let source = Path::new(game.manifest_dir);
        let places = [
            is_edited.then(|| source.into()),
            Some(program.with_extension("pack")),
            Some(beside.join(format!("{}.pack", game.package))),
            Some(beside.into()),
            game.content.is_empty().then(|| source.into()),
        ];
        let is_content = |place: &&PathBuf| place.is_file() || check_has_content(place).is_ok();
        match places.iter().flatten().filter(|place| place.is_absolute()).find(is_content) {
            Some(place) => {
                log::debug!("content comes from {}", place.display());
                Self::open(place)
            }
            None if game.content.is_empty() => Ok(Self::folder(beside)),
            None => Ok(Self::new(Source::Pack(Pack::built_in(game.content)))),
        }
    }

    /// The path to read for a map that the user named, on the disk or in the game's content.
    ///
    /// The game's own maps keep their short names however they are spelled, so that a run's hash
    /// does not depend on where the game is installed.
    pub fn locate(&self, typed: &Path) -> String {
        let short = resolve_path("", &typed.to_string_lossy());
        let absolute = std::path::absolute(typed).ok().and_then(|path| disk::find(&path));
        let Some(on_disk) = absolute.and_then(|path| disk::without_dots(&path)) else {
            return short;
        };
        let inside = match &self.source {
            Source::Folder(root) => disk::relative(&on_disk, root),
            Source::Pack(pack) => {
                let is_same =
                    |packed: Cow<[u8]>| std::fs::read(&on_disk).is_ok_and(|bytes| bytes == *packed);
                pack.read(&short).is_ok_and(is_same).then_some(short)
            }
        };
        inside.unwrap_or_else(|| {
            self.reaches_disk.store(true, Ordering::Relaxed);
            resolve_path("", &on_disk.to_string_lossy())
        })
    }

    /// As [`locate`](Self::locate), but a map in the content that `--data` names wins over one of
    /// that name in the working directory.
    pub fn locate_map(&self, options: &Options, map: &Path) -> String {
        let short = resolve_path("", &map.to_string_lossy());
        let is_in_data = options.data.is_some() && map.is_relative() && !short.starts_with("..");
        if is_in_data && self.read(&short).is_ok() { short } else { self.locate(map) }
    }

    /// The folder that holds the content, unless that is a pack.
    pub fn root(&self) -> Option<&Path> {
        match &self.source {
            Source::Folder(root) => Some(root),
            Source::Pack(_) => None,
        }
    }

    /// Fails unless a picture may be written to `path`, which must be none of the game's images.
    pub fn check_picture_path(&self, path: &Path) -> Result<(), Error> {
        crate::outputs::check(path, crate::outputs::Output::Picture)?;
        let Ok(target) = path.canonicalize() else { return Ok(()) };
        let holds_it = |place: &Path| {
            disk::find(place)
                .and_then(|it| it.canonicalize().ok())
                .is_some_and(|it| target.starts_with(it))
        };
        let is_content =
            |root: &Path| CONTENT_FOLDERS.iter().any(|name| holds_it(&root.join(name)));
        let was_read = self.inputs.lock().is_ok_and(|inputs| inputs.iter().any(|it| holds_it(it)));
        match was_read || self.root().is_some_and(is_content) {
            true => Err(crate::outputs::refusal(path, "it is among the game's content")),
            false => Ok(()),
        }
    }

    /// What tells one save of a file on the disk from the next.
    pub fn stamp(&self, path: &str) -> Option<Stamp> {
        let Place::Disk(path) = self.place(path) else { return None };
        let metadata = disk::find(&path)?.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }

    fn place(&self, path: &str) -> Place<'_> {
        match &self.source {
            Source::Folder(root) => Place::Disk(root.join(path)),
            Source::Pack(_)
                if Path::new(path).is_absolute() && self.reaches_disk.load(Ordering::Relaxed) =>
            {
                Place::Disk(path.into())
            }
            Source::Pack(pack) => Place::Pack(pack),
        }
    }
}

enum Place<'a> {
    Disk(PathBuf),
    Pack(&'a Pack),
}

impl Files for GameFiles {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        let path = resolve_path("", path);
        let bytes = match self.place(&path) {
            Place::Disk(path) => {
                let bytes = disk::read(&path)?;
                _ = self.inputs.lock().map(|mut inputs| inputs.insert(path));
                Ok(Cow::Owned(bytes))
            }
            Place::Pack(pack) => pack.read(&path),
        };
        compile_if_shader(&path, bytes?)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        match self.place(folder) {
            Place::Disk(folder) => disk::list(&folder),
            Place::Pack(pack) => pack.list(folder),
        }
    }
}

impl ContentSource for GameFiles {
    fn walk(&self, folder: &str) -> Result<Vec<String>, Error> {
        match &self.source {
            Source::Folder(root) => disk::walk(root, folder),
            Source::Pack(pack) => pack.walk(folder),
        }
    }
}

/// A shader is compiled as it is read, so that neither the game nor a pack ever holds its source.
fn compile_if_shader<'a>(path: &str, bytes: Cow<'a, [u8]>) -> Result<Cow<'a, [u8]>, Error> {
    if shader_name(path).is_none() || CompiledShader::is_compiled(&bytes) {
        return Ok(bytes);
    }
    #[cfg(feature = "shaders")]
    return miniflow_shader::compile(&bytes).map(Cow::Owned);
    // This says which feature is missing.
    #[cfg(not(feature = "shaders"))]
    CompiledShader::from_bytes(&bytes).map(|_| bytes)
}

fn check_has_content(folder: &Path) -> Result<(), Error> {
    let has = |name| disk::find(&folder.join(name)).is_some_and(|path| path.is_dir());
    if CONTENT_FOLDERS.into_iter().any(has) {
        return Ok(());
    }
    Err(Error::new("expected a folder that holds assets/ or levels/").in_file(folder.display()))
}
