//! Four numbers that are worked on as one, with the bits that each would get alone.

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
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        {
            let [mut a, mut b, mut c, mut d] =
                [rows[0].into(), rows[1].into(), rows[2].into(), rows[3].into()];
            safe_arch::transpose_four_m128(&mut a, &mut b, &mut c, &mut d);
            [Self(a.into()), Self(b.into()), Self(c.into()), Self(d.into())]
        }
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        core::array::from_fn(|column| Self(rows.map(|row| row[column])))
    }
}

/// Left to itself, the compiler pairs each x with its y, and fills only half of a register.
macro_rules! lane_by_lane {
    ($($method:ident $intrinsic:ident $portable:path;)*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            {
                Self(safe_arch::$intrinsic(self.0.into(), other.0.into()).into())
            }
            #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
            Self(core::array::from_fn(|lane| $portable(self.0[lane], other.0[lane])))
        }
    )*};
}

impl Add for F32x4 {
    type Output = Self;
    lane_by_lane!(add add_m128 f32::add;);
}

impl Sub for F32x4 {
    type Output = Self;
    lane_by_lane!(sub sub_m128 f32::sub;);
}

impl Mul for F32x4 {
    type Output = Self;
    lane_by_lane!(mul mul_m128 f32::mul;);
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

    lane_by_lane!(lane_min min_m128 f32::lane_min; lane_max max_m128 f32::lane_max;);
}
