use crate::game::{CHEST, Curse, PLAYER, Play, files, map};

const TOWN: &str = "level levels/town.tmj";
const CAVE: &str = "level levels/cave.tmj";

fn town_of(objects: &[&str]) -> miniflow_core::content::MemoryFiles {
    files().with("levels/town.tmj", map(objects))
}

#[test]
fn a_marked_entity_is_as_it_was_left_before_its_create_hook_runs() {
    let mut play = Play::new(files());
    play.run(TOWN).run("set chest.open true; set chest.x 50.5; set chest.enabled false");
    play.with(|cx| cx.attach(cx.find("chest").unwrap(), Curse { strength: 4 }));
    let same = "expect chest.was_open_at_birth eq true; expect chest.x eq 50.5; expect chest.enabled eq false; expect chest.strength eq 4";
    play.run(CAVE).run("expect chest.open eq false").run(TOWN).run(same).run("save a");
    play.restart(files()).run("load a").run(same);
}

#[test]
fn what_was_destroyed_stays_gone_and_only_if_it_is_marked() {
    let rat = |id, saved| {
        format!(
            r#"{{"id": {id}, "name": "rat{id}", "type": "Rat", "properties": [{{"name": "saved", "type": "bool", "value": {saved}}}]}}"#
        )
    };
    let files = town_of(&[PLAYER, CHEST, &rat(3, true), &rat(4, false)]);
    let mut play = Play::new(files.clone());
    let names = ["chest", "rat3", "rat4"];
    play.run(TOWN).with(|cx| names.map(|name| cx.find(name).unwrap().destroy()));
    play.run(CAVE).run(TOWN).run(CAVE).run("save a");
    let mut play = play.restart(files);
    play.run("load a").run(TOWN).run("expect :smashed eq 1");
    assert_eq!(play.with(|cx| names.map(|name| cx.find(name).is_some())), [false, false, true]);
}

#[test]
fn a_designers_changes_reach_what_the_player_did_not_change() {
    let mut play = Play::new(files());
    play.run(TOWN).run("set chest.open true; save a");
    let moved = r#"{"id": 2, "name": "chest", "type": "Chest", "x": 99, "y": 8, "properties": [{"name": "holds", "value": "pie"}]}"#;
    play.restart(town_of(&[PLAYER, moved]))
        .run("load a; expect chest.open eq true; expect chest.x eq 99; expect chest.holds eq pie");
}

#[test]
fn a_deleted_or_reclassed_object_and_a_deleted_map_are_reported() {
    let mut play = Play::new(files());
    play.run(CAVE).run("set chest.open true").run(TOWN).run("set chest.open true; save a");
    for (objects, why) in [
        (&[PLAYER][..], "the map no longer has it"),
        (&[PLAYER, r#"{"id": 2, "type": "Rat"}"#], "no longer marked"),
    ] {
        let mut later = play.restart(town_of(objects));
        assert_eq!(later.run("load a").last_log(), "a: loaded without 1");
        let warning = &later.warnings()[0];
        assert!(
            warning.contains("levels/town.tmj: saved object 2") && warning.contains(why),
            "{warning}"
        );
    }
    let no_cave = miniflow_core::content::MemoryFiles::new()
        .with("assets/items.json", "{}")
        .with("levels/town.tmj", map(&[PLAYER, CHEST]));
    let mut later = play.restart(no_cave);
    assert_eq!(
        later.run("load a").warnings(),
        [r#"slot "a": levels/cave.tmj: the game no longer has this map"#]
    );
}

#[test]
fn forgetting_a_map_works_from_inside_it_and_spares_the_others() {
    let mut play = Play::new(files());
    play.run(TOWN).run("set chest.open true").run(CAVE).run("set chest.open true");
    play.with(|cx| cx.forget_marks("levels/cave.tmj"));
    play.run(TOWN).run("expect chest.open eq true").run(CAVE).run("expect chest.open eq false");
    play.run("set chest.open true").run(CAVE).run("expect chest.open eq true");
}

#[test]
fn a_checkpoint_resets_a_dungeon_and_keeps_what_the_game_carries_over() {
    let mut play = Play::new(files());
    let mut checkpoint =
        play.run(TOWN).run("set chest.open true; set :stage 1").with(|cx| cx.checkpoint());
    play.run(CAVE).run("set chest.open true; set :stage 2; set :kills 5; set :key 1");
    play.with(|cx| {
        checkpoint.globals.set("kills", cx.globals.int("kills"));
        cx.restore(&checkpoint);
    });
    play.run(TOWN)
        .run("expect chest.open eq true; expect :stage eq 1; expect :kills eq 5; expect :key eq 0");
    play.run(CAVE).run("expect chest.open eq false");
}

#[test]
fn a_new_game_has_nothing_of_the_last() {
    let mut play = Play::new(files());
    play.run(TOWN)
        .run("set chest.open true; set :a 1; give apple; wait 50")
        .with(|cx| cx.forget_progress());
    play.run(TOWN).run("expect chest.open eq false; expect :a eq 0; expect items.apple eq 0");
    assert_eq!(play.with(|cx| cx.seconds_played()), 0.0);
}
