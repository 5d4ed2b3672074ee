//! Tiled maps in play, and the check of a game's content.

mod check;
mod conditions;
mod enums;
mod game;
mod generated;
mod maps;
mod project;
mod reload;
mod scenery;
mod spawning;
mod triggers;
