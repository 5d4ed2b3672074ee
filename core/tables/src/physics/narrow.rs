//! Which bodies of a declared pair touch, or are about to.

use super::batch::{Batch, BatchArrays};
use super::broad::{SpatialHash, typical_size};
use super::collide::Proxy;
use super::contact::{Group, Pair};
use super::gather::ProxySource;
use super::occupancy::OccupancyFilter;
use super::shape::Plane;
use super::walls::boxes_overlap;
use crate::table::Me;
use crate::table::{Place, Table};
use alloc::{boxed::Box, vec::Vec};
use miniflow_base::{Bounds, math::simd, sort::Buckets};

/// Up to this many bodies on the smaller side, testing all pairs is quicker than sorting.
const BRUTE_FORCE_LIMIT: usize = 6;

/// Two bodies that touch or may. The plane faces the active one.
#[derive(Clone, Copy)]
pub(super) struct Collision {
    /// Sorts as their entities do.
    pub(super) key: u64,
    pub(super) active: Place,
    pub(super) passive: Place,
    pub(super) plane: Plane,
}

#[inline(always)]
pub(super) fn row_at(tables: &[Table], place: Place) -> Me<'_> {
    tables[place.table()].row(place.row())
}

/// Finds the collisions of a pair, and keeps its buffers from step to step.
#[derive(Default)]
pub(super) struct CollisionFinder {
    sides: [Vec<Proxy>; 2],
    index: SpatialHash,
    occupancy: OccupancyFilter,
    /// Made when first needed, as each snapshot has a finder of its own.
    arrays: Option<Box<BatchArrays>>,
    collisions: Vec<Collision>,
    buckets: Buckets<Collision>,
}

impl CollisionFinder {
    /// The bodies of a pair that touch, in the order of their entities.
    #[inline]
    pub(super) fn find(&mut self, source: ProxySource, pair: &Pair) -> &[Collision] {
        let counts = [source.count(pair.active), source.count(pair.passive)];
        self.collisions.clear();
        if counts[0] > 0 && counts[1] > 0 {
            self.search(source, pair, usize::from(counts[0] > counts[1]));
        }
        &self.collisions
    }

    /// `fewer` is the side that has fewer rows.
    #[inline(never)]
    fn search(&mut self, source: ProxySource, pair: &Pair, fewer: usize) {
        let Self { sides, index, occupancy, arrays, collisions, buckets } = self;
        let (groups, is_mutual) = ([pair.active, pair.passive], pair.active == pair.passive);
        let (arrays, mut is_filtered) = (arrays.get_or_insert_default(), false);
        source.gather(groups[fewer], None, &mut sides[fewer]);
        if !is_mutual {
            let [active, passive] = &mut *sides;
            let (few, many) = if fewer == 0 { (active, passive) } else { (passive, active) };
            is_filtered = few.len() > BRUTE_FORCE_LIMIT
                && source.gather_filtered(groups[1 - fewer], few, occupancy, many);
            if !is_filtered {
                let Some(area) = few.iter().map(Proxy::bounds).reduce(Bounds::union) else {
                    return;
                };
                source.gather(groups[1 - fewer], Some(area), many);
            }
        }
        let (sides, response) = ([&*sides[0], &sides[usize::from(!is_mutual)]], pair.response);
        let mut batch = Batch { source, response, sides, is_mutual, arrays, count: 0, collisions };
        if is_mutual {
            pair_within_group(&mut batch, index)
        } else {
            pair_across_groups(&mut batch, index, occupancy, is_filtered)
        }
        batch.flush();
        if groups.iter().any(|group| matches!(group, Group::Component(_))) {
            // An entity can be on both sides.
            collisions.retain(|collision| collision.active != collision.passive);
        }
        buckets.sort(collisions, |collision| collision.key);
        collisions.dedup_by_key(|collision| collision.key);
    }
}

#[inline(never)]
fn build(
    index: &mut SpatialHash,
    source: ProxySource,
    proxies: &[Proxy],
    search_size: Option<f32>,
) {
    simd::run(
        source.use_vector,
        #[inline(always)]
        || index.build(proxies, Proxy::bounds, search_size),
    );
}

/// The places of the proxies whose boxes meet that of one.
#[inline(always)]
fn near<'a>(one: &Proxy, all: &'a [Proxy]) -> impl Iterator<Item = usize> + use<'a> {
    let area = one.bounds();
    (0..all.len()).filter(move |place| boxes_overlap(area, all[*place].bounds()))
}

/// Each pair is in the order of the list, so that a result cannot depend on how it was found.
fn pair_within_group(batch: &mut Batch, index: &mut SpatialHash) {
    let proxies = batch.sides[0];
    if proxies.len() > BRUTE_FORCE_LIMIT * 3 {
        build(index, batch.source, proxies, None);
        let report = |a: usize, b: usize| {
            if a != b {
                batch.push(a.min(b), a.max(b));
            }
        };
        return index.pairs_within(|it| proxies[it].bounds(), report);
    }
    for (a, proxy) in proxies.iter().enumerate() {
        near(proxy, &proxies[a + 1..]).for_each(|beyond| batch.push(a, a + 1 + beyond));
    }
}

fn pair_across_groups(
    batch: &mut Batch,
    index: &mut SpatialHash,
    occupancy: &mut OccupancyFilter,
    is_filtered: bool,
) {
    let (source, swaps) = (batch.source, batch.sides[0].len() > batch.sides[1].len());
    let (few, many) = (batch.sides[usize::from(swaps)], batch.sides[usize::from(!swaps)]);
    let mut report = |of_many: usize, of_few: usize| {
        let (active, passive) = if swaps { (of_many, of_few) } else { (of_few, of_many) };
        batch.push(active, passive);
    };
    if few.len() > BRUTE_FORCE_LIMIT && many.len() > BRUTE_FORCE_LIMIT * 4 {
        let search_size = typical_size(many.len(), |it| many[it].bounds());
        build(index, source, few, Some(search_size));
        let ids = match is_filtered {
            true => occupancy.pass_all(many.len()),
            false => {
                occupancy.filter((few, Proxy::bounds), many.iter().map(Proxy::bounds), search_size)
            }
        };
        return index.pairs_with(ids, |id| many[id].bounds(), report);
    }
    for (of_few, proxy) in few.iter().enumerate() {
        near(proxy, many).for_each(|of_many| report(of_many, of_few));
    }
}
