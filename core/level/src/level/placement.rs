//! Where tiles, objects and collision shapes are, in pixels before their layer's offset.

use super::{Cell, Level, Object, Orientation, Shape, Tile, Tileset};
use miniflow_base::{Bounds, Vec2};

/// An affine map: the point (x, y) goes to `origin + x_axis * x + y_axis * y`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where zero goes.
    pub origin: Vec2,
    /// Where a step of 1 along x leads.
    pub x_axis: Vec2,
    /// Where a step of 1 along y leads.
    pub y_axis: Vec2,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { origin: Vec2::ZERO, x_axis: Vec2::RIGHT, y_axis: Vec2::DOWN };

    /// Where a point goes.
    #[inline]
    pub fn apply(self, point: Vec2) -> Vec2 {
        self.origin + self.direct(point)
    }

    fn direct(self, step: Vec2) -> Vec2 {
        self.x_axis * step.x + self.y_axis * step.y
    }

    /// This, and then `next`.
    #[inline]
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self {
            origin: next.apply(self.origin),
            x_axis: next.direct(self.x_axis),
            y_axis: next.direct(self.y_axis),
        }
    }

    /// This, and then a move.
    #[inline]
    #[must_use]
    pub fn moved(self, by: Vec2) -> Self {
        Self { origin: self.origin + by, ..self }
    }

    fn scale(by: Vec2) -> Self {
        Self { origin: Vec2::ZERO, x_axis: Vec2::RIGHT * by, y_axis: Vec2::DOWN * by }
    }

    /// A clockwise turn about zero. Quarter turns are exact, so that boxes stay boxes.
    fn turn(degrees: f32) -> Self {
        let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
        let exact = |x: f64| if x.abs() < 1e-12 { 0.0 } else { x as f32 };
        let (sin, cos) = (exact(sin), exact(cos));
        Self { origin: Vec2::ZERO, x_axis: Vec2::new(cos, sin), y_axis: Vec2::new(-sin, cos) }
    }

    /// Tiled measures both isometric axes in units of which a cell's height makes one cell.
    pub(super) fn isometric(cell: Vec2, rows: u32) -> Self {
        let across = cell.x / cell.y * 0.5;
        Self {
            // Tiled halves this in whole numbers.
            origin: Vec2::new(libm::floorf(rows as f32 * cell.x * 0.5), 0.0),
            x_axis: Vec2::new(across, 0.5),
            y_axis: Vec2::new(-across, 0.5),
        }
    }
}

impl Level {
    /// Where the tile of a cell is drawn: from the unit square of its picture to pixels, with its
    /// flips, its size and its tileset's offset. The layer's offset is still to be added.
    #[doc(hidden)]
    pub fn place_cell(&self, x: i32, y: i32, cell: Cell) -> Option<Transform> {
        let (tileset, tile) = self.tile(cell)?;
        let grid_size = Vec2::new(self.grid.tile_width as f32, self.grid.tile_height as f32);
        let size = if tileset.fits_grid { grid_size } else { tile.size() };
        let anchor = self.grid.tile_anchor(x, y);
        Some(self.fill_box(tileset, tile, cell, size).moved(Vec2::new(anchor.x, anchor.y - size.y)))
    }

    /// Like [`Self::place_cell`] for a tile object, with its alignment and rotation.
    #[doc(hidden)]
    pub fn place_tile_object(&self, object: &Object) -> Option<Transform> {
        let Shape::Tile(cell) = object.shape else { return None };
        let (tileset, tile) = self.tile(cell)?;
        let picture = self.fill_box(tileset, tile, cell, object.size);
        Some(picture.moved(-tileset.alignment * object.size).then(self.upright(object)))
    }

    /// From an object's own space (see [`Shape`]) to pixels, with projection, alignment and
    /// rotation. The layer's offset is still to be added.
    pub fn object_transform(&self, object: &Object) -> Transform {
        match &object.shape {
            Shape::Tile(cell) => {
                let corner = self.tile(*cell).map_or(Vec2::ZERO, |(tileset, tile)| {
                    tileset.offset * tileset.scale(tile, object.size)
                        - tileset.alignment * object.size
                });
                Transform::IDENTITY.moved(corner).then(self.upright(object))
            }
            Shape::Text(_) => self.upright(object),
            _ => projected(object, self.grid.projection()),
        }
    }

    /// The box around an object in pixels, with its layer's offset.
    pub fn object_bounds(&self, layer: &super::Layer, object: &Object) -> Bounds {
        object.bounds(self.object_transform(object).moved(layer.offset))
    }

    /// Tiles and text face the viewer on any grid: only their position is projected.
    fn upright(&self, object: &Object) -> Transform {
        Transform::turn(object.rotation).moved(self.grid.projection().apply(object.position))
    }

    /// From the unit square of a tile's picture to a box of `size` with its top left at zero.
    #[doc(hidden)]
    pub fn fill_box(&self, tileset: &Tileset, tile: &Tile, cell: Cell, size: Vec2) -> Transform {
        let scale = tileset.scale(tile, size);
        let sign = |bit| if cell.has(bit) { -1.0 } else { 1.0 };
        let flip = Transform::scale(Vec2::new(sign(Cell::FLIP_X), sign(Cell::FLIP_Y)));
        let drawn = tile.size() * scale;
        let centered = Transform::scale(drawn).moved(drawn * -0.5);
        let center = size * 0.5 + tileset.offset * scale;
        if matches!(self.grid.orientation, Orientation::Hexagonal(_)) {
            let sixths =
                u8::from(cell.has(Cell::FLIP_DIAGONAL)) + 2 * u8::from(cell.has(Cell::TURN_120));
            centered.then(flip).then(Transform::turn(f32::from(sixths) * 60.0)).moved(center)
        } else if cell.has(Cell::FLIP_DIAGONAL) {
            let swap = Transform { origin: Vec2::ZERO, x_axis: Vec2::DOWN, y_axis: Vec2::RIGHT };
            // The box is swapped too, and keeps its bottom left corner.
            centered.then(swap).then(flip).moved(center + Vec2::splat((size.y - size.x) * 0.5))
        } else {
            centered.then(flip).moved(center)
        }
    }
}

impl Tileset {
    /// Each collision shape of a tile, with the transform from the shape's own space to pixels.
    /// `placement` is where the tile is drawn, so the shapes flip and scale with it.
    pub fn shapes<'a>(
        &self,
        tile: &'a Tile,
        placement: Transform,
    ) -> impl Iterator<Item = (&'a Object, Transform)> + use<'a> {
        let projection = self.isometric_grid.map_or(Transform::IDENTITY, |grid| {
            Transform::isometric(grid, 1).moved(Vec2::new(0.0, tile.size().y - grid.y))
        });
        let (x_axis, y_axis) = (placement.x_axis / tile.size().x, placement.y_axis / tile.size().y);
        let from_image = Transform { x_axis, y_axis, ..placement };
        tile.shapes.iter().map(move |shape| (shape, projected(shape, projection).then(from_image)))
    }

    /// How much a tile is enlarged in a box of `size`.
    fn scale(&self, tile: &Tile, size: Vec2) -> Vec2 {
        let scale = size / tile.size();
        if self.keeps_aspect { Vec2::splat(scale.x.min(scale.y)) } else { scale }
    }
}

/// A shape lies on the grid, and then turns on the screen about its position.
fn projected(object: &Object, projection: Transform) -> Transform {
    let flat = Transform { origin: Vec2::ZERO, ..projection };
    flat.then(Transform::turn(object.rotation)).moved(projection.apply(object.position))
}
