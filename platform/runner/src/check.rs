//! The `check` command.

use crate::ContentFiles;
use crate::content::{read_fonts, read_sprites};
use crate::game::Checker;
use miniflow_core::content::Files;
use miniflow_core::sprite::Sprites;
use miniflow_core::{Content, Error};
use std::sync::Arc;

/// Logs every mistake in the content, or in the files and folders of `only`. It fails if there is
/// any, and otherwise gives a line that says so.
pub fn check(
    check_content: Checker,
    files: &ContentFiles,
    only: &[String],
) -> Result<String, Error> {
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
    base.fonts = Arc::new(read_fonts(files).map_err(|it| mistakes.push(it)).unwrap_or_default());
    mistakes.retain(|it| only.is_empty() || asked.iter().any(|path| it.file() == Some(path)));
    mistakes.extend(check_content(files, base, &paths, &asked));
    mistakes.iter().for_each(|mistake| log::error!("{mistake}"));
    let count = if only.is_empty() { paths.len() } else { asked.len() };
    let plural = |count, word| format!("{count} {word}{}", if count == 1 { "" } else { "s" });
    match mistakes.len() {
        0 => Ok(format!("no mistakes in {}", plural(count, "file"))),
        found => Err(Error::new(format_args!("{} found", plural(found, "mistake")))),
    }
}
