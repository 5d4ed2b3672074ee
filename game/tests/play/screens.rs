//! What every screen must do.

use crate::bot::{Bot, Device};
use crate::session::{Session, level};
use miniflow::Block;
use miniflow_core::Vec2;

/// Cheats, then buttons, and the window that they lead to.
type Way = (&'static str, &'static [&'static str], &'static str);

pub const WAYS: [Way; 24] = [
    ("", &[], ""),
    ("talk quince.questions", &[], "dialogue"),
    ("", &["menu"], "pause"),
    ("", &["menu", "menu.satchel"], "satchel"),
    ("", &["menu", "menu.satchel", "pie"], "item"),
    ("", &["menu", "menu.journal"], "journal"),
    ("", &["menu", "menu.journal", "journal.neighbors"], "journal"),
    ("", &["menu", "menu.journal", "journal.record"], "journal"),
    ("", &["menu", "menu.save"], "save"),
    ("", &["menu", "menu.load"], "load"),
    ("", &["menu", "menu.settings"], "settings"),
    ("", &["menu", "menu.settings", "settings.sound"], "settings"),
    ("", &["menu", "menu.settings", "settings.controls"], "settings"),
    ("", &["menu", "menu.map"], "map"),
    ("", &["menu", "menu.log"], "log"),
    ("", &["menu", "menu.to_title"], "question"),
    ("shop quince", &[], "shop"),
    ("shop quince", &["shop.sell"], "shop"),
    ("shop quince", &["acorn"], "deal"),
    ("shop quince", &["shop.sell", "pie"], "deal"),
    ("fight orchard", &[], "orders"),
    ("fight orchard", &["item"], "items"),
    ("fight orchard", &["skill"], "skills"),
    ("fight orchard", &["attack"], "targets"),
];

pub fn open(device: Device, setup: &str, (cheats, buttons, window): Way) -> Bot {
    let mut bot = Bot::new(Session::start(Some("shop"), 0, Default::default()), device);
    bot.run(&format!("{setup}; text_speed 0; give pie; give fish; give poker; save 1; {cheats}"));
    bot.wait(60);
    match buttons {
        ["menu"] => bot.open_menu("menu.satchel"),
        ["menu", entry, ..] => bot.open_menu(entry),
        _ => {}
    }
    match buttons {
        ["menu"] => bot.choose("back"),
        ["menu", _, rest @ ..] | rest => rest.iter().for_each(|it| bot.choose(it)),
    }
    bot.wait(3);
    assert_eq!(bot.window(), window, "by {buttons:?} with {device:?}");
    bot
}

#[test]
fn every_screen_is_opened_and_left_with_each_device_alone() {
    let devices = [Device::Mouse, Device::Keys, Device::Pad];
    for (way, device) in WAYS.into_iter().flat_map(|way| devices.map(|it| (way, it))) {
        let mut bot = open(device, "language en", way);
        if ["skills", "items", "targets"].contains(&way.2) {
            bot.choose("back");
        }
        bot.close_menus();
        bot.settle();
        assert!(bot.is_free(), "{way:?}");
    }
}

#[test]
fn all_text_is_in_the_string_tables() {
    let mut title = Bot::new(Session::start(None, 0, Default::default()), Device::Keys);
    title.run("language pseudo");
    title.wait(2);
    for bot in WAYS.map(|way| open(Device::Keys, "language pseudo", way)).iter().chain([&title]) {
        // Each language goes by its own name.
        let elements = bot.world.gui().elements().filter(|it| it.name != "language");
        let texts = elements.flat_map(|it| [it.text, it.detail]);
        let plain: Vec<_> = texts
            .filter(|it| {
                it.contains(char::is_alphabetic) && !it.trim_start_matches("◀ ").starts_with('«')
            })
            .collect();
        assert!(plain.is_empty(), "{}: {plain:?}", bot.window());
    }
}

fn windows(bot: &Bot) -> Vec<&str> {
    bot.world.gui().windows().collect()
}

fn shows(bot: &Bot, text: &str) -> bool {
    bot.world.gui().find(text).is_some()
}

#[test]
fn notices_wait_for_a_talk_to_end_and_a_walker_sees_only_the_menu_button() {
    let mut bot = Bot::on("overworld", "talk quince.questions; give pie");
    bot.wait(400);
    assert_eq!(windows(&bot), ["dialogue"]);
    bot.settle();
    bot.wait(2);
    assert!(shows(&bot, "Apple Pie") && !shows(&bot, "hint"));
    for direction in ["left", "right"].repeat(15) {
        bot.send(&format!("+{direction}"));
        bot.wait(20);
        bot.send(&format!("-{direction}"));
    }
    let is_quiet = bot.world.gui().elements().all(|it| it.text.is_empty() && it.detail.is_empty());
    assert!(is_quiet && shows(&bot, "menu"));
    bot.wait(170);
    assert!(shows(&bot, "step"), "one who stands still is reminded");
}

#[test]
fn health_restored_never_shows_beside_a_bar_that_is_not() {
    let mut bot = Bot::on("hut", "rest");
    assert!(shows(&bot, "Health restored"));
    bot.run("set player.health 3");
    bot.wait(2);
    assert!(shows(&bot, "health") && !shows(&bot, "Health restored"));
}

#[test]
fn a_new_level_fills_the_bar_in_the_tick_that_says_so() {
    let mut bot = Bot::on("hut", "give poker; set player.health 25; fight orchard");
    bot.world.with(|cx| cx.state.hero.experience = cx.catalog().rules.levels[1].experience - 1);
    while !bot.world.gui().is_open("spoils") {
        if bot.window() == "orders" { bot.give_order() } else { bot.wait(1) }
    }
    assert!(bot.world.gui().elements().any(|it| it.text.contains("Health restored")));
    assert_eq!(bot.world.gui().find("health").unwrap().value, 1.0);
}

#[test]
fn the_pause_menu_in_a_fight_shows_the_health_that_is_left() {
    let mut bot = Bot::on("hut", "fight orchard");
    let health = |bot: &Bot| bot.world.gui().find("health").map(|it| it.detail.to_owned());
    while bot.window() != "orders" || health(&bot).unwrap() == "30 / 30" {
        if bot.window() == "orders" { bot.choose("defend") } else { bot.wait(1) }
    }
    let in_fight = health(&bot);
    bot.press("menu");
    assert_eq!((bot.window(), health(&bot)), ("pause", in_fight));
}

#[test]
fn a_shop_compares_gear_with_what_is_worn() {
    let mut bot = Bot::on("smithy", "give poker; set :chapter 4; shop brannoch");
    while bot.world.gui().focused().unwrap().name != "umbrella" {
        bot.press("down");
    }
    let (tables, state) = (bot.world.catalog(), bot.world.state());
    let now = state.hero.stats(&state.satchel, tables).attack;
    let [poker, umbrella] =
        ["poker", "umbrella"].map(|it| tables.items.get(it).unwrap().stats.attack);
    assert!(shows(&bot, "In place of Poker:"));
    assert!(shows(&bot, &format!("Attack {now} → {} ▼", now - poker + umbrella)));
}

#[test]
fn a_finger_reaches_the_end_of_a_full_satchel() {
    let mut bot = Bot::new(Session::start(Some("hut"), 0, Default::default()), Device::Mouse);
    let items = bot.world.catalog().items.clone();
    items.iter().for_each(|(id, _)| bot.run(&format!("give {id}")));
    bot.open_menu("menu.satchel");
    let last = items.iter().last().unwrap().0;
    assert!(!bot.world.gui().find(last).unwrap().visible);
    (0..items.iter().len().div_ceil(7)).for_each(|_| bot.choose("▼"));
    assert!(bot.world.gui().find(last).unwrap().visible);
}

#[test]
fn the_map_marks_wren_and_her_goal_from_indoors() {
    let mut bot = Bot::on("inn", "quest letter sett");
    bot.press("map");
    bot.wait(1);
    let at = |name| bot.world.gui().find(name).unwrap().area.center();
    assert!(at("wren").distance(at("inn")) < 8.0 && at("goal").distance(at("sett")) < 8.0);
    assert_eq!(bot.world.gui().find("place").unwrap().text, "The Last Apple");
    bot.press("map");
    assert!(bot.is_free());
}

#[test]
fn the_map_agrees_with_the_overworld() {
    let bot = Bot::on("overworld", "set :chapter 4");
    let (tables, overworld) = (bot.world.catalog(), level("levels/overworld.tmj"));
    assert_eq!(tables.map.size, overworld.bounds().size());
    for (name, point) in tables.map.landmarks.iter() {
        let there = bot.world.find(name).map(|it| it.position());
        assert!(there.is_none_or(|it| it.distance(*point) < 32.0), "{name} is at {there:?}");
    }
    for (id, _) in tables.places.iter().filter(|(id, _)| *id != "overworld") {
        assert!(tables.map.door(id).is_some(), "map.json lacks to_{id}");
    }
    for (name, stage) in tables.quests.iter().flat_map(|(_, quest)| quest.stages.iter()) {
        let is_known = stage.at.iter().any(|it| tables.map.landmarks.get(it).is_some());
        assert!(is_known || stage.at.is_empty(), "map.json has no stop of {name}");
    }
}

#[test]
fn the_options_are_kept_between_runs() {
    let folder = tempfile::TempDir::new().unwrap();
    let run = |script: &str| {
        std::fs::write(folder.path().join("a.cfg"), script).unwrap();
        let mut game = std::process::Command::new(env!("CARGO_BIN_EXE_miniflow"));
        let arguments = "--headless --save-dir . --exec a.cfg";
        let output = game.current_dir(&folder).args(arguments.split(' ')).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    };
    let choose = "+interact; -interact; wait 3";
    run(&format!("wait 3; expect options.easy_mode eq false; +down; -down; {choose}; {choose}"));
    run("wait 3; expect options.easy_mode eq true; expect options.large_text eq false");
}

#[test]
fn the_world_stands_still_under_a_menu() {
    let mut bot = Bot::on("overworld", "");
    bot.send("+down");
    bot.wait(10);
    bot.press("menu");
    let paused_at = bot.position();
    bot.wait(30);
    assert_eq!(bot.position(), paused_at);
    bot.press("cancel");
    assert!(bot.is_free());
}

#[test]
fn a_press_too_many_does_not_skip_the_credits() {
    let mut bot = Bot::on("hut", "ending");
    while bot.world.is_talking() {
        bot.press("interact");
    }
    (0..10).for_each(|_| bot.press("interact"));
    assert_eq!(bot.world.scene_name(), "FirstSnow");
    bot.choose("credits.skip");
    assert_eq!(bot.world.scene_name(), "Spring");
}

#[test]
fn the_clock_stops_at_the_end() {
    let mut bot = Bot::on("hut", "text_speed 0; scene Spring");
    while bot.window() != "the_end" {
        bot.press("interact");
    }
    bot.wait(61 * 60);
    assert!(shows(&bot, "On duty for 0 minutes"));
}

#[test]
fn the_title_offers_to_quit_except_in_a_page() {
    let mut bot = Bot::new(Session::start(None, 0, Default::default()), Device::Keys);
    bot.wait(2);
    assert!(shows(&bot, "title.quit"));
    bot.send("reply in_page");
    bot.wait(2);
    assert!(shows(&bot, "title.new_game") && !shows(&bot, "title.quit"));
}

#[test]
fn the_step_does_not_come_back_over_a_puzzle() {
    let mut bot = Bot::on("mill", "quest letter mill");
    bot.wait(900);
    assert!(shows(&bot, "health") && !shows(&bot, "step"));
}

#[test]
fn ice_is_explained_until_a_block_is_pushed() {
    let mut bot = Bot::on("rime_hall", "quest letter hall");
    bot.wait(300);
    assert!(bot.world.gui().find("hint").unwrap().text.starts_with("Ice slides"));
    bot.world.with(|cx| {
        let (wren, block) = (cx.find("player").unwrap(), cx.all::<Block>().next().unwrap());
        wren.teleport(block.position() + Vec2::RIGHT * 16.0);
        cx.interact(block, wren);
    });
    bot.wait(300);
    assert!(!shows(&bot, "hint"));
}

#[test]
fn the_settings_change_the_speed_of_text() {
    let mut bot = Bot::on("hut", "");
    let before = bot.world.with(|cx| cx.text_speed());
    bot.open_menu("menu.settings");
    bot.choose("text_speed");
    assert!(bot.world.with(|cx| cx.text_speed()) > before);
    bot.choose("large_text");
    assert!(bot.world.with(|cx| cx.theme().text.size) > 8.0);
    for (tab, row) in [("settings.sound", "fullscreen"), ("settings.controls", "+interact")] {
        bot.choose(tab);
        assert!(shows(&bot, row));
    }
}

#[test]
fn the_first_minute_teaches_walking_doors_talking_and_the_menu_in_turn() {
    let mut bot = Bot::new(Session::start(None, 0, Default::default()), Device::Mouse);
    let hint = |bot: &Bot| bot.world.gui().find("hint").map_or(String::new(), |it| it.text.into());
    bot.start_new_game();
    bot.wait(12);
    assert!(hint(&bot).starts_with("Tap or click"));
    bot.click(Vec2::new(20.0, 80.0));
    bot.wait(140);
    assert!(hint(&bot).contains("door"));
    bot.go_to("post_office");
    assert!(hint(&bot).starts_with("To talk"));
    bot.call_on("odile", &[]);
    while shows(&bot, "notice") {
        bot.wait(10);
    }
    assert!(hint(&bot).contains("menu"));
    bot.open_menu("menu.resume");
    assert_eq!(hint(&bot), "");
}
