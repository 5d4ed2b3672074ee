//! `--monkey`.

use super::{Logic, Wait};
use crate::playback::{DRAW_EVERY, Failure, Sandbox, Search, catch, shrink};
use miniflow_core::command::Command;
use miniflow_core::frame::Frame;
use miniflow_core::replay::{Log, Monkey, Watch};
use miniflow_core::{Error, Game};
use std::path::PathBuf;

/// Seconds in screens after which a way out is searched for, and then again.
const LONG_STAY: u64 = 60;

/// A monkey that has begun to play, which it does once the script of `--exec` is done.
pub(super) struct Session<G: Game> {
    monkey: Monkey,
    watch: Watch,
    start: Sandbox<G>,
    /// Only here to keep their memory.
    commands: Vec<Command>,
    frame: Frame,
}

impl<G: Game> Session<G> {
    /// A run that is rewound to this tick or before needs a new session.
    pub(super) fn began_at(&self) -> u64 {
        self.start.log.end().tick()
    }
}

impl<G: Game> Logic<G> {
    /// As `try_tick`. A panic is written as a short replay before it goes on its way.
    pub(super) fn tick_with_monkey(&mut self, wait: &mut Wait) -> Result<bool, Error> {
        catch(false, || self.try_tick(wait)).unwrap_or_else(|(place, payload)| {
            if self.monkey.is_some() {
                log::error!("{}", self.write_failure(&Failure::Panic(place)));
                self.report_coverage();
            }
            std::panic::resume_unwind(payload)
        })
    }

    /// Runs the monkey's commands for the coming tick.
    pub(super) fn let_monkey_act(&mut self, wait: &mut Wait) -> Result<(), Error> {
        if !self.options.monkey || !self.scripts.is_done() || self.world.is_paused() {
            return Ok(());
        }
        if self.monkey.is_none() {
            let start = Sandbox::new(&self.world, self.journal.log.clone(), self.saves.in_memory());
            let monkey = Monkey::new::<G>(self.journal.seed(), self.settings.bound_commands());
            let (watch, commands, frame) = Default::default();
            self.monkey = Some(Session { monkey, watch, start, commands, frame });
        }
        let Some(session) = &mut self.monkey else { return Ok(()) };
        let mut commands = std::mem::take(&mut session.commands);
        commands.extend(session.monkey.act(&self.world));
        for command in commands.drain(..) {
            self.obey(&command, false, wait)?;
        }
        self.monkey.iter_mut().for_each(|it| it.commands = std::mem::take(&mut commands));
        Ok(())
    }

    /// Serves a command that the game has given. A monkey's choices in a menu must not end the run,
    /// stop its ticks, or change the window.
    pub(super) fn serve_for_monkey(&mut self, command: &Command) -> Result<(), Error> {
        match Monkey::answer(command) {
            Some(answer) => self.dispatch(&answer, false),
            None if command.name() == "list_settings" => self.dispatch(command, false),
            None => Ok(()),
        }
    }

    /// Checks the invariants after a tick.
    pub(super) fn let_monkey_look(&mut self) -> Result<(), Error> {
        let Some(Session { watch, frame, .. }) = &mut self.monkey else { return Ok(()) };
        if self.link.is_none() && self.world.time().tick().is_multiple_of(DRAW_EVERY) {
            self.world.draw(frame);
        }
        if let Err(rule) = watch.look(&self.world, self.journal.log.end().has_saved()) {
            return Err(self.write_failure(&Failure::Broken(rule)));
        }
        let (stay, long) = (watch.confined_for(), LONG_STAY * u64::from(self.world.time().rate()));
        match stay > 0 && stay.is_multiple_of(long) && self.is_trapped() {
            true => Err(self.write_failure(&Failure::Trapped)),
            false => Ok(()),
        }
    }

    /// A panic in the search is no trap, and is left for a run that has a log of it to find.
    pub(super) fn is_trapped(&mut self) -> bool {
        let sandbox = Sandbox::new(&self.world, Log::default(), self.saves.in_memory());
        let bound = self.settings.bound_commands();
        catch(false, || sandbox.is_trapped(&bound, Search::THOROUGH, &mut self.maps))
            .unwrap_or(false)
    }

    /// Writes a short replay of a failure, and says where.
    fn write_failure(&mut self, failure: &Failure) -> Error {
        let (seed, tick) = (self.journal.seed(), self.journal.log.end().tick());
        let found = format!("the monkey of seed {seed} has found at tick {tick} that {failure}");
        log::info!("{found}; shrinking");
        let hash = (!matches!(failure, Failure::Panic(_))).then(|| self.world.hash());
        _ = self.journal.close(hash, failure.ending()).inspect_err(|why| log::warn!("{why}"));
        self.journal.reports_panic = false;
        let (whole, bound) = (&self.journal.log, self.settings.bound_commands());
        let start = self.monkey.as_ref().map(|session| &session.start);
        let short = start.and_then(|start| shrink(start, whole, failure, &bound, &mut self.maps));
        let log = short.as_ref().unwrap_or(whole);
        let path = match &self.options.record {
            Some(recording) => recording.with_extension("short.replay"),
            None => PathBuf::from(format!("monkey-{seed}.replay")),
        };
        let (path, ticks, written) =
            (path.display(), log.end().tick(), self.journal.write(log, &path));
        Error::new(match written {
            Ok(()) => format!("{found}; to see it in {ticks} ticks: --replay {path}"),
            Err(why) => format!("{found}; no replay is written: {why}"),
        })
    }

    pub(super) fn report_coverage(&mut self) {
        if let Some(session) = self.monkey.take() {
            let ticks = self.journal.log.end().tick().saturating_sub(session.began_at());
            let seed = self.journal.seed();
            let report =
                format!("the monkey of seed {seed} played {ticks} ticks\n{}", session.watch);
            self.print(&report.trim_end().into());
        }
    }
}
