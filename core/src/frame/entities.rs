//! The entities of a frame.

use super::{Depth, Instance};
use crate::Vec2;
use alloc::vec::Vec;
use core::ops::Range;

/// The entities in view, and the order in which they are drawn.
///
/// The time for many sprites goes into moving memory. So those that look alike share one instance,
/// only indices are sorted, and each instance is put together once, on its way to the GPU.
#[derive(Clone, Debug, Default)]
pub struct Entities {
    /// Each with its distance from the camera. Their ends mean nothing.
    pub(crate) looks: Vec<(Instance, i16)>,
    /// Those of one look follow each other.
    pub(crate) placements: Vec<Placement>,
    /// Indices of placements, from back to front.
    pub(crate) order: Vec<u32>,
}

/// What sets an entity apart from others that look the same.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub(crate) from: Vec2,
    pub(crate) to: Vec2,
    pub(crate) foot: f32,
    pub(crate) look: u32,
}

impl Entities {
    pub(super) fn clear(&mut self) {
        self.looks.clear();
        self.placements.clear();
        self.order.clear();
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.looks.clone_from(&other.looks);
        self.placements.clone_from(&other.placements);
        self.order.clone_from(&other.order);
    }

    /// Adds an entity in front of the others, none of which may be nearer.
    pub fn push(&mut self, instance: Instance, z: i16, foot: f32) {
        let (Instance { from, to, .. }, look) = (instance, self.looks.len() as u32);
        self.order.push(self.placements.len() as u32);
        self.placements.push(Placement { from, to, foot, look });
        self.looks.push((instance, z));
    }

    /// Gives each entity a look of its own to change. The shared ones stay, unused.
    pub(super) fn change(&mut self, mut change: impl FnMut(&mut Instance)) {
        for &index in &self.order {
            let mut instance = self.instance(index);
            change(&mut instance);
            let placement = &mut self.placements[index as usize];
            let (z, look) = (self.looks[placement.look as usize].1, self.looks.len() as u32);
            *placement = Placement { from: instance.from, to: instance.to, look, ..*placement };
            self.looks.push((instance, z));
        }
    }

    #[inline(always)]
    fn instance(&self, index: u32) -> Instance {
        let Placement { from, to, look, .. } = self.placements[index as usize];
        let mut instance = self.looks[look as usize].0;
        (instance.from, instance.to) = (from, to);
        instance
    }

    #[inline]
    pub(crate) fn depth(&self, index: u32) -> Depth {
        let Placement { foot, look, .. } = self.placements[index as usize];
        Depth::new(self.looks[look as usize].1, foot)
    }

    /// How many entities from the back pass a test of their depth.
    pub fn count_while(&self, test: impl Fn(Depth) -> bool) -> usize {
        self.order.partition_point(|index| test(self.depth(*index)))
    }

    /// Every instance but for its ends, in no order.
    pub fn looks(&self) -> impl Iterator<Item = Instance> {
        self.looks.iter().map(|(instance, _)| *instance)
    }

    /// Reads the placements in the order in which they lie. On a thread that did not write them,
    /// that fetches them far sooner than reading them by depth would.
    pub fn fetch(&self) {
        core::hint::black_box(self.placements.iter().step_by(2).fold(0, |all, it| all | it.look));
    }

    /// Some of the entities, counted from the back.
    #[inline]
    pub fn range(&self, range: Range<usize>) -> impl ExactSizeIterator<Item = Instance> + Clone {
        self.order[range].iter().map(|index| self.instance(*index))
    }
}
