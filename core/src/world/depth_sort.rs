//! The Z-sort.

use crate::frame::Entities;
use crate::math::{max, min};
use crate::sort::{KEYS, Radix};
use alloc::vec::Vec;
use core::hint::select_unpredictable;

/// Sorts entities by depth, and those of one depth from the oldest to the youngest, so that the
/// order never depends on rows and nothing flickers.
///
/// A radix sort orders them by a coarse depth, and what that leaves tied is sorted by comparing.
#[derive(Default)]
pub(super) struct DepthSort {
    /// For each entity.
    pub(super) ages: Vec<u32>,
    /// The distances that occur, inverted, so that the farthest is first.
    distances: Vec<i16>,
    radix: Radix,
}

impl DepthSort {
    /// Writes the order of the entities, and forgets their ages.
    pub(super) fn finish(&mut self, entities: &mut Entities) {
        let mut order = core::mem::take(&mut entities.order);
        self.find_coarse_depths(entities);
        let exact = |index: &u32| (entities.depth(*index), !self.ages[*index as usize]);
        self.radix.sort_and_break_ties(&mut order, |tied| match tied {
            // By far the most common, and a swap spares it a branch that cannot be predicted.
            [a, b] => [*a, *b] = select_unpredictable(exact(a) > exact(b), [*b, *a], [*a, *b]),
            _ => tied.sort_unstable_by_key(exact),
        });
        entities.order = order;
        self.ages.clear();
    }

    /// Each distance gets an equal band of the coarse depths, over which the feet are spread.
    fn find_coarse_depths(&mut self, entities: &Entities) {
        let (distances, keys) = (&mut self.distances, &mut self.radix.keys);
        distances.clear();
        for run in entities.distances.chunks(CHUNK).flat_map(runs) {
            if let Err(place) = distances.binary_search(&!run[0]) {
                distances.insert(place, !run[0]);
            }
        }
        let band = KEYS / distances.len().max(1) as u32;
        let rank = |z: i16| distances.partition_point(|farther| *farther < !z) as u32;
        let [top, bottom] = extremes(&entities.feet);
        let (scale, last) = (band as f32 / (bottom - top), (band - 1) as f32);
        keys.clear();
        keys.extend(entities.feet.iter().map(move |foot| {
            /// Added to a smaller number, it leaves that number, rounded, in the low bits.
            const WHOLE: f32 = (1 << 23) as f32;
            let step = (foot - top) * scale;
            (if step < last { step } else { last } + WHOLE).to_bits() - WHOLE.to_bits()
        }));
        if distances.len() > 1 {
            let mut rest = keys.as_mut_slice();
            for run in entities.distances.chunks(CHUNK).flat_map(runs) {
                let first = rank(run[0]) * band;
                rest.split_off_mut(..run.len()).into_iter().flatten().for_each(|key| *key += first);
            }
        }
    }
}

/// Distances that are compared at once, as a class mostly has one.
const CHUNK: usize = 64;

/// The whole chunk if all of it is equal, or else each of its distances alone.
#[inline]
fn runs(chunk: &[i16]) -> impl Iterator<Item = &[i16]> {
    let is_equal = chunk.iter().fold(true, |all, z| all & (*z == chunk[0]));
    chunk.chunks(if is_equal { CHUNK } else { 1 })
}

/// The least and the greatest.
fn extremes(numbers: &[f32]) -> [f32; 2] {
    const LANES: usize = 16;
    let (mut lows, mut highs) = ([f32::MAX; LANES], [f32::MIN; LANES]);
    let (runs, rest) = numbers.as_chunks::<LANES>();
    for run in runs {
        for lane in 0..LANES {
            (lows[lane], highs[lane]) = (min(lows[lane], run[lane]), max(highs[lane], run[lane]));
        }
    }
    let with_rest = |lanes: [f32; LANES]| lanes.into_iter().chain(rest.iter().copied());
    [with_rest(lows).fold(f32::MAX, min), with_rest(highs).fold(f32::MIN, max)]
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
                for twin in [0, 1] {
                    let foot = (rng.range(-spread..spread) * 4.0) as i64 as f32 / 4.0;
                    let foot = if index % 50 == 0 { rare[twin] } else { foot };
                    let age = (2 * index + twin as u32) * 7919 % 1000;
                    let to = Vec2::splat(age as f32);
                    expected.push((Depth::new(z, foot), age, instance.moving_to(to)));
                    entities.push(instance.moving_to(to), z, foot);
                    sort.ages.push(age);
                }
            }
            expected.sort_by_key(|&(depth, age, _)| (depth, core::cmp::Reverse(age)));
            sort.finish(&mut entities);
            let depths = entities.order.iter().map(|index| entities.depth(*index));
            assert!(depths.eq(expected.iter().map(|it| it.0)));
            assert!(entities.range(0..expected.len()).eq(expected.iter().map(|it| it.2)));
        }
    }
}
