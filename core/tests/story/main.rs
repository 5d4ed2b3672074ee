//! Dialogue, translation, tables and saves, through the public API.

mod dialogue;
mod dialogue_box;
mod former_names;
mod game;
mod marks;
mod mistakes;
mod round_trip;
mod saves;
mod staging;
mod storage;
mod strings;
mod styles;
mod tables;
mod translators;
