//! `--monkey`.

use super::Runner;
use super::requests::GameCommands;
use super::sandbox::{DRAW_EVERY, Failure, Sandbox, Search};
use super::shrink::shrink;
use crate::panics::catch;
use crate::{Finding, HAS_TOOLS, Step};
use miniflow_core::command::Command;
use miniflow_core::frame::Frame;
use miniflow_core::replay::{Log, Monkey, Watch};
use miniflow_core::{Data, Error};

/// Seconds in screens after which a way out is searched for, and then again.
const LONG_STAY: u64 = 60;
/// Ticks between two tries of saving, restarting and loading, on average.
const RESTART_EVERY: u64 = 300;

/// A monkey that has begun to play, which it does once the script of `--exec` is done.
pub(super) struct Session {
    monkey: Monkey,
    watch: Watch,
    start: Sandbox,
    /// Those still to run before the coming tick, the next one last.
    pub commands: Vec<Command>,
    /// Only here to keep its memory.
    frame: Frame,
    /// A game that has shown no sign of saving is not made to.
    saves: bool,
}

impl Session {
    /// A run that is rewound to this tick or before needs a new session.
    pub fn began_at(&self) -> u64 {
        self.start.log().end().tick()
    }
}

impl Runner {
    /// A panic is made into a short replay before the host lets it go on its way.
    pub(super) fn step_with_monkey(&mut self) -> Result<Step, Error> {
        catch(false, || self.advance()).unwrap_or_else(|(place, payload)| {
            if self.monkey.is_none() {
                std::panic::resume_unwind(payload)
            }
            let mut finding = self.make_finding(&Failure::Panic(place));
            finding.panic = Some(payload);
            self.report_coverage();
            Ok(Step::Found(finding))
        })
    }

    /// Gets the monkey's commands for the coming tick.
    pub(super) fn ask_monkey(&mut self) {
        if !HAS_TOOLS
            || !self.run.options.monkey
            || !self.scripts.is_done()
            || self.world.is_paused()
        {
            return;
        }
        if self.monkey.is_none() {
            let start = Sandbox::new(self, self.journal.log.clone());
            let bound = self.input.settings.bound_commands();
            let monkey = self.world.new_monkey(self.journal.seed(), bound);
            let (watch, commands, frame) = Default::default();
            let saves = self.run.game.has_saved_fields;
            self.monkey = Some(Box::new(Session { monkey, watch, start, commands, frame, saves }));
            self.serving.game_commands = GameCommands::AnswerForMonkey;
        }
        if let Some(session) = &mut self.monkey {
            self.world.ask_monkey(&mut session.monkey, &mut session.commands);
            session.commands.reverse();
        }
    }

    pub(super) fn answer_for_monkey(&mut self, command: &Command) -> Result<(), Error> {
        match Monkey::answer(command) {
            Some(answer) => self.dispatch(&answer, false),
            None if command.name() == "list_settings" => self.dispatch(command, false),
            None => Ok(()),
        }
    }

    /// Checks the invariants after a tick.
    pub(super) fn check_for_monkey(&mut self) -> Option<Box<Finding>> {
        if !HAS_TOOLS {
            return None;
        }
        let Session { watch, frame, saves, .. } = &mut **self.monkey.as_mut()?;
        if self.run.options.headless && self.world.time().tick().is_multiple_of(DRAW_EVERY) {
            self.world.draw(frame);
        }
        if let Err(rule) = self.world.check_invariants(watch, self.journal.log.end().has_saved()) {
            return Some(self.make_finding(&Failure::Broken(rule)));
        }
        let (stay, long) = (watch.confined_for(), LONG_STAY * u64::from(self.world.time().rate()));
        *saves |= self.journal.log.end().has_saved();
        let chance = (self.journal.seed(), self.world.time().tick()).state_hash();
        if *saves && chance.is_multiple_of(RESTART_EVERY) {
            match self.try_restart() {
                Ok(true) => self.monkey.as_mut()?.watch.reach("restart", "loaded"),
                Ok(false) => self.monkey.as_mut()?.watch.expect("restart", "loaded"),
                Err(failure) => return Some(self.make_finding(&failure)),
            }
        }
        (stay > 0 && stay.is_multiple_of(long) && self.is_trapped())
            .then(|| self.make_finding(&Failure::Trapped))
    }

    /// Saves a copy of the world, and loads that in a game that has just started. Says whether the
    /// game would save.
    pub(super) fn try_restart(&self) -> Result<bool, Failure> {
        let result = catch(true, || self.world.try_restart(&|path| self.run.map(path)));
        result
            .unwrap_or_else(|(place, _)| Err(format!("the game panics at {place}")))
            .map_err(Failure::Lost)
    }

    /// A panic in the search is no trap, and is left for a run that has a log of it to find.
    pub(super) fn is_trapped(&mut self) -> bool {
        let sandbox = Sandbox::new(self, Log::default());
        catch(false, || sandbox.is_trapped(Search::THOROUGH)).unwrap_or(false)
    }

    fn make_finding(&mut self, failure: &Failure) -> Box<Finding> {
        let (seed, tick) = (self.journal.seed(), self.journal.last_tick());
        let description =
            format!("the monkey of seed {seed} has found at tick {tick} that {failure}");
        log::info!("{description}; shrinking");
        let hash = (!matches!(failure, Failure::Panic(_))).then(|| self.world.hash());
        self.journal.close(hash, failure.ending());
        self.journal.reports_panic = false;
        let (whole, start) = (&self.journal.log, self.monkey.as_ref().map(|it| &it.start));
        let short = start.and_then(|start| shrink(start, whole, failure, self.run.stopwatch));
        let log = short.as_ref().unwrap_or(whole);
        let path = match &self.run.options.record {
            Some(recording) => recording.with_extension("short.replay"),
            None => format!("monkey-{seed}.replay").into(),
        };
        let (replay, ticks) = (self.journal.to_file(log), log.end().tick());
        Box::new(Finding { path, replay, panic: None, description, ticks })
    }

    pub(super) fn report_coverage(&mut self) {
        if HAS_TOOLS && let Some(session) = self.monkey.take() {
            let ticks = self.journal.last_tick().saturating_sub(session.began_at());
            let seed = self.journal.seed();
            let report =
                format!("the monkey of seed {seed} played {ticks} ticks\n{}", session.watch);
            self.print(report.trim_end().into());
        }
    }
}
