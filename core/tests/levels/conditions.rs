use crate::maps::*;
use miniflow_core::level::Cell;

/// Properties with a condition that tests `:open`.
pub fn when_open(next: &str, otherwise: &str) -> String {
    format!(
        r#"{{"condition": {{"op": "gte", "left": ":open", "right": 1, "next": {next}, "else": {otherwise}}}}}"#
    )
}

pub const HIDE: &str = r#"{"kind": "hide"}"#;
pub const SHOW: &str = r#"{"kind": "show"}"#;
pub const DELETE: &str = r#"{"kind": "delete_self"}"#;

#[test]
fn a_wall_goes_after_enough_kills() {
    let all = r#"{"needed": 3, "condition": {"op": "lte", "left": "needed", "right": ":kills", "next": {"kind": "delete_self"}}}"#;
    let mut world = enter(&room(&[&object(1, "Wall", "gate", [32, 0, 16, 160], all)]));
    run(&mut world, "set :kills 2; +right; wait 30; expect player.x lt 29");
    let mut lowered = world.clone();
    run(&mut world, "set :kills 3; wait 30; expect player.x gt 60");
    run(&mut lowered, "set gate.needed 2; wait 30; expect player.x gt 60");
}

#[test]
fn effects_fire_only_when_the_branch_changes() {
    let effects = r#"[{"kind": "add", "variable": ":ups"}, {"kind": "run", "command": "count ran 2"},
        {"kind": "set", "variable": "player.health", "value": ":open"}]"#;
    let all = when_open(effects, r#"{"kind": "add", "variable": ":downs"}"#);
    let mut world = enter(&room(&[&object(1, "", "", [0; 4], &all)]));
    run(
        &mut world,
        "expect :downs eq 1; set :open 4; wait 1; expect :ran eq 2; set :open 5; wait 9",
    );
    run(
        &mut world,
        "expect :ups eq 1; expect player.health eq 4; set :open 0; wait 1; set :open 1; wait 1",
    );
    run(&mut world, "expect :ups eq 2; expect :downs eq 2");
}

#[test]
fn conditions_that_undo_each_other_take_one_step_a_tick() {
    let flip = |value| {
        format!(
            r#"[{{"kind": "set", "variable": ":open", "value": {value}}}, {{"kind": "add", "variable": ":n"}}]"#
        )
    };
    let mut world = enter(&room(&[&object(1, "", "", [0; 4], &when_open(&flip(0), &flip(1)))]));
    run(&mut world, "wait 10; expect :n eq 11");
}

#[test]
fn each_copy_of_a_tile_has_its_condition() {
    let next = format!(r#"[{HIDE}, {{"kind": "add", "variable": ":n"}}]"#);
    let flipped = 3 | Cell::FLIP_X;
    let mut world =
        enter(&map_with(&[&tiles(&[0, 0, 3, flipped, 2], "{}")], &when_open(&next, SHOW), "{}"));
    let row = |world: &mut crate::game::World| {
        world.with(|cx| [2, 3, 4].map(|x| cx.walls().cell(0, x, 0).0))
    };
    run(&mut world, "set :open 1; wait 1; expect :n eq 2");
    assert_eq!((row(&mut world), is_wall(&mut world, 40.0, 8.0)), ([0, 0, 2], false));
    run(&mut world, "set :open 0; wait 1");
    assert_eq!((row(&mut world), is_wall(&mut world, 40.0, 8.0)), ([3, flipped, 2], true));

    let passed = r#"{"condition": {"op": "gt", "left": "player.x", "right": "x", "next": {"kind": "set_tile", "tile": 0}}}"#;
    let mut world = enter(&map_with(
        &[&tiles(&[0, 0, 3, flipped, 3], "{}"), &objects(&[PLAYER], "")],
        passed,
        "{}",
    ));
    run(&mut world, "set player.y 99; set player.x 60; wait 1");
    assert_eq!(row(&mut world), [1, 1 | Cell::FLIP_X, 3]);
}

#[test]
fn a_deleted_tile_or_layer_never_comes_back() {
    let all = when_open(DELETE, SHOW);
    let mut world =
        enter(&map_with(&[&tiles(&[0, 0, 3], "{}"), &tiles(&[0, 0, 0, 2], &all)], &all, "{}"));
    assert!(is_wall(&mut world, 40.0, 8.0) && is_wall(&mut world, 56.0, 8.0));
    run(&mut world, "set :open 1; wait 1; set :open 0; wait 1");
    assert!(!is_wall(&mut world, 40.0, 8.0) && !is_wall(&mut world, 56.0, 8.0));
}

#[test]
fn what_is_deleted_at_load_is_not_mourned() {
    let at_once = object(1, "Chest", "", [0; 4], &format!(r#"{{"condition": {DELETE}}}"#));
    let mut world =
        enter(&room(&[&at_once, &object(2, "Chest", "", [0; 4], &when_open(DELETE, "[]"))]));
    assert_eq!((world.entity_count(), world.state().mourned), (2, 0));
    run(&mut world, "set :open 1; wait 1");
    assert_eq!((world.entity_count(), world.state().mourned), (1, 1));
}

#[test]
fn a_quiet_tick_allocates_nothing_and_any_kind_of_variable_wakes_it() {
    let test = |(id, (left, right))| {
        let node = format!(
            r#"{{"op": "eq", "left": "{left}", "right": {right}, "next": {{"kind": "add", "variable": ":n"}}}}"#
        );
        object(
            id,
            "Chest",
            "box",
            [90, 90, 0, 0],
            &format!(r#"{{"note": "a", "condition": {node}}}"#),
        )
    };
    let text = r#"{"text": "Cross"}"#;
    let cases = [
        ("item", text),
        ("note", text),
        ("player.mood", text),
        (":word", text),
        ("boss.gold", "5"),
        ("game.mourned", "1"),
    ];
    let mut all: Vec<_> = (1..).zip(cases).map(test).collect();
    all.push(object(9, "Trigger", "", [0, 0, 16, 16], r#"{"event": "count", "args": "n 1"}"#));
    let mut world = enter(&room(&Vec::from_iter(all.iter().map(|it| &**it))));
    run(&mut world, "set :word calm; wait 3");
    assert_eq!(
        allocation_counter::measure(|| (0..50).for_each(|_| _ = world.tick())).count_total,
        0
    );
    world.with(|cx| {
        for (id, name) in [(1, "item"), (2, "note")] {
            cx.set_variable(cx.find_object(id).unwrap(), name, "Cross".into()).unwrap();
        }
        let boss = cx.spawn_named("Chest", miniflow_core::Vec2::ZERO).unwrap();
        cx.set_name(boss, "boss");
        cx.state.mourned = 1;
    });
    run(&mut world, "set player.mood Cross; set :word Cross; wait 1; expect :n eq 6");
}

#[test]
fn branches_and_triggers_are_in_the_hash_and_the_snapshot() {
    let counter =
        object(1, "", "", [0; 4], &when_open(r#"{"kind": "add", "variable": ":n"}"#, "[]"));
    let trigger = object(2, "Trigger", "", [60, 0, 16, 16], r#"{"event": "count", "args": "n 1"}"#);
    for (change, undo) in [("set :open 1", "set :open 0"), ("set player.x 68", "set player.x 8")] {
        let mut world = enter(&room(&[&counter, &trigger]));
        run(&mut world, "set :open 0; set :n 0; wait 1");
        let mut plain = world.clone();
        run(&mut plain, &format!("wait 1; {undo}"));
        run(&mut world, &format!("{change}; wait 1; {undo}; set :n 0"));
        assert_ne!(world.hash(), plain.hash(), "{change}");
        plain.clone_from(&world);
        assert_eq!(world.hash(), plain.hash());
        run(&mut plain, &format!("{change}; wait 1; expect :n eq 0"));
    }
}

#[test]
fn a_bad_condition_names_its_place() {
    let set_tile = |id| format!(r#"{{"condition": {{"kind": "set_tile", "tile": {id}}}}}"#);
    for (map, message) in [
        (
            map_with(&[&tiles(&[3], "{}")], &set_tile(9), "{}"),
            r#"tileset "set", tile 2, property "condition": tileset "set" has no tile 9"#,
        ),
        (
            map(&[&tiles(&[], &set_tile(0))]),
            r#"layer "ground", property "condition": set_tile is only for tiles"#,
        ),
        (
            map_with(&[], "{}", &when_open(HIDE, "[]")),
            r#"property "condition": a map cannot be hidden"#,
        ),
        (
            room(&[&object(
                1,
                "",
                "",
                [0; 4],
                r#"{"condition": {"kind": "run", "command": "dance"}}"#,
            )]),
            r#"layer "things", object 1, property "condition": unknown command "dance""#,
        ),
    ] {
        assert!(refusal(&map).starts_with(&format!("{PATH}: {message}")), "{}", refusal(&map));
    }
}
