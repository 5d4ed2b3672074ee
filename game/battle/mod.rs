//! The scene that plays a fight: its animations, menus and rewards.

mod badge;
pub mod effects;
mod menu;
mod puppet;
pub mod referee;
pub mod scene;
mod spoils;

pub use referee::Referee;
pub use scene::{begin, resume_talk_if_over};
