//! A copy of a run to try things on.

use super::Maps;
use miniflow_core::command::Command;
use miniflow_core::frame::Frame;
use miniflow_core::replay::{Ending, Log, Monkey, Watch};
use miniflow_core::save::{MemorySlots, Stamp};
use miniflow_core::{Game, Loaded, Request, World};
use std::fmt;

/// With no window a monkey's world is still drawn, once in this many ticks, as drawing may panic.
pub(crate) const DRAW_EVERY: u64 = 25;
/// Requests that may each lead straight to another, before that counts as a circle.
const LONGEST_CHAIN: usize = 100;

/// What a monkey has found.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Failure {
    /// This invariant does not hold.
    Broken(String),
    Trapped,
    /// At this place in the source.
    Panic(String),
}

impl Failure {
    pub fn ending(&self) -> Ending {
        match self {
            Self::Broken(rule) => Ending::Broken(rule.clone()),
            Self::Trapped => Ending::Trapped,
            Self::Panic(_) => Ending::Panic,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Broken(rule) => write!(f, "an invariant is broken: {rule}"),
            Self::Trapped => f.write_str("the player is in a screen with no way out"),
            Self::Panic(place) => write!(f, "the game panics at {place}"),
        }
    }
}

/// How hard a way out is looked for: by how many monkeys, for how many seconds of play each.
#[derive(Clone, Copy)]
pub(crate) struct Search(u64, u64);

impl Search {
    /// Enough to fight through a long battle by chance.
    pub const THOROUGH: Self = Self(4, 600);
    /// For the many trials of shrinking, whose result is then searched thoroughly.
    pub const QUICK: Self = Self(1, 30);
}

/// A world with saves and a log of its own. It plays no sound and writes no file.
#[derive(Clone)]
pub(crate) struct Sandbox<G: Game> {
    pub world: World<G>,
    pub log: Log,
    slots: MemorySlots,
    watch: Watch,
    /// Whether it stands in for the player when the game asks for a key.
    answers: bool,
}

impl<G: Game> Sandbox<G> {
    pub fn new(world: &World<G>, log: Log, slots: MemorySlots) -> Self {
        let mut world = world.clone();
        world.set_paused(false);
        Self { world, log, slots, watch: Watch::default(), answers: false }
    }

    /// Runs a command, or with `None` a tick, after which the invariants must hold.
    pub fn make_move(&mut self, command: Option<&Command>, maps: &mut Maps) -> Result<(), Failure> {
        match command {
            Some(command) => _ = self.log.run(&mut self.world, command),
            None => _ = self.log.tick(&mut self.world),
        }
        self.serve(maps);
        if command.is_some() {
            return Ok(());
        }
        if self.world.time().tick().is_multiple_of(DRAW_EVERY) {
            self.world.draw(&mut Frame::default());
        }
        self.watch.look(&self.world, self.log.end().has_saved()).map_err(Failure::Broken)
    }

    fn serve(&mut self, maps: &mut Maps) {
        for _ in 0..LONGEST_CHAIN {
            let requests: Vec<_> = self.world.requests().collect();
            if requests.is_empty() {
                return;
            }
            for request in requests {
                let loaded = match request {
                    Request::LoadLevel(path) => Loaded::Level(maps.get(&path)),
                    Request::Save(it) => Loaded::Save(self.slots.answer(Stamp::of::<G>(), &it)),
                    Request::Command(command) if self.answers => {
                        _ = Monkey::answer(&command).map(|it| self.log.run(&mut self.world, &it));
                        continue;
                    }
                    _ => continue,
                };
                _ = self.log.provide(&mut self.world, loaded);
            }
        }
    }

    /// Whether the player is in a screen that no monkey with these bindings gets out of.
    pub fn is_trapped(
        &self,
        bound: &[Command],
        Search(monkeys, seconds): Search,
        maps: &mut Maps,
    ) -> bool {
        let mut watch = Watch::default();
        _ = watch.look(&self.world, false);
        watch.confined_for() > 0
            && !(0..monkeys).any(|seed| {
                let mut trial = Self::new(&self.world, Log::default(), self.slots.clone());
                trial.answers = true;
                let mut monkey = Monkey::new::<G>(seed, bound.iter().cloned());
                (0..seconds * u64::from(self.world.time().rate())).any(|_| {
                    let commands: Vec<_> = monkey.act(&trial.world).collect();
                    for command in commands.iter().map(Some).chain([None]) {
                        _ = trial.make_move(command, maps);
                    }
                    trial.watch.confined_for() == 0
                })
            })
    }
}
