//! The picture of one tick, and text layout. With `miniflow-level` below it, this is all that a
//! renderer needs of Miniflow.
//!
//! A game reaches these items through `miniflow-core` or `miniflow-platform`, whose paths are the
//! stable ones.
#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

pub mod frame;
pub mod text;
