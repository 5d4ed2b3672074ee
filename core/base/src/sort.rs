//! Sorts for each tick, which take time in proportion to their items and keep their memory, and
//! one for loading.

use alloc::vec::Vec;
use core::{cmp::Ordering, mem};

/// Bits that each of the two passes sorts by. Their counters then fit the first-level cache.
const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;
/// The keys of a [`Radix`] are below this.
#[doc(hidden)]
pub const KEYS: u32 = 1 << (2 * DIGIT_BITS);
/// The low bits of a word, which hold an index. The rest hold a digit of its key.
const INDEX_BITS: u32 = u32::BITS - DIGIT_BITS;
const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;
/// Below this many items, clearing counters costs more than comparing.
const MIN_RADIX_ITEMS: usize = 256;

/// Sorts indices by small keys. Each pass moves four bytes an item, which is most of its time.
#[derive(Default)]
#[doc(hidden)]
pub struct Radix {
    #[doc(hidden)]
    pub keys: Vec<u32>,
    scratch: Vec<u32>,
}

impl Radix {
    /// Writes the indices of the keys in the order of these. Equal keys keep their order.
    #[doc(hidden)]
    pub fn sort(&mut self, order: &mut Vec<u32>) {
        if self.is_worthwhile() {
            self.radix_passes(order);
            strip_digits(order);
        } else {
            self.comparison_sort(order);
        }
    }

    /// Sorts, and gives each run of equal keys to `tied`. A run may take in its neighbours.
    #[inline]
    #[doc(hidden)]
    pub fn sort_and_break_ties(&mut self, order: &mut Vec<u32>, mut tied: impl FnMut(&mut [u32])) {
        if !self.is_worthwhile() {
            self.comparison_sort(order);
            let runs = order.chunk_by_mut(|a, b| self.keys[*a as usize] == self.keys[*b as usize]);
            return runs.filter(|run| run.len() > 1).for_each(tied);
        }
        self.radix_passes(order);
        let (words, mut start) = (order.as_mut_slice(), 0);
        let is_tied = |pair: &[u32]| pair[0] ^ pair[1] <= INDEX_MASK;
        while let Some(skipped) = words[start..].windows(2).position(is_tied) {
            let first = start + skipped;
            start = first + 1 + words[first..].windows(2).take_while(|it| is_tied(it)).count();
            strip_digits(&mut words[first..start]);
            tied(&mut words[first..start]);
        }
        strip_digits(words);
    }

    fn is_worthwhile(&self) -> bool {
        (MIN_RADIX_ITEMS..=INDEX_MASK as usize).contains(&self.keys.len())
    }

    fn comparison_sort(&self, order: &mut Vec<u32>) {
        order.clear();
        order.extend(0..self.keys.len() as u32);
        order.sort_unstable_by_key(|index| (self.keys[*index as usize], *index));
    }

    /// Leaves the low digit of each key over its index.
    fn radix_passes(&mut self, order: &mut Vec<u32>) {
        let digits = |key: u32| [key as usize % DIGITS, (key >> DIGIT_BITS) as usize % DIGITS];
        let (mut lows, mut highs) = ([0; DIGITS], [0; DIGITS]);
        for [low, high] in self.keys.iter().copied().map(digits) {
            lows[low] += 1;
            highs[high] += 1;
        }
        let [scratch, order] = [(&mut self.scratch, &mut lows), (order, &mut highs)].map(|it| {
            counts_to_starts(it.1);
            // Filling it in order fetches it into the cache far sooner than scattered writes would.
            it.0.clear();
            it.0.resize(self.keys.len(), 0);
            it.0.as_mut_slice()
        });
        for ([low, high], index) in self.keys.iter().copied().map(digits).zip(0..) {
            scratch[next_slot(&mut lows[low])] = (high as u32) << INDEX_BITS | index;
        }
        let mut start = 0;
        for (end, low) in lows.into_iter().zip(0..) {
            for word in &scratch[mem::replace(&mut start, end) as usize..end as usize] {
                let high = word >> INDEX_BITS;
                order[next_slot(&mut highs[high as usize])] = word ^ (high ^ low) << INDEX_BITS;
            }
        }
    }
}

/// Leaves only the indices.
#[inline]
fn strip_digits(words: &mut [u32]) {
    words.iter_mut().for_each(|word| *word &= INDEX_MASK);
}

#[inline]
fn counts_to_starts(counts: &mut [u32]) {
    counts.iter_mut().fold(0, |start, count| start + mem::replace(count, start));
}

#[inline(always)]
fn next_slot(start: &mut u32) -> usize {
    mem::replace(start, *start + 1) as usize
}

/// A bucket sort with about as many buckets as items, which is quick where keys are spread evenly.
#[doc(hidden)]
pub struct Buckets<T> {
    starts: Vec<u32>,
    scratch: Vec<T>,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self { starts: Vec::new(), scratch: Vec::new() }
    }
}

impl<T: Copy> Buckets<T> {
    /// Equal keys may come in any order.
    #[doc(hidden)]
    pub fn sort(&mut self, items: &mut [T], key: impl Fn(&T) -> u64) {
        /// A fuller bucket would make sorting by insertion slow.
        const MAX_BUCKET: u32 = 24;
        if items.len() < MIN_RADIX_ITEMS {
            return items.sort_unstable_by_key(key);
        }
        let keys = items.iter().map(&key);
        let (low, high) = keys.fold((u64::MAX, 0), |(low, high), it| (it.min(low), it.max(high)));
        let count = (2 * items.len()).next_power_of_two();
        let shift = ((high - low) | 1).ilog2().saturating_sub(count.ilog2() - 1);
        let bucket = |item: &T| ((key(item) - low) >> shift) as usize;
        self.starts.clear();
        self.starts.resize(count, 0);
        let starts = &mut self.starts[..=((high - low) >> shift) as usize];
        items.iter().for_each(|item| starts[bucket(item)] += 1);
        if starts.iter().fold(false, |any, count| any | (*count > MAX_BUCKET)) {
            return items.sort_unstable_by_key(key);
        }
        counts_to_starts(starts);
        self.scratch.clear();
        reserve_total(&mut self.scratch, items.len());
        self.scratch.extend_from_slice(items);
        self.scratch.iter().for_each(|item| items[next_slot(&mut starts[bucket(item)])] = *item);
        for mut place in 1..items.len() {
            while place > 0 && key(&items[place - 1]) > key(&items[place]) {
                items.swap(place - 1, place);
                place -= 1;
            }
        }
    }
}

/// A stable sort for what is sorted while loading. The standard one is faster, but each use of it
/// adds a quarter of a second to a release build.
pub fn stable_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.is_sorted_by(|a, b| compare(a, b).is_le()) {
        return;
    }
    let (mut order, mut merged) = (indices(items.len()), indices(items.len()));
    let mut width = 1;
    while width < items.len() {
        for (runs, out) in order.chunks(2 * width).zip(merged.chunks_mut(2 * width)) {
            let (mut left, mut right) = runs.split_at(width.min(runs.len()));
            for out in out {
                let takes_right = match (left.first(), right.first()) {
                    (Some(a), Some(b)) => compare(&items[*b], &items[*a]).is_lt(),
                    (first, _) => first.is_none(),
                };
                let run = if takes_right { &mut right } else { &mut left };
                (*out, *run) = (run[0], &run[1..]);
            }
        }
        (order, merged, width) = (merged, order, 2 * width);
    }
    for start in 0..items.len() {
        let mut place = start;
        while let source = mem::replace(&mut order[place], place)
            && source != start
        {
            items.swap(place, source);
            place = source;
        }
    }
}

/// See [`stable_by`].
pub fn stable_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    stable_by(items, |a, b| key(a).cmp(&key(b)));
}

/// As `collect`, which for a `BTreeSet` or `BTreeMap` would bring in the standard stable sort.
pub fn inserted<T, C: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> C {
    let mut all = C::default();
    all.extend(items);
    all
}

#[inline(never)]
fn indices(count: usize) -> Vec<usize> {
    (0..count).collect()
}

/// Makes room for so many items and an eighth more. Left to double, the long lists would waste
/// a third of a scene's memory.
#[inline]
#[doc(hidden)]
pub fn reserve_total<T>(list: &mut Vec<T>, count: usize) {
    /// Spares a small scene an allocation for each new record of contacts.
    const SPARE: usize = 32;
    if list.capacity() < count {
        list.reserve_exact(count + count / 8 + SPARE - list.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn all_agree_with_a_comparison_sort() {
        let (mut rng, mut radix, mut buckets) = (Rng::new(1), Radix::default(), Buckets::default());
        let mut order = Vec::new();
        for count in [0, 1, 255, 256, 3000] {
            for spread in [1, 40, 1000, KEYS] {
                let keys: Vec<_> = (0..count).map(|index| (rng.range(0..spread), index)).collect();
                let mut expected = keys.clone();
                expected.sort_unstable();
                radix.keys = keys.iter().map(|it| it.0).collect();
                radix.sort(&mut order);
                assert!(order.iter().eq(expected.iter().map(|it| &it.1)));
                let youngest_first = |index: &u32| (keys[*index as usize].0, !index);
                radix.sort_and_break_ties(&mut order, |tied| {
                    tied.sort_unstable_by_key(youngest_first)
                });
                assert!(order.is_sorted_by_key(youngest_first) && order.len() == keys.len());

                let mut items = keys.clone();
                stable_by_key(&mut items, |it| it.0);
                assert_eq!(items, expected);

                let mut items = keys;
                buckets.sort(&mut items, |it| u64::from(it.0) << 42 | u64::from(it.1));
                assert_eq!(items, expected);
            }
        }
    }
}
