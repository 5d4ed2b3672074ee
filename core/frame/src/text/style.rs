use super::Font;
use miniflow_base::data::{Assign, Hasher};
use miniflow_base::{Color, Data, Error, Value, Vec2, setters};

/// Where something sits along one side of a box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Align {
    /// At the left or top. Lines of right-to-left text, and a mirrored window, start at the right.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the other side.
    End,
}

impl Align {
    /// How much of the spare room comes before it.
    #[doc(hidden)]
    pub const fn share(self) -> f32 {
        self as u8 as f32 * 0.5
    }

    /// With `is_flipped`, the opposite side.
    #[doc(hidden)]
    #[must_use]
    pub const fn flipped(self, is_flipped: bool) -> Self {
        match self {
            Self::Start if is_flipped => Self::End,
            Self::End if is_flipped => Self::Start,
            _ => self,
        }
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
    /// Only this many [graphemes](super::Fonts::graphemes) are drawn, each where it is in the whole text.
    pub reveal: Option<usize>,
    pub(super) outline: Outline,
}

/// A colour that is in the state's hash only if it shows, so that a game without one keeps its hashes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Outline(pub(super) Color);

impl Default for Outline {
    fn default() -> Self {
        Self(Color::CLEAR)
    }
}

impl Data for Outline {
    fn hash_into(&self, hasher: &mut Hasher) {
        if self.0.a > 0 {
            self.0.hash_into(hasher);
        }
    }

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        self.0.assign(value, assign)
    }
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
            outline: Outline(Color::CLEAR),
        }
    }

    setters!(font: Font, size: f32, color: Color, shadow: Color);
    setters!(align: Align, anchor: Anchor, line_spacing: f32, kerning: bool);

    /// Draws a rim around the letters: one of a pixel font's pixels wide, or else 0.08 ems.
    #[must_use]
    pub const fn outline(self, color: Color) -> Self {
        Self { outline: Outline(color), ..self }
    }

    /// Breaks lines at this width.
    #[must_use]
    pub const fn wrap(self, width: f32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// Draws only the first so many graphemes, as a typewriter does.
    #[must_use]
    pub const fn reveal(self, characters: usize) -> Self {
        Self { reveal: Some(characters), ..self }
    }
}
