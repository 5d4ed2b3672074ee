//! A small game with one of each thing that maps and checks can meet.

use miniflow_core::command::Command;
use miniflow_core::level::{Layer, Object};
use miniflow_core::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub enum Mood {
    #[default]
    Calm,
    Cross,
}

#[derive(Clone, Default, Data)]
pub struct Item {
    pub icon: String,
    pub sound: String,
}

#[derive(Clone, Default, Data)]
pub struct Quest {
    pub stages: Vec<String>,
}

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    pub struct Crypt { pub entered: u32, pub mourned: u32 }

    impl Game for Crypt {
        fn spawn_object(cx: &mut Cx, _: &Layer, object: &Object, bounds: Bounds) -> Result<Spawn, Error> {
            Ok(match object.name.as_str() {
                "vetoed" => Spawn::Nothing,
                "plain" => Spawn::Plain,
                "mimic" => Spawn::As(cx.spawn(Chest::default(), bounds.min).entity()),
                _ => Spawn::ByClass,
            })
        }

        fn level_entered(cx: &mut Cx) {
            cx.state.entered += 1;
        }

        fn check(check: &mut Check<Self>) {
            check.sets("kills");
            check.sets("killed.*");
            for (id, item) in check.catalog().items.iter() {
                check.at(format_args!("items.{id}.icon"), |check| check.sprite(&item.icon));
                check.at(format_args!("items.{id}.sound"), |check| check.sound(&item.sound));
            }
            for (id, quest) in check.catalog().quests.iter() {
                for (index, stage) in quest.stages.iter().enumerate() {
                    check.at(format_args!("quests.{id}.stages.{index}"), |check| {
                        check.expect(format_args!("{id}.{stage}"), "nothing advances this stage")
                    });
                }
            }
        }

        fn check_command(check: &mut Check<Self>, command: &Command) {
            let word = |index| command.text(index).unwrap_or_default();
            if command.name() == "advance" {
                check.report(check.catalog().quests.find(word(0)));
                check.fulfill(format_args!("{}.{}", word(0), word(1)));
            }
        }
    }

    #[derive(Clone, Default, Data)]
    pub struct Books { pub items: Table<Item>, pub quests: Table<Quest> }
    impl Catalog for Books {}

    #[derive(Clone, Default, Data)]
    pub struct Player { pub health: i32, pub mood: Mood, age: u32 }

    impl Class for Player {
        const BODY: Body = Body::rect(8.0, 8.0).walker();

        fn think(&mut self, me: Me, cx: &mut Cx) {
            self.age += 1;
            me.set_velocity(cx.input.direction() * 100.0);
        }
    }

    #[derive(Clone, Data)]
    pub struct Chest {
        pub gold: i32,
        pub weight: f32,
        pub item: String,
        pub mood: Mood,
        pub key: Entity,
        pub glow: Color,
        pub drop_at: Vec2,
        pub limit: Option<u32>,
        pub route: Vec<Vec2>,
        size: Vec2,
    }

    impl Default for Chest {
        fn default() -> Self {
            let (item, mood, key, limit, route, size) = Default::default();
            let (glow, drop_at) = (Color::hex(0xffcc00), Vec2::new(0.0, 8.0));
            Self { gold: 5, weight: 0.1, item, mood, key, glow, drop_at, limit, route, size }
        }
    }

    impl Class for Chest {
        fn create(&mut self, me: Me, cx: &mut Cx) {
            self.size = cx.object(me).map_or(Vec2::ZERO, |object| object.size);
        }

        fn interact(&mut self, me: Me, _: Me, _: &mut Cx) {
            me.destroy();
        }

        fn destroy(&mut self, _: Me, cx: &mut Cx) {
            cx.state.mourned += 1;
        }

        fn check(&self, check: &mut Check<Crypt>) {
            if !self.item.is_empty() {
                check.report(check.catalog().items.find(&self.item));
            }
        }
    }

    /// Adds to a global.
    #[command]
    fn count(global: &str, amount: i64, cx: &mut Cx) {
        cx.globals.add(global, amount);
    }

    /// Ends a stage of a quest.
    #[command]
    fn advance(quest: &str, stage: &str, cx: &mut Cx) {
        cx.globals.set(quest, stage);
    }
}

impl Chest {
    pub fn size(&self) -> Vec2 {
        self.size
    }
}
