//! The `check` command.

mod decode;
mod unread;

use crate::ContentFiles;
use crate::content::{read_fonts, read_sprites};
use crate::game::Checker;
use miniflow_core::content::Files;
use miniflow_core::sort::inserted;
use miniflow_core::sprite::Sprites;
use miniflow_core::text::Fonts;
use miniflow_core::{Content, Error};
use std::collections::BTreeSet;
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
    let log = Arc::new(unread::ReadLog::new(files));
    let logged = ContentFiles(log.clone());
    let (sprites, mut mistakes) = read_sprites(&logged, Sprites::default())?;
    let (fonts, problems) = read_fonts(&logged).unwrap_or_else(|it| (Fonts::default(), vec![it]));
    mistakes.extend(problems);
    let mut base = Content::default();
    (base.sprites, base.fonts) = (Arc::new(sprites), Arc::new(fonts));
    let sprites = Arc::clone(&base.sprites);
    let of_content = check_content(&logged, base, &paths, &asked);
    let asked_for: BTreeSet<&str> = inserted(asked.iter().map(String::as_str));
    let is_asked = |path: &str| only.is_empty() || asked_for.contains(path);
    let refused: BTreeSet<_> = inserted(mistakes.iter().filter_map(Error::file).map(String::from));
    mistakes
        .extend(decode::all(files, &sprites, &paths, |it| is_asked(it) && !refused.contains(it)));
    sprites.images().iter().for_each(|image| log.note(image.source().0));
    mistakes.extend(log.unread(&paths));
    mistakes.retain(|it| only.is_empty() || it.file().is_some_and(is_asked));
    mistakes.extend(of_content);
    mistakes.iter().for_each(|mistake| log::error!("{mistake}"));
    let count = if only.is_empty() { paths.len() } else { asked.len() };
    let plural = |count, word| format!("{count} {word}{}", if count == 1 { "" } else { "s" });
    match mistakes.len() {
        0 => Ok(format!("no mistakes in {}", plural(count, "file"))),
        found => Err(Error::new(format_args!("{} found", plural(found, "mistake")))),
    }
}
