//! The Z-sort.

use crate::Vec2;
use crate::frame::{Depth, Frame, Instance};
use alloc::vec::Vec;

/// Sorts instances by depth, and those of one depth from the oldest entity to the youngest, so
/// that the order never depends on rows and nothing flickers.
///
/// Its time goes into moving memory, so it keeps little: entities that look alike share one
/// [`Template`], and an instance is put together only as it goes into the frame. What is sorted is
/// one word for each, a coarse depth over the index of its [`Item`].
#[derive(Default)]
pub(super) struct DepthSort {
    templates: Vec<Template>,
    items: Vec<Item>,
    /// The least and the greatest foot.
    feet: Option<[f32; 2]>,
    /// The distances that occur, from the farthest on.
    distances: Vec<i16>,
    words: Vec<u64>,
    spare: Vec<u64>,
}

struct Template {
    instance: Instance,
    z: i16,
    /// The place of `z` among the distances.
    rank: u16,
}

/// They are read in no order, so none may lie across two cache lines.
#[repr(align(32))]
struct Item {
    from: Vec2,
    to: Vec2,
    foot: f32,
    age: u32,
    template: u32,
}

/// What sets an entity apart from others that look the same.
pub(super) struct Placement {
    pub(super) from: Vec2,
    pub(super) to: Vec2,
    pub(super) foot: f32,
    pub(super) age: u32,
}

/// Bits of a coarse depth that each of the radix sort's two passes sorts by. Its counters then fit
/// the first-level cache. What the passes leave tied is sorted by comparing.
const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;
/// Below this many instances, clearing the counters costs more than comparing.
const FEWEST_FOR_RADIX: usize = 256;
/// Instances that go into the frame at once. Their items stay in the first-level cache.
const BATCH: usize = 256;

impl DepthSort {
    /// Adds an instance at each of these places.
    #[inline]
    pub(super) fn add(
        &mut self,
        instance: Instance,
        z: i16,
        placements: impl IntoIterator<Item = Placement>,
    ) {
        let (template, before) = (self.templates.len() as u32, self.items.len());
        let [mut top, mut bottom] = self.feet.unwrap_or([f32::MAX, f32::MIN]);
        for Placement { from, to, foot, age } in placements {
            top = if foot < top { foot } else { top };
            bottom = if foot > bottom { foot } else { bottom };
            self.items.push(Item { from, to, foot, age, template });
        }
        if self.items.len() > before {
            self.templates.push(Template { instance, z, rank: 0 });
            self.feet = Some([top, bottom]);
        }
    }

    /// Empties itself into the frame.
    pub(super) fn finish(&mut self, frame: &mut Frame) {
        self.words.clear();
        match self.feet.take() {
            Some(feet) if self.items.len() >= FEWEST_FOR_RADIX => self.sort_coarsely(feet),
            _ => self.words.extend(0..self.items.len() as u64),
        }
        let (items, templates) = (&*self.items, &*self.templates);
        let depth = |word: &u64| {
            let item = &items[*word as u32 as usize];
            Depth::new(templates[item.template as usize].z, item.foot)
        };
        let instance = |word: &u64| {
            let Item { from, to, template, .. } = items[*word as u32 as usize];
            let mut instance = templates[template as usize].instance;
            (instance.from, instance.to) = (from, to);
            instance
        };
        for tied in self.words.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|tied| tied.len() > 1)
        {
            tied.sort_unstable_by_key(|word| (depth(word), !items[*word as u32 as usize].age));
        }
        for batch in self.words.chunks(BATCH) {
            frame.extend_sorted(batch.iter().map(depth), batch.iter().map(instance));
        }
        self.templates.clear();
        self.items.clear();
    }

    fn rank_distances(&mut self) {
        self.distances.clear();
        self.distances.extend(self.templates.chunk_by(|a, b| a.z == b.z).map(|run| run[0].z));
        self.distances.sort_unstable_by(|a, b| b.cmp(a));
        self.distances.dedup();
        for template in &mut self.templates {
            template.rank = self.distances.partition_point(|z| *z > template.z) as u16;
        }
    }

    /// Each distance gets an equal band of the coarse depths, over which the feet are spread.
    fn sort_coarsely(&mut self, [top, bottom]: [f32; 2]) {
        self.rank_distances();
        let band = (DIGITS * DIGITS / self.distances.len()) as u32;
        let (scale, last) = (band as f32 / (bottom - top), (band - 1) as f32);
        let digit = |word: u64, pass: u32| (word >> (32 + pass * DIGIT_BITS)) as usize % DIGITS;
        let (templates, mut starts) = (&*self.templates, [[0u32; DIGITS]; 2]);
        self.words.extend(self.items.iter().enumerate().map(|(index, item)| {
            /// Added to a smaller number, it leaves that number, rounded, in the low bits.
            const WHOLE: f32 = (1 << 23) as f32;
            let step = (item.foot - top) * scale;
            let step = (if step < last { step } else { last } + WHOLE).to_bits() - WHOLE.to_bits();
            let coarse = u32::from(templates[item.template as usize].rank) * band + step;
            let word = u64::from(coarse) << 32 | index as u64;
            starts[0][digit(word, 0)] += 1;
            starts[1][digit(word, 1)] += 1;
            word
        }));
        self.spare.resize(self.words.len(), 0);
        for (starts, pass) in starts.iter_mut().zip(0..) {
            starts.iter_mut().fold(0, |start, count| start + core::mem::replace(count, start));
            let spare = &mut *self.spare;
            for &word in &self.words {
                let start = &mut starts[digit(word, pass)];
                spare[*start as usize] = word;
                *start += 1;
            }
            core::mem::swap(&mut self.words, &mut self.spare);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn it_agrees_with_a_comparison_sort() {
        let (mut rng, mut sort) = (Rng::new(1), DepthSort::default());
        let (endless, tiny) = ([f32::NEG_INFINITY, f32::INFINITY], [0.0, f32::from_bits(1)]);
        for (count, zs, spread, rare) in [
            (0, 1, 1.0, [0.0; 2]),
            (20, 2, 3.0, [0.0; 2]),
            (450, 1, 700.0, [0.0; 2]),
            (450, 3000, 1e9, [0.0; 2]),
            (450, 2, 0.0, [0.0; 2]),
            (450, 2, 0.0, tiny),
            (450, 3, 9.0, endless),
        ] {
            let mut expected = Vec::new();
            for index in 0..count {
                let (z, instance) =
                    (rng.range(0..zs), Instance::rect(Vec2::ZERO, Vec2::splat(index as f32)));
                let placements = [0, 1].map(|twin: usize| {
                    let foot = (rng.range(-spread..spread) * 4.0) as i64 as f32 / 4.0;
                    let foot = if index % 50 == 0 { rare[twin] } else { foot };
                    let age = (2 * index + twin as u32) * 7919 % 1000;
                    let to = Vec2::splat(age as f32);
                    expected.push((Depth::new(z, foot), age, instance.moving_to(to)));
                    Placement { from: Vec2::ZERO, to, foot, age }
                });
                sort.add(instance, z, placements);
            }
            expected.sort_by_key(|&(depth, age, _)| (depth, core::cmp::Reverse(age)));
            let mut frame = Frame::default();
            sort.finish(&mut frame);
            assert!(frame.depths().iter().eq(expected.iter().map(|it| &it.0)));
            assert!(frame.entities().iter().eq(expected.iter().map(|it| &it.2)));
        }
    }
}
