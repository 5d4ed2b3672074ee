//! A shader with values for its parameters.

use super::shader::BUILT_IN_SHADERS;
use miniflow_base::{Color, Data, Name, Vec2};
use miniflow_level::sprite::Picture;
use smallvec::SmallVec;

/// The value of a shader's parameter. Each is made by `into` from what it holds.
#[derive(Clone, Debug, PartialEq, Data)]
#[non_exhaustive]
pub enum Parameter {
    /// For an `f32`.
    Number(f32),
    /// For a `vec2f`.
    Vec2(Vec2),
    /// For a `vec4f`. A [`Color`] becomes one, with each channel from 0 to 1.
    Vec4([f32; 4]),
    /// For a `Picture`.
    Picture(Picture),
    /// For a `Picture`: the name of a sprite, an animation or a canvas.
    Sprite(Name),
}

impl Default for Parameter {
    fn default() -> Self {
        Self::Number(0.0)
    }
}

macro_rules! parameter_from {
    ($($value:ident: $type:ty => $made:expr,)*) => {$(
        impl From<$type> for Parameter {
            fn from($value: $type) -> Self {
                $made
            }
        }
    )*};
}

parameter_from! {
    number: f32 => Self::Number(number),
    vector: Vec2 => Self::Vec2(vector),
    numbers: [f32; 4] => Self::Vec4(numbers),
    color: Color => Self::Vec4([color.r, color.g, color.b, color.a].map(|it| f32::from(it) / 255.0)),
    picture: Picture => Self::Picture(picture),
    name: &str => Self::Sprite(name.into()),
}

/// How a sprite, a shape, a tile layer or the whole screen is shaded: a shader, and values for some
/// of its parameters. The default is the shader `sprite`, which changes nothing until it is told to.
///
/// ```
/// # use miniflow_core::{Color, frame::Material};
/// let chosen = Material::default().outline(Color::WHITE, 1.0).palette("teams", 2);
/// let dim = Material::new("vignette").with("strength", 0.8);
/// assert_eq!((chosen.shader(), dim.shader()), ("sprite", "vignette"));
/// ```
#[derive(Clone, Debug, PartialEq, Data)]
#[must_use]
pub struct Material {
    shader: Name,
    pub(super) parameters: SmallVec<[(Name, Parameter); 5]>,
    pub(super) flash: Color,
    pub(super) margin: f32,
}

impl Default for Material {
    fn default() -> Self {
        Self::new(BUILT_IN_SHADERS[0].0)
    }
}

impl Material {
    /// A built-in shader, or the game's own `assets/shaders/NAME.wgsl`.
    pub fn new(shader: &str) -> Self {
        Self {
            shader: shader.into(),
            parameters: SmallVec::new(),
            flash: Color::CLEAR,
            margin: 0.0,
        }
    }

    /// The name of its shader.
    pub fn shader(&self) -> &str {
        &self.shader
    }

    /// Sets a parameter. The others keep the values that the shader gives them.
    pub fn with(mut self, name: &str, value: impl Into<Parameter>) -> Self {
        self.parameters.retain(|(other, _)| other != name);
        self.parameters.push((name.into(), value.into()));
        self
    }

    /// Mixes all that the shader draws with a colour, as far as that is opaque.
    pub fn flash(self, color: Color) -> Self {
        Self { flash: color, ..self }
    }

    /// Lets the shader draw so many of a sprite's or shape's own pixels beyond its edge.
    pub fn margin(self, pixels: f32) -> Self {
        Self { margin: if pixels.is_finite() { pixels.max(0.0) } else { 0.0 }, ..self }
    }

    #[doc(hidden)]
    pub fn margin_pixels(&self) -> f32 {
        self.margin
    }

    /// For the default shader: draws a line around the picture, `width` of its pixels wide.
    pub fn outline(self, color: Color, width: f32) -> Self {
        self.with("outline", color).with("outline_width", width).margin(libm::ceilf(width))
    }

    /// For the default shader: replaces each colour that is in the top row of the sprite `palette`
    /// with the one beneath it in `row`.
    pub fn palette(self, palette: &str, row: u32) -> Self {
        self.with("palette", palette).with("palette_row", row as f32)
    }

    /// For the default shader: leaves out this share of the picture's pixels, from 0 to 1.
    pub fn dissolve(self, share: f32) -> Self {
        self.with("dissolve", share)
    }
}
