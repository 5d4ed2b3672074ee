//! The rules of a fight.

use crate::bot::Bot;
use crate::tactics::{self, ONLY_ATTACK, Style, Tactic, land_all};
use miniflow::{Arena, Fight, Hero, Order, Outcome, Satchel, Status, Tables};
use miniflow_core::Rng;
use std::sync::LazyLock;

pub static TABLES: LazyLock<Tables> = LazyLock::new(|| Bot::on("hut", "").world.catalog().clone());

pub fn wren(level: usize, items: &[(&str, u32)]) -> (Hero, Satchel) {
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
pub fn wins(encounter: &str, means: &(Hero, Satchel), tactic: Tactic, style: Style) -> usize {
    let outcome = |seed| tactics::fight_out(encounter, means, tactic, style, &TABLES, seed);
    (0..50).filter(|&seed| outcome(seed) == Outcome::Won).count()
}

/// A fight by the rules alone, at Wren's turn.
pub struct Bout {
    pub fight: Fight,
    pub style: Style,
    satchel: Satchel,
    rng: Rng,
}

impl Bout {
    pub fn new(encounter: &str, level: usize, items: &[(&str, u32)]) -> Self {
        let ((hero, satchel), rng) = (wren(level, items), Rng::new(3));
        let mut bout = Self { fight: Fight::default(), style: Style::default(), satchel, rng };
        bout.play(|fight, arena| *fight = Fight::new(encounter, &hero, arena));
        bout.go_on();
        bout
    }

    /// Takes a step, and lands the blows that it begins.
    fn play(&mut self, step: impl FnOnce(&mut Fight, &mut Arena)) {
        let Self { fight, style: Style { is_easy, is_timed }, satchel, rng } = self;
        let arena = &mut Arena { tables: &TABLES, satchel, rng, is_easy: *is_easy };
        step(fight, arena);
        land_all(fight, *is_timed, arena);
    }

    fn go_on(&mut self) {
        while !self.fight.awaits_order && self.fight.outcome().is_none() {
            self.play(Fight::advance);
        }
    }

    pub fn health(&self, who: usize) -> i64 {
        self.fight.fighters[who].health.into()
    }

    /// Plays a round. Gives the damage that Wren's move did to its target, and what she lost in all.
    pub fn round(&mut self, id: &str, target: usize) -> (i64, i64) {
        let order = if TABLES.items.get(id).is_some() { Order::Item } else { Order::Move };
        let before = (self.health(target), self.health(0));
        self.play(|fight, arena| fight.obey(&order(id.into()), target, arena));
        let dealt = before.0 - self.health(target);
        self.go_on();
        (dealt, before.1 - self.health(0))
    }
}

#[test]
fn the_first_fight_can_be_won_by_attack_alone() {
    let means = wren(1, &[("letter_opener", 1)]);
    assert_eq!(wins("orchard", &means, ONLY_ATTACK, Style::default()), 50);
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
    assert!(armed.0 >= bare.0 + 4 && armed.1 < bare.1, "{bare:?} {armed:?}");
}

#[test]
fn a_weakness_hurts_more_and_a_resistance_less() {
    let thrown = |encounter| Bout::new(encounter, 10, &[("snowball", 1)]).round("snowball", 1).0;
    let (weak, plain, resisted) = (thrown("champion"), thrown("sett_hall"), thrown("porch"));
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
fn mittens_keep_off_the_chill() {
    let is_chilled = |items| {
        let mut bout = Bout::new("winter", 10, items);
        bout.round("attack", 1);
        bout.fight.fighters[0].is(Status::Chilled)
    };
    assert_eq!([is_chilled(&[]), is_chilled(&[("mittens", 1)])], [true, false]);
}

#[test]
fn a_timed_press_and_easy_mode_each_help_both_ways() {
    let [plain, timed, easy] =
        [(false, false), (false, true), (true, false)].map(|(is_easy, is_timed)| {
            let mut bout = Bout::new("winter", 10, &[("sabre", 1)]);
            bout.style = Style { is_easy, is_timed };
            bout.round("rubber_stamp", 1)
        });
    for helped in [timed, easy] {
        assert!(
            helped.0 * 5 > plain.0 * 6 && helped.1 * 5 < plain.1 * 4 + 5,
            "{plain:?} {helped:?}"
        );
    }
}

#[test]
fn a_shut_conker_pricks_only_what_touches_it() {
    let lost = ["attack", "sealing_wax"].map(|second| {
        let mut bout = Bout::new("sett_pool", 2, &[("cap", 1)]);
        bout.round("defend", 1);
        assert!(bout.fight.fighters[1].is(Status::Spiny));
        let before = bout.fight.fighters[0].health;
        bout.play(|fight, arena| fight.obey(&Order::Move(second.into()), 1, arena));
        before - bout.fight.fighters[0].health
    });
    assert_eq!(lost, [6, 0]);
}

#[test]
fn a_toad_heals_its_friend() {
    let mut bout = Bout::new("mill_loft", 5, &[]);
    assert!(bout.round("attack", 2).0 > 0);
    bout.round("defend", 1);
    assert_eq!(bout.fight.fighters[2].health, bout.fight.fighters[2].full_health);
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
