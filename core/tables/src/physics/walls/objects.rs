//! The walls that a level's objects make, and the outlines of all its objects.

use super::part::{Part, add_object};
use super::tree::{Tree, cluster};
use alloc::vec::Vec;
use core::ops::Range;
use miniflow_level::level::{Layer, Level, Object, Shape};

pub(super) struct Objects {
    pub(super) walls: Tree,
    /// By rising id.
    entries: Vec<Entry>,
    outlines: Vec<Part>,
}

struct Entry {
    id: u32,
    layer: usize,
    outline: Range<usize>,
}

/// Whether a layer, or a group that it is in, has a marker such as `solid`.
pub(super) fn is_marked(level: &Level, layer: &Layer, marker: &str) -> bool {
    layer.properties.is_on(marker)
        || layer.parent.is_some_and(|parent| is_marked(level, &level.layers[parent], marker))
}

impl Objects {
    pub(super) fn new(level: &Level) -> Self {
        let (mut entries, mut outlines) = (Vec::new(), Vec::new());
        let (mut parts, mut walls) = (Vec::new(), Vec::new());
        for (index, layer) in level.layers.iter().enumerate() {
            let one_way = is_marked(level, layer, "one_way");
            let solid = one_way || is_marked(level, layer, "solid");
            for object in layer.objects() {
                let model = Part { one_way, owner: object.id, ..Part::default() };
                let (first_outline, first) = (outlines.len(), parts.len());
                let place = level.object_transform(object).moved(layer.offset);
                add_object(&mut outlines, object, place, model);
                entries.push(Entry {
                    id: object.id,
                    layer: index,
                    outline: first_outline..outlines.len(),
                });
                add_wall(&mut parts, level, (layer, object), solid, model);
                if let Some(part) = parts.get(first) {
                    walls.push((part.bounds().center(), first..parts.len()));
                }
            }
        }
        miniflow_base::sort::stable_by_key(&mut entries, |entry| entry.id);
        cluster(&mut walls);
        let mut tree = Tree::default();
        tree.parts.extend(walls.into_iter().flat_map(|(_, range)| &parts[range]));
        tree.refit(0);
        Self { walls: tree, entries, outlines }
    }

    fn entry(&self, id: u32) -> Option<&Entry> {
        self.entries.get(self.entries.binary_search_by_key(&id, |entry| entry.id).ok()?)
    }

    pub(super) fn layer(&self, id: u32) -> Option<usize> {
        self.entry(id).map(|entry| entry.layer)
    }

    pub(super) fn outline(&self, id: u32) -> &[Part] {
        self.entry(id).map_or(&[], |entry| &self.outlines[entry.outline.clone()])
    }
}

/// An object of any other class than `Wall` becomes an entity, which must not start in a wall.
fn add_wall(
    parts: &mut Vec<Part>,
    level: &Level,
    (layer, object): (&Layer, &Object),
    on_solid_layer: bool,
    model: Part,
) {
    let is_wall = object.class == "Wall";
    if !is_wall && !object.class.is_empty() {
        return;
    }
    let one_way = object.properties.is_on("one_way");
    let model = Part { one_way: model.one_way || one_way, ..model };
    if let Shape::Tile(cell) = object.shape
        && let Some((tileset, tile)) = level.tile(cell).filter(|(_, tile)| !tile.shapes.is_empty())
        && let Some(placement) = level.place_tile_object(object)
    {
        let shapes = tileset.shapes(tile, placement.moved(layer.offset));
        for (shape, place) in shapes.filter(|(shape, _)| shape.shape != Shape::Point) {
            add_object(parts, shape, place, model);
        }
        return;
    }
    let blocks = match object.shape {
        Shape::Point => false,
        Shape::Text(_) => is_wall,
        _ => is_wall || on_solid_layer || one_way || object.properties.is_on("solid"),
    };
    if blocks {
        add_object(parts, object, level.object_transform(object).moved(layer.offset), model);
    }
}
