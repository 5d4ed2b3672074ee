//! The shapes that a query looks in.

use super::index::Candidates;
use super::shape::{Hull, Obstacle, RoundedBox};
use crate::table::{Me, Table};
use miniflow_base::{Bounds, Vec2};

/// Where a query looks.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub enum Region {
    Point(Vec2),
    Box(Bounds),
    /// Its center and radius.
    Circle(Vec2, f32),
    /// Its center, half its size, and the direction of its first side.
    TurnedBox(Vec2, Vec2, Vec2),
}

impl Region {
    fn bounds(self) -> Bounds {
        match self {
            Self::Point(point) => Bounds::new(point, point),
            Self::Box(area) => area,
            Self::Circle(center, radius) => Hull::circle(radius).bounds(center),
            Self::TurnedBox(center, half, axis) => {
                Hull::rect(axis.abs() * half.x + axis.perpendicular().abs() * half.y).bounds(center)
            }
        }
    }

    #[inline]
    fn meets(self, area: Bounds, me: Me) -> bool {
        let (position, hull) = (me.position(), me.hull());
        let gap = |center: Vec2, own| {
            RoundedBox::of_bodies(position - center, own, hull).separation().gap
        };
        match self {
            Self::Point(point) => me.bounds().contains(point) && gap(point, Hull::default()) <= 0.0,
            _ if !me.bounds().intersects(area) => false,
            Self::Box(area) => RoundedBox::of_bounds(area, hull, position).separation().gap < 0.0,
            Self::Circle(center, radius) => gap(center, Hull::circle(radius)) < 0.0,
            Self::TurnedBox(center, half, axis) => {
                let (offset, other) = (position - center, axis.perpendicular());
                let gaps = Vec2::new(offset.dot(axis), offset.dot(other)).abs() - half;
                if hull.radius > 0.0 {
                    gaps.max(Vec2::ZERO).length() < hull.radius
                } else {
                    gaps.x < hull.reach(axis) && gaps.y < hull.reach(other)
                }
            }
        }
    }

    /// The bodies of a table that are in it, in the order of their rows.
    #[doc(hidden)]
    pub fn bodies_of(self, table: &Table) -> impl Iterator<Item = Me<'_>> {
        let area = self.bounds();
        Candidates::new(table, area).filter(move |me| self.meets(area, *me) && me.has_live_shape())
    }
}
