//! Which bodies of a declared pair touch, or are about to.

use super::body::{Collider, Shape};
use super::broad::{Index, usual_size};
use super::contact::{Group, Pair};
use super::plan::Moves;
use super::shape::{Hull, Obstacle, Plane, Rounded};
use super::sieve::Sieve;
use super::walls::{faces_up, meet};
use crate::math::{max, min, select, simd};
use crate::sort::{Buckets, make_room};
use crate::table::{Place, Table};
use crate::{Bounds, Me, Vec2};
use alloc::vec::Vec;
use core::cell::Cell;

/// Pixels within which two bodies count as level with each other, or as touching. It must be more
/// than the overlap that the solver leaves, or boxes snag on their neighbours' corners.
pub(super) const FLUSH: f32 = 0.1;
/// Up to this many bodies on the smaller side, testing all pairs is quicker than sorting.
const FEW: usize = 6;
/// Pairs from the broad phase that are looked at in one go.
const BATCH: usize = 256;

/// A collider on a move.
#[derive(Clone, Copy)]
pub(super) struct Solid {
    position: Vec2,
    /// To where it will be, or, once it has moved, back to where it was.
    travel: Vec2,
    /// Its x is negative if it is one-way, and its y if it is round.
    signed_extent: Vec2,
    place: Place,
}

impl Solid {
    #[inline(always)]
    fn new(collider: Collider, hull: Hull, [position, travel]: [Vec2; 2], place: Place) -> Self {
        let sign = |negative| if negative { -1.0 } else { 1.0 };
        let signs = Vec2::new(sign(collider.one_way), sign(collider.shape == Shape::Circle));
        Self { position, travel, signed_extent: hull.extent().abs() * signs, place }
    }

    #[inline(always)]
    fn is_one_way(&self) -> bool {
        self.signed_extent.x.is_sign_negative()
    }

    #[inline(always)]
    fn hull(&self) -> Hull {
        let extent = self.signed_extent.abs();
        select(self.signed_extent.y.is_sign_negative(), Hull::circle(extent.x), Hull::rect(extent))
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        Hull::rect(self.signed_extent.abs() + Vec2::splat(FLUSH * 0.5))
            .swept(self.position, self.travel)
    }

    #[inline(always)]
    fn obstacle(&self, other: &Self) -> Rounded {
        Rounded::of_bodies(other.position - self.position, self.hull(), other.hull())
    }

    /// False only if neither [`senses`] nor [`blocks`] would find anything. It has no branch, as
    /// most pairs from the broad phase fail it, and in no pattern.
    #[inline(always)]
    fn may_meet(&self, other: &Self, down: Vec2) -> bool {
        let (away, radius) = self.obstacle(other).core();
        let (travel, distance) = (self.travel - other.travel, away.length());
        let rounding = 0.01 + 2e-4 * (distance + travel.x.abs() + travel.y.abs());
        let gap = distance - radius - rounding;
        !((gap > self.reach(other, down)) & (gap * distance > away.dot(travel)))
    }

    /// The gap within which two bodies are linked even if they are not closing it. A falling body
    /// may be stopped by what is under it, and must then stop the one above it.
    #[inline(always)]
    fn reach(&self, other: &Self, down: Vec2) -> f32 {
        FLUSH + max(max(self.travel.dot(down), other.travel.dot(down)), 0.0)
    }
}

/// Two bodies that touch or may. The plane faces the active one.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// Sorts as their entities do.
    key: u64,
    pub(super) active: Place,
    pub(super) passive: Place,
    pub(super) plane: Plane,
}

#[inline(always)]
pub(super) fn row_at(tables: &[Table], place: Place) -> Me<'_> {
    tables[place.table()].row(place.row())
}

/// Where colliders are and how they move.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) tables: &'a [Table],
    pub(super) moves: &'a [Moves],
    /// 1 if the moves are still to be made, and -1 if they have been.
    pub(super) direction: f32,
    /// With gravity, for bodies that block.
    pub(super) down: Vec2,
    pub(super) use_vector: bool,
}

impl Scene<'_> {
    /// At least as many as the group has.
    #[inline]
    fn count(self, group: Group) -> usize {
        match group {
            Group::Table(index) => self.tables.get(index).map_or(0, |table| table.active),
            Group::Layer(_) => self.tables.iter().map(|table| table.active).sum(),
        }
    }

    /// Lists the colliders of a group, leaving out most that do not reach into `area`.
    fn gather(self, group: Group, area: Option<Bounds>, solids: &mut Vec<Solid>) {
        solids.clear();
        match group {
            Group::Table(index) => self.gather_table(index, None, area, solids),
            Group::Layer(layer) => {
                (0..self.tables.len())
                    .for_each(|it| self.gather_table(it, Some(layer), area, solids));
            }
        }
    }

    fn gather_table(
        self,
        index: usize,
        layer: Option<u8>,
        area: Option<Bounds>,
        solids: &mut Vec<Solid>,
    ) {
        /// Rows that are passed over at once if none of them is near.
        const RUN: usize = 64;
        let (table, travels) = (&self.tables[index], &self.moves[index].travel[..]);
        let (colliders, scales) = (&table.rest.body.collider, &table.rest.look.scale);
        let belongs = |collider: Collider| collider.has_shape() && collider.layer == layer;
        let positions = &table.core.position[..table.active];
        let way = |row: usize| {
            [positions[row].get(), travels.get(row).map_or(Vec2::ZERO, |it| *it * self.direction)]
        };
        if colliders.varied().is_none() && !belongs(colliders.default_value()) {
            return;
        }
        if area.is_none() && layer.is_none() {
            make_room(solids, table.active);
        }
        if colliders.varied().is_some() || scales.varied().is_some() {
            for row in 0..table.active {
                let collider = colliders.get(row);
                let hull = collider.hull(scales.get(row));
                let solid = Solid::new(collider, hull, way(row), Place::new(index, row));
                if belongs(collider) && area.is_none_or(|area| meet(area, solid.bounds())) {
                    solids.push(solid);
                }
            }
            return;
        }
        let collider = colliders.default_value();
        let hull = collider.hull(scales.default_value());
        let reach = hull.extent() + Vec2::splat(FLUSH);
        let area = area.map(|area| Bounds::new(area.min - reach, area.max + reach));
        for first in (0..table.active).step_by(RUN) {
            let rows = first..table.active.min(first + RUN);
            let (positions, travels) = (&positions[rows.clone()], travels.get(rows.clone()));
            if area.is_none_or(|area| self.any_near(positions, travels, area)) {
                solids.extend(
                    rows.map(|row| Solid::new(collider, hull, way(row), Place::new(index, row))),
                );
            }
        }
    }

    #[inline]
    fn any_near(self, positions: &[Cell<Vec2>], travels: Option<&[Vec2]>, area: Bounds) -> bool {
        let points = positions.iter().map(Cell::get);
        simd::run(
            self.use_vector,
            #[inline(always)]
            || match travels {
                None => points.fold(false, |any, point| any | area.contains(point)),
                Some(travels) => points.zip(travels).fold(false, |any, (from, travel)| {
                    let to = from + *travel * self.direction;
                    any | meet(area, Bounds::new(from.min(to), from.max(to)))
                }),
            },
        )
    }
}

/// The memory with which touches are found.
#[derive(Default)]
pub(super) struct Finder {
    sides: [Vec<Solid>; 2],
    index: Index,
    sieve: Sieve,
    touches: Vec<Touch>,
    buckets: Buckets<Touch>,
}

impl Finder {
    /// The bodies of a pair that pass `test`, in the order of their entities.
    #[inline(never)]
    pub(super) fn find(
        &mut self,
        scene: Scene,
        pair: &Pair,
        test: impl Fn(&Solid, &Solid) -> Option<Plane>,
    ) -> &[Touch] {
        let counts = (scene.count(pair.active), scene.count(pair.passive));
        if counts.0 == 0 || counts.1 == 0 {
            return &[];
        }
        let Self { sides, index, sieve, touches, buckets } = self;
        touches.clear();
        let is_mutual = pair.active == pair.passive;
        let number = |solid: &Solid| row_at(scene.tables, solid.place).entity().index();
        let mut add = |active: &Solid, passive: &Solid| {
            let Some(mut plane) = test(active, passive) else { return };
            let mut sides = [(number(active), active.place), (number(passive), passive.place)];
            if is_mutual && sides[0].0 > sides[1].0 {
                sides.reverse();
                plane.normal = Vec2::ZERO - plane.normal;
            }
            if plane.normal.is_finite() && plane.gap.is_finite() {
                let key = u64::from(sides[0].0) << 32 | u64::from(sides[1].0);
                touches.push(Touch { key, active: sides[0].1, passive: sides[1].1, plane });
            }
        };
        if is_mutual {
            scene.gather(pair.active, None, &mut sides[0]);
            near_each_other(scene, &sides[0], index, add);
        } else {
            let groups = [pair.active, pair.passive];
            let (fewer, more) = if counts.0 <= counts.1 { (0, 1) } else { (1, 0) };
            scene.gather(groups[fewer], None, &mut sides[fewer]);
            let area = sides[fewer].iter().map(Solid::bounds).reduce(Bounds::union);
            if area.is_some() {
                scene.gather(groups[more], area, &mut sides[more]);
                let swap = sides[0].len() > sides[1].len();
                let (few, many) = (&sides[usize::from(swap)], &sides[usize::from(!swap)]);
                near_others(scene, [few, many], (index, sieve), |a, b| {
                    if swap { add(b, a) } else { add(a, b) }
                });
            }
        }
        buckets.sort(touches, |touch| touch.key);
        touches.dedup_by_key(|touch| touch.key);
        touches
    }
}

/// Saves up the broad phase's pairs, and visits those that may meet.
struct Batch<'a, F> {
    sides: [&'a [Solid]; 2],
    down: Vec2,
    pairs: [[u32; 2]; BATCH],
    count: usize,
    /// Off once most pairs have passed, as in a pile. It changes no result.
    sifts: bool,
    visit: F,
}

impl<'a, F: FnMut(&Solid, &Solid)> Batch<'a, F> {
    fn new(sides: [&'a [Solid]; 2], down: Vec2, visit: F) -> Self {
        Self { sides, down, pairs: [[0; 2]; BATCH], count: 0, sifts: true, visit }
    }

    #[inline(always)]
    fn push(&mut self, a: usize, b: usize) {
        self.pairs[self.count % BATCH] = [a as u32, b as u32];
        self.count += 1;
        if self.count == BATCH {
            self.flush();
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        let ([firsts, seconds], down) = (self.sides, self.down);
        let count = core::mem::take(&mut self.count).min(BATCH);
        let (mut kept, sifted) = if self.sifts { (0, count) } else { (count, 0) };
        for turn in 0..sifted {
            let [a, b] = self.pairs[turn];
            self.pairs[kept % BATCH] = [a, b];
            kept += usize::from(firsts[a as usize].may_meet(&seconds[b as usize], down));
        }
        self.sifts = kept < BATCH * 7 / 8;
        for &[a, b] in &self.pairs[..kept] {
            (self.visit)(&firsts[a as usize], &seconds[b as usize]);
        }
    }
}

/// Each pair is in the order of the list, so that a result cannot depend on how it was found.
#[inline(always)]
fn near_each_other(
    scene: Scene,
    solids: &[Solid],
    index: &mut Index,
    mut visit: impl FnMut(&Solid, &Solid),
) {
    if solids.len() > FEW * 3 {
        simd::run(
            scene.use_vector,
            #[inline(always)]
            || index.build(solids, Solid::bounds, None),
        );
        let mut batch = Batch::new([solids; 2], scene.down, visit);
        let report = |a: usize, b: usize| {
            if a != b {
                batch.push(a.min(b), a.max(b));
            }
        };
        index.pairs_within(|it| solids[it].bounds(), report);
        return batch.flush();
    }
    for (first, a) in solids.iter().enumerate() {
        let area = a.bounds();
        solids[first + 1..].iter().filter(|b| meet(area, b.bounds())).for_each(|b| visit(a, b));
    }
}

#[inline(always)]
fn near_others(
    scene: Scene,
    [few, many]: [&[Solid]; 2],
    (index, sieve): (&mut Index, &mut Sieve),
    mut visit: impl FnMut(&Solid, &Solid),
) {
    if few.len() > FEW && many.len() > FEW * 4 {
        let search_size = usual_size(many, Solid::bounds);
        let ids = simd::run(
            scene.use_vector,
            #[inline(always)]
            || {
                index.build(few, Solid::bounds, Some(search_size));
                Sieve::sift(sieve, [few, many], Solid::bounds, search_size)
            },
        );
        let areas = ids.iter().map(|id| (*id, many[*id as usize].bounds()));
        let mut batch = Batch::new([few, many], scene.down, visit);
        index.pairs_with(areas, |b, a| batch.push(a, b));
        return batch.flush();
    }
    for a in few {
        let area = a.bounds();
        many.iter().filter(|b| meet(area, b.bounds())).for_each(|b| visit(a, b));
    }
}

/// Whether two bodies that have moved overlap now, or passed through each other on the way.
#[inline(always)]
pub(super) fn senses(active: &Solid, passive: &Solid) -> Option<Plane> {
    let (obstacle, back) = (active.obstacle(passive), active.travel - passive.travel);
    let plane = obstacle.separation();
    if plane.gap < 0.0 {
        return Some(plane);
    }
    if plane.gap + plane.normal.dot(back) >= 0.0 {
        return None;
    }
    let start = obstacle.seen_from(back);
    // The margin covers rounding, which must not make a body that is leaving stay.
    let hit = start.enter(-back, 0.0).filter(|hit| hit.plane.gap > FLUSH * 0.1 && hit.time <= 1.0);
    hit.map(|hit| Plane { gap: 0.0, ..hit.plane })
}

/// The plane that must keep two bodies apart during their moves, if any. `down` is with gravity.
#[inline(always)]
pub(super) fn blocks(active: &Solid, passive: &Solid, down: Vec2) -> Option<Plane> {
    let (obstacle, travel) = (active.obstacle(passive), active.travel - passive.travel);
    let nearest = obstacle.separation();
    let reach = active.reach(passive, down);
    let gap_after = nearest.gap + nearest.normal.dot(travel);
    // The second test keeps the result from depending on what else the broad phase lets through.
    if (nearest.gap > reach) & (gap_after >= 0.0) || !meet(active.bounds(), passive.bounds()) {
        return None;
    }
    let [across, along] = obstacle.sides();
    let plane = if obstacle.radius == 0.0 && min(across.gap, along.gap) > -FLUSH {
        past_corner(obstacle, travel)?
    } else if nearest.gap <= FLUSH || gap_after >= 0.0 {
        nearest
    } else {
        first_hit(obstacle, travel)?
    };
    let lets_through = |one_way, normal| one_way && !(faces_up(normal) && plane.gap > -4.0 * FLUSH);
    let is_open = lets_through(passive.is_one_way(), plane.normal)
        || lets_through(active.is_one_way(), -plane.normal);
    (!is_open).then_some(plane)
}

fn first_hit(obstacle: Rounded, travel: Vec2) -> Option<Plane> {
    obstacle.enter(travel, 0.0).filter(|hit| (0.0..=1.0).contains(&hit.time)).map(|hit| hit.plane)
}

/// Two boxes that are corner to corner. One that is level with a side of the other slides onto
/// that side, as it must where the other is one of a row.
#[inline]
fn past_corner(obstacle: Rounded, travel: Vec2) -> Option<Plane> {
    /// Pixels a step. Gravity alone moves a body less, and at less than this none can tunnel.
    const HEAD_ON: f32 = 2.0;
    let ([across, along], Vec2 { x, y }) = (obstacle.sides(), travel.abs());
    let (side, other) = match (across.gap <= FLUSH, along.gap <= FLUSH) {
        (false, false) => return first_hit(obstacle, travel),
        (true, true) if min(x, y) < HEAD_ON => return None,
        (true, true) if x < y => (across, along),
        (true, false) => (across, along),
        (_, true) => (along, across),
    };
    (other.gap + other.normal.dot(travel) < -FLUSH).then_some(side)
}
