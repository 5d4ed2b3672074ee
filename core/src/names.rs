//! The names of a scene's entities, and who has each.

use crate::component::Store;
use crate::data::{Assign, Hasher};
use crate::{Data, Entity, Error, Name, Value};
use alloc::vec::Vec;

/// Ends a chain.
const NONE: u32 = u32::MAX;

/// A hash table over the store. It is made of lists, so it allocates only while it grows, and is
/// no part of the state's hash.
#[derive(Clone, Default)]
pub(crate) struct Names {
    store: Store<Name>,
    /// For each bucket, the first handle index of its chain. There is one for each name, at least.
    buckets: Vec<u32>,
    /// By handle index: the entity, and the indices before and after it in its chain.
    links: Vec<(Entity, u32, u32)>,
}

impl core::ops::Deref for Names {
    type Target = Store<Name>;

    fn deref(&self) -> &Store<Name> {
        &self.store
    }
}

impl Names {
    /// The entities of this name, in no order.
    pub(crate) fn having(&self, name: &str) -> impl Iterator<Item = Entity> {
        let first = self.buckets.get(self.bucket(name)).and_then(|it| self.links.get(*it as usize));
        let chain = core::iter::successors(first, |link| self.links.get(link.2 as usize));
        chain
            .map(|link| link.0)
            .filter(move |it| self.store.get(*it).is_some_and(|its| its == name))
    }

    /// The entity must be alive.
    pub(crate) fn insert(&mut self, entity: Entity, name: Name) {
        self.unlink(entity);
        self.store.insert(entity, name);
        if self.store.owners().len() > self.buckets.len() {
            self.rebuild()
        } else {
            self.link(entity)
        }
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        self.unlink(entity);
        self.store.remove(entity);
    }

    fn bucket(&self, name: &str) -> usize {
        let mut hasher = Hasher::default();
        hasher.write_bytes(name.as_bytes());
        hasher.finish() as usize & self.buckets.len().saturating_sub(1)
    }

    fn rebuild(&mut self) {
        self.buckets.clear();
        self.buckets.resize(self.store.owners().len().next_power_of_two(), NONE);
        (0..self.store.owners().len()).for_each(|place| self.link(self.store.owners()[place]));
    }

    fn link(&mut self, entity: Entity) {
        let Some(bucket) = self.store.get(entity).map(|name| self.bucket(name)) else { return };
        let index = entity.index();
        self.links.resize(self.links.len().max(index as usize + 1), (Entity::NONE, NONE, NONE));
        let next = core::mem::replace(&mut self.buckets[bucket], index);
        self.links[index as usize] = (entity, NONE, next);
        if let Some(link) = self.links.get_mut(next as usize) {
            link.1 = index;
        }
    }

    fn unlink(&mut self, entity: Entity) {
        let Some(bucket) = self.store.get(entity).map(|name| self.bucket(name)) else { return };
        let (_, previous, next) = self.links[entity.index() as usize];
        *self.links.get_mut(previous as usize).map_or(&mut self.buckets[bucket], |it| &mut it.2) =
            next;
        if let Some(link) = self.links.get_mut(next as usize) {
            link.1 = previous;
        }
    }
}

impl Data for Names {
    fn hash_into(&self, hasher: &mut Hasher) {
        self.store.hash_into(hasher);
    }

    fn copy_from(&mut self, other: &Self) {
        self.store.copy_from(&other.store);
        self.buckets.clone_from(&other.buckets);
        self.links.clone_from(&other.links);
    }

    fn to_value(&self) -> Value {
        self.store.to_value()
    }

    fn assign(&mut self, value: &Value, assign: &mut Assign) -> Result<(), Error> {
        let result = self.store.assign(value, assign);
        self.rebuild();
        result
    }
}
