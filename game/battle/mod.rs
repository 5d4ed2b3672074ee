//! The scene that plays a fight: its animations, menus and rewards.

mod art;
mod badge;
mod defeat;
pub mod effects;
mod menu;
mod missile;
mod panels;
mod performance;
pub mod referee;
mod rewards;
pub mod scene;
mod timing;
mod view;
mod weapon;

pub use art::check_art;
pub use referee::Referee;
pub use scene::{begin, resume_talk_if_over};
