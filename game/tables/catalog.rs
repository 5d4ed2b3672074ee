//! All the tables, and `rules.json`.

use super::combat::{Enemy, Move, Party, Stats};
use super::goods::{Item, Shop};
use super::story::{Atlas, Hint, Place, Quest, RoadEvent};
use alloc::vec::Vec;
use miniflow_core::prelude::*;

/// Each field is read from the file of its name.
#[derive(Clone, Default, Data)]
pub struct Tables {
    /// The numbers that belong to no one thing.
    pub rules: Rules,
    /// All that fits in the satchel.
    pub items: Table<Item>,
    /// Who sells what.
    pub shops: Table<Shop>,
    /// Wren's skills, and what enemies do.
    pub moves: Table<Move>,
    /// Each kind of foe.
    pub enemies: Table<Enemy>,
    /// Who fights together.
    pub encounters: Table<Party>,
    /// The first is the main line, which a new game starts on.
    pub quests: Table<Quest>,
    /// By the name of the map.
    pub places: Table<Place>,
    /// What the map screen knows of the overworld.
    pub map: Atlas,
    /// What may happen on the road.
    pub events: Table<RoadEvent>,
    /// What the first minutes teach.
    pub hints: Table<Hint>,
}

#[derive(Clone, Default, Data)]
pub struct Rules {
    /// Wren at each level, from the first.
    pub levels: Vec<Rank>,
    pub starting_gold: u32,
    /// What she has when a fight begins.
    pub starting_pluck: u32,
    pub most_pluck: u32,
    /// The percent by which each point of liking moves a shopkeeper's prices.
    pub discount_per_liking: u8,
    pub resale_percent: u8,
    pub drop_chance: f32,
    pub critical_chance: f32,
    /// The fewest and the most.
    pub paces_between_events: (u32, u32),
    /// Everyone whose liking counts, with their portrait.
    pub neighbors: Table<Name>,
}

#[derive(Clone, Copy, Default, Data)]
pub struct Rank {
    /// What it takes to reach this level, in all.
    pub experience: u32,
    pub health: u32,
    pub stats: Stats,
}
