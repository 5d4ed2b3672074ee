//! The walkthrough under the tools that `miniflow dev` is made of.

use crate::session::{Session, in_project, level};
use miniflow_core::{Rng, command};
use std::collections::BTreeSet;
use std::process::Command;

fn walkthrough() -> String {
    std::fs::read_to_string(in_project("game/tests/walkthrough.cfg")).unwrap()
}

/// Plays it, and calls `after_tick` after each tick.
fn play(mut after_tick: impl FnMut(&mut Session)) -> Session {
    let mut session = Session::start(None, 0, Default::default());
    for line in command::parse_file(&walkthrough()).unwrap() {
        if line.command.name() != "wait" {
            session.world.run(&line.command).unwrap();
            session.serve();
            continue;
        }
        for _ in 0..line.command.count(0).unwrap() {
            session.tick();
            after_tick(&mut session);
        }
    }
    session
}

#[test]
fn crossing_into_a_new_world_in_each_window_and_at_fifty_random_ticks_changes_nothing() {
    let straight = play(|_| ()).world;
    let (mut rng, mut ticks, mut windows) = (Rng::new(1), BTreeSet::new(), BTreeSet::new());
    while ticks.len() < 50 {
        ticks.insert(u64::from(rng.range(1..straight.time().tick() as u32)));
    }
    let crossed = play(|session| {
        // Most windows show for too few ticks to be hit by chance.
        let is_new_window = windows.insert(session.window().to_owned());
        if ticks.remove(&session.world.time().tick()) || is_new_window {
            let mut new = Session::start(None, 99, Default::default()).world;
            assert_eq!(new.import(&session.world.export(), &|path| Ok(level(path))), Ok(vec![]));
            assert_eq!(new.hash(), session.world.hash());
            session.world = new;
        }
    });
    assert_eq!((crossed.world.hash(), ticks.len()), (straight.hash(), 0));
    assert!(["", "dialogue", "orders"].iter().all(|it| windows.contains(*it)), "{windows:?}");
}

#[test]
fn why_names_the_line_of_dialogue_that_began_the_last_chapter() {
    let folder = tempfile::TempDir::new().unwrap();
    let script = folder.path().join("why.cfg");
    std::fs::write(&script, walkthrough() + "\nwhy :chapter").unwrap();
    let mut game = Command::new(env!("CARGO_BIN_EXE_miniflow"));
    let output = game.args(["--headless", "--exec"]).arg(script).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let place = said.split_once(" at assets/").expect(&said).1;
    let (file, line) = place.split_once(',').unwrap().0.split_once(": line ").unwrap();
    let file = std::fs::read_to_string(in_project("assets").join(file)).unwrap();
    let line = file.lines().nth(line.parse::<usize>().unwrap() - 1).unwrap();
    assert!(
        said.contains(":chapter went from 3 to 4") && line.contains("set :chapter 4"),
        "{said}\n{line}"
    );
}
