//! A game's frame as a PNG file, with or without a window.

use crate::files::GameFiles;
use crate::hooks::Hooks;
use miniflow_core::Error;
use miniflow_core::frame::Frame;
use miniflow_vk::Renderer;
use std::path::Path;

pub(crate) fn write(
    hooks: Hooks,
    renderer: &mut Renderer,
    files: &GameFiles,
    frame: &mut Frame,
    share: f32,
    size: [u32; 2],
    path: &Path,
) -> Result<(), Error> {
    (hooks.pre_render)(frame);
    renderer.set_rasterizer(miniflow_media::fonts::rasterizer(frame.fonts.clone()));
    let pixels = crate::render::picture(renderer, files, frame, share, size)?;
    (hooks.post_render)(frame);
    crate::screenshot::write_png(path, &pixels)
}

pub(crate) fn write_png(path: &Path, pixels: &miniflow_vk::Pixels) -> Result<(), Error> {
    crate::files::write_atomically(path, |file| miniflow_media::image::encode_png(pixels, file))
}
