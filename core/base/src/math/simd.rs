//! All that depends on the processor.
//!
//! The vector path is the portable code compiled a second time with AVX2. Rust neither fuses nor
//! reorders floating-point operations, so the two give the same bits.
#![allow(unsafe_code)]

mod f32x4;

#[doc(hidden)]
pub use f32x4::{F32x4, Lanes};

use super::Vec2;
use core::cell::Cell;

/// Runs `work` with AVX2 if that is `wanted` and the processor has it.
///
/// Only what is inlined gains, so mark the closure and its loops `#[inline(always)]`.
#[inline(always)]
#[doc(hidden)]
pub fn run<T>(wanted: bool, work: impl FnOnce() -> T) -> T {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if wanted && x86::has_avx2() {
        // SAFETY: the processor and the system support AVX2.
        return unsafe { x86::with_avx2(work) };
    }
    let _ = wanted;
    work()
}

/// As [`run`], for work on three references. They reach it as parameters of a real function,
/// which is how the compiler learns that they do not overlap.
#[inline(always)]
#[doc(hidden)]
pub fn run_on<A, B: ?Sized, C>(
    wanted: bool,
    a: &A,
    b: &mut B,
    c: &mut C,
    work: impl FnOnce(&A, &mut B, &mut C),
) {
    #[inline(never)]
    fn portable<A, B: ?Sized, C>(
        a: &A,
        b: &mut B,
        c: &mut C,
        work: impl FnOnce(&A, &mut B, &mut C),
    ) {
        work(a, b, c);
    }

    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if wanted && x86::has_avx2() {
        // SAFETY: the processor and the system support AVX2.
        return unsafe { x86::with_avx2_on(a, b, c, work) };
    }
    let _ = wanted;
    portable(a, b, c, work);
}

/// The correctly rounded square root. That of `libm` is inline assembly on x86, which keeps a
/// loop from vectorising; this intrinsic is an ordinary square root to the compiler.
#[inline(always)]
pub(super) fn sqrt(x: f32) -> f32 {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    {
        use safe_arch::{get_f32_from_m128_s, set_m128_s, sqrt_m128_s};
        get_f32_from_m128_s(sqrt_m128_s(set_m128_s(x)))
    }
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    libm::sqrtf(x)
}

/// Four vectors as eight numbers, which the compiler keeps in one register.
#[inline(always)]
#[doc(hidden)]
pub fn lanes(cells: &[Cell<Vec2>; 4]) -> &Cell<[f32; 8]> {
    // SAFETY: `Cell` is transparent and `Vec2` is two `f32` in C's layout, so both types are eight
    // `f32` that may be changed through a shared reference.
    unsafe { &*core::ptr::from_ref(cells).cast() }
}

/// Bit i is set if no byte of word i is above that of `limits`, by the sign of their wrapping
/// difference.
#[inline(always)]
#[doc(hidden)]
pub fn bytes_le_mask(words: [&[u32; 8]; 2], limits: u32) -> u32 {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    {
        use safe_arch::*;
        let limits = set_splat_i32_m128i(limits as i32);
        let signs = |words: [u32; 4]| {
            bitand_m128i(sub_i8_m128i(limits, words.into()), set_splat_i8_m128i(i8::MIN))
        };
        // Packing saturates, so a word with any sign stays other than zero.
        let eight = |words: &[u32; 8]| {
            let halves = words.as_chunks().0;
            pack_i32_to_i16_m128i(signs(halves[0]), signs(halves[1]))
        };
        let all = pack_i16_to_i8_m128i(eight(words[0]), eight(words[1]));
        move_mask_i8_m128i(cmp_eq_mask_i8_m128i(all, zeroed_m128i())) as u32
    }
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    portable_bytes_le_mask(words, limits)
}

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
pub(super) fn portable_bytes_le_mask(words: [&[u32; 8]; 2], limits: u32) -> u32 {
    let is_within = |word: &u32| {
        let bytes = limits.to_le_bytes().into_iter().zip(word.to_le_bytes());
        bytes.fold(0, |signs, (limit, byte)| signs | limit.wrapping_sub(byte)) < 0x80
    };
    words.into_iter().flatten().rev().fold(0, |bits, word| bits << 1 | u32::from(is_within(word)))
}

/// The inclusive prefix sum, in place.
#[inline]
#[doc(hidden)]
pub fn prefix_sum(numbers: &mut [u32]) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    let (numbers, mut total) = {
        use safe_arch::*;
        let (runs, rest) = numbers.as_chunks_mut::<4>();
        let mut total = zeroed_m128i();
        for run in runs {
            let own = m128i::from(*run);
            let pairs = add_i32_m128i(own, byte_shl_imm_u128_m128i::<4>(own));
            let sums = add_i32_m128i(pairs, byte_shl_imm_u128_m128i::<8>(pairs));
            *run = add_i32_m128i(sums, total).into();
            total = add_i32_m128i(total, shuffle_ai_f32_all_m128i::<0xff>(sums));
        }
        (rest, get_i32_from_m128i_s(total) as u32)
    };
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    let mut total = 0;
    for number in numbers {
        total += *number;
        *number = total;
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86 {
    cpufeatures::new!(avx2, "avx2");

    pub(super) use avx2::get as has_avx2;

    #[target_feature(enable = "avx2")]
    pub(super) fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(enable = "avx2")]
    pub(super) fn with_avx2_on<A, B: ?Sized, C>(
        a: &A,
        b: &mut B,
        c: &mut C,
        work: impl FnOnce(&A, &mut B, &mut C),
    ) {
        work(a, b, c);
    }

    #[test]
    fn detection_agrees_with_std() {
        assert_eq!(has_avx2(), std::is_x86_feature_detected!("avx2"));
    }
}
