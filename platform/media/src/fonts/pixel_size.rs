//! Tells a pixel font among those with outlines: all its edges lie on one grid.

use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// Pixels to the em that a pixel font may have.
const SIZES: std::ops::RangeInclusive<u8> = 4..=64;
/// So many glyphs are looked at, from the letter A on.
const SAMPLE: usize = 32;
/// With fewer different distances from the origin, a grid may be chance.
const FEWEST_EDGES: usize = 5;

#[derive(Default)]
struct Edges {
    last: (f32, f32),
    /// Of all corners, across and up.
    coordinates: Vec<f32>,
    has_slope: bool,
}

impl OutlineBuilder for Edges {
    fn move_to(&mut self, x: f32, y: f32) {
        self.last = (x, y);
        for coordinate in [x.abs(), y.abs()] {
            if !self.has_slope && !self.coordinates.contains(&coordinate) {
                self.coordinates.push(coordinate);
            }
        }
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.has_slope |= x != self.last.0 && y != self.last.1;
        self.move_to(x, y);
    }

    fn quad_to(&mut self, _: f32, _: f32, _: f32, _: f32) {
        self.has_slope = true;
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        self.has_slope = true;
    }

    fn close(&mut self) {}
}

/// Its own pixels to the em, if it is a pixel font.
pub(super) fn of(font: &Face, glyphs: &[(char, GlyphId)]) -> Option<f32> {
    let mut edges = Edges::default();
    for (_, glyph) in glyphs.iter().filter(|(character, _)| *character >= 'A').take(SAMPLE) {
        font.outline_glyph(*glyph, &mut edges);
        if edges.has_slope {
            return None;
        }
    }
    let all = Some(edges.coordinates).filter(|it| it.len() >= FEWEST_EDGES)?;
    let em = f32::from(font.units_per_em());
    // A pixel need not be a whole number of the font's units, and then corners are rounded.
    let fits = |pixels: &f32| {
        let unit = em / pixels;
        all.iter().all(|it| (it - (it / unit).round() * unit).abs() < (unit / 16.0).min(1.0))
    };
    // Nor need an em be a whole number of pixels.
    let smallest = all.iter().copied().filter(|it| *it > 0.0).fold(f32::MAX, f32::min);
    let range = f32::from(*SIZES.start())..=f32::from(*SIZES.end());
    let own = Some(em / smallest).filter(|it| range.contains(it));
    SIZES.map(f32::from).chain(own).filter(fits).min_by(f32::total_cmp)
}
