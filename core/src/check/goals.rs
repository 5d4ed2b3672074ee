//! The things in a map that the player must get to, and has not yet.

use crate::{Bounds, Vec2};
use alloc::{collections::BTreeMap, vec::Vec};

/// The side of a square, in the map's cells.
const SQUARE_CELLS: f32 = 8.0;
/// A goal in more squares than this is tried from everywhere.
const MOST_SQUARES: f32 = 64.0;

/// A goal goes by its object's index in the layout.
pub(super) struct Goals {
    /// The player's body must overlap a goal's area.
    areas: BTreeMap<usize, Bounds>,
    square: Vec2,
    /// With no key, the large ones.
    by_square: BTreeMap<Option<(i32, i32)>, Vec<Goal>>,
}

/// Its number and its area.
type Goal = (usize, Bounds);

impl Goals {
    pub(super) fn new(cell: Vec2) -> Self {
        Self { areas: BTreeMap::new(), square: cell * SQUARE_CELLS, by_square: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, object: usize, area: Bounds) {
        self.areas.insert(object, area);
        let squares = area.size() / self.square + Vec2::ONE;
        let is_small = squares.x * squares.y <= MOST_SQUARES;
        let mut add = |key| self.by_square.entry(key).or_default().push((object, area));
        if is_small { squares_of(area, self.square).for_each(add) } else { add(None) }
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = usize> {
        self.areas.keys().copied()
    }

    pub(super) fn has(&self, object: usize) -> bool {
        self.areas.contains_key(&object)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.areas.is_empty()
    }

    /// Moves to `reached` those that pass a test, which only one that is `near` can.
    pub(super) fn remove_near(
        &mut self,
        near: Bounds,
        is_reached: impl Fn(Bounds) -> bool,
        reached: &mut Vec<usize>,
    ) {
        for key in squares_of(near, self.square).chain([None]) {
            let Some(goals) = self.by_square.get_mut(&key) else { continue };
            goals.retain(|(object, area)| {
                let is_done = is_reached(*area);
                reached
                    .extend(is_done.then(|| self.areas.remove(object).map(|_| *object)).flatten());
                !is_done
            });
        }
    }

    pub(super) fn remove_all(&mut self, reached: &mut Vec<usize>) {
        reached.extend(core::mem::take(&mut self.areas).into_keys());
    }
}

fn squares_of(area: Bounds, square: Vec2) -> impl Iterator<Item = Option<(i32, i32)>> {
    let [first, last] = [area.min, area.max].map(|corner| (corner / square).floor());
    let columns = first.x as i32..=last.x as i32;
    (first.y as i32..=last.y as i32).flat_map(move |y| columns.clone().map(move |x| Some((x, y))))
}
