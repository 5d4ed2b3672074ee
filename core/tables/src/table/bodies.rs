use super::slots::Lookup;
use super::{Me, Place, Slots, Table};
use miniflow_base::Entity;

/// The entities of one class, to be found by their handles. `Cx::bodies`
/// gives it.
#[derive(Clone, Copy)]
pub struct Bodies<'a> {
    table: &'a Table,
    slots: Lookup<'a>,
    /// The table's, where a loop can keep them in registers.
    start: Place,
    capacity: usize,
}

impl<'a> Bodies<'a> {
    #[inline]
    #[doc(hidden)]
    pub fn new(table: &'a Table, slots: &'a Slots) -> Self {
        Self { table, slots: slots.lookup(), start: table.start, capacity: table.capacity() }
    }

    /// An entity's engine columns, unless it is gone or of another class.
    #[inline]
    pub fn get(&self, entity: impl Into<Entity>) -> Option<Me<'a>> {
        let Some(place) = self.slots.place(entity.into()) else {
            core::hint::cold_path();
            return None;
        };
        let row = place.rows_after(self.start);
        if row < self.capacity {
            return Some(self.table.row(row));
        }
        core::hint::cold_path();
        (place.table() == self.table.index()).then(|| self.table.any_row(row))?
    }
}

impl core::fmt::Debug for Bodies<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Bodies").finish_non_exhaustive()
    }
}
