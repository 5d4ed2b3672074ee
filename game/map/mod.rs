//! The classes that Tiled maps place, and what happens on any map.

pub mod arrival;
pub mod chest;
pub mod current;
pub mod encounter;
pub mod facing;
pub mod framing;
pub mod gate;
pub mod grid;
pub mod ice;
pub mod lamp;
pub mod lever;
pub mod motes;
pub mod player;
pub mod prop;
pub mod pump;
pub mod reach;
pub mod rink;
pub mod road;
pub mod route;
pub mod scenery;
pub mod staging;
pub mod steering;
pub mod sunbeam;
pub mod tank;
pub mod tracks;
pub mod villager;
pub mod weather;

pub use encounter::Encounter;
pub use ice::{Block, Plate};
pub use player::Player;
pub use pump::Pump;
pub use sunbeam::{Bud, Mirror, Sunbeam};
pub use tank::Tank;
