//! Vectors and geometry, in pixels with y down. Every result has the same bits on every machine.
//!
//! `core` has no square root or sine, and those of `std` differ between machines, so a game takes
//! them from here. Angles are in radians, clockwise from the right.

mod bounds;
mod line;
#[cfg(feature = "mint")]
mod mint;
mod scalar;
#[doc(hidden)]
pub mod simd;
#[cfg(test)]
mod tests;
mod vec2;

pub use bounds::Bounds;
pub use core::f32::consts::{PI, TAU};
pub use line::{Line, Segment};
pub use scalar::{
    acos, angle_between, asin, atan2, ceil, cos, exp, floor, fract, lerp, ln, move_toward, pow,
    round, sin, sin_cos, sqrt, tan, trunc, wrap,
};
pub use vec2::Vec2;

#[doc(hidden)]
pub use scalar::{max, min, select};
