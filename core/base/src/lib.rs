//! The lowest layer of Miniflow: math, plain data, JSON, errors, random numbers and commands.
//! Every result has the same bits on every machine.
//!
//! A game reaches these items through `miniflow-core` or `miniflow-platform`, whose paths are the
//! stable ones.
#![no_std]

extern crate alloc;
extern crate self as miniflow_base;
#[cfg(test)]
extern crate std;

mod color;
mod entity;
mod error;
mod name;
mod rng;
mod setters;

pub mod command;
pub mod data;
pub mod json;
pub mod math;
#[doc(hidden)]
pub mod sort;

pub use color::Color;
pub use data::{Data, Value};
pub use entity::Entity;
pub use error::Error;
#[doc(hidden)]
pub use error::{closest, typos};
pub use math::{Bounds, Vec2};
pub use miniflow_derive::BaseData as Data;
pub use name::Name;
pub use rng::{RandomRange, Rng};
