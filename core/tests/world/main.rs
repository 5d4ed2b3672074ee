//! The world through its public API. These modules use no `std`, since `core/no-std` runs them too.

extern crate alloc;

mod animation;
mod classes;
mod commands;
mod components;
mod data;
mod drawing;
mod feel;
mod hierarchy;
mod messages;
mod model;
mod queries;
mod rng;
mod scenario;
mod scenes;
mod shared;
mod snapshots;
mod support;
mod tasks;
