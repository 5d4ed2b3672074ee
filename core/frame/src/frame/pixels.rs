//! Images in memory, as decoders make them and renderers take them.

use alloc::vec::Vec;
use miniflow_base::Color;

/// An image in memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pixels {
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Four bytes a pixel, row by row from the top, with straight alpha.
    pub rgba: Vec<u8>,
}

impl Pixels {
    /// An image whose colours come from a function of column and row.
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> Color) -> Self {
        let points = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let rgba = points.map(|(x, y)| color(x, y)).flat_map(|c| [c.r, c.g, c.b, c.a]).collect();
        Self { width, height, rgba }
    }

    /// The colour at a column and row, if they are within the image.
    pub fn get(&self, x: u32, y: u32) -> Option<Color> {
        let index = y as usize * self.width as usize + x as usize;
        let &[r, g, b, a] = self.rgba.as_chunks().0.get(index).filter(|_| x < self.width)?;
        Some(Color::rgba(r, g, b, a))
    }
}

/// One character as a font draws it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GlyphBitmap {
    /// From the pen on the baseline to the bitmap's top left corner, with y down.
    pub corner: [i32; 2],
    /// Columns and rows.
    pub size: [u32; 2],
    /// How much of each pixel is covered, row by row from the top. A glyph that has colors of its
    /// own has four bytes for each pixel instead: red, green, blue and coverage.
    pub coverage: Vec<u8>,
}
