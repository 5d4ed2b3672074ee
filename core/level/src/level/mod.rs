//! Tiled maps: one model for JSON and XML, its geometry, and the reader.
//!
//! A [`Level`] is resolved for its users: groups are folded into their layers, templates and
//! inherited properties into their objects, and every path is relative to the same root as the
//! map's own. Pixels are Tiled's, with y down.

mod blend;
mod builder;
mod changes;
mod generated;
mod grid;
mod image;
mod layer;
pub mod limits;
mod map_world;
mod object;
mod placement;
mod property;
mod read;
mod terrain;
mod tileset;

pub use blend::Blend;
pub use builder::LevelBuilder;
pub use changes::LevelChanges;
pub use grid::{Axis, Grid, Orientation, RenderOrder, Skew, Stagger};
pub use image::Image;
#[doc(hidden)]
pub use image::Referrer;
#[doc(hidden)]
pub use layer::Block;
pub use layer::{Cell, DrawOrder, ImageLayer, Layer, LayerContent, ObjectLayer, TileLayer};
pub use map_world::{MapWorld, PlacedMap};
pub use object::{Object, Shape, Text, TextAlign};
pub use placement::Transform;
#[doc(hidden)]
pub use property::Enum;
pub use property::{Properties, Property};
#[doc(hidden)]
pub use terrain::{Cells, TerrainBrush};
pub use tileset::{AnimationFrame, Tile, Tileset};

use crate::files::{split_path, stem};
use alloc::{format, string::String, vec::Vec};
use miniflow_base::{Bounds, Color, Error, Vec2};

/// A Tiled map with all that it refers to, except the pixels of its images.
///
/// Two levels are equal when they hold the same, whichever files they came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// The map's path, then those of the tilesets, templates and project that were read for it.
    #[doc(hidden)]
    pub sources: Vec<String>,
    /// The map's class, or nothing.
    pub class: String,
    /// The map's properties.
    pub properties: Properties,
    /// The size and arrangement of the cells.
    pub grid: Grid,
    /// The colour behind all layers.
    pub background: Option<Color>,
    /// Where the view's centre is when parallax moves no layer.
    pub parallax_origin: Vec2,
    /// Every layer, from back to front. A group comes just before its members.
    pub layers: Vec<Layer>,
    /// In the order of their first global ids.
    pub tilesets: Vec<Tileset>,
    /// Every image that a tileset or layer names, once each.
    pub images: Vec<Image>,
}

impl Level {
    /// The indices of a layer and, for a group, of all that is in it, which follows it.
    #[doc(hidden)]
    pub fn layer_with_members(&self, layer: usize) -> core::ops::Range<usize> {
        let rest = self.layers.iter().skip(layer + 1);
        layer
            ..layer
                + 1
                + rest.take_while(|it| it.parent.is_some_and(|group| group >= layer)).count()
    }

    /// The path of the map's file.
    pub fn path(&self) -> &str {
        self.sources.first().map_or("", String::as_str)
    }

    /// The name of the map's file without its folder and extension, or that of a generated map.
    pub fn name(&self) -> &str {
        generated::parse(self.path()).map_or_else(|| stem(split_path(self.path()).1), |it| it.name)
    }

    /// The tile that a cell shows, and its tileset. Only empty cells of a level have none.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Option<(&Tileset, &Tile)> {
        tileset::find(&self.tilesets, cell)
    }

    /// The first layer of this name.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// The index in [`layers`](Self::layers) of the first tile layer of this name.
    pub fn tile_layer(&self, name: &str) -> Result<usize, Error> {
        let all = || self.layers.iter().enumerate().filter(|(_, layer)| layer.tiles().is_some());
        all().find(|(_, layer)| layer.name == name).map(|(index, _)| index).ok_or_else(|| {
            Error::unknown("tile layer", name, all().map(|(_, it)| &it.name)).in_file(self.path())
        })
    }

    /// Fails unless a layer holds tiles, and a cell is empty or has a tile of the level.
    #[doc(hidden)]
    pub fn check_cell(&self, layer: usize, cell: Cell) -> Result<(), Error> {
        let problem = match self.layers.get(layer) {
            None => format!(
                "there is no layer {layer}; the map has {}, counted from 0",
                self.layers.len()
            ),
            Some(found) if found.tiles().is_none() => {
                format!("layer {layer}, {:?}, is not a tile layer", found.name)
            }
            _ => return self.check_tile(cell),
        };
        Err(Error::new(problem).in_file(self.path()))
    }

    fn check_tile(&self, cell: Cell) -> Result<(), Error> {
        if cell.is_empty() || self.tile(cell).is_some() {
            return Ok(());
        }
        let problem = format_args!("no tileset has the tile with gid {}", cell.gid());
        Err(Error::new(problem).in_file(self.path()))
    }

    /// The cell that shows the first tile of a class.
    pub fn cell_of_class(&self, class: &str) -> Result<Cell, Error> {
        let tiles = || {
            let sets = self.tilesets.iter();
            sets.flat_map(|set| set.tiles.iter().map(|tile| (set.first_gid + tile.id, &tile.class)))
        };
        tiles().find(|(_, its)| *its == class).map(|(gid, _)| Cell(gid)).ok_or_else(|| {
            let known = tiles().map(|(_, class)| class).filter(|class| !class.is_empty());
            Error::unknown("class of tile", class, known).in_file(self.path())
        })
    }

    /// Every object with its layer, in the order of the file.
    pub fn objects(&self) -> impl Iterator<Item = (&Layer, &Object)> {
        self.layers.iter().flat_map(|layer| layer.objects().iter().map(move |it| (layer, it)))
    }

    /// The pixels that the grid covers. For an infinite map, those of the chunks that hold tiles.
    pub fn bounds(&self) -> Bounds {
        let whole = [0, 0, self.grid.width as i32, self.grid.height as i32];
        let used = self.layers.iter().filter_map(|layer| layer.tiles()?.extent());
        let union = |a: [i32; 4], b: [i32; 4]| {
            [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
        };
        let cells = if self.grid.infinite { used.reduce(union).unwrap_or(whole) } else { whole };
        self.grid.area_bounds(cells)
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            sources: _,
            class,
            properties,
            grid,
            background,
            parallax_origin,
            layers,
            tilesets,
            images,
        } = self;
        (class, properties, grid) == (&other.class, &other.properties, &other.grid)
            && (background, parallax_origin) == (&other.background, &other.parallax_origin)
            && (layers, tilesets, images) == (&other.layers, &other.tilesets, &other.images)
    }
}
