//! The routines of `portable.rs` with WebAssembly's vectors.

use bytemuck::must_cast as cast;
use core::arch::wasm32::*;

/// That of `libm` is in software here. To the compiler this is one ordinary square root.
#[inline(always)]
pub fn sqrt(x: f32) -> f32 {
    f32x4_extract_lane::<0>(f32x4_sqrt(f32x4_splat(x)))
}

#[inline(always)]
pub fn bytes_le_mask([a, b]: [&[u32; 8]; 2], limits: u32) -> u32 {
    let signs = |words| v128_and(i8x16_sub(u32x4_splat(limits), words), i8x16_splat(i8::MIN));
    let [[a, b], [c, d]]: [[v128; 2]; 2] = [cast(*a), cast(*b)];
    // Narrowing saturates, so a word with any sign stays other than zero.
    let all = i8x16_narrow_i16x8(
        i16x8_narrow_i32x4(signs(a), signs(b)),
        i16x8_narrow_i32x4(signs(c), signs(d)),
    );
    i8x16_bitmask(i8x16_eq(all, i8x16_splat(0))).into()
}

#[inline]
pub fn prefix_sum(numbers: &mut [u32]) {
    let (runs, rest) = numbers.as_chunks_mut::<4>();
    let zero = u32x4_splat(0);
    let mut total = zero;
    for run in runs {
        let own = cast(*run);
        let pairs = u32x4_add(own, u32x4_shuffle::<3, 4, 5, 6>(zero, own));
        let sums = u32x4_add(pairs, u32x4_shuffle::<2, 3, 4, 5>(zero, pairs));
        *run = cast(u32x4_add(sums, total));
        total = u32x4_add(total, u32x4_shuffle::<3, 3, 3, 3>(sums, sums));
    }
    super::accumulate(u32x4_extract_lane::<0>(total), rest);
}

#[inline(always)]
pub fn transpose(rows: [[f32; 4]; 4]) -> [[f32; 4]; 4] {
    let zip = |a, b| [u32x4_shuffle::<0, 4, 1, 5>(a, b), u32x4_shuffle::<2, 6, 3, 7>(a, b)];
    let [a, b, c, d] = cast(rows);
    let (even, odd) = (zip(a, c), zip(b, d));
    cast([zip(even[0], odd[0]), zip(even[1], odd[1])])
}

macro_rules! lane_by_lane {
    ($($name:ident = $intrinsic:expr;)*) => {$(
        #[inline(always)]
        pub fn $name(a: [f32; 4], b: [f32; 4]) -> [f32; 4] {
            cast($intrinsic(cast(a), cast(b)))
        }
    )*};
}

lane_by_lane! {
    add = f32x4_add;
    sub = f32x4_sub;
    mul = f32x4_mul;
    // These give their first argument where the two are equal or unordered.
    min = |a, b| f32x4_pmin(b, a);
    max = |a, b| f32x4_pmax(b, a);
}
