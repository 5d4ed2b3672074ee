//! Four numbers that are worked on as one, with the bits that each would get alone.

use core::ops::{Add, Mul, Neg, Sub};

/// One number or four, so that a formula is written once for both.
#[doc(hidden)]
pub trait Numbers:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    fn zero() -> Self;
    /// The other, unless this one is less.
    fn lesser(self, other: Self) -> Self;
    /// The other, unless this one is greater.
    fn greater(self, other: Self) -> Self;
}

impl Numbers for f32 {
    #[inline(always)]
    fn zero() -> Self {
        0.0
    }

    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        crate::math::min(self, other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        crate::math::max(self, other)
    }
}

#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Four(#[doc(hidden)] pub [f32; 4]);

impl Four {
    /// Rows as columns.
    #[inline(always)]
    #[doc(hidden)]
    pub fn transpose(rows: [[f32; 4]; 4]) -> [Self; 4] {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        // SAFETY: the target has SSE, whose register is four `f32` with any bits.
        unsafe {
            use core::{
                arch::x86_64::{__m128, _MM_TRANSPOSE4_PS},
                mem::transmute,
            };
            let [mut a, mut b, mut c, mut d] = transmute::<[[f32; 4]; 4], [__m128; 4]>(rows);
            _MM_TRANSPOSE4_PS(&mut a, &mut b, &mut c, &mut d);
            transmute::<[__m128; 4], [[f32; 4]; 4]>([a, b, c, d]).map(Self)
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
            // SAFETY: the target has SSE, whose register is four `f32` with any bits.
            unsafe {
                use core::{arch::x86_64::{__m128, $intrinsic}, mem::transmute};
                let register = |four: Self| transmute::<[f32; 4], __m128>(four.0);
                Self(transmute::<__m128, [f32; 4]>($intrinsic(register(self), register(other))))
            }
            #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
            Self(core::array::from_fn(|lane| $portable(self.0[lane], other.0[lane])))
        }
    )*};
}

impl Add for Four {
    type Output = Self;
    lane_by_lane!(add _mm_add_ps f32::add;);
}

impl Sub for Four {
    type Output = Self;
    lane_by_lane!(sub _mm_sub_ps f32::sub;);
}

impl Mul for Four {
    type Output = Self;
    lane_by_lane!(mul _mm_mul_ps f32::mul;);
}

impl Neg for Four {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self * Self([-1.0; 4])
    }
}

impl Numbers for Four {
    #[inline(always)]
    fn zero() -> Self {
        Self([0.0; 4])
    }

    lane_by_lane!(lesser _mm_min_ps f32::lesser; greater _mm_max_ps f32::greater;);
}
