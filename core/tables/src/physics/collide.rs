//! Whether two colliders touch, or are about to.
//!
//! Each test has two stages. The quick one has no branch, so it vectorises over many pairs, and
//! decides most of them. The rest get the exact one, a pair at a time.

use super::body::{Collider, Shape};
use super::shape::{Hull, Obstacle, Plane, RoundedBox};
use super::walls::{boxes_overlap, faces_up};
use crate::table::Place;
use miniflow_base::{
    Bounds, Entity, Vec2,
    math::simd::{F32x4, Lanes},
    math::{max, min},
};

/// Pixels within which two bodies count as level with each other, or as touching. It must be more
/// than the overlap that the solver leaves, or boxes snag on their neighbours' corners.
pub(super) const CONTACT_MARGIN: f32 = 0.1;

/// A copy of a collider and its move, as the broad and narrow phases read them.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Proxy {
    position: Vec2,
    /// To where it will be, or, once it has moved, back to where it was.
    travel: Vec2,
    /// Its x is negative if it is one-way, and its y if it is round.
    signed_extent: Vec2,
    pub(super) place: Place,
    /// The index of its entity.
    pub(super) number: u32,
}

impl Proxy {
    #[inline(always)]
    pub(super) fn new(
        collider: Collider,
        hull: Hull,
        way: [Vec2; 2],
        place: Place,
        entity: Entity,
    ) -> Self {
        let ([position, travel], sign) = (way, |negative| if negative { -1.0 } else { 1.0 });
        let signs = Vec2::new(sign(collider.one_way), sign(collider.shape == Shape::Circle));
        Self {
            position,
            travel,
            signed_extent: hull.extent().abs() * signs,
            place,
            number: entity.index(),
        }
    }

    /// Its box and its move, as SIMD lanes take them.
    #[inline(always)]
    pub(super) fn fields(&self) -> [f32; 6] {
        let Self { position: a, travel: b, signed_extent: c, .. } = self;
        [a.x, a.y, b.x, b.y, c.x, c.y]
    }

    #[inline(always)]
    pub(super) fn from_fields(number: impl Fn(usize) -> f32) -> Self {
        let pair = |first| Vec2::new(number(first), number(first + 1));
        Self {
            position: pair(0),
            travel: pair(2),
            signed_extent: pair(4),
            place: Place::default(),
            number: 0,
        }
    }

    #[inline(always)]
    fn is_one_way(&self) -> bool {
        self.signed_extent.x.is_sign_negative()
    }

    #[inline(always)]
    fn hull(&self) -> Hull {
        Hull::within(self.signed_extent.abs(), self.signed_extent.y.is_sign_negative())
    }

    #[inline(always)]
    pub(super) fn bounds(&self) -> Bounds {
        Hull::rect(self.signed_extent.abs() + Vec2::splat(CONTACT_MARGIN * 0.5))
            .swept(self.position, self.travel)
    }

    /// The same, for a loop that cannot vectorise. There browsers make a branch of each minimum.
    #[inline(always)]
    pub(super) fn branchless_bounds(&self) -> Bounds {
        let twice = |it: Vec2| F32x4([it.x, it.y, it.x, it.y]);
        // The greater of two numbers is the opposite of the lesser of their opposites.
        let (from, signs) = (twice(self.position), F32x4([1.0, 1.0, -1.0, -1.0]));
        let low = (from * signs).lane_min((from + twice(self.travel)) * signs);
        let extent = twice(self.signed_extent.abs() + Vec2::splat(CONTACT_MARGIN * 0.5));
        let F32x4([left, top, right, bottom]) = (low - extent) * signs;
        Bounds::new(Vec2::new(left, top), Vec2::new(right, bottom))
    }

    /// The other as an obstacle, and the travel against it.
    #[inline(always)]
    fn facing(&self, other: &Self) -> (RoundedBox, Vec2) {
        let offset = other.position - self.position;
        (RoundedBox::of_bodies(offset, self.hull(), other.hull()), self.travel - other.travel)
    }
}

/// The result of a quick test.
pub(super) struct QuickTest {
    /// The plane between their nearest points.
    pub(super) nearest: Plane,
    /// That plane is the answer.
    pub(super) is_found: bool,
    /// They need the exact test.
    pub(super) needs_exact_test: bool,
}

/// Whether two bodies that have moved overlap now, or passed through each other on the way.
#[inline(always)]
pub(super) fn quick_sensor_test(active: &Proxy, passive: &Proxy) -> QuickTest {
    let (obstacle, back) = active.facing(passive);
    let nearest = obstacle.separation();
    let is_found = nearest.gap < 0.0;
    let is_clear = nearest.gap + nearest.normal.dot(back) >= 0.0;
    // The factor is for rounding.
    let (away, radius) = obstacle.seen_from(back).core();
    let is_leaving = away.length() <= radius * 0.999;
    QuickTest { nearest, is_found, needs_exact_test: !(is_found | is_clear | is_leaving) }
}

pub(super) fn exact_sensor_test(active: &Proxy, passive: &Proxy) -> Option<Plane> {
    let (obstacle, back) = active.facing(passive);
    let hit = obstacle.seen_from(back).enter(-back, 0.0)?;
    // The margin covers rounding, which must not make a body that is leaving stay.
    (hit.plane.gap > CONTACT_MARGIN * 0.1 && hit.time <= 1.0)
        .then_some(Plane { gap: 0.0, ..hit.plane })
}

/// The plane that must keep two bodies apart during their moves, if any. `down` is with gravity.
#[inline(always)]
pub(super) fn quick_blocking_test(active: &Proxy, passive: &Proxy, down: Vec2) -> QuickTest {
    let (obstacle, travel) = active.facing(passive);
    let nearest = obstacle.separation();
    // A falling body may be stopped by what is under it, and must then stop the one above it.
    let reach = CONTACT_MARGIN + max(max(active.travel.dot(down), passive.travel.dot(down)), 0.0);
    let is_far = (nearest.gap > reach) & (gap_after(nearest, travel) >= 0.0);
    // The boxes keep the result from depending on what else the broad phase lets through.
    let is_near = !is_far & boxes_overlap(active.bounds(), passive.bounds());
    let is_plain = !is_at_corner(obstacle)
        & is_enough(nearest, travel)
        & !(active.is_one_way() | passive.is_one_way());
    QuickTest { nearest, is_found: is_near & is_plain, needs_exact_test: is_near & !is_plain }
}

pub(super) fn exact_blocking_test(
    active: &Proxy,
    passive: &Proxy,
    nearest: Plane,
) -> Option<Plane> {
    let (obstacle, travel) = active.facing(passive);
    let plane = if is_at_corner(obstacle) {
        past_corner(obstacle, travel)?
    } else if is_enough(nearest, travel) {
        nearest
    } else {
        first_hit(obstacle, travel)?
    };
    let lets_through =
        |one_way, normal| one_way && !(faces_up(normal) && plane.gap > -4.0 * CONTACT_MARGIN);
    let is_open = lets_through(passive.is_one_way(), plane.normal)
        || lets_through(active.is_one_way(), -plane.normal);
    (!is_open).then_some(plane)
}

#[inline(always)]
fn gap_after(plane: Plane, travel: Vec2) -> f32 {
    plane.gap + plane.normal.dot(travel)
}

/// Whether the nearest plane will do, with no sweep.
#[inline(always)]
fn is_enough(nearest: Plane, travel: Vec2) -> bool {
    (nearest.gap <= CONTACT_MARGIN) | (gap_after(nearest, travel) >= 0.0)
}

#[inline(always)]
fn is_at_corner(obstacle: RoundedBox) -> bool {
    let [across, along] = obstacle.sides();
    (obstacle.radius == 0.0) & (min(across.gap, along.gap) > -CONTACT_MARGIN)
}

fn first_hit(obstacle: RoundedBox, travel: Vec2) -> Option<Plane> {
    obstacle.enter(travel, 0.0).filter(|hit| (0.0..=1.0).contains(&hit.time)).map(|hit| hit.plane)
}

/// Two boxes that are corner to corner. One that is level with a side of the other slides onto
/// that side, as it must where the other is one of a row.
#[inline]
fn past_corner(obstacle: RoundedBox, travel: Vec2) -> Option<Plane> {
    /// Pixels a step. Gravity alone moves a body less, and at less than this none can tunnel.
    const HEAD_ON: f32 = 2.0;
    let ([across, along], Vec2 { x, y }) = (obstacle.sides(), travel.abs());
    let (side, other) = match (across.gap <= CONTACT_MARGIN, along.gap <= CONTACT_MARGIN) {
        (false, false) => return first_hit(obstacle, travel),
        (true, true) if min(x, y) < HEAD_ON => return None,
        (true, true) if x < y => (across, along),
        (true, false) => (across, along),
        (_, true) => (along, across),
    };
    (gap_after(other, travel) < -CONTACT_MARGIN).then_some(side)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::physics::Body;
    use miniflow_base::Rng;

    #[test]
    fn bounds_are_the_same_without_branches() {
        let mut rng = Rng::new(2);
        for _ in 0..1000 {
            let mut pair = || rng.direction() * rng.range(0..4) as f32 * 100.1;
            let numbers: [[f32; 2]; 3] = [(); 3].map(|()| pair().into());
            let proxy = Proxy::from_fields(|it| numbers.as_flattened()[it]);
            assert_eq!(proxy.branchless_bounds(), proxy.bounds());
        }
    }

    #[test]
    fn the_exact_test_senses_nothing_that_the_quick_test_dismissed() {
        let (mut rng, mut counts) = (Rng::new(1), [0; 2]);
        for round in 0..20_000 {
            let scale = [0.01, 1.0, 1e4][round % 3];
            let [a, b] = [(); 2].map(|()| {
                let size = rng.range(0..8) as f32 * scale;
                let body = if rng.chance(0.5) { Body::circle(size) } else { Body::rect(size, 4.0) };
                let way = [(); 2].map(|()| rng.direction() * rng.range(0.0..12.0) * scale);
                Proxy::new(
                    body.collider,
                    body.collider.hull(Vec2::ONE),
                    way,
                    Place::default(),
                    Entity::NONE,
                )
            });
            let QuickTest { is_found, needs_exact_test, .. } = quick_sensor_test(&a, &b);
            if !is_found {
                let is_hit = exact_sensor_test(&a, &b).is_some();
                assert!(needs_exact_test || !is_hit, "round {round}");
                counts[usize::from(is_hit)] += 1;
            }
        }
        assert!(counts.iter().all(|count| *count > 500), "{counts:?}");
    }
}
