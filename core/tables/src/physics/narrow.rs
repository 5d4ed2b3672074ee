//! Which bodies of a declared pair touch, or are about to.

use super::batch::{Batch, BatchArrays};
use super::broad::{SpatialHash, typical_size};
use super::collide::Proxy;
use super::contact::{Group, Pair};
use super::gather::ProxySource;
use super::occupancy::OccupancyFilter;
use super::shape::Plane;
use super::strips::{self, Cuts, MAX_STRIPS, SortScratch, SortedRows};
use super::walls::boxes_overlap;
use crate::table::Me;
use crate::table::{Place, Table};
use alloc::{boxed::Box, vec::Vec};
use miniflow_base::{
    Bounds,
    math::simd,
    sort::{Buckets, reserve_total},
};

/// Up to this many bodies on the smaller side, testing all pairs is quicker than sorting.
const BRUTE_FORCE_LIMIT: usize = 6;
/// From this many rows on the larger side, it is searched in batches as it is read.
const MIN_BATCHED: usize = 256;
/// From this many bodies on the smaller side, sorting them into strips costs less than the cache
/// misses that it spares.
const MIN_FOR_STRIPS: usize = 80_000;
/// The same where workers share the strips.
const MIN_FOR_SHARED_STRIPS: usize = 20_000;
/// A page has one thread and no such crowds, and would only be larger for their code.
const HAS_STRIPS: bool = !cfg!(target_family = "wasm");
/// Bodies in a strip.
const STRIP_SIZE: usize = 8000;
/// Bodies that are looked at for each strip, to find where to cut.
const STRIP_SAMPLES: usize = 32;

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

/// Finds the collisions of pairs, and keeps its buffers from step to step.
#[derive(Default)]
pub(super) struct CollisionFinder {
    /// One for each worker. Made when first needed, as each snapshot has a finder of its own.
    searchers: Vec<Searcher>,
    /// The smaller side of a pair, where all workers search it.
    few: Vec<Proxy>,
    target: Target,
    /// For each side of a pair that is cut into strips.
    sorted: [Vec<SortedRows>; 2],
    buckets: Buckets<Collision>,
}

/// What one worker searches with. The alignment keeps two from sharing a cache line.
#[derive(Default)]
#[repr(align(128))]
struct Searcher {
    sides: [Vec<Proxy>; 2],
    target: Target,
    sort: SortScratch,
    passed: Vec<u32>,
    tester: Tester,
}

/// The narrow phase's memory, and what it has found.
#[derive(Default)]
struct Tester {
    arrays: Box<BatchArrays>,
    collisions: Vec<Collision>,
}

/// The index of the side of a pair that the other one searches.
#[derive(Default)]
struct Target {
    index: SpatialHash,
    occupancy: OccupancyFilter,
}

impl CollisionFinder {
    /// Adds the bodies of a pair that touch, in the order of their entities.
    #[inline]
    pub(super) fn find(&mut self, source: ProxySource, pair: &Pair, found: &mut Vec<Collision>) {
        let counts = [source.count(pair.active), source.count(pair.passive)];
        if counts[0] > 0 && counts[1] > 0 {
            self.search(source, pair, counts, found);
        }
    }

    /// Whether more than `limit` bodies of a group reach into an area.
    pub(super) fn is_crowded(
        &mut self,
        source: ProxySource,
        (group, area): (Group, Bounds),
        limit: usize,
    ) -> bool {
        let count = source.count(group);
        self.few.clear();
        count > limit
            && (0..count).step_by(limit).any(|first| {
                source.gather((group, first..count.min(first + limit)), Some(area), &mut self.few);
                self.few.len() > limit
            })
    }

    #[inline(never)]
    fn search(
        &mut self,
        source: ProxySource,
        pair: &Pair,
        counts: [usize; 2],
        found: &mut Vec<Collision>,
    ) {
        let workers = source.input.context.workers.count();
        if self.searchers.len() < workers {
            self.searchers.reserve_exact(workers - self.searchers.len());
            self.searchers.resize_with(workers, Searcher::default);
        }
        // The first worker adds to the list itself, which spares a lone one a copy.
        let first = found.len();
        core::mem::swap(found, &mut self.searchers[0].tester.collisions);
        let least = if workers > 1 { MIN_FOR_SHARED_STRIPS } else { MIN_FOR_STRIPS };
        if HAS_STRIPS && counts[0].min(counts[1]) >= least && source.input.view.is_none() {
            self.search_strips(source, pair, counts);
        } else if pair.active == pair.passive {
            let searcher = &mut self.searchers[0];
            searcher.sides[0].clear();
            source.gather((pair.active, 0..counts[0]), source.input.view, &mut searcher.sides[0]);
            searcher.search_sides(source, pair);
        } else {
            self.search_across(source, pair, counts);
        }
        core::mem::swap(found, &mut self.searchers[0].tester.collisions);
        for Searcher { tester, .. } in &mut self.searchers[1..] {
            reserve_total(found, found.len() + tester.collisions.len());
            found.append(&mut tester.collisions);
        }
        if found.len() > first {
            self.put_in_order(found, first);
        }
    }

    /// Sorts the collisions from `first` on, and keeps one of each.
    #[inline(never)]
    fn put_in_order(&mut self, found: &mut Vec<Collision>, first: usize) {
        let new = &mut found[first..];
        self.buckets.sort(new, |collision| collision.key);
        let (mut kept, mut last) = (0, u64::MAX);
        for index in 0..new.len() {
            let collision = new[index];
            new[kept] = collision;
            // With components, an entity can be on both sides.
            kept += usize::from((collision.key != last) & (collision.active != collision.passive));
            last = collision.key;
        }
        found.truncate(first + kept);
    }

    fn search_across(&mut self, source: ProxySource, pair: &Pair, counts: [usize; 2]) {
        let Self { searchers, few, target, .. } = self;
        let (groups, fewer) = ([pair.active, pair.passive], usize::from(counts[0] > counts[1]));
        let (group, count) = (groups[1 - fewer], counts[1 - fewer]);
        let [own, many] = searchers[0].sides.get_disjoint_mut([fewer, 1 - fewer]).unwrap();
        own.clear();
        many.clear();
        source.gather((groups[fewer], 0..counts[fewer]), source.input.view, own);
        if own.is_empty() {
            return;
        }
        if source.gather_resting(group, own, many) {
            return searchers[0].search_sides(source, pair);
        }
        let area = own.iter().map(Proxy::branchless_bounds).reduce(Bounds::union);
        let table = match group {
            Group::Table(table) if own.len() > BRUTE_FORCE_LIMIT && count >= MIN_BATCHED => table,
            _ => {
                source.gather((group, 0..count), area, many);
                return searchers[0].search_sides(source, pair);
            }
        };
        few.clear();
        few.extend_from_slice(own);
        target.build(source, few, source.typical_size(table), count);
        let (few, target, workers) = (&*few, &*target, source.input.context.workers);
        workers.each_with(searchers, workers.ranges(count), |rows, searcher| {
            let Searcher { sides: [many, _], passed, tester, .. } = searcher;
            many.clear();
            let filter = (&target.occupancy, &mut *passed);
            let ids = if source.gather_filtered((table, rows.clone()), filter, many) {
                OccupancyFilter::pass_all(many.len(), passed)
            } else {
                source.gather((group, rows), area, many);
                target.occupancy.filter(many.iter().map(Proxy::bounds), passed)
            };
            let sides = if fewer == 0 { [few, &*many] } else { [&*many, few] };
            target.search(tester.batch(source, pair, sides.map(Vec::as_slice)), fewer, ids);
        });
    }

    #[inline(never)]
    fn search_strips(&mut self, source: ProxySource, pair: &Pair, counts: [usize; 2]) {
        let Self { searchers, few: sample, sorted, .. } = self;
        let workers = source.input.context.workers;
        let sides = if pair.active == pair.passive { 1 } else { 2 };
        let (groups, total) = ([pair.active, pair.passive], counts[..sides].iter().sum::<usize>());
        let strips = (total / STRIP_SIZE).next_multiple_of(workers.count()).min(MAX_STRIPS);
        sample.clear();
        for (group, count) in groups.into_iter().zip(counts).take(sides) {
            for row in (0..count).step_by((total / (strips * STRIP_SAMPLES)) | 1) {
                source.gather((group, row..row + 1), None, sample);
            }
        }
        let cuts = &Cuts::new(sample, strips);
        let mut batches = [&[][..]; 2];
        for (side, sorted) in sorted.iter_mut().enumerate().take(sides) {
            let ranges = workers.ranges(counts[side]);
            sorted.resize_with(sorted.len().max(ranges.len()), SortedRows::default);
            let sorted = &mut sorted[..ranges.len()];
            workers.each_with(searchers, ranges.zip(&mut *sorted), |(range, sorted), searcher| {
                let Searcher { sides: [proxies, _], sort, .. } = searcher;
                proxies.clear();
                source.gather((groups[side], range), None, proxies);
                sorted.sort(proxies, cuts, source.input.context.use_vector, sort);
            });
            batches[side] = sorted;
        }
        workers.each_with(searchers, 0..cuts.count(), |strip, searcher| {
            for (proxies, batches) in searcher.sides.iter_mut().zip(batches) {
                strips::collect(batches, strip, proxies);
            }
            searcher.search_sides(source, pair);
        });
    }
}

impl Searcher {
    /// Tests its two lists against each other, or the first against itself if the pair is of one
    /// group.
    #[inline(never)]
    fn search_sides(&mut self, source: ProxySource, pair: &Pair) {
        let Self { sides, target, passed, tester, .. } = self;
        if pair.active == pair.passive {
            return pair_within_group(tester.batch(source, pair, [&sides[0]; 2]), target);
        }
        let fewer = usize::from(sides[0].len() > sides[1].len());
        let (few, many) = (&sides[fewer], &sides[1 - fewer]);
        if few.is_empty() {
            return;
        }
        let mut batch = tester.batch(source, pair, [&sides[0], &sides[1]]);
        if few.len() > BRUTE_FORCE_LIMIT && many.len() > BRUTE_FORCE_LIMIT * 4 {
            target.build(source, few, typical_size(many.len(), |it| many[it].bounds()), many.len());
            let ids = target.occupancy.filter(many.iter().map(Proxy::bounds), passed);
            return target.search(batch, fewer, ids);
        }
        for (of_few, proxy) in few.iter().enumerate() {
            near(proxy, many).for_each(|of_many| batch.push_across(fewer, of_few, of_many));
        }
        batch.flush();
    }
}

impl Tester {
    #[inline]
    fn batch<'a>(
        &'a mut self,
        source: ProxySource<'a>,
        pair: &Pair,
        sides: [&'a [Proxy]; 2],
    ) -> Batch<'a> {
        let (Self { arrays, collisions }, context) = (self, source.input.context);
        let (response, is_mutual) = (pair.response, pair.active == pair.passive);
        Batch { context, response, sides, is_mutual, arrays, count: 0, collisions }
    }
}

impl Target {
    /// For so many searches of about that size.
    fn build(&mut self, source: ProxySource, few: &[Proxy], search_size: f32, searches: usize) {
        let use_vector = source.input.context.use_vector;
        build(&mut self.index, use_vector, few, Some(search_size));
        self.occupancy.build((few, Proxy::branchless_bounds), search_size, searches);
    }

    /// Searches for some of the proxies on the side that is not `own`.
    #[inline(never)]
    fn search(&self, mut batch: Batch, own: usize, ids: &[u32]) {
        let many = batch.sides[1 - own];
        let report = |of_many, of_few| batch.push_across(own, of_few, of_many);
        self.index.pairs_with(ids, |id| many[id].branchless_bounds(), report);
        batch.flush();
    }
}

#[inline(never)]
fn build(index: &mut SpatialHash, use_vector: bool, proxies: &[Proxy], search_size: Option<f32>) {
    index.use_vector = use_vector;
    simd::run(
        use_vector,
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
fn pair_within_group(mut batch: Batch, Target { index, .. }: &mut Target) {
    let proxies = batch.sides[0];
    if proxies.len() > BRUTE_FORCE_LIMIT * 3 {
        build(index, batch.context.use_vector, proxies, None);
        let report = |a: usize, b: usize| {
            if a != b {
                batch.push(a.min(b), a.max(b));
            }
        };
        index.pairs_within(|it| proxies[it].branchless_bounds(), report);
    } else {
        for (a, proxy) in proxies.iter().enumerate() {
            near(proxy, &proxies[a + 1..]).for_each(|beyond| batch.push(a, a + 1 + beyond));
        }
    }
    batch.flush();
}
