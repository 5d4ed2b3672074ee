//! Packs on the disk.
#![allow(unsafe_code)]

use super::{
    CONTENT_FOLDERS, check_has_content, compile_if_shader, disk, io_error, write_atomically,
};
use memmap2::Mmap;
use miniflow_core::Error;
use miniflow_runner::Pack;
use std::fs::File;
use std::path::Path;

pub(super) fn open(path: &Path) -> Result<Pack, Error> {
    // SAFETY: a map is sound while nothing writes to its file. `write_pack` replaces a pack by
    // renaming, which leaves the mapped file as it is.
    let map = File::open(path).and_then(|file| unsafe { Mmap::map(&file) });
    let map = map.map_err(|error| io_error(error).in_file(path.display()))?;
    Pack::open(path.display().to_string(), Box::new(map))
}

/// Packs `assets/` and `levels/` of `folder`, and returns how many files that was.
pub fn write_pack(folder: &Path, pack: &Path) -> Result<usize, Error> {
    check_has_content(folder)?;
    crate::outputs::check(pack, crate::outputs::Output::Pack)?;
    let mut paths = Vec::new();
    for name in CONTENT_FOLDERS {
        paths.extend(disk::walk(folder, name)?);
    }
    // Tiled's session file differs from one designer to the next, and a pack must not hold itself.
    let itself = disk::relative(pack, folder);
    paths.retain(|path| !path.ends_with(".tiled-session") && Some(path) != itself.as_ref());
    let read = |path: &str| {
        let file = folder.join(path);
        let bytes = disk::read(&file)
            .and_then(|bytes| Ok(compile_if_shader(path, bytes.into())?.into_owned()));
        bytes.map_err(|error| error.in_file(file.display()))
    };
    write_atomically(pack, |out| Pack::write(out, &paths, &read, io_error))?;
    Ok(paths.len())
}
