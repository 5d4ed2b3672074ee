//! Fonts that are images, whatever describes them.

use miniflow_core::Error;
use miniflow_core::content::{Files, resolve_path};
use miniflow_core::frame::{GlyphBitmap, Pixels};
use miniflow_core::text::Face;
use std::collections::BTreeMap;

/// In all of a font's pages, and in all its glyphs, which may overlap.
const MOST_PIXELS: u64 = 1 << 26;

/// A font that is being read. Lengths are in its own pixels.
#[derive(Default)]
pub(super) struct BitmapFont {
    pub em: i32,
    pub ascent: i32,
    pub descent: i32,
    pub kerning: Vec<([char; 2], i32)>,
    advances: Vec<(char, i32)>,
    glyphs: BTreeMap<char, GlyphBitmap>,
    page_pixels: u64,
    glyph_pixels: u64,
}

fn count(sum: &mut u64, [width, height]: [u32; 2]) -> Result<(), Error> {
    *sum = sum.saturating_add(u64::from(width) * u64::from(height));
    if *sum > MOST_PIXELS {
        return Err(Error::new(format_args!("the font has more than {MOST_PIXELS} pixels")));
    }
    Ok(())
}

impl BitmapFont {
    /// The image that the file at `path` names. Tools also note paths on the artist's machine.
    pub fn page(&mut self, files: &dyn Files, path: &str, image: &str) -> Result<Pixels, Error> {
        let beside = image.rsplit(['/', '\\']).next().unwrap_or_default();
        let [noted, beside] = [image, beside].map(|image| resolve_path(path, image));
        let is_there = noted.starts_with("assets/") && files.read(&noted).is_ok();
        let found = if is_there { noted } else { beside };
        let mut read = || {
            count(&mut self.page_pixels, files.image_size(&found).unwrap_or_default())?;
            crate::image::decode(&files.read(&found)?)
        };
        read().map_err(|error| Error::new(error.message()).at(format_args!("image {image:?}")))
    }

    /// Adds the part of a page with this corner and size, whose pixels `color` makes sense of.
    pub fn add(
        &mut self,
        character: char,
        page: &Pixels,
        ([x, y], size): ([u32; 2], [u32; 2]),
        (corner, advance): ([i32; 2], i32),
        color: impl Fn([u8; 4]) -> [u8; 4],
    ) -> Result<(), Error> {
        let (right, bottom) = (x.saturating_add(size[0]), y.saturating_add(size[1]));
        if right > page.width || bottom > page.height {
            return Err(Error::new(format_args!(
                "{character:?} reaches to {right} x {bottom}, but its image has {} x {} pixels",
                page.width, page.height
            )));
        }
        count(&mut self.glyph_pixels, size)?;
        let pixels = page.rgba.as_chunks::<4>().0;
        let row = |y: u32| &pixels[(y * page.width + x) as usize..][..size[0] as usize];
        let coverage = (y..bottom).flat_map(row).flat_map(|pixel| color(*pixel)).collect();
        self.advances.push((character, advance));
        self.glyphs.entry(character).or_insert(GlyphBitmap { corner, size, coverage });
        Ok(())
    }

    pub fn into_face(mut self, name: &str) -> Result<Face, Error> {
        if self.glyphs.is_empty() || self.em <= 0 {
            return Err(Error::new("the font has no characters, or no height; export it again"));
        }
        // Letters that are all of one color take that of their text, whichever the artist used.
        let pixels = self.glyphs.values().flat_map(|it| it.coverage.as_chunks::<4>().0);
        let mut colors = pixels.filter(|it| it[3] > 0).map(|it| &it[..3]);
        if colors.next().is_none_or(|first| colors.all(|it| it == first)) {
            for glyph in self.glyphs.values_mut() {
                glyph.coverage = glyph.coverage.iter().skip(3).step_by(4).copied().collect();
            }
        }
        let ems = |pixels: i32| pixels as f32 / self.em as f32;
        let mut face = Face::default();
        (face.name, face.pixels) = (name.into(), Some(self.em as f32));
        (face.ascent, face.descent) = (ems(self.ascent), ems(self.descent));
        face.advances = self.advances.iter().map(|&(it, pixels)| (it, ems(pixels))).collect();
        face.kerning = self.kerning.iter().map(|&(it, pixels)| (it, ems(pixels))).collect();
        face.bitmaps = Some(self.glyphs.into());
        Ok(face)
    }
}

pub(super) fn is_opaque(page: &Pixels) -> bool {
    page.rgba.iter().skip(3).step_by(4).all(|alpha| *alpha == u8::MAX)
}
