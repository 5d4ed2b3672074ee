//! The story's cut scenes, the walk home and the dialogue log.

use crate::bot::{Bot, Device};
use crate::session::{Session, in_project};
use miniflow::Player;
use miniflow_core::Vec2;
use miniflow_core::save::{MemorySlots, file_name};

const SIDE_QUESTS_DONE: &str =
    "quest supper done; quest bees done; quest poem done; quest globe done; quest lure done";

/// Each scene's map, the cheats that lead up to it, and whom Wren walks up to.
const SCENES: [(&str, &str, &str); 16] = [
    ("post_office", "", "odile"),
    ("post_office", "quest letter inquiry; give form", "odile"),
    ("post_office", "quest letter envelope", "odile"),
    ("post_office", "quest letter stamp", "odile"),
    ("post_office", "quest letter confront", "odile"),
    ("post_office", "quest letter frank; give stamp; give envelope", "odile"),
    ("overworld", "quest letter round; give post", "tam"),
    ("overworld", "quest letter brambles", "brannoch"),
    ("overworld", "quest letter doctor", "sloe"),
    ("overworld", "quest letter tam", "tam"),
    ("overworld", "quest letter pass", "pomfret"),
    ("overworld", "quest bees home; give swarm 3", "tam"),
    ("overworld", "quest poem reply; give reply", "brannoch"),
    ("overworld", "quest lure return; give lure", "eddy"),
    ("overworld", "quest globe show; give snow_globe; set :seen.pip.hello 1", "pip"),
    ("inn", "quest poem deliver; give poem; set :seen.marl.hello 1", "marl"),
];

/// Plays the open talk to its end, and gives its lines.
fn hear(bot: &mut Bot, skips: bool) -> Vec<String> {
    let mut lines = Vec::new();
    while bot.world.is_talking() {
        match bot.world.line() {
            Some(line) => {
                lines.push(line.text.clone());
                let choice = line.cancel_choice().unwrap_or(0);
                bot.world.answer(choice).unwrap();
            }
            None if skips => bot.send("+cancel; -cancel"),
            None => {}
        }
        bot.wait(1);
        let wren = bot.world.find("player");
        assert!(!wren.is_some_and(|it| bot.world.is_in_wall(it)), "in a wall after {lines:?}");
    }
    lines
}

#[test]
fn each_scene_ends_alike_watched_or_skipped_with_wren_on_open_ground() {
    for (map, cheats, partner) in SCENES {
        let mut start = Bot::on(map, cheats);
        start.world.with(|cx| {
            let (wren, partner) = (cx.find("player").unwrap(), cx.find(partner).unwrap());
            let spot =
                cx.space().free_spot(wren.body(), partner.position() + Vec2::DOWN * 24.0, 24.0);
            wren.teleport(spot.unwrap());
        });
        start.run(&format!("talk {partner} {partner}"));
        let [watched, skipped] = [false, true].map(|skips| {
            let mut bot = start.clone();
            let lines = hear(&mut bot, skips);
            let (wren, Player { facing, .. }) = bot.world.all::<Player>().next().unwrap();
            assert_eq!(bot.world.camera().follow, wren.entity());
            (lines, *facing, bot.position().round(), bot.stage("letter"), bot.world.camera().zoom)
        });
        assert!(watched.0.len() > 3, "{cheats}");
        assert_eq!(watched, skipped);
    }
}

#[test]
fn the_opening_tells_of_its_morning_in_the_village_and_leaves_wren_at_her_start() {
    let start = Bot::on("overworld", "").position();
    for skips in [false, true] {
        let mut bot = Bot::new(Session::start(None, 0, MemorySlots::default()), Device::Keys);
        bot.choose("title.new_game");
        assert!(hear(&mut bot, skips).last().unwrap().contains("gold morning"));
        assert_eq!((bot.world.scene_name(), bot.position().round()), ("overworld", start));
    }
}

#[test]
fn escape_says_goodbye_in_every_list_of_topics() {
    let start = Bot::on("overworld", "text_speed 0");
    let nodes = start.world.content().dialogues.nodes();
    let topics: Vec<_> = nodes.filter(|node| node.ends_with(".questions")).collect();
    assert!(topics.len() >= 9);
    for node in topics {
        let mut bot = start.clone();
        bot.run(&format!("talk {node}"));
        bot.wait(2);
        bot.press("cancel");
        assert!(bot.is_free(), "{node}");
    }
}

#[test]
fn the_dialogue_box_does_not_cover_wren_at_the_foot_of_a_room() {
    let mut bot = Bot::on("post_office", "set player.x 192; set player.y 196");
    bot.wait(2);
    let at_rest = bot.world.camera().visible();
    bot.run("talk post_office.sledge");
    bot.wait(25);
    let elements = bot.world.gui().elements().filter(|it| it.window == "dialogue");
    let top = elements.map(|it| it.area.min.y).fold(f32::MAX, f32::min);
    let feet = bot.world.camera().to_screen(Vec2::new(192.0, 199.0)).y;
    assert!(feet < top && top < at_rest.size().y, "her feet are at {feet}, and the box at {top}");
    hear(&mut bot, false);
    bot.wait(25);
    assert_eq!(bot.world.camera().visible(), at_rest);
}

#[test]
fn choices_do_not_cover_the_speaker() {
    let talks = [("inn", "pedlar"), ("shop", "quince"), ("overworld", "brannoch")];
    for setup in ["language en", "language fr; option large_text true"] {
        for (map, speaker) in talks {
            let mut bot = Bot::on(map, &format!("{setup}; text_speed 0"));
            let beside = bot.world.find(speaker).unwrap().position() + Vec2::LEFT * 16.0;
            bot.run(&format!("set player.x {}; set player.y {}", beside.x, beside.y));
            bot.wait(2);
            let bounds = bot.world.camera().bounds;
            bot.run(&format!("talk {speaker} {speaker}"));
            while bot.world.gui().find("choice 1").is_none() {
                bot.press("interact");
            }
            bot.wait(40);
            let feet = bot.world.camera().to_screen(bot.world.find(speaker).unwrap().position());
            let row = bot.world.gui().find("choice 1").unwrap().area.grow(8.0);
            assert!(feet.x + 8.0 < row.min.x || feet.y <= row.min.y, "{speaker}, {setup}: {feet}");
            bot.settle();
            bot.close_menus();
            bot.wait(40);
            assert_eq!(bot.world.camera().bounds, bounds);
        }
    }
}

fn home_in_the_snow(cheats: &str) -> Bot {
    let mut bot = Bot::on("hut", cheats);
    bot.run("set :chapter 4; set :pass_open 1; set :bridge_open 1; quest letter home; win");
    bot.run("level levels/overworld.tmj inn_door");
    bot.settle();
    bot
}

#[test]
fn the_ending_shows_once_what_each_side_quest_did() {
    const TOLD: [&str; 5] =
        ["glass case", "went to sleep", "ninety times", "CORNERS", "Looks like snow"];
    for (cheats, times) in [("", 0), (SIDE_QUESTS_DONE, 1)] {
        let mut bot = home_in_the_snow(cheats);
        bot.run("talk story.first_snow");
        let lines = hear(&mut bot, false);
        for told in TOLD {
            assert_eq!(lines.iter().filter(|it| it.contains(told)).count(), times, "{told}");
        }
        assert_eq!((bot.world.scene_name(), &*bot.stage("letter")), ("FirstSnow", "done"));
    }
}

#[test]
fn a_neighbor_hails_wren_in_the_snow_and_is_then_left_out_of_the_ending() {
    let mut bot = home_in_the_snow(SIDE_QUESTS_DONE);
    bot.world.with(|cx| {
        let beside = cx.find("eddy").unwrap().position() + Vec2::LEFT * 30.0;
        cx.find("player").unwrap().teleport(beside);
    });
    bot.wait(12);
    assert_eq!(hear(&mut bot, true)[0], "Looks like snow.");
    bot.wait(30);
    assert!(bot.is_free());
    bot.run("set player.x 704; set player.y 360; talk story.first_snow");
    assert!(!hear(&mut bot, true).contains(&"Looks like snow.".into()));
}

#[test]
fn a_game_won_before_there_was_a_walk_home_can_take_it() {
    let mut slots = MemorySlots::default();
    let save = std::fs::read(in_project("game/tests/saves/chapter-4.json")).unwrap();
    slots.files.insert(file_name("1", false), save);
    let mut bot = Bot::new(Session::start(None, 0, slots), Device::Pad);
    bot.choose("title.continue");
    bot.run("set :game_won 1; set :quest.letter done; set :cleared.rime_hall 1");
    bot.run("level levels/rime_hall.tmj entrance; talk winter");
    bot.will_say(&["Watch"]);
    bot.settle();
    assert_eq!((bot.global("snowing"), &*bot.stage("letter")), (1, "home"));
    bot.play_until("done", false);
    bot.watch_the_credits();
}

#[test]
fn the_log_has_each_line_and_reply_once_with_a_page_for_each_talk() {
    let page = |bot: &Bot| -> Vec<String> {
        let elements = bot.world.gui().elements().filter(|it| it.window == "log");
        let labels = elements.filter(|it| it.name.is_empty() && !it.text.is_empty());
        labels.skip(2).map(|it| it.text.to_owned()).collect()
    };
    for device in [Device::Keys, Device::Mouse, Device::Pad] {
        let mut bot = Bot::new(Session::start(Some("overworld"), 0, Default::default()), device);
        bot.will_say(&["Why so few"]);
        bot.run("talk brannoch");
        bot.settle();
        bot.run("talk pomfret");
        bot.settle();
        bot.open_menu("menu.log");
        bot.wait(2);
        assert!(page(&bot)[1].starts_with("Welcome, welcome"));
        bot.choose("log.earlier");
        bot.wait(2);
        let expected = ["Brannoch", "Mm.", "Wren", "Why so few words?", "Brannoch"];
        assert_eq!(
            page(&bot),
            [&expected[..], &["Mayor's using the rest.", "Wren", "Goodbye."]].concat()
        );
        bot.close_menus();
        assert!(bot.is_free());
    }
}
