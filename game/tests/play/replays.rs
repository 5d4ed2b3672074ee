//! The game as a process, under a monkey and from a recording.

use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

/// Runs the game headless in a folder, and gives what it printed.
fn run(folder: &Path, arguments: &str) -> String {
    let mut game = Command::new(env!("CARGO_BIN_EXE_miniflow"));
    game.current_dir(folder).arg("--headless").args(arguments.split(' '));
    let output = game.output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_monkey_gets_past_the_title_and_its_run_replays() {
    let folder = TempDir::new().unwrap();
    let report = run(folder.path(), "--monkey --ticks 4000 --record a.replay --state a.json");
    assert!(!report.contains("map: 0 of") && report.contains("map: "), "{report}");
    let state = run(folder.path(), "--replay a.replay --state -");
    assert_eq!(state, std::fs::read_to_string(folder.path().join("a.json")).unwrap());
}

#[test]
fn a_monkey_finds_no_fault_in_any_chapter() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("load.cfg"), "load 1").unwrap();
    for chapter in 0..5 {
        let save =
            format!("{}/game/tests/saves/chapter-{chapter}.json", env!("CARGO_MANIFEST_DIR"));
        std::fs::copy(save, folder.path().join("slot-1.json")).unwrap();
        run(
            folder.path(),
            &format!("--monkey --ticks 2000 --seed {chapter} --save-dir . --exec load.cfg"),
        );
    }
}
