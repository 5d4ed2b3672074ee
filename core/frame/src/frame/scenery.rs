//! How a level takes its place in a frame.

use super::{DEFAULT_Z, Instance, UNLIT_Z};
use alloc::vec::Vec;
use miniflow_base::Vec2;
use miniflow_level::level::{Cell, Layer, Level, Object, Shape, Transform};

/// The distance of the nearest layer beneath the entities. It leaves them room on both sides.
const BENEATH_Z: i64 = 2 * DEFAULT_Z as i64;

/// How a frame's level is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LevelStyle {
    /// Tile and image layers at their [distances](layer_distances), with parallax.
    /// Objects are not drawn, for they have become entities.
    #[default]
    Play,
    /// As Tiled exports it: all layers and their tile objects in the file's order, behind all
    /// else, without parallax.
    Export,
}

/// The Z of each layer of a level.
///
/// An integer property `z`, on the layer or a group around it, decides. Otherwise layers marked
/// `ysort` and the layer that holds the `Player` share the entities' Z of 64. The first `ysort`
/// layer, or else the player's, parts the others: those beneath get 128 and up, those above 0 and
/// down. With neither, all are beneath.
pub fn layer_distances(level: &Level) -> Vec<i16> {
    let sorts = |layer: &Layer| layer.properties.is_on("ysort");
    let has_player = |layer: &Layer| layer.objects().iter().any(|object| object.class == "Player");
    let player = level.layers.iter().position(has_player);
    let plane = level.layers.iter().position(sorts).or(player).unwrap_or(level.layers.len());
    let distance = |(index, layer): (usize, &Layer)| {
        let mut family = core::iter::successors(Some(layer), |it| level.layers.get(it.parent?));
        let given = family.find_map(|it| it.properties.get("z")?.to_value().as_i64());
        let above = index as i64 - plane as i64;
        let z = given.unwrap_or(match above {
            _ if sorts(layer) || player == Some(index) => DEFAULT_Z.into(),
            ..0 => BENEATH_Z - 1 - above,
            _ => (1 - above).max(i64::from(UNLIT_Z) + 1),
        });
        z.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    };
    level.layers.iter().enumerate().map(distance).collect()
}

/// A tile object as Tiled draws it, with its layer's offset, opacity, tint and blending.
/// The instance's position is the object's own, about which it turns.
pub fn tile_object(level: &Level, layer: &Layer, object: &Object) -> Option<Instance> {
    let Shape::Tile(cell) = object.shape else { return None };
    let (tileset, tile) = level.tile(cell)?;
    let (mut size, mut origin) = (object.size, tileset.alignment);
    if tileset.keeps_aspect {
        let scale = size / tile.size();
        size = tile.size() * scale.x.min(scale.y);
        origin = Vec2::HALF + (origin - Vec2::HALF) * object.size / size;
    }
    let at = level.grid.projection().apply(object.position) + layer.offset;
    let alpha = f32::from(layer.tint.a) / 255.0 * layer.opacity * object.opacity;
    Some(
        Instance::tile(cell, at, size)
            .with_origin(origin)
            .with_rotation(object.rotation.to_radians())
            .with_tint(layer.tint.with_alpha(alpha))
            .with_blend(layer.blend),
    )
}

/// For renderers: from the unit square of a tile's picture to a box of the tile's own size.
pub fn tile_placement(level: &Level, cell: Cell) -> Option<Transform> {
    let (tileset, tile) = level.tile(cell)?;
    Some(level.fill_box(tileset, tile, cell, tile.size()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::format;
    use miniflow_level::files::MemoryFiles;

    const PLAIN: &str = r#"{"type": "objectgroup", "objects": []}"#;
    const PLAYER: &str =
        r#"{"type": "objectgroup", "objects": [{"id": 1, "type": "Player", "x": 0, "y": 0}]}"#;
    const SORTED: &str = r#"{"type": "tilelayer", "width": 1, "height": 1, "data": [0],
        "properties": [{"name": "ysort", "type": "bool", "value": true}]}"#;
    const GROUP_AT_7: &str = r#"{"type": "group", "layers": [{"type": "objectgroup", "objects": []}],
        "properties": [{"name": "z", "type": "int", "value": 7}]}"#;

    fn distances(layers: &[&str]) -> Vec<i16> {
        let map = format!(
            r#"{{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
            "tilesets": [], "layers": [{}]}}"#,
            layers.join(",")
        );
        layer_distances(&Level::read(&MemoryFiles::new().with("a.tmj", map), "a.tmj").unwrap())
    }

    #[test]
    fn layers_part_at_the_entities_plane() {
        assert_eq!(distances(&[PLAIN, PLAIN]), [129, 128]);
        assert_eq!(distances(&[PLAIN, PLAIN, PLAYER, PLAIN, PLAIN]), [129, 128, 64, 0, -1]);
        assert_eq!(distances(&[PLAIN, SORTED, PLAIN, PLAYER, SORTED]), [128, 64, 0, 64, 64]);
        assert_eq!(distances(&[GROUP_AT_7, PLAYER]), [7, 7, 64]);
    }
}
