//! Physics in a whole world. Known answers and brute force are in `core/src/physics/tests`.

extern crate alloc;

mod crowds;
mod platformer;
