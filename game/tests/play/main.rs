//! The RPG, played without a window.
//!
//! `session` is a game in memory, `bot` presses its buttons, and `story` gives the bot its goals.

mod battle;
mod battle_scene;
mod bosses;
mod bot;
mod content;
mod dungeons;
mod export;
mod fair;
mod french;
mod kills;
mod levels;
mod playthroughs;
mod progress;
mod puzzles;
mod replays;
mod runner;
mod saves;
mod screens;
mod session;
mod staging;
mod story;
mod tactics;
mod text;
mod touch;
mod village;
mod walking;
