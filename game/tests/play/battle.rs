//! The rules of a fight, and its scene.

use crate::bot::Bot;
use crate::tactics::{self, Tactic};
use miniflow::{Arena, Fight, Hero, Order, Outcome, Referee, Satchel, Status, Tables};
use miniflow_core::frame::{Frame, Kind};
use miniflow_core::{Color, Rng, Vec2};
use std::sync::LazyLock;

static TABLES: LazyLock<Tables> = LazyLock::new(|| Bot::on("hut", "").world.catalog().clone());

fn wren(level: usize, items: &[(&str, u32)]) -> (Hero, Satchel) {
    let rank = TABLES.rules.levels[level - 1];
    let mut satchel = Satchel::default();
    for &(id, count) in items {
        satchel.add(id, count);
        if TABLES.items.find(id).unwrap().category.is_worn() {
            satchel.set_worn(id, true, &TABLES);
        }
    }
    (Hero { experience: rank.experience, health: rank.health }, satchel)
}

/// Of 50.
fn wins(encounter: &str, (hero, satchel): &(Hero, Satchel), tactic: Tactic) -> usize {
    let outcome = |seed| tactics::fight_out(encounter, hero, satchel, tactic, &TABLES, seed);
    (0..50).filter(|&seed| outcome(seed) == Outcome::Won).count()
}

/// A fight by the rules alone, at Wren's turn.
struct Bout {
    fight: Fight,
    satchel: Satchel,
    rng: Rng,
}

impl Bout {
    fn new(encounter: &str, level: usize, items: &[(&str, u32)]) -> Self {
        let ((hero, mut satchel), mut rng) = (wren(level, items), Rng::new(3));
        let fight = Fight::new(
            encounter,
            &hero,
            &mut Arena { tables: &TABLES, satchel: &mut satchel, rng: &mut rng },
        );
        let mut bout = Self { fight, satchel, rng };
        bout.go_on();
        bout
    }

    fn go_on(&mut self) {
        while !self.fight.awaits_order && self.fight.outcome().is_none() {
            self.fight.advance(&mut Arena {
                tables: &TABLES,
                satchel: &mut self.satchel,
                rng: &mut self.rng,
            });
        }
    }

    /// Plays a round. Gives the damage that Wren's move did to its target, and what she lost in all.
    fn round(&mut self, id: &str, target: usize) -> (i64, i64) {
        let order = if TABLES.items.get(id).is_some() { Order::Item } else { Order::Move };
        let health = |bout: &Self, who: usize| i64::from(bout.fight.fighters[who].health);
        let before = (health(self, target), health(self, 0));
        let arena = &mut Arena { tables: &TABLES, satchel: &mut self.satchel, rng: &mut self.rng };
        self.fight.obey(&order(id.into()), target, arena);
        let dealt = before.0 - health(self, target);
        self.go_on();
        (dealt, before.1 - health(self, 0))
    }
}

#[test]
fn attack_alone_never_beats_winter_whatever_wren_wears() {
    let charms = TABLES.items.iter().filter(|(_, it)| it.category.label() == "category.charm");
    for (charm, _) in charms {
        let best = wren(TABLES.rules.levels.len(), &[("sabre", 1), ("winter_coat", 1), (charm, 1)]);
        assert_eq!(wins("winter", &best, tactics::only_attack), 0, "with {charm}");
    }
}

#[test]
fn an_attentive_player_with_modest_means_beats_each_boss() {
    for (boss, means) in [
        ("brock", wren(3, &[("letter_opener", 1), ("apple", 3)])),
        ("gander", wren(5, &[("umbrella", 1), ("raincoat", 1), ("pie", 3)])),
        ("winter", wren(7, &[("sabre", 1), ("raincoat", 1), ("pie", 4), ("tonic", 2)])),
    ] {
        let won =
            [tactics::attentive, tactics::only_attack].map(|tactic| wins(boss, &means, tactic));
        assert!(won[0] >= 45 && won[1] <= 5, "{boss}: {won:?} of 50");
    }
}

#[test]
fn the_first_fight_can_be_won_by_attack_alone() {
    assert_eq!(wins("orchard", &wren(1, &[("letter_opener", 1)]), tactics::only_attack), 50);
}

#[test]
fn the_faster_act_first() {
    let is_unhurt =
        |bout: Bout| bout.fight.fighters[0].health == bout.fight.fighters[0].full_health;
    assert!(is_unhurt(Bout::new("brock", 1, &[])));
    assert!(!is_unhurt(Bout::new("winter", 10, &[])));
}

#[test]
fn gear_counts() {
    let (bare, armed) =
        (Bout::new("brock", 5, &[]), Bout::new("brock", 5, &[("sabre", 1), ("winter_coat", 1)]));
    let [bare, armed] = [bare, armed].map(|mut bout| bout.round("attack", 1));
    assert!(armed.0 >= bare.0 + 6 && armed.1 < bare.1, "{bare:?} {armed:?}");
}

#[test]
fn a_weakness_hurts_more_and_a_resistance_less() {
    let thrown = |encounter| Bout::new(encounter, 10, &[("snowball", 1)]).round("snowball", 1).0;
    let (weak, plain, resisted) = (thrown("champion"), thrown("brock"), thrown("porch"));
    assert!(weak > plain * 3 / 2 && resisted < plain * 3 / 4, "{weak} {plain} {resisted}");
}

#[test]
fn skills_cost_pluck_which_attacking_and_defending_earn() {
    let mut bout = Bout::new("brock", 10, &[]);
    let pluck = ["rubber_stamp", "rubber_stamp", "attack", "defend"].map(|id| {
        let dealt = bout.round(id, 1).0;
        (bout.fight.pluck, dealt > 0)
    });
    assert_eq!(pluck, [(0, true), (0, false), (1, true), (3, false)]);
}

#[test]
fn defending_blunts_an_announced_blow() {
    let [hit, blocked] = ["attack", "defend"].map(|second| {
        let mut bout = Bout::new("field", 2, &[]);
        assert_eq!(bout.round("attack", 1).1, 0, "it only winds up");
        assert!(bout.fight.fighters[1].next_move(&TABLES).unwrap().heavy);
        bout.round(second, 1).1
    });
    assert!(blocked * 3 <= hit, "{blocked} {hit}");
}

#[test]
fn poison_bites_each_turn_and_wears_off() {
    let mut bout = Bout::new("brock", 10, &[("ink", 1)]);
    bout.round("ink", 1);
    let bites = [(); 4].map(|()| {
        let before = bout.fight.fighters[1].health;
        bout.round("defend", 1);
        before - bout.fight.fighters[1].health
    });
    assert_eq!((bites, bout.satchel.count("ink")), ([9, 9, 9, 0], 0));
}

#[test]
fn a_sleeper_takes_double_and_mittens_keep_off_the_chill() {
    let mut bout = Bout::new("brock", 10, &[]);
    let blows = [(); 5].map(|()| bout.round("attack", 1).0);
    assert!(blows[4] * 2 > blows[..4].iter().min().unwrap() * 3, "{blows:?}");
    let is_chilled = |items| Bout::new("winter", 10, items).fight.fighters[0].is(Status::Chilled);
    assert_eq!([is_chilled(&[]), is_chilled(&[("mittens", 1)])], [true, false]);
}

#[test]
fn a_shut_conker_pricks_only_what_touches_it() {
    let lost = ["attack", "sealing_wax"].map(|second| {
        let mut bout = Bout::new("sett_pool", 2, &[("cap", 1)]);
        bout.round("defend", 1);
        assert!(bout.fight.fighters[1].is(Status::Spiny));
        let before = bout.fight.fighters[0].health;
        let arena = &mut Arena { tables: &TABLES, satchel: &mut bout.satchel, rng: &mut bout.rng };
        bout.fight.obey(&Order::Move(second.into()), 1, arena);
        before - bout.fight.fighters[0].health
    });
    assert_eq!(lost, [6, 0]);
}

#[test]
fn a_toad_heals_its_friend_and_the_admiral_hides_behind_his_crew() {
    let mut bout = Bout::new("mill_east", 5, &[]);
    bout.round("attack", 1);
    bout.round("defend", 1);
    assert_eq!(bout.fight.fighters[1].health, bout.fight.fighters[1].full_health);
    let mut bout = Bout::new("gander", 5, &[]);
    assert_eq!(bout.fight.foes().count(), 3);
    assert!(bout.round("attack", 1).0 <= 3);
}

#[test]
fn a_stoat_runs_off_with_food_unless_it_is_caught() {
    for (last, kept) in [("defend", 0), ("attack", 1)] {
        let mut bout = Bout::new("parlor", 10, &[("pie", 1), ("fish", 1), ("sabre", 1)]);
        bout.round("attack", 1);
        assert_eq!(bout.satchel.count("pie"), 0);
        while bout.fight.outcome().is_none() {
            bout.round(last, 1);
        }
        assert_eq!(["pie", "fish", "sabre"].map(|it| bout.satchel.count(it)), [kept, 1, 1]);
    }
}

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
    bot.wait(100);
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
        ("winter", &[], &["badge.chilled"]),
        ("field", &["ink"], &["badge.poisoned", "badge.winding"]),
        ("brock", &["cider"], &["badge.bold"]),
    ] {
        let mut bot =
            Bot::on("hut", &format!("give ink; give cider; give winter_coat; fight {encounter}"));
        await_orders(&mut bot);
        for &item in orders {
            bot.order(&Order::Item(item.into()), 1);
            await_orders(&mut bot);
        }
        assert_eq!(names_in(&bot, "legend"), explained, "against {encounter}");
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
        assert!(glyphs.iter().any(|it| it.tint == ink && it.from.distance(top.from + side) < 0.1));
    }
}
