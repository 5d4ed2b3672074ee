//! What is settled once a map has been spawned.

use super::{rules::Rules, triggers::Trigger};
use crate::component::Store;
use crate::frame::{DEFAULT_Z, layer_distances};
use crate::level::{DrawOrder, Layer, LayerContent, Level, Object};
use crate::{Bounds, Entity, Map};
use alloc::{sync::Arc, vec::Vec};
use core::ops::Range;

/// A map with its entities. An object goes by its index in `objects`, which has the file's order.
pub(crate) struct Layout {
    pub(crate) level: Arc<Level>,
    pub(super) map: Map,
    pub(crate) objects: Vec<Placed>,
    pub(crate) triggers: Vec<Trigger>,
    pub(crate) rules: Rules,
    /// Id and index, by rising id.
    by_id: Vec<(u32, usize)>,
    by_entity: Store<usize>,
    /// The indices of each layer's objects.
    by_layer: Vec<Range<usize>>,
}

pub(crate) struct Placed {
    pub(super) layer: usize,
    /// None if it was not spawned.
    pub(crate) entity: Entity,
    pub(crate) bounds: Bounds,
    /// Its own `z`, or else its layer's.
    pub(super) z: i16,
    /// Its place in Tiled's drawing order, unless it is on the entities' plane and sorts by foot.
    pub(super) rank: Option<u32>,
}

impl Layout {
    pub(super) fn new(level: Arc<Level>, map: Map) -> Self {
        let (mut objects, mut by_layer) = (Vec::new(), Vec::new());
        for ((index, layer), z) in level.layers.iter().enumerate().zip(layer_distances(&level)) {
            let first = objects.len();
            objects.extend(layer.objects().iter().map(|object| Placed {
                layer: index,
                entity: Entity::NONE,
                bounds: level.object_bounds(layer, object),
                z: own_z(object).unwrap_or(z),
                rank: None,
            }));
            for (rank, member) in (first as u32..).zip(drawing_order(layer)) {
                let placed = &mut objects[first + member];
                placed.rank = (placed.z != DEFAULT_Z).then_some(rank);
            }
            by_layer.push(first..objects.len());
        }
        let mut by_id: Vec<_> = level.objects().map(|(_, it)| it.id).zip(0..).collect();
        by_id.sort_unstable();
        let (triggers, rules, by_entity) = Default::default();
        Self { level, map, objects, triggers, rules, by_id, by_entity, by_layer }
    }

    pub(crate) fn object(&self, index: usize) -> (&Layer, &Object) {
        let layer = self.objects[index].layer;
        let found = &self.level.layers[layer];
        (found, &found.objects()[index - self.by_layer[layer].start])
    }

    pub(super) fn objects_of(&self, layer: usize) -> Range<usize> {
        self.by_layer[layer].clone()
    }

    pub(super) fn set_entity(&mut self, index: usize, entity: Entity) {
        self.objects[index].entity = entity;
        self.by_entity.insert(entity, index);
    }

    pub(super) fn index_of(&self, entity: Entity) -> Option<usize> {
        self.by_entity.get(entity).copied()
    }

    pub(crate) fn index_of_id(&self, id: u32) -> Option<usize> {
        let place = self.by_id.binary_search_by_key(&id, |(id, _)| *id).ok()?;
        Some(self.by_id[place].1)
    }

    pub(super) fn entity_of(&self, id: u32) -> Entity {
        self.index_of_id(id).map_or(Entity::NONE, |index| self.objects[index].entity)
    }

    /// A layer's index, then those of the groups around it.
    pub(super) fn family(&self, layer: usize) -> impl Iterator<Item = usize> {
        core::iter::successors(Some(layer), |index| self.level.layers[*index].parent)
    }
}

pub(super) fn own_z(object: &Object) -> Option<i16> {
    let z = object.properties.get("z")?.to_value().as_i64()?;
    Some(z.clamp(i16::MIN.into(), i16::MAX.into()) as i16)
}

/// The positions of a layer's objects in its list, from back to front.
fn drawing_order(layer: &Layer) -> Vec<usize> {
    let objects = layer.objects();
    let mut order: Vec<_> = (0..objects.len()).collect();
    if matches!(&layer.content, LayerContent::Objects(it) if it.draw_order == DrawOrder::TopDown) {
        crate::sort::stable_by(&mut order, |a, b| {
            objects[*a].position.y.total_cmp(&objects[*b].position.y)
        });
    }
    order
}
