//! A small game, and a table to play it at.

use miniflow_core::content::MemoryFiles;
use miniflow_core::prelude::*;
use miniflow_core::save::{Document, Draft, MemorySlots, Outcome};
use miniflow_core::{Content, Request, Setup, command};
use std::collections::BTreeMap;

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    pub struct Quest {
        pub gold: i32,
        pub bag: BTreeMap<String, u32>,
        pub spells: Vec<(Spell, u8)>,
        pub in_dungeon: bool,
        pub log: Vec<String>,
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
    pub enum Spell { #[default] Fire, Frost }

    impl Game for Quest {
        const SAVES: Saves = Saves::new(3).name("quest").fields(&["gold", "bag", "spells"]).fallback("levels/town.tmj");

        fn lookup(&self, variable: &str) -> Option<Value> {
            Some(self.bag.get(variable.strip_prefix("items.")?).copied().unwrap_or(0).into())
        }

        fn talk_ended(cx: &mut Cx, node: &str, with: Entity) {
            cx.state.log.push(format!("ended {node} with {:?}", cx.name(with)));
        }

        fn line_passed(cx: &mut Cx, line: &miniflow_core::dialogue::Line, choice: Option<usize>) {
            if cx.globals.is_on("logs") {
                cx.state.log.push(format!("passed {} {choice:?}", line.text));
            }
        }

        fn actor_turned(cx: &mut Cx, me: Me, facing: Vec2) {
            cx.globals.set(&format!("facing.{}", cx.name(me)), format!("{} {}", facing.x, facing.y));
        }

        fn before_save(cx: &mut Cx, draft: &mut Draft) -> Result<(), Error> {
            draft.summary = cx.state.gold.into();
            if cx.state.in_dungeon { Err(Error::new("not in a dungeon")) } else { Ok(()) }
        }

        fn migrate(from: u32, save: &mut Document) -> Result<(), Error> {
            if from == 1 {
                save.rename("state.purse.coins", "state.coins");
                save.remove("state.purse");
            } else {
                let coins = save.remove("state.coins").and_then(|it| it.as_i64());
                save.set("state.gold", coins.ok_or_else(|| Error::new("no coins"))? * 10);
            }
            Ok(())
        }

        fn after_load(cx: &mut Cx, dropped: &mut Vec<Error>) {
            let items = &cx.catalog().items;
            cx.state.bag.retain(|id, _| items.find(id).map_err(|error| dropped.push(error)).is_ok());
        }

        fn save_outcome(cx: &mut Cx, slot: &str, outcome: &Outcome) {
            cx.state.log.push(match outcome {
                Outcome::NotLoaded { problem, has_previous, .. } => format!("{slot}: {problem:?} {has_previous}"),
                Outcome::Loaded { dropped, .. } => format!("{slot}: loaded without {}", dropped.len()),
                other => format!("{slot}: {other:?}"),
            });
        }
    }

    #[derive(Clone, Default, Data)]
    pub struct Books { pub items: Table<Item> }

    #[derive(Clone, Default, Data)]
    pub struct Item { pub name: Text, pub price: u32, pub sold_if: When, pub on_use: Effects, pub needs: Vec<String> }

    impl Catalog for Books {
        fn check(&self, problems: &mut miniflow_core::content::Problems) {
            for (id, item) in self.items.iter() {
                for (index, needed) in item.needs.iter().enumerate() {
                    problems.check(format_args!("items.{id}.needs.{index}"), self.items.find(needed));
                }
            }
        }
    }

    #[derive(Clone, Default, Data)]
    pub struct Player { pub health: i32 }
    impl Class for Player {
        const SAVED: bool = true;
    }

    #[derive(Clone, Default, Data)]
    pub struct Chest { pub open: bool, pub holds: String, pub was_open_at_birth: bool }
    impl Class for Chest {
        const SAVED: bool = true;

        fn create(&mut self, _: Me, _: &mut Cx) {
            self.was_open_at_birth = self.open;
        }

        fn destroy(&mut self, _: Me, cx: &mut Cx) {
            cx.globals.add("smashed", 1);
        }
    }

    #[derive(Clone, Default, Data)]
    pub struct Rat { pub health: i32 }
    impl Class for Rat {}

    #[derive(Clone, Default, Data)]
    pub struct Curse { pub strength: i32 }
    impl Component for Curse {}

    #[derive(Clone, Default, Data)]
    pub struct Menu;
    impl Scene for Menu {
        fn enter(&self, cx: &mut Cx) {
            cx.list_slots();
        }
    }

    /// Adds an item to the bag
    #[command]
    fn give(cx: &mut Cx, item: String) {
        *cx.state.bag.entry(item).or_default() += 1;
    }

    /// Puts the talk on hold
    #[command]
    fn shop(cx: &mut Cx) {
        cx.hold_talk();
    }

    /// Applies an item's effects
    #[command]
    fn consume(cx: &mut Cx, item: String) -> Result<(), Error> {
        cx.apply(&cx.catalog().items.find(&item)?.on_use);
        Ok(())
    }
}

pub const PLAYER: &str = r#"{"id": 1, "type": "Player", "x": 8, "y": 8}"#;
pub const CHEST: &str = r#"{"id": 2, "name": "chest", "type": "Chest", "x": 40, "y": 8}"#;

pub fn map(objects: &[&str]) -> String {
    let size = r#""orientation": "orthogonal", "width": 9, "height": 9, "tilewidth": 16, "tileheight": 16"#;
    format!(
        r#"{{{size}, "layers": [{{"type": "objectgroup", "name": "things", "objects": [{}]}}]}}"#,
        objects.join(",")
    )
}

pub fn files() -> MemoryFiles {
    MemoryFiles::new()
        .with("assets/items.json", r#"{"apple": {"name": "Apple"}}"#)
        .with(
            "assets/dialogues/smith.json",
            r#"{"nodes": {"start": {"say": "Hello.", "once": true}}}"#,
        )
        .with("levels/town.tmj", map(&[PLAYER, CHEST]))
        .with("levels/cave.tmj", map(&[PLAYER, CHEST]))
}

/// The files, with these nodes for the smith.
pub fn with_nodes(nodes: &str) -> MemoryFiles {
    files().with(
        "assets/dialogues/smith.json",
        format!(r#"{{"name": "Brannoch", "nodes": {{{nodes}}}}}"#),
    )
}

pub fn mistakes(files: &MemoryFiles) -> Vec<String> {
    let problems = Content::read::<Quest>(files, Content::default()).1;
    problems.errors().iter().chain(problems.warnings()).map(Error::to_string).collect()
}

pub struct Play {
    pub world: World,
    pub slots: MemorySlots,
    pub files: MemoryFiles,
    pub requests: Vec<Request>,
}

impl Play {
    #[track_caller]
    pub fn new(files: MemoryFiles) -> Self {
        assert_eq!(mistakes(&files), [""; 0]);
        let mut setup = Setup::default();
        setup.content = Content::read::<Quest>(&files, Content::default()).0.into();
        Self {
            world: World::new(Quest::default(), setup),
            slots: MemorySlots::default(),
            files,
            requests: Vec::new(),
        }
    }

    /// Another run, which has this one's saves.
    pub fn restart(&self, files: MemoryFiles) -> Self {
        Self { slots: self.slots.clone(), ..Self::new(files) }
    }

    pub fn serve(&mut self) -> Result<(), Error> {
        self.requests.extend(self.slots.serve_with(&mut self.world, &self.files)?);
        Ok(())
    }

    pub fn attempt(&mut self, line: &str) -> Result<(), Error> {
        for command in command::parse(line)? {
            match command.name() {
                "wait" => (0..command.count(0)?).for_each(|_| _ = self.world.tick()),
                _ => _ = self.world.run(&command)?,
            }
            self.serve()?;
        }
        Ok(())
    }

    #[track_caller]
    pub fn run(&mut self, line: &str) -> &mut Self {
        self.attempt(line).unwrap();
        self
    }

    pub fn with<R>(&mut self, work: impl FnOnce(&mut Cx) -> R) -> R {
        let result = self.world.with(work);
        self.serve().unwrap();
        result
    }

    pub fn warnings(&mut self) -> Vec<String> {
        self.serve().unwrap();
        let warning =
            |request| if let Request::Warning(it) = request { Some(it.to_string()) } else { None };
        self.requests.drain(..).filter_map(warning).collect()
    }

    pub fn last_log(&self) -> &str {
        self.world.state().log.last().map_or("", |line| line)
    }

    /// Plays a talk to its end with these choices, and gives its lines, with the choices on offer.
    pub fn hear(&mut self, node: &str, picks: &[usize]) -> Vec<String> {
        self.run(&format!("talk {node}"));
        let (mut heard, mut picks) = (Vec::new(), picks.iter());
        while let Some(line) = self.world.line() {
            heard.push(
                [&line.text]
                    .into_iter()
                    .chain(&line.choices)
                    .cloned()
                    .collect::<Vec<_>>()
                    .join("|"),
            );
            let pick = if line.choices.is_empty() { 0 } else { *picks.next().unwrap() };
            self.world.answer(pick).unwrap();
        }
        heard
    }
}
