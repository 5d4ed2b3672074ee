//! Runs a Miniflow game.
#![allow(dead_code)]

mod files;
mod image;
mod input;
mod logger;
mod render;
mod settings;
mod sound;
mod triple_buffer;
