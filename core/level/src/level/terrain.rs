//! Tiled's Wang sets, and painting with them.

use super::{Cell, Level, Orientation};
use alloc::{string::String, vec::Vec};
use miniflow_base::{Data, Error};

/// The terrain at a tile's top, top right, right and so on clockwise, from 1. 0 is none.
pub(super) type WangId = [u8; 8];

/// From a cell to its neighbour at each index of a [`WangId`].
const AROUND: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Which indices of a [`WangId`] a set uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WangKind {
    Mixed,
    Corner,
    Edge,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct WangTile {
    /// Its id within the tileset, with the bits of a flip.
    pub(super) cell: u32,
    pub(super) wang_id: WangId,
    /// The highest of its terrains, which in an edge or mixed set is that of its cell.
    pub(super) terrain: u8,
    pub(super) probability: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WangSet {
    pub(super) kind: WangKind,
    pub(super) terrains: Vec<String>,
    /// By rising `cell`, with each flip that the tileset allows.
    pub(super) tiles: Vec<WangTile>,
}

/// A tile's terrains once it is flipped as a cell's bits say.
pub(super) fn flipped(mut wang_id: WangId, cell: Cell) -> WangId {
    // Each flip is a reflection of the ring, which takes index `i` to `sum - i`.
    for (bit, sum) in [(Cell::FLIP_DIAGONAL, 6), (Cell::FLIP_X, 8), (Cell::FLIP_Y, 4)] {
        if cell.has(bit) {
            wang_id = core::array::from_fn(|index| wang_id[(sum + 8 - index) % 8]);
        }
    }
    wang_id
}

/// The cells of one layer, to paint on.
#[doc(hidden)]
pub trait Cells {
    fn get(&self, x: i32, y: i32) -> Cell;
    fn set(&mut self, x: i32, y: i32, cell: Cell);
}

/// One terrain of a level, or its eraser.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct TerrainBrush<'a> {
    level: &'a Level,
    set: &'a WangSet,
    first_gid: u32,
    terrain: u8,
}

impl Level {
    /// The brush for the first terrain of this name in the level's tilesets.
    #[doc(hidden)]
    pub fn terrain_brush(&self, name: &str) -> Result<TerrainBrush<'_>, Error> {
        let sets = || {
            self.tilesets
                .iter()
                .flat_map(|tileset| tileset.wang_sets.iter().map(|it| (tileset.first_gid, it)))
        };
        let readable =
            || sets().filter_map(|(first_gid, set)| Some((first_gid, set.as_ref().ok()?)));
        let brush = readable().find_map(|(first_gid, set)| {
            let terrain = set.terrains.iter().position(|known| known == name)? as u8 + 1;
            Some(TerrainBrush { level: self, set, first_gid, terrain })
        });
        let error = match (brush, self.grid.orientation) {
            (Some(brush), Orientation::Orthogonal | Orientation::Isometric) => return Ok(brush),
            (Some(_), _) => Error::new("terrain is painted only on orthogonal and isometric maps"),
            (None, _) => sets().find_map(|(_, set)| set.clone().err()).unwrap_or_else(|| {
                Error::unknown("terrain", name, readable().flat_map(|(_, set)| &set.terrains))
            }),
        };
        Err(error.in_file(self.path()))
    }

    /// Fails if a cell is outside a map that is not infinite.
    #[doc(hidden)]
    pub fn check_inside(&self, x: i32, y: i32) -> Result<(), Error> {
        let (columns, rows) = (self.grid.width, self.grid.height);
        let problem = format_args!("a cell is outside the map, of {columns} × {rows}");
        if self.has_cell(x, y) { Ok(()) } else { Err(Error::new(problem).in_file(self.path())) }
    }

    fn has_cell(&self, x: i32, y: i32) -> bool {
        let limit = super::limits::CELL_POSITION.unsigned_abs();
        match self.grid.infinite {
            true => x.unsigned_abs() <= limit && y.unsigned_abs() <= limit,
            false => (x as u32) < self.grid.width && (y as u32) < self.grid.height,
        }
    }
}

impl TerrainBrush<'_> {
    /// The brush that takes this set's terrain away.
    #[doc(hidden)]
    pub fn eraser(self) -> Self {
        Self { terrain: 0, ..self }
    }

    /// Paints a cell, which is in the map, and fits its neighbours to it.
    ///
    /// In a corner set the cell's four corners get the terrain, so it spills into the neighbours. In
    /// an edge or mixed set a cell is of one terrain, and each edge and corner is the lowest of the
    /// terrains of the cells that share it.
    #[doc(hidden)]
    pub fn paint(self, cells: &mut impl Cells, x: i32, y: i32) {
        let neighbours =
            AROUND.into_iter().map(|(across, down)| (x + across, y + down)).enumerate();
        let neighbours = neighbours.filter(|(_, (x, y))| self.level.has_cell(*x, *y));
        if self.set.kind == WangKind::Corner {
            self.fit(cells, (x, y), [self.terrain; 8], None);
            for (index, at) in neighbours {
                let Some(mut wanted) = self.wang_id(cells.get(at.0, at.1)) else { continue };
                // The corner that faces the painted cell, or the two beside that edge.
                let facing = index + 4;
                for corner in if index % 2 == 1 { [facing; 2] } else { [facing - 1, facing + 1] } {
                    wanted[corner % 8] = self.terrain;
                }
                self.fit(cells, at, wanted, None);
            }
            return;
        }
        self.fit_cell(cells, (x, y), self.terrain);
        for (_, at) in neighbours {
            if let Some(tile) = self.tile(cells.get(at.0, at.1)) {
                self.fit_cell(cells, at, tile.terrain);
            }
        }
    }

    fn fit_cell(self, cells: &mut impl Cells, (x, y): (i32, i32), own: u8) {
        // Beyond the map's edge the terrain goes on.
        let beside = AROUND.map(|(across, down)| match self.level.has_cell(x + across, y + down) {
            true => self.tile(cells.get(x + across, y + down)).map_or(0, |it| it.terrain).min(own),
            false => own,
        });
        let wanted = core::array::from_fn(|index| match index % 2 {
            0 => beside[index],
            _ => beside[index - 1].min(beside[index]).min(beside[(index + 1) % 8]),
        });
        self.fit(cells, (x, y), wanted, Some(own));
    }

    /// Gives a cell the tile that is most like `wanted`, among those of one `terrain` if it has one.
    /// Where several are alike the place decides, so that the order of painting does not.
    fn fit(self, cells: &mut impl Cells, (x, y): (i32, i32), wanted: WangId, terrain: Option<u8>) {
        let used = match self.set.kind {
            WangKind::Mixed => (0..8).step_by(1),
            WangKind::Corner => (1..8).step_by(2),
            WangKind::Edge => (0..8).step_by(2),
        };
        // An edge that is wrong shows more than a corner.
        let errors = |it: WangId| -> usize {
            used.clone().filter(|i| it[*i] != wanted[*i]).map(|i| 3 - i % 2 * 2).sum()
        };
        let old = cells.get(x, y);
        if terrain.map_or(errors([0; 8]) == 0, |it| it == 0) {
            return if old != Cell::EMPTY {
                cells.set(x, y, Cell::EMPTY)
            };
        }
        let is_allowed = |tile: &&WangTile| terrain.is_none_or(|it| it == tile.terrain);
        if self
            .tile(old)
            .filter(is_allowed)
            .and(self.wang_id(old))
            .is_some_and(|it| errors(it) == 0)
        {
            return;
        }
        let allowed = || self.set.tiles.iter().filter(is_allowed);
        let least = allowed().map(|tile| errors(tile.wang_id)).min();
        let best = || allowed().filter(|tile| Some(errors(tile.wang_id)) == least);
        let share = ((x, y).state_hash() >> 40) as f32 / (1 << 24) as f32;
        let mut left = share * best().map(|tile| tile.probability).sum::<f32>();
        let chosen = best().find(|tile| {
            left -= tile.probability;
            left < 0.0
        });
        if let Some(tile) = chosen.or_else(|| best().next()) {
            cells.set(x, y, Cell(tile.cell + self.first_gid));
        }
    }

    /// A cell's tile before it is flipped, if that is of this set.
    fn tile(&self, cell: Cell) -> Option<&WangTile> {
        let id = cell.gid().checked_sub(self.first_gid)?;
        self.set.tiles.get(self.set.tiles.binary_search_by_key(&id, |tile| tile.cell).ok()?)
    }

    /// A cell's terrains, unless it has a tile that is not of this set.
    fn wang_id(self, cell: Cell) -> Option<WangId> {
        if cell.is_empty() { Some([0; 8]) } else { Some(flipped(self.tile(cell)?.wang_id, cell)) }
    }
}
