//! The spatial index of a table. It is made when queries ask for it, and changes no answer.

use super::body::{Collider, any_may_match};
use super::grid::{Grid, Nearest};
use super::resting::Resting;
use crate::table::{Me, Table};
use alloc::{boxed::Box, vec::Vec};
use core::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use core::ops::{Deref, DerefMut};
use miniflow_base::{Bounds, Vec2};

/// With fewer rows in play, looking at each is as quick.
const MIN_ROWS: usize = 32;
/// Searches that look at every row before a grid is built. Building costs about as much as these,
/// so a table that changes between all its searches is never much slower for having an index.
const LINEAR_SEARCHES: u8 = 2;

/// Whether a table's grid still holds, and the grid.
#[derive(Default)]
pub(crate) struct Index {
    /// A position was set. It is the one thing that a setter writes, so hooks still vectorise.
    has_moved: Cell<bool>,
    is_valid: Cell<bool>,
    /// Since it was last invalidated.
    searches: Cell<u8>,
    /// Counts the changes that were noticed, for searches that are under way.
    revision: Cell<u32>,
    grid: OnceCell<Box<RefCell<Grid>>>,
    /// The one that steps use, for a large table of fixed bodies.
    resting: OnceCell<Box<RefCell<Resting>>>,
    /// Lists that searches have given back, kept for their memory.
    spare_lists: RefCell<Vec<Vec<u32>>>,
}

impl Index {
    #[inline(always)]
    pub(crate) fn note_move(&self) {
        self.has_moved.set(true);
    }

    /// For when rows or their sizes change, or all of them move.
    #[inline]
    pub(crate) fn invalidate(&self) {
        self.is_valid.set(false);
        self.searches.set(0);
        self.revision.update(|revision| revision.wrapping_add(1));
    }

    /// A number that is another after any change of a row's place, size or entity.
    pub(super) fn revision(&self) -> u32 {
        if self.has_moved.take() {
            self.invalidate();
        }
        self.revision.get()
    }

    pub(super) fn resting(&self) -> RefMut<'_, Resting> {
        self.resting.get_or_init(Box::default).borrow_mut()
    }

    fn is_unchanged_since(&self, revision: u32) -> bool {
        !self.has_moved.get() && self.revision.get() == revision
    }
}

/// The table's grid, unless this search had better look at every row.
#[inline(always)]
fn grid_of(table: &Table) -> Option<Ref<'_, Grid>> {
    let index = &table.rest.index;
    if table.active < MIN_ROWS {
        return None;
    }
    if index.has_moved.get() | !index.is_valid.get() {
        refresh(table)?;
    }
    index.grid.get()?.try_borrow().ok()
}

#[inline(never)]
fn refresh(table: &Table) -> Option<()> {
    let index = &table.rest.index;
    // It is in use if this search is made by the filter of another.
    let mut grid = index.grid.get_or_init(Box::default).try_borrow_mut().ok()?;
    if index.has_moved.take() {
        index.revision.update(|revision| revision.wrapping_add(1));
        if index.is_valid.get() && !grid.follow_moves(table) {
            index.invalidate();
        }
    }
    if !index.is_valid.get() {
        let searches = index.searches.replace(index.searches.get().wrapping_add(1));
        index.is_valid.set(searches == LINEAR_SEARCHES && grid.build(table));
    }
    index.is_valid.get().then_some(())
}

/// An empty list that is lent by a table, so that a search in a steady tick does not allocate.
#[doc(hidden)]
pub struct List<'a> {
    items: Vec<u32>,
    lender: &'a Index,
}

impl<'a> List<'a> {
    #[doc(hidden)]
    pub fn new(table: &'a Table) -> Self {
        /// Room that spares most searches an allocation in the middle of a game.
        const FIRST_CAPACITY: usize = 256;
        let lender = &table.rest.index;
        let spare = lender.spare_lists.borrow_mut().pop();
        Self { items: spare.unwrap_or_else(|| Vec::with_capacity(FIRST_CAPACITY)), lender }
    }
}

impl Deref for List<'_> {
    type Target = Vec<u32>;

    #[inline]
    fn deref(&self) -> &Vec<u32> {
        &self.items
    }
}

impl DerefMut for List<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<u32> {
        &mut self.items
    }
}

impl Drop for List<'_> {
    fn drop(&mut self) {
        self.items.clear();
        self.lender.spare_lists.borrow_mut().push(core::mem::take(&mut self.items));
    }
}

/// The rows in play whose colliders may meet an area, in their order. Each is judged when its turn
/// comes, so one that the loop over them moves into the area is still found.
pub(super) struct Candidates<'a> {
    table: &'a Table,
    area: Bounds,
    next_row: usize,
    /// From the grid at this revision, with the next one last. Without it, every row is one.
    listed: Option<(List<'a>, u32)>,
}

impl<'a> Candidates<'a> {
    pub(super) fn new(table: &'a Table, area: Bounds) -> Self {
        let has_shapes = any_may_match(&table.rest.body.collider, Collider::has_shape);
        let next_row = if has_shapes { 0 } else { table.active };
        let mut candidates = Self { table, area, next_row, listed: None };
        candidates.list();
        candidates
    }

    fn list(&mut self) {
        self.listed = None;
        if self.next_row < self.table.active
            && let Some(grid) = grid_of(self.table)
        {
            let mut rows = List::new(self.table);
            grid.search(self.area, self.next_row, &mut rows);
            rows.reverse();
            self.listed = Some((rows, self.table.rest.index.revision.get()));
        }
    }
}

impl<'a> Iterator for Candidates<'a> {
    type Item = Me<'a>;

    #[inline]
    fn next(&mut self) -> Option<Me<'a>> {
        /// With more left than this, listing them again after each move could take quadratic time.
        const MAX_RELISTED: usize = 64;
        match &self.listed {
            Some((_, revision)) if self.table.rest.index.is_unchanged_since(*revision) => {}
            Some((rows, _)) if rows.len() <= MAX_RELISTED => self.list(),
            Some(_) => self.listed = None,
            None => {}
        }
        let row = match &mut self.listed {
            Some((rows, _)) => rows.pop()? as usize,
            None => Some(self.next_row).filter(|row| *row < self.table.active)?,
        };
        self.next_row = row + 1;
        Some(self.table.row(row))
    }
}

/// Of a table's entities in play that are `wanted` and not destroyed, the one whose position is
/// nearest to a point and within `reach`, with its distance. Of several, it is the first.
#[inline]
#[doc(hidden)]
pub fn nearest_in<'a>(
    table: &'a Table,
    point: Vec2,
    reach: f32,
    mut wanted: impl FnMut(Me<'a>) -> bool,
) -> Option<(Me<'a>, f32)> {
    let grid = grid_of(table).filter(|_| point.is_finite());
    let mut accepts = |me: Me<'a>| !me.is_destroyed() && wanted(me);
    let best = match grid.as_ref().and_then(|grid| grid.nearest_nearby(point)) {
        Some(best) if best.distance() > reach => return None,
        Some(best) if accepts(table.row(best.row())) => best,
        _ => search_nearest(table, grid.as_deref(), (point, reach), accepts),
    };
    (best != Nearest::NONE).then(|| (table.row(best.row()), best.distance()))
}

#[inline(never)]
fn search_nearest<'a>(
    table: &'a Table,
    grid: Option<&Grid>,
    (point, reach): (Vec2, f32),
    mut accepts: impl FnMut(Me<'a>) -> bool,
) -> Nearest {
    let improve = |best: Nearest, row: u32| {
        let me = table.row(row as usize);
        let this = Nearest::new((me.position() - point).length(), row);
        let is_too_far = this.distance() > reach;
        if this < best && !is_too_far && accepts(me) { this } else { best }
    };
    match grid.filter(|_| !reach.is_nan()) {
        Some(grid) => grid.nearest(point, reach, improve),
        None => (0..table.active as u32).fold(Nearest::NONE, improve),
    }
}
