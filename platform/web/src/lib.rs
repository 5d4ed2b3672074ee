//! Runs a Miniflow game in a browser: a host of the runner, driven by animation frames.
//!
//! Its goals, in order:
//!
//! 1. **A game's source does not change**, and its run has the desktop's hashes.
//! 2. **Any static host will do.** There are no shared memory, special headers or generated bindings.
//! 3. **A small download.** The browser's APIs are called by the scripts in `page/`, and one kind of
//!    message crosses between them and this crate.
//!
//! A second instance of the game's module runs in the audio thread, and only mixes.
//!
//! It is a part of `miniflow-platform`, which is the crate that games use, and is empty on other
//! targets. Its own API may change in any release.
#![cfg(target_arch = "wasm32")]

mod bridge;
mod content;
mod display;
mod host;
mod input;
mod logger;
mod mixer;
mod sounds;
mod storage;
mod webgl;

use miniflow_core::Game;
use miniflow_runner::{GameInfo, Runner};
use std::process::ExitCode;

/// Starts a game, which the page then drives. This returns at once.
pub fn run<G: Game>(game: G) -> ExitCode {
    host::start(GameInfo::of::<G>(), Box::new(|start| Runner::new(game, start)));
    ExitCode::SUCCESS
}
