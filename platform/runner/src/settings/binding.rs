use miniflow_core::Error;
use miniflow_core::command::{Argument, Command};
use std::sync::Arc;

use crate::input::Key;

/// What a key does, parsed once. It is either commands, or a lone `axis NAME`, to which the key
/// adds its value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Binding(Arc<[Command]>);

impl Binding {
    pub fn new(key: Key, commands: Vec<Command>) -> Result<Self, Error> {
        let binding = Self(commands.into());
        if binding.0.is_empty() {
            return Err(Error::new(format_args!(
                "bind: no command; to free the key: unbind {key}"
            )));
        }
        if key.is_stick_axis() && binding.axis().is_none() {
            return Err(Error::new(format_args!(
                "{key} goes both ways, so it can only be bound to `axis NAME`; \
                 for a command, bind one direction, such as pad_left_stick_up"
            )));
        }
        binding.commands().iter().try_for_each(Command::check_usage)?;
        Ok(binding)
    }

    /// The axis that it steers, and for which player.
    pub fn axis(&self) -> Option<(&str, usize)> {
        let [only] = &*self.0 else { return None };
        let is_axis = only.name() == "axis" && only.argument(1).is_none();
        Some((only.argument(0).filter(|_| is_axis)?.as_str()?, only.player()))
    }

    pub fn as_written(&self) -> &[Command] {
        &self.0
    }

    /// What a press gives.
    pub fn commands(&self) -> &[Command] {
        if self.axis().is_some() { &[] } else { &self.0 }
    }

    /// The `bind` command that makes it, in the form that a person would write.
    pub fn to_command(&self, key: Key) -> Result<Command, Error> {
        let text = Command::join(&self.0);
        match self.0.len() {
            1 => format!("bind {key} {text}").parse(),
            _ => Command::new("bind", [Argument::Bare(&key.to_string()), Argument::Quoted(&text)]),
        }
    }
}
