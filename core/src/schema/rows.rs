//! A class's own data, and how a hook gets `&mut self` while the other rows stay within reach.

use alloc::vec::Vec;
use core::mem;

/// The data of a class's entities, in the row order of its table.
///
/// A loop takes the rows out with `lend`. Until they come back, `data` holds only the
/// entities spawned in that loop, from row `first` on.
pub struct Rows<C> {
    pub(crate) data: Vec<C>,
    first: usize,
    spare: Vec<C>,
}

impl<C> Default for Rows<C> {
    fn default() -> Self {
        Self { data: Vec::new(), first: 0, spare: Vec::new() }
    }
}

impl<C> Rows<C> {
    #[inline]
    pub(crate) fn get(&self, row: usize) -> Option<&C> {
        self.data.get(row.wrapping_sub(self.first))
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, row: usize) -> Option<&mut C> {
        self.data.get_mut(row.wrapping_sub(self.first))
    }

    pub(crate) fn lend(&mut self) -> Vec<C> {
        self.first = self.data.len();
        mem::replace(&mut self.data, mem::take(&mut self.spare))
    }

    pub(crate) fn take_back(&mut self, mut lent: Vec<C>) {
        lent.append(&mut self.data);
        self.spare = mem::replace(&mut self.data, lent);
        self.first = 0;
    }
}

/// A run of lent rows, without the one that a hook has as `&mut self`.
pub struct Around<'a, C> {
    first: usize,
    before: &'a mut [C],
    after: &'a mut [C],
}

impl<'a, C> Around<'a, C> {
    /// Takes `row` out of `rows`, which begin at the table's row `first`.
    #[inline(always)]
    pub(crate) fn split(rows: &'a mut [C], first: usize, row: usize) -> (&'a mut C, Self) {
        let (before, rest) = rows.split_at_mut(row - first);
        let (this, after) = rest.split_at_mut(1);
        (&mut this[0], Self { first, before, after })
    }

    /// All of `rows`, with none taken out.
    pub(crate) fn whole(rows: &'a mut [C], first: usize) -> Self {
        Self { first, before: rows, after: &mut [] }
    }

    /// Takes `row` out of what was [`whole`](Self::whole).
    pub(crate) fn split_at(&mut self, row: usize) -> (&mut C, Around<'_, C>) {
        Around::split(self.before, self.first, row)
    }

    #[inline]
    pub(crate) fn get(&self, row: usize) -> Option<&C> {
        let index = row.checked_sub(self.first)?;
        self.before.get(index).or_else(|| self.after.get(index.checked_sub(self.before.len() + 1)?))
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, row: usize) -> Option<&mut C> {
        let index = row.checked_sub(self.first)?;
        match index.checked_sub(self.before.len() + 1) {
            Some(index) => self.after.get_mut(index),
            None => self.before.get_mut(index),
        }
    }
}
