//! The entities of a frame.

use super::{Depth, Instance};
use alloc::vec::Vec;
use core::ops::Range;

/// The entities in view, and the order in which they are drawn.
///
/// The time for many sprites goes into moving memory. So each instance is written once, in the order
/// of its table; only indices are sorted; and both go to the GPU as they lie.
#[derive(Clone, Debug, Default)]
pub struct Entities {
    /// One for each entity, as the next two are.
    pub instances: Vec<Instance>,
    /// The Z.
    pub distances: Vec<i16>,
    /// The y that it sorts by.
    pub feet: Vec<f32>,
    /// Indices of entities, from back to front.
    pub order: Vec<u32>,
}

impl Entities {
    pub(super) fn clear(&mut self) {
        self.instances.clear();
        self.distances.clear();
        self.feet.clear();
        self.order.clear();
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.instances.clone_from(&other.instances);
        self.distances.clone_from(&other.distances);
        self.feet.clone_from(&other.feet);
        self.order.clone_from(&other.order);
    }

    /// Adds an entity in front of the others, none of which may be nearer.
    pub fn push(&mut self, instance: Instance, z: i16, foot: f32) {
        self.order.push(self.instances.len() as u32);
        self.instances.push(instance);
        self.distances.push(z);
        self.feet.push(foot);
    }

    pub(super) fn change(&mut self, mut change: impl FnMut(&mut Instance)) {
        self.order.iter().for_each(|index| change(&mut self.instances[*index as usize]));
    }

    /// Where an entity is in the drawing order.
    #[inline]
    pub fn depth(&self, index: u32) -> Depth {
        Depth::new(self.distances[index as usize], self.feet[index as usize])
    }

    /// How many entities from the back pass a test of their depth.
    pub fn count_while(&self, test: impl Fn(Depth) -> bool) -> usize {
        self.order.partition_point(|index| test(self.depth(*index)))
    }

    /// Some of the entities, counted from the back.
    #[inline]
    pub fn range(&self, range: Range<usize>) -> impl ExactSizeIterator<Item = Instance> + Clone {
        let instances = self.instances.as_slice();
        self.order[range].iter().map(move |index| instances[*index as usize])
    }
}
