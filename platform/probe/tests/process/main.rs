//! Tests of the platform through a game's process, as a user meets it.

mod assets;
mod command_line;
mod desktop;
mod menu;
mod project;
mod scripts;
mod sound;
mod tools;
mod window;

const PROBE: &str = env!("CARGO_BIN_EXE_probe");
