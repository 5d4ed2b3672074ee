//! Runs commands.

use super::{Cause, Simulation, World};
use crate::command::{Builtin, Command, Kind};
use crate::scene::{SceneChange, Source};
use crate::schema::{is_default, unknown_command};
use crate::{Cx, Error, Game, Map, Request, Value};
use alloc::{format, string::String, vec::Vec};
use core::ops::RangeInclusive;

/// Slower looks stopped, and faster is more than any machine keeps up with.
const TIMESCALES: RangeInclusive<f32> = 0.01..=1000.0;

type Answer = Result<Option<Value>, Error>;

impl<G: Game> World<G> {
    /// Runs a command now, between two ticks, and gives its answer if it has one.
    /// One that is the platform's to run becomes a [`Request::Command`].
    pub fn run(&mut self, command: &Command) -> Result<Option<Value>, Error> {
        let answer = self.interpret(command);
        self.sim.apply_deferred();
        answer
    }

    pub(super) fn interpret(&mut self, command: &Command) -> Answer {
        let (controls, has_argument) = (&mut self.controls, command.argument(0).is_some());
        match command.name() {
            "pause" | "step" | "timescale" => command.check_usage()?,
            _ => return self.sim.interpret(command),
        }
        match command.name() {
            "pause" => {
                controls.paused = if has_argument { command.switch(0)? } else { !controls.paused };
                controls.steps = 0;
            }
            "step" => {
                let ticks = if has_argument { command.count(0)? } else { 1 };
                (controls.paused, controls.steps) = (true, controls.steps.saturating_add(ticks));
            }
            _ => controls.timescale = command.number_in(0, TIMESCALES)?,
        }
        Ok(None)
    }
}

impl<G: Game> Simulation<G> {
    pub(super) fn interpret(&mut self, command: &Command) -> Answer {
        if self.input.apply(command)? {
            return Ok(None);
        }
        command.check_usage()?;
        let answer = self.cx().interpret(command);
        self.settle();
        answer
    }

    /// Passes on what came of a command that nobody is waiting for.
    pub(super) fn answer(&mut self, answer: Answer) {
        let request =
            answer.map_or_else(|error| Some(Request::Warning(error)), |it| it.map(Request::Print));
        self.shared.requests.extend(request);
    }
}

impl<G: Game> Cx<'_, G> {
    pub(crate) fn interpret(&mut self, command: &Command) -> Answer {
        self.begin_cause(|_| Cause::Command(command.clone().into(), Vec::new()));
        let answer = self.carry_out(command);
        self.end_cause();
        answer
    }

    fn carry_out(&mut self, command: &Command) -> Answer {
        match command.name() {
            "get" => return self.read(command.text(0)?, None).map(Some),
            "help" => return help::<G>(command).map(|text| Some(text.into())),
            "expect" => self.expect(command)?,
            "talk" | "answer" | "language" | "text_speed" | "save" | "load" => {
                self.story_command(command)?
            }
            "effect" if is_default::<G>("effect") => self.effect_command(command)?,
            "set" => self.write(command.text(0)?, None, command.value(1)?)?,
            "spawn" => drop(self.spawn_named(command.text(0)?, command.point(1)?)?),
            "level" => {
                let spot = command.argument(1).map_or(Ok(""), |_| command.text(1))?;
                let map = Map::new(command.text(0)?).at(spot);
                // The maps beside a foreign one are foreign too.
                let foreign = self.storage.map.source().is_some_and(|it| it.foreign)
                    && crate::source::is_outside(&map.path);
                self.switch_scene(Map { foreign, needs_player: true, ..map });
            }
            "scene" => {
                let name = command.text(0)?;
                let scene =
                    G::scene_named(name).ok_or_else(|| Error::unknown("scene", name, G::SCENES))?;
                self.shared
                    .pending
                    .scene_changes
                    .push_back(SceneChange { to: Source::Code(scene), covers: false });
            }
            // The host runs these, and pushes those that steer time back in.
            name if command.kind() != Kind::Game || is_default::<G>(name) => {
                self.shared.requests.push(Request::Command(command.clone()))
            }
            name => {
                let own = G::COMMANDS.iter().find(|own| own.name == name);
                command
                    .check_count(own.ok_or_else(|| unknown_command::<G>(name))?.argument_count())?;
                G::command(command, self)?;
            }
        }
        Ok(None)
    }

    fn expect(&self, command: &Command) -> Result<(), Error> {
        let (variable, op, wanted) = (command.text(0)?, command.op(1)?, command.value(2)?);
        match self.read(variable, None)? {
            found if op.holds(&found, &wanted) => Ok(()),
            found => Err(Error::new(format_args!(
                "expected {variable} {op} {wanted}, but it is {found}"
            ))),
        }
    }
}

fn help<G: Game>(command: &Command) -> Result<String, Error> {
    let line = |it: &Builtin| format!("{:<28}{}", format!("{it} "), it.help);
    if command.argument(0).is_none() {
        return Ok(World::<G>::commands().map(line).collect::<Vec<_>>().join("\n"));
    }
    let name = command.text(0)?;
    World::<G>::commands()
        .find(|it| it.name == name)
        .map(line)
        .ok_or_else(|| unknown_command::<G>(name))
}
