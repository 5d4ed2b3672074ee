//! All that running a Miniflow game means: pacing, bindings, settings, scripts, loading,
//! recording, rewind and the console.
//!
//! Its goals, in order:
//!
//! 1. **Every host runs a game the same way.** A [`Runner`] is a plain value that never blocks, and
//!    has no thread, clock, file or device. A host tells it what happened and what time it is, and
//!    carries out its [`Request`]s. While an answer that the simulation needs is missing, the tick
//!    count stands still.
//! 2. **It is compiled once**, not again for each game.
//!
//! It is a part of `miniflow-platform`, which is the crate that games use. Its own API may change
//! in any release.
//!
//! ```
//! use miniflow_core::{content::MemoryFiles, prelude::*};
//! use miniflow_runner::{ContentFiles, GameInfo, Options, Runner, Start, Step};
//! use std::time::Duration;
//!
//! miniflow_core::world! {
//!     #[derive(Clone, Default, Data)]
//!     struct Sky;
//!     impl Game for Sky {}
//! }
//!
//! # fn main() -> Result<(), miniflow_core::Error> {
//! let options = Options::parse(["--headless", "--ticks", "3"])?;
//! let start = Start::new(GameInfo::of::<Sky>(), options, ContentFiles::new(MemoryFiles::new()))?;
//! let mut runner = Runner::new(Sky, start)?;
//! while !matches!(runner.step(Duration::ZERO)?, Step::Ended) {
//!     while let Some(request) = runner.next_request() {
//!         println!("{request:?}");
//!     }
//! }
//! assert_eq!(runner.world::<Sky>().time().tick(), 3);
//! # Ok(()) }
//! ```

mod check;
mod content;
mod dev;
mod game;
mod host;
mod input;
mod loads;
mod options;
mod pace;
mod panics;
mod playback;
mod runner;
mod scripts;
mod settings;
mod start;
mod state;
mod tools;

pub use check::check;
pub use content::{
    ContentFiles, ContentSource, DEFERRED_LIST, Pack, Reread, Rereader, Topic, read_level,
};
pub use dev::DevMessage;
pub use game::{Checker, GameInfo};
pub use host::{Answer, DrawStats, Finding, Instruments, Request, Screenshot, Script, Step};
pub use input::{Event, Key};
pub use miniflow_core::save::{SaveSlots, SaveStorage};
pub use options::{Area, AssetMode, Options, ReleaseTarget, Task, help};
pub use pace::{Pace, Timing};
pub use runner::Runner;
pub use settings::{Settings, SettingsText};
pub use start::Start;
pub use tools::{begin_transcript, note_log};

/// What only this switches on is not compiled into a game without the feature, or into a web page.
const HAS_TOOLS: bool = cfg!(all(feature = "tools", not(target_arch = "wasm32")));

/// `miniflow release --web` clears this for a game with no content but sounds, whose page then holds
/// no reader of images, maps, dialogue or strings.
pub const READS_CONTENT: bool = option_env!("MINIFLOW_NO_CONTENT").is_none();

fn needs_tools(what: &str) -> miniflow_core::Error {
    miniflow_core::Error::new(format_args!(
        "{what} needs a desktop, and the `tools` feature of miniflow-platform"
    ))
}
