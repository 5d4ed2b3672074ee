//! The cells that puzzles are laid out on.

use miniflow_core::prelude::*;

/// Pixels along a cell.
pub const CELL: f32 = 16.0;

/// The middle of the cell that has a point.
pub fn snap(point: Vec2) -> Vec2 {
    ((point / CELL).floor() + Vec2::new(0.5, 0.5)) * CELL
}
