//! The broad phase: which boxes may overlap, in time linear in their number.
//!
//! Boxes are sorted into a spatial hash, with one grid for each class of size.
//!
//! # Packed boxes
//!
//! A grid quantises coordinates to steps, 32 to a cell, and keeps only the low byte of each side.
//! A box is then one `u32`, and one wrapping subtraction of bytes tests all four of its sides:
//!
//! ```text
//!                 byte 0     byte 1     byte 2     byte 3
//!               ┌──────────┬──────────┬──────────┬──────────┐
//! limits(a)     │ a.right  │ a.bottom │ !a.left  │ !a.top   │
//!               ├──────────┼──────────┼──────────┼──────────┤
//! - b, packed   │ b.left   │ b.top    │ !b.right │ !b.bottom│
//!               ├──────────┼──────────┼──────────┼──────────┤
//! =             │ a.right  │ a.bottom │ b.right  │ b.bottom │
//!               │ - b.left │ - b.top  │ - a.left │ - a.top  │
//!               └──────────┴──────────┴──────────┴──────────┘
//! ```
//!
//! Two sides are stored inverted because `!x - !y` is `y - x`, which makes all four tests point the
//! same way: the boxes overlap if no byte of the difference has its sign bit set.
//!
//! A byte wraps every eight cells, so its sign is right for sides less than four cells apart. A
//! larger search skips the test. A distant box that shares a bucket may pass it, and the narrow
//! phase drops that pair.

use alloc::vec::Vec;
use core::ops::Range;
use miniflow_base::{
    Bounds, Vec2,
    math::simd::{self, F32x4, Lanes},
    math::{max, min, select},
};

/// Boxes that are compared at once.
const LANES: u32 = 8;
/// Classes of size. Each takes boxes up to eight times as large as the one before.
const GRIDS: usize = 8;
/// The class of most boxes.
const TYPICAL_GRID: i32 = 2;
/// A cell is 32 steps wide. With more, a packed side would wrap within the cells of one search.
const STEP_BITS: u32 = 5;
/// Comparisons that are buffered before their overlaps are reported.
const BATCH: usize = 128;

/// Boxes sorted by class of size, and within a class by the cell of their top left corner.
///
/// A class's cells are as large as its largest box and a usual search together, so most searches
/// read two rows of cells, and the boxes of each row are next to each other in memory. Cells wrap
/// around a table of about as many buckets as there are boxes, so empty space costs nothing.
#[derive(Default)]
pub(super) struct SpatialHash {
    /// The packed boxes, and then padding for the last comparison to read.
    boxes: Vec<u32>,
    /// One for each of `boxes`.
    entries: Vec<Entry>,
    /// Where each bucket starts in `boxes`.
    starts: Vec<u32>,
    /// The bucket of each box, and the packed box, in the list's order.
    buckets: Vec<u32>,
    unsorted: Vec<u32>,
    grids: Vec<Grid>,
    /// Whether searches may use AVX2.
    pub(super) use_vector: bool,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// Its place in the list that the boxes were made from.
    id: u32,
    bucket: u32,
}

#[derive(Clone, Copy, Default)]
struct Grid {
    /// Steps a pixel.
    scale: f32,
    /// The size of its largest box, in steps.
    reach: u32,
    /// Buckets from one row to the next.
    stride: u32,
    /// Its number of buckets, a power of two.
    size: u32,
    first_bucket: u32,
}

/// The number, sizes and extent of some boxes.
#[derive(Clone, Copy)]
struct BoxStats {
    count: u32,
    smallest: f32,
    largest: f32,
    corners: Bounds,
}

#[inline(always)]
pub(super) fn longer_side(bounds: Bounds) -> f32 {
    max(bounds.size().x, bounds.size().y)
}

/// The nearest whole number plus a constant, more quickly than a cast. All beyond ±2²² counts as
/// that.
#[inline(always)]
pub(super) fn rounded(x: f32) -> u32 {
    const LIMIT: f32 = (1 << 22) as f32;
    // Added to such a number, this leaves its whole part in the low bits.
    (min(max(x, -LIMIT), LIMIT) + 3.0 * LIMIT).to_bits()
}

/// A size that nine boxes in ten stay under, judged from a sample.
pub(super) fn typical_size(count: usize, bounds: impl Fn(usize) -> Bounds) -> f32 {
    const SAMPLES: usize = 30;
    let mut sizes: [f32; SAMPLES] =
        core::array::from_fn(|i| longer_side(bounds(i * count / SAMPLES)));
    max(*sizes.select_nth_unstable_by(SAMPLES * 9 / 10 - 1, f32::total_cmp).1, 1.0)
}

impl BoxStats {
    const EMPTY: Self = Self {
        count: 0,
        smallest: f32::MAX,
        largest: 1.0,
        corners: Bounds::new(Vec2::splat(f32::MAX), Vec2::splat(f32::MIN)),
    };

    #[inline(always)]
    fn with(self, bounds: Bounds) -> Self {
        let (side, corners) = (longer_side(bounds), self.corners.extend(bounds.min));
        let (smallest, largest) = (min(self.smallest, side), max(self.largest, side));
        Self { count: self.count + 1, smallest, largest, corners }
    }

    /// Its `smallest` may be too small, which lets both axes be worked on at once.
    #[inline(always)]
    fn of(all: impl ExactSizeIterator<Item = Bounds>) -> Self {
        let (count, mut low, mut high) =
            (all.len() as u32, F32x4([f32::MAX; 4]), F32x4([f32::MIN; 4]));
        for bounds in all {
            let lanes = F32x4([bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y]);
            (low, high) = (low.lane_min(lanes), high.lane_max(lanes));
        }
        let (F32x4(low), F32x4(high)) = (low, high);
        let corners = Bounds::new(Vec2::new(low[0], low[1]), Vec2::new(high[0], high[1]));
        let (smallest, largest) = (max(low[2], low[3]), max(max(high[2], high[3]), 1.0));
        Self { count, smallest, largest, corners }
    }
}

/// Left, top, right and bottom in a grid's steps, from an origin that does not matter.
#[derive(Clone, Copy)]
struct QuantizedBox([u32; 4]);

impl QuantizedBox {
    #[inline(always)]
    fn packed(self) -> u32 {
        let [left, top, right, bottom] = self.0;
        (left & 0xff | (top & 0xff) << 8 | (right & 0xff) << 16 | bottom << 24) ^ 0xffff_0000
    }
}

/// What another packed box must not exceed in any byte, if it is to overlap this one.
#[inline(always)]
fn limits(packed: u32) -> u32 {
    !packed.rotate_left(16)
}

impl Grid {
    fn new(stats: BoxStats, search_size: f32, first_bucket: u32) -> Self {
        /// Rounding can make a box this many steps larger.
        const SLACK: u32 = 2;
        /// No simple fraction, so that cells do not line up with things on a regular lattice, which
        /// would then crowd into few buckets. Above 1, a usual search would span too many cells.
        const DETUNE: f32 = 0.997_13;
        /// 2³² over the golden ratio, by which rows spread evenly however many there are.
        const FIBONACCI: u64 = 0x9e37_79b9;
        let steps = ((1 << STEP_BITS) - SLACK - 1) as f32 * DETUNE;
        let scale = steps / (stats.largest + search_size);
        let reach = (stats.largest * scale) as u32 + SLACK;
        let size = stats.count.next_power_of_two();
        let mut grid = Self { scale, reach, stride: 0, size, first_bucket };
        let [left, top, right, bottom] = grid.steps(stats.corners).0.map(|it| it >> STEP_BITS);
        let (columns, rows) = (right - left + 3, bottom - top + 1);
        let is_dense = u64::from(columns) * u64::from(rows) <= u64::from(size) * 4;
        let spread = (u64::from(size) * FIBONACCI) >> 32;
        grid.stride = if is_dense && columns < size / 2 { columns } else { spread as u32 | 1 };
        grid
    }

    #[inline(always)]
    fn steps(&self, bounds: Bounds) -> QuantizedBox {
        let whole = |x: f32| rounded(x * self.scale);
        QuantizedBox([
            whole(bounds.min.x),
            whole(bounds.min.y),
            whole(bounds.max.x),
            whole(bounds.max.y),
        ])
    }

    #[inline(always)]
    fn bucket(&self, column: u32, row: u32) -> u32 {
        column.wrapping_add(row.wrapping_mul(self.stride)) & (self.size - 1)
    }

    #[inline(always)]
    fn bucket_and_pack(&self, bounds: Bounds) -> (u32, u32) {
        let steps = self.steps(bounds);
        let bucket = self.bucket(steps.0[0] >> STEP_BITS, steps.0[1] >> STEP_BITS);
        (self.first_bucket + bucket, steps.packed())
    }
}

/// The overlaps of one search with two runs of eight boxes, a bit for each box.
#[derive(Clone, Copy, Default)]
struct Comparison {
    /// Its place in its batch.
    search: u32,
    firsts: [u32; 2],
    bits: u32,
}

/// The bits of a search that two short runs do not answer.
const NEEDS_FULL_SEARCH: u32 = u32::MAX;

/// Makes the comparison of each search, and keeps those that are not empty. Buffering them keeps
/// calls, and a branch that cannot be predicted, out of the loop.
#[inline(always)]
fn keep_hits(
    batch: &mut [Comparison; BATCH],
    comparisons: impl Iterator<Item = Option<([u32; 2], u32)>>,
) -> &mut [Comparison] {
    let mut count = 0;
    for (comparison, search) in comparisons.zip(0..) {
        let (firsts, bits) = comparison.unwrap_or(([0; 2], NEEDS_FULL_SEARCH));
        batch[count % BATCH] = Comparison { search, firsts, bits };
        count += usize::from(bits != 0);
    }
    &mut batch[..count]
}

/// One grid of a spatial hash.
#[derive(Clone, Copy)]
struct GridView<'a> {
    grid: Grid,
    starts: &'a [u32],
    boxes: &'a [u32],
    entries: &'a [Entry],
    use_vector: bool,
}

impl GridView<'_> {
    /// The boxes of some buckets, unless they wrap around the table.
    #[inline(always)]
    fn run(&self, first: u32, buckets: u32) -> Option<Range<u32>> {
        let end = *self.starts.get(first as usize + buckets as usize)?;
        Some(self.starts[first as usize]..end)
    }

    /// The usual case: two short runs. Gives where they start, and a bit for each overlap.
    #[inline(always)]
    fn compare_two(&self, limits: u32, [a, b]: [Range<u32>; 2]) -> Option<([u32; 2], u32)> {
        const MASKS: [u32; 9] = [0, 1, 3, 7, 15, 31, 63, 127, 255];
        let mask = |run: &Range<u32>| MASKS.get(run.end.wrapping_sub(run.start) as usize).copied();
        let lanes = |first: usize| self.boxes.get(first..first + LANES as usize)?.first_chunk();
        let mask = mask(&a)? | mask(&b)? << LANES;
        let bits =
            simd::bytes_le_mask([lanes(a.start as usize)?, lanes(b.start as usize)?], limits);
        Some(([a.start, b.start], bits & mask))
    }

    /// Any other. With no limits, every box of the buckets is reported.
    #[inline(never)]
    fn search_row(
        &self,
        limits: Option<u32>,
        first: u32,
        buckets: u32,
        mut report: impl FnMut(u32),
    ) {
        let (size, end) = (self.grid.size, first + buckets.min(self.grid.size));
        let runs = [self.run(first, end.min(size) - first), self.run(0, end.saturating_sub(size))];
        for run in runs.into_iter().flatten() {
            for start in run.clone().step_by(2 * LANES as usize) {
                let [middle, end] = [1, 2].map(|runs| run.end.min(start + runs * LANES));
                match limits.and_then(|it| self.compare_two(it, [start..middle, middle..end])) {
                    Some((_, bits)) => set_bits(bits).for_each(|bit| report(start + bit)),
                    None => (start..end).for_each(&mut report),
                }
            }
        }
    }

    /// Reports each search with the id of each box that it found, or has it made in full.
    ///
    /// A round takes one box from every comparison. A loop over each one's boxes would end at a
    /// branch that cannot be predicted.
    #[inline(always)]
    fn report_all<R: FnMut(usize, usize)>(
        &self,
        mut comparisons: &mut [Comparison],
        id_of: impl Fn(usize) -> usize,
        report: &mut R,
        search_fully: impl Fn(usize, &mut R),
    ) {
        while !comparisons.is_empty() {
            let mut kept = 0;
            for index in 0..comparisons.len() {
                let Comparison { search, firsts, bits } = comparisons[index];
                if bits == NEEDS_FULL_SEARCH {
                    search_fully(search as usize, report);
                    continue;
                }
                let (bit, bits) = (bits.trailing_zeros(), bits & (bits - 1));
                let place = select(bit < LANES, firsts[0], firsts[1]) + bit % LANES;
                report(id_of(search as usize), self.id(place));
                comparisons[kept] = Comparison { search, firsts, bits };
                kept += usize::from(bits != 0);
            }
            comparisons = &mut comparisons[..kept];
        }
    }

    #[inline(always)]
    fn id(&self, place: u32) -> usize {
        self.entries[place as usize].id as usize
    }

    /// The first cell that a search reads, and how many more across and down.
    #[inline(always)]
    fn cells(&self, QuantizedBox([left, top, right, bottom]): QuantizedBox) -> [u32; 4] {
        let [left, top] = [left, top].map(|side| (side - self.grid.reach) >> STEP_BITS);
        [left, top, (right >> STEP_BITS) - left, (bottom >> STEP_BITS) - top]
    }

    #[inline(never)]
    fn compare_with<'b>(
        self,
        searches: &[QuantizedBox],
        batch: &'b mut [Comparison; BATCH],
    ) -> &'b mut [Comparison] {
        let comparisons = searches.iter().map(|steps| {
            let [left, top, across, down] = self.cells(*steps);
            let run = |row| self.run(self.grid.bucket(left, row), 2).filter(|_| across | down <= 1);
            self.compare_two(limits(steps.packed()), [run(top)?, run(top + 1)?])
        });
        simd::run(
            self.use_vector,
            #[inline(always)]
            || keep_hits(batch, comparisons),
        )
    }

    /// Searches the areas of some ids.
    #[inline(never)]
    fn pairs_with<T, R: FnMut(usize, usize)>(
        self,
        (items, id_of): (&[T], impl Fn(&T) -> usize),
        area: &impl Fn(usize) -> Bounds,
        report: &mut R,
    ) {
        let grid = self.grid;
        let mut steps = [QuantizedBox([0; 4]); BATCH];
        let mut batch = [Comparison::default(); BATCH];
        for items in items.chunks(BATCH) {
            // Two short loops overlap more of their iterations than one long one.
            steps
                .iter_mut()
                .zip(items)
                .for_each(|(steps, it)| *steps = grid.steps(area(id_of(it))));
            let id_of = |search: usize| id_of(&items[search]);
            let search_fully = |search: usize, report: &mut R| {
                let [left, top, across, down] = self.cells(steps[search]);
                // Packed sides compare rightly only within four cells.
                let limits = (across | down <= 3).then_some(limits(steps[search].packed()));
                let covers_all =
                    u64::from(across + 1) * u64::from(down + 1) >= u64::from(grid.size);
                let (rows, buckets) =
                    if covers_all { (1, grid.size) } else { (down + 1, across + 1) };
                for row in top..top + rows {
                    let found = |place: u32| report(id_of(search), self.id(place));
                    self.search_row(limits, grid.bucket(left, row), buckets, found);
                }
            };
            let comparisons = self.compare_with(&steps[..items.len()], &mut batch);
            self.report_all(comparisons, id_of, report, search_fully);
        }
    }

    /// The three buckets under one start here.
    #[inline(always)]
    fn below(&self, bucket: u32) -> u32 {
        self.grid.bucket(bucket.wrapping_sub(1), 1)
    }

    #[inline(never)]
    fn compare_within<'b>(
        self,
        first: u32,
        entries: &[Entry],
        batch: &'b mut [Comparison; BATCH],
    ) -> &'b mut [Comparison] {
        let boxes = entries.iter().zip(&self.boxes[first as usize..]).zip(first + 1..);
        let comparisons = boxes.map(|((entry, &packed), next)| {
            let own = entry.bucket - self.grid.first_bucket;
            let beside = next..*self.starts.get(own as usize + 2)?;
            self.compare_two(limits(packed), [beside, self.run(self.below(own), 3)?])
        });
        simd::run(
            self.use_vector,
            #[inline(always)]
            || keep_hits(batch, comparisons),
        )
    }

    /// Each box looks at those after it in its own cell and the next, and at the three cells below.
    #[inline(never)]
    fn pairs_within<R: FnMut(usize, usize)>(self, report: &mut R) {
        let mut batch = [Comparison::default(); BATCH];
        let (start, end) = (self.starts[0], self.starts[self.grid.size as usize]);
        let batches = self.entries[start as usize..end as usize].chunks(BATCH);
        for (entries, first) in batches.zip((start..).step_by(BATCH)) {
            let id_of = |search: usize| entries[search].id as usize;
            let search_fully = |search: usize, report: &mut R| {
                let (place, own) =
                    (first + search as u32, entries[search].bucket - self.grid.first_bucket);
                let limits = Some(limits(self.boxes[place as usize]));
                let passed = self.starts[own as usize]..=place;
                let mut found = |other: u32| report(id_of(search), self.id(other));
                self.search_row(limits, own, 2, |it| {
                    if !passed.contains(&it) {
                        found(it)
                    }
                });
                self.search_row(limits, self.below(own), 3, found);
            };
            let comparisons = self.compare_within(first, entries, &mut batch);
            self.report_all(comparisons, id_of, report, search_fully);
        }
    }
}

#[inline(always)]
fn set_bits(mut bits: u32) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl SpatialHash {
    /// Takes in at least one item. `search_size` is that of a usual search, unless the items are
    /// only to be searched among themselves.
    #[inline(always)]
    pub(super) fn build<T>(
        &mut self,
        items: &[T],
        bounds: impl Fn(&T) -> Bounds,
        search_size: Option<f32>,
    ) {
        let typical_limit =
            (typical_size(items.len(), |it| bounds(&items[it])) * 1.5).to_bits() as i32;
        let class_of = |side: f32| {
            // The bits of a number rise by this much when it is multiplied by eight.
            let below = (typical_limit - max(side, 1.0).to_bits() as i32).div_euclid(3 << 23);
            (TYPICAL_GRID - below).clamp(0, GRIDS as i32 - 1) as usize
        };
        let all = BoxStats::of(items.iter().map(&bounds));
        let mut class_stats = [BoxStats::EMPTY; GRIDS];
        if class_of(all.smallest) == class_of(all.largest) {
            class_stats[0] = all;
        } else {
            for bounds in items.iter().map(&bounds) {
                let stats = &mut class_stats[class_of(longer_side(bounds))];
                *stats = stats.with(bounds);
            }
        }
        let (mut by_class, mut buckets, mut smaller) = ([Grid::default(); GRIDS], 0, 0.0);
        self.grids.clear();
        self.grids.reserve(GRIDS);
        for (grid, stats) in by_class.iter_mut().zip(class_stats).filter(|it| it.1.count > 0) {
            *grid = Grid::new(stats, search_size.unwrap_or(smaller), buckets);
            (buckets, smaller) = (buckets + grid.size, stats.largest);
            self.grids.push(*grid);
        }
        self.buckets.resize(items.len(), 0);
        self.unsorted.resize(items.len(), 0);
        let rows = self.buckets.iter_mut().zip(&mut self.unsorted).zip(items);
        if let [only] = self.grids[..] {
            for ((bucket, packed), item) in rows {
                (*bucket, *packed) = only.bucket_and_pack(bounds(item));
            }
        } else {
            for ((bucket, packed), item) in rows {
                (*bucket, *packed) =
                    by_class[class_of(longer_side(bounds(item)))].bucket_and_pack(bounds(item));
            }
        }
        self.sort(buckets as usize);
    }

    /// A counting sort.
    #[inline(never)]
    fn sort(&mut self, buckets: usize) {
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        self.boxes.resize(self.unsorted.len() + LANES as usize, 0);
        self.entries.resize(self.unsorted.len(), Entry::default());
        let (entries, starts) = (&mut self.entries[..], &mut self.starts[..]);
        let boxes = &mut self.boxes[..entries.len()];
        let unsorted = self.buckets.iter().zip(&self.unsorted);
        unsorted.clone().for_each(|(bucket, _)| starts[*bucket as usize] += 1);
        simd::prefix_sum(starts);
        for (id, (&bucket, &packed)) in unsorted.enumerate() {
            let place = starts[bucket as usize] as usize - 1;
            starts[bucket as usize] = place as u32;
            (boxes[place], entries[place]) = (packed, Entry { id: id as u32, bucket });
        }
    }

    fn views(&self) -> impl Iterator<Item = GridView<'_>> {
        self.grids.iter().map(|&grid| {
            let starts = &self.starts[grid.first_bucket as usize..][..=grid.size as usize];
            GridView {
                grid,
                starts,
                boxes: &self.boxes,
                entries: &self.entries,
                use_vector: self.use_vector,
            }
        })
    }

    /// Reports the id of each area with the place of each item that it overlaps or touches. It may
    /// report a pair more than once, and some that only come near or share a bucket.
    pub(super) fn pairs_with(
        &self,
        ids: &[u32],
        area: impl Fn(usize) -> Bounds,
        mut report: impl FnMut(usize, usize),
    ) {
        for view in self.views() {
            view.pairs_with((ids, |id| *id as usize), &area, &mut report);
        }
    }

    /// The same among the items, each pair in either order. An item may be paired with itself.
    pub(super) fn pairs_within(
        &self,
        bounds: impl Fn(usize) -> Bounds,
        mut report: impl FnMut(usize, usize),
    ) {
        for view in self.views() {
            view.pairs_within(&mut report);
            // Only smaller boxes search it, so no search covers many cells.
            if let smaller @ [_, ..] = &self.entries[..view.starts[0] as usize] {
                view.pairs_with((smaller, |entry| entry.id as usize), &bounds, &mut report);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::physics::{occupancy::OccupancyFilter, walls::boxes_overlap};
    use alloc::collections::BTreeSet;
    use miniflow_base::{Rng, math};

    /// Clusters anywhere in a world of some width, with sizes over some powers of e.
    fn scatter(rng: &mut Rng, count: usize, width: f32, variety: f32) -> Vec<Bounds> {
        let centers = [(); 3].map(|()| rng.direction() * rng.range(0.0..width));
        let mut one = |i: usize| {
            let corner = centers[i % 3] + rng.direction() * rng.range(0.0..200.0);
            let size = [(); 2].map(|()| math::exp(rng.unit() * rng.unit() * variety) * 8.0 - 8.0);
            Bounds::from_corner(corner.round(), Vec2::from(size).round())
        };
        (0..count).map(&mut one).collect()
    }

    #[test]
    fn finds_what_testing_all_pairs_finds() {
        let (mut rng, mut index, mut occupancy) =
            (Rng::new(1), SpatialHash::default(), OccupancyFilter::default());
        for round in 0..120 {
            let (width, variety) =
                ([0.0, 500.0, 1e6, 1e11][round % 4], [1.0, 4.0, 14.0][round % 3]);
            let count = rng.range(2..240);
            let all = scatter(&mut rng, count, width, variety);
            let overlaps = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
            let overlaps: BTreeSet<_> =
                overlaps.filter(|&(a, b)| boxes_overlap(all[a], all[b])).collect();

            let mut found = BTreeSet::new();
            index.build(&all, |it| *it, None);
            index.pairs_within(|it| all[it], |a, b| _ = found.insert((a.max(b), a.min(b))));
            found.retain(|&(a, b)| a != b && boxes_overlap(all[a], all[b]));
            assert_eq!(found, overlaps, "round {round}");

            let split = (rng.range(1..count) >> (round % 5)).max(1);
            found.clear();
            let size = typical_size(count - split, |it| all[split + it]);
            index.build(&all[..split], |it| *it, Some(size));
            occupancy.build((&all[..split], |it| *it), size, count - split);
            let passed = &mut Vec::new();
            let ids = occupancy.filter(all[split..].iter().copied(), passed);
            index.pairs_with(ids, |id| all[split + id], |a, b| _ = found.insert((a + split, b)));
            found.retain(|&(a, b)| boxes_overlap(all[a], all[b]));
            assert!(found.iter().eq(overlaps.iter().filter(|(a, b)| *a >= split && *b < split)));
        }
    }

    #[test]
    fn buckets_stay_small_in_a_huge_sparse_world_of_mixed_sizes() {
        let lattice = |i: usize, step: f32| Vec2::new((i % 100) as f32, (i / 100) as f32) * step;
        let town = |at: Vec2| (0..5000).map(move |i| (at + lattice(i, 10.0), 8.0));
        let giants = (0..100).map(|i| (lattice(i, 4096.0), 3000.0));
        let strays = (0..5000).map(|i| (lattice(i, 8192.0), 8.0));
        let all: Vec<_> =
            town(Vec2::ZERO).chain(town(Vec2::splat(1e6))).chain(giants).chain(strays).collect();
        let mut index = SpatialHash::default();
        index.build(&all, |(at, size)| Bounds::from_corner(*at, Vec2::splat(*size)), None);
        let fullest = index.starts.windows(2).map(|it| it[1] - it[0]).max();
        assert!(fullest < Some(24) && index.starts.len() < all.len() * 2, "{fullest:?}");
    }
}
