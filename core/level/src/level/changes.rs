use crate::level::{Cell, Level};
use alloc::vec::Vec;
use miniflow_base::Data;

/// How a level in play differs from its file, which never changes.
///
/// Layers are named by their index in the level. Both lists are sorted, so equal changes are equal
/// data in whatever order they were made.
#[derive(Clone, Debug, Default, PartialEq, Data)]
pub struct LevelChanges {
    cells: Vec<ChangedCell>,
    layers: Vec<ChangedLayer>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
struct ChangedCell {
    layer: u32,
    x: i32,
    y: i32,
    gid: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
struct ChangedLayer {
    layer: u32,
    visible: bool,
}

impl LevelChanges {
    /// Puts a tile into a cell, or empties it.
    pub fn set_cell(&mut self, layer: usize, x: i32, y: i32, Cell(gid): Cell) {
        match self.find_cell(layer, x, y) {
            Ok(index) => self.cells[index].gid = gid,
            Err(index) => self.cells.insert(index, ChangedCell { layer: layer as u32, x, y, gid }),
        }
    }

    /// Gives a cell back the tile that the file has there.
    pub fn reset_cell(&mut self, layer: usize, x: i32, y: i32) {
        if let Ok(index) = self.find_cell(layer, x, y) {
            self.cells.remove(index);
        }
    }

    /// What a cell was changed to, if it was.
    #[inline]
    pub fn cell(&self, layer: usize, x: i32, y: i32) -> Option<Cell> {
        self.find_cell(layer, x, y).ok().map(|index| Cell(self.cells[index].gid))
    }

    /// Every changed cell, as layer, x, y and content.
    pub fn cells(&self) -> impl Iterator<Item = (usize, i32, i32, Cell)> {
        self.cells.iter().map(|cell| (cell.layer as usize, cell.x, cell.y, Cell(cell.gid)))
    }

    /// Shows or hides a layer, whatever the file says.
    pub fn set_visible(&mut self, layer: usize, visible: bool) {
        match self.find_layer(layer) {
            Ok(index) => self.layers[index].visible = visible,
            Err(index) => self.layers.insert(index, ChangedLayer { layer: layer as u32, visible }),
        }
    }

    /// Whether a layer was shown or hidden, if it was either.
    #[inline]
    #[doc(hidden)]
    pub fn visible(&self, layer: usize) -> Option<bool> {
        self.find_layer(layer).ok().map(|index| self.layers[index].visible)
    }

    /// Whether a layer and all its groups are shown now.
    #[inline]
    pub fn shows(&self, level: &Level, layer: usize) -> bool {
        let Some(found) = level.layers.get(layer) else { return false };
        self.visible(layer).unwrap_or(found.visible_itself)
            && found.parent.is_none_or(|parent| self.shows(level, parent))
    }

    /// Undoes all changes.
    pub fn clear(&mut self) {
        self.cells.clear();
        self.layers.clear();
    }

    #[inline]
    fn find_cell(&self, layer: usize, x: i32, y: i32) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&(layer, y, x), |c| (c.layer as usize, c.y, c.x))
    }

    #[inline]
    fn find_layer(&self, layer: usize) -> Result<usize, usize> {
        self.layers.binary_search_by_key(&layer, |changed| changed.layer as usize)
    }
}
