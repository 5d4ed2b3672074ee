//! Decodes every image and sound, which a game does only when it comes to need them.

use super::unread::{Kind, stem};
use crate::ContentFiles;
use miniflow_core::Error;
use miniflow_core::content::Files;
use miniflow_core::level::{Image, Level, Tileset};
use miniflow_core::sprite::Sprites;
use miniflow_media::{image, sound};
use std::collections::{BTreeMap, BTreeSet};

/// The mistakes in the images of the sprites, and in the images and sounds among `paths`.
pub(super) fn all(
    files: &ContentFiles,
    sprites: &Sprites,
    paths: &[String],
    is_asked: impl Fn(&str) -> bool,
) -> Vec<Error> {
    let (mut mistakes, mut decoded) = (Vec::new(), BTreeSet::new());
    let mut extents = vec![[0; 2]; sprites.images().len()];
    for region in sprites.regions() {
        if let Some(extent) = region.image.map(|image| &mut extents[image as usize]) {
            *extent =
                [0, 1].map(|it| extent[it].max(region.corner[it].saturating_add(region.size[it])));
        }
    }
    for (image, extent) in sprites.images().iter().zip(extents) {
        let (path, sheet) = (image.source().0, image.named_in.0.as_deref());
        decoded.insert(path.to_lowercase());
        if is_asked(path) || sheet.is_some_and(&is_asked) {
            let blamed = sheet.filter(|it| is_asked(it) && !is_asked(path));
            let mistake = check_sprite_image(files, image, extent).err();
            mistakes.extend(
                mistake.map(|it| blamed.map_or(it.clone(), |file| Error::new(&it).in_file(file))),
            );
        }
    }
    let mut playing = BTreeMap::new();
    for path in paths.iter().filter(|path| path.starts_with("assets/sounds/")) {
        let Some(rank) = sound::precedence(path) else { continue };
        let first = playing.entry(stem(path).to_lowercase()).or_insert((rank, path));
        *first = (rank, path).min(*first);
    }
    for path in paths.iter().filter(|path| is_asked(path)) {
        let read = || files.read(path);
        let result = match (Kind::of(path), playing.get(&stem(path).to_lowercase())) {
            (Kind::Sound, Some((_, first))) if *first == path => {
                read().and_then(|it| sound::verify(&it))
            }
            (Kind::Sound, Some((_, first))) if is_lossy(path) => Err(Error::new(format_args!(
                "{first} has the same name, and plays in its place; remove or rename one"
            ))),
            (Kind::Image, _) if !decoded.contains(&path.to_lowercase()) => {
                read().and_then(|file| image::decode(&file)).map(drop)
            }
            (Kind::Map | Kind::Tileset, _) => check_embedded_images(files, path),
            _ => Ok(()),
        };
        mistakes.extend(result.err().map(|error| error.in_file(path)));
    }
    mistakes
}

/// Any other sound beside the one that plays is taken for what that was made from.
fn is_lossy(path: &str) -> bool {
    [".ogg", ".mp3"].iter().any(|end| path.to_ascii_lowercase().ends_with(end))
}

fn check_sprite_image(
    files: &ContentFiles,
    image: &Image,
    [right, bottom]: [u32; 2],
) -> Result<(), Error> {
    let pixels = image::load(files, image)?;
    match &image.named_in.0 {
        Some(sheet) if right > pixels.width || bottom > pixels.height => {
            Err(Error::new(format_args!(
                "its frames reach to {right} x {bottom}, but {} has {} x {} pixels; export both again",
                image.path, pixels.width, pixels.height
            ))
            .in_file(sheet))
        }
        _ => Ok(()),
    }
}

/// What else is wrong with the map or tileset is found with the maps.
fn check_embedded_images(files: &ContentFiles, path: &str) -> Result<(), Error> {
    let file = files.read(path).unwrap_or_default();
    let text = String::from_utf8_lossy(&file);
    if !text.contains(";base64,") && !text.contains("</image>") {
        return Ok(());
    }
    let images = match Kind::of(path) {
        Kind::Map => Level::read(files, path).map(|level| level.images),
        _ => Tileset::read(files, path).map(|(_, images)| images),
    };
    let is_own = |it: &&Image| it.embedded.is_some() && it.named_in.0.as_deref() == Some(path);
    images.unwrap_or_default().iter().filter(is_own).try_for_each(|embedded| {
        let decoded = image::decode(embedded.embedded.as_deref().unwrap_or_default());
        decoded.map(drop).map_err(|error| error.at("an embedded image"))
    })
}
