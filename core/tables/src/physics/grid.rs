//! A uniform grid over the positions of a table's rows, as they were when it was built.

use super::body::shared_collider;
use super::shape::skin;
use crate::table::Table;
use alloc::vec::Vec;
use core::{cell::Cell, ops::Range};
use miniflow_base::{
    Bounds, Vec2,
    math::simd::{F32x4, Lanes},
    math::{self, max, min},
};

/// Entries that are measured at once.
const LANES: usize = 8;
/// A body is large if it reaches this many times as far as the mean of its table.
const LARGE: f32 = 4.0;

/// The first column and row of some cells, and their last.
#[derive(Clone, Copy, PartialEq)]
struct Block {
    first: [usize; 2],
    last: [usize; 2],
}

impl Block {
    #[inline]
    fn encloses(self, other: Self) -> bool {
        (self.first[0] <= other.first[0])
            & (self.first[1] <= other.first[1])
            & (self.last[0] >= other.last[0])
            & (self.last[1] >= other.last[1])
    }
}

/// Entries are sorted by cell, and cells go row by row, so cells side by side are one run:
///
/// ```text
/// starts   0     2  3        6         for each cell, and one more
/// rows     4  7  0  1  2  5  ...       the table's row of each entry
/// xs, ys   .  .  .  .  .  .  ...       its position; LANES infinities follow the last
/// ```
///
/// There is about one entry in a cell. A position beyond the grid is in the nearest cell.
#[derive(Default)]
pub(super) struct Grid {
    origin: Vec2,
    /// Cells in a pixel.
    inverse_size: f32,
    /// All that is nearer than this to a point is in the cells next to the point's.
    sure_distance: f32,
    /// The last column and row.
    last: [usize; 2],
    starts: Vec<u32>,
    rows: Vec<u32>,
    xs: Vec<f32>,
    ys: Vec<f32>,
    /// By row.
    positions: Vec<Vec2>,
    /// How far any row has moved along an axis since.
    drift: f32,
    /// How far a collider reaches from its position, but for those of the `large` rows.
    reach: f32,
    large: Vec<u32>,
}

/// The nearest entry so far. It sorts by distance and then by row, as a linear search would.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Nearest(u64);

impl Nearest {
    pub(super) const NONE: Self = Self(u64::MAX);

    #[inline(always)]
    pub(super) fn new(distance: f32, row: u32) -> Self {
        Self(u64::from(distance.to_bits()) << 32 | u64::from(row))
    }

    #[inline(always)]
    pub(super) fn distance(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    #[inline(always)]
    pub(super) fn row(self) -> usize {
        self.0 as u32 as usize
    }
}

/// The least number so far and the next, in each lane.
#[derive(Clone, Copy)]
struct TwoLeast(F32x4, F32x4);

impl TwoLeast {
    #[inline(always)]
    fn with(self, keys: F32x4) -> Self {
        Self(self.0.lane_min(keys), self.1.lane_min(self.0.lane_max(keys)))
    }

    #[inline(always)]
    fn of_all_lanes(self) -> [f32; 2] {
        let Self(least, next) = self.with_lanes([2, 3, 0, 1]).with_lanes([1, 0, 3, 2]);
        [least.0[0], next.0[0]]
    }

    /// Gives each lane the numbers of another too.
    #[inline(always)]
    fn with_lanes(self, [a, b, c, d]: [usize; 4]) -> Self {
        let shuffled = |F32x4(it): F32x4| F32x4([it[a], it[b], it[c], it[d]]);
        Self(self.0, self.1.lane_min(shuffled(self.1))).with(shuffled(self.0))
    }
}

impl Grid {
    /// Returns false, and is then of no use, if a position is not finite.
    pub(super) fn build(&mut self, table: &Table) -> bool {
        let mut positions = core::mem::take(&mut self.positions);
        positions.clear();
        positions.extend(table.core.position[..table.active].iter().map(Cell::get));
        let is_finite = positions.iter().fold(true, |all, position| all & position.is_finite());
        if is_finite {
            self.choose_cells(&positions);
            self.sort_into_cells(&positions);
            self.measure_colliders(table);
        }
        self.positions = positions;
        self.drift = 0.0;
        is_finite
    }

    /// Covers where most rows are, so that a few strays do not make the cells huge.
    fn choose_cells(&mut self, positions: &[Vec2]) {
        const SAMPLES: usize = 32;
        const STRAYS: usize = 2;
        let span = |axis: fn(Vec2) -> f32| {
            let mut sample: [f32; SAMPLES] =
                core::array::from_fn(|it| axis(positions[it * positions.len() / SAMPLES]));
            sample.sort_unstable_by(f32::total_cmp);
            let (low, high) = (sample[STRAYS], sample[SAMPLES - 1 - STRAYS]);
            (low - (high - low) * 0.5, high + (high - low) * 0.5)
        };
        let ((left, right), (top, bottom)) = (span(|it| it.x), span(|it| it.y));
        let first = Bounds::new(positions[0], positions[0]);
        let all = positions.iter().fold(first, |all, position| all.extend(*position));
        self.origin = all.min.max(Vec2::new(left, top));
        let size = all.max.min(Vec2::new(right, bottom)) - self.origin;
        let count = positions.len() as f32;
        // The second term is for rows in a line, which cover no area.
        let cell = max(math::sqrt(size.x * size.y / count), max(size.x, size.y) / count);
        self.inverse_size = 1.0 / max(cell, 1e-3);
        self.last = [size.x, size.y].map(|side| min(side * self.inverse_size, count) as usize);
        // Finding a cell rounds by more, the farther that is from the origin.
        self.sure_distance = (0.99 - count * 1e-6) / self.inverse_size;
    }

    fn sort_into_cells(&mut self, positions: &[Vec2]) {
        let mut starts = core::mem::take(&mut self.starts);
        starts.clear();
        // No shape of the grid has more cells, so a steady number of rows never allocates.
        miniflow_base::sort::reserve_total(&mut starts, 3 * positions.len() + 8);
        starts.resize((self.last[0] + 1) * (self.last[1] + 1) + 2, 0);
        let number = |grid: &Self, position| {
            let [x, y] = grid.cell_of(position);
            y * (grid.last[0] + 1) + x
        };
        positions.iter().for_each(|position| starts[number(self, *position) + 2] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let padded = positions.len() + LANES;
        self.rows.resize(padded, 0);
        for axis in [&mut self.xs, &mut self.ys] {
            axis.resize(padded, 0.0);
            axis[positions.len()..].fill(f32::INFINITY);
        }
        for (position, row) in positions.iter().zip(0..) {
            let next = &mut starts[number(self, *position) + 1];
            let entry = *next as usize;
            *next += 1;
            self.rows[entry] = row;
            (self.xs[entry], self.ys[entry]) = (position.x, position.y);
        }
        self.starts = starts;
    }

    fn measure_colliders(&mut self, table: &Table) {
        let longer = |extent: Vec2| max(extent.x, extent.y);
        self.large.clear();
        if let Some((_, hull)) = shared_collider(table) {
            self.reach = longer(hull.extent());
            return;
        }
        let reaches = || table.in_play().map(|me| longer(me.hull().extent()));
        let limit = reaches().sum::<f32>() / table.active as f32 * LARGE;
        self.reach = 0.0;
        for (reach, row) in reaches().zip(0..) {
            match reach <= limit {
                true => self.reach = max(self.reach, reach),
                false => self.large.push(row),
            }
        }
    }

    /// Allows for the moves since it was built. Returns false if they are too long for that.
    pub(super) fn follow_moves(&mut self, table: &Table) -> bool {
        /// Cells. A search looks this much farther at most.
        const MAX_DRIFT: f32 = 2.0;
        // The bits of a positive number sort as it does, and their maximum vectorises.
        let moves = table.core.position.iter().zip(&self.positions);
        self.drift = f32::from_bits(moves.fold(0, |most, (now, then)| {
            let Vec2 { x, y } = (now.get() - *then).abs();
            most.max(x.to_bits().max(y.to_bits()))
        }));
        self.drift * self.inverse_size <= MAX_DRIFT
    }

    /// A greater coordinate never gives a lesser cell, however it rounds. Searches rely on that.
    #[inline(always)]
    fn cell_of(&self, point: Vec2) -> [usize; 2] {
        let Vec2 { x, y } = (point - self.origin) * self.inverse_size;
        [(x as u32 as usize).min(self.last[0]), (y as u32 as usize).min(self.last[1])]
    }

    /// The cells of the rows that may now be within `margin` of an area.
    #[inline(always)]
    fn block_around(&self, area: Bounds, margin: f32) -> Block {
        /// The factor and the term cover the rounding of distances.
        const SAFETY: (f32, f32) = (1.001, 1e-6);
        let area = area.grow((margin + self.drift) * SAFETY.0 + SAFETY.1);
        Block { first: self.cell_of(area.min), last: self.cell_of(area.max) }
    }

    /// The entries of a block, a run for each of its lines.
    #[inline(always)]
    fn runs(&self, Block { first, last }: Block) -> impl Iterator<Item = Range<usize>> {
        (first[1]..last[1] + 1).map(move |y| {
            let line = y * (self.last[0] + 1);
            self.starts[line + first[0]] as usize..self.starts[line + last[0] + 1] as usize
        })
    }

    pub(super) fn is_built(&self) -> bool {
        !self.positions.is_empty()
    }

    /// Where each row was when it was built.
    pub(super) fn positions(&self) -> &[Vec2] {
        &self.positions
    }

    /// How far a collider reaches from its position, unless it is large.
    pub(super) fn reach(&self) -> f32 {
        self.reach
    }

    /// In rising order.
    pub(super) fn large_rows(&self) -> &[u32] {
        &self.large
    }

    /// Adds the rows whose colliders may meet an area, of those that are not large.
    #[inline]
    pub(super) fn add_small_rows(&self, area: Bounds, rows: &mut Vec<u32>) {
        let margin = self.reach + skin(area.min.abs().max(area.max.abs()));
        for run in self.runs(self.block_around(area, margin)) {
            rows.extend_from_slice(self.rows.get(run).unwrap_or_default());
        }
    }

    /// Lists, in rising order, the rows from `first_row` on whose colliders may meet an area.
    pub(super) fn search(&self, area: Bounds, first_row: usize, rows: &mut Vec<u32>) {
        self.add_small_rows(area, rows);
        rows.extend_from_slice(&self.large);
        rows.retain(|row| *row as usize >= first_row);
        rows.sort_unstable();
        rows.dedup();
    }

    /// The row whose position is nearest to a point, if that is in the cells next to the point's,
    /// no other is about as near, and nothing has moved. This settles nearly all searches.
    ///
    /// An entry's key is its squared distance, with its place among those that are looked at in the
    /// lowest bits. The least key then tells which entry it is, with no branch to mispredict.
    #[inline(always)]
    pub(super) fn nearest_nearby(&self, point: Vec2) -> Option<Nearest> {
        /// Room for three runs of `LANES`.
        const PLACE: u32 = 31;
        if self.drift != 0.0 {
            return None;
        }
        let block = self.block_of(self.cell_of(point), 1);
        let [x, y, far] = [point.x, point.y, f32::MAX].map(|it| F32x4([it; 4]));
        let (mut least, mut starts) = (TwoLeast(far, far), [0; 4]);
        for (line, run) in self.runs(block).enumerate() {
            if run.end > run.start + LANES {
                return None;
            }
            starts[line % 4] = run.start;
            // Entries beyond the run's end are real ones, which do no harm, or are infinitely far.
            let xs = self.xs.get(run.start..)?.first_chunk::<LANES>()?.as_chunks().0;
            let ys = self.ys.get(run.start..)?.first_chunk::<LANES>()?.as_chunks().0;
            for half in 0..LANES / 4 {
                let (across, down) = (F32x4(xs[half]) - x, F32x4(ys[half]) - y);
                let F32x4(squares) = (across * across + down * down).lane_min(far);
                let first = (line * LANES + half * 4) as u32;
                least = least.with(F32x4(core::array::from_fn(|lane| {
                    f32::from_bits(squares[lane].to_bits() & !PLACE | first | lane as u32)
                })));
            }
        }
        let [key, runner_up] = least.of_all_lanes().map(f32::to_bits);
        // Any closer, and rounding might make the two a tie, which goes by their rows.
        if runner_up - key <= 2 * PLACE + 1 {
            return None;
        }
        let place = (key & PLACE) as usize;
        let entry = starts[place / LANES] + place % LANES;
        let distance = (Vec2::new(self.xs[entry], self.ys[entry]) - point).length();
        let is_sure = distance < self.sure_distance
            || distance.is_finite()
                && block.encloses(self.block_around(Bounds::new(point, point), distance));
        is_sure.then(|| Nearest::new(distance, self.rows[entry]))
    }

    #[inline(always)]
    fn block_of(&self, [x, y]: [usize; 2], radius: usize) -> Block {
        Block {
            first: [x.saturating_sub(radius), y.saturating_sub(radius)],
            last: [(x + radius).min(self.last[0]), (y + radius).min(self.last[1])],
        }
    }

    /// Searches ever larger blocks for the nearest row within `reach`. `improve` gives the better
    /// of the best so far and a row.
    pub(super) fn nearest(
        &self,
        point: Vec2,
        reach: f32,
        mut improve: impl FnMut(Nearest, u32) -> Nearest,
    ) -> Nearest {
        let (cell, mut radius, mut best) = (self.cell_of(point), 1, Nearest::NONE);
        loop {
            let block = self.block_of(cell, radius);
            for run in self.runs(block) {
                best = self.rows[run].iter().fold(best, |best, row| improve(best, *row));
            }
            let distance = if best == Nearest::NONE { reach } else { best.distance() };
            if block.encloses(self.block_around(Bounds::new(point, point), distance)) {
                return best;
            }
            radius *= 2;
        }
    }
}
