//! Saving and loading.

use crate::bot::{Bot, Device};
use crate::session::Session;
use miniflow_core::save::file_name;
use miniflow_core::{Data, Value, json};

pub fn restarted(bot: &Bot) -> Bot {
    Bot::new(Session::start(None, 99, bot.slots.clone()), Device::Keys)
}

#[test]
fn save_restart_and_load_give_the_same_game() {
    let mut bot = Bot::on("post_office", "give umbrella; set :bridge_open 1; talk odile");
    bot.settle();
    bot.go_to("overworld");
    bot.run("quest bees search; set player.x 300; set player.y 620");
    bot.hunt("encounter_orchard");
    bot.visit("swarm_3", &[]);
    bot.open_menu("menu.journal");
    bot.choose("bees");
    bot.close_menus();
    bot.wait(30);
    bot.open_menu("menu.save");
    bot.choose("2");

    let mut loaded = restarted(&bot);
    loaded.choose("menu.load");
    loaded.choose("2");
    let all = |bot: &mut Bot| {
        let gone = ["encounter_orchard", "swarm_3", "bridge_brambles", "swarm_1"]
            .map(|it| bot.find(it).is_none());
        let state = bot.world.state();
        let kept = (state.hero.clone(), state.satchel.clone(), state.active_quest.clone());
        (kept, gone, bot.position().round(), bot.world.globals().to_value())
    };
    assert_eq!(all(&mut loaded), all(&mut bot));
    assert_eq!(
        (all(&mut loaded).1, &*loaded.world.state().active_quest),
        ([true, true, true, false], "bees")
    );
    assert_eq!([loaded.global("likes.odile"), loaded.global("seen.odile.first_day")], [1, 1]);
}

#[test]
fn there_are_three_slots_and_a_used_one_asks_first() {
    let mut bot = Bot::on("inn", "");
    for slot in ["1", "2", "3", "1"] {
        bot.run("earn 1");
        bot.open_menu("menu.save");
        assert!(bot.world.gui().find("auto").is_none());
        bot.choose(slot);
    }
    let saved_gold = |bot: &Bot| {
        let save = json::read(&bot.slots.files[&file_name("1", false)]).unwrap();
        ["state", "satchel", "gold"].iter().fold(&save, |it, key| it.get(key).unwrap()).clone()
    };
    assert_eq!(saved_gold(&bot), Value::Int(11));
    bot.choose("question.save_anyway");
    assert_eq!(saved_gold(&bot), Value::Int(14));
}

#[test]
fn a_damaged_save_offers_the_one_before_it() {
    let mut bot = Bot::on("inn", "save 1; earn 5; save 1");
    bot.slots.files.get_mut(&file_name("1", false)).unwrap().truncate(40);
    let mut loaded = restarted(&bot);
    loaded.expected = Some("damaged");
    ["menu.load", "1", "question.load_previous"].iter().for_each(|it| loaded.choose(it));
    assert_eq!((loaded.world.scene_name(), loaded.world.state().satchel.gold), ("inn", 10));
}

#[test]
fn a_battle_cannot_be_saved_but_can_be_left_by_loading() {
    let mut bot = Bot::on("inn", "save 1; fight orchard");
    bot.expected = Some("not saved");
    bot.run("save 2");
    assert!(!bot.slots.files.contains_key(&file_name("2", false)));
    bot.wait(100);
    bot.open_menu("menu.load");
    bot.choose("1");
    bot.choose("question.load_anyway");
    assert!(bot.is_free());
}

#[test]
fn a_new_game_keeps_nothing_of_the_last() {
    let mut bot = Bot::on("sett", "give sabre; set :chapter 3; like tam 2");
    bot.open_menu("menu.to_title");
    bot.choose("menu.to_title");
    bot.start_new_game();
    let found =
        (bot.count("sabre"), bot.global("chapter"), bot.global("likes.tam"), bot.stage("letter"));
    assert_eq!(found, (0, 0, 0, "report".into()));
    assert_eq!(bot.position(), miniflow_core::Vec2::new(504.0, 456.0));
}
