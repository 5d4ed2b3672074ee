//! Text whose scripts need shaping. The platform lays it out, if the game has that feature.

use super::marks::Format;
use super::{Fonts, TextStyle};
use alloc::{sync::Arc, vec::Vec};
use core::ops::Range;
use miniflow_base::Vec2;
use miniflow_level::sprite::Sprite;

/// The platform's part in layout. Its results depend only on its arguments.
#[derive(Clone, Copy, Debug)]
pub struct Shaper {
    /// Tells one set of fonts from another, for its cache.
    pub fonts: u64,
    /// Allocates only for a text that it has not seen lately.
    pub lay_out: fn(&Fonts, &str, &TextStyle) -> Arc<[ShapedLine]>,
    /// The bytes of a text's first grapheme.
    pub first_grapheme: fn(&str) -> usize,
}

/// One line of a shaped text.
#[derive(Clone, Debug, Default)]
pub struct ShapedLine {
    /// Its part of the text.
    pub bytes: Range<usize>,
    /// In virtual pixels.
    pub width: f32,
    /// The direction of its paragraph.
    pub is_right_to_left: bool,
    /// From left to right.
    pub glyphs: Vec<Placed>,
    /// In the order of the text.
    pub graphemes: Vec<Grapheme>,
}

/// Where a grapheme is in its line.
#[derive(Clone, Copy, Debug)]
pub struct Grapheme {
    /// Where it begins in the text.
    pub byte: usize,
    /// The side at which it is begun, and the other.
    pub edges: [f32; 2],
}

/// Something that is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    /// Where its grapheme begins in the text.
    pub byte: usize,
    /// The pen, from the left end of the baseline.
    pub at: Vec2,
    /// What is drawn.
    pub ink: Ink,
    /// How it is drawn.
    pub format: Format,
}

/// What stands for a piece of a text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    /// Nothing.
    Blank,
    /// A font's number, and a character or a [`glyph_code`].
    Glyph(u8, char),
    /// A box.
    Missing,
    /// A picture.
    Icon(Sprite),
}

/// Unicode's plane 13 has no characters, so its codes can stand for a font's glyphs.
const FIRST_GLYPH_CODE: u32 = 0xd_0000;

/// The character that stands for the glyph with this index.
pub fn glyph_code(index: u16) -> char {
    char::from_u32(FIRST_GLYPH_CODE + u32::from(index)).unwrap_or_default()
}

/// The index that a character stands for, if it is a [`glyph_code`].
pub fn glyph_index(code: char) -> Option<u16> {
    u32::from(code).checked_sub(FIRST_GLYPH_CODE)?.try_into().ok()
}

/// Whether one glyph for each character, from left to right, would be wrong for a character: a
/// combining mark, a letter of a script that joins, reorders or runs from the right, or a control
/// of direction.
#[inline]
pub fn needs_shaping(character: char) -> bool {
    is_right_to_left(character)
        || matches!(
            u32::from(character),
            0x300..=0x36f
                | 0x483..=0x489
                | 0x900..=0x109f
                | 0x1100..=0x11ff
                | 0x135d..=0x135f
                | 0x1700..=0x18af
                | 0x1900..=0x1c4f
                | 0x1cd0..=0x1cff
                | 0x1dc0..=0x1dff
                | 0x202a..=0x202e
                | 0x2066..=0x2069
                | 0x20d0..=0x20ff
                | 0x2de0..=0x2dff
                | 0x302a..=0x302f
                | 0x3099..=0x309a
                | 0xa66f..=0xa67d
                | 0xa800..=0xabff
                | 0xd7b0..=0xd7ff
                | 0xfe20..=0xfe2f
                | 0x11000..=0x11fff
                | 0x1f1e6..=0x1f1ff
                | 0x1f3fb..=0x1f3ff
        )
}

/// Whether a character is of a script that runs from the right, or is the mark of that direction.
#[inline]
pub fn is_right_to_left(character: char) -> bool {
    matches!(
        u32::from(character),
        0x590..=0x8ff
            | 0x200f
            | 0xfb1d..=0xfdcf
            | 0xfdf0..=0xfdff
            | 0xfe70..=0xfefc
            | 0x10800..=0x10fff
            | 0x1e800..=0x1efff
    )
}

impl Fonts {
    /// Whether the game has the feature `shaping`.
    pub fn can_shape(&self) -> bool {
        self.shaper.is_some()
    }

    /// Whether a text's first paragraph is laid out from the right.
    pub fn is_right_to_left(&self, text: &str) -> bool {
        self.can_shape()
            && text.chars().any(is_right_to_left)
            && self.shaped(text, &TextStyle::default()).is_some_and(|it| it[0].is_right_to_left)
    }

    /// The shaper, if there is one and a text needs it. Other text is laid out alike with and without.
    #[inline]
    pub(super) fn shaper_for(&self, text: &str) -> Option<&Shaper> {
        self.shaper.as_ref().filter(|_| !text.is_ascii() && text.chars().any(needs_shaping))
    }

    /// At least one line.
    #[inline]
    pub(super) fn shaped(&self, text: &str, style: &TextStyle) -> Option<Arc<[ShapedLine]>> {
        Some((self.shaper_for(text)?.lay_out)(self, text, style))
    }
}
