//! The compiler's time, by the clock. These take minutes, and so run only when named.

use crate::desktop::{Desktop, Process};
use crate::measure::{Row, Side};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use tempfile::TempDir;

/// A release build from nothing, after the downloads.
pub const CLEAN: Row = Row {
    unit: "s",
    only_when_named: true,
    ..Row::new(
        "build",
        Some(10.0),
        &[
            || clean("miniflow", "examples/hello", "hello"),
            || clean("bevy", "bench/bevy-2d", "bevy-2d"),
        ],
    )
};

/// From saving a change to a hook of the RPG to its first frame, in a development build.
pub const EDIT: Row = Row { unit: "s", only_when_named: true, ..Row::new("edit", None, &[edit]) };

const EDITS: u32 = 3;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn run(program: &str, words: &str, folder: &Path, target: &Path) {
    let mut command = Command::new(program);
    command.args(words.split(' ')).current_dir(folder).env("CARGO_TARGET_DIR", target);
    // The flags for Box2D are not for these builds.
    assert!(command.env_remove("CFLAGS").status().unwrap().success(), "{program} {words} failed");
}

fn clean(name: &'static str, folder: &str, program: &str) -> Side {
    let (folder, target) =
        (root().join(folder), TempDir::new_in(root().join("bench/target")).unwrap());
    run("cargo", "fetch --quiet --locked", &folder, target.path());
    let start = Instant::now();
    run("cargo", "build --quiet --locked --release", &folder, target.path());
    let is_built = target.path().join("release").join(program).exists();
    Side::figure(name, start.elapsed().as_secs_f64(), vec![f64::from(is_built)])
}

/// A copy of the sources, which stays so that its next build is short.
fn copy_of_sources() -> PathBuf {
    let copy = root().join("bench/target/edit");
    let listed = Command::new("git").args(["ls-files", "-z"]).current_dir(root()).output().unwrap();
    for file in String::from_utf8(listed.stdout).unwrap().split_terminator('\0') {
        let (bytes, path) = (fs::read(root().join(file)).unwrap(), copy.join(file));
        if fs::read(&path).ok().as_ref() != Some(&bytes) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
    }
    copy
}

fn edit() -> Side {
    let (copy, desktop) = (copy_of_sources(), Desktop::new([1280, 720]));
    let (file, target) = (copy.join("game/map/player.rs"), copy.join("target"));
    let source = fs::read_to_string(&file).unwrap();
    let hook = source.find("fn think(").expect("the player no longer thinks");
    let (before, after) = source.split_at(hook + source[hook..].find('{').unwrap() + 1);
    let once = |number| {
        fs::write(&file, format!("{before} core::hint::black_box({number}); {after}")).unwrap();
        let start = Instant::now();
        run("cargo", "build --quiet --locked --package miniflow", &copy, &target);
        let mut command = desktop.command(target.join("debug/miniflow"));
        let mut game = Process::start(command.args(["--log", "info"]).stderr(Stdio::piped()));
        game.wait_until_ready();
        start.elapsed().as_secs_f64()
    };
    // The first builds all that the edits do not touch.
    let times: Vec<_> = (0..=EDITS).map(once).collect();
    Side::figure("miniflow", times[1..].iter().sum::<f64>() / f64::from(EDITS), times)
}
