//! Finds keys that win the game, and prints them as a script. It is a beam search over copies of
//! the world, so it also shows that the cave of a seed can be crossed.
//!
//! `cargo run --release -p platformer --example solve -- --headless --ticks 99999 > tests/win.cfg`

use miniflow_platform::{App, Tick, prelude::*};
use platformer::{Wick, World};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::process::ExitCode;

/// Ticks for which keys are held.
const STEP: usize = 6;
/// Worlds that are kept after each step, on the ground and in the air each.
const BEAM: usize = 16;
/// A search that takes more steps is stuck.
const MAX_STEPS: usize = 900;
const MOVES: [&[&str]; 13] = [
    &[],
    &["right"],
    &["left"],
    &["right", "jump"],
    &["left", "jump"],
    &["jump"],
    &["up"],
    &["down"],
    &["right", "sword"],
    &["left", "sword"],
    &["right", "down", "sword"],
    &["jump", "up", "sword"],
    &["sparks"],
];

type Cell = (i32, i32);

fn cell(point: Vec2) -> Cell {
    ((point.x / 16.0) as i32, (point.y / 16.0) as i32)
}

fn number(world: &mut World, variable: &str) -> i64 {
    world.with(|cx| cx.read(variable, None)).ok().and_then(|it| it.as_i64()).unwrap_or(0)
}

fn dark_lanterns(world: &mut World) -> Vec<Vec2> {
    world.with(|cx| {
        let is_dark = |it: &Me| cx.variable(*it, "lit") == Some(false.into());
        cx.space().bodies().filter(is_dark).map(Me::position).collect()
    })
}

/// How many cells of open air lie between each one and the nearest dark lantern.
fn distances(world: &mut World) -> BTreeMap<Cell, i64> {
    let mut queue: VecDeque<_> = dark_lanterns(world).into_iter().map(|it| (cell(it), 0)).collect();
    let mut found = BTreeMap::new();
    world.with(|cx| {
        while let Some(((x, y), steps)) = queue.pop_front() {
            let middle = Vec2::new(x as f32 + 0.5, y as f32 + 0.5) * 16.0;
            let is_inside = cx.level().is_some_and(|level| level.bounds().contains(middle));
            let is_rock = cx.tile_at("rock", middle).is_some_and(|tile| tile.class != "Slope");
            if is_inside && !is_rock && !found.contains_key(&(x, y)) {
                found.insert((x, y), steps);
                queue.extend(
                    [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(|it| (it, steps + 1)),
                );
            }
        }
    });
    found
}

fn commands(before: &[&str], keys: &[&str]) -> Vec<String> {
    let up = before.iter().filter(|key| !keys.contains(key)).map(|key| format!("-{key}"));
    let down = keys.iter().filter(|key| !before.contains(key)).map(|key| format!("+{key}"));
    up.chain(down).collect()
}

/// The moves to the next lantern or to the Queen's end, starting with those `held`.
fn search(start: &mut World, held: usize) -> Option<Vec<usize>> {
    let (field, lanterns) = (distances(start), dark_lanterns(start).len());
    let (stage, mut beam) = (start.state().stage, vec![(start.clone(), vec![held])]);
    let mut visits = BTreeMap::<Cell, i64>::new();
    for _ in 0..MAX_STEPS {
        let mut next = Vec::new();
        for ((world, path), choice) in
            beam.iter().flat_map(|it| (0..MOVES.len()).map(move |n| (it, n)))
        {
            let (mut world, mut path) = (world.clone(), path.clone());
            for command in commands(MOVES[path[path.len() - 1]], MOVES[choice]) {
                world.push(command.parse().ok()?);
            }
            path.push(choice);
            let has_left = (0..STEP).any(|_| world.tick() == Tick::Loading);
            if world.state().stage > stage {
                return Some(path.split_off(1));
            }
            let hearts = number(&mut world, "player.hearts");
            if has_left || hearts <= 0 {
                continue;
            }
            if dark_lanterns(&mut world).len() < lanterns {
                return Some(path.split_off(1));
            }
            let health = number(&mut world, "queen.health");
            let player = world.find("player")?;
            let (at, is_on_ground) = (player.position(), player.is_on_ground());
            let way = match world.find("queen") {
                Some(queen) => (queen.position().distance(at) / 16.0) as i64 + health * 10,
                // A place that has led nowhere for long loses its appeal.
                None => {
                    field.get(&cell(at)).unwrap_or(&999) + visits.get(&cell(at)).unwrap_or(&0) / 25
                }
            };
            let kind = (cell(at * 2.0), (player.velocity().y / 120.0) as i32, health);
            next.push((way - hearts * 60, is_on_ground, kind, world, path));
        }
        next.sort_by_key(|it| it.0);
        let (mut kinds, mut counts) = (BTreeSet::new(), [0; 2]);
        beam.clear();
        for (_, is_on_ground, kind, world, path) in next {
            let count = &mut counts[usize::from(is_on_ground)];
            if *count < BEAM && kinds.insert(kind) {
                *count += 1;
                *visits.entry((kind.0.0 / 2, kind.0.1 / 2)).or_default() += 1;
                beam.push((world, path));
            }
        }
    }
    None
}

fn main() -> Result<ExitCode, Error> {
    let mut app = match App::start(Wick::default()) {
        Ok(app) => app,
        Err(status) => return Ok(status),
    };
    println!("# Written by examples/solve.rs. It presses only what a player can.\nwait 1");
    let (mut held, mut is_running) = (0, app.tick());
    while is_running && app.world().state().stage < 3 {
        let stage = app.world().state().stage;
        let place = app.world().find("player").map(|player| player.position());
        let stuck = || Error::new(format_args!("no way on from {place:?} in stage {stage}"));
        for run in search(app.world(), held).ok_or_else(stuck)?.chunk_by(|a, b| a == b) {
            for command in commands(MOVES[std::mem::replace(&mut held, run[0])], MOVES[run[0]]) {
                app.command(&command.parse()?)?;
                print!("{command}; ");
            }
            is_running = (0..run.len() * STEP).all(|_| app.tick());
            println!("wait {}", run.len() * STEP);
        }
        println!("expect game.stage eq {}", app.world().state().stage);
    }
    Ok(app.finish())
}
