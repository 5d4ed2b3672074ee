//! All that depends on the processor.
//!
//! The vector path is the portable code compiled a second time with AVX2. Rust neither fuses nor
//! reorders floating-point operations, so the two give the same bits.
#![allow(unsafe_code)]

mod f32x4;
#[cfg(any(
    test,
    not(any(target_feature = "simd128", all(target_arch = "x86_64", target_feature = "sse2")))
))]
pub(super) mod portable;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

core::cfg_select! {
    all(target_arch = "x86_64", target_feature = "sse2") => { use x86 as arch; }
    target_feature = "simd128" => { use wasm as arch; }
    _ => { use portable as arch; }
}

pub(super) use arch::sqrt;
#[doc(hidden)]
pub use arch::{bytes_le_mask, prefix_sum};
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

/// Four vectors as eight numbers, which the compiler keeps in one register.
#[inline(always)]
#[doc(hidden)]
pub fn lanes(cells: &[Cell<Vec2>; 4]) -> &Cell<[f32; 8]> {
    // SAFETY: `Cell` is transparent and `Vec2` is two `f32` in C's layout, so both types are eight
    // `f32` that may be changed through a shared reference.
    unsafe { &*core::ptr::from_ref(cells).cast() }
}

/// A prefix sum that goes on from `total`.
#[inline(always)]
fn accumulate(mut total: u32, numbers: &mut [u32]) {
    for number in numbers {
        total += *number;
        *number = total;
    }
}
