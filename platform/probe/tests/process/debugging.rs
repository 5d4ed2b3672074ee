//! `why`, `--verify`, `compare` and loops.

use crate::VAULT;
use crate::desktop::{Desktop, Running};
use crate::project::Outcome;
use crate::replays::{await_tick, play};
use crate::vault::{Vault, WALK};
use miniflow_platform::Value;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

#[track_caller]
fn answer(outcome: Outcome) -> String {
    outcome.state();
    outcome.stderr.trim_end().replace("\n  ", " ")
}

#[test]
fn why_names_the_tick_the_values_and_the_cause() {
    let vault = Vault::new();
    let pull = "spawn Lever 165 160; wait 60; +interact; -interact; wait 120";
    for (script, said) in [
        (
            &*format!("{pull}; why :pulled"),
            "at tick 61, :pulled went from nothing to 1 by Lever::interact",
        ),
        (
            "+right; wait 3; -right; wait 99; why player.x",
            "at tick 3, player.x went from 162 to 163 by physics",
        ),
        (
            "wait 5; set player.health 2; why player.health",
            "at tick 5, player.health went from 0 to 2 by the command `set player.health 2`",
        ),
        // No two snapshots differ.
        (
            "set :a 1; wait 60; set :a 2; wait 2; set :a 1; wait 200; why :a",
            "at tick 62, :a went from 2 to 1 by the command `set :a 1`",
        ),
        ("wait 9; light; wait 9; why bomb", "at tick 9, bomb was spawned by the command `light`"),
        ("light; wait 99; why bomb", "at tick 50, bomb was removed by the routine Fuse"),
        (
            &format!("{WALK}; why player"),
            "at tick 95, player was spawned by entering levels/cellar.tmj",
        ),
        ("wait 99; why player.health", "player.health has been 0 since tick 0"),
    ] {
        assert_eq!(answer(vault.script(script, "")), said);
    }
    vault.script("set :gold 1; why :glod", "").fails(1, "unknown global \"glod\"; did you mean");
    vault.script("why playr", "").fails(1, "unknown entity \"playr\"; did you mean");
    vault.script("why player.helth", "").fails(1, "unknown variable \"helth\"; did you mean");
}

#[test]
fn why_names_a_trigger_a_condition_and_a_step_of_dialogue_with_its_file() {
    let vault = Vault::new();
    let hall = fs::read_to_string(vault.0.path("levels/hall.tmj")).unwrap();
    let condition = r#""properties": [{"name": "condition", "type": "string", "value":
        "{\"kind\": \"if\", \"op\": \"eq\", \"left\": \":door\", \"right\": 1, \"next\": {\"kind\": \"run\", \"command\": \"set :alarm 1\"}}"}], "width": 20, "height": 20, "tilewidth""#;
    let hall = hall.replace("level cellar", "set :door 1");
    vault.0.write(
        "levels/hall.tmj",
        hall.replace(r#""width": 20, "height": 20, "tilewidth""#, condition),
    );
    vault.0.write(
        "assets/dialogues/ann.json",
        "{\"nodes\": {\"start\": [\"Hi.\",\n{\"do\": \"set :met 1\"}]}}",
    );
    for (variable, cause) in [
        (
            ":door",
            "the command `set :door 1` from the trigger at levels/hall.tmj: layer \"\", object 2",
        ),
        (
            ":alarm",
            "the command `set :alarm 1` from the condition at levels/hall.tmj: property \"condition\"",
        ),
        (":met", "the dialogue node ann.start at assets/dialogues/ann.json: line 2, column 8"),
    ] {
        let said = answer(
            vault
                .script(&format!("+right; wait 120; talk ann; answer; wait 1; why {variable}"), ""),
        );
        assert!(said.ends_with(&format!("went from nothing to 1 by {cause}")), "{said}");
    }
}

#[test]
fn why_works_in_a_replay_and_can_go_to_the_tick() {
    let vault = Vault::new();
    vault.script("+right; wait 70; -right; wait 70", "--record a.replay").state();
    vault.0.write("ask.cfg", "wait 139; why player.x go; quit");
    let outcome = vault.replay("a.replay --exec ask.cfg");
    assert_eq!(outcome.state().get("tick"), Some(&Value::Int(70)));
    assert!(answer(outcome).starts_with("at tick 70, player.x went from 229 to 230"));
}

#[test]
fn verify_finds_a_clock_and_changes_no_run() {
    let vault = Vault::new();
    let script = format!("light; {WALK}; save 1; wait 300; load 1; wait 9");
    let state = vault.script(&script, "").state();
    assert_eq!(vault.script(&script, "--verify --record a.replay").state(), state);
    assert_eq!(vault.replay("a.replay --verify").state(), state);

    let found = vault.script("wait 7; set :fault 5; wait 99", "--verify");
    found.fails(1, "at tick 8, the tick comes out differently when it is run twice");
    assert!(found.stderr.contains("\n  Player \"player\" @1v2.stamina is "), "{}", found.stderr);
}

#[test]
fn compare_names_the_first_tick_entity_and_field() {
    let vault = Vault::new();
    vault.script("+left; wait 170", "--record a.replay").state();
    vault.0.write("old", format!("#!/bin/sh\nunset VAULT_PATCHED\nexec {VAULT} \"$@\""));
    fs::set_permissions(vault.0.path("old"), fs::Permissions::from_mode(0o755)).unwrap();
    let compare = |other: &str, is_patched: bool| {
        let mut command = Command::new(VAULT);
        command.current_dir(vault.0.path("")).envs(is_patched.then_some(("VAULT_PATCHED", "1")));
        Outcome::of(command.args(["compare", "a.replay", other, "--data", "."]))
    };
    assert_eq!(
        compare("old", true).stderr,
        "error: the builds first differ at tick 73:\n  \
         Player \"player\" @1v2.stamina is 1 in this build, and 0 in the other\n"
    );
    assert_eq!(compare("old", false).stdout, "the replay is the same in this build\n");
    assert!(compare(VAULT, true).stderr.contains("this build does not play the replay either"));
    compare("nothing", true).fails(1, "nothing: no such file");
}

/// The player's x after the next tick of this number.
fn x_at(game: &mut Running, tick: u64) -> f32 {
    game.wait_for(&format!("at: {tick} ")).parse().unwrap()
}

#[test]
fn a_marked_stretch_loops_across_a_reload_until_the_controls_are_given_back() {
    let (desktop, vault) = (Desktop::new(), Vault::new());
    fs::create_dir(desktop.home().join("miniflow-probe")).unwrap();
    fs::write(desktop.home().join("miniflow-probe/settings.cfg"), "bind t set :tracks 1").unwrap();
    let mut game = play(&desktop, &vault, "--debug");
    desktop.xdotool("key t key F7");
    let first: u64 = game.wait_for("info: a loop begins at tick").parse().unwrap();
    desktop.xdotool("keydown a");
    game.read_until("a walk", |line| {
        (line.starts_with("at:") && line.ends_with(" 150")).then_some(())
    });
    desktop.xdotool("key F7 keyup a keydown d");
    let last: u64 = game.wait_for(&format!("info: looping from tick {first} to")).parse().unwrap();
    let end = x_at(&mut game, last);
    assert!(end <= 150.0 && x_at(&mut game, last) == end, "the keys that are down do not count");

    let hall = fs::read_to_string(vault.0.path("levels/hall.tmj")).unwrap();
    let wall = r#"{"id": 9, "type": "Wall", "x": 100, "y": 0, "width": 50, "height": 300},"#;
    vault
        .0
        .write("levels/hall.tmj", hall.replace("\"objects\": [", &format!("\"objects\": [{wall}")));
    game.wait_for("info: reloaded");
    x_at(&mut game, last);
    assert!((155.9..156.1).contains(&x_at(&mut game, last)), "the new wall stops the same walk");

    desktop.xdotool("key F8");
    await_tick(&mut game, last + 20);
    assert!(x_at(&mut game, last + 21) > 170.0, "the key that is down counts again");
}
