//! Sound content, and then one planted mistake for each rule.

use crate::game::{Crypt, World};
use crate::maps::*;
use miniflow_core::content::MemoryFiles;
use miniflow_core::sprite::Sprites;
use miniflow_core::{Content, check_content};
use std::collections::BTreeMap;

const B: &str = "levels/b.tmj";
const SMITH: &str = "assets/dialogues/smith.json";
const ITEMS: &str = "assets/items.json";
const QUESTS: &str = "assets/quests.json";
const PROJECT: &str = "levels/crypt.tiled-project";
const PNG_HEADER: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x40\0\0\0\x10";

/// The first map has a chest behind a gate, and a door to the second. A wall parts that one, and
/// its far side is reached only by a door of its own.
fn sound_content() -> BTreeMap<&'static str, String> {
    let gate = r#"{"needed": 3, "condition": {"op": "lte", "left": "needed", "right": ":kills", "next": {"kind": "delete_self"}}}"#;
    let watcher = r#"{"condition": {"op": "gte", "left": "box.gold", "right": ":killed.rat", "next": {"kind": "set", "variable": "player.health", "value": 4}}}"#;
    let door = |id, y, args: &str| {
        object(
            id,
            "Trigger",
            "",
            [0, y, 8, 8],
            &format!(r#"{{"event": "level", "args": "{args}"}}"#),
        )
    };
    let first = [
        &*object(1, "Wall", "gate", [64, 0, 16, 160], gate),
        &object(
            2,
            "Chest",
            "box",
            [140, 80, 0, 0],
            r#"{"gold": 7, "item": "pie", "key": {"object": 1}}"#,
        ),
        &door(3, 40, "b west"),
        &door(4, 80, "b east"),
        &object(5, "Trigger", "", [0, 120, 8, 8], r#"{"event": "talk", "args": "smith.shout"}"#),
        &object(6, "", "", [0; 4], watcher),
        PLAYER,
    ];
    let second = [
        &*object(1, "Wall", "", [64, 0, 16, 160], "{}"),
        &object(2, "", "west", [21, 21, 0, 0], "{}"),
        &object(3, "", "east", [101, 21, 0, 0], "{}"),
        &object(4, "Chest", "", [150, 150, 0, 0], "{}"),
        &door(5, 150, "a"),
    ];
    let smith = r#"{"voice": "clang", "portrait": "pie", "nodes": {
        "start": [{"if": ":met", "goto": "again"}, {"say": "Hello.", "do": "set :met 1; count coins 2"}],
        "again": ["Still {:kills}, for {box.gold}?", {"do": "advance errand fetch"}],
        "shout": ["Oi!"]}}"#;
    BTreeMap::from([
        (PATH, map(&[&tiles(&[], r#"{"solid": true}"#), &objects(&first, "")])),
        (B, map(&[&objects(&second, "")])),
        (SMITH, smith.into()),
        (ITEMS, r#"{"pie": {"icon": "pie", "sound": "clang"}}"#.into()),
        (QUESTS, r#"{"errand": {"stages": ["fetch"]}}"#.into()),
        (PROJECT, World::tiled_project(None).unwrap()),
        ("assets/sounds/clang.wav", String::new()),
    ])
}

/// The mistakes after some text in some files is replaced.
fn mistakes(changes: &[(&str, &str, &str)], only: &[&str]) -> Vec<String> {
    let mut content = sound_content();
    for (path, old, new) in changes {
        let text = content.get_mut(path).unwrap();
        assert!(text.contains(old), "{path} has no {old}");
        *text = text.replacen(old, new, 1);
    }
    let files = MemoryFiles::new().with("levels/set.png", PNG_HEADER);
    let files = content.iter().fold(files, |files, (path, text)| files.with(path, &**text));
    let (mut base, mut sprites) = (Content::default(), Sprites::default());
    sprites.add_image("pie", "assets/sprites/pie.png", [8, 8]).unwrap();
    base.sprites = sprites.into();
    let [paths, only] = [content.into_keys().collect(), only.to_vec()]
        .map(|all| Vec::from_iter(all.into_iter().map(String::from)));
    check_content::<Crypt>(&files, base, &paths, &only).iter().map(ToString::to_string).collect()
}

/// File, old text, new text, and the parts of the report in order.
#[rustfmt::skip]
const PLANTED: &[(&str, &str, &str, &[&str])] = &[
    (B, r#""Chest""#, r#""Cest""#, &[r#"levels/b.tmj: layer "things", object 4: unknown class "Cest"; did you mean "Chest"?"#]),
    (PATH, r#""name":"gold""#, r#""name":"golld""#, &["object 2", r#"unknown property of Chest "golld"; did you mean "gold"?"#]),
    (PATH, r#""name":"solid""#, r#""name":"Solid""#, &[r#"layer "ground""#, r#"did you mean "solid"?"#]),
    (PATH, r#""int","value":7"#, r#""string","value":"lots""#, &[r#"object 2, property "gold": expected a whole number"#]),
    (PATH, r#""object","value":1"#, r#""object","value":77"#, &[r#"object 2: property "key""#, "no object 77"]),
    (PATH, r#""value":"pie""#, r#""value":"pye""#, &["object 2", r#"did you mean "pie"?"#]),
    (B, r#""value":"level""#, r#""value":"levle""#, &["object 5", r#"unknown command "levle"; did you mean "level"?"#]),
    (B, r#""value":"a""#, r#""value":"aa""#, &["object 5", r#"unknown map "levels/aa.tmj"; did you mean "levels/a.tmj"?"#]),
    (PATH, "b west", "b wets", &["object 3", r#"unknown spot of levels/b.tmj "wets"; did you mean "west"?"#]),
    (PATH, "b west", "b", &["object 3", "has no Player object"]),
    (B, r#""x": 21"#, r#""x": 70"#, &[PATH, "object 3", "leads into a wall", "west"]),
    (B, r#""value":"a""#, r#""value":"../../a""#, &["object 5", "outside the game's data"]),
    (PATH, "b east", "b west", &[B, "object 4", "cannot walk to this Chest"]),
    (PATH, r#""name":"condition""#, r#""name":"name""#, &["object 2", "cannot walk to this Chest"]),
    (B, r#""x": 0, "y": 150"#, r#""x": 66, "y": 150"#, &["object 5", "cannot walk to this Trigger"]),
    (PATH, r#""data": [0"#, r#""data": [1"#, &["object 999", "starts in a wall"]),
    (B, "set.png", "gone.png", &[r#"levels/b.tmj: image "levels/gone.png": no such file"#]),
    (B, r#""width": 10,"#, r#""width": 10"#, &["levels/b.tmj: line 1"]),
    (PATH, ":kills", ":kils", &[r#"object 1, property "condition""#, r#"":kils" is read but never set; did you mean ":kills"?"#]),
    (PATH, r#"\"needed\""#, r#"\"neded\""#, &["object 1", r#"unknown variable "neded"; did you mean "needed"?"#]),
    (PATH, "box.gold", "bx.gold", &["object 6", r#"unknown entity "bx"; did you mean "box"?"#]),
    (PATH, "box.gold", "box.gol", &["object 6", r#"did you mean "gold"?"#]),
    (PATH, r#"\"value\":4"#, r#"\"value\":0.5"#, &["object 6", "expected a whole number"]),
    (PATH, "smith.shout", "smith.shuot", &["object 5", r#"did you mean "smith.shout"?"#]),
    (SMITH, r#""goto": "again""#, r#""goto": "agian""#, &["smith.json: line 2", r#"did you mean "again"?"#]),
    (SMITH, r#""shout":"#, r#""lost": [{"goto": "lost2"}], "lost2": ["x"], "shout":"#, &["smith.json: line 4", r#"nothing leads to the node "smith.lost2""#]),
    (SMITH, r#""if": ":met""#, r#""if": ":married""#, &["smith.json: line 2", r#"":married" is read but never set"#]),
    (SMITH, "{:kills}", "{:kill}", &["smith.json: line 3", r#"did you mean ":kills"?"#]),
    (SMITH, "count coins 2", "count coins two", &["smith.json: line 2", "count: argument 2: expected a whole number"]),
    (SMITH, "count coins 2", "level nowhere", &["smith.json: line 2", "unknown map"]),
    (SMITH, r#""clang""#, r#""clank""#, &["smith.json: line 1", r#"unknown sound "clank"; did you mean "clang"?"#]),
    (SMITH, "errand fetch", "erand fetch", &["smith.json: line 3", r#"did you mean "errand"?"#]),
    (ITEMS, r#""icon": "pie""#, r#""icon": "pi""#, &[r#"items.json: line 1, column 18: unknown sprite "pi"; did you mean "pie"?"#]),
    (ITEMS, r#""clang""#, r#""bang""#, &["items.json: line 1", r#"unknown sound "bang""#]),
    (ITEMS, r#""icon": "pie""#, r#""icon": []"#, &["items.json: line 1", "expected text"]),
    (QUESTS, r#""fetch""#, r#""fetch", "return""#, &["quests.json: line 1, column 33: nothing advances this stage"]),
    (PROJECT, r#""Cross""#, r#""Glad""#, &[PROJECT, "tiled-project`"]),
    (SMITH, "{box.gold}", "{box.glod}", &["smith.json: line 3", r#"unknown variable "glod""#]),
    (SMITH, "{box.gold}", "{bx.gold}", &["smith.json: line 3", r#"unknown entity "bx""#]),
    (SMITH, "{box.gold}", "{game.gold}", &["smith.json: line 3", "unknown variable of the game"]),
];

fn tells(mistake: &str, parts: &[&str]) -> bool {
    parts.iter().try_fold(mistake, |rest, part| Some(rest.split_once(part)?.1)).is_some()
}

#[test]
fn sound_content_has_no_mistakes() {
    assert_eq!(mistakes(&[], &[]), [""; 0]);
}

#[test]
fn each_planted_mistake_is_found() {
    let missed = PLANTED.iter().filter_map(|&(path, old, new, parts)| {
        let found = mistakes(&[(path, old, new)], &[]);
        (!found.iter().any(|it| tells(it, parts)))
            .then(|| format!("{parts:?} is not in {found:#?}"))
    });
    assert_eq!(missed.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn one_run_finds_them_all_and_a_map_as_argument_only_its_own() {
    let planted = [0, 3, 8, 18, 26, 32, 35].map(|index| PLANTED[index]);
    let changes = planted.map(|(path, old, new, _)| (path, old, new));
    let all = mistakes(&changes, &[]);
    assert!(planted.iter().all(|it| all.iter().any(|found| tells(found, it.3))), "{all:#?}");
    // Behind the broken door is a trigger that cannot be walked to.
    assert_eq!(all.len(), changes.len() + 1, "{all:#?}");
    assert_eq!(mistakes(&changes, &[B]), all[all.len() - 2..]);
}

#[test]
fn a_gap_between_cells_is_a_way_only_if_the_player_fits() {
    let wall = r#""x": 64, "y": 0, "width": 16, "height": 160"#;
    for (gap, count) in [(9, 0), (7, 1)] {
        let parted = format!(
            r#""x": 64, "y": 0, "width": 16, "height": 43}}, {{"id": 9, "type": "Wall", "x": 64, "y": {}, "width": 16, "height": 160"#,
            43 + gap
        );
        assert_eq!(
            mistakes(&[(PATH, "b east", "b west"), (B, wall, &parted)], &[]).len(),
            count,
            "{gap}"
        );
    }
    let waived =
        format!(r#""y": 150, "width": 0, "height": 0, {}"#, properties(r#"{"reachable": false}"#));
    let chest = r#""y": 150, "width": 0, "height": 0, "properties": []"#;
    assert_eq!(mistakes(&[(PATH, "b east", "b west"), (B, chest, &waived)], &[]), [""; 0]);
}
