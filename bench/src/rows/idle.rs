//! The share of one processor that a game of 1,000 sprites takes while it stands still, with all
//! its threads and the driver's.

use super::sprites::{SCREEN, desktop};
use crate::desktop::{Desktop, Process, sibling};
use crate::measure::{Row, Side, sized};
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

pub const PAUSED: Row = Row { unit: "% CPU", ..Row::new("paused", None, &[paused]) };
pub const MINIMIZED: Row = Row { unit: "% CPU", ..Row::new("minimized", None, &[minimized]) };

const WATCH: Duration = Duration::from_millis(sized(3000) as u64);

fn play(desktop: &Desktop, flags: &[&str]) -> Process {
    let mut command = desktop.command(sibling("miniflow-player"));
    command.args(["--data", ".", "--log", "info"]).args(flags).stderr(Stdio::piped());
    let mut game = Process::start(&mut command);
    game.wait_until_ready();
    game
}

fn watch(game: &Process) -> Side {
    sleep(WATCH / 4);
    let (before, start) = (game.whole_time(), Instant::now());
    sleep(WATCH);
    let share = (game.whole_time() - before).div_duration_f64(start.elapsed());
    Side::figure("miniflow", 100.0 * share, vec![share])
}

fn paused() -> Side {
    let desktop = desktop(SCREEN, 1000);
    std::fs::write(desktop.home().join("pause.cfg"), "wait 2; pause").unwrap();
    watch(&play(&desktop, &["--exec", "pause.cfg"]))
}

fn minimized() -> Side {
    let desktop = desktop(SCREEN, 1000);
    let mut command = desktop.command("openbox");
    let mut manager =
        Process::start(command.args(["--startup", "echo ready"]).stderr(Stdio::null()));
    while manager.line() != "ready" {}
    let game = play(&desktop, &[]);
    let words = "search --sync --onlyvisible --name Miniflow windowminimize --sync";
    assert!(desktop.command("xdotool").args(words.split(' ')).status().unwrap().success());
    watch(&game)
}
