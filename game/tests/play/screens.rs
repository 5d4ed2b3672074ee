//! What every screen must do.

use crate::bot::{Bot, Device};
use crate::session::Session;
use miniflow_core::frame::{Frame, Plane};
use miniflow_core::{Bounds, Color, Vec2};

/// Cheats, then buttons, and the window that they lead to.
const WAYS: [(&str, &[&str], &str); 20] = [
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

fn open(device: Device, language: &str, (cheats, buttons, window): (&str, &[&str], &str)) -> Bot {
    let mut bot = Bot::new(Session::start(Some("shop"), 0, Default::default()), device);
    bot.run(&format!(
        "language {language}; text_speed 0; give pie; give fish; give poker; save 1; {cheats}"
    ));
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
fn every_screen_fits_and_is_opened_and_left_with_the_mouse_alone() {
    for way in WAYS {
        let mut bot = open(Device::Mouse, "en", way);
        let cut: Vec<_> =
            bot.world.gui().elements().filter(|it| it.overflows).map(|it| it.text).collect();
        assert!(cut.is_empty(), "{way:?}: {cut:?}");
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
    for bot in WAYS.map(|way| open(Device::Keys, "pseudo", way)).iter().chain([&title]) {
        let texts = bot.world.gui().elements().flat_map(|it| [it.text, it.detail]);
        let plain: Vec<_> =
            texts.filter(|it| it.contains(char::is_alphabetic) && !it.starts_with('«')).collect();
        assert!(plain.is_empty(), "{}: {plain:?}", bot.window());
    }
}

#[test]
fn the_empty_part_of_a_bar_stands_out_from_the_dark_round_a_room() {
    let mut bot = Bot::on("hut", "set player.health 3");
    bot.wait(2);
    let mut frame = Frame::default();
    bot.world.draw(&mut frame);
    let bar = bot.world.gui().find("health").unwrap().area;
    let point = Vec2::new(bar.max.x - 4.0, bar.center().y);
    let mut boxes = frame.on_plane(Plane::Gui).iter().map(|(_, it)| it);
    let well = boxes.rfind(|it| Bounds::from_corner(it.from, it.scale).contains(point)).unwrap();
    let brightness = |it: Color| i32::from(it.r) + i32::from(it.g) + i32::from(it.b);
    assert!(brightness(well.tint) - brightness(frame.background) > 120, "{:?}", well.tint);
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
fn the_settings_change_the_speed_of_text() {
    let mut bot = Bot::on("hut", "");
    let before = bot.world.with(|cx| cx.text_speed());
    bot.open_menu("menu.settings");
    bot.choose("text_speed");
    assert!(bot.world.with(|cx| cx.text_speed()) > before);
    assert!(
        ["settings.music", "fullscreen", "+interact"].iter().all(|it| bot
            .world
            .gui()
            .find(it)
            .is_some())
    );
}

#[test]
fn the_first_minute_teaches_walking_doors_talking_and_the_menu_in_turn() {
    let mut bot = Bot::new(Session::start(None, 0, Default::default()), Device::Mouse);
    let hint = |bot: &Bot| bot.world.gui().find("hint").map_or(String::new(), |it| it.text.into());
    bot.start_new_game();
    bot.wait(12);
    assert!(hint(&bot).starts_with("Walk with"));
    bot.click(Vec2::new(20.0, 80.0));
    bot.wait(140);
    assert!(hint(&bot).contains("door"));
    bot.go_to("post_office");
    assert!(hint(&bot).starts_with("To talk"));
    bot.call_on("odile", &[]);
    assert!(hint(&bot).contains("Menu"));
    bot.open_menu("menu.resume");
    assert_eq!(hint(&bot), "");
}
