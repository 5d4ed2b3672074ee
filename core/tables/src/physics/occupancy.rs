//! An occupancy bitmap. Where many bodies are tested against few, most are near none, and one bit
//! rules each of those out.

use super::broad::{longer_side, rounded, typical_size};
use alloc::vec::Vec;
use miniflow_base::{Bounds, Vec2};

/// Cells across a usual box and a usual search together. Finer cells let fewer searches through,
/// and take longer to mark.
const RESOLUTION: f32 = 4.0;
/// Cells in a row that are marked at once. A box that covers more is not worth marking.
const RUN: u32 = 32;
/// Cells for each box, which leaves most of them unmarked.
const CELLS_PER_BOX: usize = 128;
/// With more boxes the cells would not stay in the cache.
const MAX_BOXES: usize = 8192;
/// Searches for each box from which filtering saves more than marking costs.
const MIN_SEARCHES: usize = 4;
/// A search that is larger than the usual one by more than this factor is never ruled out.
const SIZE_MARGIN: f32 = 1.1;

/// Marks the cells in which the top left corner of a search must be if it is to meet any box.
/// Cells wrap around, as those of the spatial hash do.
#[derive(Default)]
pub(super) struct OccupancyFilter {
    /// A bit for each cell.
    marks: Vec<u8>,
    /// `None` if every search passes.
    cells: Option<Cells>,
}

#[derive(Clone, Copy)]
struct Cells {
    /// Cells a pixel.
    scale: f32,
    stride: u32,
    mask: u32,
    /// A larger search is never ruled out.
    search_size: f32,
}

impl Cells {
    #[inline(always)]
    fn at(self, point: Vec2) -> (u32, u32) {
        let whole = |x: f32| rounded(x * self.scale);
        (whole(point.x), whole(point.y))
    }

    #[inline(always)]
    fn index(self, (column, row): (u32, u32)) -> usize {
        (column.wrapping_add(row.wrapping_mul(self.stride)) & self.mask) as usize
    }
}

impl OccupancyFilter {
    /// Marks some boxes, if filtering so many searches of about this size saves more than that
    /// costs.
    #[inline]
    pub(super) fn build<T>(
        &mut self,
        (boxes, bounds): (&[T], impl Fn(&T) -> Bounds),
        search_size: f32,
        searches: usize,
    ) {
        let is_worthwhile = boxes.len() <= MAX_BOXES && searches >= boxes.len() * MIN_SEARCHES;
        self.cells =
            if is_worthwhile { self.mark(boxes, bounds, search_size * SIZE_MARGIN) } else { None };
    }

    /// The places of the searches that may meet one of the boxes.
    #[inline(always)]
    pub(super) fn filter<'a>(
        &self,
        searches: impl ExactSizeIterator<Item = Bounds>,
        passed: &'a mut Vec<u32>,
    ) -> &'a [u32] {
        let Some(cells) = self.cells else { return Self::pass_all(searches.len(), passed) };
        passed.resize(searches.len(), 0);
        for (cell, area) in passed.iter_mut().zip(searches) {
            // The one cell beyond the others is always marked.
            let (own, always) = (cells.index(cells.at(area.min)) as u32, cells.mask + 1);
            *cell = if longer_side(area) > cells.search_size { always } else { own };
        }
        self.keep_marked(passed)
    }

    pub(super) fn pass_all(count: usize, passed: &mut Vec<u32>) -> &[u32] {
        passed.clear();
        passed.extend(0..count as u32);
        passed
    }

    #[inline(never)]
    fn keep_marked<'a>(&self, passed: &'a mut [u32]) -> &'a [u32] {
        let (marks, mut kept) = (&*self.marks, 0);
        for id in 0..passed.len() {
            let cell = passed[id] as usize;
            passed[kept] = id as u32;
            kept += usize::from(marks[cell / 8] >> (cell % 8) & 1);
        }
        &passed[..kept]
    }

    /// Gives up if a box is too large.
    #[inline(never)]
    fn mark<T>(
        &mut self,
        boxes: &[T],
        bounds: impl Fn(&T) -> Bounds,
        search_size: f32,
    ) -> Option<Cells> {
        let size = (boxes.len() * CELLS_PER_BOX).next_power_of_two();
        let scale = RESOLUTION / (typical_size(boxes.len(), |it| bounds(&boxes[it])) + search_size);
        let cells =
            Cells { scale, stride: size.isqrt() as u32 | 1, mask: size as u32 - 1, search_size };
        self.marks.clear();
        self.marks.resize(size / 8 + size_of::<u64>(), 0);
        let all = self.marks.as_mut_slice();
        for Bounds { min, max } in boxes.iter().map(bounds) {
            // A size is a rounded difference, and may be too small by the rounding of its corners.
            let reach = Vec2::splat(search_size) + min.abs() * f32::EPSILON;
            let ((left, top), (right, bottom)) = (cells.at(min - reach), cells.at(max));
            if (right - left) | (bottom - top) >= RUN {
                return None;
            }
            let ones = (2_u64 << (right - left)) - 1;
            for row in top..bottom + 1 {
                let first = cells.index((left, row));
                let marks = all[first / 8..].first_chunk_mut()?;
                *marks = (u64::from_le_bytes(*marks) | ones << (first % 8)).to_le_bytes();
            }
        }
        let (marks, beyond) = all.split_at_mut(size / 8);
        marks.iter_mut().zip(&*beyond).for_each(|(mark, wrapped)| *mark |= wrapped);
        beyond[0] = 1;
        Some(cells)
    }
}
