use alloc::vec::Vec;
use miniflow_base::{Data, Entity, sort::reserve_total};

/// Low bits of a [`Place`] that hold the row. The rest hold the table.
const ROW_BITS: u32 = 22;
/// The most entities of one class at a time.
#[doc(hidden)]
pub const MAX_ROWS: usize = 1 << ROW_BITS;

/// Where an entity is: which table, and which row of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
#[doc(hidden)]
pub struct Place(u32);

impl Place {
    /// In the last table, which no scene has: where entities wait while their scene is covered.
    #[doc(hidden)]
    pub const COVERED: Self = Self(u32::MAX);

    #[inline]
    pub(crate) fn new(table: usize, row: usize) -> Self {
        Self((table << ROW_BITS | row) as u32)
    }

    #[inline]
    #[doc(hidden)]
    pub fn table(self) -> usize {
        (self.0 >> ROW_BITS) as usize
    }

    #[inline]
    #[doc(hidden)]
    pub fn row(self) -> usize {
        self.0 as usize % MAX_ROWS
    }

    /// Counted from a table's first row. It is more than any row if it is in another table.
    #[inline]
    pub(super) fn rows_after(self, first: Self) -> usize {
        self.0.wrapping_sub(first.0) as usize
    }
}

#[derive(Clone, Copy, Default, Data)]
struct Slot {
    /// 0 while the slot is free.
    generation: u32,
    place: Place,
}

/// The slots alone, which a loop can keep in registers.
#[derive(Clone, Copy)]
pub(super) struct Lookup<'a>(&'a [Slot]);

impl Lookup<'_> {
    #[inline]
    pub(super) fn place(self, entity: Entity) -> Option<Place> {
        let slot = self.0.get(entity.index() as usize)?;
        (slot.generation == entity.generation()).then_some(slot.place)
    }
}

/// Gives out handles and finds their rows.
///
/// A handle is a slot's index and a generation. Generations count all spawns, not those of one
/// slot, so they also tell which of two entities is the older.
#[derive(Clone, Default, Data)]
#[doc(hidden)]
pub struct Slots {
    slots: Vec<Slot>,
    free: Vec<u32>,
    births: u32,
}

impl Slots {
    #[inline]
    pub(crate) fn allocate(&mut self, place: Place) -> Entity {
        self.births = self.births.wrapping_add(1).max(1);
        let slot = Slot { generation: self.births, place };
        let index = match self.free.pop() {
            Some(index) => {
                self.slots[index as usize] = slot;
                index
            }
            None => {
                let count = self.slots.len() + 1;
                reserve_total(&mut self.slots, count);
                self.slots.push(slot);
                self.slots.len() as u32 - 1
            }
        };
        Entity::new(index, slot.generation)
    }

    /// Frees handles. The first is the first to be used again, which keeps slots in row order.
    #[doc(hidden)]
    pub fn release(&mut self, entities: impl DoubleEndedIterator<Item = Entity>) {
        let slots = self.slots.as_mut_slice();
        self.free.extend(entities.rev().map(|entity| {
            slots[entity.index() as usize].generation = 0;
            entity.index()
        }));
    }

    #[inline]
    #[doc(hidden)]
    pub fn place(&self, entity: Entity) -> Option<Place> {
        self.lookup().place(entity)
    }

    #[inline]
    pub(super) fn lookup(&self) -> Lookup<'_> {
        Lookup(&self.slots)
    }

    #[inline]
    #[doc(hidden)]
    pub fn moved(&mut self, entity: Entity, place: Place) {
        self.slots[entity.index() as usize].place = place;
    }

    /// How many entities have been spawned since this one.
    #[inline]
    #[doc(hidden)]
    pub fn age(&self, entity: Entity) -> u32 {
        self.births.wrapping_sub(entity.generation())
    }
}
