//! The simulation half of Miniflow.
#![no_std]

extern crate alloc;
extern crate self as miniflow_core;
#[cfg(test)]
extern crate std;

mod color;
pub mod command;
mod data;
mod entity;
mod error;
pub mod frame;
pub mod input;
pub mod json;
pub mod level;
pub mod math;
pub mod physics;
pub mod sound;
pub mod sprite;

pub use color::Color;
pub use data::Value;
pub use entity::Entity;
pub use error::Error;
pub use math::{Bounds, Vec2};
