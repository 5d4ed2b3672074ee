//! Finds the fixed bodies near some others without reading the rest of their table.

use super::body::shared_collider;
use super::grid::Grid;
use crate::table::Table;
use alloc::vec::Vec;
use core::cell::Cell;
use miniflow_base::{Bounds, Vec2, math::max};

/// The most rows that may differ from the grid. Every search reports them all.
const MAX_STRAYS: usize = 64;
/// Searches without a change after which a grid that is out of date is built again. Building costs
/// about as much as reading every row so many times.
const PATIENCE: u8 = 48;

/// A grid of a table that outlives small changes, such as a coin that is picked up.
#[derive(Default)]
pub(super) struct Resting {
    grid: Grid,
    /// Whether every row in play is where the grid has it, or is one of the `strays`.
    is_usable: bool,
    strays: Vec<u32>,
    /// That of the table's index at the last search.
    revision: u32,
    /// Searches until it is built, if nothing changes.
    wait: u8,
    found: Vec<u32>,
}

impl Resting {
    /// The rows that may meet one of some areas, in rising order, unless reading all is as quick.
    pub(super) fn search(
        &mut self,
        (table, revision): (&Table, u32),
        areas: impl Iterator<Item = Bounds>,
    ) -> Option<&[u32]> {
        if core::mem::replace(&mut self.revision, revision) != revision && self.grid.is_built() {
            self.is_usable = self.is_usable && self.find_strays(table);
            self.wait = PATIENCE;
        }
        if !self.is_usable {
            self.wait = self.wait.saturating_sub(1);
            if self.wait > 0 {
                return None;
            }
            self.is_usable = self.grid.build(table);
            self.wait = PATIENCE;
            self.strays.clear();
            self.strays.reserve(MAX_STRAYS + 1);
            self.found.reserve(4 * MAX_STRAYS);
            self.is_usable.then_some(())?;
        }
        self.found.clear();
        for area in areas {
            self.grid.add_small_rows(area, &mut self.found);
            if self.found.len() > table.active / 8 {
                return None;
            }
        }
        self.found.extend(self.strays.iter().chain(self.grid.large_rows()));
        self.found.retain(|row| (*row as usize) < table.active);
        self.found.sort_unstable();
        self.found.dedup();
        Some(&self.found)
    }

    /// Lists the rows that have moved, grown or come since the grid was built, unless they are many.
    fn find_strays(&mut self, table: &Table) -> bool {
        /// Rows that are compared at once.
        const RUN: usize = 64;
        let (then, reach) = (self.grid.positions(), self.grid.reach());
        let is_small = |extent: Vec2| max(extent.x, extent.y) <= reach;
        let are_small = shared_collider(table).is_some_and(|(_, hull)| is_small(hull.extent()));
        let is_known = |row: usize| {
            let me = table.row(row);
            then.get(row) == Some(&me.position())
                && (is_small(me.hull().extent())
                    || self.grid.large_rows().binary_search(&(row as u32)).is_ok())
        };
        self.strays.clear();
        for (run, now) in table.core.position[..table.active].chunks(RUN).enumerate() {
            let rows = run * RUN..run * RUN + now.len();
            let is_same = |then: &[Vec2]| {
                let pairs = now.iter().map(Cell::get).zip(then);
                pairs.fold(true, |all, (now, then)| all & (now.x == then.x) & (now.y == then.y))
            };
            if are_small && then.get(rows.clone()).is_some_and(is_same) {
                continue;
            }
            for row in rows.filter(|row| !is_known(*row)) {
                self.strays.push(row as u32);
                if self.strays.len() > MAX_STRAYS {
                    return false;
                }
            }
        }
        true
    }
}
