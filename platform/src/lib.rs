//! Runs a Miniflow game.
#![allow(dead_code)]

mod files;
mod input;
mod logger;
mod settings;
mod sound;
mod triple_buffer;
