//! The maps that are being checked, by path and by the names of their objects.

use crate::Game;
use crate::world::maps::MapPreview;
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::ops::{Deref, DerefMut};

/// A map goes by its index.
pub(super) struct Previews<G: Game> {
    all: Vec<MapPreview<G>>,
    /// Each path as it is, and in lowercase.
    by_path: [BTreeMap<String, usize>; 2],
    /// For a name: each map that has an object or entity of it, and the first such object there.
    by_name: BTreeMap<String, BTreeMap<usize, Option<usize>>>,
}

impl<G: Game> Previews<G> {
    pub(super) fn new() -> Self {
        Self { all: Vec::new(), by_path: Default::default(), by_name: BTreeMap::new() }
    }

    pub(super) fn push(&mut self, mut map: MapPreview<G>) {
        let (number, layout) = (self.all.len(), map.layout());
        let path = layout.level.path();
        self.by_path[0].entry(path.into()).or_insert(number);
        self.by_path[1].entry(path.to_lowercase()).or_insert(number);
        let mut add = |name: &str, object| {
            self.by_name.entry(name.into()).or_default().entry(number).or_insert(object);
        };
        let named = layout.level.objects().enumerate().filter(|(_, it)| !it.1.name.is_empty());
        named.for_each(|(index, (_, object))| add(&object.name, Some(index)));
        map.cx().storage.names.iter().for_each(|(_, name)| add(name, None));
        self.all.push(map);
    }

    /// The map with this path, in any letter case.
    pub(super) fn find(&self, path: &str) -> Option<usize> {
        self.by_path[0].get(path).or_else(|| self.by_path[1].get(&path.to_lowercase())).copied()
    }

    /// The maps in which something has this name.
    pub(super) fn having(&self, name: &str) -> impl Iterator<Item = usize> + use<'_, G> {
        self.by_name.get(name).into_iter().flat_map(|maps| maps.keys().copied())
    }

    /// The index in a map's layout of its first object of this name.
    pub(super) fn object(&self, map: usize, name: &str) -> Option<usize> {
        *self.by_name.get(name)?.get(&map)?
    }
}

impl<G: Game> Deref for Previews<G> {
    type Target = [MapPreview<G>];

    fn deref(&self) -> &Self::Target {
        &self.all
    }
}

impl<G: Game> DerefMut for Previews<G> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.all
    }
}
