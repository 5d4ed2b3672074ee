//! The broad phase: which boxes overlap, in time linear in their number.

use crate::math::{max, min, simd};
use crate::{Bounds, Vec2};
use alloc::vec::Vec;
use core::ops::Range;

/// Boxes that are compared at once.
const LANES: usize = 8;
/// Classes of size. Each takes boxes up to eight times as large as the one before.
const GRIDS: usize = 8;
/// The class of most boxes.
const USUAL_GRID: i32 = 2;
/// Comparisons that are saved up before their overlaps are reported.
const BATCH: usize = 64;

/// Boxes sorted by class of size, and within a class by the cell of their top left corner.
///
/// A class's cells are as large as its largest box and a usual search together, so most searches
/// read two rows of cells, and the boxes of each row are next to each other in memory. Cells wrap
/// around a table of about as many buckets as there are boxes, so empty space costs nothing.
#[derive(Default)]
pub(super) struct Index {
    /// Left, top, minus right and minus bottom, so that one comparison tests all four sides. Some
    /// spare ones follow, for the last comparison to read.
    boxes: Vec<[f32; 4]>,
    /// For each of `boxes`, its place in the list that they were made from.
    ids: Vec<u32>,
    /// Where each bucket starts in `boxes`.
    starts: Vec<u32>,
    /// The bucket of each box, in the list's order.
    buckets: Vec<u32>,
    grids: Vec<Grid>,
}

#[derive(Clone, Copy, Default)]
struct Grid {
    /// Cells a pixel.
    scale: f32,
    /// The size of its largest box.
    reach: Vec2,
    /// Buckets from one row to the next.
    stride: u32,
    /// Its number of buckets, a power of two.
    size: u32,
    first_bucket: u32,
}

/// The boxes of one class of size, summed up.
#[derive(Clone, Copy)]
struct Census {
    count: u32,
    reach: Vec2,
    corners: Bounds,
}

#[inline(always)]
fn longer_side(bounds: Bounds) -> f32 {
    max(bounds.size().x, bounds.size().y)
}

/// A size that nine boxes in ten stay under, judged from a sample.
pub(super) fn usual_size<T>(items: &[T], bounds: impl Fn(&T) -> Bounds) -> f32 {
    const SAMPLES: usize = 30;
    let mut sizes: [f32; SAMPLES] =
        core::array::from_fn(|i| longer_side(bounds(&items[i * items.len() / SAMPLES])));
    max(*sizes.select_nth_unstable_by(SAMPLES * 9 / 10 - 1, f32::total_cmp).1, 1.0)
}

impl Census {
    const EMPTY: Self = Self {
        count: 0,
        reach: Vec2::ZERO,
        corners: Bounds::new(Vec2::splat(f32::MAX), Vec2::splat(f32::MIN)),
    };

    #[inline(always)]
    fn with(self, bounds: Bounds) -> Self {
        let (reach, corners) = (self.reach.max(bounds.size()), self.corners.extend(bounds.min));
        Self { count: self.count + 1, reach, corners }
    }
}

impl Grid {
    fn new(census: Census, search_size: Option<f32>, first_bucket: u32) -> Self {
        // A size is a rounded difference, and may be too small by the rounding of its corners.
        let far = census.corners.min.abs().max(census.corners.max.abs()) + census.reach;
        let reach = census.reach + far * f32::EPSILON;
        let largest = max(max(census.reach.x, census.reach.y), 1.0);
        // The odd factor keeps things that stand on a regular lattice out of each other's buckets.
        let scale = 0.987_13 / (largest + search_size.unwrap_or(largest));
        let size = census.count.next_power_of_two();
        let mut grid = Self { scale, reach, stride: 0, size, first_bucket };
        let (first, last) = (grid.cell(census.corners.min), grid.cell(census.corners.max));
        let (columns, rows) = (last.0 - first.0 + 3, last.1 - first.1 + 1);
        let is_dense = u64::from(columns) * u64::from(rows) <= u64::from(size) * 4;
        // By the golden ratio, rows spread evenly over the table however many there are.
        let spread = (u64::from(size) * 0x9e37_79b9) >> 32;
        grid.stride = if is_dense && columns < size / 2 { columns } else { spread as u32 | 1 };
        grid
    }

    /// Column and row, from an origin that does not matter.
    #[inline(always)]
    fn cell(&self, point: Vec2) -> (u32, u32) {
        /// Cells to each side of zero. Those beyond count as the last.
        const CELLS: f32 = (1 << 22) as f32;
        // Added to such a number, this leaves its whole part in the low bits.
        let whole = |x: f32| (min(max(x * self.scale, -CELLS), CELLS) + 3.0 * CELLS).to_bits();
        (whole(point.x), whole(point.y))
    }

    #[inline(always)]
    fn bucket(&self, (column, row): (u32, u32)) -> u32 {
        column.wrapping_add(row.wrapping_mul(self.stride)) & (self.size - 1)
    }
}

/// The overlaps of one search with eight boxes.
#[derive(Clone, Copy, Default)]
struct Comparison {
    search: u32,
    first: u32,
    bits: u32,
}

/// Comparisons that found something. Saving them up keeps a branch that cannot be predicted out
/// of the search.
struct Batch<'a, F> {
    index: &'a Index,
    comparisons: [Comparison; BATCH],
    count: usize,
    report: F,
}

impl<'a, F: FnMut(usize, usize)> Batch<'a, F> {
    fn new(index: &'a Index, report: F) -> Self {
        Self { index, comparisons: [Comparison::default(); BATCH], count: 0, report }
    }

    #[inline(always)]
    fn compare(&mut self, search: u32, limits: [f32; 4], boxes: Range<u32>) {
        let mut first = boxes.start;
        loop {
            let Some(lanes) = self.index.boxes[first as usize..].first_chunk() else { return };
            let left = boxes.end.saturating_sub(first);
            let bits = simd::rows_within(lanes, limits) & !(u32::MAX << left.min(LANES as u32));
            self.comparisons[self.count % BATCH] = Comparison { search, first, bits };
            self.count += usize::from(bits != 0);
            if self.count == BATCH {
                self.flush();
            }
            if left <= LANES as u32 {
                return;
            }
            first += LANES as u32;
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        for &Comparison { search, first, mut bits } in &self.comparisons[..self.count] {
            while bits != 0 {
                let id = self.index.ids[(first + bits.trailing_zeros()) as usize];
                (self.report)(search as usize, id as usize);
                bits &= bits - 1;
            }
        }
        self.count = 0;
    }

    /// Compares an area with the boxes of a grid, leaving out those before `skipped`.
    #[inline(always)]
    fn search(&mut self, grid: &Grid, search: u32, area: Bounds, skipped: u32) {
        let limits = [area.max.x, area.max.y, -area.min.x, -area.min.y];
        let starts = &self.index.starts[grid.first_bucket as usize..][..=grid.size as usize];
        let boxes = |from: u32, to: u32| starts[from as usize].max(skipped)..starts[to as usize];
        let ((left, top), (right, bottom)) =
            (grid.cell(area.min - grid.reach), grid.cell(area.max));
        let (columns, rows) = (right - left + 1, (bottom - top + 1).max(2));
        if u64::from(columns) * u64::from(rows) >= u64::from(grid.size) {
            return self.compare(search, limits, boxes(0, grid.size));
        }
        for row in top..top + rows {
            let first = grid.bucket((left, row));
            let end = first + columns;
            self.compare(search, limits, boxes(first, end.min(grid.size)));
            if end > grid.size {
                self.compare(search, limits, boxes(0, end - grid.size));
            }
        }
    }
}

impl Index {
    /// Takes in at least one item. `search_size` is that of a usual search, unless the items are
    /// only to be searched among themselves.
    pub(super) fn build<T>(
        &mut self,
        items: &[T],
        bounds: impl Fn(&T) -> Bounds,
        search_size: Option<f32>,
    ) {
        let usual_limit = (usual_size(items, &bounds) * 1.5).to_bits() as i32;
        // The bits of a number rise by this much when it is multiplied by eight.
        let class_of = |bounds| {
            let below =
                (usual_limit - max(longer_side(bounds), 1.0).to_bits() as i32).div_euclid(3 << 23);
            (USUAL_GRID - below).clamp(0, GRIDS as i32 - 1) as usize
        };
        let (mut usual, mut censuses) = (Census::EMPTY, [Census::EMPTY; GRIDS]);
        self.buckets.clear();
        self.buckets.extend(items.iter().map(&bounds).map(|bounds| {
            let class = class_of(bounds);
            if class == USUAL_GRID as usize {
                usual = usual.with(bounds);
            } else {
                censuses[class] = censuses[class].with(bounds);
            }
            class as u32
        }));
        censuses[USUAL_GRID as usize] = usual;

        let (mut by_class, mut buckets) = ([Grid::default(); GRIDS], 0);
        self.grids.clear();
        self.grids.reserve(GRIDS);
        for (grid, census) in by_class.iter_mut().zip(censuses).filter(|it| it.1.count > 0) {
            *grid = Grid::new(census, search_size, buckets);
            buckets += grid.size;
            self.grids.push(*grid);
        }
        self.starts.clear();
        self.starts.resize(buckets as usize + 1, 0);
        for (bucket, item) in self.buckets.iter_mut().zip(items) {
            let grid = &by_class[*bucket as usize % GRIDS];
            *bucket = grid.first_bucket + grid.bucket(grid.cell(bounds(item).min));
            self.starts[*bucket as usize] += 1;
        }
        self.sort(items, bounds);
    }

    /// A counting sort, with the counts in `starts`.
    fn sort<T>(&mut self, items: &[T], bounds: impl Fn(&T) -> Bounds) {
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.boxes.resize(items.len() + LANES, [0.0; 4]);
        self.ids.resize(items.len(), 0);
        let (boxes, ids, starts) = (&mut self.boxes[..], &mut self.ids[..], &mut self.starts[..]);
        for (id, (item, bucket)) in items.iter().zip(&self.buckets).enumerate() {
            let (Bounds { min, max }, start) = (bounds(item), &mut starts[*bucket as usize]);
            *start -= 1;
            let place = *start as usize;
            (boxes[place], ids[place]) = ([min.x, min.y, -max.x, -max.y], id as u32);
        }
    }

    /// Reports the place of each area with that of each item that it overlaps or touches. Where
    /// rows of cells share buckets, a pair may be reported more than once.
    pub(super) fn pairs_with(
        &self,
        areas: impl Iterator<Item = Bounds> + Clone,
        report: impl FnMut(usize, usize),
    ) {
        let mut batch = Batch::new(self, report);
        for grid in &self.grids {
            for (search, area) in areas.clone().enumerate() {
                batch.search(grid, search as u32, area, 0);
            }
        }
        batch.flush();
    }

    /// The same among the items, each pair in either order.
    pub(super) fn pairs_within(&self, report: impl FnMut(usize, usize)) {
        let mut batch = Batch::new(self, report);
        for grid in &self.grids {
            // Only boxes of this class and smaller ones search it, so no search covers many cells.
            let end = self.starts[(grid.first_bucket + grid.size) as usize] as usize;
            for (place, (sides, id)) in self.boxes[..end].iter().zip(&self.ids).enumerate() {
                let area =
                    Bounds::new(Vec2::new(sides[0], sides[1]), -Vec2::new(sides[2], sides[3]));
                batch.search(grid, *id, area, place as u32 + 1);
            }
        }
        batch.flush();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::physics::walls::meet;
    use crate::{Rng, math};
    use alloc::collections::BTreeSet;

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
        let (mut rng, mut index) = (Rng::new(1), Index::default());
        for round in 0..120 {
            let (width, variety) =
                ([0.0, 500.0, 1e6, 1e11][round % 4], [1.0, 4.0, 14.0][round % 3]);
            let count = rng.range(2..240);
            let all = scatter(&mut rng, count, width, variety);
            let overlaps = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
            let overlaps: BTreeSet<_> = overlaps.filter(|&(a, b)| meet(all[a], all[b])).collect();

            let mut found = BTreeSet::new();
            index.build(&all, |it| *it, None);
            index.pairs_within(|a, b| _ = found.insert((a.max(b), a.min(b))));
            assert_eq!(found, overlaps, "round {round}");

            let split = rng.range(1..count);
            found.clear();
            index.build(&all[..split], |it| *it, Some(usual_size(&all[split..], |it| *it)));
            index.pairs_with(all[split..].iter().copied(), |a, b| _ = found.insert((a + split, b)));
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
            town(Vec2::ZERO).chain(town(Vec2::splat(4e6))).chain(giants).chain(strays).collect();
        let mut index = Index::default();
        index.build(&all, |(at, size)| Bounds::from_corner(*at, Vec2::splat(*size)), None);
        let fullest = index.starts.windows(2).map(|it| it[1] - it[0]).max();
        assert!(fullest < Some(24) && index.starts.len() < all.len() * 2, "{fullest:?}");
    }
}
