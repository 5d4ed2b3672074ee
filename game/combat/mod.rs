//! The rules of a fight, as plain data. They use neither the world nor the screen.

mod action;
mod fight;
mod fighter;

pub use action::WEAK_SPOT;
pub use fight::{Arena, CombatEvent, Fight, Order, Outcome, WREN};
pub use fighter::Fighter;
