//! Vectors and geometry, in pixels with y down. Every result has the same bits on every machine.

mod bounds;
mod vec2;

pub use bounds::Bounds;
pub use vec2::Vec2;
