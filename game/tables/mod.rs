//! What the JSON files in `assets/` may say.

mod animation;
mod catalog;
mod check;
mod combat;
mod goods;
mod story;

pub use animation::{Animation, Motion};
pub use catalog::{Rank, Tables};
pub use combat::{
    ATTACK, Action, DEFEND, Element, Enemy, FLEE, MAX_FOES, Move, Stats, Status, Target,
};
pub use goods::{Category, Item, Shop};
pub use story::{Place, Quest, RoadEvent, Stage};
