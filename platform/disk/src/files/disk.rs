//! Reading and writing files as people really have them.

use miniflow_core::{Error, json};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

/// Bytes. More than any map, image or sound needs, and little enough to hold in memory.
const LARGEST_FILE: u64 = 1 << 31;

/// Folders in folders. Only a link that leads back to its own parent goes deeper.
const DEEPEST_FOLDER: usize = 32;

/// Says why, without the system's error number.
pub fn io_error(error: io::Error) -> Error {
    if error.kind() == io::ErrorKind::NotFound {
        return Error::new("no such file or folder");
    }
    let text = error.to_string();
    Error::new(text.split(" (os error").next().unwrap_or_default().to_lowercase())
}

/// The file or folder at `path`, or one that differs only in letter case: content made on
/// Windows or macOS often relies on that.
pub(super) fn find(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return Some(path.into());
    }
    let folder = find(path.parent()?)?;
    let Some(name) = path.file_name() else { return Some(folder.join("..")) };
    if folder.join(name).exists() {
        return Some(folder.join(name));
    }
    let lowercase = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let entries = fs::read_dir(folder).ok()?.flatten();
    entries.filter(|e| lowercase(&e.file_name()) == lowercase(name)).map(|e| e.path()).min()
}

/// An existing absolute path with no `..`, which only the system can resolve when links are near.
pub(super) fn without_dots(path: &Path) -> Option<PathBuf> {
    // On Windows `absolute` has resolved them already, and `canonicalize` would add a prefix.
    let has_dots = path.components().any(|part| part == Component::ParentDir);
    if has_dots { path.canonicalize().ok() } else { Some(path.into()) }
}

/// `path` from `root`, with `/` between its parts, if it is inside.
pub(super) fn relative(path: &Path, root: &Path) -> Option<String> {
    let inside = match path.strip_prefix(root) {
        Ok(inside) => inside.to_owned(),
        Err(_) => path.canonicalize().ok()?.strip_prefix(root.canonicalize().ok()?).ok()?.into(),
    };
    Some(inside.iter().map(OsStr::to_str).collect::<Option<Vec<_>>>()?.join("/"))
}

/// A plain file of at most 2 GiB.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let path = find(path).ok_or_else(|| Error::new("no such file"))?;
    let metadata = path.metadata().map_err(io_error)?;
    // A device or a pipe named in a map would never end.
    if !metadata.is_file() {
        return Err(Error::new("this is a folder or a device, not a file"));
    }
    if metadata.len() > LARGEST_FILE {
        return Err(Error::new("the file is larger than the limit of 2 GiB"));
    }
    fs::read(path).map_err(io_error)
}

/// A script or settings, in any encoding that an editor saves. It may be a pipe.
pub fn read_text(path: &Path) -> Result<String, Error> {
    use io::Read;
    /// Bytes: some ten million commands.
    const LARGEST: u64 = 1 << 27;
    let read = || {
        let mut bytes = Vec::new();
        let file = File::open(find(path).as_deref().unwrap_or(path)).map_err(io_error)?;
        if file.take(LARGEST + 1).read_to_end(&mut bytes).map_err(io_error)? as u64 > LARGEST {
            return Err(Error::new("the file is larger than the limit of 128 MiB"));
        }
        Ok(json::decode(&bytes)?.into_owned())
    };
    read().map_err(|error: Error| error.in_file(path.display()))
}

pub(super) fn list(folder: &Path) -> Vec<String> {
    let entries = find(folder).and_then(|folder| fs::read_dir(folder).ok());
    let files = entries.into_iter().flatten().flatten().filter(|entry| entry.path().is_file());
    files.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

/// The files under `root/folder`, from `root`, in sorted order.
pub(super) fn walk(root: &Path, folder: &str) -> Result<Vec<String>, Error> {
    let start = find(&root.join(folder)).filter(|start| start.is_dir());
    let mut folders = Vec::from_iter(start.map(|start| (start, folder.to_owned())));
    let mut files = Vec::new();
    while let Some((folder, short)) = folders.pop() {
        let blame = |error: Error| error.in_file(folder.display());
        if short.split('/').count() > DEEPEST_FOLDER {
            return Err(blame(Error::new(
                "folders nest too deeply; does a link lead in a circle?",
            )));
        }
        for entry in fs::read_dir(&folder).map_err(io_error).map_err(blame)? {
            let entry = entry.map_err(io_error).map_err(blame)?;
            let name = entry.file_name().into_string().map_err(|name| {
                blame(Error::new(format_args!("the name {} is not Unicode", name.display())))
            })?;
            match entry.path() {
                _ if name.starts_with('.') => {}
                path if path.is_dir() => folders.push((path, format!("{short}/{name}"))),
                _ => files.push(format!("{short}/{name}")),
            }
        }
    }
    miniflow_core::sort::stable_by(&mut files, Ord::cmp);
    Ok(files)
}

/// Waits until a file is on the disk, unless its drive cannot tell, as network drives on macOS.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    /// `ENOTTY` and `ENOTSUP`, for which Rust has no kind.
    const NOT_OFFERED: &[i32] = if cfg!(target_os = "macos") { &[25, 45] } else { &[] };
    file.sync_all().or_else(|error| match (error.kind(), error.raw_os_error()) {
        (io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput, _) => Ok(()),
        (_, Some(code)) if NOT_OFFERED.contains(&code) => Ok(()),
        _ => Err(error),
    })
}

/// Renames a file over another. On Windows that fails while a virus scanner or the search index
/// looks at either, which they do for a moment whenever a file has been written.
pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    /// `ERROR_ACCESS_DENIED` and `ERROR_SHARING_VIOLATION`.
    const IN_USE: &[i32] = if cfg!(windows) { &[5, 32] } else { &[] };
    retry(IN_USE, || fs::rename(from, to))
}

/// Tries again, for half a second, while it fails with one of these codes of the system.
pub(super) fn retry(
    passing: &[i32],
    mut attempt: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    for doubling in 0..9 {
        match attempt() {
            Err(error) if error.raw_os_error().is_some_and(|code| passing.contains(&code)) => {
                std::thread::sleep(Duration::from_millis(1 << doubling));
            }
            result => return result,
        }
    }
    attempt()
}

/// Replaces a file with all that `write` writes, or else leaves it as it was.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> Result<(), Error>,
) -> Result<(), Error> {
    let blame = |error: Error| error.in_file(path.display());
    // Renaming onto a link would replace the link, and onto a device the device.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    if target.exists() && !target.is_file() {
        return Err(blame(Error::new("this is a folder or a device, not a file")));
    }
    let mut temporary = target.clone().into_os_string();
    temporary.push(format!(".{}.tmp", std::process::id()));
    let attempt = || {
        let mut file = BufWriter::new(File::create(&temporary).map_err(io_error)?);
        write(&mut file)?;
        let file = file.into_inner().map_err(|error| io_error(error.into_error()))?;
        sync(&file).map_err(io_error)?;
        drop(file);
        rename(temporary.as_ref(), &target).map_err(io_error)
    };
    attempt().map_err(blame).inspect_err(|_| drop(fs::remove_file(&temporary)))
}

/// As [`write_atomically`].
pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_atomically(path, |file| io::Write::write_all(file, bytes).map_err(io_error))
}
