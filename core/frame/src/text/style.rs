use super::Font;
use miniflow_base::{Color, Data, Vec2, setters};

/// Where something sits along one side of a box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Align {
    /// At the left or top.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the right or bottom.
    End,
}

impl Align {
    /// How much of the spare room comes before it.
    #[doc(hidden)]
    pub const fn share(self) -> f32 {
        self as u8 as f32 * 0.5
    }
}

/// One of the nine points of a box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[allow(missing_docs)]
pub enum Anchor {
    #[default]
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    /// The point in a box that goes from (0, 0) to (1, 1).
    pub const fn share(self) -> Vec2 {
        Vec2::new((self as u8 % 3) as f32 * 0.5, (self as u8 / 3) as f32 * 0.5)
    }
}

/// How a text is laid out and drawn. Lengths are in virtual pixels.
#[derive(Clone, Copy, Debug, PartialEq, Data)]
#[non_exhaustive]
pub struct TextStyle {
    /// The font that is tried first.
    pub font: Font,
    /// The height of an em.
    pub size: f32,
    /// The colour of the letters.
    pub color: Color,
    /// The colour of a copy just below and right of the letters.
    pub shadow: Color,
    /// Where each line sits in the text's box.
    pub align: Align,
    /// The point of the text's box that lies on its position.
    pub anchor: Anchor,
    /// The width of the box, at which lines break. Without it the box is as wide as the longest.
    pub wrap: Option<f32>,
    /// Multiplies the font's distance between lines.
    pub line_spacing: f32,
    /// Whether pairs of letters are spaced as the font advises.
    pub kerning: bool,
    /// Only this many characters are drawn, each where it is in the whole text.
    pub reveal: Option<usize>,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self::new(8.0)
    }
}

impl TextStyle {
    /// White text of this size in the default font, with its top left corner on its position.
    pub const fn new(size: f32) -> Self {
        Self {
            font: Font::DEFAULT,
            size,
            color: Color::WHITE,
            shadow: Color::CLEAR,
            align: Align::Start,
            anchor: Anchor::TopLeft,
            wrap: None,
            line_spacing: 1.0,
            kerning: true,
            reveal: None,
        }
    }

    setters!(font: Font, size: f32, color: Color, shadow: Color);
    setters!(align: Align, anchor: Anchor, line_spacing: f32, kerning: bool);

    /// Breaks lines at this width.
    #[must_use]
    pub const fn wrap(self, width: f32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// Draws only the first so many characters, as a typewriter does.
    #[must_use]
    pub const fn reveal(self, characters: usize) -> Self {
        Self { reveal: Some(characters), ..self }
    }
}
