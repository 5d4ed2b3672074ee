use super::{Object, Properties};
use crate::level::Blend;
use alloc::{string::String, vec::Vec};
use miniflow_base::{Color, Vec2};

/// A layer, with the offset, opacity, tint, parallax and visibility of its groups folded in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Unique among the map's layers.
    pub id: u32,
    /// Its name, which need not be unique.
    pub name: String,
    /// Its class, or nothing.
    pub class: String,
    /// Its properties, over those of its class. Those of its groups are not among them.
    pub properties: Properties,
    /// The index in [`Level::layers`](super::Level::layers) of the group that holds it.
    pub parent: Option<usize>,
    /// Whether it and all its groups are shown.
    pub visible: bool,
    /// Whether it would be shown if all its groups were.
    pub visible_itself: bool,
    /// How far all that it holds is moved, in pixels.
    pub offset: Vec2,
    /// From 0 to 1. It applies to each tile, not to the flattened layer.
    pub opacity: f32,
    /// What its colours, alpha too, are multiplied by.
    pub tint: Color,
    /// How fast it scrolls: 1 with the camera, 0 not at all.
    pub parallax: Vec2,
    /// How it mixes with what is behind it. The reader refuses Tiled's other modes.
    pub blend: Blend,
    /// What it holds.
    pub content: LayerContent,
}

impl Layer {
    /// Its cells, if it is a tile layer.
    #[inline]
    pub fn tiles(&self) -> Option<&TileLayer> {
        match &self.content {
            LayerContent::Tiles(tiles) => Some(tiles),
            _ => None,
        }
    }

    /// Its objects in the order of the file; none unless it is an object layer.
    #[inline]
    pub fn objects(&self) -> &[Object] {
        match &self.content {
            LayerContent::Objects(layer) => &layer.objects,
            _ => &[],
        }
    }
}

/// What a layer holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LayerContent {
    /// Cells.
    Tiles(TileLayer),
    /// Objects.
    Objects(ObjectLayer),
    /// One picture.
    Image(ImageLayer),
    /// The layers that name this one as their parent.
    Group,
}

/// A tile's global id in the low 28 bits, and how it is flipped in the high four. 0 is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell(pub u32);

impl Cell {
    /// No tile.
    pub const EMPTY: Self = Self(0);
    /// The bit that mirrors left and right.
    pub const FLIP_X: u32 = 1 << 31;
    /// The bit that mirrors top and bottom.
    pub const FLIP_Y: u32 = 1 << 30;
    /// The bit that swaps x and y before the other flips. On a hexagonal map it turns by 60°.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    /// The bit that turns by 120° on a hexagonal map.
    pub const TURN_120: u32 = 1 << 28;
    /// The bits of the global id.
    #[doc(hidden)]
    pub const GID: u32 = Self::TURN_120 - 1;

    /// The tile's global id.
    #[inline]
    pub const fn gid(self) -> u32 {
        self.0 & Self::GID
    }

    /// Whether there is no tile.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.gid() == 0
    }

    /// Whether one of the flip bits is set.
    #[inline]
    pub const fn has(self, bit: u32) -> bool {
        self.0 & bit != 0
    }
}

/// A dense rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// The column of its first cell.
    pub x: i32,
    /// The row of its first cell.
    pub y: i32,
    /// Columns, at least 1.
    pub width: u32,
    /// Rows, at least 1.
    pub height: u32,
    /// The bits of each [`Cell`], row by row.
    pub cells: Vec<u32>,
}

/// The cells of a layer.
// They are blocks that do not overlap.
// A layer of a finite map is one block. A layer of an infinite map is squares of
// `CHUNK` cells a side, at multiples of that, sorted by row and then column; whatever
// chunks the file has, only squares that hold a tile are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TileLayer {
    pub(super) blocks: Vec<Block>,
}

impl TileLayer {
    /// Cells along a side of an infinite layer's blocks. It is Tiled's default, which loads fastest.
    pub(crate) const CHUNK: u32 = 16;

    /// The blocks.
    #[inline]
    #[doc(hidden)]
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The cell at a column and row. All outside the layer is empty.
    #[inline]
    pub fn cell(&self, x: i32, y: i32) -> Cell {
        let block = match self.blocks.as_slice() {
            [only] => only,
            chunks => {
                let corner = (y & -(Self::CHUNK as i32), x & -(Self::CHUNK as i32));
                let Ok(index) = chunks.binary_search_by_key(&corner, |it| (it.y, it.x)) else {
                    return Cell::EMPTY;
                };
                &chunks[index]
            }
        };
        let (column, row) = (x.wrapping_sub(block.x) as u32, y.wrapping_sub(block.y) as u32);
        if column < block.width && row < block.height {
            Cell(block.cells[(row * block.width + column) as usize])
        } else {
            Cell::EMPTY
        }
    }

    /// Column, row and cell of every tile.
    pub fn iter(&self) -> impl Iterator<Item = (i32, i32, Cell)> {
        self.blocks.iter().flat_map(|block| {
            let rows = block.cells.chunks(block.width as usize).zip(block.y..);
            rows.flat_map(|(row, y)| row.iter().zip(block.x..).map(move |(c, x)| (x, y, Cell(*c))))
                .filter(|(_, _, cell)| !cell.is_empty())
        })
    }

    /// A box that holds every tile: its first column and row, then one past the last of each.
    pub fn extent(&self) -> Option<[i32; 4]> {
        let (first, last) = (self.blocks.first()?, self.blocks.last()?);
        let left = self.blocks.iter().map(|block| block.x).min()?;
        let right = self.blocks.iter().map(|block| block.x + block.width as i32).max()?;
        Some([left, first.y, right, last.y + last.height as i32])
    }
}

/// The objects of a layer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectLayer {
    /// In the order of the file.
    pub objects: Vec<Object>,
    /// The order in which they are drawn.
    pub draw_order: DrawOrder,
}

impl ObjectLayer {
    /// The objects from back to front.
    #[doc(hidden)]
    pub fn in_draw_order(&self) -> Vec<&Object> {
        let mut objects: Vec<_> = self.objects.iter().collect();
        if self.draw_order == DrawOrder::TopDown {
            miniflow_base::sort::stable_by(&mut objects, |a, b| {
                a.position.y.total_cmp(&b.position.y)
            });
        }
        objects
    }
}

/// The order in which a layer's objects are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DrawOrder {
    /// By the y of their positions, and as in the file where that is equal.
    TopDown,
    /// As in the file.
    Index,
}

/// One picture, with its top left corner at the layer's offset.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImageLayer {
    /// The index of the picture in [`Level::images`](super::Level::images), if one is chosen.
    pub image: Option<usize>,
    /// Whether it repeats without end to the left and right.
    pub repeat_x: bool,
    /// Whether it repeats without end up and down.
    pub repeat_y: bool,
}
