//! Tile layers: their cells go to the GPU a chunk at a time, when first near the screen, and each
//! frame only says which strips of them to draw.

use crate::atlas::Atlas;
use crate::level_cache::{LevelCache, covered, in_cell};
use crate::lines::{CellBox, Line, cells_near, for_each_line};
use crate::pictures::PictureTable;
use crate::tint::layer_tint;
use miniflow_base::{Bounds, Color, Data, Vec2};
use miniflow_frame::frame::LevelChanges;
use miniflow_level::level::{Cell, Orientation};
use std::{collections::HashMap, ops::Range};

/// Cells along a chunk's side, and the most in a strip.
pub(crate) const CHUNK: i32 = 16;
const CHUNK_CELLS: usize = (CHUNK * CHUNK) as usize;
/// So many chunks, half a MiB of cells, are kept however few of them are in sight.
const CHUNKS_KEPT: usize = 512;

/// Cells in a straight line within one chunk: one instance, of [`CHUNK`] quads.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Strip {
    /// The first cell's top left corner.
    corner: Vec2,
    step: Vec2,
    /// The first cell's place in [`TileCache::cells`].
    index: i32,
    stride: i32,
    count: i32,
    tint: Color,
    material: u32,
    padding: [u32; 3],
}

/// The strips at one height on the screen.
pub(crate) struct Row {
    pub strips: Range<u32>,
    /// Entities whose feet are above this are behind the row.
    pub foot: f32,
    /// Whether it needs the shader that looks up pieces.
    pub is_split: bool,
}

#[derive(Default)]
struct Chunk {
    /// Where its cells start. It has no room until it holds a tile.
    start: Option<usize>,
    pictures: Vec<u32>,
    /// What its tiles cover, from their cells' top left corners.
    reach: Option<Bounds>,
    loaded: bool,
    /// The last frame that drew from it, and whether any of its pictures was split then.
    drawn: u64,
    is_split: bool,
}

#[derive(Default)]
pub(crate) struct TileCache {
    /// The picture of each cell, chunk after chunk. The first four, which fill a texel, are for the
    /// quads past a strip's end.
    pub cells: Vec<u32>,
    /// From here on the GPU's copy of `cells` is out of date.
    pub changed_from: usize,
    pub strips: Vec<Strip>,
    chunks: HashMap<(usize, i32, i32), Chunk>,
    changes: LevelChanges,
    /// For each layer, the box around its changed cells.
    changed_extents: HashMap<usize, CellBox>,
    frame: u64,
    chunks_near: usize,
}

impl TileCache {
    pub(crate) fn new(pictures: &PictureTable) -> Self {
        Self { cells: vec![pictures.nothing(); 4], ..Self::default() }
    }

    /// Whether many chunks are kept and the last frame came near few of them.
    pub(crate) fn mostly_stale(&self) -> bool {
        self.chunks.len() > CHUNKS_KEPT.max(4 * self.chunks_near)
    }

    pub(crate) fn begin_frame(&mut self, changes: &LevelChanges) {
        (self.frame, self.chunks_near) = (self.frame + 1, 0);
        self.strips.clear();
        if self.changes == *changes {
            return;
        }
        for (layer, x, y, _) in self.changes.cells().chain(changes.cells()) {
            let differs = self.changes.cell(layer, x, y) != changes.cell(layer, x, y);
            if differs && let Some(chunk) = self.chunks.get_mut(&chunk_key(layer, x, y)) {
                chunk.loaded = false;
            }
            let extent = self.changed_extents.entry(layer).or_insert([x, y, x, y]);
            *extent = union(*extent, [x, y, x, y]);
        }
        self.changes.copy_from(changes);
    }

    /// Loads the chunks of a layer that are near `visible`, and tells what their tiles cover.
    pub(crate) fn load_near(
        &mut self,
        layer: usize,
        visible: Bounds,
        level_cache: &mut LevelCache,
        pictures: &mut PictureTable,
        atlas: &Atlas,
    ) -> Option<Bounds> {
        let corners = corners_that_reach(visible, level_cache.reach);
        let near = cells_near(&level_cache.level.grid, corners, self.extent(layer, level_cache)?);
        let [left, top, right, bottom] = near.map(|cell| cell.div_euclid(CHUNK));
        let mut reach = None;
        for key in (top..=bottom).flat_map(|y| (left..=right).map(move |x| (layer, x, y))) {
            self.chunks_near += 1;
            if !self.chunks.get(&key).is_some_and(|chunk| chunk.loaded) {
                self.load(key, level_cache, pictures, atlas);
            }
            reach = reach.into_iter().chain(self.chunks[&key].reach).reduce(Bounds::union);
        }
        let reach = reach?;
        Some(Bounds::new(
            reach.min.max(level_cache.reach.min),
            reach.max.min(level_cache.reach.max),
        ))
    }

    fn extent(&self, layer: usize, level_cache: &LevelCache) -> Option<CellBox> {
        let step = level_cache.level.grid.step();
        let changed = self.changed_extents.get(&layer).copied();
        let extent = level_cache.extents[layer].into_iter().chain(changed).reduce(union);
        extent.filter(|_| step.x > 0.0 && step.y > 0.0)
    }

    fn load(
        &mut self,
        key: (usize, i32, i32),
        level_cache: &mut LevelCache,
        pictures: &mut PictureTable,
        atlas: &Atlas,
    ) {
        let (level, (layer, column, row)) = (level_cache.level.clone(), key);
        let chunk = self.chunks.entry(key).or_default();
        *chunk = Chunk { start: chunk.start, loaded: true, ..Chunk::default() };
        let mut cells = [pictures.nothing(); CHUNK_CELLS];
        let mut last = (Cell::EMPTY, pictures.nothing());
        for (index, picture) in (0..).zip(&mut cells) {
            let (x, y) = (column * CHUNK + index % CHUNK, row * CHUNK + index / CHUNK);
            let in_file = || Some(level.layers[layer].tiles()?.cell(x, y));
            let cell = self.changes.cell(layer, x, y).or_else(in_file).unwrap_or_default();
            if cell.is_empty() {
                continue;
            }
            if cell != last.0 {
                last = (cell, level_cache.in_layer(cell, pictures, atlas));
            }
            *picture = last.1;
            if let Err(place) = chunk.pictures.binary_search(picture) {
                chunk.pictures.insert(place, *picture);
                let reach = in_cell(&level, cell).map(covered);
                chunk.reach = chunk.reach.into_iter().chain(reach).reduce(Bounds::union);
            }
        }
        if chunk.start.is_none() && chunk.reach.is_some() {
            chunk.start = Some(self.cells.len());
            self.cells.resize(self.cells.len() + CHUNK_CELLS, 0);
        }
        if let Some(start) = chunk.start {
            self.cells[start..][..CHUNK_CELLS].copy_from_slice(&cells);
            self.changed_from = self.changed_from.min(start);
        }
    }

    /// Adds the strips of a layer's cells whose top left corners are in `corners`, row by row.
    pub(crate) fn add_rows(
        &mut self,
        (layer, material): (usize, u32),
        corners: Bounds,
        level_cache: &LevelCache,
        pictures: &mut PictureTable,
        rows: &mut Vec<Row>,
    ) {
        let Some(extent) = self.extent(layer, level_cache) else { return };
        let (grid, looks) = (&level_cache.level.grid, &level_cache.level.layers[layer]);
        let tint = layer_tint(looks);
        for_each_line(grid, corners, extent, |mut line| {
            let cell = grid.cell_bounds(line.first[0], line.first[1]);
            let step =
                grid.cell_bounds(line.step[0], line.step[1]).min - grid.cell_bounds(0, 0).min;
            // What stands in a diamond or hexagon stands at its middle.
            let foot = match grid.orientation {
                Orientation::Orthogonal => cell.max.y,
                Orientation::Oblique(_) => cell.max.y - grid.skew().y.max(0.0),
                _ => cell.center().y,
            };
            let (first, mut is_split) = (self.strips.len() as u32, false);
            while line.count > 0 {
                let part = line.split_at_chunk_edge();
                let corner = grid.cell_bounds(part.first[0], part.first[1]).min;
                let stride = part.step[0] + part.step[1] * CHUNK;
                let strip = Strip {
                    corner,
                    step,
                    index: 0,
                    stride,
                    count: part.count,
                    tint,
                    material,
                    padding: [0; 3],
                };
                is_split |= self.add_strip(layer, part.first, strip, pictures);
            }
            let strips = first..self.strips.len() as u32;
            if !strips.is_empty() {
                rows.push(Row { strips, foot: foot + looks.offset.y, is_split });
            }
        });
    }

    /// Adds a strip without its empty ends. Tells whether its chunk has a picture that is split.
    fn add_strip(
        &mut self,
        layer: usize,
        [x, y]: [i32; 2],
        strip: Strip,
        pictures: &mut PictureTable,
    ) -> bool {
        let Some(chunk) = self.chunks.get_mut(&chunk_key(layer, x, y)) else { return false };
        let Some(start) = chunk.start else { return false };
        let index = start as i32 + x.rem_euclid(CHUNK) + y.rem_euclid(CHUNK) * CHUNK;
        let filled =
            |along: &i32| self.cells[(index + along * strip.stride) as usize] != pictures.nothing();
        let Some(first) = (0..strip.count).find(filled) else { return false };
        let last = (first..strip.count).rfind(filled).unwrap_or(first);
        let corner = strip.corner + strip.step * first as f32;
        self.strips.push(Strip {
            corner,
            index: index + first * strip.stride,
            count: last - first + 1,
            ..strip
        });
        if chunk.drawn != self.frame {
            chunk.drawn = self.frame;
            chunk.is_split =
                chunk.pictures.iter().any(|&picture| pictures.is_split[picture as usize]);
            chunk.pictures.iter().for_each(|&picture| pictures.used[picture as usize] = true);
        }
        chunk.is_split
    }
}

impl Line {
    /// Takes off the first cells, as far as they are in one chunk.
    fn split_at_chunk_edge(&mut self) -> Self {
        let room = |axis: usize| match (self.first[axis].rem_euclid(CHUNK), self.step[axis]) {
            (_, 0) => CHUNK,
            (at, step @ 1..) => (CHUNK - 1 - at) / step + 1,
            (at, step) => at / -step + 1,
        };
        let part = Self { count: self.count.min(room(0)).min(room(1)), ..*self };
        self.first = [0, 1].map(|axis| self.first[axis] + self.step[axis] * part.count);
        self.count -= part.count;
        part
    }
}

/// Where a cell's top left corner must be for a tile that covers `reach` of it to be `visible`.
pub(crate) fn corners_that_reach(visible: Bounds, reach: Bounds) -> Bounds {
    Bounds::new(visible.min - reach.max, visible.max - reach.min)
}

fn chunk_key(layer: usize, x: i32, y: i32) -> (usize, i32, i32) {
    (layer, x.div_euclid(CHUNK), y.div_euclid(CHUNK))
}

fn union(a: CellBox, b: CellBox) -> CellBox {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}
