use super::terrain::WangSet;
use super::{Cell, Object, Properties};
use alloc::{string::String, vec::Vec};
use miniflow_base::{Error, Vec2};

/// A sheet cut into tiles, or a collection of images.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// Its class, or nothing.
    pub class: String,
    /// Its own properties. Tiles do not inherit them.
    pub properties: Properties,
    /// The global id of the tile whose id is 0.
    pub first_gid: u32,
    /// How far its tiles are drawn from their places, in pixels of the image.
    pub offset: Vec2,
    /// The point of a tile object that is at its position, as a share of its size from the top left.
    pub alignment: Vec2,
    /// Whether tiles in a layer are scaled to the map's cells.
    pub fits_grid: bool,
    /// Whether a scaled tile keeps its proportions, centred in its box.
    pub keeps_aspect: bool,
    /// The size of the diamond on which collision shapes were drawn, if it is isometric.
    pub isometric_grid: Option<Vec2>,
    /// Every tile, by rising id. A collection may have gaps in its ids.
    pub tiles: Vec<Tile>,
    pub(crate) wang_sets: Vec<Result<WangSet, Error>>,
}

impl Tileset {
    /// The tile with this id within the tileset.
    #[inline]
    pub fn tile(&self, id: u32) -> Option<&Tile> {
        let search = || self.tiles.binary_search_by_key(&id, |tile| tile.id).ok();
        let direct = self.tiles.get(id as usize).filter(|tile| tile.id == id);
        direct.or_else(|| Some(&self.tiles[search()?]))
    }
}

/// One tile of a tileset.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tile {
    /// Its id within the tileset.
    pub id: u32,
    /// The index of its picture in [`Level::images`](super::Level::images).
    pub image: usize,
    /// Its part of that picture: x, y, width and height.
    pub source: [u32; 4],
    /// Its class, or nothing.
    pub class: String,
    /// Its properties, over those of its class.
    pub properties: Properties,
    /// The tiles that are shown in its place, in a loop. Each is in the same tileset.
    pub animation: Vec<AnimationFrame>,
    /// Its collision shapes; [`Tileset::shapes`] places them.
    pub shapes: Vec<Object>,
}

impl Tile {
    /// Width and height in pixels.
    #[inline]
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.source[2] as f32, self.source[3] as f32)
    }

    /// The id of the tile that is shown this long after the start.
    pub fn frame_at(&self, milliseconds: u64) -> u32 {
        // Tiled stops for good at a frame with no duration.
        let stops = self.animation.iter().any(|frame| frame.milliseconds == 0);
        let length: u64 = self.animation.iter().map(|frame| u64::from(frame.milliseconds)).sum();
        let mut left = if stops { milliseconds } else { milliseconds % length.max(1) };
        for frame in &self.animation {
            match left.checked_sub(frame.milliseconds.into()) {
                Some(rest) if frame.milliseconds > 0 => left = rest,
                _ => return frame.tile,
            }
        }
        self.id
    }
}

/// One step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnimationFrame {
    /// The id, within the tileset, of the tile to show.
    pub tile: u32,
    /// How long it shows.
    pub milliseconds: u32,
}

/// The tile of a cell among tilesets in the order of their first global ids.
#[inline]
pub(super) fn find(tilesets: &[Tileset], cell: Cell) -> Option<(&Tileset, &Tile)> {
    let after = tilesets.partition_point(|tileset| tileset.first_gid <= cell.gid());
    let tileset = &tilesets[after.checked_sub(1)?];
    Some((tileset, tileset.tile(cell.gid() - tileset.first_gid)?))
}
