//! Glyphs through fontdue.
//!
//! fontdue traces every glyph in a font's character map before it draws the first, and for
//! thousands of glyphs that would hold up the first frame. So it is shown a copy of the file whose
//! map has only one block of glyphs, and each block is traced when it is first drawn from.

use miniflow_core::frame::GlyphBitmap;
use miniflow_core::text::{Fonts, glyph_index};
use std::collections::HashMap;
use std::sync::Arc;

/// Glyphs in a block. ASCII comes first in nearly every font, and fits in one.
const BLOCK: u16 = 128;
/// Blocks that are kept. fontdue gives each a table with a row for every glyph of the font.
const MOST_BLOCKS: usize = 16;
/// Real pixels to the em at which fontdue's straight pieces just pass for curves.
const TRACED_SIZE: f32 = 100.0;

/// What a renderer draws the glyphs of these fonts with. The size 0 is a pixel font's own.
pub fn rasterizer(fonts: Arc<Fonts>) -> impl FnMut(u8, char, f32) -> GlyphBitmap + Send {
    let mut blocks = HashMap::new();
    move |font, character, size| {
        let mut draw = || {
            let face = fonts.faces().get(usize::from(font))?;
            let Some(file) = face.file.as_deref() else {
                return face.bitmaps.as_ref()?.get(&character).cloned();
            };
            let mapped = || Some(ttf_parser::Face::parse(file, 0).ok()?.glyph_index(character)?.0);
            let glyph = glyph_index(character).or_else(mapped)?;
            let first = glyph - glyph % BLOCK;
            if blocks.len() >= MOST_BLOCKS && !blocks.contains_key(&(font, first)) {
                blocks.clear();
            }
            let block = blocks.entry((font, first)).or_insert_with(|| trace(file, first));
            let block = block.as_ref().filter(|it| glyph < it.glyph_count())?;
            let own_size = face.pixels.filter(|_| size == 0.0);
            let (metrics, mut coverage) = block.rasterize_indexed(glyph, own_size.unwrap_or(size));
            if own_size.is_some() {
                coverage.iter_mut().for_each(|it| *it = if *it < 128 { 0 } else { u8::MAX });
            }
            let corner = [metrics.xmin, -metrics.ymin - metrics.height as i32];
            Some(GlyphBitmap {
                corner,
                size: [metrics.width as u32, metrics.height as u32],
                coverage,
            })
        };
        draw().unwrap_or_default()
    }
}

fn trace(file: &[u8], first: u16) -> Option<fontdue::Font> {
    let glyphs = ttf_parser::Face::parse(file, 0).ok()?.number_of_glyphs();
    let last = u32::from(first.saturating_add(BLOCK - 1).min(glyphs - 1));
    let first = u32::from(first);
    // Version 0 with one subtable, for Unicode, of format 12, with one run of characters.
    let map = [1, 0x0003_000a, 12, 0x000c_0000, 28, 0, 1, 1, 1 + last.checked_sub(first)?, first];
    let mut copy = [file, map.map(u32::to_be_bytes).as_flattened()].concat();

    let number = |at: usize| Some(u32::from_be_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let directory = if file.starts_with(b"ttcf") { number(12)? } else { 0 };
    let tables = number(directory + 4)? >> 16;
    for record in copy.get_mut(directory + 12..)?.chunks_exact_mut(16).take(tables) {
        let place = match &record[..4] {
            b"cmap" => [u32::try_from(file.len()).ok()?, size_of_val(&map) as u32],
            b"kern" => [0, 0],
            _ => continue,
        };
        record[8..].copy_from_slice(place.map(u32::to_be_bytes).as_flattened());
    }
    let settings = fontdue::FontSettings {
        scale: TRACED_SIZE,
        load_substitutions: false,
        collection_index: 0,
    };
    fontdue::Font::from_bytes(copy, settings).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_draws_what_the_whole_font_would() {
        let file = dejavu::sans_condensed::regular();
        let settings = fontdue::FontSettings { scale: TRACED_SIZE, ..Default::default() };
        let whole = fontdue::Font::from_bytes(file, settings).unwrap();
        let mut fonts = Fonts::default();
        fonts.add(crate::fonts::read_metrics("", file.into()).unwrap()).unwrap();
        let mut rasterize = rasterizer(Arc::new(fonts));
        let spread =
            whole.chars().keys().copied().filter(|it| u32::from(*it) % 97 == 1 && !it.is_control());
        for character in "Agé€Жω♥".chars().chain(spread) {
            let drawn = rasterize(0, character, 24.0);
            assert_eq!(drawn.coverage, whole.rasterize(character, 24.0).1, "{character}");
        }
        assert_eq!(rasterize(0, '龍', 24.0), GlyphBitmap::default());
        assert_eq!(rasterize(9, 'A', 24.0), GlyphBitmap::default());
    }
}
