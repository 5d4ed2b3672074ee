//! The pictures of the current level's tiles and images, each added when it first comes into view.

use crate::atlas::{Atlas, ImageId, PLACEHOLDER_SIDE};
use crate::lines::CellBox;
use crate::pictures::{PictureTable, Texels, upright, vector};
use miniflow_base::{Bounds, Vec2};
use miniflow_frame::frame::{layer_distances, tile_placement};
use miniflow_level::level::{Cell, Level, Transform};
use std::{collections::HashMap, sync::Arc};

/// How many cells away a tile may be drawn and still be found. It bounds the search for them.
const MAX_OVERHANG: f32 = 1024.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    InLayer(Cell),
    Free(Cell),
    Image { image: usize, repeats: bool },
}

pub(crate) struct LevelCache {
    pub level: Arc<Level>,
    /// The Z of each layer.
    pub distances: Vec<i16>,
    /// The cells that each layer of the file has.
    pub extents: Vec<Option<CellBox>>,
    /// What any tile of the level might cover, from its cell's top left corner.
    pub reach: Bounds,
    images: Vec<ImageId>,
    cache: HashMap<Key, u32>,
    animated: Vec<(u32, Cell)>,
    milliseconds: u64,
}

impl LevelCache {
    pub fn new(level: Arc<Level>, atlas: &mut Atlas) -> Self {
        let gids = level
            .tilesets
            .iter()
            .flat_map(|set| set.tiles.iter().map(|it| set.first_gid.wrapping_add(it.id)));
        let reach = gids.filter_map(|gid| in_cell(&level, Cell(gid))).map(|placement| {
            // Turning a tile moves no part of it farther than its longer side.
            let upright = covered(placement);
            let spare = Vec2::splat(upright.size().x.max(upright.size().y));
            Bounds::new(upright.min - spare, upright.max + spare)
        });
        let (reach, most) = (
            reach.fold(Bounds::default(), Bounds::union),
            level.grid.step() * MAX_OVERHANG + level.grid.skew().abs(),
        );
        let extent = |[left, top, right, bottom]: [i32; 4]| [left, top, right - 1, bottom - 1];
        Self {
            distances: layer_distances(&level),
            extents: level.layers.iter().map(|layer| layer.tiles()?.extent().map(extent)).collect(),
            reach: Bounds::new(reach.min.max(-most), reach.max.min(most)),
            images: level.images.iter().map(|image| atlas.id(image)).collect(),
            cache: HashMap::new(),
            animated: Vec::new(),
            milliseconds: 0,
            level,
        }
    }

    /// Moves every animated tile on to its frame at this time.
    pub fn animate(&mut self, milliseconds: u64, pictures: &mut PictureTable, atlas: &Atlas) {
        self.milliseconds = milliseconds;
        for &(picture, cell) in &self.animated {
            pictures.set_texels(picture, self.texels(cell), atlas);
        }
    }

    /// The images of all frames of the animated tiles in sight, so that none arrives late.
    pub fn animation_images(&self, pictures: &PictureTable) -> impl Iterator<Item = ImageId> {
        let shown = self.animated.iter().filter(|(picture, _)| pictures.used[*picture as usize]);
        shown.filter_map(|(_, cell)| self.level.tile(*cell)).flat_map(move |(set, tile)| {
            tile.animation
                .iter()
                .filter_map(move |frame| Some(self.images[set.tile(frame.tile)?.image]))
        })
    }

    /// The picture of a cell in a tile layer, placed from the cell's top left corner.
    pub fn in_layer(&mut self, cell: Cell, pictures: &mut PictureTable, atlas: &Atlas) -> u32 {
        self.tile(Key::InLayer(cell), cell, in_cell, pictures, atlas)
    }

    /// The picture of a tile that an instance shows.
    pub fn free_tile(&mut self, cell: Cell, pictures: &mut PictureTable, atlas: &Atlas) -> u32 {
        self.tile(Key::Free(cell), cell, tile_placement, pictures, atlas)
    }

    /// The picture of one of the level's images, whole.
    pub fn image(
        &mut self,
        image: usize,
        repeats: bool,
        pictures: &mut PictureTable,
        atlas: &Atlas,
    ) -> u32 {
        *self.cache.entry(Key::Image { image, repeats }).or_insert_with(|| {
            let size = self.level.images[image].size;
            let size = if size.contains(&0) { [PLACEHOLDER_SIDE; 2] } else { size };
            let id = self.images[image];
            let texels = if repeats {
                Texels::Pattern(id, size)
            } else {
                Texels::Part(id, [0, 0, size[0], size[1]])
            };
            pictures.add(texels, upright(Vec2::ZERO, vector(size)), vector(size), atlas)
        })
    }

    fn tile(
        &mut self,
        key: Key,
        cell: Cell,
        place: fn(&Level, Cell) -> Option<Transform>,
        pictures: &mut PictureTable,
        atlas: &Atlas,
    ) -> u32 {
        if let Some(&picture) = self.cache.get(&key) {
            return picture;
        }
        let (Some((_, tile)), Some(placement)) = (self.level.tile(cell), place(&self.level, cell))
        else {
            return pictures.nothing();
        };
        let picture = pictures.add(self.texels(cell), placement, tile.size(), atlas);
        if !tile.animation.is_empty() {
            self.animated.push((picture, cell));
        }
        self.cache.insert(key, picture);
        picture
    }

    fn texels(&self, cell: Cell) -> Texels {
        let shown = self
            .level
            .tile(cell)
            .and_then(|(set, tile)| set.tile(tile.frame_at(self.milliseconds)));
        shown.map_or(Texels::Placeholder, |tile| Texels::Part(self.images[tile.image], tile.source))
    }
}

/// From the unit square of a tile's picture to pixels from its cell's top left corner.
pub(crate) fn in_cell(level: &Level, cell: Cell) -> Option<Transform> {
    Some(level.place_cell(0, 0, cell)?.moved(-level.grid.cell_bounds(0, 0).min))
}

/// The box around a placed unit square.
pub(crate) fn covered(placement: Transform) -> Bounds {
    let reach = (placement.x_axis.abs() + placement.y_axis.abs()) * 0.5;
    let center = placement.apply(Vec2::HALF);
    Bounds::new(center - reach, center + reach)
}
