//! The layout of the built-in dialogue box.

use crate::text::Anchor;
use miniflow_base::setters;

/// The layout of the dialogue box. Its panel, colors and fonts are the GUI's theme, which
/// [`Game::style_dialogue`](crate::Game::style_dialogue) can change for the box alone.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BoxStyle {
    /// Where on the screen it is.
    pub anchor: Anchor,
    /// In virtual pixels, up to the screen's width.
    pub width: f32,
    /// Lines of text on a page.
    pub lines: usize,
    /// The layer of its window.
    pub layer: i32,
    /// A sprite that shows when the box waits for the player. Without one, a mark of text does.
    pub prompt: &'static str,
    /// A sound for turning a page or passing a line.
    pub page_sound: &'static str,
    pub(crate) is_shown: bool,
}

impl BoxStyle {
    /// Three lines at the bottom of the screen.
    pub const DEFAULT: Self = Self {
        anchor: Anchor::Bottom,
        width: 360.0,
        lines: 3,
        layer: 2,
        prompt: "",
        page_sound: "",
        is_shown: true,
    };

    /// No box: the game shows [`Cx::line`](crate::Cx::line) itself, and calls
    /// [`Cx::answer`](crate::Cx::answer).
    pub const NONE: Self = Self { is_shown: false, ..Self::DEFAULT };

    setters!(anchor: Anchor, width: f32, lines: usize, layer: i32);
    setters!(prompt: &'static str, page_sound: &'static str);
}
