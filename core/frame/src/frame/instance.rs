use core::f32::consts::TAU;
use miniflow_base::{Color, Vec2};
use miniflow_level::{
    level::{Blend, Cell},
    sprite::Picture,
};

/// What an instance shows, which gives its `source` and `scale` their meaning.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Sprite,
    Tile,
    Glyph,
    Slice,
    Rectangle,
    Ellipse,
    Triangle,
    Light,
}

/// One quad: a sprite, a tile, a glyph or a shape. The GPU reads these 48 bytes as they are.
///
/// | Kind | `scale` | `source` | `origin` |
/// |---|---|---|---|
/// | sprite | factor | picture | relative origin |
/// | tile | size | cell | relative origin |
/// | glyph | font size, or a pixel font's factor | font and character | unused |
/// | slice | size of the whole panel | picture | border, and which of the nine |
/// | rectangle, ellipse | size | outline width as `f32`, 0 to fill | relative origin |
/// | triangle | second corner | third corner's x as `f32` | its y as `f32` |
/// | light | size | unused | relative origin |
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Instance {
    /// Where its origin is when the tick's picture first shows.
    pub from: Vec2,
    /// Where its origin is one tick later.
    pub to: Vec2,
    /// A factor for a sprite; the size in pixels for a tile or a shape.
    pub scale: Vec2,
    /// Multiplies its colours.
    pub tint: Color,
    source: u32,
    origin: u32,
    /// Clockwise, in 65,536ths of a turn.
    rotation: u16,
    /// What `rotation` gains in one tick.
    spin: i16,
    /// What `scale` gains in one tick, as the upper halves of two `f32`.
    growth: [u16; 2],
    /// From the lowest bit: 3 of kind, 3 of blend mode, flip x, flip y, and 24 of material.
    flags: u32,
}

const KIND: u32 = 7;
const BLEND_SHIFT: u32 = 3;
const BLEND: u32 = 7 << BLEND_SHIFT;
const FLIP_X: u32 = 1 << 6;
const FLIP_Y: u32 = 1 << 7;
const MATERIAL_SHIFT: u32 = 8;
/// By the number in an instance's flags, which is also each one's discriminant.
const BLENDS: [Blend; 8] = {
    use Blend::*;
    [Normal, Add, Multiply, Screen, Darken, Lighten, Exclusion, Subtract]
};
/// Steps of a relative origin across its picture. In 16 signed bits that reaches 8 pictures away.
const ORIGIN_STEPS: f32 = 4096.0;
const CENTER: u32 = 0x0800_0800;
/// Every character fits in this many bits.
const CHAR_BITS: u32 = 24;
/// The last of those, which no character needs, marks a glyph of a pixel font.
const PIXEL_GLYPH: u32 = 1 << (CHAR_BITS - 1);

impl Instance {
    #[inline]
    const fn new(kind: Kind, source: u32, at: Vec2, scale: Vec2) -> Self {
        Self {
            from: at,
            to: at,
            scale,
            tint: Color::WHITE,
            source,
            origin: CENTER,
            rotation: 0,
            spin: 0,
            growth: [0; 2],
            flags: kind as u32,
        }
    }

    /// A picture of the frame's [`Sprites`](miniflow_level::sprite::Sprites), centred on `at`.
    #[inline]
    pub const fn sprite(picture: Picture, at: Vec2) -> Self {
        Self::new(Kind::Sprite, picture.index() as u32, at, Vec2::ONE)
    }

    /// A tile of the frame's level, animated if the tile is.
    #[doc(hidden)]
    #[inline]
    pub const fn tile(cell: Cell, at: Vec2, size: Vec2) -> Self {
        Self::new(Kind::Tile, cell.0, at, size)
    }

    /// One character of a font, `size` pixels to the em, with the pen on the baseline at `pen`.
    /// The renderer has it rasterised at the window's resolution.
    #[doc(hidden)]
    pub const fn glyph(font: u8, character: char, size: f32, pen: Vec2) -> Self {
        let source = (font as u32) << CHAR_BITS | character as u32;
        Self::new(Kind::Glyph, source, pen, Vec2::splat(size))
    }

    /// The same for a pixel font, whose glyph is drawn as a sprite is, `scale` times its own size.
    #[doc(hidden)]
    pub const fn pixel_glyph(font: u8, character: char, scale: f32, pen: Vec2) -> Self {
        let glyph = Self::glyph(font, character, scale, pen);
        Self { source: glyph.source | PIXEL_GLYPH, ..glyph }
    }

    /// A filled rectangle.
    pub const fn rect(center: Vec2, size: Vec2) -> Self {
        Self::new(Kind::Rectangle, 0, center, size)
    }

    /// A filled ellipse.
    pub const fn ellipse(center: Vec2, size: Vec2) -> Self {
        Self::new(Kind::Ellipse, 0, center, size)
    }

    /// A filled triangle. Its origin is the corner `a`.
    pub fn triangle(a: Vec2, b: Vec2, c: Vec2) -> Self {
        let third = c - a;
        Self { origin: third.y.to_bits(), ..Self::new(Kind::Triangle, third.x.to_bits(), a, b - a) }
    }

    /// A disc that fades softly to nothing at `radius`, added to what is beneath it.
    pub(crate) const fn glow(center: Vec2, radius: f32) -> Self {
        Self::new(Kind::Light, 0, center, Vec2::splat(2.0 * radius)).with_blend(Blend::Add)
    }

    /// One `part` of a nine-slice panel, counted in reading order.
    pub(super) fn slice(picture: Picture, corner: Vec2, size: Vec2, border: u16, part: u8) -> Self {
        let origin = u32::from(border) | u32::from(part) << 16;
        Self { origin, ..Self::new(Kind::Slice, picture.index() as u32, corner, size) }
    }

    /// Moves to `to` in the course of the tick.
    #[inline]
    #[must_use]
    pub const fn moving_to(self, to: Vec2) -> Self {
        Self { to, ..self }
    }

    /// Multiplies its size.
    #[inline]
    #[must_use]
    pub fn scaled(self, factor: Vec2) -> Self {
        let mut scaled = Self { scale: self.scale * factor, ..self };
        if self.kind() == Kind::Triangle {
            scaled.source = (f32::from_bits(self.source) * factor.x).to_bits();
            scaled.origin = (f32::from_bits(self.origin) * factor.y).to_bits();
        }
        scaled
    }

    /// Sets its colour, which multiplies a picture's own.
    #[inline]
    #[must_use]
    pub const fn with_tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Turns it clockwise about its origin, in radians.
    #[inline]
    #[must_use]
    pub const fn with_rotation(self, radians: f32) -> Self {
        Self { rotation: rotation_steps(radians), ..self }
    }

    /// Turns it by so many more radians in the course of the tick, up to half a turn.
    #[inline]
    #[must_use]
    pub const fn spinning(self, radians: f32) -> Self {
        Self { spin: (radians * (65_536.0 / TAU)) as i16, ..self }
    }

    /// Adds this to its [`scale`](Self::scale) in the course of the tick.
    #[inline]
    #[must_use]
    pub const fn growing(self, by: Vec2) -> Self {
        Self { growth: [(by.x.to_bits() >> 16) as u16, (by.y.to_bits() >> 16) as u16], ..self }
    }

    /// Sets the point that lies on its position: (0, 0) is the top left, (1, 1) the bottom right.
    /// Glyphs, triangles and panels keep their own.
    #[inline]
    #[must_use]
    pub const fn with_origin(self, origin: Vec2) -> Self {
        if matches!(self.kind(), Kind::Triangle | Kind::Slice) {
            return self;
        }
        let (x, y) = ((origin.x * ORIGIN_STEPS) as i16, (origin.y * ORIGIN_STEPS) as i16);
        Self { origin: x as u16 as u32 | (y as u16 as u32) << 16, ..self }
    }

    /// Mirrors a sprite or tile within its own rectangle. Mirroring twice undoes it.
    #[inline]
    #[must_use]
    pub const fn flipped(self, x: bool, y: bool) -> Self {
        Self { flags: self.flags ^ (x as u32 * FLIP_X) ^ (y as u32 * FLIP_Y), ..self }
    }

    /// Sets how it meets what is beneath.
    #[inline]
    #[must_use]
    pub const fn with_blend(self, blend: Blend) -> Self {
        Self { flags: self.flags & !BLEND | (blend as u32) << BLEND_SHIFT, ..self }
    }

    /// Leaves only a rim of a rectangle or ellipse, `width` pixels inward from its edge.
    #[must_use]
    pub const fn outlined(self, width: f32) -> Self {
        match self.kind() {
            Kind::Rectangle | Kind::Ellipse => Self { source: width.max(0.0).to_bits(), ..self },
            _ => self,
        }
    }

    /// How it meets what is beneath.
    #[inline]
    pub const fn blend(&self) -> Blend {
        BLENDS[((self.flags & BLEND) >> BLEND_SHIFT) as usize]
    }

    /// The picture, if it is a sprite or part of a panel.
    #[inline]
    pub const fn picture(&self) -> Option<Picture> {
        match self.kind() {
            Kind::Sprite | Kind::Slice => Some(Picture(self.source)),
            _ => None,
        }
    }

    /// The font and the character, if it is a glyph.
    #[doc(hidden)]
    pub fn character(&self) -> Option<(u8, char)> {
        let character = char::from_u32(self.source & (PIXEL_GLYPH - 1))?;
        (self.kind() == Kind::Glyph).then_some(((self.source >> CHAR_BITS) as u8, character))
    }
}

/// For renderers.
#[doc(hidden)]
impl Instance {
    #[inline]
    pub const fn kind(&self) -> Kind {
        match self.flags & KIND {
            0 => Kind::Sprite,
            1 => Kind::Tile,
            2 => Kind::Glyph,
            3 => Kind::Slice,
            4 => Kind::Rectangle,
            5 => Kind::Ellipse,
            6 => Kind::Triangle,
            _ => Kind::Light,
        }
    }

    /// Whether it is a sprite with no material that covers or adds: by far the most common case.
    #[inline]
    pub const fn is_plain(&self) -> bool {
        self.flags & !(FLIP_X | FLIP_Y | (Blend::Add as u32) << BLEND_SHIFT) == 0
    }

    #[inline]
    pub const fn is_pixel_glyph(&self) -> bool {
        matches!(self.kind(), Kind::Glyph) && self.source & PIXEL_GLYPH != 0
    }

    /// Moves an upright glyph of a pixel font to the nearest whole pixel.
    #[inline]
    #[must_use]
    pub fn on_grid(self) -> Self {
        if !self.is_pixel_glyph() || self.rotation != 0 {
            return self;
        }
        Self { from: (self.from + Vec2::HALF).floor(), to: (self.to + Vec2::HALF).floor(), ..self }
    }

    /// Whether it looks the same all through the tick.
    pub fn is_still(&self) -> bool {
        self.from == self.to && self.spin == 0 && self.growth == [0; 2]
    }

    pub fn growth(&self) -> Vec2 {
        self.growth.map(|half| f32::from_bits(u32::from(half) << 16)).into()
    }

    /// Its material's number in the frame, or 0.
    #[inline]
    pub const fn material(&self) -> u32 {
        self.flags >> MATERIAL_SHIFT
    }

    #[inline]
    #[must_use]
    pub const fn with_material(self, number: u32) -> Self {
        Self { flags: self.flags & ((1 << MATERIAL_SHIFT) - 1) | number << MATERIAL_SHIFT, ..self }
    }

    pub const fn spin(&self) -> i16 {
        self.spin
    }

    /// Both are in 65,536ths of a turn.
    #[inline]
    pub const fn set_turn(&mut self, rotation: u16, spin: i16) {
        (self.rotation, self.spin) = (rotation, spin);
    }

    /// Shows what another sprite, tile, rectangle or ellipse shows, at its scale.
    #[inline]
    pub const fn set_subject(&mut self, other: &Self) {
        (self.source, self.scale) = (other.source, other.scale);
        self.flags = self.flags & !KIND | other.flags & KIND;
    }

    /// Sets its blend mode and its flips.
    #[inline]
    #[must_use]
    pub const fn with_style(self, blend: Blend, [x, y]: [bool; 2]) -> Self {
        Self { flags: self.flags & !(FLIP_X | FLIP_Y), ..self }.with_blend(blend).flipped(x, y)
    }

    #[inline]
    pub const fn source(&self) -> u32 {
        self.source
    }

    #[inline]
    #[must_use]
    pub const fn with_source(self, source: u32) -> Self {
        Self { source, ..self }
    }
}

/// An angle in 65,536ths of a turn.
#[inline]
pub const fn rotation_steps(radians: f32) -> u16 {
    /// Added to a smaller number, it leaves that number, rounded, in the low bits. A cast would not
    /// vectorise.
    const WHOLE: f64 = (3_u64 << 51) as f64;
    /// Makes a half round away from zero.
    const NUDGE: f64 = 1.0 + 1.0 / (1_u64 << 40) as f64;
    let steps = radians * (65_536.0 / TAU);
    if steps.is_nan() { 0 } else { (steps as f64 * NUDGE + WHOLE).to_bits() as u16 }
}

/// A place in the drawing order of the world. The smaller is drawn first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth(u64);

impl Depth {
    /// A larger `z` is farther from the camera. At equal `z`, the lower foot is in front.
    #[inline]
    pub const fn new(z: i16, foot_y: f32) -> Self {
        // Adding zero makes -0 into 0. Inverting the negatives makes floats sort as integers.
        let bits = (foot_y + 0.0).to_bits();
        let foot = bits ^ ((bits as i32 >> 31) as u32 | 1 << 31);
        Self(((z as u16 ^ 0x7fff) as u64) << 32 | foot as u64)
    }

    /// The distance from the camera.
    #[inline]
    pub const fn z(self) -> i16 {
        ((self.0 >> 32) as u16 ^ 0x7fff) as i16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_instance_keeps_each_blend_mode_beside_its_other_flags() {
        let instance = Instance::ellipse(Vec2::ZERO, Vec2::ONE).with_material(0xff_ffff);
        for blend in BLENDS {
            let blended = instance.with_blend(Blend::Subtract).with_blend(blend);
            assert_eq!((blended.blend(), blended.with_blend(Blend::Normal)), (blend, instance));
        }
    }

    #[test]
    fn depths_sort_far_to_near_and_then_by_foot() {
        let feet = [f32::NEG_INFINITY, -7.5, -0.25, 0.0, 0.25, 9.0, f32::INFINITY];
        let zs = [i16::MAX, 64, 0, -1, i16::MIN];
        let all = zs.iter().flat_map(|&z| feet.map(|foot| Depth::new(z, foot)));
        assert!(all.is_sorted_by(|a, b| a < b));
        assert_eq!(zs.map(|z| Depth::new(z, 1.0).z()), zs);
        assert_eq!(Depth::new(0, -0.0), Depth::new(0, 0.0));
    }

    #[test]
    fn rotations_wrap_and_quarter_turns_are_exact() {
        let steps =
            |turns: f32| Instance::glow(Vec2::ZERO, 1.0).with_rotation(turns * TAU).rotation;
        assert_eq!([0.25, -0.25, 1.0, 2.5, f32::NAN].map(steps), [16_384, 49_152, 0, 32_768, 0]);
    }
}
