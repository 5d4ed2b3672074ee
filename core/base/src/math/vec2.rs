use crate::math::{self, select};
use core::fmt;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// A point, size or direction. X goes right and y goes down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vec2 {
    /// To the right.
    pub x: f32,
    /// Down.
    pub y: f32,
}

impl Vec2 {
    /// (0, -1).
    pub const UP: Self = Self::new(0.0, -1.0);
    /// (0, 1).
    pub const DOWN: Self = Self::new(0.0, 1.0);
    /// (-1, 0).
    pub const LEFT: Self = Self::new(-1.0, 0.0);
    /// (1, 0).
    pub const RIGHT: Self = Self::new(1.0, 0.0);
    /// (0, 0).
    pub const ZERO: Self = Self::splat(0.0);
    /// (0.5, 0.5).
    pub const HALF: Self = Self::splat(0.5);
    /// (1, 1).
    pub const ONE: Self = Self::splat(1.0);

    /// A vector from its parts.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// A vector with both parts the same.
    #[inline]
    pub const fn splat(both: f32) -> Self {
        Self::new(both, both)
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` points clockwise of this.
    #[inline]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        math::sqrt(self.length_squared())
    }

    /// The length times itself, which is quicker to find.
    #[inline]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// How far it is to another point.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// The distance times itself, which is quicker to find.
    #[inline]
    pub fn distance_squared(self, other: Self) -> f32 {
        (other - self).length_squared()
    }

    /// The same direction with length 1. A vector that has none gives zero: one that is zero or
    /// not finite, or whose length is not between 10⁻¹⁸ and 10¹⁹.
    #[inline]
    #[must_use]
    pub fn normalize(self) -> Self {
        let squared = self.length_squared();
        let usable = squared.is_finite() & (squared >= f32::MIN_POSITIVE);
        Self::select(usable, self / math::sqrt(squared), Self::ZERO)
    }

    /// The direction of another point, with length 1, or zero if it is this one.
    #[inline]
    #[must_use]
    pub fn direction_to(self, other: Self) -> Self {
        (other - self).normalize()
    }

    /// The same direction, and no longer than `most`.
    #[inline]
    #[must_use]
    pub fn clamp_length(self, most: f32) -> Self {
        let (length, most) = (self.length(), math::max(most, 0.0));
        self * select(length > most, most / length, 1.0)
    }

    /// This when `share` is 0, `other` when it is 1, and in proportion elsewhere.
    #[inline]
    #[must_use]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self::new(math::lerp(self.x, other.x, share), math::lerp(self.y, other.y, share))
    }

    /// This point moved toward `target` by at most `step`.
    #[inline]
    #[must_use]
    pub fn move_toward(self, target: Self, step: f32) -> Self {
        Self::select(self.distance(target) <= step, target, self + self.direction_to(target) * step)
    }

    /// The direction of an angle, with length 1.
    #[inline]
    pub fn from_angle(radians: f32) -> Self {
        let (y, x) = math::sin_cos(radians);
        Self::new(x, y)
    }

    /// The angle clockwise from the right, from -π to π.
    #[inline]
    pub fn angle(self) -> f32 {
        math::atan2(self.y, self.x)
    }

    /// Turned clockwise.
    #[inline]
    #[must_use]
    pub fn rotate(self, radians: f32) -> Self {
        let turn = Self::from_angle(radians);
        self * turn.x + self.perpendicular() * turn.y
    }

    /// Turned clockwise by exactly a quarter.
    #[inline]
    #[must_use]
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Bounced off a surface whose `normal` has length 1.
    #[inline]
    #[must_use]
    pub fn reflect(self, normal: Self) -> Self {
        self - normal * (2.0 * self.dot(normal))
    }

    /// Each part without its sign.
    #[inline]
    #[must_use]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    /// The smaller of each part.
    #[inline]
    #[must_use]
    pub fn min(self, other: Self) -> Self {
        Self::new(math::min(self.x, other.x), math::min(self.y, other.y))
    }

    /// The larger of each part.
    #[inline]
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self::new(math::max(self.x, other.x), math::max(self.y, other.y))
    }

    /// Each part held between those of `min` and `max`.
    #[inline]
    #[must_use]
    pub fn clamp(self, min: Self, max: Self) -> Self {
        self.max(min).min(max)
    }

    /// Each part rounded down.
    #[inline]
    #[must_use]
    pub fn floor(self) -> Self {
        Self::new(math::floor(self.x), math::floor(self.y))
    }

    /// Each part rounded up.
    #[inline]
    #[must_use]
    pub fn ceil(self) -> Self {
        Self::new(math::ceil(self.x), math::ceil(self.y))
    }

    /// Each part rounded to the nearest whole number.
    #[inline]
    #[must_use]
    pub fn round(self) -> Self {
        Self::new(math::round(self.x), math::round(self.y))
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn select(condition: bool, yes: Self, no: Self) -> Self {
        Self::new(select(condition, yes.x, no.x), select(condition, yes.y, no.y))
    }

    /// Whether neither part is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() & self.y.is_finite()
    }
}

macro_rules! arithmetic {
    ($($op:ident $method:ident $assign:ident $assign_method:ident;)*) => {$(
        impl $op for Vec2 {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self::new(self.x.$method(other.x), self.y.$method(other.y))
            }
        }

        impl<T> $assign<T> for Vec2 where Self: $op<T, Output = Self> {
            #[inline]
            fn $assign_method(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    )*};
}

arithmetic! {
    Add add AddAssign add_assign;
    Sub sub SubAssign sub_assign;
    Mul mul MulAssign mul_assign;
    Div div DivAssign div_assign;
}

impl Mul<f32> for Vec2 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        self * Self::splat(factor)
    }
}

impl Mul<Vec2> for f32 {
    type Output = Vec2;

    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;

    #[inline]
    fn div(self, divisor: f32) -> Self {
        self / Self::splat(divisor)
    }
}

impl Neg for Vec2 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl core::iter::Sum for Vec2 {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::ZERO, Add::add)
    }
}

impl From<[f32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<(f32, f32)> for Vec2 {
    #[inline]
    fn from((x, y): (f32, f32)) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for [f32; 2] {
    #[inline]
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}

impl From<Vec2> for (f32, f32) {
    #[inline]
    fn from(vector: Vec2) -> Self {
        (vector.x, vector.y)
    }
}

/// Writes `(1, 2.5)`, which reads back exactly. A precision applies to both parts.
impl fmt::Display for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.precision() {
            Some(digits) => write!(f, "({:.digits$}, {:.digits$})", self.x, self.y),
            None => write!(f, "({}, {})", self.x, self.y),
        }
    }
}

/// Reads two finite numbers, such as `1 2`, `1, 2`, `(1, 2)` or `[1, 2]`.
impl core::str::FromStr for Vec2 {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let inner = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']).trim();
        let parts = inner.split_once(',').or_else(|| inner.split_once(char::is_whitespace));
        let read =
            |(x, y): (&str, &str)| Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
        let vector = parts.and_then(read).filter(|vector| vector.is_finite());
        vector
            .ok_or_else(|| crate::Error::new(format_args!("{text:?} is not two numbers, x and y")))
    }
}
