//! Items and shops.

use super::combat::{Action, Stats, Status};
use alloc::vec::Vec;
use miniflow_core::prelude::*;

#[derive(Clone, Default, Data)]
pub struct Item {
    pub name: Text,
    pub description: Text,
    pub category: Category,
    /// A tag of the sprite `icons`.
    pub icon: Name,
    pub price: u32,
    /// What using it does.
    pub action: Action,
    /// What wearing it adds.
    pub stats: Stats,
    /// A weapon in Wren's hand: a tag of `battle/weapons`, which also has it with `_level` after it.
    /// Without one she holds its icon.
    pub held: Option<Name>,
    /// What its wearer cannot catch.
    pub wards: Option<Status>,
}

/// In the order of a sorted satchel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Data)]
pub enum Category {
    #[default]
    Food,
    Medicine,
    Missile,
    Weapon,
    Armor,
    Charm,
    Quest,
}

impl Category {
    pub fn is_usable(self) -> bool {
        matches!(self, Self::Food | Self::Medicine | Self::Missile)
    }

    pub fn is_worn(self) -> bool {
        matches!(self, Self::Weapon | Self::Armor | Self::Charm)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Food => "category.food",
            Self::Medicine => "category.medicine",
            Self::Missile => "category.missile",
            Self::Weapon => "category.weapon",
            Self::Armor => "category.armor",
            Self::Charm => "category.charm",
            Self::Quest => "category.quest",
        }
    }
}

#[derive(Clone, Default, Data)]
pub struct Shop {
    pub name: Text,
    /// The neighbor whose liking sets the prices. Without one they are fixed.
    pub keeper: Option<Name>,
    pub stock: Vec<Stock>,
}

#[derive(Clone, Default, Data)]
pub struct Stock {
    pub item: Name,
    pub when: When,
}
