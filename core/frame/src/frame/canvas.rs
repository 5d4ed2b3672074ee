use super::{Catalogs, Depth, Emitter, Instance, Material, MaterialTable};
use crate::text::Fonts;
use alloc::vec::Vec;
use miniflow_base::{Bounds, Color, Vec2};
use miniflow_level::sprite::Picture;

/// How a shape is coloured. A plain [`Color`] fills it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    fill: Color,
    outline: Color,
    width: f32,
}

impl Paint {
    /// Fills the shape.
    pub const fn fill(color: Color) -> Self {
        Self { fill: color, outline: Color::CLEAR, width: 0.0 }
    }

    /// Only a rim, `width` pixels inward from the shape's edge.
    pub const fn outline(color: Color, width: f32) -> Self {
        Self::fill(Color::CLEAR).with_outline(color, width)
    }

    /// Adds a rim over the fill.
    #[must_use]
    pub const fn with_outline(self, color: Color, width: f32) -> Self {
        Self { outline: color, width, ..self }
    }

    fn has_outline(&self) -> bool {
        self.outline.a > 0 && self.width > 0.0
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::fill(color)
    }
}

/// The list that a canvas adds to.
pub enum Target<'a> {
    /// With the depth of what is added.
    World(&'a mut Vec<(Depth, Instance)>, Depth),
    /// With the box that it is cut to.
    Screen(&'a mut Vec<(Option<Bounds>, Instance)>, Option<Bounds>),
}

/// Draws into a [`Frame`](super::Frame), in the world, on the screen or on a picture.
/// Later calls cover earlier ones.
pub struct Canvas<'a> {
    target: Target<'a>,
    offset: Vec2,
    motion: Vec2,
    material: u32,
    materials: &'a mut MaterialTable,
    catalogs: Catalogs<'a>,
    tick_seconds: f32,
    fonts: &'a Fonts,
}

impl<'a> Canvas<'a> {
    #[doc(hidden)]
    pub fn new(
        target: Target<'a>,
        materials: &'a mut MaterialTable,
        catalogs: Catalogs<'a>,
        fonts: &'a Fonts,
        tick_seconds: f32,
    ) -> Self {
        let (offset, motion) = (Vec2::ZERO, Vec2::ZERO);
        Self { target, offset, motion, material: 0, materials, catalogs, tick_seconds, fonts }
    }

    pub(crate) fn fonts(&self) -> &'a Fonts {
        self.fonts
    }

    pub(crate) fn milliseconds(&self) -> u64 {
        self.catalogs.milliseconds
    }

    /// Animates all that follows by another clock than the game's.
    #[doc(hidden)]
    #[must_use]
    pub fn at_time(self, milliseconds: u64) -> Self {
        Self { catalogs: Catalogs { milliseconds, ..self.catalogs }, ..self }
    }

    /// Shades all that follows with a material.
    #[must_use]
    pub fn with_material(mut self, material: &Material) -> Self {
        self.material = self.materials.add(material, self.catalogs);
        self
    }

    /// Adds `offset` to the positions of all that follows.
    #[must_use]
    pub fn shifted(self, offset: Vec2) -> Self {
        Self { offset: self.offset + offset, ..self }
    }

    /// Makes all that follows move by `motion` in the course of the tick, to keep up with an entity.
    #[must_use]
    pub fn moving(self, motion: Vec2) -> Self {
        Self { motion, ..self }
    }

    /// Cuts all that follows to a box of the virtual screen. It has no effect in the world.
    #[must_use]
    pub fn clipped(mut self, to: Bounds) -> Self {
        self.clip(to);
        self
    }

    #[doc(hidden)]
    pub fn clip(&mut self, to: Bounds) {
        if let Target::Screen(_, clip) = &mut self.target {
            *clip = Some(to.moved(self.offset));
        }
    }

    /// Draws any instance.
    pub fn draw(&mut self, instance: Instance) {
        let mut instance = instance.with_material(self.material);
        instance.from += self.offset;
        instance.to += self.offset + self.motion;
        match &mut self.target {
            Target::World(list, depth) => list.push((*depth, instance)),
            Target::Screen(list, clip) => list.push((*clip, instance)),
        }
    }

    /// Draws a picture centred on `at`.
    pub fn sprite(&mut self, picture: Picture, at: Vec2) {
        self.draw(Instance::sprite(picture, at));
    }

    /// Stretches a picture over `area`, except for a border of so many pixels.
    pub fn nine_slice(&mut self, picture: Picture, area: Bounds, border: u16, tint: Color) {
        for part in 0..9 {
            self.draw(
                Instance::slice(picture, area.min, area.size(), border, part).with_tint(tint),
            );
        }
    }

    /// Draws a rectangle.
    pub fn rect(&mut self, area: Bounds, paint: impl Into<Paint>) {
        let shape = Instance::rect(area.min, area.size()).with_origin(Vec2::ZERO);
        self.paint(shape, paint.into());
    }

    /// Draws a circle.
    pub fn circle(&mut self, center: Vec2, radius: f32, paint: impl Into<Paint>) {
        self.paint(Instance::ellipse(center, Vec2::splat(2.0 * radius)), paint.into());
    }

    fn paint(&mut self, shape: Instance, paint: Paint) {
        if paint.fill.a > 0 {
            self.draw(shape.with_tint(paint.fill));
        }
        if paint.has_outline() {
            self.draw(shape.outlined(paint.width).with_tint(paint.outline));
        }
    }

    /// Draws a line with flat ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color) {
        let along = to - from;
        let bar = Instance::rect((from + to) * 0.5, Vec2::new(along.length(), width));
        self.draw(bar.with_rotation(libm::atan2f(along.y, along.x)).with_tint(color));
    }

    /// Draws a convex polygon, whose corners may go either way round.
    pub fn polygon(&mut self, corners: &[Vec2], paint: impl Into<Paint>) {
        let paint = paint.into();
        let [first, rest @ ..] = corners else { return };
        let mut area = 0.0;
        for pair in rest.windows(2) {
            let (b, c) = (pair[0] - *first, pair[1] - *first);
            area += b.x * c.y - b.y * c.x;
            if paint.fill.a > 0 {
                self.draw(Instance::triangle(*first, pair[0], pair[1]).with_tint(paint.fill));
            }
        }
        if paint.has_outline() && area != 0.0 {
            let inward = paint.width.copysign(area);
            for index in 0..corners.len() {
                let next = (index + 1) % corners.len();
                let (a, b) = (corners[index], corners[next]);
                let (inner_a, inner_b) =
                    (inset(corners, index, inward), inset(corners, next, inward));
                self.draw(Instance::triangle(a, b, inner_b).with_tint(paint.outline));
                self.draw(Instance::triangle(a, inner_b, inner_a).with_tint(paint.outline));
            }
        }
    }

    /// Draws an emitter's particles as they are `age` seconds after it began at `at`.
    /// The same arguments always give the same picture, so nothing needs to be kept.
    pub fn particles(&mut self, emitter: &Emitter, at: Vec2, seed: u32, age: f32) {
        for particle in emitter.particles(at, seed, age, self.tick_seconds) {
            self.draw(particle);
        }
    }
}

/// Where the two sides at a corner meet once each has moved `distance` to its right.
fn inset(corners: &[Vec2], index: usize, distance: f32) -> Vec2 {
    /// Keeps a sharp corner's inner point within four widths, where it would run off without end.
    const MITER_LIMIT: f32 = 0.125;
    let (corner, count) = (corners[index], corners.len());
    let others = (1..count).map(|step| corners[(index + step) % count]).filter(|&c| c != corner);
    let right = |side: Vec2| Vec2::new(-side.y, side.x) / side.length();
    let before = others.clone().next_back().map_or(Vec2::ZERO, |other| right(corner - other));
    let after = others.clone().next().map_or(Vec2::ZERO, |other| right(other - corner));
    corner + (before + after) * (distance / (1.0 + before.dot(after)).max(MITER_LIMIT))
}
