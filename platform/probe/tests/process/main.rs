//! Tests of the platform through a game's process, as a user meets it.

mod assets;
mod command_line;
mod content;
mod debugging;
mod desktop;
mod devices;
mod levels;
mod menu;
mod monkey;
mod outputs;
mod project;
mod replays;
mod rewind;
mod scripts;
mod sound;
mod tools;
mod vault;
mod wayland;
mod window;

const PROBE: &str = env!("CARGO_BIN_EXE_probe");
const VAULT: &str = env!("CARGO_BIN_EXE_vault");
