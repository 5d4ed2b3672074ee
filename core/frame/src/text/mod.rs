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

mod buffer;
mod fonts;
mod glyphs;
mod lines;
mod style;
#[cfg(test)]
mod tests;

pub use buffer::TextBuffer;
#[doc(hidden)]
pub use fonts::Face;
pub use fonts::{Font, Fonts};
pub use lines::Line;
pub use style::{Align, Anchor, TextStyle};
