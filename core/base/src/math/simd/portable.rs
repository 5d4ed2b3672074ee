//! What each routine means, for processors that have no module of their own.

use core::array::from_fn;

/// The correctly rounded square root.
#[inline(always)]
pub fn sqrt(x: f32) -> f32 {
    libm::sqrtf(x)
}

/// Bit i is set if no byte of word i is above that of `limits`, by the sign of their wrapping
/// difference.
#[inline(always)]
pub fn bytes_le_mask(words: [&[u32; 8]; 2], limits: u32) -> u32 {
    let is_within = |word: &u32| {
        let bytes = limits.to_le_bytes().into_iter().zip(word.to_le_bytes());
        bytes.fold(0, |signs, (limit, byte)| signs | limit.wrapping_sub(byte)) < 0x80
    };
    words.into_iter().flatten().rev().fold(0, |bits, word| bits << 1 | u32::from(is_within(word)))
}

/// The inclusive prefix sum, in place.
#[inline]
pub fn prefix_sum(numbers: &mut [u32]) {
    super::accumulate(0, numbers);
}

/// Rows as columns.
#[inline(always)]
pub fn transpose(rows: [[f32; 4]; 4]) -> [[f32; 4]; 4] {
    from_fn(|column| rows.map(|row| row[column]))
}

macro_rules! lane_by_lane {
    ($($name:ident = $scalar:path;)*) => {$(
        #[inline(always)]
        pub fn $name(a: [f32; 4], b: [f32; 4]) -> [f32; 4] {
            from_fn(|lane| $scalar(a[lane], b[lane]))
        }
    )*};
}

lane_by_lane! {
    add = core::ops::Add::add;
    sub = core::ops::Sub::sub;
    mul = core::ops::Mul::mul;
    min = crate::math::min;
    max = crate::math::max;
}
