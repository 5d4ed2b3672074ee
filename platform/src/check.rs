//! `check` and `tiled-project` on the command line.

use crate::assets::read_sprites;
use crate::files::{GameFiles, io_error, read_text, write_atomically};
use miniflow_core::content::Files;
use miniflow_core::sprite::Sprites;
use miniflow_core::{Content, Error, Game, World, check_content};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Logs every mistake in the content, or in the files and folders of `only`. It fails if there is
/// any, and otherwise gives a line that says so.
pub(crate) fn check<G: Game>(files: &GameFiles, only: &[String]) -> Result<String, Error> {
    let paths = [files.walk("assets")?, files.walk("levels")?].concat();
    let mut asked = Vec::new();
    for path in only {
        let is_root = path.is_empty();
        let inside = if is_root { paths.clone() } else { files.walk(path)? };
        if inside.is_empty() {
            files.read(path).map_err(|error| error.in_file(path))?;
            asked.push(
                paths.iter().find(|it| it.eq_ignore_ascii_case(path)).unwrap_or(path).clone(),
            );
        }
        asked.extend(inside);
    }
    let (sprites, mut mistakes) = read_sprites(files, Sprites::default())?;
    let unread = sprites
        .images()
        .iter()
        .filter(|it| it.embedded.is_none() && files.image_size(&it.path).is_none());
    mistakes.extend(unread.filter_map(|image| miniflow_media::image::load(files, image).err()));
    let mut base = Content::default();
    base.sprites = Arc::new(sprites);
    base.fonts = Arc::new(
        crate::assets::read_fonts(files).map_err(|it| mistakes.push(it)).unwrap_or_default(),
    );
    mistakes.retain(|it| only.is_empty() || asked.iter().any(|path| it.file() == Some(path)));
    mistakes.extend(check_content::<G>(files, base, &paths, &asked));
    mistakes.iter().for_each(|mistake| log::error!("{mistake}"));
    let count = if only.is_empty() { paths.len() } else { asked.len() };
    let plural = |count, word| format!("{count} {word}{}", if count == 1 { "" } else { "s" });
    match mistakes.len() {
        0 => Ok(format!("no mistakes in {}", plural(count, "file"))),
        found => Err(Error::new(format_args!("{} found", plural(found, "mistake")))),
    }
}

/// Writes the game's classes into a Tiled project: this file, or else the one in `levels/`.
pub(crate) fn write_tiled_project<G: Game>(
    files: &GameFiles,
    file: Option<&Path>,
) -> Result<String, Error> {
    let path = file.map_or_else(|| usual_project::<G>(files), |file| Ok(file.into()))?;
    let existing = path.exists().then(|| read_text(&path)).transpose()?;
    let text =
        World::<G>::tiled_project(existing.as_deref()).map_err(|it| it.in_file(path.display()))?;
    if existing.is_some_and(|existing| existing == text) {
        return Ok(format!("{} is up to date", path.display()));
    }
    write_atomically(&path, |file| file.write_all(text.as_bytes()).map_err(io_error))?;
    Ok(format!("{} is written; open it in Tiled", path.display()))
}

fn usual_project<G: Game>(files: &GameFiles) -> Result<PathBuf, Error> {
    let root = files.root().ok_or_else(|| {
        Error::new("a pack cannot be written to; name a file, or a folder with --data")
    })?;
    let folder = root.join("levels");
    std::fs::create_dir_all(&folder).map_err(|error| io_error(error).in_file(folder.display()))?;
    let projects = files
        .list("levels")
        .into_iter()
        .filter(|name| name.ends_with(".tiled-project") && !name.starts_with('.'));
    Ok(folder.join(projects.min().unwrap_or_else(|| format!("{}.tiled-project", G::PACKAGE))))
}
