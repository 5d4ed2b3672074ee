//! Lists the sprites in `assets/sprites/`, and the fonts. No pixel is decoded here.

use crate::ContentFiles;
use miniflow_core::content::{Files, resolve_path};
use miniflow_core::level::Tileset;
use miniflow_core::sprite::Sprites;
use miniflow_core::text::Fonts;
use miniflow_core::{Error, json};
use miniflow_media::fonts;

const FOLDER: &str = "assets/sprites";

/// A sprite is named by its path in the folder, without the extension. They are added to `sprites`.
/// A file that cannot be read is listed, and its sprites are drawn as the placeholder.
pub(crate) fn read_sprites(
    files: &ContentFiles,
    mut sprites: Sprites,
) -> Result<(Sprites, Vec<Error>), Error> {
    let paths = files.walk(FOLDER)?;
    let mut entries: Vec<_> = paths
        .iter()
        .filter_map(|path| {
            let (name, extension) = path.get(FOLDER.len() + 1..)?.rsplit_once('.')?;
            Some((Format::of(extension)?, name, path))
        })
        .collect();
    // A sheet takes its name before the image that it describes can.
    miniflow_core::sort::stable_by(&mut entries, Ord::cmp);
    let mut problems = Vec::new();
    for (format, name, path) in entries {
        let added = match format {
            Format::Aseprite => add_aseprite(&mut sprites, files, name, path),
            Format::Tileset => Tileset::read(files, path)
                .and_then(|(tileset, images)| sprites.add_tileset(name, &tileset, &images)),
            Format::Image if sprites.get(name).is_some() => Ok(()),
            Format::Image => (files.image_size(path))
                .ok_or_else(|| Error::new("this is not a PNG or JPEG image"))
                .and_then(|size| sprites.add_image(name, path, size)),
        };
        problems.extend(added.err().map(|error| error.in_file(path)));
    }
    Ok((sprites, problems))
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Format {
    Aseprite,
    Tileset,
    Image,
}

impl Format {
    fn of(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "json" => Some(Self::Aseprite),
            "tsj" | "tsx" => Some(Self::Tileset),
            "png" | "jpg" | "jpeg" => Some(Self::Image),
            _ => None,
        }
    }
}

fn add_aseprite(
    sprites: &mut Sprites,
    files: &ContentFiles,
    name: &str,
    path: &str,
) -> Result<(), Error> {
    let sheet = json::read(&files.read(path)?)?;
    // Aseprite often notes a path on the artist's machine, so the image is also sought beside it.
    let noted = Sprites::aseprite_image(&sheet).unwrap_or_default();
    let beside = noted.rsplit(['/', '\\']).next().unwrap_or_default();
    let [noted, beside] = [noted, beside].map(|image| resolve_path(path, image));
    let candidates = [&noted, &beside, &format!("{FOLDER}/{name}.png")];
    let is_there = |image: &&String| image.starts_with("assets/") && files.read(image).is_ok();
    sprites.add_aseprite(name, candidates.into_iter().find(is_there).unwrap_or(&noted), &sheet)
}

/// The engine's font and the game's.
pub(crate) fn read_fonts(files: &ContentFiles) -> Result<Fonts, Error> {
    fonts::read(files, &files.walk(fonts::FOLDER)?)
}
