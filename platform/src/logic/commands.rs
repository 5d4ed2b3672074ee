//! Runs the commands of scripts and devices.

use super::{Logic, Wait};
use crate::assets::Job;
use crate::files::{io_error, write_atomically};
use crate::window::Notice;
use miniflow_core::command::{Argument, Command, Kind};
use miniflow_core::replay::Log;
use miniflow_core::{Error, Game, Value, World};
use std::io::Write;
use std::path::Path;

impl<G: Game> Logic<G> {
    /// Runs the lines that are due.
    pub(super) fn run_scripts(&mut self, wait: &mut Wait) -> Result<(), Error> {
        while !self.status.is_ending()
            && let Some(command) = self.scripts.next(self.world.time().tick())
        {
            let result = self.check_action(&command).and_then(|()| self.obey(&command, true, wait));
            match result.map_err(|error| self.scripts.blame(error)) {
                Err(error) if !self.is_strict => {
                    log::warn!("{error}");
                    self.scripts = Default::default();
                }
                result => result?,
            }
        }
        self.is_strict &= !self.scripts.is_done();
        Ok(())
    }

    /// Runs a command from outside the world, and all that follows from it before the next tick.
    /// Unless it `must_succeed`, a failure is a warning.
    pub(super) fn obey(
        &mut self,
        command: &Command,
        must_succeed: bool,
        wait: &mut Wait,
    ) -> Result<(), Error> {
        let is_cheat = || World::<G>::commands().any(|it| it.cheat && it.name == command.name());
        let result = match !G::CONFIG.cheats && is_cheat() {
            true => {
                Err(Error::new(format_args!("{}: cheats are off in this game", command.name())))
            }
            false => self.dispatch(command, must_succeed),
        };
        excuse(result, must_succeed)?;
        self.saves.is_scripted = must_succeed && matches!(command.name(), "save" | "load");
        self.settle(must_succeed, wait)
    }

    /// Runs a command from the `main` that owns the loop.
    pub fn run_for_owner(&mut self, command: &Command) -> Result<(), Error> {
        if self.journal.is_replaying() && Log::keeps(command) {
            return Ok(());
        }
        self.dispatch(command, false)
    }

    pub(super) fn dispatch(&mut self, command: &Command, must_succeed: bool) -> Result<(), Error> {
        match command.kind() {
            Kind::Platform => self.run_here(command, must_succeed),
            _ => self.enter(command),
        }
    }

    /// The only way for a command into the world.
    fn enter(&mut self, command: &Command) -> Result<(), Error> {
        log::trace!("tick {}: {command}", self.world.time().tick());
        self.is_still_shown &= command.kind() == Kind::Input;
        self.run_logged(command)?.inspect(|answer| self.print(answer));
        Ok(())
    }

    pub(super) fn print(&self, answer: &Value) {
        crate::tools::note(crate::tools::Tone::Answer, answer);
        let line = format!("{answer}\n");
        _ = match self.options.state_goes_to_stdout() {
            true => std::io::stderr().write_all(line.as_bytes()),
            false => std::io::stdout().write_all(line.as_bytes()),
        };
    }

    /// Runs a command that is not the simulation's. Only a script's `must_succeed`.
    fn run_here(&mut self, command: &Command, must_succeed: bool) -> Result<(), Error> {
        command.check_usage()?;
        match command.name() {
            "wait" if must_succeed => {
                self.scripts.wait_until(self.world.time().tick().saturating_add(command.count(0)?));
            }
            "wait" => return Err(Error::new("wait works only in a script")),
            "exec" => self.scripts.call(Path::new(&command.text(0)?.replace('\\', "/")))?,
            "quit" => self.status.end(),
            "screenshot" => self.screenshot(Path::new(command.text(0)?), must_succeed)?,
            "export_strings" => {
                let text = self.world.content().strings.export(command.text(0)?);
                let write = |file: &mut std::io::BufWriter<_>| {
                    file.write_all(text.as_bytes()).map_err(io_error)
                };
                write_atomically(Path::new(command.text(1)?), write)?;
            }
            "debug" => {
                let is_toggle = command.argument(0).is_none();
                self.meters.is_shown =
                    if is_toggle { !self.meters.is_shown } else { command.switch(0)? };
                self.is_still_shown = false;
            }
            "rewind" => self.seek(self.world.time().tick().saturating_sub(command.count(0)?))?,
            "seek" if self.journal.is_replaying() => self.seek(command.count(0)?)?,
            "seek" => {
                return Err(Error::new("seek works only in a replay; rewind goes back in a game"));
            }
            "capture_key" => self.notify(Notice::CaptureKey),
            "list_settings" => {
                for setting in self.settings.to_commands() {
                    let words =
                        std::iter::once(Argument::Bare(setting.name())).chain(setting.arguments());
                    self.enter(&Command::new("reply", words)?)?;
                }
            }
            _ => {
                let stored = self.settings.apply(command)?;
                _ = self.loader.jobs.send(Job::Settings(vec![stored]));
                self.notify(Notice::Settings(self.settings.clone()));
                // A settings screen cannot know what a key that toggles has done.
                if command.name() == "fullscreen" && command.argument(0).is_none() {
                    let state = if self.settings.fullscreen { "on" } else { "off" };
                    self.enter(&Command::new("reply", ["fullscreen", state].map(Argument::Bare))?)?;
                }
            }
        }
        Ok(())
    }

    fn notify(&self, notice: Notice) {
        if let Some(link) = &self.link {
            _ = link.notices.send(notice);
        }
    }

    /// Any name can be an action, so only the bindings can tell that `+rigth` is a slip.
    fn check_action(&self, command: &Command) -> Result<(), Error> {
        match command.action() {
            Some((action, _)) if !self.settings.actions().any(|known| known == action) => {
                let known: std::collections::BTreeSet<_> =
                    miniflow_core::sort::inserted(self.settings.actions());
                Err(Error::unknown("action", action, known))
            }
            _ => Ok(()),
        }
    }
}

/// Turns a failure into a warning, unless the thing must succeed.
pub(super) fn excuse(result: Result<(), Error>, must_succeed: bool) -> Result<(), Error> {
    match result {
        Err(error) if !must_succeed => log::warn!("{error}"),
        result => result?,
    }
    Ok(())
}
