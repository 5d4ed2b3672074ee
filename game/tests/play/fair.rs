//! The fair's people, the dead letters, secrets, what money buys, and the village in snow.

use crate::bot::{Bot, Device};
use crate::session::Session;
use miniflow::Encounter;
use miniflow_core::Vec2;

const SNOW: &str = "set :snowing 1; set :seen.story.homecoming 1";

fn gold(bot: &Bot) -> u32 {
    bot.world.state().satchel.gold
}

/// In the village, entered after some cheats.
fn entering(cheats: &str) -> Bot {
    let mut bot = Bot::on("inn", cheats);
    bot.run("level levels/overworld.tmj");
    bot.wait(3);
    bot
}

fn is_wall(bot: &mut Bot, x: f32, y: f32) -> bool {
    bot.world.with(|cx| cx.space().is_wall(Vec2::new(x, y)))
}

impl Bot {
    pub fn deliver_the_dead_letters(&mut self) {
        self.call_on("tray", &["(Be clever"]);
        for name in ["fiddler", "bram", "pedlar"] {
            self.call_on(name, &["I think this"]);
        }
        self.call_on("tray", &[]);
        self.call_on("granny", &["I think this"]);
        for name in ["scarecrow", "stump", "tray"] {
            self.call_on(name, &[]);
        }
    }
}

#[test]
fn the_dead_letters_are_delivered_with_each_device() {
    for device in [Device::Keys, Device::Mouse, Device::Pad] {
        let mut bot = Bot::new(Session::start(Some("post_office"), 0, Default::default()), device);
        bot.hurries = true;
        bot.run("give skate_blade; give greatcoat; set :chapter 3");
        bot.wait(2);
        bot.deliver_the_dead_letters();
        assert_eq!((bot.stage("dead_letters"), bot.count("badge")), ("done".into(), 1));
        let stacks = &bot.world.state().satchel.stacks;
        assert!(stacks.iter().all(|it| !it.item.ends_with("_letter")), "{stacks:?}");
    }
}

#[test]
fn the_people_of_the_fair_have_news_in_each_chapter() {
    for name in ["fiddler", "granny", "twins", "farmer", "pedlar"] {
        let mut bot = Bot::on("inn", &format!("talk {name}"));
        let mut lines = std::collections::BTreeSet::new();
        for chapter in 0..=4 {
            bot.settle();
            bot.run(&format!("set :chapter {chapter}; talk {name}"));
            bot.wait(2);
            lines.insert(bot.world.line().unwrap().text.to_string());
        }
        assert_eq!(lines.len(), 5, "{name}");
    }
}

#[test]
fn each_secret_is_found_once_after_its_clue() {
    let mut bot = Bot::on("overworld", "set :chapter 3; give fiddler_letter");
    let secrets = [
        ("inn", "loose_board", "(Stamp"),
        ("inn", "piano", ""),
        ("shop", "mirror", "(Push"),
        ("hut", "slip", "(Pull"),
        ("post_office", "clock", "(Open"),
    ];
    let search = |bot: &mut Bot| {
        for (map, thing, reply) in secrets {
            bot.run(&format!("level levels/{map}.tmj entrance"));
            bot.wait(3);
            bot.visit(thing, &[reply]);
        }
        bot.global("secrets")
    };
    assert_eq!(search(&mut bot.clone()), 2, "three need a clue");
    bot.call_on("bram", &["A secret"]);
    bot.call_on("fiddler", &["I think this"]);
    bot.go_to("surgery");
    bot.visit("clock", &[]);
    assert_eq!([search(&mut bot), search(&mut bot)], [5, 5]);
}

#[test]
fn the_twins_sell_each_clue_once_and_repeat_it_for_nothing() {
    let mut bot = Bot::on("overworld", "earn 20");
    bot.call_on("bram", &["A secret"; 7]);
    let clues = ["mirror", "board", "string", "clock", "piano"];
    assert_eq!(clues.map(|it| bot.global(&format!("seen.twins.{it}"))), [1, 3, 1, 1, 1]);
    assert_eq!(gold(&bot), 30 - 5 * 3);
}

#[test]
fn the_fund_builds_what_is_paid_for_and_gives_no_credit() {
    let mut bot = Bot::on("overworld", "earn 69; set player.health 5");
    bot.visit("board", &["A bonfire"]);
    assert_eq!((gold(&bot), is_wall(&mut bot, 467.0, 273.0)), (79, false));
    bot.run("earn 171");
    for comfort in ["A bonfire", "Lanterns", "A roof"] {
        bot.visit("board", &[comfort]);
    }
    let built = [(467.0, 273.0), (484.0, 213.0), (679.0, 314.0)];
    assert_eq!((gold(&bot), built.map(|(x, y)| is_wall(&mut bot, x, y))), (0, [true; 3]));
    bot.visit("fire", &[]);
    assert_eq!(bot.world.state().hero.health, 30);
}

#[test]
fn the_best_gear_of_each_kind_is_bought() {
    let bot = Bot::on("hut", "");
    let tables = bot.world.catalog();
    let is_sold =
        |id: &str| tables.shops.iter().any(|(_, it)| it.stock.iter().any(|it| it.item == *id));
    for sample in ["sabre", "winter_coat", "scarf"] {
        let category = tables.items.get(sample).unwrap().category;
        let kin = tables.items.iter().filter(|(_, it)| it.category == category);
        let (best, _) = kin.max_by_key(|(_, it)| it.stats.attack + it.stats.defense).unwrap();
        assert!(is_sold(best), "{best}");
    }
}

#[test]
fn snow_shows_each_side_quest_that_was_done() {
    for (quest, sight) in
        [("globe", "snowman"), ("supper", "stew"), ("lure", "catch"), ("poem", "marl_on_skates")]
    {
        let done = format!("quest {quest} done");
        let is_there = |cheats: &str| entering(cheats).find(sight).is_some();
        assert_eq!([SNOW, &done, &format!("{SNOW}; {done}")].map(is_there), [false, false, true]);
    }
    let mut bot = entering(&format!("{SNOW}; quest poem done"));
    let brannoch = bot.find("brannoch").unwrap();
    assert!(bot.world.body(brannoch).unwrap().position().x > 800.0, "he is on the pond");
    bot.visit("marl_on_skates", &[]);
}

#[test]
fn in_snow_the_river_bears_her_and_nothing_happens_on_the_road() {
    assert!(is_wall(&mut entering(""), 830.0, 520.0));
    let mut bot = entering(&format!("{SNOW}; set :chapter 4; set :paces 1000"));
    assert!(!is_wall(&mut bot, 830.0, 520.0));
    assert_eq!((bot.world.all::<Encounter>().count(), bot.find("corporal")), (0, None));
    bot.run("set player.x 830; set player.y 470");
    bot.send("+down");
    bot.wait(60);
    assert!(bot.is_free() && bot.global("paces") > 1002);
}

#[test]
fn snow_lies_only_on_what_is_there() {
    let bot = Bot::on("overworld", "");
    let level = bot.world.level().unwrap();
    let tiles = |name| level.layer(name).unwrap().tiles().unwrap();
    let size = |cell| level.tile(cell).map(|(_, tile)| tile.size());
    for (snow, beneath) in [("snow_cover", "props"), ("ice", "water"), ("snowy_path", "path")] {
        for (x, y, cell) in tiles(snow).iter() {
            assert_eq!(size(cell), size(tiles(beneath).cell(x, y)), "{snow} at {x}, {y}");
        }
    }
}
