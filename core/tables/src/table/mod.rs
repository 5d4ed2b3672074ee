//! The engine's columns: one table for each class, and table 0 for entities without one.

mod bodies;
mod column;
mod export;
mod looks;
mod me;
mod seen;
mod slots;

pub use bodies::Bodies;
pub(crate) use column::{Column, Dense, Lazy, columns};
pub use looks::Look;
#[doc(hidden)]
pub use looks::{LookColumns, Shown};
pub use me::Me;
pub use seen::Seen;
#[doc(hidden)]
pub use slots::{MAX_ROWS, Place, Slots};

use crate::physics::{Body, BodyColumns, Index};
use alloc::boxed::Box;
use core::cell::{Cell, OnceCell};
use core::ops::Range;
use miniflow_base::{
    Entity, Vec2,
    data::{Data, Hasher},
};

/// Bits of the `status` column. A row in play has none set.
#[doc(hidden)]
pub mod status {
    #[doc(hidden)]
    pub const DESTROYED: u8 = 1;
    #[doc(hidden)]
    pub const DISABLED: u8 = 2;
    #[doc(hidden)]
    pub const PARENT_DISABLED: u8 = 4;
    /// The `destroy` hook has run, and the row goes at the next sweep.
    #[doc(hidden)]
    pub const DESTROY_HOOK_RAN: u8 = 8;
}

columns! {
    /// The columns that every entity has.
    #[derive(Default)]
    #[doc(hidden)]
    pub struct CoreColumns {
        #[doc(hidden)]
        pub position: Dense<Vec2>,
        pub(crate) velocity: Dense<Vec2>,
        pub(crate) acceleration: Dense<Vec2>,
        #[doc(hidden)]
        pub entity: Dense<Entity>,
        #[doc(hidden)]
        pub status: Dense<u8>,
    }
}

/// The entities of one class, as a struct of arrays in the row order of the class's own data.
///
/// ```text
/// 0 ....... active ....... settled ....... used ....... capacity
///   in play    disabled or    spawned in       default
///              destroyed      this loop
/// ```
///
/// Loops run over the rows in play and test no flags. While one runs, rows never move: spawning
/// fills spare rows, or an overflow table once they run out, and destroying sets a status bit.
/// [`Table::settle`] puts that in order when the loop has ended.
///
/// The struct holds no cell of its own, so the compiler knows that writing a row cannot move a
/// column. Without that, hooks do not vectorise.
#[doc(hidden)]
pub struct Table {
    #[doc(hidden)]
    pub core: CoreColumns,
    #[doc(hidden)]
    pub rest: Box<Rest>,
    /// Rows in play.
    #[doc(hidden)]
    pub active: usize,
    settled: usize,
    /// The table's own number, and for an overflow table the row that its first one stands for.
    start: Place,
}

/// The part of a [`Table`] that changes behind a shared reference.
#[doc(hidden)]
pub struct Rest {
    pub(crate) body: BodyColumns,
    #[doc(hidden)]
    pub look: LookColumns,
    /// Not state: it changes no answer.
    pub(crate) index: Index,
    /// Bit `n % 64` is set once an entity of the table has had component `n`. Not state.
    #[doc(hidden)]
    pub components_seen: Cell<u64>,
    /// Set when `set_body` puts an entity on a layer, until the world has seen that. Not state.
    #[doc(hidden)]
    pub gained_layer: Cell<bool>,
    used: Cell<usize>,
    status_changed: Cell<bool>,
    overflow: OnceCell<Table>,
}

impl Table {
    /// Rows that a table gets with its first entity.
    const FIRST_CAPACITY: usize = 16;

    #[doc(hidden)]
    pub fn new(index: usize, body: &Body, look: LookColumns) -> Self {
        Self::from_columns(
            Place::new(index, 0),
            CoreColumns::default(),
            BodyColumns::new(index, body),
            look,
        )
    }

    fn from_columns(start: Place, core: CoreColumns, body: BodyColumns, look: LookColumns) -> Self {
        let (index, components_seen, gained_layer, used, status_changed, overflow) =
            Default::default();
        let rest = Box::new(Rest {
            body,
            look,
            index,
            components_seen,
            gained_layer,
            used,
            status_changed,
            overflow,
        });
        Self { core, rest, active: 0, settled: 0, start }
    }

    /// A table of the same class with `capacity` spare rows and nothing else.
    pub(crate) fn blank(&self, first_row: usize, capacity: usize) -> Self {
        let (body, look) = (self.rest.body.blank(capacity), self.rest.look.blank(capacity));
        Self::from_columns(
            Place::new(self.index(), first_row),
            self.core.blank(capacity),
            body,
            look,
        )
    }

    #[inline]
    #[doc(hidden)]
    pub fn index(&self) -> usize {
        self.start.table()
    }

    /// Rows that existed when the last loop ended, in play or not.
    #[inline]
    #[doc(hidden)]
    pub fn len(&self) -> usize {
        self.settled
    }

    #[inline]
    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        self.settled == 0
    }

    #[inline]
    fn capacity(&self) -> usize {
        self.core.position.len()
    }

    /// Tells the compiler that the first `rows` exist in every column, so that a loop over them
    /// needs no bounds checks.
    #[inline(always)]
    #[doc(hidden)]
    pub fn assert_rows(&self, rows: usize) {
        let CoreColumns { position, velocity, acceleration, entity, status } = &self.core;
        assert!(rows <= position.len() && rows <= velocity.len() && rows <= acceleration.len());
        assert!(rows <= entity.len() && rows <= status.len());
    }

    /// A view of a settled row.
    #[inline(always)]
    #[doc(hidden)]
    pub fn row(&self, row: usize) -> Me<'_> {
        Me { table: self, row }
    }

    /// Views of the rows in play.
    #[inline]
    #[doc(hidden)]
    pub fn in_play(&self) -> impl ExactSizeIterator<Item = Me<'_>> {
        (0..self.active).map(|row| self.row(row))
    }

    /// Views of all settled rows.
    #[doc(hidden)]
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Me<'_>> {
        (0..self.settled).map(|row| self.row(row))
    }

    /// Whether any row waits to be swept.
    #[inline]
    #[doc(hidden)]
    pub fn has_destroyed(&self) -> bool {
        let inactive = &self.core.status[self.active..self.settled];
        !inactive.is_empty() && first_with(inactive, status::DESTROYED) < inactive.len()
    }

    /// Whether every row has the collider and the scale of the first.
    #[inline]
    #[doc(hidden)]
    pub fn has_uniform_size(&self) -> bool {
        self.rest.look.scale.varied().is_none() && self.rest.body.is_one_size()
    }

    /// Whether the class has as many entities as it can.
    #[inline]
    #[doc(hidden)]
    pub fn is_full(&self) -> bool {
        self.rest
            .overflow
            .get()
            .map_or(self.start.row() + self.rest.used.get() == MAX_ROWS, Self::is_full)
    }

    /// A view of any row in use, which may be in an overflow table.
    #[inline]
    fn any_row(&self, row: usize) -> Option<Me<'_>> {
        let (mut table, mut row) = (self, row);
        while row >= table.capacity() {
            core::hint::cold_path();
            (table, row) = (table.rest.overflow.get()?, row - table.capacity());
        }
        Some(table.row(row))
    }

    /// Takes a spare row for a new entity. It comes into play at the next [`Table::settle`].
    #[inline(always)]
    #[doc(hidden)]
    pub fn spawn(&self, slots: &mut Slots, position: Vec2) -> Me<'_> {
        let table = if self.rest.used.get() < self.capacity() { self } else { self.with_room() };
        let me = table.row(table.rest.used.get());
        table.rest.used.set(me.row + 1);
        table.core.entity[me.row].set(slots.allocate(me.place()));
        me.set_position(position);
        me
    }

    #[cold]
    fn with_room(&self) -> &Self {
        if self.rest.used.get() < self.capacity() {
            return self;
        }
        let rows = self.start.row() + self.capacity();
        assert!(rows < MAX_ROWS, "a class may have at most {MAX_ROWS} entities at a time");
        let more = self
            .capacity()
            .saturating_mul(if self.start.row() == 0 { 1 } else { 4 })
            .max(Self::FIRST_CAPACITY)
            .min(MAX_ROWS - rows);
        self.rest.overflow.get_or_init(|| self.blank(rows, more)).with_room()
    }

    /// Whether anything was spawned, destroyed, disabled or enabled since the last settling.
    #[inline]
    #[doc(hidden)]
    pub fn is_unsettled(&self) -> bool {
        let rest = &self.rest;
        rest.status_changed.get()
            | (rest.used.get() != self.settled)
            | rest.overflow.get().is_some()
    }

    /// Gathers the rows spawned since the last call at the table's end, and returns them.
    #[doc(hidden)]
    pub fn take_spawned(&mut self) -> Range<usize> {
        while let Some(Self { core, mut rest, .. }) = self.rest.overflow.take() {
            // Overflow tables grow fast to keep their chain short. Only some of the spare is kept.
            let used = rest.used.get();
            let rows =
                core.position.len().min(used + (self.capacity() + used) / 8 + Self::FIRST_CAPACITY);
            self.core.append(core, rows);
            self.rest.overflow = core::mem::take(&mut rest.overflow);
            self.rest.used.update(|before| before + used);
            self.rest.status_changed.update(|changed| changed | rest.status_changed.get());
            self.rest.components_seen.update(|seen| seen | rest.components_seen.get());
            self.rest.gained_layer.update(|gained| gained | rest.gained_layer.get());
            self.rest.body.append(rest.body, rows);
            self.rest.look.append(rest.look, rows);
        }
        let spawned = self.settled..self.rest.used.get();
        self.settled = spawned.end;
        spawned
    }

    /// Moves the rows in play to the front. `swap_data` does the same to the class's own data.
    /// All rows from `first_spawned` on are new, and [`Table::take_spawned`] has gathered them.
    #[doc(hidden)]
    pub fn settle(
        &mut self,
        first_spawned: usize,
        slots: &mut Slots,
        mut swap_data: impl FnMut(usize, usize),
    ) {
        self.rest.index.invalidate();
        if self.rest.status_changed.take() {
            self.active = self.partition(0, u8::MAX, slots, swap_data);
            return;
        }
        let (inactive, spawned) = (first_spawned - self.active, self.settled - first_spawned);
        for offset in 0..inactive.min(spawned) {
            let (a, b) = (self.active + offset, self.settled - 1 - offset);
            self.swap(a, b, slots);
            swap_data(a, b);
        }
        self.active += spawned;
    }

    /// Removes the rows that have one of the status `bits`, and frees their handles.
    #[doc(hidden)]
    pub fn sweep(&mut self, bits: u8, slots: &mut Slots, swap_data: impl FnMut(usize, usize)) {
        let kept = self.partition(self.active, bits, slots, swap_data);
        let gone = kept..self.settled;
        slots.release(self.core.entity[gone.clone()].iter().map(Cell::get));
        self.core.reset(gone.clone());
        self.rest.body.reset(gone.clone());
        self.rest.look.reset(gone);
        self.settled = kept;
        self.rest.used.set(kept);
    }

    /// Swaps rows with any of the status `bits` to the end, and returns where they begin.
    fn partition(
        &mut self,
        mut front: usize,
        bits: u8,
        slots: &mut Slots,
        mut swap_data: impl FnMut(usize, usize),
    ) -> usize {
        let mut back = self.settled;
        loop {
            front += first_with(&self.core.status[front..back], bits);
            let stays = |status: &Cell<u8>| status.get() & bits == 0;
            let Some(last) = self.core.status[front..back].iter().rposition(stays) else {
                return front;
            };
            back = front + last;
            self.swap(front, back, slots);
            swap_data(front, back);
        }
    }

    fn swap(&mut self, a: usize, b: usize, slots: &mut Slots) {
        self.core.swap(a, b);
        self.rest.body.swap(a, b);
        self.rest.look.swap(a, b);
        for row in [a, b] {
            slots.moved(self.core.entity[row].get(), Place::new(self.index(), row));
        }
    }

    /// Becomes a copy of a settled table.
    #[doc(hidden)]
    pub fn copy_from(&mut self, other: &Self) {
        debug_assert!(!other.is_unsettled());
        self.rest.overflow.take();
        self.rest.status_changed.set(false);
        self.rest.index.invalidate();
        self.rest.components_seen.set(other.rest.components_seen.get());
        self.core.copy_from(&other.core);
        self.rest.body.copy_from(&other.rest.body);
        self.rest.look.copy_from(&other.rest.look);
        self.rest.used.set(other.settled);
        (self.active, self.settled, self.start) = (other.active, other.settled, other.start);
    }

    #[doc(hidden)]
    pub fn hash_into(&self, hasher: &mut Hasher) {
        (self.active, self.settled).hash_into(hasher);
        self.core.hash_into(self.settled, hasher);
        self.rest.body.hash_into(self.settled, hasher);
        self.rest.look.hash_into(self.settled, hasher);
    }
}

/// The first row with any of the status `bits`, or the number of rows.
fn first_with(statuses: &[Cell<u8>], bits: u8) -> usize {
    /// Rows that are tested at once, in one vector register or two.
    const RUN: usize = 32;
    let is_clear = |run: &&[Cell<u8>; RUN]| run.iter().fold(0, |all, s| all | s.get()) & bits == 0;
    let skipped = statuses.as_chunks().0.iter().take_while(is_clear).count() * RUN;
    skipped + statuses[skipped..].iter().take_while(|status| status.get() & bits == 0).count()
}

/// The row of a live entity.
#[inline]
#[doc(hidden)]
pub fn find<'a>(tables: &'a [Table], slots: &Slots, entity: Entity) -> Option<Me<'a>> {
    let place = slots.place(entity)?;
    tables.get(place.table())?.any_row(place.row())
}
