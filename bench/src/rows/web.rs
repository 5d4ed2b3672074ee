//! A tick of the `swarm` example in Chromium, as `miniflow release --web` builds it, beside the
//! release build for this machine. Each side runs headless for two lengths, and the difference
//! leaves its start out.

use crate::measure::{Row, Side};
use std::process::{Command, Stdio};
use std::time::Instant;

pub const ROW: Row =
    Row { only_when_named: true, ..Row::new("swarm-web", Some(0.5), &[in_browser, native]) };

const TICKS: [u32; 2] = [20, 520];
const ROUNDS: usize = 3;

fn output(line: &str) -> String {
    let (program, arguments) = line.split_once(' ').unwrap();
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let mut command = Command::new("env");
    // The flags for Box2D are not for these builds.
    command.args(["-u", "CFLAGS", "-u", "CARGO_TARGET_DIR", program]).args(arguments.split(' '));
    let output = command.current_dir(root).stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success(), "{line} failed");
    String::from_utf8(output.stdout).unwrap()
}

/// From the milliseconds of each length in turn, round after round.
fn side(name: &'static str, times: &[f64]) -> Side {
    let best = |at| times.iter().skip(at).step_by(2).copied().fold(f64::INFINITY, f64::min);
    let tick = (best(1) - best(0)) / f64::from(TICKS[1] - TICKS[0]);
    Side::figure(name, tick, vec![times.len() as f64])
}

fn in_browser() -> Side {
    output("scripts/setup browsers");
    output("npm ci --silent --prefix platform/web");
    output("scripts/release --web examples/swarm");
    let counts = format!(" {} {}", TICKS[0], TICKS[1]).repeat(ROUNDS);
    let times = output(&format!("node platform/web/tests/time-ticks.js swarm{counts}"));
    side("miniflow", &Vec::from_iter(times.lines().map(|line| line.parse().unwrap())))
}

fn native() -> Side {
    output("cargo build --quiet --locked --release --package swarm");
    let time = |ticks| {
        let start = Instant::now();
        output(&format!("target/release/swarm --headless --ticks {ticks}"));
        start.elapsed().as_secs_f64() * 1000.0
    };
    side("native", &Vec::from_iter(TICKS.repeat(ROUNDS).into_iter().map(time)))
}
