//! Plays the example without a window.

use std::process::Command;

#[test]
fn toads_eat_flies_and_as_many_hatch() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/feeding.cfg");
    let flags = ["--headless", "--exec", script, "--state", "-"];
    let output = Command::new(env!("CARGO_BIN_EXE_swarm")).args(flags).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let state = String::from_utf8(output.stdout).unwrap();
    let counts = ["\"Fly\"", "\"Beetle\"", "\"Toad\""].map(|class| state.matches(class).count());
    assert_eq!(counts, [45_000, 4_500, 500]);
}
