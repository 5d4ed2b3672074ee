//! The player's options.
//!
//! The platform keeps them as `setting NAME 1`, and gives them back as input, so a recording holds
//! them. They are in no save.

use crate::Cx;
use miniflow_core::command::{Argument, Command};
use miniflow_core::prelude::*;

/// The switches under Settings.
#[derive(Clone, Copy, Data)]
pub struct Options {
    /// Fights are gentler.
    pub easy_mode: bool,
    /// A well-timed press strengthens a blow or a guard.
    pub timed_presses: bool,
    /// Windows use the large font.
    pub large_text: bool,
    /// The screen may shake and flash.
    pub shakes: bool,
    /// Wren runs without a button held.
    pub always_run: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            easy_mode: false,
            timed_presses: true,
            large_text: false,
            shakes: true,
            always_run: false,
        }
    }
}

impl Options {
    /// Each with its name in the settings file.
    pub fn switches(&mut self) -> [(&'static str, &mut bool); 5] {
        [
            ("easy_mode", &mut self.easy_mode),
            ("timed_presses", &mut self.timed_presses),
            ("always_run", &mut self.always_run),
            ("large_text", &mut self.large_text),
            ("shakes", &mut self.shakes),
        ]
    }

    /// The value of a variable such as `options.easy_mode`.
    pub fn lookup(mut self, variable: &str) -> Option<bool> {
        self.switch(variable.strip_prefix("options.")?).copied()
    }

    fn switch(&mut self, name: &str) -> Option<&mut bool> {
        self.switches().into_iter().find(|it| it.0 == name).map(|it| it.1)
    }
}

/// Asks the platform for those that it has kept.
pub fn request(cx: &mut Cx) {
    if let Ok(command) = Command::new("list_settings", []) {
        cx.run(command);
    }
}

pub fn read_replies(cx: &mut Cx) {
    let mut options = cx.state.options;
    let mut mistake = None;
    for reply in cx.input.replies().filter(|reply| reply.name() == "setting") {
        if let Some(switch) = options.switch(reply.text(0).unwrap_or_default()) {
            match reply.switch(1) {
                Ok(is_on) => *switch = is_on,
                Err(error) => mistake = Some(error),
            }
        }
    }
    cx.state.options = options;
    mistake.into_iter().for_each(|error| cx.warn(error));
}

/// Sets one of the player's options, and keeps it between runs: `option easy_mode true`.
#[command]
pub fn option(cx: &mut Cx, name: Name, is_on: bool) -> Result<(), Error> {
    let names = cx.state.options.switches().map(|it| it.0);
    let unknown = || Error::unknown("option", &name, names);
    *cx.state.options.switch(&name).ok_or_else(unknown)? = is_on;
    let value = if is_on { "on" } else { "off" };
    cx.run(Command::new("setting", [&*name, value].map(Argument::Bare))?);
    Ok(())
}
