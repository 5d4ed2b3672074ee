//! The rules of a fight, as plain data. They use neither the world nor the screen.

mod action;
mod blow;
mod damage;
mod fight;
mod fighter;
mod freeze;

pub use blow::{Blow, Cause};
pub use fight::{Arena, CombatEvent, Fight, Order, Outcome, WREN};
pub use fighter::Fighter;
