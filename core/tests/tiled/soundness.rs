//! What users of a level rely on, whatever file it came from. The fuzzer checks it too.

use miniflow_core::level::{LayerContent, Level, Shape, Transform};

/// Panics unless every index is in range, every tile exists and all geometry is finite.
pub fn check(level: &Level) {
    // Enough to meet every kind of cell in a small map, without walking a huge one.
    const MOST_CELLS: usize = 256;
    let finite = |it: Transform| {
        assert!(it.origin.is_finite() && it.x_axis.is_finite() && it.y_axis.is_finite(), "{it:?}");
    };
    assert!(level.bounds().size().is_finite());
    for tileset in &level.tilesets {
        for tile in tileset.tiles.iter().take(MOST_CELLS) {
            let ([x, y, width, height], size) = (tile.source, level.images[tile.image].size);
            assert!(width > 0 && height > 0 && x + width <= size[0] && y + height <= size[1]);
            assert!(tileset.tile(tile.frame_at(150)).is_some());
            tileset.shapes(tile, Transform::IDENTITY).for_each(|(_, place)| finite(place));
        }
    }
    for (index, layer) in level.layers.iter().enumerate() {
        assert!(
            layer
                .parent
                .is_none_or(|it| it < index && level.layers[it].content == LayerContent::Group)
        );
        assert!(layer.offset.is_finite() && layer.parallax.is_finite());
        if let LayerContent::Image(picture) = &layer.content {
            assert!(picture.image.is_none_or(|image| image < level.images.len()));
        }
        let Some(tiles) = layer.tiles() else { continue };
        for (x, y, cell) in tiles.iter().take(MOST_CELLS) {
            assert_eq!(tiles.cell(x, y), cell);
            finite(level.place_cell(x, y, cell).expect("the cell has a tile"));
        }
    }
    for (layer, object) in level.objects() {
        assert!(level.object_bounds(layer, object).size().is_finite());
        level.grid.cell_at(object.position);
        if let Shape::Tile(_) = object.shape {
            finite(level.place_tile_object(object).expect("the object has a tile"));
        }
    }
}
