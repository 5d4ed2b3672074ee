//! Runs a Miniflow game: its window, devices, sound, files and command line.
//!
//! Its goals, in order:
//!
//! 1. **The simulation sees only commands and content**, so a run is the same with or without a
//!    window, and from a pack or from folders.
//! 2. **A slow frame delays no tick.** Input, logic, drawing, loading and sound have a thread each.
//!    Logic waits only for a map, a save or a screenshot, and drawing briefly for new images.
//! 3. **Bad input is a clear message**, and a missing sprite, sound or device never ends a game.
//!
//! It re-exports all of core, so a game needs no other dependency to run.
//!
//! ```no_run
//! use miniflow_platform::prelude::*;
//!
//! miniflow_platform::world! {
//!     #[derive(Clone, Default, Data)]
//!     struct Sky;
//!
//!     impl Game for Sky {
//!         const CONFIG: Config = Config::new("Sky").background(Color::hex(0x88ccff));
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     miniflow_platform::run(Sky)
//! }
//! ```

#[cfg(not(target_arch = "wasm32"))]
mod app;
#[cfg(not(target_arch = "wasm32"))]
mod assets;
#[cfg(not(target_arch = "wasm32"))]
mod audio;
#[cfg(not(target_arch = "wasm32"))]
mod clock;
#[cfg(not(target_arch = "wasm32"))]
mod devices;
#[cfg(not(target_arch = "wasm32"))]
mod failure;
#[cfg(not(target_arch = "wasm32"))]
mod heap;
#[cfg(not(target_arch = "wasm32"))]
mod host;
#[cfg(not(target_arch = "wasm32"))]
mod logger;
#[cfg(not(target_arch = "wasm32"))]
mod render;
#[cfg(not(target_arch = "wasm32"))]
mod saves;
#[cfg(not(target_arch = "wasm32"))]
mod screenshot;
#[cfg(not(target_arch = "wasm32"))]
mod tasks;
#[cfg(not(target_arch = "wasm32"))]
mod terminal;
#[cfg(not(target_arch = "wasm32"))]
mod threads;
#[cfg(not(target_arch = "wasm32"))]
mod tracy;
#[cfg(not(target_arch = "wasm32"))]
mod triple_buffer;
#[cfg(not(target_arch = "wasm32"))]
mod watcher;
#[cfg(not(target_arch = "wasm32"))]
mod window;

#[cfg(not(target_arch = "wasm32"))]
pub use app::{App, run};
pub use miniflow_core::*;
#[cfg(target_arch = "wasm32")]
pub use miniflow_web::run;
// These write paths that start with this crate's name, in place of core's.
pub use miniflow_derive::{PlatformData as Data, platform_command as command};

/// What nearly every file of a game needs. `Cx` and `World` come from the game's own crate.
pub mod prelude {
    pub use miniflow_core::prelude::*;
    pub use miniflow_derive::{PlatformData as Data, platform_command as command};
}
