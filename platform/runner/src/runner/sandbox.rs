//! A copy of a run to try things on.

use super::Runner;
use super::requests::{GameCommands, Serving};
use crate::loads::Saves;
use crate::{Answer, Request};
use miniflow_core::command::Command;
use miniflow_core::frame::Frame;
use miniflow_core::replay::{Ending, Log, Watch};
use std::fmt;
use std::sync::Arc;

/// With no window a monkey's world is still drawn, once in this many ticks, as drawing may panic.
pub(crate) const DRAW_EVERY: u64 = 25;

/// What a monkey has found.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Failure {
    /// This invariant does not hold.
    Broken(String),
    /// A save does not come back after a restart, in this way.
    Lost(String),
    Trapped,
    /// At this place in the source.
    Panic(String),
}

impl Failure {
    pub fn ending(&self) -> Ending {
        match self {
            Self::Broken(rule) | Self::Lost(rule) => Ending::Broken(rule.clone()),
            Self::Trapped => Ending::Trapped,
            Self::Panic(_) => Ending::Panic,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Broken(rule) => write!(f, "an invariant is broken: {rule}"),
            Self::Lost(how) => write!(f, "a save made here does not come back: {how}"),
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

/// A runner with saves and a log of its own, and its own host. It plays no sound and writes no file.
pub(super) struct Sandbox {
    runner: Runner,
    watch: Watch,
}

impl Clone for Sandbox {
    fn clone(&self) -> Self {
        Self { watch: self.watch.clone(), ..Self::new(&self.runner, self.log().clone()) }
    }
}

impl Sandbox {
    pub fn new(of: &Runner, log: Log) -> Self {
        let saves =
            Saves::new(of.run.game.stamp, Some(of.saves.memory.clone().unwrap_or_default()));
        let (journal, settings) = (of.journal.fork(log), of.input.settings.clone());
        let mut runner =
            Runner::assemble(Arc::clone(&of.run), of.world.snapshot(), journal, settings, saves);
        runner.world.set_paused(false);
        runner.serving = Serving::new(GameCommands::Ignore, false);
        runner.serving.is_quiet = true;
        Self { runner, watch: Watch::default() }
    }

    pub fn log(&self) -> &Log {
        &self.runner.journal.log
    }

    pub fn draw(&mut self) {
        self.runner.world.draw(&mut Frame::default());
    }

    pub fn try_restart(&self) -> Result<bool, Failure> {
        self.runner.try_restart()
    }

    /// The log, ended as this failure's.
    pub fn close(self, failure: &Failure) -> Log {
        let Runner { world, mut journal, .. } = self.runner;
        journal
            .close((!matches!(failure, Failure::Panic(_))).then(|| world.hash()), failure.ending());
        journal.log
    }

    /// Runs a command, or with `None` a tick, after which the invariants must hold.
    pub fn make_move(&mut self, command: Option<&Command>) -> Result<(), Failure> {
        let runner = &mut self.runner;
        match command {
            Some(command) => _ = runner.run_logged(command),
            None => _ = runner.tick_world(),
        }
        while runner.serve() == Ok(false) {
            while let Some(request) = runner.next_request() {
                if let Request::LoadLevel { path, .. } = request {
                    _ = runner.answer(Answer::Level(runner.run.map(&path)));
                }
            }
        }
        if command.is_some() {
            return Ok(());
        }
        if runner.tick_count().is_multiple_of(DRAW_EVERY) {
            self.draw();
        }
        let has_saved = self.log().end().has_saved();
        self.runner.world.check_invariants(&mut self.watch, has_saved).map_err(Failure::Broken)
    }

    /// Whether the player is in a screen that no monkey with the player's bindings gets out of.
    pub fn is_trapped(&self, Search(monkeys, seconds): Search) -> bool {
        let (world, mut watch) = (&self.runner.world, Watch::default());
        _ = world.check_invariants(&mut watch, false);
        watch.confined_for() > 0
            && !(0..monkeys).any(|seed| {
                let mut trial = Self::new(&self.runner, Log::default());
                trial.runner.serving.game_commands = GameCommands::AnswerForMonkey;
                let mut monkey = world.new_monkey(seed, self.runner.settings().bound_commands());
                (0..seconds * u64::from(world.time().rate())).any(|_| {
                    let mut commands = Vec::new();
                    trial.runner.world.ask_monkey(&mut monkey, &mut commands);
                    for command in commands.iter().map(Some).chain([None]) {
                        _ = trial.make_move(command);
                    }
                    trial.watch.confined_for() == 0
                })
            })
    }
}
