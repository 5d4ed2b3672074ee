//! Menus, the HUD, the title and the ending.

mod atlas;
mod confirm;
pub mod ending;
mod guide;
mod hud;
mod item_list;
mod journal;
mod listener;
pub mod log;
mod menus;
mod pause;
mod satchel;
mod settings;
pub mod shop;
mod slots;
mod stack;
pub mod tableau;
pub mod title;

pub use hud::{Hud, forget_notices};
pub use listener::{WAY_OUT, on_event, on_save_outcome, on_talk_ended};
pub use menus::update;
pub use stack::Screen;
