//! How much longer each step takes with ten times as much of one kind of content.

mod projects;

use crate::measure::{Row, Side, thread_time};
use miniflow_core::content::{Effects, MemoryFiles};
use miniflow_core::prelude::*;
use miniflow_core::save::MemorySlots;
use miniflow_runner::{ContentFiles, GameInfo, Options, Runner, Start};
use projects::{KINDS, START};
use std::sync::LazyLock;

/// The figure is the worst of all steps and kinds. The others are the worst of each step.
pub const ROW: Row = Row {
    unit: "times",
    most: Some(13.0),
    only_listed: &STEPS,
    ..Row::new(
        "growth",
        None,
        &[|| worst("miniflow", 0..4), || step(0), || step(1), || step(2), || step(3)],
    )
};

const STEPS: [&str; 4] = ["load", "check", "play", "save"];
/// An untimed run only shows that the projects work.
const FACTOR: usize = if cfg!(debug_assertions) { 1 } else { 10 };
const TICKS: usize = 50;
/// Of which each step's least time counts.
const RUNS: usize = if cfg!(debug_assertions) { 1 } else { 25 };

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Town;
    impl Game for Town {
        fn check(check: &mut Check<Self>) {
            for (id, _) in check.catalog().items.iter() {
                check.at(format_args!("items.{id}"), |check| check.sets(&format!("{id}.*")));
            }
        }
    }

    #[derive(Clone, Default, Data)]
    struct Tables { items: Table<Item> }
    impl Catalog for Tables {}

    #[derive(Clone, Default, Data)]
    struct Item { name: Text, on_use: Effects }

    #[derive(Clone, Default, Data)]
    struct Player;
    impl Class for Player {
        const BODY: Body = Body::rect(8.0, 8.0).walker();
    }

    #[derive(Clone, Default, Data)]
    struct Chest { pub gold: u32, pub sound: String }
    impl Class for Chest {
        const SAVED: bool = true;

        /// Half are gone after a while, and the others have changed.
        fn lazy_think(&mut self, me: Me, cx: &mut Cx) {
            self.gold += 1;
            if self.gold == 3 && cx.rng.chance(0.5) {
                me.destroy();
            }
        }

        fn interact(&mut self, _: Me, _: Me, cx: &mut Cx) {
            cx.play(&*self.sound);
        }

        fn check(&self, check: &mut Check<Town>) {
            if !self.sound.is_empty() {
                check.sound(&self.sound);
            }
        }
    }

    #[derive(Clone, Default, Data)]
    struct Walker { pub goal: Name }
    impl Class for Walker {
        fn think(&mut self, me: Me, cx: &mut Cx) {
            me.set_velocity(cx.find(&self.goal).expect("a point").position() - me.position());
        }

        fn check(&self, check: &mut Check<Town>) {
            check.entity(&self.goal);
        }
    }
}

/// The seconds that each step takes.
fn run(files: &MemoryFiles) -> Result<[f64; 4], Error> {
    let content = ContentFiles::new(files.clone());
    let mut slots = MemorySlots::default();
    let mut give = |world: &mut World, command: &str| {
        world.run(&command.parse()?)?;
        slots.serve_with(world, files).map(drop)
    };
    let mut last = thread_time();
    let mut lap = || {
        let began = std::mem::replace(&mut last, thread_time());
        (last - began).as_secs_f64()
    };

    let start = Start::new(
        GameInfo::of::<Town>(),
        Options::parse(["--headless", "--ticks", "1"])?,
        content.clone(),
    )?;
    let mut world = Runner::new(Town, start)?.world::<Town>().clone();
    give(&mut world, &format!("level {START}"))?;
    let load = lap();

    miniflow_runner::check(GameInfo::checker::<Town>()?, &content, &[])?;
    let check = lap();

    give(&mut world, "talk guide")?;
    while world.line().is_some() {
        world.answer(0)?;
    }
    (0..TICKS).for_each(|_| _ = world.tick());
    let play = lap();

    give(&mut world, "save a")?;
    give(&mut world, "load a")?;
    Ok([load, check, play, lap()])
}

/// For each kind, the ratio of each step. They are also listed on the standard error.
static RATIOS: LazyLock<Vec<[f64; 4]>> = LazyLock::new(|| {
    let ratios = |&(kind, count, make): &projects::Kind| {
        let (projects, mut least) = ([make(count), make(count * FACTOR)], [[f64::MAX; 4]; 2]);
        for _ in 0..RUNS {
            for (files, least) in projects.iter().zip(&mut least) {
                let times = run(files).unwrap_or_else(|error| panic!("{kind}: {error}"));
                *least = std::array::from_fn(|step| least[step].min(times[step]));
            }
        }
        let ratios = std::array::from_fn(|step| least[1][step] / least[0][step]);
        let cell =
            |it: usize| format!("{} {:7.2} ms {:4.1}×", STEPS[it], least[1][it] * 1e3, ratios[it]);
        if RUNS > 1 {
            eprintln!("{:>6} {kind:<15} {}", count * FACTOR, [0, 1, 2, 3].map(cell).join("   "));
        }
        ratios
    };
    KINDS.iter().map(ratios).collect()
});

fn worst(name: &'static str, steps: std::ops::Range<usize>) -> Side {
    let ratios = RATIOS.iter().flat_map(|kind| &kind[steps.clone()]);
    Side::figure(name, ratios.copied().fold(0.0, f64::max), vec![RATIOS.len() as f64])
}

fn step(step: usize) -> Side {
    worst(STEPS[step], step..step + 1)
}
