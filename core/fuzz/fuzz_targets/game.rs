//! A game with every kind of saved state and table field, for the targets that need a world.
#![allow(dead_code)]

use miniflow_core::content::MemoryFiles;
use miniflow_core::prelude::*;
use miniflow_core::save::{Document, MemorySlots};
use miniflow_core::{Content, Setup};
use std::collections::BTreeMap;

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    pub struct Quest {
        pub gold: i32,
        pub bag: BTreeMap<String, u32>,
        pub spells: Vec<(Spell, u8)>,
        pub home: Option<Vec2>,
    }

    #[derive(Clone, Default, Data)]
    pub enum Spell { #[default] Fire, Frost(f32), Ward { turns: u8 } }

    impl Game for Quest {
        const SAVES: Saves = Saves::new(3)
            .name("quest")
            .fields(&["gold", "bag", "spells", "home"])
            .fallback("levels/town.tmj");

        fn migrate(_: u32, save: &mut Document) -> Result<(), Error> {
            save.rename("state.purse.coins", "state.gold");
            Ok(())
        }
    }

    #[derive(Clone, Default, Data)]
    pub struct Books { pub items: Table<Item> }

    #[derive(Clone, Default, Data)]
    pub struct Item {
        pub name: Text,
        pub price: u32,
        pub sold_if: When,
        pub on_use: Effects,
        pub needs: Vec<String>,
        pub spell: Option<Spell>,
        pub tint: Color,
        pub size: Vec2,
    }

    impl Catalog for Books {}

    #[derive(Clone, Default, Data)]
    pub struct Player { pub health: i32 }

    impl Class for Player {
        const SAVED: bool = true;
    }

    #[derive(Clone, Default, Data)]
    pub struct Chest { pub open: bool, pub holds: String }

    impl Class for Chest {
        const SAVED: bool = true;
    }

    #[derive(Clone, Default, Data)]
    pub struct Curse { pub strength: i32 }

    impl Component for Curse {}

    /// Puts an item in the bag
    #[command]
    fn give(cx: &mut Cx, item: String) {
        cx.state.bag.insert(item, 1);
    }
}

const MAP: &str = r#"{"width": 9, "height": 9, "tilewidth": 16, "tileheight": 16,
    "layers": [{"type": "objectgroup", "objects": [{"id": 1, "type": "Player", "x": 8, "y": 8},
        {"id": 2, "name": "chest", "type": "Chest", "x": 40, "y": 8}]}]}"#;

pub fn files() -> MemoryFiles {
    MemoryFiles::new()
        .with("assets/items.json", r#"{"apple": {"name": "Apple"}}"#)
        .with("assets/dialogues/hero.json", r#"{"nodes": {"start": {"say": "Hi.", "once": true}}}"#)
        .with("levels/town.tmj", MAP)
        .with("levels/cave.tmj", MAP)
}

/// A world in the town, whatever is wrong with the files.
pub fn start(files: &MemoryFiles) -> World {
    let mut setup = Setup::default();
    setup.content = Content::read::<Quest>(files, Content::default()).0.into();
    setup.level = Some("levels/town.tmj".into());
    let mut world = World::new(Quest::default(), setup);
    _ = MemorySlots::default().serve_with(&mut world, files);
    world
}
