//! Finds all the places that a body can walk to, by the steps of the path search.

use super::path::{DEFAULT_GRID, Terrain};
use super::{Body, Space};
use alloc::collections::{BTreeMap, VecDeque};
use miniflow_base::{Bounds, Vec2};
use miniflow_level::level::Grid;

/// Places after which a flood gives up: those of a map of 1024 × 1024 cells.
const MAX_PLACES: usize = 1 << 20;

/// A place where the body can stand.
#[doc(hidden)]
pub struct ReachablePoint<'a> {
    terrain: &'a Terrain<'a>,
    point: Vec2,
    /// Pixels from here within which a straight walk is tried.
    stride: f32,
}

impl ReachablePoint<'_> {
    /// An area that it [can overlap](Self::can_overlap) reaches into this box.
    #[doc(hidden)]
    pub fn surroundings(&self) -> Bounds {
        let extent = self.terrain.hull.extent();
        Bounds::new(self.point - extent, self.point + extent).grow(self.stride + 1.0)
    }

    /// Whether the body overlaps an area here, or after a short walk toward it.
    #[doc(hidden)]
    pub fn can_overlap(&self, area: Bounds) -> bool {
        let Terrain { walls, hull, .. } = *self.terrain;
        let wanted = Bounds::new(area.min - hull.extent(), area.max + hull.extent());
        let nearest = self.point.clamp(wanted.min, wanted.max);
        nearest.distance(self.point) <= self.stride
            && [self.point.clamp(area.min, area.max), area.center()].into_iter().any(|goal| {
                let hit = walls.cast(hull, self.point, goal - self.point).hit;
                let stop = self.point.lerp(goal, hit.map_or(1.0, |hit| hit.time.clamp(0.0, 1.0)));
                let gaps = (stop - wanted.min).min(wanted.max - stop);
                gaps.x.min(gaps.y) > 0.0 || stop == goal
            })
    }
}

impl Space<'_> {
    /// Visits each place within `limit` that a body can walk to from the `starts`, until `visit`
    /// returns false. The places are the level's cells, or `step` pixels apart. It returns false
    /// if there are too many.
    #[doc(hidden)]
    pub fn flood(
        self,
        body: Body,
        starts: &[Vec2],
        step: Option<Vec2>,
        limit: Bounds,
        mut visit: impl FnMut(&ReachablePoint) -> bool,
    ) -> bool {
        let walls = self.walls();
        let own = |step: Vec2| Grid::orthogonal(step.x as _, step.y as _);
        let grid = &step.map(own).or(walls.level().map(|it| it.grid)).unwrap_or(DEFAULT_GRID);
        let terrain = &Terrain { walls, grid, hull: body.collider.hull(Vec2::ONE) };
        let stride = grid.cell_size().length();
        let starts =
            starts.iter().filter_map(|start| walls.free_spot(terrain.hull, *start, stride));
        let mut open: VecDeque<_> = starts.collect();
        // For each cell that has been looked at, where the body stands in it, until it has.
        let mut waiting = BTreeMap::new();
        while let Some(point) = open.pop_front().filter(|_| waiting.len() <= MAX_PLACES) {
            if !visit(&ReachablePoint { terrain, point, stride }) {
                return true;
            }
            let cell = grid.cell_at(point);
            for next in terrain.neighbors(cell).into_iter().chain([cell]) {
                let find = || terrain.point(next).filter(|it| limit.contains(*it));
                let place = waiting.entry(next).or_insert_with(find);
                open.extend(place.take_if(|to| terrain.step(point, *to).is_some()));
            }
        }
        waiting.len() <= MAX_PLACES
    }
}
