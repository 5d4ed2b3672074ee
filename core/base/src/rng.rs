use crate::{Data, Vec2};
use core::ops::{Range, RangeInclusive};

/// A seeded random generator (SplitMix64): the same seed gives the same numbers everywhere.
///
/// ```
/// let mut rng = miniflow_core::Rng::new(7);
/// assert!((1..=6).contains(&rng.range(1..=6)));
/// assert!(rng.range(0.0..0.5) < 0.5);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Data)]
pub struct Rng {
    state: u64,
}

impl Rng {
    /// The generator for this seed.
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number from 0 up to, but never, 1.
    #[inline]
    pub fn unit(&mut self) -> f32 {
        const STEPS: u64 = 1 << f32::MANTISSA_DIGITS;
        (self.bits() % STEPS) as f32 / STEPS as f32
    }

    /// A number in the range, each as likely as any other. An empty range gives its start.
    #[inline]
    pub fn range<T>(&mut self, range: impl RandomRange<T>) -> T {
        range.draw(self)
    }

    /// True with this probability, from 0 to 1.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// One of the items, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// A vector of length 1, pointing anywhere.
    #[inline]
    pub fn direction(&mut self) -> Vec2 {
        let (y, x) = libm::sincosf(self.unit() * core::f32::consts::TAU);
        Vec2::new(x, y)
    }

    /// A number from 0 to `most`. Draws that would favour some numbers are thrown away.
    #[inline]
    fn up_to(&mut self, most: u64) -> u64 {
        let Some(count) = most.checked_add(1) else { return self.bits() };
        loop {
            let scaled = u128::from(self.bits()) * u128::from(count);
            if scaled as u64 >= count || scaled as u64 >= count.wrapping_neg() % count {
                return (scaled >> 64) as u64;
            }
        }
    }
}

/// A range that [`Rng::range`] can draw from: `a..b` or `a..=b` of any integer, or of `f32`.
pub trait RandomRange<T> {
    #[doc(hidden)]
    fn draw(self, rng: &mut Rng) -> T;
}

/// One `impl` for all numbers lets the compiler infer the type of `0..3` from how it is used.
pub trait Number: Sized {
    fn below(start: Self, end: Self, rng: &mut Rng) -> Self;
    fn up_to(start: Self, end: Self, rng: &mut Rng) -> Self;
}

impl<T: Number> RandomRange<T> for Range<T> {
    #[inline]
    fn draw(self, rng: &mut Rng) -> T {
        T::below(self.start, self.end, rng)
    }
}

impl<T: Number> RandomRange<T> for RangeInclusive<T> {
    #[inline]
    fn draw(self, rng: &mut Rng) -> T {
        let (start, end) = self.into_inner();
        T::up_to(start, end, rng)
    }
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Number for $int {
            #[inline]
            fn below(start: Self, end: Self, rng: &mut Rng) -> Self {
                Self::up_to(start, end.saturating_sub(1), rng)
            }

            #[inline]
            fn up_to(start: Self, end: Self, rng: &mut Rng) -> Self {
                start.wrapping_add(rng.up_to(end.max(start).abs_diff(start) as u64) as Self)
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl Number for f32 {
    #[inline]
    fn below(start: Self, end: Self, rng: &mut Rng) -> Self {
        let drawn = start + (end - start) * rng.unit();
        // Rounding can land on the end.
        if (start..end).contains(&drawn) { drawn } else { start }
    }

    #[inline]
    fn up_to(start: Self, end: Self, rng: &mut Rng) -> Self {
        Self::below(start, end, rng)
    }
}
