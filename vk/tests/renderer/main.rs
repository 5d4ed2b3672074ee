//! The renderer through its public API, always under the validation layer.

mod blending;
mod cameras;
mod canvases;
mod effects;
mod materials;
mod memory;
mod motion;
mod tiles;

use miniflow_core::content::MemoryFiles;
use miniflow_core::{
    Color, Vec2,
    frame::{Frame, Screen, View},
    level::{Image, Level},
    sprite::{Picture, Sprites},
};
use miniflow_vk::{Options, Pixels, Renderer};
use std::sync::Arc;

const RED: Color = Color::hex(0xff0000);

fn renderer(gpu_budget: Option<u64>) -> Renderer {
    let mut options = Options::default();
    (options.gpu_budget, options.validate) = (gpu_budget, true);
    Renderer::offscreen(options).unwrap()
}

/// A frame of this size whose top left corner shows `corner`.
fn frame_at(corner: Vec2, [width, height]: [u32; 2]) -> Frame {
    let mut frame = Frame::default();
    frame.screen = Screen::new(width, height);
    frame.view = View::still(corner + frame.screen.size() * 0.5);
    frame
}

/// Gives a frame a catalogue of images of these names and sizes.
fn with_sprites<const N: usize>(frame: &mut Frame, images: [(&str, [u32; 2]); N]) -> [Picture; N] {
    let mut sprites = Sprites::default();
    let pictures = images.map(|(name, size)| {
        sprites.add_image(name, &format!("{name}.png"), size).unwrap();
        sprites.picture(sprites.find(name).unwrap(), 0)
    });
    frame.sprites = Arc::new(sprites);
    pictures
}

/// Allows for the rounding of each blend and filter, in which drivers differ.
#[track_caller]
fn assert_near(pixels: &Pixels, [x, y]: [u32; 2], expected: Color) {
    let got = pixels.get(x, y).unwrap();
    let [a, b] = [got, expected].map(|it| [it.r, it.g, it.b, it.a]);
    assert!(
        a.into_iter().zip(b).all(|(a, b)| a.abs_diff(b) <= 2),
        "{got} is not {expected} at {x}, {y}"
    );
}

/// The colour of a test image's pixel, which tells where in the image it is, and is never black.
fn coded(x: u32, y: u32) -> Color {
    Color::rgba(x as u8, y as u8, 0x80 | (x >> 8) as u8 | ((y >> 8) << 5) as u8, 255)
}

fn coded_image(image: &Image) -> Pixels {
    Pixels::from_fn(image.size[0], image.size[1], coded)
}

/// Uploads what a frame wants, and captures it.
fn shoot(renderer: &mut Renderer, frame: &Frame, share: f32, size: [u32; 2]) -> Pixels {
    for image in renderer.needs(frame, share, size).unwrap() {
        renderer.upload(&image, &coded_image(&image)).unwrap();
    }
    renderer.capture(frame, share, size).unwrap()
}

/// A map from the fields of its JSON, with one tileset of so many tiles of a size, in a row.
fn level(fields: &str, tiles: u32, [width, height]: [u32; 2]) -> Arc<Level> {
    let map = format!(
        r#"{{{fields}, "tilesets": [{{"firstgid": 1, "name": "t", "image": "t{tiles}x{width}x{height}.png",
        "tilewidth": {width}, "tileheight": {height}, "imagewidth": {}, "imageheight": {height},
        "columns": {tiles}, "tilecount": {tiles}}}]}}"#,
        tiles * width
    );
    Arc::new(Level::read(&MemoryFiles::new().with("a.tmj", map), "a.tmj").unwrap())
}

/// An orthogonal map, `side` cells each way, that is full of one tile of 8 × 8.
fn plain_level(side: usize) -> Arc<Level> {
    let size = format!(r#""width": {side}, "height": {side}"#);
    let layer = format!(r#"{{"type": "tilelayer", {size}, "data": {:?}}}"#, vec![2; side * side]);
    let grid = r#""orientation": "orthogonal", "tilewidth": 8, "tileheight": 8"#;
    level(&format!(r#"{grid}, {size}, "layers": [{layer}]"#), 3, [8, 8])
}
