//! The value of `--area`.

use miniflow_core::{Bounds, Error};
use std::str::FromStr;

/// The most pixels in a picture: 1 GiB of them.
const MOST_PIXELS: u64 = 1 << 28;
/// Beyond this many pixels from zero an `f32` cannot tell half a pixel from a whole one.
const FARTHEST: i64 = 1 << 23;

/// A rectangle in Tiled's pixel coordinates, typed as `X,Y,W,H`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its top left.
    pub corner: [i32; 2],
    /// Its width and height.
    pub size: [u32; 2],
}

impl FromStr for Area {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers: Result<Vec<i32>, _> =
            text.split(',').map(|part| part.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[x, y, width, height]) if width > 0 && height > 0 => {
                Self { corner: [x, y], size: [width as u32, height as u32] }.checked()
            }
            _ => Err(Error::new(format_args!(
                "{text:?} is not X,Y,W,H: four whole numbers, the last two above 0"
            ))),
        }
    }
}

impl Area {
    /// The whole pixels that cover these bounds.
    pub fn around(bounds: Bounds) -> Self {
        let corner = [bounds.min.x, bounds.min.y].map(f32::floor);
        let size = [bounds.max.x - corner[0], bounds.max.y - corner[1]];
        Self {
            corner: corner.map(|at| at as i32),
            size: size.map(|side| (side.ceil() as u32).max(1)),
        }
    }

    /// Fails if it is too large or too far out to be a picture.
    pub fn checked(self) -> Result<Self, Error> {
        let [width, height] = self.size;
        if u64::from(width) * u64::from(height) > MOST_PIXELS {
            return Err(Error::new(format_args!(
                "{width} x {height} pixels are more than the {MOST_PIXELS} that a picture may have; \
                 choose a part with --area"
            )));
        }
        let far = |axis: usize| i64::from(self.corner[axis]) + i64::from(self.size[axis]);
        if (0..2).any(|axis| i64::from(self.corner[axis]) < -FARTHEST || far(axis) > FARTHEST) {
            return Err(Error::new(format_args!(
                "a picture must lie within {FARTHEST} pixels of zero"
            )));
        }
        Ok(self)
    }
}
