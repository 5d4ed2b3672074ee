//! Four numbers that are worked on as one, with the bits that each would get alone.

use super::arch;
use core::ops::{Add, Mul, Neg, Sub};

/// One number or four, so that a formula is written once for both.
#[doc(hidden)]
pub trait Lanes:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    fn zero() -> Self;
    /// The other, unless this one is less.
    fn lane_min(self, other: Self) -> Self;
    /// The other, unless this one is greater.
    fn lane_max(self, other: Self) -> Self;
}

impl Lanes for f32 {
    #[inline(always)]
    fn zero() -> Self {
        0.0
    }

    #[inline(always)]
    fn lane_min(self, other: Self) -> Self {
        crate::math::min(self, other)
    }

    #[inline(always)]
    fn lane_max(self, other: Self) -> Self {
        crate::math::max(self, other)
    }
}

#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct F32x4(#[doc(hidden)] pub [f32; 4]);

impl F32x4 {
    /// Rows as columns.
    #[inline(always)]
    #[doc(hidden)]
    pub fn transpose(rows: [[f32; 4]; 4]) -> [Self; 4] {
        let [a, b, c, d] = arch::transpose(rows);
        [Self(a), Self(b), Self(c), Self(d)]
    }
}

/// Left to itself, the compiler pairs each x with its y, and fills only half of a register.
macro_rules! lane_by_lane {
    ($($method:ident = $routine:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(arch::$routine(self.0, other.0))
        }
    )*};
}

impl Add for F32x4 {
    type Output = Self;
    lane_by_lane!(add = add);
}

impl Sub for F32x4 {
    type Output = Self;
    lane_by_lane!(sub = sub);
}

impl Mul for F32x4 {
    type Output = Self;
    lane_by_lane!(mul = mul);
}

impl Neg for F32x4 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self * Self([-1.0; 4])
    }
}

impl Lanes for F32x4 {
    #[inline(always)]
    fn zero() -> Self {
        Self([0.0; 4])
    }

    lane_by_lane!(lane_min = min, lane_max = max);
}
