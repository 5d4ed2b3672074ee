//! The game is killed at random moments of the walkthrough. `MINIFLOW_KILLS` says at how many.

use crate::bot::{Bot, Device};
use crate::session::{Session, in_project};
use miniflow_core::Rng;
use miniflow_core::save::MemorySlots;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Gives the tick of the last save that the game reported, and the files that it left.
fn play(kill_after: Option<Duration>) -> (Option<f64>, MemorySlots) {
    let folder = tempfile::TempDir::new().unwrap();
    let mut game = Command::new(env!("CARGO_BIN_EXE_miniflow"));
    game.args(["--headless", "--log", "debug", "--save-dir"]).arg(folder.path());
    game.arg("--exec").arg(in_project("game/tests/walkthrough.cfg"));
    let mut game = game.stderr(Stdio::piped()).spawn().unwrap();
    if let Some(time) = kill_after {
        std::thread::sleep(time);
        game.kill().unwrap();
    }
    let log = String::from_utf8(game.wait_with_output().unwrap().stderr).unwrap();
    let tick =
        log.lines().rev().find_map(|line| line.split_once("is saved by tick ")?.1.parse().ok());
    let mut slots = MemorySlots::default();
    for file in folder.path().read_dir().unwrap().map(Result::unwrap) {
        slots
            .files
            .insert(file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap());
    }
    (tick, slots)
}

/// The ticks that had been played in the save that Continue gives.
fn ticks_after_continue(slots: MemorySlots) -> f64 {
    let mut bot = Bot::new(Session::start(None, 1, slots), Device::Keys);
    let saved = bot.world.with(|cx| cx.newest_slot().unwrap().seconds_played);
    bot.choose("title.continue");
    let played = bot.world.with(|cx| cx.seconds_played());
    assert!(bot.world.level().is_some() && (saved..saved + 0.1).contains(&played));
    (saved * f64::from(bot.world.time().rate())).round()
}

#[test]
fn continue_gives_the_last_save_that_was_reported_or_a_later_one() {
    let started = Instant::now();
    let (last, slots) = play(None);
    let (whole, at_title) = (started.elapsed(), last.unwrap() - ticks_after_continue(slots));
    let (kills, mut rng) =
        (std::env::var("MINIFLOW_KILLS").map_or(1, |it| it.parse().unwrap()), Rng::new(1));
    let mut checked = 0;
    while checked < kills {
        let (Some(tick), slots) = play(Some(whole.mul_f32(rng.range(0.0..1.0)))) else { continue };
        let loaded = ticks_after_continue(slots) + at_title;
        println!("reported at tick {tick}, and continued from tick {loaded}");
        assert!(loaded >= tick);
        checked += 1;
    }
}
