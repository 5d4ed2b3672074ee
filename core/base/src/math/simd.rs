//! All that depends on the processor.
//!
//! The vector path is the portable code compiled a second time with AVX2. Rust neither fuses nor
//! reorders floating-point operations, so the two give the same bits.
#![allow(unsafe_code)]

mod four;

#[doc(hidden)]
pub use four::{Four, Numbers};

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
        use core::arch::x86_64::{_mm_cvtss_f32, _mm_set_ss, _mm_sqrt_ss};
        // SAFETY: the target has SSE.
        unsafe { _mm_cvtss_f32(_mm_sqrt_ss(_mm_set_ss(x))) }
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

/// Bit i is set if no byte of word i is above that of `limits`, where bytes count in a circle.
#[inline(always)]
#[doc(hidden)]
pub fn words_within(words: [&[u32; 8]; 2], limits: u32) -> u32 {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: the target has SSE2, and each load reads four of eight words.
    unsafe {
        use core::arch::x86_64::*;
        let limits = _mm_set1_epi32(limits as i32);
        let four = |words: &[u32]| _mm_sub_epi8(limits, _mm_loadu_si128(words.as_ptr().cast()));
        let signs = |words: &[u32]| _mm_and_si128(four(words), _mm_set1_epi8(i8::MIN));
        // Packing saturates, so a word with any sign stays other than zero.
        let eight = |words: &[u32; 8]| _mm_packs_epi32(signs(words), signs(&words[4..]));
        let all = _mm_packs_epi16(eight(words[0]), eight(words[1]));
        _mm_movemask_epi8(_mm_cmpeq_epi8(all, _mm_setzero_si128())) as u32
    }
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    portable_words_within(words, limits)
}

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
pub(super) fn portable_words_within(words: [&[u32; 8]; 2], limits: u32) -> u32 {
    let is_within = |word: &u32| {
        let bytes = limits.to_le_bytes().into_iter().zip(word.to_le_bytes());
        bytes.fold(0, |signs, (limit, byte)| signs | limit.wrapping_sub(byte)) < 0x80
    };
    words.into_iter().flatten().rev().fold(0, |bits, word| bits << 1 | u32::from(is_within(word)))
}

/// Adds to each number all those before it.
#[inline]
#[doc(hidden)]
pub fn add_up(numbers: &mut [u32]) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: the target has SSE2, and each load and store covers one run of four.
    let (numbers, mut total) = unsafe {
        use core::arch::x86_64::*;
        let ((runs, rest), mut total) = (numbers.as_chunks_mut::<4>(), _mm_setzero_si128());
        for run in runs {
            let own = _mm_loadu_si128(run.as_ptr().cast());
            let pairs = _mm_add_epi32(own, _mm_slli_si128::<4>(own));
            let sums = _mm_add_epi32(pairs, _mm_slli_si128::<8>(pairs));
            _mm_storeu_si128(run.as_mut_ptr().cast(), _mm_add_epi32(sums, total));
            total = _mm_add_epi32(total, _mm_shuffle_epi32::<0xff>(sums));
        }
        (rest, _mm_cvtsi128_si32(total) as u32)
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
    use core::arch::x86_64::{__cpuid, __cpuid_count, _xgetbv};
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

    const UNKNOWN: u8 = 2;
    /// 1 if AVX2 is there. Asking takes a microsecond or more in a virtual machine.
    static AVX2: AtomicU8 = AtomicU8::new(UNKNOWN);

    #[inline]
    pub(super) fn has_avx2() -> bool {
        match AVX2.load(Relaxed) {
            UNKNOWN => detect(),
            known => known == 1,
        }
    }

    #[cold]
    fn detect() -> bool {
        const XGETBV_AND_AVX: u32 = 1 << 27 | 1 << 28;
        const SAVES_XMM_AND_YMM: u64 = 0b110;
        const HAS_AVX2: u32 = 1 << 5;
        let found = __cpuid(0).eax >= 7
            && __cpuid(1).ecx & XGETBV_AND_AVX == XGETBV_AND_AVX
            // SAFETY: the line above found that the system has enabled this instruction.
            && unsafe { _xgetbv(0) } & SAVES_XMM_AND_YMM == SAVES_XMM_AND_YMM
            && __cpuid_count(7, 0).ebx & HAS_AVX2 != 0;
        AVX2.store(found.into(), Relaxed);
        found
    }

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
