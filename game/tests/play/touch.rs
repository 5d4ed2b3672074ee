//! A finger, which is blunt and cannot hover.

use crate::bot::{Bot, Device};
use crate::screens::{WAYS, open};
use miniflow::Player;
use miniflow_core::gui::Kind;
use miniflow_core::{Entity, Vec2};

/// Pixels. It is 32 CSS pixels on a phone that is 390 high.
const LEAST_HEIGHT: f32 = 18.0;

fn tap(bot: &mut Bot, control: &str) {
    bot.tap(bot.world.gui().find(control).unwrap().area.center());
}

#[test]
fn the_first_tap_describes_a_row_and_the_second_chooses_it() {
    let lists = [
        ("fight orchard", &["item"][..], "items", "pie"),
        ("promote 2; fight orchard", &["skill"], "skills", "sealing_wax"),
        ("", &["menu", "menu.satchel"], "satchel", "pie"),
        ("fight orchard", &["menu", "menu.satchel"], "satchel", "pie"),
        ("shop quince", &[], "shop", "acorn"),
    ];
    for (cheats, buttons, window, row) in lists {
        let mut bot = open(Device::Mouse, "give apple", (cheats, buttons, window));
        let mut mouse = bot.clone();
        mouse.choose(row);
        mouse.wait(3);
        assert_ne!(mouse.window(), window, "one click chooses {row}");
        // Where the last button was, there may now be this row.
        bot.send("pointer 0 0");
        tap(&mut bot, row);
        assert_eq!((bot.window(), bot.world.gui().focused().unwrap().name), (window, row));
        tap(&mut bot, row);
        assert_ne!(bot.window(), window);
    }
}

#[test]
fn reading_about_a_quest_does_not_move_the_arrow() {
    let way = ("", &["menu", "menu.journal"][..], "journal");
    let mut bot = open(Device::Mouse, "quest bees search", way);
    let other = if bot.world.state().active_quest == *"bees" { "letter" } else { "bees" };
    tap(&mut bot, "journal.quests");
    tap(&mut bot, other);
    assert!(bot.world.state().active_quest != *other);
    tap(&mut bot, other);
    assert!(bot.world.state().active_quest == *other);
}

#[test]
fn the_list_of_skills_opens_on_a_skill() {
    let mut bot = open(Device::Mouse, "language en", ("fight orchard", &["skill"], "skills"));
    ["back", "skill"].iter().for_each(|it| tap(&mut bot, it));
    assert!(bot.world.gui().is_open("about"));
}

#[test]
fn rows_and_buttons_are_tall_enough() {
    // The map's pins would overlap.
    for way in WAYS.into_iter().filter(|way| way.2 != "map") {
        let bot = open(Device::Keys, "language en", way);
        for it in bot.world.gui().elements() {
            let is_control =
                matches!(it.kind, Kind::Button | Kind::Item | Kind::Toggle | Kind::Slider);
            assert!(!is_control || it.area.size().y >= LEAST_HEIGHT, "{it:?}");
        }
    }
}

#[test]
fn the_options_show_without_scrolling() {
    for setup in ["option large_text false", "option large_text true"] {
        let bot = open(Device::Keys, setup, ("", &["menu", "menu.settings"], "settings"));
        let list = bot.world.gui().elements().find(|it| it.kind == Kind::List).unwrap();
        assert!(list.area.encloses(bot.world.gui().find("language").unwrap().area), "{setup}");
    }
}

#[test]
fn back_is_in_the_same_corner_of_every_page() {
    let pages = ["satchel", "journal", "save", "load", "settings", "map", "log", "shop"];
    for way in WAYS.into_iter().filter(|way| pages.contains(&way.2)) {
        let bot = open(Device::Keys, "language en", way);
        let back = bot.world.gui().find("back").unwrap().area;
        assert!(back.contains(Vec2::new(30.0, 192.0)), "{way:?}: {back:?}");
    }
}

#[test]
fn a_finger_that_has_lifted_points_at_nothing() {
    let mut bot = Bot::on("hut", "");
    let pointed = |bot: &Bot| bot.world.all::<Player>().next().unwrap().1.points_at();
    let cat = bot.world.find("cat").unwrap();
    let (cat, at) = (cat.entity(), bot.world.camera().to_screen(cat.position()));
    bot.tap(at);
    assert_eq!(pointed(&bot), Entity::NONE);
    bot.send(&format!("pointer {:.0} {:.0}", at.x + 1.0, at.y));
    bot.wait(1);
    assert_eq!(pointed(&bot), cat, "a mouse that moves on does");
}

#[test]
fn a_tap_anywhere_leaves_the_rewards() {
    let mut bot = Bot::on("hut", "give poker; fight orchard");
    while bot.window() != "spoils" {
        if bot.window() == "orders" { bot.give_order() } else { bot.wait(1) }
    }
    bot.tap(Vec2::new(192.0, 180.0));
    assert!(!bot.world.gui().is_open("spoils"));
}

#[test]
fn tabs_are_in_the_same_corner_of_every_page() {
    let last_tabs =
        [("journal", "journal.record"), ("settings", "settings.controls"), ("shop", "shop.sell")];
    for (window, tab) in last_tabs {
        let way = WAYS.into_iter().find(|way| way.2 == window).unwrap();
        let area = open(Device::Keys, "language en", way).world.gui().find(tab).unwrap().area;
        assert!(area.contains(Vec2::new(360.0, 192.0)), "{tab}: {area:?}");
    }
}

#[test]
fn foes_of_a_kind_are_numbered_in_the_list_of_targets() {
    let bot = open(Device::Keys, "promote 9", ("fight sett_nest", &["attack"], "targets"));
    let rows = bot.world.gui().elements().filter(|it| it.name.starts_with("foe "));
    let names: Vec<_> = rows.map(|it| it.text).collect();
    assert_eq!(names, ["Dormouse 1", "Tipsy Wasp", "Dormouse 2"]);
}

#[test]
fn a_shops_tab_keeps_the_focus_when_the_arrows_appear() {
    let setup = "give apple; give honey; give stew; give ink; give acorn; give scarf";
    let bot = open(Device::Keys, setup, ("shop quince", &["shop.sell"], "shop"));
    assert!(bot.world.gui().find("▼").is_some());
    assert_eq!(bot.world.gui().focused().unwrap().name, "shop.sell");
}
