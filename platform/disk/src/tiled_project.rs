//! The `tiled-project` command.

use crate::files::{GameFiles, io_error, read_text, write_bytes};
use miniflow_core::Error;
use miniflow_core::content::Files;
use std::path::{Path, PathBuf};

/// Writes the game's classes into a Tiled project: this file, or else the one in `levels/`.
pub fn write(
    package: &str,
    make: fn(Option<&str>) -> Result<String, Error>,
    files: &GameFiles,
    file: Option<&Path>,
) -> Result<String, Error> {
    let path = file.map_or_else(|| usual_project(package, files), |file| Ok(file.into()))?;
    crate::outputs::check(&path, crate::outputs::Output::TiledProject)?;
    let existing = path.exists().then(|| read_text(&path)).transpose()?;
    let text = make(existing.as_deref()).map_err(|it| it.in_file(path.display()))?;
    if existing.is_some_and(|existing| existing == text) {
        return Ok(format!("{} is up to date", path.display()));
    }
    write_bytes(&path, text.as_bytes())?;
    Ok(format!("{} is written; open it in Tiled", path.display()))
}

fn usual_project(package: &str, files: &GameFiles) -> Result<PathBuf, Error> {
    let root = files.root().ok_or_else(|| {
        Error::new("a pack cannot be written to; name a file, or a folder with --data")
    })?;
    let folder = root.join("levels");
    std::fs::create_dir_all(&folder).map_err(|error| io_error(error).in_file(folder.display()))?;
    let projects = files
        .list("levels")
        .into_iter()
        .filter(|name| name.ends_with(".tiled-project") && !name.starts_with('.'));
    Ok(folder.join(projects.min().unwrap_or_else(|| format!("{package}.tiled-project"))))
}
