//! Text: fonts as numbers, and lines laid out with them.
//!
//! Layout uses the fonts' true widths, gives the same result on every machine and allocates
//! nothing. Whatever implements `Display` is text, so numbers need no `String`.
//!
//! ```
//! use miniflow_core::{Color, Vec2, frame::Frame, text::{Anchor, TextStyle}};
//!
//! const SCORE: TextStyle = TextStyle::new(10.0).anchor(Anchor::TopRight).shadow(Color::BLACK);
//! let (mut frame, score) = (Frame::default(), 120);
//! frame.gui().text(format_args!("Score {score}"), Vec2::new(316.0, 4.0), SCORE);
//! ```

mod breaks;
mod buffer;
mod fonts;
mod glyphs;
mod graphemes;
mod lines;
mod marks;
mod shaped;
mod style;
#[cfg(test)]
mod tests;

pub use buffer::TextBuffer;
#[doc(hidden)]
pub use fonts::Face;
pub use fonts::{Font, Fonts};
pub use lines::Line;
#[doc(hidden)]
pub use marks::{Format, Piece, Spans, is_mark, pieces};
pub use marks::{Span, icon, unstyled};
#[doc(hidden)]
pub use shaped::{
    Grapheme, Ink, Placed, ShapedLine, Shaper, glyph_code, glyph_index, is_right_to_left,
    needs_shaping,
};
pub use style::{Align, Anchor, TextStyle};
