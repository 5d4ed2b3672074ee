//! Reading and changing the map's tiles, by the names of layers.

use crate::level::{Cell, Cells, Level, Tile};
use crate::physics::Walls;
use crate::{Cx, Error, Game, Vec2};
use alloc::sync::Arc;

/// A layer of the map in play.
struct Layer<'a>(&'a mut Walls, usize);

impl Cells for Layer<'_> {
    fn get(&self, x: i32, y: i32) -> Cell {
        self.0.cell(self.1, x, y)
    }

    fn set(&mut self, x: i32, y: i32, cell: Cell) {
        self.0.set_cell(self.1, x, y, cell);
    }
}

/// Tiles. It is a warning if the scene has no map, or that has no such tile layer, tile or terrain.
impl<G: Game> Cx<'_, G> {
    /// The column and row at a point of a tile layer.
    pub fn cell_at(&self, layer: &str, point: Vec2) -> Option<(i32, i32)> {
        let (level, index) = self.tile_layer(layer)?;
        point.is_finite().then(|| level.grid.cell_at(point - level.layers[index].offset))
    }

    /// The tile that a layer now has at a point, with its class and properties.
    pub fn tile_at(&self, layer: &str, point: Vec2) -> Option<&Tile> {
        let ((level, index), (x, y)) = (self.tile_layer(layer)?, self.cell_at(layer, point)?);
        level.tile(self.storage.walls.cell(index, x, y)).map(|(_, tile)| tile)
    }

    /// Puts a tile into a cell, or empties it, for both picture and collision.
    pub fn set_cell(&mut self, layer: &str, x: i32, y: i32, cell: Cell) {
        if let Some((_, index)) = self.tile_layer(layer) {
            self.storage.walls.set_cell(index, x, y, cell);
        }
    }

    /// Paints a cell with a terrain of the tilesets' Wang sets, and fits the tiles around it.
    pub fn paint_terrain(&mut self, layer: &str, x: i32, y: i32, terrain: &str) {
        self.apply_brush(layer, (x, y), terrain, false);
    }

    /// Takes a terrain out of a cell, and fits the tiles around it.
    pub fn erase_terrain(&mut self, layer: &str, x: i32, y: i32, terrain: &str) {
        self.apply_brush(layer, (x, y), terrain, true);
    }

    fn apply_brush(&mut self, layer: &str, (x, y): (i32, i32), terrain: &str, erases: bool) {
        let Some((level, index)) = self.tile_layer(layer).map(|it| (it.0.clone(), it.1)) else {
            return;
        };
        match level.check_inside(x, y).and_then(|()| level.terrain_brush(terrain)) {
            Ok(brush) => {
                let brush = if erases { brush.eraser() } else { brush };
                brush.paint(&mut Layer(&mut self.storage.walls, index), x, y);
            }
            Err(error) => self.warn(error),
        }
    }

    fn tile_layer(&self, name: &str) -> Option<(&Arc<Level>, usize)> {
        let walls = &self.storage.walls;
        let no_map = || Error::new(format_args!("this scene has no map, and so no layer {name:?}"));
        let found = walls.level().ok_or_else(no_map).and_then(|it| Ok((it, it.tile_layer(name)?)));
        found.map_err(|error| walls.note_mistake(error)).ok()
    }
}
