//! All text fits and has its letters, in every language and at either size.

use crate::bot::{Bot, Device};
use crate::screens::{WAYS, open};
use crate::session::{CONTENT, Session};
use miniflow_core::gui::{Element, Kind};
use miniflow_core::text::unstyled;
use std::collections::BTreeSet;

fn languages() -> impl Iterator<Item = &'static str> {
    CONTENT.strings.languages().map(|(code, _)| code).chain(["pseudo"])
}

/// The commands that choose each language at each size.
fn setups() -> impl Iterator<Item = String> {
    let setup = |code, large| format!("language {code}; option large_text {large}");
    languages().flat_map(move |code| [setup(code, false), setup(code, true)])
}

/// What has been seen not to fit.
#[derive(Default)]
struct Overflows(BTreeSet<String>);

impl Overflows {
    fn look(&mut self, bot: &Bot, setup: &str) {
        let cut = bot.world.gui().elements().filter(|it| it.overflows);
        self.0.extend(cut.map(|it| {
            format!("{setup}: {} {:?} {:?} {:?}", it.window, it.kind, it.text, it.detail)
        }));
    }

    fn assert_none(self) {
        assert!(self.0.is_empty(), "{}", Vec::from_iter(self.0).join("\n"));
    }
}

/// The comments and the key of each string, from a translator's file.
fn entries() -> Vec<(String, String)> {
    let file = CONTENT.export_strings("en", "en.po");
    let entry = |text: &str| {
        let (comments, rest) = text.split_once("msgctxt \"")?;
        let key = rest.lines().next()?.strip_suffix('"')?;
        Some((
            comments.into(),
            key.replace("\\\"", "\"").replace("\\n", "\n").replace("\\\\", "\\"),
        ))
    };
    file.split("\n\n").filter_map(entry).filter(|it: &(_, String)| !it.1.starts_with('$')).collect()
}

#[test]
fn every_screen_fits_with_the_focus_on_each_of_its_rows() {
    let mut overflows = Overflows::default();
    let tables = Session::start(None, 0, Default::default()).world.catalog().clone();
    let items: String = tables.items.iter().map(|(id, _)| format!("give {id} 12; ")).collect();
    let stages = tables.quests.iter().filter_map(|(id, it)| Some((id, it.stages.iter().next()?.0)));
    let quests: String = stages.map(|(id, stage)| format!("quest {id} {stage}; ")).collect();
    let full = format!("{quests}{items}earn 9000; set :chapter 4; like quince 2");
    for way in WAYS {
        let opened = open(Device::Keys, &full, way);
        let is_row =
            |it: &Element| it.window == way.2 && matches!(it.kind, Kind::Item | Kind::Toggle);
        let rows = opened.world.gui().elements().filter(is_row).count();
        for setup in setups() {
            let mut bot = opened.clone();
            bot.run(&setup);
            bot.wait(2);
            for _ in 0..rows {
                overflows.look(&bot, &setup);
                bot.send("+down; -down");
                bot.wait(1);
            }
            overflows.look(&bot, &setup);
        }
    }
    overflows.assert_none();
}

#[test]
fn what_is_asked_about_each_item_fits() {
    let mut overflows = Overflows::default();
    // Gear that is not worn is compared, and this makes the longest comparisons.
    let dressed = |setup| format!("{setup}; give skate_blade; give greatcoat; give badge");
    for setup in setups().chain(setups().map(dressed)) {
        let mut start = Bot::on("hut", &format!("{setup}; earn 900; set player.health 1"));
        start.wait(1);
        for (id, _) in start.world.catalog().items.iter() {
            let mut bot = start.clone();
            bot.run(&format!("give {id} 2"));
            bot.wait(1);
            overflows.look(&bot, &setup);
            bot.press("satchel");
            bot.choose(id);
            overflows.look(&bot, &setup);
            bot.close_menus();
            bot.run("shop quince");
            ["shop.sell", id].iter().for_each(|it| bot.choose(it));
            overflows.look(&bot, &setup);
        }
    }
    overflows.assert_none();
}

#[test]
fn every_shop_and_the_pause_menu_of_a_dungeon_fit() {
    let mut overflows = Overflows::default();
    for setup in setups() {
        let mut bot = Bot::on("sett", &format!("{setup}; set :chapter 4; earn 9000"));
        bot.press("menu");
        overflows.look(&bot, &setup);
        let tables = bot.world.catalog().clone();
        for (id, _) in tables.shops.iter() {
            bot.run(&format!("shop {id}"));
            bot.wait(2);
            assert_eq!(bot.window(), "shop");
            overflows.look(&bot, &setup);
        }
    }
    overflows.assert_none();
}

#[test]
fn the_screens_outside_the_maps_fit() {
    let mut overflows = Overflows::default();
    for setup in setups() {
        for (scene, window) in
            [("Title", "title"), ("GameOver", "game_over"), ("Spring", "the_end")]
        {
            let mut bot = Bot::on("hut", &format!("{setup}; text_speed 0; save 1; scene {scene}"));
            while bot.window() != window {
                overflows.look(&bot, &setup);
                bot.press("interact");
            }
            overflows.look(&bot, &setup);
        }
    }
    overflows.assert_none();
}

/// The box wraps and pages a line, but a choice has one row, in small text if need be.
#[test]
fn every_choice_fits_the_dialogue_box() {
    let mut choices = entries();
    choices.retain(|(comments, _)| comments.contains("a choice in dialogue"));
    assert!(choices.len() > 50);
    let mut bot = Bot::on("shop", "text_speed 0; talk quince.questions");
    bot.wait(2);
    let (gui, style) = (bot.world.gui(), miniflow_core::text::TextStyle::new(8.0));
    let width = |text: &str| CONTENT.fonts.measure(text, &style).x;
    // What the panel and the widest row add to the text.
    let rows = gui.elements().filter(|it| it.name.starts_with("choice "));
    let widest = rows.map(|it| width(it.text)).fold(0.0, f32::max);
    let (first, window) = (gui.find("choice 1").unwrap().area, gui.area("dialogue").unwrap());
    let margins = 2.0 * (window.max.x - first.max.x) + first.size().x - widest;
    let (room, mut too_long) = (window.size().x - margins, Vec::new());
    for language in languages() {
        bot.run(&format!("language {language}"));
        let texts = choices.iter().map(|(_, key)| bot.world.text(key).to_string());
        too_long.extend(texts.filter(|text| width(text) > room));
    }
    assert!(too_long.is_empty(), "{too_long:#?}");
}

#[test]
fn every_talk_fits_the_screen() {
    let node = |(comments, _): (String, _)| {
        Some(comments.split_once(" in dialogue ")?.1.lines().next()?.to_owned())
    };
    let mut with_choices = entries();
    with_choices.retain(|(comments, _)| comments.contains("a choice in dialogue"));
    let nodes: BTreeSet<_> = with_choices.into_iter().filter_map(node).collect();
    let (mut overflows, mut seen) = (Overflows::default(), 0);
    for setup in setups() {
        let start = Bot::on("hut", &format!("{setup}; text_speed 0"));
        for node in &nodes {
            // Away from its own map a scene warns of its actors, so the world is not served.
            let mut bot = start.clone();
            bot.world.with(|cx| cx.talk(node, miniflow_core::Entity::NONE));
            for _ in 0..60 {
                _ = bot.world.tick();
                overflows.look(&bot, &setup);
                if bot.world.gui().find("choice 1").is_some() || !bot.world.is_talking() {
                    seen += usize::from(bot.world.is_talking());
                    break;
                }
                bot.send(if bot.world.line().is_some() { "click 9 9" } else { "+cancel; -cancel" });
            }
        }
    }
    assert!(seen > nodes.len(), "{seen}");
    overflows.assert_none();
}

/// A variable that does not exist is shown as it is written.
#[test]
fn every_variable_in_dialogue_is_filled_in() {
    let (mut bot, mut lines) = (Bot::on("hut", ""), entries());
    lines.retain(|(comments, _)| comments.contains(" dialogue "));
    assert!(lines.len() > 500);
    for language in languages() {
        bot.run(&format!("language {language}"));
        for (_, key) in &lines {
            let text = bot.world.with(|cx| cx.text(key).to_string());
            assert!(!unstyled(&text).to_string().contains('{'), "{language}: {text}");
        }
    }
}

#[test]
fn the_pixel_fonts_have_every_letter() {
    let mut bot = Bot::on("hut", "");
    let mut letters: BTreeSet<_> =
        "ÀÂÆÇÉÈÊËÎÏÔŒÙÛÜŸàâæçéèêëîïôœùûüÿ«»’…–—\u{a0}\u{202f}".chars().collect();
    for language in languages() {
        bot.run(&format!("language {language}"));
        for (_, key) in entries() {
            letters.extend(unstyled(&bot.world.text(&key).to_string()).to_string().chars());
        }
    }
    let has = |name: &str, letter| {
        let mut faces = CONTENT.fonts.faces().iter();
        faces.any(|face| face.name == name && face.advance(letter).is_some())
    };
    // The large fonts borrow a few signs from the small one.
    let fonts = |letter: char| match letter.is_alphanumeric() {
        true => &["default", "bold", "large", "large_bold"][..],
        false => &["default"],
    };
    letters.retain(|&it| !it.is_control() && !fonts(it).iter().all(|name| has(name, it)));
    assert!(letters.is_empty(), "{letters:?}");
}
