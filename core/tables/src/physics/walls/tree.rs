use super::part::{Part, boxes_overlap};
use alloc::vec::Vec;
use miniflow_base::{Bounds, Vec2};

/// Children of a node.
const BRANCHING: usize = 8;

/// Parts in the order in which they were added, under a tree of boxes.
///
/// Box `i` of the first level is around parts `8i..8i + 8`, box `i` of each further level is
/// around those boxes of the level before, and the last level has one box. Searches are quick
/// where parts that are added together lie together.
#[derive(Clone, Default, miniflow_base::Data)]
#[doc(hidden)]
pub struct Tree {
    pub(super) parts: Vec<Part>,
    levels: Vec<Vec<Bounds>>,
}

impl Tree {
    /// Brings the boxes up to date after the parts from `first` on have changed.
    pub(super) fn refit(&mut self, mut first: usize) {
        let (mut count, mut depth) = (self.parts.len(), 0);
        while count > 1 || (count == 1 && depth == 0) {
            if depth == self.levels.len() {
                self.levels.push(Vec::new());
                first = 0;
            }
            let (below, level) = self.levels.split_at_mut(depth);
            let child = |i: usize| below.last().map_or_else(|| self.parts[i].bounds(), |it| it[i]);
            let node = |i| {
                (i * BRANCHING..count.min(i * BRANCHING + BRANCHING))
                    .map(child)
                    .reduce(Bounds::union)
            };
            first /= BRANCHING;
            level[0].truncate(first);
            level[0].extend((first..count.div_ceil(BRANCHING)).filter_map(node));
            (count, depth) = (count.div_ceil(BRANCHING), depth + 1);
        }
        self.levels.truncate(depth);
    }

    /// Gives `visit` the index of each part that meets the area.
    #[inline]
    pub(super) fn search(&self, area: Bounds, mut visit: impl FnMut(usize)) {
        if self.levels.last().is_some_and(|top| boxes_overlap(top[0], area)) {
            self.search_under(self.levels.len() - 1, 0, area, &mut visit);
        }
    }

    fn search_under(&self, depth: usize, node: usize, area: Bounds, visit: &mut impl FnMut(usize)) {
        let children = |count: usize| node * BRANCHING..count.min(node * BRANCHING + BRANCHING);
        let Some(depth) = depth.checked_sub(1) else {
            let near =
                children(self.parts.len()).filter(|&i| boxes_overlap(self.parts[i].bounds(), area));
            return near.for_each(visit);
        };
        let level = &self.levels[depth];
        for child in children(level.len()).filter(|&child| boxes_overlap(level[child], area)) {
            self.search_under(depth, child, area, visit);
        }
    }
}

/// Orders things so that those near each other in the list are near each other in space.
pub(super) fn cluster<T>(things: &mut [(Vec2, T)]) {
    let Some(bounds) = Bounds::from_points(things.iter().map(|thing| thing.0)) else { return };
    if things.len() > BRANCHING {
        let key = |at: Vec2| if bounds.size().x > bounds.size().y { at.x } else { at.y };
        miniflow_base::sort::stable_by(things, |a, b| key(a.0).total_cmp(&key(b.0)));
        let (near, far) = things.split_at_mut(things.len().next_power_of_two() / 2);
        cluster(near);
        cluster(far);
    }
}
