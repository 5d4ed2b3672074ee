//! The Z-sort.

use crate::frame::{Entities, Placement};
use crate::math::{max, min};
use crate::sort::{FEWEST_FOR_RADIX, KEYS, Radix};
use alloc::vec::Vec;

/// Sorts entities by depth, and those of one depth from the oldest to the youngest, so that the
/// order never depends on rows and nothing flickers.
///
/// A radix sort orders them by a coarse depth, and what that leaves tied is sorted by comparing.
#[derive(Default)]
pub(super) struct DepthSort {
    /// For each placement.
    ages: Vec<u32>,
    /// The least and the greatest foot.
    feet: Option<[f32; 2]>,
    /// The distances that occur, from the farthest on.
    distances: Vec<i16>,
    /// For each look, the first coarse depth of its distance.
    bands: Vec<u32>,
    radix: Radix,
}

impl DepthSort {
    /// Adds placements, each with its entity's age.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        entities: &mut Entities,
        placements: impl Iterator<Item = (Placement, u32)> + Clone,
    ) {
        let before = self.ages.len();
        entities.placements.extend(placements.clone().map(|(placement, _)| placement));
        self.ages.extend(placements.map(|(_, age)| age));
        let feet = entities.placements[before..].iter().map(|placement| placement.foot);
        let known = self.feet.unwrap_or([f32::MAX, f32::MIN]);
        self.feet = Some(feet.fold(known, |[top, bottom], it| [min(it, top), max(it, bottom)]));
    }

    /// Writes the order of all that was added.
    pub(super) fn finish(&mut self, entities: &mut Entities) {
        let mut order = core::mem::take(&mut entities.order);
        let (feet, count) = (self.feet.take().unwrap_or_default(), self.ages.len());
        if count >= FEWEST_FOR_RADIX {
            self.sort_coarsely(entities, feet);
        }
        let exact = |index: &u32| (entities.depth(*index), !self.ages[*index as usize]);
        if count >= FEWEST_FOR_RADIX {
            order.extend(self.radix.indices());
            self.radix.each_tie(|tied| order[tied].sort_unstable_by_key(exact));
        } else {
            order.extend(0..count as u32);
            order.sort_unstable_by_key(exact);
        }
        entities.order = order;
        self.ages.clear();
    }

    /// Each distance gets an equal band of the coarse depths, over which the feet are spread.
    fn sort_coarsely(&mut self, entities: &Entities, [top, bottom]: [f32; 2]) {
        let Self { distances, bands, radix, .. } = self;
        distances.clear();
        distances.extend(entities.looks.chunk_by(|a, b| a.1 == b.1).map(|run| run[0].1));
        distances.sort_unstable_by(|a, b| b.cmp(a));
        distances.dedup();
        let band = KEYS / distances.len() as u32;
        let rank = |z: i16| distances.partition_point(|farther| *farther > z) as u32;
        bands.clear();
        bands.extend(entities.looks.iter().map(|(_, z)| rank(*z) * band));
        let (scale, last, bands) = (band as f32 / (bottom - top), (band - 1) as f32, &**bands);
        radix.sort(entities.placements.iter().zip(0..).map(move |(placement, index)| {
            /// Added to a smaller number, it leaves that number, rounded, in the low bits.
            const WHOLE: f32 = (1 << 23) as f32;
            let step = (placement.foot - top) * scale;
            let step = (if step < last { step } else { last } + WHOLE).to_bits() - WHOLE.to_bits();
            (bands[placement.look as usize] + step, index)
        }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::{Depth, Instance};
    use crate::{Rng, Vec2};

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
            let (mut expected, mut entities) = (Vec::new(), Entities::default());
            for index in 0..count {
                let (z, instance) =
                    (rng.range(0..zs), Instance::rect(Vec2::ZERO, Vec2::splat(index as f32)));
                let placements = [0, 1].map(|twin: usize| {
                    let foot = (rng.range(-spread..spread) * 4.0) as i64 as f32 / 4.0;
                    let foot = if index % 50 == 0 { rare[twin] } else { foot };
                    let age = (2 * index + twin as u32) * 7919 % 1000;
                    let to = Vec2::splat(age as f32);
                    expected.push((Depth::new(z, foot), age, instance.moving_to(to)));
                    (Placement { from: Vec2::ZERO, to, foot, look: index }, age)
                });
                entities.looks.push((instance, z));
                sort.add(&mut entities, placements.into_iter());
            }
            expected.sort_by_key(|&(depth, age, _)| (depth, core::cmp::Reverse(age)));
            sort.finish(&mut entities);
            let depths = entities.order.iter().map(|index| entities.depth(*index));
            assert!(depths.eq(expected.iter().map(|it| it.0)));
            assert!(entities.range(0..expected.len()).eq(expected.iter().map(|it| it.2)));
        }
    }
}
