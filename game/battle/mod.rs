//! The scene that plays a fight: its animations, menus and rewards.

mod badge;
pub mod effects;
mod menu;
pub mod referee;
mod rewards;
pub mod scene;
mod view;

pub use referee::Referee;
pub use scene::{begin, resume_talk_if_over};
