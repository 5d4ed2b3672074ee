//! Moves, enemies and encounters.

use super::animation::Animation;
use alloc::vec::Vec;
use miniflow_core::prelude::*;

/// As many as the screen has room for.
pub const MAX_FOES: usize = 3;
/// The moves that the menu has buttons for.
pub const ATTACK: &str = "attack";
pub const DEFEND: &str = "defend";
pub const FLEE: &str = "flee";

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub struct Stats {
    pub attack: i16,
    pub defense: i16,
    pub speed: i16,
}

impl core::ops::Add for Stats {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            attack: self.attack.saturating_add(other.attack),
            defense: self.defense.saturating_add(other.defense),
            speed: self.speed.saturating_add(other.speed),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub enum Element {
    #[default]
    Fire,
    Frost,
    Noise,
}

impl Element {
    pub fn label(self) -> &'static str {
        ["element.fire", "element.frost", "element.noise"][self as usize]
    }

    pub fn icon(self) -> &'static str {
        ["icons:fire", "icons:frost", "icons:noise"][self as usize]
    }
}

/// Something that holds of a fighter for some turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub enum Status {
    /// Loses health each turn.
    #[default]
    Poisoned,
    /// Loses its turns until a blow wakes it, which counts for more the longer it has slept.
    Asleep,
    /// Slower and weaker.
    Chilled,
    /// Hits harder.
    Bold,
    /// Takes little damage and catches nothing, until its next turn.
    Guarding,
    /// Takes less damage and pricks whoever touches it, until its next turn.
    Spiny,
}

impl Status {
    /// Every status.
    pub const ALL: [Self; 6] =
        [Self::Poisoned, Self::Asleep, Self::Chilled, Self::Bold, Self::Guarding, Self::Spiny];
    /// Those that a cure takes away.
    pub const AILMENTS: [Self; 3] = [Self::Poisoned, Self::Asleep, Self::Chilled];

    /// The key of its name, and its icon.
    pub fn label(self) -> (&'static str, &'static str) {
        match self {
            Self::Poisoned => ("status.poisoned", "icons:poison"),
            Self::Asleep => ("status.asleep", "icons:asleep"),
            Self::Chilled => ("status.chilled", "icons:chilled"),
            Self::Bold => ("status.bold", "icons:bold"),
            Self::Guarding => ("status.guarding", "icons:guard"),
            Self::Spiny => ("status.spiny", "icons:spines"),
        }
    }

    /// The key of what it means.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Poisoned => "badge.poisoned",
            Self::Asleep => "badge.asleep",
            Self::Chilled => "badge.chilled",
            Self::Bold => "badge.bold",
            Self::Guarding => "badge.guarding",
            Self::Spiny => "badge.spiny",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub enum Target {
    #[default]
    User,
    Foe,
    Foes,
    /// Whoever on the user's side has lost the most health.
    Friend,
}

/// What a move or an item does. Any of these may be combined.
#[derive(Clone, Default, Data)]
pub struct Action {
    pub target: Target,
    /// Damage, in percent of the user's attack.
    pub power: u16,
    /// Damage that does not depend on the user.
    pub damage: u16,
    /// Damage in percent of the target's full health, whatever its defense.
    pub share: u8,
    pub hits: Option<u8>,
    /// In percent. Without it the action never misses.
    pub accuracy: Option<u8>,
    pub element: Option<Element>,
    /// Ignores defense.
    pub pierces: bool,
    /// The user closes in, and so meets any spines.
    pub touches: bool,
    /// No guard stops it. If its user is struck first, it goes off at the user's own side.
    pub aimed: bool,
    /// For how many of her turns it takes away the move that Wren made last.
    pub freezes: u8,
    pub heals: u32,
    pub cures: bool,
    /// What Wren gains by it.
    pub pluck: u32,
    /// A status for the target.
    pub inflicts: Option<Status>,
    /// A status for the user.
    pub gains: Option<Status>,
    pub turns: u8,
    /// An enemy that fills the free places on the user's side.
    pub summons: Option<Name>,
    pub steals: bool,
    pub flees: bool,
    /// A tag of the sprite `effects`, which plays on the target.
    pub effect: Option<Name>,
    pub sound: Option<Name>,
}

impl Action {
    pub fn harms(&self) -> bool {
        self.power > 0 || self.damage > 0 || self.share > 0
    }
}

#[derive(Clone, Default, Data)]
pub struct Move {
    pub name: Text,
    pub description: Text,
    /// What the battle says, with `{user}`.
    pub line: Text,
    /// The level at which Wren learns it, if it is a skill.
    pub level: Option<u32>,
    /// A skill's tag of the sprite `icons`.
    pub icon: Name,
    /// In pluck.
    pub cost: u32,
    /// An enemy whose next move this is shows a warning.
    pub heavy: bool,
    pub action: Action,
    pub animation: Animation,
}

#[derive(Clone, Default, Data)]
pub struct Enemy {
    pub name: Text,
    /// A sheet with the tags of every fighter, and those that its moves name.
    pub sprite: Name,
    pub health: u32,
    pub stats: Stats,
    pub weakness: Option<Element>,
    pub resists: Option<Element>,
    /// Its moves, in order and round again.
    pub pattern: Vec<Name>,
    /// The pattern that it changes to below half health, if any.
    pub cornered: Vec<Name>,
    /// How many steps further into its pattern it starts for each place that it stands from the first.
    pub stagger: u8,
    /// The turns of sleep that it starts with.
    pub sleeps: u8,
    /// The move that it makes at once if it is struck before its sleep has deepened.
    pub when_woken: Option<Name>,
    /// The move that it makes before its own whenever a place on its side is free.
    pub when_short: Option<Name>,
    /// Has a named bar and cannot be put to sleep. A fight that is lost to it can be tried again.
    pub boss: bool,
    /// A boss's music, if not `music/boss`.
    pub music: Option<Name>,
    /// The tag that it shows once beaten, if it does not vanish.
    pub beaten: Option<Name>,
    /// What a player who has lost to a boss may ask to read.
    pub advice: Text,
    /// Takes little damage while a friend stands.
    pub hides: bool,
    pub experience: u32,
    pub gold: u32,
    pub drops: Option<Name>,
}

impl Enemy {
    /// The id of every move that it may make.
    pub fn moves(&self) -> impl Iterator<Item = &Name> {
        self.pattern.iter().chain(&self.cornered).chain(&self.when_woken).chain(&self.when_short)
    }
}

#[derive(Clone, Default, Data)]
pub struct Party {
    pub foes: Vec<Name>,
    /// One of these may join them.
    pub perhaps: Vec<Name>,
    pub no_escape: bool,
}
