//! Outlines, cut into the convex parts that bodies are tested against.

use crate::physics::shape::{Capsule, Hexagon, Hit, Hull, Obstacle, Plane, RoundedBox};
use crate::table::Me;
use alloc::vec::Vec;
use miniflow_base::{
    Bounds, Data, Vec2,
    math::{Segment, max},
};
use miniflow_level::level::{Object, Shape, Transform};

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(in crate::physics) enum Form {
    /// The box from `a` to `b`.
    #[default]
    Rect,
    /// The segment from `a` to `b`.
    Line,
    /// The same, as a side of a polygon that runs clockwise.
    Side,
    /// The inside of a polygon, within the box from `a` to `b`. So many sides follow it.
    Inside(u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(in crate::physics) struct Part {
    pub(super) a: Vec2,
    pub(super) b: Vec2,
    pub(super) form: Form,
    pub(super) one_way: bool,
    /// The id of the object or added wall.
    pub(super) owner: u32,
}

/// Whether two boxes overlap or touch.
#[inline(always)]
pub(in crate::physics) fn boxes_overlap(a: Bounds, b: Bounds) -> bool {
    (a.min.x <= b.max.x) & (a.min.y <= b.max.y) & (b.min.x <= a.max.x) & (b.min.y <= a.max.y)
}

impl Part {
    pub(super) fn rect(bounds: Bounds) -> Self {
        Self { a: bounds.min, b: bounds.max, ..Self::default() }
    }

    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::new(self.a.min(self.b), self.a.max(self.b))
    }

    #[inline]
    pub(super) fn moved(self, by: Vec2) -> Self {
        Self { a: self.a + by, b: self.b + by, ..self }
    }

    /// Its bounds, if it fills them.
    pub(in crate::physics) fn upright_box(self) -> Option<Bounds> {
        let fills = self.form == Form::Rect || self.a.x == self.b.x || self.a.y == self.b.y;
        fills.then(|| self.bounds())
    }

    /// How far it reaches from a point, along a direction of length 1.
    #[inline]
    pub(in crate::physics) fn reach(self, from: Vec2, direction: Vec2) -> f32 {
        let (a, b) = ((self.a - from) * direction, (self.b - from) * direction);
        if self.form == Form::Rect {
            max(a.x, b.x) + max(a.y, b.y)
        } else {
            max(a.x + a.y, b.x + b.y)
        }
    }

    pub(in crate::physics) fn segments(self, mut visit: impl FnMut(Segment)) {
        if self.form != Form::Rect {
            return visit(Segment::new(self.a, self.b));
        }
        let corners = self.bounds().corners();
        (0..4).for_each(|side| visit(Segment::new(corners[side], corners[(side + 1) % 4])));
    }

    #[inline]
    pub(super) fn separation(self, hull: Hull, position: Vec2) -> Plane {
        let edge = Segment::new(self.a, self.b);
        match self.form {
            Form::Rect => RoundedBox::of_bounds(self.bounds(), hull, position).separation(),
            _ if hull.radius > 0.0 => Capsule::new(edge, hull, position).separation(),
            _ => Hexagon::new(edge, hull, position).separation(),
        }
    }

    #[inline]
    pub(super) fn sweep(self, hull: Hull, from: Vec2, travel: Vec2, skin: f32) -> Option<Hit> {
        let edge = Segment::new(self.a, self.b);
        let hit = match self.form {
            Form::Rect => RoundedBox::of_bounds(self.bounds(), hull, from).sweep(travel, skin),
            Form::Side if self.one_way && self.b.x <= self.a.x => None,
            _ if hull.radius > 0.0 => Capsule::new(edge, hull, from).sweep(travel, skin),
            _ => Hexagon::new(edge, hull, from).sweep(travel, skin),
        };
        hit.filter(|hit| !self.one_way || (hit.time >= 0.0 && faces_up(hit.plane.normal)))
    }
}

/// Whether something one-way blocks along this normal.
#[inline]
pub(in crate::physics) fn faces_up(normal: Vec2) -> bool {
    /// The cosine of 72°. Steeper than that is a side.
    const MIN_UPWARD: f32 = 0.3;
    -normal.y > MIN_UPWARD
}

/// Whether `parts[index]` is the inside of a polygon that holds the point.
#[inline]
pub(super) fn holds(parts: &[Part], index: usize, point: Vec2) -> bool {
    let Form::Inside(sides) = parts[index].form else { return false };
    let crosses = |Part { a, b, .. }: &&Part| {
        (a.y > point.y) != (b.y > point.y) && ((*b - *a).cross(point - *a) > 0.0) == (b.y > a.y)
    };
    parts[index].bounds().contains(point)
        && parts[index + 1..][..sides as usize].iter().filter(crosses).count() % 2 == 1
}

/// Adds the parts of an outline, each like `model`. One with a number out of range has none.
pub(super) fn add_outline(parts: &mut Vec<Part>, points: &[Vec2], closed: bool, model: Part) {
    let Some(bounds) = Bounds::from_points(points.iter().copied()) else { return };
    if !points.iter().all(|point| Me::accepts_vector(*point)) {
        return;
    }
    let whole = Part { a: bounds.min, b: bounds.max, form: Form::Rect, ..model };
    let sides = || (0..points.len()).map(|i| (points[i], points[(i + 1) % points.len()]));
    let is_box = points.len() == 4
        && sides().all(|(a, b)| a.x == b.x || a.y == b.y)
        && bounds.corners().iter().all(|corner| points.contains(corner));
    if points.len() == 1 || (closed && is_box) {
        parts.push(whole);
    } else if closed && points.len() > 2 {
        let area: f32 = sides().map(|(a, b)| (a - bounds.min).cross(b - bounds.min)).sum();
        let clockwise = sides().map(|(a, b)| if area < 0.0 { (b, a) } else { (a, b) });
        parts.push(Part { form: Form::Inside(points.len() as u32), ..whole });
        parts.extend(clockwise.map(|(a, b)| Part { a, b, form: Form::Side, ..model }));
    } else {
        let lines = sides().take(points.len() - 1);
        parts.extend(lines.map(|(a, b)| Part { a, b, form: Form::Line, ..model }));
    }
}

/// Adds the parts of an object's shape.
pub(super) fn add_object(parts: &mut Vec<Part>, object: &Object, place: Transform, model: Part) {
    let closed = !matches!(object.shape, Shape::Polyline(_));
    let one_way = model.one_way || object.properties.is_on("one_way");
    add_outline(parts, &object.outline(place), closed, Part { one_way, ..model });
}
