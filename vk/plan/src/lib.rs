//! The half of a Miniflow renderer that needs no graphics API. It turns a [`Frame`] into render
//! passes, and decides where images, glyphs and tiles lie in the GPU's memory.
//!
//! Its goals, in order: the same pixels on every API, a small cost for each sprite, and as little as
//! possible left to each renderer. It has no thread, clock or file.
//!
//! # Writing a renderer
//!
//! A renderer implements [`Backend`] and calls a [`Planner`]. It needs no other crate of Miniflow, and
//! nothing that WebGL2 lacks. Lights, canvases, cameras, materials and effects are all passes and
//! shaders of the plan, so a backend knows none of them. It has:
//!
//! | | |
//! |---|---|
//! | Textures | Two-dimensional arrays in one of two [formats](Format). The planner makes, writes and frees them |
//! | Programs | A vertex and a fragment shader, which come compiled in the backend's [`Language`] |
//! | One instance buffer | Of [`InstanceData`], which the planner writes in place |
//! | One index buffer | Of [`quad_indices`], which never change |
//! | One uniform buffer | With the bytes of [`Plan::uniforms`] |
//!
//! A [`Plan`] is a list of [passes](Pass), each with a target and a list of [draws](Draw). The planner
//! reads no file: after each frame, load the images that it [wants](Planner::wanted) and
//! [upload](Planner::upload) them. This backend only counts:
//!
//! ```
//! use miniflow_plan::*;
//! use std::time::Duration;
//!
//! #[derive(Default)]
//! struct Counter {
//!     instances: Vec<InstanceData>,
//!     triangles: u32,
//! }
//!
//! impl Backend for Counter {
//!     const LANGUAGE: Language = Language::Glsl;
//!
//!     fn now(&self) -> Duration { Duration::ZERO }
//!     fn create_program(&mut self, _: ProgramId, _: &[u8], _: &[u8]) -> Result<(), Error> { Ok(()) }
//!     fn create_texture(&mut self, _: TextureId, _: TextureInfo, _: u32) -> Result<(), Error> { Ok(()) }
//!     fn write_texture(&mut self, _: TextureId, _: &[(TextureRect, usize)], _: &[u8]) -> Result<(), Error> { Ok(()) }
//!     fn delete_texture(&mut self, _: TextureId) -> Result<(), Error> { Ok(()) }
//!
//!     fn instance_buffer(&mut self, capacity: usize) -> Result<&mut [InstanceData], Error> {
//!         self.instances.resize(capacity, InstanceData::default());
//!         Ok(&mut self.instances)
//!     }
//!
//!     fn draw(&mut self, plan: &Plan) -> Result<(), Error> {
//!         for pass in &plan.passes {
//!             for draw in &plan.draws[pass.draws.clone()] {
//!                 self.triangles += draw.index_count / 3 * draw.instances.len() as u32;
//!             }
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let mut frame = Frame::default();
//! frame.overlay(frame.background);
//! let mut planner = Planner::new(None, Limits { texture_side: 2048, texture_layers: 256 });
//! let output = Output { size: [320, 180], is_opaque: true, is_bottom_up: true };
//! let mut backend = Counter::default();
//! planner.draw(&mut backend, &frame, 0.0, output)?;
//! assert_eq!(backend.triangles, 2);
//! # Ok::<(), Error>(())
//! ```

mod alpha;
mod atlas;
mod backend;
mod batch;
mod batcher;
mod blend;
mod builder;
mod cameras;
mod canvases;
mod effects;
mod glyphs;
mod layers;
mod level_cache;
mod lights;
mod lines;
mod packer;
mod pictures;
mod plan;
mod planner;
mod pod;
mod programs;
mod textures;
mod tiles;
mod tint;
mod uniforms;

pub use alpha::unpremultiply;
pub use backend::{
    Backend, Format, InstanceData, Language, Limits, Output, ProgramId, SAMPLED_SLOTS,
    TEXTURE_SLOTS, TextureId, TextureInfo, UNIFORM_BYTES, quad_indices,
};
pub use blend::{BlendComponent, BlendFactor, BlendOperation, BlendState};
#[doc(no_inline)]
pub use miniflow_base::Error;
#[doc(no_inline)]
pub use miniflow_frame::frame::{Frame, GlyphBitmap, Pixels};
#[doc(no_inline)]
pub use miniflow_level::level::Image;
pub use packer::TextureRect;
pub use plan::{Draw, Pass, Plan};
pub use planner::{Planner, Stats};
pub use programs::SHADER_PRELUDE;
