//! The walls that tiles make. Cells are read from the level, so a map's size costs nothing here.

use super::objects::is_marked;
use super::part::{Part, add_object, add_outline};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use miniflow_base::{Bounds, Vec2};
use miniflow_level::level::{Cell, Level, LevelChanges, Orientation, Shape, Tile, Tileset};

/// Global ids below this are looked up in a table. A collection's ids can be far larger.
const DIRECT_IDS: u32 = 1 << 16;
/// The ways in which a tile can be flipped and turned: the top four bits of a cell.
const FLIPS: u32 = 16;

/// The parts of each tile that has any, in each of its flips, from the corner of its cell.
pub(super) struct TileShapes {
    /// For each global id, 1 more than its place in `gids`, or 0.
    direct: Vec<u32>,
    gids: Vec<u32>,
    /// For each of `gids` and each flip, its parts.
    spans: Vec<Range<u32>>,
    whole_cell: Range<u32>,
    parts: Vec<Part>,
}

/// A tile layer as it is in play. `cells` and `reach` may be larger than they need to be.
#[derive(Clone, Copy)]
pub(super) struct WallLayer {
    pub(super) index: usize,
    pub(super) offset: Vec2,
    pub(super) one_way: bool,
    solid: bool,
    changed: bool,
    /// The first column and row that may hold a wall, then the last.
    cells: [i32; 4],
    /// The box around the parts of its tiles, from the corner of a cell.
    reach: Bounds,
}

impl TileShapes {
    pub(super) fn new(level: &Level) -> Self {
        let corner = level.grid.cell_bounds(0, 0).min;
        let outline: Vec<_> = level.grid.cell_outline(0, 0).iter().map(|it| *it - corner).collect();
        let mut parts = Vec::new();
        add_outline(&mut parts, &outline, true, Part::default());
        let whole_cell = 0..parts.len() as u32;
        let mut shapes = Self { direct: vec![], gids: vec![], spans: vec![], whole_cell, parts };
        for tileset in &level.tilesets {
            for tile in &tileset.tiles {
                shapes.add(level, tileset, tile, &outline);
            }
        }
        shapes
    }

    fn add(&mut self, level: &Level, tileset: &Tileset, tile: &Tile, outline: &[Vec2]) {
        let one_way = tile.properties.is_on("one_way");
        let has_shapes = tile.shapes.iter().any(|shape| shape.shape != Shape::Point);
        let gid = tileset.first_gid.saturating_add(tile.id);
        // A tileset's ids may run into those of the next, which then has them.
        let is_reached = || level.tile(Cell(gid)).is_some_and(|found| core::ptr::eq(found.1, tile));
        if !(has_shapes || one_way || tile.properties.is_on("solid")) || !is_reached() {
            return;
        }
        let model = Part { one_way, ..Part::default() };
        let corner = level.grid.cell_bounds(0, 0).min;
        for flip in 0..FLIPS {
            let first = self.parts.len() as u32;
            match level.place_cell(0, 0, Cell(gid | flip << 28)).filter(|_| has_shapes) {
                Some(placement) => tileset
                    .shapes(tile, placement.moved(-corner))
                    .filter(|(shape, _)| shape.shape != Shape::Point)
                    .for_each(|(shape, place)| add_object(&mut self.parts, shape, place, model)),
                None => add_outline(&mut self.parts, outline, true, model),
            }
            self.spans.push(first..self.parts.len() as u32);
        }
        self.gids.push(gid);
        if gid < DIRECT_IDS {
            self.direct.resize(gid as usize, 0);
            self.direct.push(self.gids.len() as u32);
        }
    }

    #[inline]
    fn parts(&self, cell: Cell, solid: bool) -> &[Part] {
        let place = match cell.gid() {
            0 => return &[],
            gid @ ..DIRECT_IDS => self.direct.get(gid as usize).and_then(|it| it.checked_sub(1)),
            gid => self.gids.binary_search(&gid).ok().map(|place| place as u32),
        };
        let span = match place {
            Some(place) => &self.spans[(place * FLIPS + (cell.0 >> 28)) as usize],
            None if solid => &self.whole_cell,
            None => return &[],
        };
        &self.parts[span.start as usize..span.end as usize]
    }
}

impl WallLayer {
    /// A layer with no walls yet.
    pub(super) fn new(level: &Level, index: usize) -> Self {
        let layer = &level.layers[index];
        let one_way = is_marked(level, layer, "one_way");
        Self {
            index,
            offset: layer.offset,
            one_way,
            solid: one_way || is_marked(level, layer, "solid"),
            changed: false,
            cells: [i32::MAX, i32::MAX, i32::MIN, i32::MIN],
            reach: Bounds::new(Vec2::splat(f32::MAX), Vec2::splat(f32::MIN)),
        }
    }

    /// The layer as its file has it, if that makes any wall.
    pub(super) fn read(level: &Level, index: usize, shapes: &TileShapes) -> Option<Self> {
        let (tiles, mut layer) = (level.layers[index].tiles()?, Self::new(level, index));
        let [left, top, right, bottom] = tiles.extent()?;
        layer.cells = [left, top, right - 1, bottom - 1];
        if shapes.gids.is_empty() {
            layer.reach = Bounds::new(Vec2::ZERO, level.grid.cell_size());
            return layer.solid.then_some(layer);
        }
        for block in tiles.blocks() {
            for run in block.cells.chunk_by(|a, b| a == b) {
                layer.grow_reach(Cell(run[0]), shapes);
            }
        }
        (layer.reach.min.x <= layer.reach.max.x).then_some(layer)
    }

    fn grow_reach(&mut self, cell: Cell, shapes: &TileShapes) {
        let parts = shapes.parts(cell, self.solid).iter();
        self.reach = parts.map(Part::bounds).fold(self.reach, Bounds::union);
    }

    pub(super) fn note_change(&mut self, x: i32, y: i32, cell: Cell, shapes: &TileShapes) {
        let [left, top, right, bottom] = self.cells;
        self.cells = [left.min(x), top.min(y), right.max(x), bottom.max(y)];
        self.changed = true;
        self.grow_reach(cell, shapes);
    }

    /// A box around all its walls.
    pub(super) fn bounds(&self, level: &Level) -> Bounds {
        let [left, top, right, bottom] = self.cells;
        let ends = [left, top, right.saturating_add(1), bottom.saturating_add(1)];
        let cells = level.grid.area_bounds(ends).moved(self.offset);
        Bounds::new(cells.min + self.reach.min, cells.max + self.reach.max)
    }

    /// Gives `visit` the parts, and the corner, of each cell that may reach into the area.
    #[inline]
    pub(super) fn search(
        &self,
        (level, shapes, changes): (&Level, &TileShapes, &LevelChanges),
        area: Bounds,
        mut visit: impl FnMut(&[Part], Vec2),
    ) {
        let Some(tiles) = level.layers[self.index].tiles() else { return };
        let corners = Bounds::new(area.min - self.reach.max, area.max - self.reach.min);
        let [left, top, right, bottom] = cells_with_corners_in(level, corners.moved(-self.offset));
        let columns = left.max(self.cells[0])..right.min(self.cells[2]).saturating_add(1);
        for y in top.max(self.cells[1])..bottom.min(self.cells[3]).saturating_add(1) {
            for x in columns.clone() {
                let changed = if self.changed { changes.cell(self.index, x, y) } else { None };
                let parts = shapes.parts(changed.unwrap_or_else(|| tiles.cell(x, y)), self.solid);
                if !parts.is_empty() {
                    visit(parts, level.grid.cell_bounds(x, y).min + self.offset);
                }
            }
        }
    }
}

/// The first column and row, then the last, around the cells whose top left corners are in an area.
#[inline]
fn cells_with_corners_in(level: &Level, area: Bounds) -> [i32; 4] {
    let grid = &level.grid;
    if grid.orientation == Orientation::Orthogonal {
        let size = Vec2::new(grid.tile_width as f32, grid.tile_height as f32);
        let (first, last) = ((area.min / size).ceil(), (area.max / size).floor());
        return [first.x as i32, first.y as i32, last.x as i32, last.y as i32];
    }
    let cells = area.moved(grid.cell_size() * 0.5).corners().map(|corner| grid.cell_at(corner));
    let slack = i32::from(grid.stagger().is_some());
    cells.into_iter().fold(
        [i32::MAX, i32::MAX, i32::MIN, i32::MIN],
        |[left, top, right, bottom], (x, y)| {
            let (before, after) =
                (|it: i32| it.saturating_sub(slack), |it: i32| it.saturating_add(slack));
            [left.min(before(x)), top.min(before(y)), right.max(after(x)), bottom.max(after(y))]
        },
    )
}
