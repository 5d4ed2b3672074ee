//! The trees, houses and furniture that a map draws, as a click meets them.

use crate::Cx;
use miniflow_core::level::{Cell, Level, Shape, Transform};
use miniflow_core::prelude::*;

/// Cells along the side of the largest picture, which is anchored at its bottom left.
const MAX_CELLS: i32 = 8;
/// Pixels by which a picture counts as wider than its foot, as a tree's crown is.
const OVERHANG: f32 = 10.0;
/// Pixels from Wren's feet to her chin. With less of her covered, she is still seen.
const CHIN_HEIGHT: f32 = 12.0;
/// Pixels from a foot to where she stands in front of it.
const FRONT_GAP: f32 = 6.0;

/// A collision shape of a tile, and the part of the tile's picture that stands on it.
#[derive(Clone, Copy)]
pub struct Scenery {
    pub foot: Bounds,
    picture: Bounds,
}

/// The foremost piece that is drawn at a point.
pub fn at(point: Vec2, cx: &Cx) -> Option<Scenery> {
    foremost(point, |_| true, cx)
}

/// Where a click on a point sends Wren: there, or in front of whatever would hide her there.
pub fn visible_spot(point: Vec2, cx: &Cx) -> Vec2 {
    // In front of a chair there may be a table.
    (0..2).fold(point, |point, _| {
        let hides =
            |it: &Scenery| it.foot.contains(point) || point.y - CHIN_HEIGHT > it.picture.min.y;
        foremost(point, hides, cx).map_or(point, |it| {
            Vec2::new(it.foot.closest_point(point).x, it.foot.max.y + FRONT_GAP)
        })
    })
}

fn foremost(point: Vec2, is_wanted: impl Fn(&Scenery) -> bool, cx: &Cx) -> Option<Scenery> {
    let level = cx.level()?;
    let sorted = level.layers.iter().filter(|layer| layer.properties.get("ysort").is_some());
    let cells = sorted.filter_map(|layer| Some((layer.offset, layer.tiles()?))).flat_map(
        |(offset, tiles)| {
            let (column, row) = level.grid.cell_at(point - offset);
            (0..MAX_CELLS * MAX_CELLS).filter_map(move |index| {
                let (x, y) = (column - index % MAX_CELLS, row + index / MAX_CELLS);
                let cell = tiles.cell(x, y);
                Some((cell, level.place_cell(x, y, cell)?.moved(offset)))
            })
        },
    );
    let objects = level.objects().filter_map(|(layer, object)| {
        let Shape::Tile(cell) = object.shape else { return None };
        Some((cell, level.place_tile_object(object)?.moved(layer.offset)))
    });
    let all = cells.chain(objects).flat_map(|(cell, placement)| pieces(level, cell, placement));
    // What a condition has hidden is no wall any more.
    all.filter(|it| it.picture.contains(point) && is_wanted(it))
        .filter(|it| cx.space().is_wall(it.foot.center()))
        .max_by(|a, b| a.foot.max.y.total_cmp(&b.foot.max.y))
}

fn pieces(level: &Level, cell: Cell, placement: Transform) -> impl Iterator<Item = Scenery> {
    let place = move |min, max| {
        let corner = placement.apply(min);
        Bounds::new(corner, corner).extend(placement.apply(max))
    };
    level.tile(cell).into_iter().flat_map(move |(_, tile)| {
        tile.shapes.iter().map(move |shape| {
            let whole = place(Vec2::ZERO, Vec2::ONE);
            let foot =
                place(shape.position / tile.size(), (shape.position + shape.size) / tile.size());
            let min = Vec2::new(whole.min.x.max(foot.min.x - OVERHANG), whole.min.y);
            let max = Vec2::new(whole.max.x.min(foot.max.x + OVERHANG), foot.max.y);
            Scenery { foot, picture: Bounds::new(min, max) }
        })
    })
}
