//! Draws a Miniflow [`Frame`](miniflow_plan::Frame) with Vulkan, to a window or to an image.
//!
//! Its goals, in order: the same pixels as Tiled, a small cost for each sprite, and running on any
//! Vulkan 1.0 device. It knows no game, no window system and no files. What to draw is decided by
//! `miniflow-plan`; this crate holds only the Vulkan calls.
//!
//! ```
//! use miniflow_core::{Color, Vec2, frame::Frame};
//! use miniflow_vk::{Options, Renderer};
//!
//! let mut frame = Frame::default();
//! frame.gui().circle(Vec2::ZERO, 10.0, Color::hex(0xff0000));
//! let mut renderer = Renderer::offscreen(Options::default())?;
//! let pixels = renderer.capture(&frame, 0.0, [320, 180])?;
//! assert_eq!(pixels.get(0, 0), Some(Color::hex(0xff0000)));
//! # Ok::<(), miniflow_core::Error>(())
//! ```

// One batch of commands is in flight at a time, and whatever changes or frees what the GPU may be
// reading first waits for it. Each object holds the `Device` that created it and destroys itself, so
// none outlives its parent.
#![allow(unsafe_code)]

mod backend;
mod choice;
mod descriptors;
mod device;
mod error;
mod instance;
mod memory;
mod options;
mod pacing;
mod pipelines;
mod recorder;
mod renderer;
mod surface;
mod swapchain;
mod textures;
#[cfg(test)]
mod window_test;

#[doc(hidden)]
pub use instance::Drivers;
#[doc(inline)]
pub use miniflow_plan::{GlyphBitmap, Pixels};
pub use options::Options;
pub use renderer::{Renderer, Stats};
