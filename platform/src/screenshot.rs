//! A game's frame as a PNG file, with or without a window.

use miniflow_core::Error;
use miniflow_disk::files::{GameFiles, write_atomically};
use miniflow_runner::{GameInfo, Screenshot};
use miniflow_vk::{Pixels, Renderer};
use std::path::Path;

pub(crate) fn write(
    game: &GameInfo,
    renderer: &mut Renderer,
    files: &GameFiles,
    Screenshot { mut frame, share, path, .. }: Screenshot,
    size: [u32; 2],
) -> Result<(), Error> {
    game.pre_render.inspect(|hook| hook(&mut frame));
    renderer.set_rasterizer(miniflow_media::fonts::rasterizer(frame.fonts.clone()));
    let pixels = crate::render::picture(renderer, files, &frame, share, size)?;
    (game.post_render)(&frame);
    files.check_picture_path(&path)?;
    write_png(&path, &pixels)
}

pub(crate) fn write_png(path: &Path, pixels: &Pixels) -> Result<(), Error> {
    write_atomically(path, |file| miniflow_media::image::encode_png(pixels, file))
}
