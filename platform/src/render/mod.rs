//! Pictures without a window: the `render` command, and screenshots.

#[cfg(test)]
mod tests;

use miniflow_core::content::Files;
use miniflow_core::{
    Bounds, Color, Error, Vec2,
    frame::{Frame, LevelStyle, Screen, View},
    level::{Image, Level, MapWorld},
};
use miniflow_media::image;
use miniflow_runner::Area;
use miniflow_vk::{Options, Pixels, Renderer};
use std::sync::Arc;

/// A large picture is drawn in squares of this many pixels a side, which every GPU can do.
const PATCH: u32 = 2048;

/// What the command line says of the renderer.
pub(crate) fn options(given: &miniflow_runner::Options) -> Options {
    let mut options = Options::default();
    options.gpu_budget = given.gpu_budget;
    // A run makes a renderer or two, so the name may stay.
    options.gpu = given.gpu.clone().map(|name| &*name.leak());
    options
}

/// Draws a map or a world: all of it, or an area.
pub(crate) fn render(
    files: &impl Files,
    map: &str,
    area: Option<Area>,
    options: Options,
) -> Result<Pixels, Error> {
    let maps = read_maps(files, map)?;
    let mut renderer = Renderer::offscreen(options)?;
    let pixels =
        draw_maps(&mut renderer, files, &maps, area).map_err(|error| error.in_file(map))?;
    renderer.finish()?;
    Ok(pixels)
}

/// A frame with all its images. One that cannot be loaded is a warning and a placeholder.
pub(crate) fn picture(
    renderer: &mut Renderer,
    files: &impl Files,
    frame: &Frame,
    share: f32,
    size: [u32; 2],
) -> Result<Pixels, Error> {
    let load = |image: &Image| {
        Ok(image::load(files, image).inspect_err(|error| log::warn!("{error}")).ok())
    };
    capture_whole(renderer, frame, share, size, load)
}

fn capture_whole(
    renderer: &mut Renderer,
    frame: &Frame,
    share: f32,
    size: [u32; 2],
    load: impl Fn(&Image) -> Result<Option<Pixels>, Error>,
) -> Result<Pixels, Error> {
    // Under a tight budget one upload may move the others, which are then wanted again.
    const ROUNDS: usize = 4;
    let mut wanted = renderer.needs(frame, share, size)?;
    for _ in 0..ROUNDS {
        for image in &wanted {
            match load(image)? {
                Some(pixels) => renderer.upload(image, &pixels)?,
                None => renderer.mark_missing(image),
            }
        }
        wanted = renderer.needs(frame, share, size)?;
        if wanted.is_empty() {
            return renderer.capture(frame, share, size);
        }
    }
    Err(Error::new("one frame's images do not fit in GPU memory together; raise --gpu-budget"))
}

/// Each map from back to front, with where its zero is.
fn read_maps(files: &impl Files, path: &str) -> Result<Vec<(Arc<Level>, Vec2)>, Error> {
    let read = |path: &str, position| {
        let level = files.read_tiled_level(path)?;
        // An image that is missing is a mistake in the map even where no tile shows it.
        let unreadable =
            |image: &&Image| image.embedded.is_none() && files.image_size(&image.path).is_none();
        level
            .images
            .iter()
            .filter(unreadable)
            .try_for_each(|image| image::load(files, image).map(drop))?;
        Ok((Arc::new(level), position))
    };
    if MapWorld::is_world(path) {
        MapWorld::read(files, path)?.maps.iter().map(|map| read(&map.path, map.position)).collect()
    } else {
        Ok(vec![read(path, Vec2::ZERO)?])
    }
}

fn draw_maps(
    renderer: &mut Renderer,
    files: &impl Files,
    maps: &[(Arc<Level>, Vec2)],
    area: Option<Area>,
) -> Result<Pixels, Error> {
    let whole =
        maps.iter().map(|(level, position)| level.bounds().moved(*position)).reduce(Bounds::union);
    let area =
        area.or(whole.map(Area::around)).ok_or_else(|| Error::new("the world has no maps"))?;
    let Area { corner, size: [width, height] } = area.checked()?;
    let mut sheet = Pixels { width, height, rgba: vec![0; width as usize * height as usize * 4] };
    let mut frame = Frame::default();
    (frame.background, frame.level_style) = (Color::CLEAR, LevelStyle::Export);
    let starts = |length: u32| (0..length).step_by(PATCH as usize);
    for (level, position) in maps {
        frame.level = Some(level.clone());
        for [x, y] in starts(height).flat_map(|y| starts(width).map(move |x| [x, y])) {
            let size = [PATCH.min(width - x), PATCH.min(height - y)];
            let top_left = Vec2::new((corner[0] + x as i32) as f32, (corner[1] + y as i32) as f32);
            frame.screen = Screen::new(size[0], size[1]);
            frame.view = View::still(top_left - *position + frame.screen.size() * 0.5);
            renderer.needs(&frame, 0.0, size)?;
            if renderer.stats().draws > 0 {
                let patch = capture_whole(renderer, &frame, 0.0, size, |image| {
                    image::load(files, image).map(Some)
                })?;
                lay_over(&mut sheet, &patch, x as usize, y as usize);
            }
        }
    }
    Ok(sheet)
}

/// Lays `patch` over `sheet` with its top left corner at a column and row.
fn lay_over(sheet: &mut Pixels, patch: &Pixels, x: usize, y: usize) {
    let rows = sheet.rgba.as_chunks_mut::<4>().0.chunks_mut(sheet.width as usize).skip(y);
    for (row, patch_row) in rows.zip(patch.rgba.as_chunks::<4>().0.chunks(patch.width as usize)) {
        for (back, front) in row[x..].iter_mut().zip(patch_row) {
            if front[3] == u8::MAX || back[3] == 0 {
                *back = *front;
            } else if front[3] > 0 {
                let (near, far) =
                    (u32::from(front[3]) * 255, u32::from(back[3]) * u32::from(!front[3]));
                let mixed = |i: usize| {
                    (u32::from(front[i]) * near + u32::from(back[i]) * far + (near + far) / 2)
                        / (near + far)
                };
                *back = [mixed(0), mixed(1), mixed(2), (near + far + 127) / 255]
                    .map(|channel| channel as u8);
            }
        }
    }
}
