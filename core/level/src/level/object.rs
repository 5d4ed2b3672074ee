use super::{Cell, Properties, Transform};
use alloc::{boxed::Box, string::String, vec, vec::Vec};
use core::f32::consts::FRAC_PI_2;
use miniflow_base::{Bounds, Color, Vec2};

/// An object of a layer or a collision shape of a tile, with its template merged in.
///
/// Its numbers are as Tiled shows them. [`Level::object_transform`](super::Level::object_transform)
/// turns them into pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Unique among the map's objects.
    pub id: u32,
    /// Its name, or nothing. Names need not be unique.
    pub name: String,
    /// Its class, or else its template's, or else its tile's, or nothing.
    pub class: String,
    /// Its properties, over those of its template, its tile and its class, in that order.
    pub properties: Properties,
    /// The point about which it turns. On an isometric map this is along the grid's axes.
    pub position: Vec2,
    /// Width and height. Zero for points, polygons and polylines.
    pub size: Vec2,
    /// Degrees, clockwise.
    pub rotation: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether it is shown when its layer is.
    pub visible: bool,
    /// What it is.
    pub shape: Shape,
}

/// What an object is. In its own space it fills the box from zero to its size, or has points.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// The whole box.
    Rectangle,
    /// The ellipse in the box.
    Ellipse,
    /// The box with its shorter sides made half circles.
    Capsule,
    /// Only the position.
    Point,
    /// A closed outline, which may be concave and may run either way round.
    Polygon(Vec<Vec2>),
    /// An open line.
    Polyline(Vec<Vec2>),
    /// A tile stretched over the box.
    Tile(Cell),
    /// Text in the box.
    Text(Box<Text>),
}

/// What a text object says, and how.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text {
    /// The words, with `\n` between lines.
    pub text: String,
    /// The font's family.
    pub font: String,
    /// The font's size in pixels.
    pub size: f32,
    /// The colour.
    pub color: Color,
    /// Whether lines break at the object's width.
    pub wrap: bool,
    /// Heavy strokes.
    pub bold: bool,
    /// Slanted.
    pub italic: bool,
    /// A line below.
    pub underline: bool,
    /// A line through.
    pub strikeout: bool,
    /// Whether pairs of letters are spaced as the font advises.
    pub kerning: bool,
    /// Where lines sit across the box.
    pub horizontal: TextAlign,
    /// Where the text sits down the box.
    pub vertical: TextAlign,
}

/// Where text sits along one side of its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextAlign {
    /// At the left or top.
    Start,
    /// In the middle.
    Center,
    /// At the right or bottom.
    End,
    /// Spread from side to side.
    Justify,
}

impl Object {
    /// Its corners after `transform`, with 32 sides to a full turn of a curve.
    /// A flipped transform reverses the way round.
    pub fn outline(&self, transform: Transform) -> Vec<Vec2> {
        let Vec2 { x: width, y: height } = self.size;
        let mut points = match &self.shape {
            Shape::Point => vec![Vec2::ZERO],
            Shape::Polygon(points) | Shape::Polyline(points) => points.clone(),
            Shape::Ellipse => rounded_box(self.size, self.size * 0.5),
            Shape::Capsule => rounded_box(self.size, Vec2::splat(width.min(height) * 0.5)),
            Shape::Rectangle | Shape::Tile(_) | Shape::Text(_) => {
                vec![Vec2::ZERO, Vec2::new(width, 0.0), self.size, Vec2::new(0.0, height)]
            }
        };
        points.iter_mut().for_each(|point| *point = transform.apply(*point));
        points
    }

    /// The box around [`Self::outline`].
    pub fn bounds(&self, transform: Transform) -> Bounds {
        Bounds::from_points(self.outline(transform))
            .unwrap_or(Bounds::new(transform.origin, transform.origin))
    }
}

fn rounded_box(size: Vec2, radius: Vec2) -> Vec<Vec2> {
    // Keeps the outline of a circle 200 pixels across within half a pixel of the curve.
    const STEPS: u8 = 8;
    // Both parts come from one function, so that the ends of each arc are exact.
    let sine = |step: u8| libm::sinf(f32::from(step) / f32::from(STEPS) * FRAC_PI_2);
    let mut points = Vec::new();
    for (x, y) in [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)] {
        for step in 0..=STEPS {
            let step = if x == y { step } else { STEPS - step };
            let reach = size * 0.5 - radius + radius * Vec2::new(sine(STEPS - step), sine(step));
            points.push(size * 0.5 + reach * Vec2::new(x, y));
        }
    }
    points.dedup();
    if points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    points
}
