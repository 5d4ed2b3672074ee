//! Functions of single numbers. Roots and roundings have no branches, so loops over them vectorise.

use super::{PI, TAU};

/// From this size on, every `f32` is a whole number.
const INTEGER_THRESHOLD: f32 = (1 << 23) as f32;

/// An `if` that never becomes a branch.
#[inline(always)]
#[doc(hidden)]
pub fn select<T>(condition: bool, yes: T, no: T) -> T {
    core::hint::select_unpredictable(condition, yes, no)
}

/// Unlike `f32::min`, this is one instruction and gives the same zero of +0 and -0 everywhere.
#[inline(always)]
#[doc(hidden)]
pub fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
#[doc(hidden)]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The square root.
#[inline(always)]
pub fn sqrt(x: f32) -> f32 {
    super::simd::sqrt(x)
}

/// The whole part, rounded toward zero.
#[inline]
pub fn trunc(x: f32) -> f32 {
    let nearest = (x.abs() + INTEGER_THRESHOLD) - INTEGER_THRESHOLD;
    select(
        x.abs() < INTEGER_THRESHOLD,
        (nearest - select(nearest > x.abs(), 1.0, 0.0)).copysign(x),
        x,
    )
}

/// The largest whole number that is not above `x`.
#[inline]
pub fn floor(x: f32) -> f32 {
    let whole = trunc(x);
    whole - select(whole > x, 1.0, 0.0)
}

/// The smallest whole number that is not below `x`.
#[inline]
pub fn ceil(x: f32) -> f32 {
    -floor(-x)
}

/// The nearest whole number. Halves go away from zero.
#[inline]
pub fn round(x: f32) -> f32 {
    trunc(x + 0.5f32.next_down().copysign(x))
}

/// How far `x` is above its [`floor`].
#[inline]
pub fn fract(x: f32) -> f32 {
    x - floor(x)
}

/// `x` brought into the range from 0 up to, but without, a positive `period`.
#[inline]
pub fn wrap(x: f32, period: f32) -> f32 {
    let rest = libm::fmodf(x, period);
    let wrapped = rest + select(rest < 0.0, period, 0.0);
    select(wrapped < period, wrapped, 0.0)
}

/// Exactly `from` when `share` is 0, exactly `to` when it is 1, and in proportion elsewhere.
#[inline]
pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    select(share == 1.0, to, from + (to - from) * share)
}

/// `from` moved toward `to` by at most `step`.
#[inline]
pub fn move_toward(from: f32, to: f32, step: f32) -> f32 {
    select((to - from).abs() <= step, to, from + step * 1f32.copysign(to - from))
}

/// The shortest turn from one angle to another, from -π to π.
#[inline]
pub fn angle_between(from: f32, to: f32) -> f32 {
    wrap(to - from + PI, TAU) - PI
}

macro_rules! from_libm {
    ($($doc:literal $name:ident = $libm:ident($($argument:ident),*) -> $result:ty;)*) => {$(
        #[doc = $doc]
        #[inline]
        pub fn $name($($argument: f32),*) -> $result {
            libm::$libm($($argument),*)
        }
    )*};
}

from_libm! {
    "The sine." sin = sinf(radians) -> f32;
    "The cosine." cos = cosf(radians) -> f32;
    "The sine and the cosine." sin_cos = sincosf(radians) -> (f32, f32);
    "The tangent." tan = tanf(radians) -> f32;
    "The angle with this sine." asin = asinf(sine) -> f32;
    "The angle with this cosine." acos = acosf(cosine) -> f32;
    "The angle of the direction (x, y), from -π to π." atan2 = atan2f(y, x) -> f32;
    "e to the power of `x`." exp = expf(x) -> f32;
    "The natural logarithm." ln = logf(x) -> f32;
    "`base` to the power of `exponent`." pow = powf(base, exponent) -> f32;
}
