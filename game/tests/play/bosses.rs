//! Each boss's idea, and the fights that teach it.

use crate::battle::{Bout, TABLES, wins, wren};
use crate::session::in_project;
use crate::tactics::{ATTENTIVE, EASY, ONLY_ATTACK, PLAIN, TIMED, Tactic};
use miniflow::{Hero, Order, Satchel};
use std::collections::BTreeSet;

const BOSSES: [&str; 3] = ["brock", "gander", "winter"];

/// What a player who has hurried has.
fn modest_means(boss: &str) -> (Hero, Satchel) {
    match boss {
        "brock" => wren(3, &[("letter_opener", 1), ("apple", 3)]),
        "gander" => wren(5, &[("umbrella", 1), ("raincoat", 1), ("pie", 2)]),
        _ => wren(7, &[("sabre", 1), ("raincoat", 1), ("pie", 3), ("tonic", 1)]),
    }
}

/// The tactic without the boss's idea beats the other two and loses to it, however well it is timed.
fn assert_needs_its_idea(boss: &str, without: Tactic) {
    let won = |boss, tactic, style| wins(boss, &modest_means(boss), tactic, style);
    let with = [PLAIN, TIMED, EASY].map(|style| won(boss, ATTENTIVE, style));
    let against = [PLAIN, TIMED].map(|style| won(boss, without, style));
    let others: Vec<_> =
        BOSSES.into_iter().filter(|it| *it != boss).map(|it| won(it, without, PLAIN)).collect();
    let report =
        format!("{boss}: {with:?} with, {against:?} without, the others {others:?}, of 50");
    assert!(with.iter().chain(&others).all(|&it| it >= 47), "{report}");
    assert!(against.iter().all(|&it| it <= 2), "{report}");
}

#[test]
fn brock_falls_only_to_one_who_lets_him_sleep() {
    assert_needs_its_idea("brock", Tactic { waits: false, ..ATTENTIVE });
}

#[test]
fn gander_falls_only_to_his_own_guns() {
    assert_needs_its_idea("gander", Tactic { jogs: false, ..ATTENTIVE });
}

#[test]
fn winter_falls_only_to_one_who_keeps_fire_in_hand() {
    assert_needs_its_idea("winter", Tactic { keeps_fire: false, ..ATTENTIVE });
}

#[test]
fn attack_alone_beats_no_boss() {
    for boss in BOSSES {
        assert_eq!(wins(boss, &modest_means(boss), ONLY_ATTACK, PLAIN), 0, "{boss}");
    }
    let charms = TABLES.items.iter().filter(|(_, it)| it.category.label() == "category.charm");
    for (charm, _) in charms {
        let best = wren(TABLES.rules.levels.len(), &[("sabre", 1), ("winter_coat", 1), (charm, 1)]);
        assert_eq!(wins("winter", &best, ONLY_ATTACK, PLAIN), 0, "with {charm}");
    }
}

#[test]
fn every_ordinary_fight_of_a_dungeon_is_won_with_the_means_for_its_boss() {
    for (map, boss) in ["sett", "mill", "rime_hall"].into_iter().zip(BOSSES) {
        for encounter in encounters_in(map) {
            for style in [PLAIN, TIMED, EASY] {
                let won = wins(encounter, &modest_means(boss), ATTENTIVE, style);
                assert!(won >= 49, "{encounter}: {won} of 50 with {style:?}");
            }
        }
    }
}

fn encounters_in(map: &str) -> Vec<&'static str> {
    let text = std::fs::read_to_string(in_project(&format!("levels/{map}.tmj"))).unwrap();
    let ids = TABLES.encounters.iter().map(|(id, _)| id);
    ids.filter(|id| !BOSSES.contains(id) && text.contains(&format!("\"value\": \"{id}\"")))
        .collect()
}

#[test]
fn each_dungeon_has_two_fights_that_teach_its_boss_s_idea() {
    for map in ["sett", "mill", "rime_hall"] {
        let teaches = |foe: &str| {
            let enemy = TABLES.enemies.find(foe).unwrap();
            let mut actions = enemy.moves().map(|id| &TABLES.moves.find(id).unwrap().action);
            match map {
                "sett" => enemy.when_woken.is_some(),
                "mill" => actions.any(|it| it.aimed),
                _ => actions.any(|it| it.freezes > 0),
            }
        };
        let parties = encounters_in(map).into_iter().map(|id| TABLES.encounters.find(id).unwrap());
        assert!(parties.filter(|it| it.foes.iter().any(|foe| teaches(foe))).count() >= 2, "{map}");
    }
}

#[test]
fn sleep_deepens_and_only_a_dozer_hits_back() {
    let [dozing, asleep, deep] = [0, 1, 2].map(|waits| {
        let mut bout = Bout::new("brock", 10, &[]);
        for _ in 0..4 + waits {
            bout.round("defend", 1);
        }
        assert_eq!(bout.fight.fighters[1].sleep_depth(), Some(waits));
        bout.round("attack", 1)
    });
    assert!(
        asleep.0 * 2 > dozing.0 * 3 && deep.0 * 2 > asleep.0 * 3,
        "{dozing:?} {asleep:?} {deep:?}"
    );
    assert!(dozing.1 > asleep.1 * 3 && asleep.1 <= deep.1 + 1, "{dozing:?} {asleep:?} {deep:?}");
}

#[test]
fn an_aimed_shot_ignores_a_guard_and_a_jogged_one_hits_the_admiral() {
    let [guarded, jogged] = ["defend", "attack"].map(|answer| {
        let mut bout = Bout::new("gander", 5, &[]);
        let is_aiming = |bout: &Bout, foe: usize| {
            bout.fight.fighters[foe].next_move(&TABLES).unwrap().action.aimed
        };
        assert!(bout.round("attack", 1).0 <= 3, "he is behind the crew");
        let gunner = bout.fight.foes().find(|&foe| is_aiming(&bout, foe)).unwrap();
        let before = bout.health(1);
        let lost = bout.round(answer, gunner).1;
        (before - bout.health(1), lost)
    });
    assert!(
        guarded.0 == 0 && guarded.1 > 20 && jogged.0 > 20 && jogged.1 < 10,
        "{guarded:?} {jogged:?}"
    );
}

#[test]
fn the_admiral_replaces_his_crew_at_once() {
    let mut bout = Bout::new("gander", 10, &[]);
    bout.round("defend", 1);
    bout.round("whistle", 1);
    assert_eq!(bout.fight.foes().collect::<Vec<_>>(), [1, 4, 5]);
}

#[test]
fn frost_takes_the_last_move_and_fire_gives_it_back() {
    let mut bout = Bout::new("winter", 10, &[("apple", 1)]);
    let frozen = |bout: &Bout| ["attack", "defend"].map(|it| bout.fight.is_frozen(it));
    bout.round("defend", 1);
    assert_eq!(frozen(&bout), [false, true]);
    assert!(!bout.fight.allows(&Order::Move("defend".into()), &Satchel::default(), &TABLES));
    bout.round("attack", 1);
    assert_eq!(frozen(&bout), [true, false], "one free move is always left");
    bout.round("sealing_wax", 1);
    assert_eq!(frozen(&bout), [false, false]);
}

#[test]
fn each_skill_and_each_move_of_a_boss_looks_different() {
    let skills = TABLES.moves.iter().filter(|(_, it)| it.level.is_some()).map(|(id, _)| id);
    let bosses =
        BOSSES.map(|boss| TABLES.enemies.find(boss).unwrap().moves().map(|id| &**id).collect());
    for ids in bosses.into_iter().chain([skills.collect::<BTreeSet<_>>()]) {
        // Drawing breath is the same warning before either blizzard.
        let moves = ids
            .into_iter()
            .filter(|id| *id != "go_on")
            .map(|id| &TABLES.moves.find(id).unwrap().animation);
        let looks: Vec<_> = moves.map(|it| (it.pose(), it.missile.as_deref())).collect();
        assert_eq!(BTreeSet::from_iter(&looks).len(), looks.len(), "{looks:?}");
    }
}
