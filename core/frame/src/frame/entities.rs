//! The entities of a frame.

use super::{Depth, Instance};
use alloc::vec::Vec;
use core::ops::Range;
use miniflow_base::Vec2;

/// The entities in view, and the order in which they are drawn.
///
/// The time for many sprites goes into moving memory. So those that look alike share one instance,
/// only indices are sorted, and each entity is put together once, on its way to the GPU.
#[derive(Clone, Debug, Default)]
pub struct Entities {
    /// Each with its distance from the camera. Their ends mean nothing.
    #[doc(hidden)]
    pub looks: Vec<(Instance, i16)>,
    /// For each entity, as the next two are. Entities of one look follow each other.
    #[doc(hidden)]
    pub look_numbers: Vec<u32>,
    #[doc(hidden)]
    pub ends: Vec<[Vec2; 2]>,
    #[doc(hidden)]
    pub feet: Vec<f32>,
    /// Indices of entities, from back to front.
    #[doc(hidden)]
    pub order: Vec<u32>,
}

impl Entities {
    pub(super) fn clear(&mut self) {
        self.looks.clear();
        self.look_numbers.clear();
        self.ends.clear();
        self.feet.clear();
        self.order.clear();
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.looks.clone_from(&other.looks);
        self.look_numbers.clone_from(&other.look_numbers);
        self.ends.clone_from(&other.ends);
        self.feet.clone_from(&other.feet);
        self.order.clone_from(&other.order);
    }

    /// Adds an entity in front of the others, none of which may be nearer.
    pub fn push(&mut self, instance: Instance, z: i16, foot: f32) {
        self.order.push(self.ends.len() as u32);
        self.ends.push([instance.from, instance.to]);
        self.feet.push(foot);
        self.give_own_look(instance, z);
    }

    /// Adds entities that share a look in the same way, by their ends.
    pub fn push_alike(&mut self, look: Instance, z: i16, ends: &[[Vec2; 2]]) {
        self.order.extend((self.ends.len() as u32..).take(ends.len()));
        self.ends.extend(ends);
        self.feet.resize(self.ends.len(), 0.0);
        self.give_look(look, z);
    }

    /// Gives a look to the entities that have been added since the last one, if there are any.
    #[inline]
    #[doc(hidden)]
    pub fn give_look(&mut self, instance: Instance, z: i16) {
        if self.look_numbers.len() < self.ends.len() {
            self.look_numbers.resize(self.ends.len(), self.looks.len() as u32);
            self.looks.push((instance, z));
        }
    }

    /// The same where exactly one has been added.
    #[inline(always)]
    #[doc(hidden)]
    pub fn give_own_look(&mut self, instance: Instance, z: i16) {
        self.look_numbers.push(self.looks.len() as u32);
        self.looks.push((instance, z));
    }

    /// Gives each entity a look of its own to change. The shared ones stay, unused.
    pub(super) fn change(&mut self, mut change: impl FnMut(&mut Instance)) {
        for &index in &self.order {
            let mut instance = self.instance(index, self.look_numbers[index as usize]);
            change(&mut instance);
            self.ends[index as usize] = [instance.from, instance.to];
            let look = &mut self.look_numbers[index as usize];
            self.looks.push((instance, self.looks[*look as usize].1));
            *look = self.looks.len() as u32 - 1;
        }
    }

    #[inline(always)]
    fn instance(&self, index: u32, look: u32) -> Instance {
        let mut instance = self.looks[look as usize].0;
        [instance.from, instance.to] = self.ends[index as usize];
        instance
    }

    #[inline]
    #[doc(hidden)]
    pub fn depth(&self, index: u32) -> Depth {
        let look = self.look_numbers[index as usize];
        Depth::new(self.looks[look as usize].1, self.feet[index as usize])
    }

    /// How many entities from the back pass a test of their depth.
    pub fn count_while(&self, test: impl Fn(Depth) -> bool) -> usize {
        self.order.partition_point(|index| test(self.depth(*index)))
    }

    /// Every instance but for its ends, by the number of its look.
    pub fn looks(&self) -> impl ExactSizeIterator<Item = Instance> {
        self.looks.iter().map(|(instance, _)| *instance)
    }

    /// Reads a little of each cache line, in the order in which they lie. On a thread that did not
    /// write them, that fetches them far sooner than reading them by depth would.
    pub fn prefetch(&self) {
        let ends = self.ends.iter().step_by(4).fold(0, |all, it| all | it[0].x.to_bits());
        core::hint::black_box(self.look_numbers.iter().step_by(16).fold(ends, |all, it| all | it));
    }

    /// The ends of some of the entities, counted from the back, and the numbers of their looks.
    #[inline]
    pub fn placed(&self, range: Range<usize>) -> impl Iterator<Item = ([Vec2; 2], u32)> {
        let (ends, looks) = (&*self.ends, &self.look_numbers[..self.ends.len()]);
        self.order[range].iter().map(move |index| (ends[*index as usize], looks[*index as usize]))
    }

    /// Some of the entities, counted from the back.
    #[inline]
    pub fn range(&self, range: Range<usize>) -> impl ExactSizeIterator<Item = Instance> + Clone {
        // Where no look is shared, its fetch need not wait for that of its number.
        let is_own = self.looks.len() == self.ends.len();
        self.order[range].iter().map(move |&index| {
            self.instance(index, if is_own { index } else { self.look_numbers[index as usize] })
        })
    }
}
