//! The simulation half of Miniflow.
#![no_std]

extern crate alloc;
extern crate self as miniflow_core;
#[cfg(test)]
extern crate std;

mod color;
pub mod command;
pub mod condition;
pub mod data;
mod entity;
mod error;
pub mod frame;
pub mod input;
pub mod json;
pub mod level;
pub mod math;
pub mod physics;
mod rng;
pub mod sound;
pub mod sprite;
mod table;

pub use color::Color;
pub use data::{Data, Value};
pub use entity::Entity;
pub use error::Error;
pub use math::{Bounds, Vec2};
pub use miniflow_derive::Data;
pub use rng::{RandomRange, Rng};
pub use table::Me;
