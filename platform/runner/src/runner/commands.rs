//! Runs the commands of scripts and devices.

use super::Runner;
use super::requests::Origin;
use crate::Request;
use crate::tools::{Tone, note};
use miniflow_core::command::{Argument, Command, Kind};
use miniflow_core::replay::Log;
use miniflow_core::{Error, Value};
use std::collections::BTreeSet;

impl Runner {
    /// Runs a command now, for a program that owns the loop. In a replay the recorded one runs in
    /// its place.
    pub fn command(&mut self, command: &Command) -> Result<(), Error> {
        if self.journal.is_replaying() && Log::keeps(command) {
            return Ok(());
        }
        self.dispatch(command, false)
    }

    pub(super) fn run_script_line(&mut self, command: &Command) -> Result<(), Error> {
        if let Err(error) = self.check_action(command).and_then(|()| self.run_typed(command, true))
        {
            return self.scripts.fail(error);
        }
        let is_save = matches!(command.name(), "save" | "load");
        self.serving.begin(if is_save { Origin::ScriptedSave } else { Origin::Script });
        Ok(())
    }

    /// For a command of a device, the console or the monkey.
    pub(super) fn run_or_warn(&mut self, command: &Command) {
        self.run_typed(command, false).unwrap_or_else(|error| self.serving.warn(error));
    }

    /// Runs a command from outside the game, which may not be allowed to cheat.
    fn run_typed(&mut self, command: &Command, is_scripted: bool) -> Result<(), Error> {
        if !self.run.game.config.cheats && self.world.is_cheat(command.name()) {
            return Err(Error::new(format_args!(
                "{}: cheats are off in this game",
                command.name()
            )));
        }
        self.dispatch(command, is_scripted)
    }

    pub(super) fn dispatch(&mut self, command: &Command, is_scripted: bool) -> Result<(), Error> {
        match command.kind() {
            Kind::Game if command.name() == "why" && !self.world.has_own_command("why") => {
                if crate::HAS_TOOLS {
                    self.why(command)
                } else {
                    Err(crate::needs_tools("why"))
                }
            }
            Kind::Platform => self.run_platform_command(command, is_scripted),
            _ => self.run_in_world(command),
        }
    }

    /// The only way for a command into the world.
    fn run_in_world(&mut self, command: &Command) -> Result<(), Error> {
        log::trace!("tick {}: {command}", self.tick_count());
        self.frames.is_outdated |= command.kind() != Kind::Input;
        self.run_logged(command)?.into_iter().for_each(|answer| self.print(answer));
        Ok(())
    }

    pub(super) fn print(&mut self, answer: Value) {
        if !self.serving.is_quiet {
            note(Tone::Answer, &answer);
            self.outbox.push_back(Request::Print(answer));
        }
    }

    /// Nothing else runs until the host has answered.
    pub(super) fn request_file(&mut self, request: Request, is_scripted: bool) {
        self.serving.files.push_back(is_scripted);
        self.outbox.push_back(request);
    }

    fn run_platform_command(&mut self, command: &Command, is_scripted: bool) -> Result<(), Error> {
        command.check_usage()?;
        match command.name() {
            "wait" if is_scripted => {
                self.scripts.wait_until(self.tick_count().saturating_add(command.count(0)?));
            }
            "wait" => return Err(Error::new("wait works only in a script")),
            "exec" => {
                let (path, caller) = (command.text(0)?.replace('\\', "/"), self.scripts.current());
                self.request_file(Request::ReadScript { path: path.into(), caller }, is_scripted);
            }
            "quit" => self.quit(),
            "screenshot" => {
                let request = self.screenshot(command.text(0)?.into(), is_scripted);
                self.request_file(request, is_scripted);
            }
            "export_strings" => {
                let text = self.world.content().export_strings(command.text(0)?, command.text(1)?);
                self.request_file(Request::WriteText(command.text(1)?.into(), text), is_scripted);
            }
            "debug" if !crate::HAS_TOOLS => return Err(crate::needs_tools("debug")),
            "debug" => {
                let (meters, is_toggle) = (&mut self.tools.meters, command.argument(0).is_none());
                meters.is_shown = if is_toggle { !meters.is_shown } else { command.switch(0)? };
                self.frames.is_outdated = true;
            }
            "rewind" => self.seek(self.tick_count().saturating_sub(command.count(0)?))?,
            "seek" if self.journal.is_replaying() => self.seek(command.count(0)?)?,
            "seek" => {
                return Err(Error::new("seek works only in a replay; rewind goes back in a game"));
            }
            "capture_key" => self.input.is_capturing = true,
            "list_settings" => {
                for setting in
                    [self.input.settings.to_commands(), self.input.label_commands()].concat()
                {
                    let words =
                        std::iter::once(Argument::Bare(setting.name())).chain(setting.arguments());
                    self.run_in_world(&Command::new("reply", words)?)?;
                }
                // A headless run is the same everywhere.
                if cfg!(target_family = "wasm") && !self.run.options.headless {
                    self.run_in_world(&Command::new("reply", [Argument::Bare("in_page")])?)?;
                }
            }
            _ => self.change_setting(command)?,
        }
        Ok(())
    }

    fn change_setting(&mut self, command: &Command) -> Result<(), Error> {
        let stored = self.input.settings.apply(command)?;
        self.outbox.push_back(Request::Configure(Box::new(self.input.settings.clone()), stored));
        self.input.send_prompts();
        // A settings screen cannot know what a key that toggles has done.
        if command.name() == "fullscreen" && command.argument(0).is_none() {
            let state = if self.input.settings.fullscreen { "on" } else { "off" };
            self.run_in_world(&Command::new("reply", ["fullscreen", state].map(Argument::Bare))?)?;
        }
        Ok(())
    }

    /// Any name can be an action, so only the bindings can tell that `+rigth` is a slip.
    fn check_action(&self, command: &Command) -> Result<(), Error> {
        let actions = || self.input.settings.actions();
        match command.action() {
            Some((action, _)) if !actions().any(|known| known == action) => {
                let known: BTreeSet<_> = miniflow_core::sort::inserted(actions());
                Err(Error::unknown("action", action, known))
            }
            _ => Ok(()),
        }
    }
}
