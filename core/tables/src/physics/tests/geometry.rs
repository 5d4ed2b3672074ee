//! Distances and sweeps against brute force over outlines.

use super::*;
use crate::physics::shape::{Capsule, Hexagon, Hull, Obstacle, RoundedBox};
use miniflow_base::{
    Rng,
    math::{self, Segment, TAU, min},
};

/// A convex outline, clockwise.
fn outline(hull: Hull, center: Vec2) -> Vec<Vec2> {
    if hull.radius == 0.0 {
        return hull.bounds(center).corners().into();
    }
    (0..64u8).map(|i| center + Vec2::from_angle(f32::from(i) / 64.0 * TAU) * hull.radius).collect()
}

fn sides(outline: &[Vec2]) -> impl Iterator<Item = Segment> {
    (0..outline.len()).map(|i| Segment::new(outline[i], outline[(i + 1) % outline.len()]))
}

/// The widest gap between two convex outlines across any of their sides. Negative if they overlap.
fn gap(a: &[Vec2], b: &[Vec2]) -> f32 {
    let beyond = |side: Segment, points: &[Vec2]| {
        let way = side.start.direction_to(side.end);
        points.iter().map(|point| (*point - side.start).cross(way)).fold(f32::MAX, min)
    };
    let gaps = sides(a).map(|side| beyond(side, b)).chain(sides(b).map(|side| beyond(side, a)));
    gaps.fold(f32::MIN, math::max)
}

fn random_hull(rng: &mut Rng) -> Hull {
    let half = v(rng.range(1.0..9.0), rng.range(1.0..9.0));
    if rng.chance(0.5) { Hull::circle(half.x) } else { Hull::rect(half) }
}

/// `obstacle` is `shape` as a body with this hull at zero sees it. Returns whether it was hit.
fn check(obstacle: impl Obstacle, shape: &[Vec2], hull: Hull, travel: Vec2) -> bool {
    /// Pixels. A polygon of 64 sides is not quite a circle.
    const ROUGH: f32 = 0.03;
    let gap_at = |position| gap(&outline(hull, position), shape);
    let (plane, start) = (obstacle.separation(), gap_at(Vec2::ZERO));
    assert!(gap_at(plane.normal * -plane.gap) < ROUGH || plane.gap > 0.0);
    if start < ROUGH {
        assert!((plane.gap - start).abs() < ROUGH * 2.0, "{plane:?} {start}");
        assert!(gap_at(plane.normal * -plane.gap) > -ROUGH);
        return false;
    }
    assert!(plane.gap > 0.0);
    let hit = obstacle.sweep(travel, 0.001);
    let end = hit.map_or(1.0, |hit| hit.plane.gap / -hit.plane.normal.dot(travel));
    assert!((0..=12u8).all(|i| gap_at(travel * (end * f32::from(i) / 12.0)) > -ROUGH));
    if let Some(hit) = hit {
        assert!(gap_at(travel * end).abs() < ROUGH);
        assert!((gap_at(travel * end + hit.plane.normal) - 1.0).abs() < ROUGH * 2.0);
    }
    hit.is_some()
}

#[test]
fn every_pairing_agrees_with_brute_force() {
    let (mut rng, mut hits) = (Rng::new(1), 0);
    for round in 0..600 {
        let (hull, other) = (random_hull(&mut rng), random_hull(&mut rng));
        let center = rng.direction() * rng.range(0.0..30.0);
        let aimed = center * rng.range(0.0..2.0) + rng.direction() * rng.range(0.0..15.0);
        let travel = aimed * *rng.pick(&[Vec2::ONE, Vec2::ONE, Vec2::RIGHT, Vec2::DOWN]).unwrap();
        let reach = rng.direction() * rng.range(1.0..20.0);
        let (ends, edge) =
            ([center - reach, center + reach], Segment::new(center - reach, center + reach));
        hits += usize::from(if round % 2 == 0 {
            check(RoundedBox::of_bodies(center, hull, other), &outline(other, center), hull, travel)
        } else if hull.radius > 0.0 {
            check(Capsule::new(edge, hull, Vec2::ZERO), &ends, hull, travel)
        } else {
            check(Hexagon::new(edge, hull, Vec2::ZERO), &ends, hull, travel)
        });
    }
    assert!(hits > 100, "{hits}");
}
