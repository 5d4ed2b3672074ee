//! Pictures that a game draws or computes, and then shows as sprites.

use super::{Instance, Pixels};
use alloc::{format, sync::Arc, vec::Vec};
use miniflow_base::{Bounds, Error};
use miniflow_level::level::Image;
use miniflow_level::sprite::{Picture, Sprites};

/// Starts the path of a canvas's image. A file's path in a game's content cannot.
const PREFIX: &str = "canvas:";
/// The longest side that every GPU can draw to, in a browser too.
const MAX_SIDE: u32 = 2048;

/// Adds a canvas of this width and height to a catalogue, as the sprite `name`.
pub fn add_canvas(sprites: &mut Sprites, name: &str, size: [u32; 2]) -> Result<(), Error> {
    if size.iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
        let problem = format_args!("each side of the canvas {name:?} must be from 1 to {MAX_SIDE}");
        return Err(Error::new(problem));
    }
    sprites.add_image(name, &format!("{PREFIX}{name}"), size)
}

/// Whether an image is a canvas, and so has no file.
pub fn is_canvas(image: &Image) -> bool {
    image.path.starts_with(PREFIX)
}

/// The image of a picture that is a canvas.
pub fn canvas_image(sprites: &Sprites, picture: Picture) -> Option<&Image> {
    let image = sprites.regions().get(picture.index())?.image?;
    sprites.images().get(image as usize).filter(|image| is_canvas(image))
}

/// The picture of the canvas of this name.
pub fn find_canvas(sprites: &Sprites, name: &str) -> Result<Picture, Error> {
    let picture = sprites.get(name).and_then(|sprite| sprite.still());
    picture.filter(|it| canvas_image(sprites, *it).is_some()).ok_or_else(|| {
        let names = sprites.images().iter().filter_map(|image| image.path.strip_prefix(PREFIX));
        let error = Error::unknown("canvas", name, names);
        Error::new(format_args!("{error} (Config::canvases declares them)"))
    })
}

/// All that a canvas shows. Each frame holds it whole, since a renderer may skip any frame; the
/// renderer draws it again only when it has changed.
#[derive(Debug, Default)]
pub struct CanvasContent {
    /// Which canvas it is.
    pub picture: Picture,
    /// Beneath the drawings, from the top left corner.
    pub pixels: Option<Arc<Pixels>>,
    /// Each with the box that it is cut to.
    pub drawings: Vec<(Option<Bounds>, Instance)>,
}

impl CanvasContent {
    /// Makes it transparent.
    pub fn clear(&mut self) {
        self.pixels = None;
        self.drawings.clear();
    }

    /// Whether nothing is on it.
    pub fn is_empty(&self) -> bool {
        self.pixels.is_none() && self.drawings.is_empty()
    }
}

impl Clone for CanvasContent {
    fn clone(&self) -> Self {
        Self { picture: self.picture, pixels: self.pixels.clone(), drawings: self.drawings.clone() }
    }

    fn clone_from(&mut self, other: &Self) {
        self.picture = other.picture;
        self.pixels.clone_from(&other.pixels);
        self.drawings.clone_from(&other.drawings);
    }
}
