use crate::sprite::Sprite;
use crate::text::TextStyle;
use crate::{Color, Data, Name, Vec2};

/// What is drawn behind an element: a box with cut corners, or a nine-slice sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub struct Skin {
    pub(super) sprite: Option<(Sprite, u16)>,
    pub(super) color: Color,
    pub(super) outline: Color,
}

impl Skin {
    /// Nothing.
    pub const NONE: Self = Self::fill(Color::CLEAR);

    /// A box of one colour.
    pub const fn fill(color: Color) -> Self {
        Self { sprite: None, color, outline: Color::CLEAR }
    }

    /// A sprite that is stretched, except for a border of so many pixels.
    pub const fn sprite(sprite: Sprite, border: u16) -> Self {
        Self { sprite: Some((sprite, border)), ..Self::fill(Color::WHITE) }
    }

    /// Adds a rim of one pixel.
    #[must_use]
    pub const fn outline(self, outline: Color) -> Self {
        Self { outline, ..self }
    }

    /// Sets a box's colour, or multiplies a sprite's.
    #[must_use]
    pub const fn tint(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

/// The effects that menus play, by their names in `assets/sounds/`. An empty name is silence.
#[derive(Clone, Debug, Default, PartialEq, Data)]
#[non_exhaustive]
pub struct Sounds {
    /// The focus moves, or a value changes.
    pub step: Name,
    /// An element is clicked.
    pub confirm: Name,
    /// A window reads `cancel`.
    pub cancel: Name,
    /// A disabled element is clicked.
    pub refuse: Name,
}

/// How windows look and sound. Lengths are in virtual pixels, and the default suits a screen
/// some 200 of them high. Change the fields of the default.
#[derive(Clone, Debug, PartialEq, Data)]
#[non_exhaustive]
pub struct Theme {
    /// Labels, and the text of all other elements.
    pub text: TextStyle,
    /// Headings.
    pub heading: TextStyle,
    /// The text of a disabled element.
    pub muted: Color,
    /// The filled part of a bar or a slider, and what is selected or switched on.
    pub accent: Color,
    /// Covers what lies under a window that [dims](super::Window::dim).
    pub shade: Color,
    /// Windows and panels.
    pub panel: Skin,
    /// Buttons at rest.
    pub button: Skin,
    /// Whatever has the focus.
    pub focused: Skin,
    /// Whatever is held down.
    pub pressed: Skin,
    /// The empty part of a bar, a slider or a scroll bar, and text fields.
    pub well: Skin,
    /// Drawn just left of the text or icon of what has the focus.
    pub cursor: Option<Sprite>,
    /// From the edge of a window or panel to what is in it.
    pub padding: f32,
    /// From the edge of a button or a row to its text.
    pub inset: Vec2,
    /// Between neighbours in a row or column, and from a window to the screen's edge.
    pub gap: f32,
    /// What it plays.
    pub sounds: Sounds,
}

impl Default for Theme {
    fn default() -> Self {
        let (gold, edge) = (Color::hex(0xf2c66d), Color::hex(0x59648c));
        Self {
            text: TextStyle::new(8.0).color(Color::hex(0xeef0f7)),
            heading: TextStyle::new(10.0).color(gold),
            muted: Color::hex(0x8990ab),
            accent: gold,
            shade: Color::hex(0x080a14).with_alpha(0.6),
            panel: Skin::fill(Color::hex(0x1c2033).with_alpha(0.96)).outline(edge),
            button: Skin::fill(Color::hex(0x2f3654)),
            focused: Skin::fill(Color::hex(0x414c7a)).outline(gold),
            pressed: Skin::fill(Color::hex(0x252a44)).outline(gold),
            well: Skin::fill(Color::hex(0x0d0f1c)),
            cursor: None,
            padding: 6.0,
            inset: Vec2::new(5.0, 2.0),
            gap: 3.0,
            sounds: Sounds::default(),
        }
    }
}
