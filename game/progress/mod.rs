//! What a save holds, and the commands by which maps and dialogue change it.

pub mod dungeon;
mod globals;
pub mod hero;
pub mod new_game;
pub mod places;
pub mod quests;
pub mod satchel;
pub mod saves;
pub mod trade;

pub use dungeon::Visit;
pub use globals::global;
pub use hero::Hero;
pub use satchel::Satchel;
