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

mod app;
mod assets;
mod audio;
mod clock;
mod devices;
mod failure;
mod files;
mod heap;
mod host;
mod logger;
#[cfg(feature = "new")]
mod new_game;
mod outputs;
mod render;
mod saves;
mod screenshot;
mod settings;
mod tasks;
mod threads;
mod tiled_project;
mod tracy;
mod triple_buffer;
mod user_folders;
mod watcher;
mod window;

pub use app::{App, run};
pub use miniflow_core::*;
// These write paths that start with this crate's name, in place of core's.
pub use miniflow_derive::{PlatformData as Data, platform_command as command};

/// What nearly every file of a game needs. `Cx` and `World` come from the game's own crate.
pub mod prelude {
    pub use miniflow_core::prelude::*;
    pub use miniflow_derive::{PlatformData as Data, platform_command as command};
}
