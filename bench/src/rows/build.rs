//! The compiler's time. These take minutes, and so run only when named.

use crate::desktop::{Desktop, Process};
use crate::measure::{Row, Side, children_time};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use tempfile::TempDir;

/// A release build from nothing, after the downloads, by the clock.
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

/// A new game's first `cargo build`, after the downloads.
pub const FIRST: Row = Row {
    unit: "s CPU",
    only_when_named: true,
    ..Row::new(
        "first-build",
        Some(0.5),
        &[
            first_build_of_template,
            || first_build_of_macroquad("macroquad", ""),
            || first_build_of_macroquad("macroquad-level-1", MACROQUAD_QUICK_PROFILE),
        ],
    )
};

/// `cargo build` after adding a field to a class of `examples/strike`, with a new game's profile.
pub const EDIT_FIELD: Row = Row {
    unit: "s CPU",
    only_when_named: true,
    most: Some(3.0),
    ..Row::new("edit-field", None, &[edit_field])
};

/// What shortens a new game's build, given to the peer.
const MACROQUAD_QUICK_PROFILE: &str = concat!(
    " --config profile.dev.package.'*'.opt-level=1",
    " --config profile.dev.package.'*'.debug-assertions=false",
    " --config profile.dev.package.'*'.overflow-checks=false",
);

const EDITS: u32 = 3;

pub(super) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub(super) fn run(program: &str, words: &str, folder: &Path, target: &Path) {
    let mut command = Command::new(program);
    command.args(words.split(' ')).current_dir(folder).env("CARGO_TARGET_DIR", target);
    // The flags for Box2D are not for these builds.
    assert!(command.env_remove("CFLAGS").status().unwrap().success(), "{program} {words} failed");
}

pub(super) fn temporary_folder() -> TempDir {
    let parent = root().join("bench/target");
    fs::create_dir_all(&parent).unwrap();
    TempDir::new_in(parent).unwrap()
}

fn clean(name: &'static str, folder: &str, program: &str) -> Side {
    let folder = root().join(folder);
    let target = temporary_folder();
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

/// The processor time of a development build: that of Cargo, the compiler and the linker.
fn build_seconds(flags: &str, folder: &Path, target: &Path) -> f64 {
    let start = children_time();
    run("cargo", &format!("build --quiet --offline{flags}"), folder, target);
    (children_time() - start).as_secs_f64()
}

/// Runs `miniflow new game`, and pins the game's dependencies to the workspace's versions.
pub(super) fn new_game(parent: &Path) -> PathBuf {
    let game = parent.join("game");
    let mut new = Command::new("cargo");
    new.args(["run", "--quiet", "--locked", "--", "new"]).arg(&game).current_dir(root());
    let status = new.env_remove("CFLAGS").stdout(Stdio::null()).status().unwrap();
    assert!(status.success(), "miniflow new failed");
    fs::copy(root().join("Cargo.lock"), game.join("Cargo.lock")).unwrap();
    game
}

fn first_build(name: &'static str, flags: &str, folder: &Path, program: &str) -> Side {
    let target = temporary_folder();
    let seconds = build_seconds(flags, folder, target.path());
    let is_built = target.path().join("debug").join(program).exists();
    Side::figure(name, seconds, vec![f64::from(is_built)])
}

fn first_build_of_template() -> Side {
    let parent = temporary_folder();
    first_build("miniflow", "", &new_game(parent.path()), "game")
}

fn first_build_of_macroquad(name: &'static str, flags: &str) -> Side {
    let folder = root().join("bench/macroquad-2d");
    run("cargo", "fetch --quiet --locked", &folder, &root().join("bench/target"));
    first_build(name, flags, &folder, "macroquad-2d")
}

fn edit_field() -> Side {
    const CLASS: &str = "pub struct Ball {";
    let parent = temporary_folder();
    let game = new_game(parent.path());
    for source in fs::read_dir(root().join("examples/strike/src")).unwrap().map(Result::unwrap) {
        fs::copy(source.path(), game.join("src").join(source.file_name())).unwrap();
    }
    // It stays, so that the next run need not build the dependencies.
    let target = root().join("bench/target/edit-field");
    build_seconds("", &game, &target);
    let file = game.join("src/ball.rs");
    let once = |number| {
        let source = fs::read_to_string(&file).unwrap();
        assert!(source.contains(CLASS), "strike no longer has a Ball");
        let edited = source.replace(CLASS, &format!("{CLASS} pub added_{number}: f32,"));
        fs::write(&file, edited).unwrap();
        build_seconds("", &game, &target)
    };
    let times: Vec<_> = (0..EDITS).map(once).collect();
    Side::figure("miniflow", times.iter().sum::<f64>() / f64::from(EDITS), times)
}
