//! Glyphs, rasterised when first drawn, at the size that they have on the target.

use crate::atlas::Atlas;
use crate::pictures::{PictureTable, Texels, upright, vector};
use miniflow_base::{Color, Error, Vec2};
use miniflow_frame::frame::{GlyphBitmap, Instance, Pixels};
use miniflow_level::sprite::Picture;
use std::collections::HashMap;

/// Sizes are rounded to this many steps a pixel, so that a smooth zoom reuses some glyphs.
const SIZE_STEPS: f32 = 4.0;

pub(crate) type Rasterizer = Box<dyn FnMut(u8, char, f32) -> GlyphBitmap + Send>;

#[derive(Default)]
pub(crate) struct GlyphCache {
    pub rasterizer: Option<Rasterizer>,
    /// By font, character and size in steps: the picture, and its area in texels.
    cache: HashMap<(u8, char, u32), (u32, u64)>,
    area: u64,
}

impl GlyphCache {
    pub fn clear(&mut self, atlas: &mut Atlas) {
        self.cache.clear();
        self.area = 0;
        atlas.release_glyphs();
    }

    /// Whether glyphs take much room and the last frame showed few of them.
    pub fn mostly_stale(&self, pictures: &PictureTable, atlas: &Atlas) -> bool {
        let shown = self.cache.values().filter(|(picture, _)| pictures.used[*picture as usize]);
        self.area > u64::from(atlas.side()).pow(2) / 4
            && self.area > 4 * shown.map(|(_, area)| area).sum::<u64>()
    }

    /// The instance that shows a glyph when a virtual pixel is `scale` real ones.
    pub fn resolve(
        &mut self,
        glyph: Instance,
        scale: f32,
        pictures: &mut PictureTable,
        atlas: &mut Atlas,
    ) -> Result<Instance, Error> {
        let (Some((font, character)), Some(rasterize)) = (glyph.character(), &mut self.rasterizer)
        else {
            return Ok(glyph.with_source(pictures.nothing()));
        };
        // Larger glyphs might not fit on a page, so they are stretched.
        let largest = atlas.side() as f32 / 2.0;
        let wanted = glyph.scale.y.abs() * scale;
        let steps = (wanted.min(largest) * SIZE_STEPS).round().max(1.0) as u32;
        // The size 0 asks for a pixel font's own.
        let steps = if glyph.is_pixel_glyph() { 0 } else { steps };
        let picture = match self.cache.get(&(font, character, steps)) {
            Some(&(picture, _)) => picture,
            None => {
                let bitmap = rasterize(font, character, steps as f32 / SIZE_STEPS);
                let picture = add_bitmap(&bitmap, pictures, atlas)?;
                // Even a space takes a row of the table.
                let area = (bitmap.coverage.len() as u64).max(16);
                self.cache.insert((font, character, steps), (picture, area));
                self.area += area;
                picture
            }
        };
        if glyph.is_pixel_glyph() {
            let mut shown = glyph.with_origin(Vec2::ZERO);
            shown.set_subject(&Instance::sprite(Picture(picture), Vec2::ZERO).scaled(glyph.scale));
            return Ok(shown);
        }
        let mut shown = glyph.with_source(picture);
        shown.scale = glyph.scale / glyph.scale.y.abs() * (wanted / largest).max(1.0);
        Ok(shown)
    }
}

fn add_bitmap(
    bitmap: &GlyphBitmap,
    pictures: &mut PictureTable,
    atlas: &mut Atlas,
) -> Result<u32, Error> {
    let size = bitmap.size.map(|side| side.min(atlas.side()));
    if size.contains(&0) {
        return Ok(pictures.nothing());
    }
    let colors = bitmap.coverage.as_chunks::<4>().0;
    let has_colors = colors.len() == bitmap.size[0] as usize * bitmap.size[1] as usize;
    let pixels = Pixels::from_fn(size[0], size[1], |x, y| {
        let index = y as usize * bitmap.size[0] as usize + x as usize;
        match colors.get(index).filter(|_| has_colors) {
            Some(&[r, g, b, a]) => Color { r, g, b, a },
            None => Color { a: bitmap.coverage.get(index).copied().unwrap_or(0), ..Color::WHITE },
        }
    });
    let texels = Texels::Rect(atlas.add_glyph(&pixels)?);
    let corner = Vec2::new(bitmap.corner[0] as f32, bitmap.corner[1] as f32);
    Ok(pictures.add(texels, upright(corner, vector(size)), Vec2::ONE, atlas))
}
