//! Cuts a large crowd into strips, each of which is searched alone and fits the cache.
//!
//! Rows are in no order of place, so one search of them all would read memory at random. Instead
//! each batch of rows is sorted by strip while it is in the cache, and a strip then collects its
//! run from each batch. Memory is read and written in order, and both stages are independent tasks.
//!
//! A body is in every strip that its box reaches, so a pair may be found twice. Within a strip,
//! bodies keep the order of their group.

use super::broad::{rounded, typical_size};
use super::collide::Proxy;
use alloc::vec::Vec;
use miniflow_base::{
    Bounds,
    math::{max, min, simd},
    sort::reserve_total,
};

/// Equal steps along the axis, of which each strip takes a whole number.
const BINS: usize = 2048;
pub(super) const MAX_STRIPS: usize = 256;
/// The least width of a bin, in usual boxes. It limits how many bodies are in two strips.
const MIN_WIDTH: f32 = 4.0;

/// Where the strips are.
pub(super) struct Cuts {
    is_along_y: bool,
    origin: f32,
    /// Bins a pixel.
    scale: f32,
    /// The strip of each bin. It never falls.
    strips: [u8; BINS],
}

impl Cuts {
    /// Cuts across the longer side of a sample, into at most `count` strips that share it evenly.
    pub(super) fn new(sample: &[Proxy], count: usize) -> Self {
        let mut cuts = Self { is_along_y: false, origin: 0.0, scale: 0.0, strips: [0; BINS] };
        let Some(all) = sample.iter().map(Proxy::bounds).reduce(Bounds::union) else { return cuts };
        cuts.is_along_y = all.size().y > all.size().x;
        let [low, high] = cuts.sides(all);
        let typical = typical_size(sample.len(), |it| sample[it].bounds());
        cuts.origin = low;
        cuts.scale = 1.0 / max((high - low) / BINS as f32, typical * MIN_WIDTH);
        let mut counts = [0_u16; BINS];
        sample.iter().for_each(|it| counts[cuts.bin(cuts.sides(it.bounds())[0])] += 1);
        let mut before = 0;
        for (strip, own) in cuts.strips.iter_mut().zip(counts) {
            *strip = (before * count / sample.len()).min(count - 1) as u8;
            before += usize::from(own);
        }
        cuts
    }

    pub(super) fn count(&self) -> usize {
        usize::from(self.strips[BINS - 1]) + 1
    }

    #[inline(always)]
    fn sides(&self, bounds: Bounds) -> [f32; 2] {
        [bounds.min, bounds.max].map(|corner| if self.is_along_y { corner.y } else { corner.x })
    }

    /// A greater coordinate never gives a lesser bin, however it rounds.
    #[inline(always)]
    fn bin(&self, coordinate: f32) -> usize {
        rounded(min(max((coordinate - self.origin) * self.scale, 0.0), (BINS - 1) as f32)) as usize
            % BINS
    }
}

/// The proxies of some rows, strip after strip.
#[derive(Default)]
pub(super) struct SortedRows {
    proxies: Vec<Proxy>,
    /// Where each strip starts, and the last one ends.
    starts: Vec<u32>,
}

/// What sorting uses again.
#[derive(Default)]
pub(super) struct SortScratch {
    /// The first and the last strip of each proxy.
    spans: Vec<[u16; 2]>,
    order: Vec<u16>,
}

impl SortedRows {
    /// A counting sort of one task's proxies.
    #[inline(never)]
    pub(super) fn sort(
        &mut self,
        proxies: &[Proxy],
        cuts: &Cuts,
        use_vector: bool,
        scratch: &mut SortScratch,
    ) {
        assert!(proxies.len() <= usize::from(u16::MAX));
        let SortScratch { spans, order } = scratch;
        let mut next = [0_u32; MAX_STRIPS];
        spans.resize(proxies.len(), [0; 2]);
        simd::run(
            use_vector,
            #[inline(always)]
            || {
                for (span, proxy) in spans.iter_mut().zip(proxies) {
                    *span = cuts.sides(proxy.bounds()).map(|side| cuts.bin(side) as u16);
                }
            },
        );
        for span in &mut *spans {
            *span = span.map(|bin| cuts.strips[usize::from(bin) % BINS].into());
            let [first, last] = span.map(|strip| usize::from(strip) % MAX_STRIPS);
            next[first] += 1;
            if last > first {
                core::hint::cold_path();
                next[first + 1..=last].iter_mut().for_each(|count| *count += 1);
            }
        }
        self.starts.clear();
        let mut total = 0;
        for next in &mut next[..cuts.count()] {
            self.starts.push(total);
            total += core::mem::replace(next, total);
        }
        self.starts.push(total);
        order.resize(total as usize, 0);
        let order = order.as_mut_slice();
        for (index, &[first, last]) in spans.iter().enumerate() {
            let mut put = |strip: u16| {
                let next = &mut next[usize::from(strip) % MAX_STRIPS];
                order[*next as usize] = index as u16;
                *next += 1;
            };
            put(first);
            if last > first {
                core::hint::cold_path();
                (first + 1..=last).for_each(put);
            }
        }
        self.proxies.clear();
        reserve_total(&mut self.proxies, order.len());
        self.proxies.extend(order.iter().map(|index| proxies[usize::from(*index)]));
    }

    fn run(&self, strip: usize) -> &[Proxy] {
        &self.proxies[self.starts[strip] as usize..self.starts[strip + 1] as usize]
    }
}

/// Lists the proxies of a strip.
#[inline(never)]
pub(super) fn collect(batches: &[SortedRows], strip: usize, proxies: &mut Vec<Proxy>) {
    proxies.clear();
    reserve_total(proxies, batches.iter().map(|batch| batch.run(strip).len()).sum());
    batches.iter().for_each(|batch| proxies.extend_from_slice(batch.run(strip)));
}
