//! The struct-of-arrays tables that hold Miniflow's entities, and the physics that runs over them.
//! It knows no class and no hook, so it is compiled once for all games.
//!
//! A game reaches these items through `miniflow-core` or `miniflow-platform`, whose paths are the
//! stable ones.
#![no_std]

extern crate alloc;
#[cfg(test)]
extern crate std;

pub mod physics;
pub mod table;
pub mod workers;
