use crate::maps::*;
use miniflow_core::Loaded;

fn door(args: &str) -> String {
    room(&[&object(
        1,
        "Trigger",
        "",
        [20, 0, 8, 16],
        &format!(r#"{{"event": "level", "args": {args:?}}}"#),
    )])
}

#[test]
fn a_trigger_fires_each_time_that_the_body_enters_or_once() {
    let trigger = |id, name: &str, once| {
        object(
            id,
            "Trigger",
            "",
            [21, 0, 8, 16],
            &format!(r#"{{"event": "count", "args": "{name} 1", "once": {once}}}"#),
        )
    };
    let mut world = enter(&room(&[&trigger(1, "often", false), &trigger(2, "once", true)]));
    run(
        &mut world,
        "+right; wait 4; expect :often eq 0; wait 1; expect player.x eq 18; expect :often eq 1",
    );
    run(
        &mut world,
        "wait 20; expect :often eq 1; -right; +left; wait 30; expect :often eq 2; expect :once eq 1",
    );
}

#[test]
fn arriving_inside_does_not_fire_and_a_hidden_trigger_waits() {
    let gate = r#"{"event": "count", "args": "late 1",
        "condition": {"op": "eq", "left": ":on", "right": 1, "next": {"kind": "show"}, "else": {"kind": "hide"}}}"#;
    let mut world = enter(&room(&[
        &object(1, "Trigger", "", [0, 0, 16, 16], r#"{"event": "count", "args": "n 1"}"#),
        &object(2, "Trigger", "", [0, 0, 16, 16], gate),
    ]));
    run(
        &mut world,
        "wait 5; expect :n eq 0; set player.x 60; wait 1; set player.x 8; wait 1; expect :n eq 1",
    );
    run(&mut world, "expect :late eq 0; set :on 1; wait 2; expect :late eq 1");
}

#[test]
fn doors_forgive_the_way_that_a_path_is_written() {
    for (args, path) in [
        ("levels/inn.tmj", "levels/inn.tmj"),
        ("inn", "levels/inn.tmj"),
        ("./inn.tmx hall", "levels/inn.tmx"),
        (r"levels\town\inn.tmj", "levels/town/inn.tmj"),
        ("../levels/inn.tmj", "levels/inn.tmj"),
        ("  old inn.TMJ  back door ", "levels/old inn.TMJ"),
        (r#""old inn" hall"#, "levels/old inn.tmj"),
    ] {
        let mut world = enter(&door(args));
        run(&mut world, "+right; wait 9");
        assert_eq!(requests(&mut world), [path], "{args}");
    }
    let mut world = enter(&door("b back door"));
    run(&mut world, "+right; wait 9");
    let there = room(&[&object(1, "", "back door", [90, 70, 0, 0], "{}")]);
    world.provide(Loaded::Level(Ok(read("levels/b.tmj", &there)))).unwrap();
    run(&mut world, "expect player.x eq 90; expect player.y eq 70");
}

#[test]
fn doors_stay_in_the_games_data_or_beside_a_strangers_map() {
    for args in ["../../a.tmj", "/maps/a.tmj", r"C:\maps\a.tmj", "levels/../../../a"] {
        assert!(refusal(&door(args)).contains("is outside the game's data"), "{args}");
    }
    let mut world = visit("/maps/a.tmj", &door("b")).unwrap();
    run(&mut world, "+right; wait 9");
    assert_eq!(requests(&mut world), ["/maps/b.tmj"]);
    assert!(visit("/maps/a.tmj", &door("../b")).is_err());
}

#[test]
fn commands_are_checked_when_the_map_loads() {
    for (all, message) in [
        (r#"{"event": "exec", "args": "a.cfg"}"#, r#"cannot run "exec""#),
        (r#"{"event": "set", "args": ":a 1; quit"}"#, r#"cannot run "quit""#),
        (r#"{"event": "cuont", "args": "a 1"}"#, r#"did you mean "count"?"#),
        (r#"{"event": "count"}"#, "count"),
        (r#"{"event": "spawn", "args": "Cest 1 1"}"#, r#"did you mean "Chest"?"#),
        (r#"{"event": "level"}"#, "a door needs a map"),
        ("{}", r#"needs the property "event""#),
    ] {
        let error = refusal(&room(&[&object(4, "Trigger", "", [0; 4], all)]));
        assert!(
            error.starts_with(r#"levels/a.tmj: layer "things", object 4: "#)
                && error.contains(message),
            "{error}"
        );
    }
}
