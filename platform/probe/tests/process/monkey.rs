use crate::project::Outcome;
use crate::vault::{Vault, offered_replay};
use std::fs;

/// Lets the monkey find a planted fault, and gives its run and that of the short replay.
fn hunt(fault: u32) -> (Outcome, Outcome) {
    let vault = Vault::new();
    // Few ticks a second make the search for a way out short.
    let found = vault
        .script(&format!("set :fault {fault}"), "--monkey --ticks 200000 --seed 1 --tick-rate 5");
    let number = |before| -> u64 {
        let (_, rest) = found.stderr.split_once(before).expect(&found.stderr);
        rest.split(' ').next().unwrap().parse().unwrap()
    };
    // Walking to the door and on to the lever takes some 30 ticks.
    let (long, short) = (number("found at tick "), number("to see it in "));
    assert!(short < 80 && short < long, "{}", found.stderr);
    let again = vault.replay(offered_replay(&found.stderr));
    (found, again)
}

#[test]
fn a_broken_invariant_is_found_and_shrunk() {
    let (found, again) = hunt(1);
    for outcome in [found, again] {
        outcome.fails(1, "an invariant is broken: gold is never negative");
    }
}

#[test]
fn a_panic_is_found_and_shrunk() {
    let (found, again) = hunt(2);
    for outcome in [found, again] {
        assert_eq!((outcome.status, outcome.stderr.matches("as planted").count()), (101, 1));
    }
}

#[test]
fn a_screen_with_no_way_out_is_found_and_shrunk() {
    let (found, again) = hunt(3);
    for outcome in [found, again] {
        outcome.fails(1, "a screen with no way out");
    }
}

#[test]
fn what_a_save_does_not_bring_back_is_found_and_shrunk() {
    let (found, again) = hunt(4);
    for outcome in [found, again] {
        outcome.fails(1, "does not come back: loading changes globals.pulled");
    }
}

#[test]
fn a_monkey_is_seeded_reports_where_it_got_and_leaves_no_trace() {
    let vault = Vault::new();
    vault.script("set :rich 7; save 1", "--save-dir saves").state();
    let files = || {
        let entries = fs::read_dir(vault.0.path("saves")).unwrap();
        entries.map(|it| fs::read(it.unwrap().path()).unwrap()).collect::<Vec<_>>()
    };
    let before = files();
    let run = |seed| {
        vault.script(
            "load 1",
            &format!("--monkey --ticks 8000 --save-dir saves --record a --seed {seed}"),
        )
    };
    let (other, first) = (run(2).state(), run(1));
    assert!(first.state() == run(1).state() && first.state() != other);
    assert_eq!(first.state().get("tick"), Some(&8000.into()));
    assert_eq!(first.state().get("globals").unwrap().get("rich"), Some(&7.into()));
    for part in [
        "played 8000 ticks",
        "map: 2 of 4",
        "missed: green, red",
        "window: 1 of 1",
        "thing: 1 of 2",
        "restart: 1 of 1",
    ] {
        assert!(first.stderr.contains(part), "{part} in {}", first.stderr);
    }
    assert!(files() == before && !vault.0.path("menu.png").exists());
    assert_eq!(vault.replay("a").state(), first.state());
    vault.script("", "--monkey").fails(2, "needs --ticks");
}

#[test]
fn a_monkey_plays_the_same_in_a_window() {
    let (desktop, vault) = (crate::desktop::Desktop::new(), Vault::new());
    let headless = vault.script("timescale 100", "--monkey --ticks 1500 --seed 1").state();
    let (data, script) = (vault.0.argument(""), vault.0.argument("test.cfg"));
    let mut arguments = vec!["--data", &data, "--exec", &script, "--level", "levels/hall.tmj"];
    arguments.extend("--monkey --ticks 1500 --seed 1 --state state.json".split(' '));
    desktop.xdotool("mousemove 0 0");
    desktop.start(crate::VAULT, &arguments).ends_with(0);
    assert_eq!(crate::replays::read_state(&desktop), headless);
    assert!(!desktop.home().join("miniflow-probe").exists());
}
