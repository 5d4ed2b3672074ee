//! How an entity is drawn.

use super::{Lazy, Me, columns};
use miniflow_base::{Color, Data, Vec2, setters};
use miniflow_frame::frame::{DEFAULT_Z, Instance};
use miniflow_level::{
    level::{Blend, Cell},
    sprite::{Sprite, Sprites},
};

/// How the entities of a class are drawn.
///
/// ```
/// # use miniflow_core::{Look, Vec2};
/// const LOOK: Look = Look::sprite("people/hero:idle_down").origin(Vec2::new(0.5, 0.875));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    #[doc(hidden)]
    pub sprite: Option<&'static str>,
    shown: Shown,
    /// The distance from the camera, 64 at first. What is farther is drawn first, and at equal
    /// distance what has its foot higher on the screen: the bottom of the collider, or else of
    /// the picture.
    pub z: i16,
    /// The point of the picture that lies on the entity's position: (0, 0) is its top left and
    /// (1, 1) its bottom right. It starts as the centre.
    pub origin: Vec2,
    /// Multiplies the picture's colours. It is the colour of a shape.
    pub tint: Color,
    /// How the picture meets what is behind it.
    pub blend: Blend,
}

impl Look {
    /// Nothing to see.
    pub const NONE: Self = Self {
        sprite: None,
        shown: Shown::Nothing,
        z: DEFAULT_Z,
        origin: Vec2::HALF,
        tint: Color::WHITE,
        blend: Blend::Normal,
    };

    /// A sprite or animation from `assets/sprites/`: `"coin"`, or `"people/hero:walk_down"`.
    pub const fn sprite(name: &'static str) -> Self {
        Self { sprite: Some(name), ..Self::NONE }
    }

    /// A filled rectangle.
    pub const fn rect(width: f32, height: f32, color: Color) -> Self {
        Self { shown: Shown::Rectangle(Vec2::new(width, height)), tint: color, ..Self::NONE }
    }

    /// A filled circle.
    pub const fn circle(radius: f32, color: Color) -> Self {
        Self { shown: Shown::Ellipse(Vec2::splat(2.0 * radius)), tint: color, ..Self::NONE }
    }

    setters!(z: i16, origin: Vec2, tint: Color, blend: Blend);

    /// What it shows, given the sprite that its name stands for.
    #[doc(hidden)]
    pub fn shown(&self, sprite: impl FnOnce(&str) -> Sprite, since: u32) -> Shown {
        self.sprite.map_or(self.shown, |name| Shown::sprite(sprite(name), since))
    }
}

impl Default for Look {
    fn default() -> Self {
        Self::NONE
    }
}

/// The renderable ID.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
#[doc(hidden)]
pub enum Shown {
    #[default]
    Nothing,
    /// With the scene's millisecond at which its animation began.
    Sprite(Sprite, u32),
    /// A cell of the level, and its size.
    Tile(u32, Vec2),
    Rectangle(Vec2),
    Ellipse(Vec2),
}

impl Shown {
    #[doc(hidden)]
    pub fn sprite(sprite: Sprite, since: u32) -> Self {
        Self::Sprite(sprite, if sprite.still().is_some() { 0 } else { since })
    }

    /// The plain instance at the world's origin, and its size.
    #[inline(always)]
    #[doc(hidden)]
    pub fn instance(self, sprites: &Sprites, now: u32) -> Option<(Instance, Vec2)> {
        Some(match self {
            Self::Nothing => return None,
            Self::Sprite(sprite, since) => {
                let picture = sprites.picture(sprite, now.wrapping_sub(since).into());
                (Instance::sprite(picture, Vec2::ZERO), sprites.size(picture))
            }
            Self::Tile(cell, size) => (Instance::tile(Cell(cell), Vec2::ZERO, size), size),
            Self::Rectangle(size) => (Instance::rect(Vec2::ZERO, size), size),
            Self::Ellipse(size) => (Instance::ellipse(Vec2::ZERO, size), size),
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
#[doc(hidden)]
pub struct Style {
    #[doc(hidden)]
    pub origin: Vec2,
    #[doc(hidden)]
    pub blend: Blend,
    #[doc(hidden)]
    pub flip: [bool; 2],
    #[doc(hidden)]
    pub hidden: bool,
    /// From the position down to where it sorts, in place of the bottom of collider or picture.
    #[doc(hidden)]
    pub foot: Option<f32>,
}

columns! {
    /// How entities are drawn.
    #[doc(hidden)]
    pub struct LookColumns {
        #[doc(hidden)]
        pub shown: Lazy<Shown>,
        #[doc(hidden)]
        pub z: Lazy<i16>,
        #[doc(hidden)]
        pub tint: Lazy<Color>,
        #[doc(hidden)]
        pub style: Lazy<Style>,
        #[doc(hidden)]
        pub rotation: Lazy<f32>,
        #[doc(hidden)]
        pub scale: Lazy<Vec2>,
        /// Where the last tick left the entity, when the game blends. `None` after a teleport.
        #[doc(hidden)]
        pub previous: Lazy<Option<Vec2>>,
    }
}

impl LookColumns {
    #[doc(hidden)]
    pub fn new(look: &Look, shown: Shown) -> Self {
        Self {
            shown: Lazy::new(shown),
            z: Lazy::new(look.z),
            tint: Lazy::new(look.tint),
            style: Lazy::new(Style { origin: look.origin, blend: look.blend, ..Style::default() }),
            rotation: Lazy::new(0.0),
            scale: Lazy::new(Vec2::ONE),
            previous: Lazy::new(None),
        }
    }
}

impl Default for LookColumns {
    fn default() -> Self {
        Self::new(&Look::NONE, Shown::Nothing)
    }
}

impl Me<'_> {
    fn restyle(self, change: impl FnOnce(Style) -> Style) {
        self.table.rest.look.style.update(self.row, change);
    }

    /// The distance from the camera. See [`Look::z`].
    #[inline]
    pub fn z(self) -> i16 {
        self.table.rest.look.z.get(self.row)
    }

    /// Sets the distance from the camera.
    #[inline]
    pub fn set_z(self, z: i16) {
        self.table.rest.look.z.set(self.row, z);
    }

    /// The colour that multiplies the picture's.
    #[inline]
    pub fn tint(self) -> Color {
        self.table.rest.look.tint.get(self.row)
    }

    /// Sets the colour that multiplies the picture's. Its alpha fades the picture.
    #[inline]
    pub fn set_tint(self, tint: Color) {
        self.table.rest.look.tint.set(self.row, tint);
    }

    /// Sets the point of the picture that lies on the position. See [`Look::origin`].
    pub fn set_origin(self, origin: Vec2) {
        if Self::accepts_vector(origin) {
            self.restyle(|style| Style { origin, ..style });
        }
    }

    #[doc(hidden)]
    pub fn set_foot(self, below: f32) {
        self.restyle(|style| Style { foot: Some(below), ..style });
    }

    /// Sets how the picture meets what is behind it.
    pub fn set_blend(self, blend: Blend) {
        self.restyle(|style| Style { blend, ..style });
    }

    /// Whether the picture is mirrored left to right, and top to bottom.
    #[inline]
    pub fn flip(self) -> (bool, bool) {
        self.table.rest.look.style.get(self.row).flip.into()
    }

    /// Mirrors the picture left to right, and top to bottom.
    pub fn set_flip(self, x: bool, y: bool) {
        self.restyle(|style| Style { flip: [x, y], ..style });
    }

    /// Whether it is drawn while it is enabled.
    #[inline]
    pub fn is_visible(self) -> bool {
        !self.table.rest.look.style.get(self.row).hidden
    }

    /// A hidden entity is not drawn or clicked, but thinks and collides as before.
    pub fn set_visible(self, visible: bool) {
        self.restyle(|style| Style { hidden: !visible, ..style });
    }
}
