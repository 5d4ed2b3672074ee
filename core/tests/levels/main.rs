//! Tiled maps in play, and the check of a game's content.

mod check;
mod conditions;
mod game;
mod maps;
mod project;
mod reload;
mod scenery;
mod spawning;
mod triggers;
