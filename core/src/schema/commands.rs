//! What generated code needs to call a game's own commands.

use super::Schema;
use crate::command::{BUILTINS, Builtin, Command};
use crate::{Data, Error, Value};

/// The engine's commands that give way to a game's own of the same name. They are newer than some
/// games, which must go on compiling.
const DEFAULTS: &[Builtin] = &[
    Builtin::of_game(
        "effect",
        "NAME [WORDS]...",
        "Turns a screen effect on, with its parameters; none turns all off",
        false,
    ),
    Builtin::of_game(
        "why",
        "VAR [go]",
        "Says what last changed a variable, or spawned or removed an entity; go goes to that tick",
        true,
    ),
];

/// The engine's commands, and then the game's own.
pub fn all_commands<G: Schema>() -> impl Iterator<Item = &'static Builtin> {
    BUILTINS.iter().chain(DEFAULTS.iter().filter(|it| is_default::<G>(it.name))).chain(G::COMMANDS)
}

/// Whether the engine runs a command that the game could have replaced.
pub fn is_default<G: Schema>(name: &str) -> bool {
    DEFAULTS.iter().any(|it| it.name == name) && G::COMMANDS.iter().all(|own| own.name != name)
}

pub const fn command_info(
    name: &'static str,
    arguments: &'static str,
    help: &'static str,
    cheat: bool,
) -> Builtin {
    Builtin::of_game(name, arguments, help, cheat)
}

pub const fn is_builtin(name: &str) -> bool {
    let mut index = 0;
    while index < BUILTINS.len() && !BUILTINS[index].name.eq_ignore_ascii_case(name) {
        index += 1;
    }
    index < BUILTINS.len()
}

/// An argument as any type. One that is left out is null.
pub fn argument<T: Data>(command: &Command, index: usize) -> Result<T, Error> {
    let value = match command.argument(index) {
        // Text keeps its spelling, where `007` as a value would lose it.
        Some(word) if T::kind() == crate::data::Kind::Text && word.as_str().is_some() => {
            command.text(index)?.into()
        }
        Some(word) => word.value(),
        None => Value::Null,
    };
    T::from_value(&value).map_err(|error| {
        Error::new(format_args!("{}: argument {}: {error}", command.name(), index + 1))
    })
}

/// Tells a command's runner to read its arguments and do nothing.
pub trait DryRun {
    fn is_dry_run(&self) -> bool;
}

impl<G: Schema> DryRun for crate::Cx<'_, G> {
    fn is_dry_run(&self) -> bool {
        self.shared.is_dry_run
    }
}

pub fn unknown_command<G: Schema>(name: &str) -> Error {
    Error::unknown("command", name, all_commands::<G>().map(|known| known.name))
}

#[diagnostic::on_unimplemented(message = "a command returns nothing or `Result<(), Error>`")]
pub trait Outcome {
    fn into_result(self) -> Result<(), Error>;
}

impl Outcome for () {
    fn into_result(self) -> Result<(), Error> {
        Ok(())
    }
}

impl Outcome for Result<(), Error> {
    fn into_result(self) -> Self {
        self
    }
}
