use super::{Vec2, max, min};
use crate::Data;

/// A straight line without ends. With a direction of zero it is just its point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub struct Line {
    /// Any point on it.
    pub point: Vec2,
    /// Which way it runs, at any length.
    pub direction: Vec2,
}

/// The straight way between two points, which may be the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub struct Segment {
    /// One end.
    pub start: Vec2,
    /// The other end.
    pub end: Vec2,
}

/// The cross product with the right sign: products of `f32` are exact in `f64`.
fn exact_cross(a: Vec2, b: Vec2) -> f64 {
    f64::from(a.x) * f64::from(b.y) - f64::from(a.y) * f64::from(b.x)
}

impl Line {
    /// The line through two points.
    pub fn through(a: Vec2, b: Vec2) -> Self {
        Self { point: a, direction: b - a }
    }

    /// The point on the line that is nearest to `point`.
    pub fn closest_point(self, point: Vec2) -> Vec2 {
        self.point + self.direction * self.parameter(point)
    }

    /// How far a point is from the line.
    pub fn distance(self, point: Vec2) -> f32 {
        self.closest_point(point).distance(point)
    }

    /// How far two lines are apart: 0 unless they are parallel or one is a point.
    pub fn distance_to_line(self, other: Self) -> f32 {
        match self.intersection(other) {
            Some(_) => 0.0,
            None => min(self.distance(other.point), other.distance(self.point)),
        }
    }

    /// Where two lines meet. Where they are the same line, that is this one's point.
    pub fn intersection(self, other: Self) -> Option<Vec2> {
        let turn = exact_cross(self.direction, other.direction);
        if turn == 0.0 {
            let shared = other.contains(self.point).then_some(self.point);
            return shared.or(self.contains(other.point).then_some(other.point));
        }
        let parameter = exact_cross(other.point - self.point, other.direction) / turn;
        Some(self.point + self.direction * parameter as f32).filter(|point| point.is_finite())
    }

    fn contains(self, point: Vec2) -> bool {
        point == self.point || (self.direction != Vec2::ZERO && self.side(point) == 0.0)
    }

    fn side(self, point: Vec2) -> f64 {
        exact_cross(self.direction, point - self.point)
    }

    /// How many directions along the line the nearest point is.
    #[inline]
    fn parameter(self, point: Vec2) -> f32 {
        let squared = self.direction.length_squared();
        if squared > 0.0 { (point - self.point).dot(self.direction) / squared } else { 0.0 }
    }
}

impl Segment {
    /// The segment between two points.
    #[inline]
    pub const fn new(start: Vec2, end: Vec2) -> Self {
        Self { start, end }
    }

    /// How far the ends are apart.
    pub fn length(self) -> f32 {
        self.start.distance(self.end)
    }

    /// The line that it is part of.
    #[inline]
    pub fn line(self) -> Line {
        Line::through(self.start, self.end)
    }

    /// The point on the segment that is nearest to `point`.
    #[inline]
    pub fn closest_point(self, point: Vec2) -> Vec2 {
        self.start.lerp(self.end, min(max(self.line().parameter(point), 0.0), 1.0))
    }

    /// How far a point is from the segment.
    #[inline]
    pub fn distance(self, point: Vec2) -> f32 {
        self.closest_point(point).distance(point)
    }

    /// How far the nearest points of two segments are apart.
    pub fn distance_to_segment(self, other: Self) -> f32 {
        if self.intersection(other).is_some() {
            return 0.0;
        }
        let to_ends = |a: Self, b: Self| min(a.distance(b.start), a.distance(b.end));
        min(to_ends(self, other), to_ends(other, self))
    }

    /// Where two segments meet, ends included. Of a shared stretch, it is the point nearest to
    /// this one's start.
    pub fn intersection(self, other: Self) -> Option<Vec2> {
        let sides = |a: Self, b: Self| (b.line().side(a.start), b.line().side(a.end));
        let ((from, to), (other_from, other_to)) = (sides(self, other), sides(other, self));
        if from * to < 0.0 && other_from * other_to < 0.0 {
            return Some(self.start.lerp(self.end, (from / (from - to)) as f32));
        }
        // Any other intersection has an end of one segment on the other.
        [self.start, other.start, other.end, self.end]
            .into_iter()
            .filter(|&end| self.contains(end) && other.contains(end))
            .min_by(|a, b| a.distance(self.start).total_cmp(&b.distance(self.start)))
    }

    fn contains(self, point: Vec2) -> bool {
        let (least, most) = (self.start.min(self.end), self.start.max(self.end));
        self.line().contains(point) && point.clamp(least, most) == point
    }
}
