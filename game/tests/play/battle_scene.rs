//! The scene that plays a fight.

use crate::bot::{Bot, Device};
use crate::session::{Session, in_project};
use miniflow::{Order, Referee, Status};
use miniflow_core::frame::{Frame, Kind};
use miniflow_core::{Color, Rng, Vec2};

#[test]
fn winning_returns_to_the_same_spot_with_the_encounter_gone_for_good() {
    let mut bot = Bot::on("overworld", "give umbrella; set player.x 260; set player.y 670");
    let mut spot = bot.position();
    while bot.world.level().is_some() {
        spot = bot.position();
        bot.wait(1);
    }
    assert_eq!(bot.world.scene_name(), "Battle");
    bot.settle();
    bot.wait(2);
    assert!(bot.position() == spot && bot.find("encounter_orchard").is_none());
    let state = bot.world.state();
    assert_eq!(
        (state.hero.experience, state.satchel.gold, bot.global("killed.windfall")),
        (6, 16, 2)
    );
    for sound in ["music/battle", "swing", "hit", "hurt", "enemy_down", "victory"] {
        assert!(bot.sounds.iter().any(|it| it == sound), "{sound} was not played");
    }
    bot.run("level levels/inn.tmj; level levels/overworld.tmj");
    assert!(bot.find("encounter_orchard").is_none());
}

#[test]
fn fleeing_leaves_the_encounter_but_a_boss_allows_none() {
    let mut bot = Bot::on("overworld", "give skates; set player.x 250; set player.y 686");
    bot.wait(100);
    bot.order(&Order::Move("flee".into()), 0);
    bot.settle();
    bot.wait(100);
    assert!(bot.is_free() && bot.find("encounter_orchard").is_some());
    bot.run("fight brock");
    await_orders(&mut bot);
    assert!(!bot.world.gui().find("flee").unwrap().enabled);
}

#[test]
fn the_seed_decides_who_joins_an_encounter() {
    let lineup = |seed| {
        let mut bot = Bot::on("hut", "");
        bot.world.with(|cx| *cx.rng = Rng::new(seed));
        bot.run("fight ambush");
        let fighters = &bot.world.all::<Referee>().next().unwrap().1.fight.fighters;
        fighters.iter().map(|it| it.kind.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(lineup(1), lineup(1));
    assert!((2..9).any(|seed| lineup(seed) != lineup(1)));
}

/// Waits for Wren's turn.
fn await_orders(bot: &mut Bot) {
    while bot.window() != "orders" {
        bot.wait(1);
    }
    bot.wait(1);
}

fn names_in(bot: &Bot, window: &str) -> Vec<String> {
    let named = bot.world.gui().elements().filter(|it| it.window == window && !it.name.is_empty());
    named.map(|it| it.name.into()).collect()
}

#[test]
fn a_legend_explains_just_the_icons_that_show() {
    for (encounter, orders, explained) in [
        ("orchard", &[][..], &[][..]),
        ("gander", &[], &["badge.hidden"]),
        ("winter", &[], &["badge.watching"]),
        ("sett_hall", &[], &["badge.dozing"]),
        ("field", &["ink"], &["badge.winding", "badge.poisoned"]),
        ("brock", &["cider"], &["badge.bold"]),
    ] {
        let mut bot =
            Bot::on("hut", &format!("give ink; give cider; give winter_coat; fight {encounter}"));
        await_orders(&mut bot);
        for &item in orders {
            bot.order(&Order::Item(item.into()), 1);
            await_orders(&mut bot);
        }
        let mut names = names_in(&bot, "legend");
        names.retain(|it| it != "boss");
        assert_eq!(names, explained, "against {encounter}");
    }
}

#[test]
fn each_status_has_an_icon_and_a_meaning_of_its_own() {
    let bot = Bot::on("hut", "");
    for status in Status::ALL {
        let [name, meaning] =
            [status.label().0, status.meaning()].map(|it| bot.world.text(it).to_string());
        assert!(meaning.starts_with(&name), "{meaning}");
        assert_eq!(Status::ALL.iter().filter(|it| it.label().1 == status.label().1).count(), 1);
    }
}

#[test]
fn the_item_list_holds_only_what_a_fight_has_a_use_for() {
    let mut bot = Bot::on("hut", "give umbrella; give poker; give fish; fight field");
    await_orders(&mut bot);
    assert!(!bot.world.gui().find("item").unwrap().enabled);
    bot.run("give pie; give acorn");
    bot.wait(1);
    bot.choose("item");
    assert_eq!(names_in(&bot, "items"), ["pie", "acorn", "back"]);
    bot.choose("back");
    bot.wait(2);
    bot.press("satchel");
    bot.choose("acorn");
    bot.wait(2);
    assert_eq!(bot.count("acorn"), 0, "the whole satchel serves as well");
}

fn attack() -> Order {
    Order::Move("attack".into())
}

fn foe_health(bot: &Bot) -> u32 {
    bot.referee().unwrap().fight.fighters[1].health
}

/// The damage of one blow, with presses at so many seconds before the ring closes.
fn damage_with_presses(device: Device, cheats: &str, presses: &[f32]) -> u32 {
    let mut bot = Bot::new(Session::start(Some("hut"), 0, Default::default()), device);
    bot.run(&format!("give sabre; {cheats}; fight champion"));
    await_orders(&mut bot);
    let before = foe_health(&bot);
    bot.order(&attack(), 1);
    let mut left = bot.referee().unwrap().ring().unwrap_or(0.8);
    let mut presses = presses.iter().peekable();
    while foe_health(&bot) == before {
        if presses.next_if(|at| left <= **at).is_some() {
            bot.send(if device == Device::Mouse {
                "click 190 205"
            } else {
                "+interact; -interact"
            });
        }
        bot.wait(1);
        left -= 0.02;
    }
    before - foe_health(&bot)
}

#[test]
fn only_one_press_as_the_ring_closes_strengthens_a_blow() {
    let plain = damage_with_presses(Device::Keys, "", &[]);
    for (device, cheats, presses, counts) in [
        (Device::Keys, "", &[0.1][..], true),
        (Device::Mouse, "", &[0.02], true),
        (Device::Pad, "", &[-0.03], true),
        (Device::Keys, "", &[0.75, 0.02], true),
        (Device::Keys, "", &[0.2], false),
        (Device::Keys, "", &[0.4, 0.3, 0.2, 0.1, 0.02], false),
        (Device::Keys, "option timed_presses false", &[0.1, 0.02], false),
    ] {
        let damage = damage_with_presses(device, cheats, presses);
        assert_eq!(damage > plain, counts, "{device:?} {cheats:?} {presses:?}");
    }
    let easy = |presses| damage_with_presses(Device::Keys, "option easy_mode true", presses);
    assert!(easy(&[0.2]) > easy(&[]) && easy(&[]) > plain);
}

#[test]
fn a_lost_boss_fight_is_tried_again_from_where_it_began() {
    let mut bot = Bot::on("sett", "give acorn 2; set player.health 9");
    bot.run("talk brock");
    while bot.window() != "orders" {
        if bot.world.line().is_some() { bot.read_on() } else { bot.wait(1) }
    }
    let before = (bot.world.state().satchel.clone(), foe_health(&bot));
    bot.order(&Order::Item("acorn".into()), 1);
    while bot.window() != "defeat" {
        if bot.window() == "orders" { bot.order(&attack(), 1) } else { bot.wait(1) }
    }
    let about = |bot: &Bot| bot.world.gui().find("about").unwrap().text.to_owned();
    assert!(!about(&bot).starts_with("Regulation"), "advice is not given unasked");
    bot.choose("defeat.advice");
    assert!(about(&bot).starts_with("Regulation"));
    bot.choose("defeat.give_up");
    bot.wait(2);
    assert_eq!(bot.window(), "give_up", "one stray tap does not lose the visit");
    bot.choose("back");
    bot.wait(2);
    bot.choose("defeat.retry");
    await_orders(&mut bot);
    assert_eq!((bot.world.state().satchel.clone(), foe_health(&bot)), before);
    assert_eq!((bot.referee().unwrap().health(), bot.global("defeats")), (9, 0));
    bot.run("give golden_apple 9");
    bot.settle();
    assert_eq!((bot.global("cleared.sett"), bot.count("envelope")), (1, 1), "the talk goes on");
}

#[test]
fn a_weakness_is_shown_while_choosing_once_it_is_found() {
    for is_known in [false, true] {
        let mut bot = Bot::on(
            "hut",
            &format!("give snowball; set :weakness.wasp {}; fight wood", u8::from(is_known)),
        );
        await_orders(&mut bot);
        for control in ["item", "snowball"] {
            bot.choose(control);
            bot.wait(3);
            assert_eq!(bot.world.gui().find("weakness").is_some(), is_known, "after {control}");
        }
    }
}

#[test]
fn the_screen_shakes_only_if_it_may() {
    for shakes in [true, false] {
        let mut bot = Bot::on("hut", &format!("option shakes {shakes}; fight field"));
        await_orders(&mut bot);
        let (still, before) = (bot.world.camera().clone(), foe_health(&bot));
        bot.order(&attack(), 1);
        while foe_health(&bot) == before {
            bot.wait(1);
        }
        assert_eq!(*bot.world.camera() != still, shakes);
    }
}

#[test]
fn every_fight_s_windows_fit_and_keep_apart_in_large_and_long_text() {
    for (boss, level) in [("brock", 4), ("gander", 6), ("winter", 10), ("landing", 7)] {
        let mut bot = Bot::on(
            "hut",
            "language pseudo; option large_text true; give sabre; give pie 9; give snowball",
        );
        bot.run(&format!("promote {level}; fight {boss}"));
        while bot.window() != "spoils" {
            assert_fits(&bot);
            if bot.window() != "orders" {
                bot.watch_the_fight();
                continue;
            }
            for list in ["skill", "item"] {
                bot.choose(list);
                bot.wait(2);
                assert_fits(&bot);
                bot.choose("back");
                bot.wait(2);
            }
            bot.give_order();
        }
        bot.wait(2);
        assert_fits(&bot);
        assert_eq!(bot.sounds.iter().any(|it| it == "music/winter"), boss == "winter");
    }
}

#[test]
fn the_offer_to_try_again_and_the_targets_fit_in_large_and_long_text() {
    for boss in ["brock", "gander", "winter"] {
        let mut bot =
            Bot::on("sett", "language pseudo; option large_text true; set player.health 1");
        bot.run(&format!("fight {boss}"));
        while bot.window() != "defeat" {
            assert_fits(&bot);
            match bot.window() {
                "orders" => bot.choose("attack"),
                "targets" => bot.choose("foe 1"),
                _ => bot.wait(1),
            }
        }
        for _ in 0..2 {
            assert!(
                bot.world.gui().elements().all(|it| !it.overflows && it.area.max.y <= 216.0),
                "{boss}"
            );
            bot.choose("defeat.advice");
        }
    }
}

fn assert_fits(bot: &Bot) {
    let shown = || {
        bot.world
            .gui()
            .elements()
            .filter(|it| it.visible && !(it.text.is_empty() && it.detail.is_empty()))
    };
    for one in shown() {
        assert!(!one.overflows, "{:?} {:?} is cut short", one.text, one.detail);
        for other in shown()
            .filter(|it| it.window != one.window && it.name != "notice" && one.name != "notice")
        {
            assert!(
                !one.area.grow(-0.5).intersects(other.area),
                "{:?} covers {:?}",
                one.window,
                other.window
            );
        }
    }
}

#[test]
fn a_floating_number_has_ink_on_every_side() {
    let (mut bot, mut frame) = (Bot::on("rime_hall", "fight field"), Frame::default());
    bot.order(&Order::Move("attack".into()), 1);
    let glyphs = loop {
        bot.wait(1);
        bot.world.draw(&mut frame);
        let drawn = frame.drawings().iter().map(|(_, it)| *it);
        let glyphs: Vec<_> = drawn.filter(|it| it.kind() == Kind::Glyph).collect();
        if !glyphs.is_empty() {
            break glyphs;
        }
    };
    let (ink, top) = (Color::hex(0x1f1626), glyphs.last().unwrap());
    assert_ne!(top.tint, ink);
    for side in [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT] {
        assert!(
            glyphs.iter().any(|it| it.tint == ink && it.from.distance(top.from + side * 2.0) < 0.1)
        );
    }
}

#[test]
fn numbers_keep_above_the_icons_and_the_menu_waits_for_everyone() {
    /// No fighter's icons begin higher than this, and no text in the world may reach it.
    const ICONS_TOP: f32 = 138.0;
    let (mut bot, mut frame) =
        (Bot::on("hut", "promote 7; give pie 5; fight gander"), Frame::default());
    let mut glyphs = 0;
    while bot.window() != "spoils" {
        bot.world.draw(&mut frame);
        let drawn = frame.drawings().iter().map(|(_, it)| it);
        let lowest =
            drawn.filter(|it| it.kind() == Kind::Glyph).map(|it| it.from.y).reduce(f32::max);
        glyphs += usize::from(lowest.is_some());
        assert!(lowest.is_none_or(|y| y < ICONS_TOP - 8.0), "{lowest:?}");
        if bot.window() != "orders" {
            bot.watch_the_fight();
            continue;
        }
        assert_eq!(lowest, None, "a number would print over a foe's warning");
        assert!(frame.entities().all(|it| (40.0..344.0).contains(&it.from.x)));
        bot.give_order();
    }
    assert!(glyphs > 100);
}

#[test]
fn every_backdrop_reaches_past_the_screen_by_more_than_a_shake() {
    let tables = Bot::on("hut", "").world.catalog().clone();
    let backdrops = tables.places.iter().filter_map(|(_, it)| it.backdrop.as_deref());
    for backdrop in backdrops.chain(["battle/fields"]) {
        let png = std::fs::read(in_project(&format!("assets/sprites/{backdrop}.png"))).unwrap();
        let size = [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()));
        assert_eq!(size, [384 + 16, 216 + 16], "{backdrop}");
    }
}
