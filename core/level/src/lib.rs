//! What artists' tools write, as Miniflow reads it: Tiled's maps, and sprite sheets.
//!
//! A game reaches these items through `miniflow-core` or `miniflow-platform`, whose paths are the
//! stable ones.
#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

pub mod files;
pub mod level;
pub mod sprite;
