//! Follows `docs/tutorial.md` from `miniflow new` on, with the page's own code.

use std::{fs, path::Path, process::Command};

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

/// Each fenced block that says where it goes, with that place.
fn blocks() -> impl Iterator<Item = (&'static str, &'static str)> {
    TUTORIAL.split("```").skip(1).step_by(2).filter_map(|block| {
        let (heading, text) = block.split_once('\n')?;
        Some((heading.split_once(' ')?.1, text))
    })
}

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && !said.contains("warning"), "{command:?}\n{said}");
    said
}

#[test]
fn the_tutorial_makes_a_game() {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let game = scratch.join("swamp");
    _ = fs::remove_dir_all(&game);
    let new =
        || Command::new(env!("CARGO_BIN_EXE_miniflow")).arg("new").arg(&game).output().unwrap();
    assert_eq!([new(), new()].map(|output| output.status.code()), [Some(0), Some(1)]);
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.lock"), game.join("Cargo.lock")).unwrap();
    let cargo = |arguments: &[&str]| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.arg("--offline").args(arguments);
        succeed(cargo.env("CARGO_TARGET_DIR", scratch.join("tutorial")).current_dir(&game))
    };
    let project = || {
        let before = fs::read_to_string(game.join("levels/game.tiled-project")).unwrap();
        cargo(&["run", "--", "tiled-project"]);
        (before, fs::read_to_string(game.join("levels/game.tiled-project")).unwrap())
    };
    assert!(cargo(&["test"]).contains("1 passed"));
    let (shipped, fresh) = project();
    assert_eq!(shipped, fresh, "platform/project/template has a stale Tiled project");

    for (place, text) in blocks() {
        if place == "object" {
            let map = game.join("levels/start.tmj");
            let edited = fs::read_to_string(&map)
                .unwrap()
                .replace("\"objects\": [", &format!("\"objects\": [{text},"));
            fs::write(map, edited).unwrap();
        } else {
            fs::write(game.join(place), text).unwrap();
        }
    }
    assert!(project().1.contains("Slime"));
    cargo(&["run", "--", "check"]);
    assert!(cargo(&["test"]).contains("1 passed"));
    let play = ["run", "--", "--headless", "--save-dir", "saves", "--exec"];
    cargo(&[&play[..], &["tests/chase.cfg"]].concat());
    fs::write(game.join("again.cfg"), "expect game.squashed eq 1").unwrap();
    assert!(!cargo(&[&play[..], &["again.cfg", "--state", "-"]].concat()).contains("Slime"));
}
