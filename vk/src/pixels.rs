use miniflow_core::Color;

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

/// Multiplies colours by their alpha, as the GPU blends them.
pub(crate) fn premultiply(rgba: &mut [u8]) {
    for [r, g, b, a] in rgba.as_chunks_mut().0 {
        if *a != u8::MAX {
            for channel in [r, g, b] {
                *channel = ((u16::from(*channel) * u16::from(*a) + 127) / 255) as u8;
            }
        }
    }
}

/// Undoes [`premultiply`]. Light that was added to nothing gets the least alpha that can carry it.
pub(crate) fn straighten(rgba: &mut [u8]) {
    for [r, g, b, a] in rgba.as_chunks_mut().0 {
        if *a != u8::MAX && *r | *g | *b != 0 {
            *a = (*a).max(*r).max(*g).max(*b);
            for channel in [r, g, b] {
                *channel = ((u16::from(*channel) * 255 + u16::from(*a) / 2) / u16::from(*a)) as u8;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn straightening_loses_nothing_that_was_drawn() {
        let drawn: Vec<u8> =
            (0..=255).flat_map(|a| (0..=a).flat_map(move |c| [c, 0, a, a])).collect();
        let mut again = drawn.clone();
        straighten(&mut again);
        premultiply(&mut again);
        assert_eq!(again, drawn);
    }
}
