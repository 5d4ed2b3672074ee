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

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        libm::sqrtf(self.dot(self))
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
