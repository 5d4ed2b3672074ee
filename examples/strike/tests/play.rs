//! Plays the game from a script.

use std::process::Command;

#[test]
fn the_script_plays_through() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/play.cfg");
    let mut game = Command::new(env!("CARGO_BIN_EXE_strike"));
    let output = game.args(["--headless", "--exec", script]).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !said.contains("warning"), "{said}");
}

#[test]
fn a_monkey_finds_no_fault() {
    let mut game = Command::new(env!("CARGO_BIN_EXE_strike"));
    game.current_dir(env!("CARGO_TARGET_TMPDIR")).args([
        "--headless",
        "--monkey",
        "--ticks",
        "3000",
    ]);
    let output = game.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(output.stdout.starts_with(b"the monkey of seed 0 played 3000 ticks"));
}

#[test]
fn verify_finds_nothing_under_a_monkey_and_changes_no_hash() {
    let [plain, verified] = [None, Some("--verify")].map(|flag| {
        let mut game = Command::new(env!("CARGO_BIN_EXE_strike"));
        game.args("--headless --monkey --ticks 1000 --state -".split(' ')).args(flag);
        let output = game.current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    });
    assert!(plain == verified);
}
