//! `miniflow dev` on a new game, in a real window with a window manager.

#[path = "../../platform/probe/tests/process/desktop.rs"]
#[expect(dead_code, reason = "the platform's own tests use the rest")]
mod desktop;

use desktop::{Desktop, Process, Running, eventually};
use std::process::{Command, Stdio};
use std::{env, fs, path::Path};

const MINIFLOW: &str = env!("CARGO_BIN_EXE_miniflow");
const PLAYER: &str = r#"
use crate::Cx;
use miniflow_platform::prelude::*;

const EDIT: u32 = 1;

#[derive(Clone, Default, Data)]
pub struct Player { age: u64 }

impl Class for Player {
    const BODY: Body = Body::rect(10.0, 10.0);
    const LOOK: Look = Look::sprite("player");

    fn think(&mut self, me: Me, cx: &mut Cx) {
        self.age += 1;
        assert!(EDIT != 5, "as planted");
        me.set_velocity(cx.input.direction() * 20.0);
        let state = if me.velocity() == Vec2::ZERO { "rests" } else { "walks" };
        assert_eq!(self.age, cx.time.tick());
        println!("edit {EDIT} {state} {} wide at {}", me.body().size().x, me.position().x);
    }
}
"#;

#[test]
fn the_player_stays_through_edits_a_broken_build_and_a_panic() {
    // It shares the dependencies that the tutorial's test builds.
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (game, target) = (scratch.join("marsh"), scratch.join("tutorial"));
    _ = fs::remove_dir_all(&game);
    assert!(Command::new(MINIFLOW).arg("new").arg(&game).output().unwrap().status.success());
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.lock"), game.join("Cargo.lock")).unwrap();
    let mut source = PLAYER.to_owned();
    let mut edit = |changes: &[(&str, &str)]| {
        changes.iter().for_each(|(old, new)| source = source.replace(old, new));
        fs::write(game.join("src/player.rs"), &source).unwrap();
    };
    edit(&[]);
    let with_cargo = |command: &mut Command| {
        command
            .current_dir(&game)
            .env("CARGO_TARGET_DIR", &target)
            .env("CARGO_NET_OFFLINE", "true");
        command.envs(env::var_os("HOME").map(|home| ("HOME", home)));
    };
    let mut build = Command::new("cargo");
    with_cargo(&mut build);
    assert!(build.args(["build", "--quiet"]).status().unwrap().success());

    let desktop = Desktop::new();
    let _manager = Process::start(desktop.command("openbox").stderr(Stdio::null()));
    eventually("the window manager", || {
        desktop
            .command("xdotool")
            .arg("get_desktop")
            .output()
            .unwrap()
            .status
            .success()
            .then_some(())
    });
    let mut command = desktop.command(MINIFLOW);
    with_cargo(&mut command);
    let mut dev = Running::start(command, &["dev", "--save-dir", "saves"]);
    dev.wait_for("info: build 1 is on screen");
    let window = || {
        eventually("one window", || {
            let mut search = desktop.command("xdotool");
            let found = search.args(["search", "--onlyvisible", "--name", "^marsh$"]).output();
            let found = String::from_utf8(found.unwrap().stdout).unwrap();
            (found.lines().count() == 1).then(|| found.trim().to_owned())
        })
    };
    let place = || {
        desktop
            .xdotool(&format!("getwindowgeometry {}", window()))
            .split_once('\n')
            .unwrap()
            .1
            .to_owned()
    };
    let first = dev.wait_for("edit 1 rests 10 wide at");
    desktop
        .xdotool(&format!("windowsize --sync {0} 500 300 windowmove --sync {0} 70 90", window()));
    desktop.xdotool(&format!("windowactivate --sync {} keydown d", window()));
    (0..5).for_each(|_| _ = dev.wait_for("edit 1 walks"));
    desktop.xdotool("keyup d");
    let (x, before) = (dev.wait_for("edit 1 rests 10 wide at"), place());
    assert_ne!(x, first);

    edit(&[("u32 = 1", "u32 = 2"), ("rect(10.0", "rect(12.0")]);
    assert_eq!(dev.wait_for("edit 2 rests 12 wide at"), x);

    edit(&[("u32 = 2", "u32 = 3"), ("{ age", "{ pub mana: f32, age")]);
    assert_eq!(dev.wait_for("edit 3 rests 12 wide at"), x);

    edit(&[("u32 = 3", "u32 = four")]);
    dev.wait_for("error[E0425]");
    dev.wait_for("debug: showing that the build has failed");
    assert_eq!(dev.wait_for("edit 3 rests 12 wide at"), x);

    edit(&[("four", "4"), ("pub mana: f32, ", "")]);
    dev.wait_for("warning: the field Player.mana is gone");
    assert_eq!(dev.wait_for("edit 4 rests 12 wide at"), x);

    edit(&[("u32 = 4", "u32 = 5")]);
    let replay = dev.wait_for("error: to see this panic again: --replay");
    let mut again = Command::new(target.join("debug/marsh"));
    let again =
        again.current_dir(&game).args(["--headless", "--replay", &replay]).output().unwrap();
    assert!(String::from_utf8_lossy(&again.stderr).contains("as planted"), "{again:?}");

    edit(&[("u32 = 5", "u32 = 6")]);
    assert_eq!(dev.wait_for("edit 6 rests 12 wide at"), x);
    eventually("the window in its place", || (place() == before).then_some(()));

    desktop.xdotool(&format!("windowactivate --sync {} key alt+F4", window()));
    dev.ends_with(0);
}
