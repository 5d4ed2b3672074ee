use crate::Error;
use core::{fmt, str::FromStr};

/// A colour in gamma space with straight alpha, as paint programs and Tiled write it.
/// The default is white, the tint that changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is invisible.
    pub a: u8,
}

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// No colour at all.
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);

    /// A colour from its four channels.
    #[inline]
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b, a: 255 }
    }

    /// This colour with an opacity from 0 to 1.
    #[inline]
    #[must_use]
    pub const fn with_alpha(self, alpha: f32) -> Self {
        Self { a: (alpha * 255.0 + 0.5) as u8, ..self }
    }

    /// The colour a `share` of the way to `other`.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        self.combine(other, |a, b| {
            (f32::from(a) + (f32::from(b) - f32::from(a)) * share + 0.5) as u8
        })
    }

    fn combine(self, other: Self, f: impl Fn(u8, u8) -> u8) -> Self {
        Self::rgba(f(self.r, other.r), f(self.g, other.g), f(self.b, other.b), f(self.a, other.a))
    }
}

impl Default for Color {
    #[inline]
    fn default() -> Self {
        Self::WHITE
    }
}

/// One colour tinted by another.
impl core::ops::Mul for Color {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        self.combine(other, |a, b| ((u16::from(a) * u16::from(b) + 127) / 255) as u8)
    }
}

/// Reads `#RRGGBB` or, in Tiled's order, `#AARRGGBB`. The `#` may be left out.
impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.trim().trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16)) {
            (6, Ok(rgb)) if !digits.starts_with('+') => Ok(Self::hex(rgb)),
            (8, Ok(argb)) if !digits.starts_with('+') => {
                Ok(Self { a: (argb >> 24) as u8, ..Self::hex(argb) })
            }
            _ => Err(Error::new(format_args!("{text:?} is not a colour, #RRGGBB or #AARRGGBB"))),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}{:02x}", self.a, self.r, self.g, self.b)
    }
}
