//! The half of a Miniflow renderer that needs no graphics API: it turns a
//! [`Frame`](miniflow_frame::frame::Frame) into a list of draws, and decides where images, glyphs
//! and tiles lie in the GPU's memory.
//!
//! Its goals, in order: the same pixels on every API, a small cost for each sprite, and as little as
//! possible left to each renderer. It has no thread, clock or file.
//!
//! A renderer implements [`Backend`], compiles the [`WGSL`], and draws the passes of each [`Plan`].
//! This one only counts:
//!
//! ```
//! use miniflow_base::{Color, Error, Vec2};
//! use miniflow_frame::frame::{Frame, Instance};
//! use miniflow_plan::{AtlasUpdate, Backend, Planner, Program, Table};
//! use std::time::Duration;
//!
//! struct NoGpu(Vec<Instance>);
//!
//! impl Backend for NoGpu {
//!     fn now(&self) -> Duration { Duration::ZERO }
//!     fn instance_buffer(&mut self, count: usize) -> Result<&mut [Instance], Error> {
//!         self.0.resize(count, bytemuck::Zeroable::zeroed());
//!         Ok(&mut self.0)
//!     }
//!     fn write_table(&mut self, _: Table, _: &[u8], _: usize) -> Result<(), Error> { Ok(()) }
//!     fn reserve_light_map(&mut self) -> Result<(), Error> { Ok(()) }
//!     fn write_atlas(&mut self, _: &AtlasUpdate) -> Result<(), Error> { Ok(()) }
//!     fn buffer_bytes(&self) -> u64 { 0 }
//! }
//!
//! let mut frame = Frame::default();
//! frame.gui().circle(Vec2::ZERO, 10.0, Color::WHITE);
//! frame.gui().circle(Vec2::ONE, 5.0, Color::BLACK);
//! let mut planner = Planner::new(None, 256);
//! let plan = planner.prepare(&mut NoGpu(Vec::new()), &frame, 0.0, [320, 180])?;
//! let draws: Vec<_> = plan.main_pass(true).draws().map(|it| (it.program, it.range)).collect();
//! assert_eq!(draws, [(Program::General, 0..2)]);
//! # Ok::<(), Error>(())
//! ```

mod alpha;
mod atlas;
mod backend;
mod batcher;
mod builder;
mod crowd;
mod draw;
mod glyphs;
mod layers;
mod level_cache;
mod lines;
mod packer;
mod pictures;
mod pipeline;
mod planner;
mod pod;
mod tiles;
mod tint;
mod uniforms;

pub use alpha::unpremultiply;
pub use backend::{AtlasUpdate, Backend, Table};
pub use draw::{Draw, DrawState, LIGHT_MAP_SIDE, Pass, Plan};
pub use packer::AtlasRect;
pub use pipeline::{BlendFactor, BlendMode, Program, VertexFormat, WGSL, quad_indices};
pub use planner::{Planner, Stats};
