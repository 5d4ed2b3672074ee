//! Saves from before content was renamed, and maps whose paths are spelled in several ways.

use crate::game::{CHEST, PLAYER, Play, Quest, files, map, mistakes};
use miniflow_core::content::MemoryFiles;
use miniflow_core::{Content, check_content};

const NAMES: &str = "assets/former_names.json";

/// A game that is saved in the cave, whose chest is open.
fn played() -> Play {
    let mut play = Play::new(files());
    play.run(
        "level levels/town.tmj; set chest.open true; give apple; set :met 2; talk smith; answer",
    );
    play.run("level levels/cave.tmj; set chest.open true; save a");
    play
}

/// The cave, the smith and `:met` have other names, and the town has lost its chest.
fn updated() -> MemoryFiles {
    MemoryFiles::new()
        .with("assets/items.json", r#"{"apple": {"name": "Apple"}}"#)
        .with(
            "assets/dialogues/ann.json",
            r#"{"nodes": {"start": {"say": "Hello.", "once": true, "do": "set :knows 1"}}}"#,
        )
        .with("levels/town.tmj", map(&[PLAYER]))
        .with("levels/mine.tmj", map(&[PLAYER, CHEST]))
}

const RENAMES: &str = r#"{"globals": {"met": "greeted", "greeted": "knows"},
    "nodes": {"smith.start": "ann.start"}, "maps": {"levels/cave.tmj": "levels/mine.tmj"}}"#;

fn check(files: &MemoryFiles, only: &str) -> Vec<String> {
    let paths: Vec<_> = files.paths().map(String::from).collect();
    let found = check_content::<Quest>(files, Content::default(), &paths, &[only.into()]);
    found.iter().map(ToString::to_string).collect()
}

#[test]
fn globals_nodes_and_maps_follow_their_renames() {
    let mut later = played().restart(updated().with(NAMES, RENAMES));
    later.run("load a; expect :knows eq 2; expect :met eq 0; expect chest.open eq true");
    assert_eq!((later.world.scene_name(), later.last_log()), ("mine", "a: loaded without 0"));
    assert_eq!(later.with(|cx| cx.times_seen("ann")), 1);
    assert_eq!(later.hear("ann", &[]), [""; 0], "what was said once is not said again");
}

#[test]
fn mistakes_in_the_file_are_reported_with_their_place() {
    for (text, message) in [
        (
            r#"{"global": {}}"#,
            r#"line 1, column 12: unknown kind "global"; did you mean "globals"?"#,
        ),
        (r#"{"maps": {"a": 1}}"#, "column 16: expected former and current names"),
        (r#"{"maps": {"a": "b", "b": "a"}}"#, "column 26: these renames form a cycle"),
        ("[]", "expected former and current names"),
    ] {
        let found = mistakes(&files().with(NAMES, text));
        assert!(found.len() == 1 && found[0].contains(message), "{found:?}");
    }
    let wrong =
        r#"{"nodes": {"a.b": "ann.strat"}, "maps": {"levels/town.tmj": "levels/mine.tmj"}}"#;
    let found = check(&updated().with(NAMES, wrong), NAMES);
    assert!(
        found.len() == 2
            && found[0].contains("no \"ann.strat\"")
            && found[1].contains("still in use"),
        "{found:?}"
    );
}

#[test]
fn check_reports_all_that_a_save_would_lose_also_in_other_maps() {
    let with_save = updated().with("old.json", played().slots.files["slot-a.json"].clone());
    let found = check(&with_save, "old.json").join("\n");
    for lost in ["smith.start", "levels/cave.tmj", "\":met\"", "town.tmj: saved object 2"] {
        assert!(found.contains(lost), "{lost} in {found}");
    }
    assert_eq!(
        check(&with_save.with(NAMES, RENAMES), "old.json"),
        [
            "old.json: this would be dropped: levels/town.tmj: saved object 2: the map no longer has it"
        ]
    );
    assert!(check(&files().with("slot-1.json", "{"), "slot-1.json")[0].contains("damaged"));
}

#[test]
fn a_map_is_the_same_however_its_path_is_spelled() {
    let hash = |path: &str| {
        let mut play = played();
        play.run(&format!("level {path:?}; expect chest.open eq true")).world.hash()
    };
    for path in ["Levels/TOWN.tmj", r"levels\town.tmj", "./levels/../levels/Town.TMJ"] {
        assert_eq!(hash(path), hash("levels/town.tmj"), "{path}");
    }
}

#[test]
fn a_save_that_has_two_spellings_of_a_map_keeps_the_marks_of_both() {
    let mut play = played();
    let save = String::from_utf8(play.slots.files["slot-a.json"].clone()).unwrap();
    let both = r#""marks": {"levels/Town.tmj": {"2": {"gone": true}},"#;
    let save = save.replace(r#""marks": {"#, both).replace("levels/cave", "levels/CAVE");
    play.slots.files.insert("slot-a.json".into(), save.into());
    play.run("load a; expect chest.open eq true; level levels/town.tmj");
    assert!(play.world.find("chest").is_none() && play.warnings().is_empty());
}
