//! The Z-sort.

use crate::frame::{Depth, Frame, Instance};
use alloc::vec::Vec;

/// Sorts instances by depth, and those of one depth from the oldest entity to the youngest, so
/// that the order never depends on rows and nothing flickers.
///
/// It is a radix sort of one word for each instance: the bits in which the depths differ, over
/// the instance's index.
#[derive(Default)]
pub(super) struct DepthSort {
    instances: Vec<Instance>,
    depths: Vec<Depth>,
    ages: Vec<u32>,
    words: Vec<u64>,
    spare: Vec<u64>,
}

/// Bits of a depth that one pass sorts by. Its counters then fit the first-level cache.
const DIGIT_BITS: u32 = 11;
/// Passes of the radix sort. What they leave tied is sorted by comparing.
const PASSES: u32 = 2;
/// Below this many instances, clearing the counters costs more than comparing.
const FEWEST_FOR_RADIX: usize = 256;

impl DepthSort {
    #[inline]
    pub(super) fn push(&mut self, depth: Depth, age: u32, instance: Instance) {
        self.instances.push(instance);
        self.depths.push(depth);
        self.ages.push(age);
    }

    /// Empties itself into the frame.
    pub(super) fn finish(&mut self, frame: &mut Frame) {
        self.words.clear();
        if self.depths.len() < FEWEST_FOR_RADIX {
            self.words.extend(0..self.depths.len() as u64);
        } else {
            self.sort_coarsely();
        }
        let index = |word: &u64| *word as u32 as usize;
        for tied in self.words.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|tied| tied.len() > 1)
        {
            tied.sort_unstable_by_key(|word| (self.depths[index(word)], !self.ages[index(word)]));
        }
        frame.extend_sorted(
            self.words.iter().map(|word| self.depths[index(word)]),
            self.words.iter().map(|word| self.instances[index(word)]),
        );
        self.instances.clear();
        self.depths.clear();
        self.ages.clear();
    }

    fn sort_coarsely(&mut self) {
        let (mut nearest, mut farthest, mut top, mut bottom) = (u32::MAX, 0, u32::MAX, 0);
        for depth in &self.depths {
            let (z, foot) = ((depth.key() >> 32) as u32, depth.key() as u32);
            (nearest, farthest) = (nearest.min(z), farthest.max(z));
            (top, bottom) = (top.min(foot), bottom.max(foot));
        }
        // Packs both parts of a depth as tightly as this frame allows, and keeps the leading bits.
        let feet = u64::from(bottom - top) + 1;
        let packed =
            |key: u64| ((key >> 32) - u64::from(nearest)) * feet + u64::from(key as u32 - top);
        let largest = packed(u64::from(farthest) << 32 | u64::from(bottom));
        let shift = (u64::BITS - largest.leading_zeros()).saturating_sub(DIGIT_BITS * PASSES);
        let word = |(depth, index): (&Depth, u64)| packed(depth.key()) >> shift << 32 | index;
        self.words.extend(self.depths.iter().zip(0..).map(word));
        self.spare.resize(self.words.len(), 0);
        for pass in 0..PASSES {
            let digit = |word: u64| (word >> (32 + pass * DIGIT_BITS)) as usize % (1 << DIGIT_BITS);
            let mut starts = [0u32; 1 << DIGIT_BITS];
            self.words.iter().for_each(|word| starts[digit(*word)] += 1);
            starts.iter_mut().fold(0, |start, count| start + core::mem::replace(count, start));
            for &word in &self.words {
                self.spare[starts[digit(word)] as usize] = word;
                starts[digit(word)] += 1;
            }
            core::mem::swap(&mut self.words, &mut self.spare);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rng, Vec2};

    #[test]
    fn it_agrees_with_a_comparison_sort() {
        let (mut rng, mut sort) = (Rng::new(1), DepthSort::default());
        for (count, zs, spread) in
            [(0, 1, 1.0), (40, 2, 3.0), (900, 1, 700.0), (900, 3000, 1e9), (900, 2, 0.0)]
        {
            let mut expected = Vec::new();
            for index in 0..count {
                let foot = (rng.range(-spread..spread) * 4.0) as i64 as f32 / 4.0;
                let (depth, age) = (Depth::new(rng.range(0..zs), foot), index * 7919 % 1000);
                let instance = Instance::rectangle(Vec2::splat(index as f32), Vec2::ONE);
                sort.push(depth, age, instance);
                expected.push((depth, age, instance));
            }
            expected.sort_by_key(|&(depth, age, _)| (depth, core::cmp::Reverse(age)));
            let mut frame = Frame::default();
            sort.finish(&mut frame);
            assert!(frame.depths().iter().eq(expected.iter().map(|it| &it.0)));
            assert!(frame.entities().iter().eq(expected.iter().map(|it| &it.2)));
        }
    }
}
