//! Sorts that take time in proportion to their items, and keep their memory.

use alloc::vec::Vec;
use core::{mem, ops::Range};

/// Bits that each of the two passes sorts by. Their counters then fit the first-level cache.
const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;
/// The keys of a [`Radix`] are below this.
pub(crate) const KEYS: u32 = 1 << (2 * DIGIT_BITS);
/// Below this many items, clearing counters costs more than comparing.
pub(crate) const FEWEST_FOR_RADIX: usize = 256;

/// Indices, sorted by small keys.
#[derive(Default)]
pub(crate) struct Radix {
    /// A key over its index.
    words: Vec<u64>,
    spare: Vec<u64>,
}

impl Radix {
    /// Takes keys with rising indices. Equal keys keep their order.
    #[inline]
    pub(crate) fn sort(&mut self, items: impl Iterator<Item = (u32, u32)>) {
        self.words.clear();
        self.words.extend(items.map(|(key, index)| u64::from(key) << 32 | u64::from(index)));
        if self.words.len() < FEWEST_FOR_RADIX { self.words.sort_unstable() } else { self.passes() }
    }

    fn passes(&mut self) {
        let digit = |word: u64, pass: u32| (word >> (32 + pass * DIGIT_BITS)) as usize % DIGITS;
        let mut starts = [[0; DIGITS]; 2];
        for &word in &self.words {
            starts[0][digit(word, 0)] += 1;
            starts[1][digit(word, 1)] += 1;
        }
        // Filling it in order fetches it into the cache far sooner than the scattered writes would.
        self.spare.clear();
        self.spare.resize(self.words.len(), 0);
        for (starts, pass) in starts.iter_mut().zip(0..) {
            counts_to_starts(starts);
            let spare = &mut *self.spare;
            for &word in &self.words {
                spare[take_place(&mut starts[digit(word, pass)])] = word;
            }
            mem::swap(&mut self.words, &mut self.spare);
        }
    }

    #[inline]
    pub(crate) fn indices(&self) -> impl Iterator<Item = u32> {
        self.words.iter().map(|word| *word as u32)
    }

    /// Gives the places of each run of two or more equal keys.
    #[inline]
    pub(crate) fn each_tie(&self, mut visit: impl FnMut(Range<usize>)) {
        let (words, mut start) = (&*self.words, 0);
        let is_tied = |pair: &[u64]| (pair[0] ^ pair[1]) >> 32 == 0;
        while let Some(skipped) = words[start..].windows(2).position(is_tied) {
            let first = start + skipped;
            start = first + 1 + words[first..].windows(2).take_while(|it| is_tied(it)).count();
            visit(first..start);
        }
    }
}

#[inline]
fn counts_to_starts(counts: &mut [u32]) {
    counts.iter_mut().fold(0, |start, count| start + mem::replace(count, start));
}

#[inline(always)]
fn take_place(start: &mut u32) -> usize {
    mem::replace(start, *start + 1) as usize
}

/// Sorts by dealing items into about as many buckets, which is quick where keys are spread evenly.
pub(crate) struct Buckets<T> {
    starts: Vec<u32>,
    spare: Vec<T>,
}

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self { starts: Vec::new(), spare: Vec::new() }
    }
}

impl<T: Copy> Buckets<T> {
    /// Equal keys may come in any order.
    pub(crate) fn sort(&mut self, items: &mut [T], key: impl Fn(&T) -> u64) {
        /// A fuller bucket would make sorting by insertion slow.
        const FULLEST: u32 = 24;
        if items.len() < FEWEST_FOR_RADIX {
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
        if starts.iter().fold(false, |any, count| any | (*count > FULLEST)) {
            return items.sort_unstable_by_key(key);
        }
        counts_to_starts(starts);
        self.spare.clear();
        make_room(&mut self.spare, items.len());
        self.spare.extend_from_slice(items);
        self.spare.iter().for_each(|item| items[take_place(&mut starts[bucket(item)])] = *item);
        for mut place in 1..items.len() {
            while place > 0 && key(&items[place - 1]) > key(&items[place]) {
                items.swap(place - 1, place);
                place -= 1;
            }
        }
    }
}

/// Makes room for so many items and an eighth more. Left to double, the long lists would waste
/// a third of a scene's memory.
#[inline]
pub(crate) fn make_room<T>(list: &mut Vec<T>, count: usize) {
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
    fn both_agree_with_a_comparison_sort() {
        let (mut rng, mut radix, mut buckets) = (Rng::new(1), Radix::default(), Buckets::default());
        for count in [0, 1, 255, 256, 3000] {
            for spread in [1, 40, 1000, KEYS] {
                let keys: Vec<_> = (0..count).map(|index| (rng.range(0..spread), index)).collect();
                let mut expected = keys.clone();
                expected.sort_unstable();
                radix.sort(keys.iter().copied());
                assert!(radix.indices().eq(expected.iter().map(|it| it.1)));
                let mut ties = expected.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() > 1);
                radix.each_tie(|tied| assert_eq!(Some(&expected[tied]), ties.next()));
                assert_eq!(ties.next(), None);

                let mut items = keys;
                buckets.sort(&mut items, |it| u64::from(it.0) << 42 | u64::from(it.1));
                assert_eq!(items, expected);
            }
        }
    }
}
