//! Draws a Miniflow [`Frame`](miniflow_core::frame::Frame) with Vulkan, to a window or to an image.
//!
//! Its goals, in order: the same pixels as Tiled, a small cost for each sprite, and running on any
//! Vulkan 1.0 device. It knows no game, no window system and no files.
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

mod alpha;
mod atlas;
mod glyphs;
mod gpu;
mod packer;
mod pictures;
mod plan;
mod renderer;

#[doc(hidden)]
pub use gpu::Drivers;
#[doc(inline)]
pub use miniflow_core::frame::{GlyphBitmap, Pixels};
pub use renderer::{Options, Renderer, Stats};
