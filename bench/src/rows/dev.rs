//! `miniflow dev` on a new game, watched on the screen itself. They run only when named.

use super::build::{new_game, root, run, temporary_folder};
use crate::desktop::{Desktop, Process};
use crate::measure::{Row, Side};
use std::process::Stdio;
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs};

/// From saving a constant to the first pixel that has it.
pub const CHANGE: Row = Row {
    unit: "s",
    only_when_named: true,
    most: Some(2.0),
    ..Row::new("dev-change", None, &[|| mean(0)])
};

/// The longest time in that for which the picture stands still or is missing.
pub const AWAY: Row = Row {
    unit: "s",
    only_when_named: true,
    most: Some(0.3),
    ..Row::new("dev-away", None, &[|| mean(1)])
};

const EDITS: u8 = 5;
const PATIENCE: Duration = Duration::from_secs(120);
/// How long the new picture is watched, since the old window goes only after it has come.
const SETTLING: Duration = Duration::from_millis(500);

fn mean(column: usize) -> Side {
    static TIMES: LazyLock<Vec<[f64; 2]>> = LazyLock::new(measure);
    let times: Vec<_> = TIMES.iter().map(|pair| pair[column]).collect();
    Side::figure("miniflow", times.iter().sum::<f64>() / times.len() as f64, times)
}

fn measure() -> Vec<[f64; 2]> {
    let (parent, desktop) = (temporary_folder(), Desktop::new([1280, 720]));
    // It stays, so that the next run need not build the dependencies.
    let (game, target) = (new_game(parent.path()), root().join("bench/target/edit-field"));
    let file = game.join("src/player.rs");
    // The player covers the middle of the screen. Its red is the constant, and its green the tick.
    let source = fs::read_to_string(&file).unwrap();
    let source =
        source.replace("Look::sprite(\"player\")", "Look::rect(400.0, 400.0, Color::WHITE)");
    let tint =
        "me.set_tint(Color::rgba(RED, cx.time.tick() as u8, 255, 255));\nme.set_acceleration";
    let source = source.replace("me.set_acceleration", tint);
    let save = |red: u8| fs::write(&file, format!("{source}const RED: u8 = {red};")).unwrap();
    save(0);
    run("cargo", "build --quiet --offline", &game, &target);
    let mut command = desktop.command(root().join("target/debug/miniflow"));
    command.arg("dev").current_dir(&game).env("CARGO_TARGET_DIR", &target).env_remove("CFLAGS");
    command.envs(env::var_os("HOME").map(|home| ("HOME", home))).env("CARGO_NET_OFFLINE", "true");
    let _dev = Process::start(command.stderr(Stdio::null()));
    watch(&desktop, 0);
    let edit = |red| {
        save(red);
        watch(&desktop, red)
    };
    (1..=EDITS).map(edit).collect()
}

/// The seconds until the picture has this red, and the longest time without a new picture.
fn watch(desktop: &Desktop, wanted: u8) -> [f64; 2] {
    let start = Instant::now();
    let (mut last, mut changed, mut away, mut shown) = ([0; 3], start, Duration::ZERO, None);
    while shown.is_none_or(|shown| start.elapsed() < shown + SETTLING) {
        assert!(start.elapsed() < PATIENCE, "the edit never shows");
        let pixel @ [blue, _, red] = desktop.middle_pixel();
        if blue == 255 && pixel != last {
            (last, away, changed) = (pixel, away.max(changed.elapsed()), Instant::now());
            shown = shown.or((red == wanted).then(|| start.elapsed()));
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    [shown.unwrap_or_default(), away].map(|time| time.as_secs_f64())
}
