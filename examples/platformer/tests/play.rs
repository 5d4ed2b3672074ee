//! Wins the game from a script, checks its content, and lets a monkey play each stage.

use std::path::Path;
use std::process::Command;

/// Fails on any warning. Gives what the run printed.
#[track_caller]
fn run(arguments: &[&str]) -> String {
    let mut game = Command::new(env!("CARGO_BIN_EXE_platformer"));
    let output = game.args(arguments).current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.is_empty(), "{said}");
    String::from_utf8(output.stdout).unwrap()
}

const WIN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/win.cfg");
const SCRIPT: &str = include_str!("win.cfg");

#[test]
fn the_script_wins_with_only_what_a_player_can_press() {
    let is_fair = |it: &str| ["#", "+", "-", "wait", "expect"].iter().any(|s| it.starts_with(s));
    assert!(SCRIPT.lines().flat_map(|line| line.split("; ")).all(is_fair));
    assert_eq!(SCRIPT.lines().last(), Some("expect game.stage eq 3"));
    run(&["--headless", "--exec", WIN]);
}

#[test]
fn the_content_has_no_mistake() {
    run(&["check"]);
}

#[test]
fn a_monkey_finds_no_fault_in_any_stage() {
    for stage in 0..3 {
        let script = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("wick-{stage}.cfg"));
        std::fs::write(&script, format!("stage {stage}; wait 1")).unwrap();
        let script = script.to_str().unwrap();
        let report = run(&["--headless", "--monkey", "--ticks", "700", "--exec", script]);
        assert!(report.starts_with("the monkey of seed 0 played 699 ticks"), "{report}");
    }
}

#[test]
fn verify_finds_nothing_under_a_monkey_and_changes_no_hash() {
    let [plain, verified] = [None, Some("--verify")].map(|flag| {
        let mut game = Command::new(env!("CARGO_BIN_EXE_platformer"));
        game.args("--headless --monkey --ticks 1000 --state -".split(' ')).args(flag);
        let output = game.current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    });
    assert!(plain == verified);
}
