//! A* over a level's cells. A step from cell to cell counts only if the body can make it, so thin
//! walls, shaped tiles and every orientation need no rules of their own.

use super::shape::Hull;
use super::walls::Walls;
use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;
use miniflow_base::{
    Vec2,
    math::{max, min},
};
use miniflow_level::level::{Axis, Grid, Orientation};
use smallvec::SmallVec;

/// The cells of a scene that has no level.
pub(super) const DEFAULT_GRID: Grid = Grid::orthogonal(16, 16);
/// The parent of a cell that is reached straight from the start.
const START: u32 = u32::MAX;

type Cell = (i32, i32);

#[derive(Clone, Copy)]
struct Node {
    cell: Cell,
    /// Where the body stands in the cell, if it can.
    point: Option<Vec2>,
    /// Pixels from the start.
    cost: f32,
    parent: u32,
    /// A turn on the way from the parent.
    corner: Option<Vec2>,
    done: bool,
}

/// The memory of a search, which is not state.
#[derive(Default)]
pub(super) struct Search {
    nodes: Vec<Node>,
    /// An open-addressed table from cell to 1 more than its node. Its length is a power of two.
    table: Vec<u32>,
    /// The bits of the estimated length of the way through a node and of the rest of that way,
    /// which sort as the numbers do, and the node.
    open: BinaryHeap<Reverse<(u32, u32, u32)>>,
}

pub(super) struct Terrain<'a> {
    pub(super) walls: &'a Walls,
    pub(super) grid: &'a Grid,
    pub(super) hull: Hull,
}

impl Terrain<'_> {
    /// The middle of a cell, or a place beside it if a wall leaves too little room there.
    pub(super) fn point(&self, cell: Cell) -> Option<Vec2> {
        let bounds = self.grid.cell_bounds(cell.0, cell.1);
        self.walls.depenetrate(self.hull, bounds.center()).filter(|point| bounds.contains(*point))
    }

    fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let cast = self.walls.cast(self.hull, from, to - from);
        !cast.is_embedded && cast.hit.is_none_or(|hit| hit.time > 1.0)
    }

    /// The length of a step, and its turn if it needs one: places that walls have moved off the
    /// middle of their cells may have a corner between them.
    pub(super) fn step(&self, from: Vec2, to: Vec2) -> Option<(f32, Option<Vec2>)> {
        if self.is_clear(from, to) {
            return Some((from.distance(to), None));
        }
        let is_middle = |point| {
            let (x, y) = self.grid.cell_at(point);
            self.grid.cell_bounds(x, y).center() == point
        };
        if is_middle(from) && is_middle(to) {
            return None;
        }
        let mut corners = [Vec2::new(to.x, from.y), Vec2::new(from.x, to.y)].into_iter();
        let corner = corners.find(|it| self.is_clear(from, *it) && self.is_clear(*it, to))?;
        Some((from.distance(corner) + corner.distance(to), Some(corner)))
    }

    pub(super) fn neighbors(&self, (x, y): Cell) -> SmallVec<[Cell; 8]> {
        let moved = |(dx, dy): Cell| (x.saturating_add(dx), y.saturating_add(dy));
        let Some(stagger) = self.grid.stagger() else {
            return [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)]
                .map(moved)
                .into();
        };
        let aside = if stagger.shifts(x, y) { 1 } else { -1 };
        let steps = [(1, 0), (-1, 0), (0, 1), (0, -1), (aside, 1), (aside, -1), (0, 2), (0, -2)];
        let count = if stagger.side > 0 { 6 } else { 8 };
        let turned = |&(a, b): &Cell| if stagger.axis == Axis::Y { (a, b) } else { (b, a) };
        steps[..count].iter().map(turned).map(moved).collect()
    }

    /// About as far as it is with no walls, and no farther.
    fn estimate(&self, from: Vec2, to: Vec2) -> f32 {
        let (grid, Vec2 { x, y }) = (self.grid, (to - from).abs());
        if grid.orientation == Orientation::Orthogonal && grid.tile_width == grid.tile_height {
            max(x, y) + min(x, y) * (core::f32::consts::SQRT_2 - 1.0)
        } else {
            from.distance(to)
        }
    }
}

impl Search {
    pub(super) fn find(
        &mut self,
        walls: &Walls,
        hull: Hull,
        ends: [Vec2; 2],
        limit: u32,
        path: &mut Vec<Vec2>,
    ) {
        let grid = walls.level().map_or(&DEFAULT_GRID, |level| &level.grid);
        let terrain = Terrain { walls, grid, hull };
        let reach = grid.cell_size().length() + hull.extent().length();
        let [Some(from), Some(to)] = ends.map(|end| walls.free_spot(hull, end, reach)) else {
            return;
        };
        let (first, last) = (grid.cell_at(from), grid.cell_at(to));
        let around_goal = terrain.neighbors(last);
        let is_near = |cell| cell == last || around_goal.contains(&cell);
        if is_near(first) && terrain.is_clear(from, to) {
            return path.push(to);
        }
        self.clear();
        for cell in core::iter::once(first).chain(terrain.neighbors(first)) {
            self.reach(&terrain, cell, (START, from, 0.0), to);
        }
        while let Some(Reverse((_, _, index))) =
            self.open.pop().filter(|_| self.nodes.len() <= limit as usize)
        {
            let node = &mut self.nodes[index as usize];
            let Node { cell, point: Some(point), cost, done: false, .. } = *node else { continue };
            node.done = true;
            if is_near(cell) && terrain.is_clear(point, to) {
                return self.trace(index, to, path);
            }
            for next in terrain.neighbors(cell) {
                self.reach(&terrain, next, (index, point, cost), to);
            }
        }
    }

    /// Takes a step into a cell, if that is possible and the best way there so far.
    fn reach(
        &mut self,
        terrain: &Terrain,
        cell: Cell,
        (parent, from, cost): (u32, Vec2, f32),
        goal: Vec2,
    ) {
        let index = self.node(terrain, cell);
        let node = &mut self.nodes[index];
        let Some(point) = node.point.filter(|point| !node.done && *point != from) else { return };
        if cost + from.distance(point) >= node.cost {
            return;
        }
        let Some((length, corner)) = terrain.step(from, point) else { return };
        let cost = cost + length;
        if cost < node.cost {
            (node.cost, node.parent, node.corner) = (cost, parent, corner);
            let rest = terrain.estimate(point, goal);
            self.open.push(Reverse(((cost + rest).to_bits(), rest.to_bits(), index as u32)));
        }
    }

    fn trace(&self, mut index: u32, goal: Vec2, path: &mut Vec<Vec2>) {
        path.push(goal);
        while let Some(node) = self.nodes.get(index as usize) {
            path.extend(node.point.filter(|point| *point != goal));
            path.extend(node.corner);
            index = node.parent;
        }
        path.reverse();
    }

    /// Empties the table newest first, which leaves the way to each older entry whole.
    fn clear(&mut self) {
        while let Some(node) = self.nodes.last() {
            let slot = self.slot(node.cell);
            self.table[slot] = 0;
            self.nodes.pop();
        }
        self.open.clear();
    }

    fn node(&mut self, terrain: &Terrain, cell: Cell) -> usize {
        if self.nodes.len() * 2 >= self.table.len() {
            let size = (self.table.len() * 2).max(1024);
            self.table.clear();
            self.table.resize(size, 0);
            for index in 0..self.nodes.len() {
                let slot = self.slot(self.nodes[index].cell);
                self.table[slot] = index as u32 + 1;
            }
        }
        let slot = self.slot(cell);
        if self.table[slot] == 0 {
            let point = terrain.point(cell);
            self.nodes.push(Node {
                cell,
                point,
                cost: f32::MAX,
                parent: START,
                corner: None,
                done: false,
            });
            self.table[slot] = self.nodes.len() as u32;
        }
        self.table[slot] as usize - 1
    }

    /// Where a cell is in the table, or would be put.
    fn slot(&self, cell: Cell) -> usize {
        let mask = self.table.len() - 1;
        let mut slot = miniflow_base::Data::state_hash(&cell) as usize & mask;
        while self.table[slot] != 0 && self.nodes[self.table[slot] as usize - 1].cell != cell {
            slot = (slot + 1) & mask;
        }
        slot
    }
}
