//! Validates the names, paths and commands in a condition.

use super::SEEN;
use crate::command::Command;
use crate::condition::{Condition, Effect, Variable};
use crate::{Error, Name};
use miniflow_level::files::resolve_path;

/// The node that a file's name alone stands for.
const START: &str = "start";

/// Fails if a condition names a command that the game lacks, or a node that `find_node` refuses.
pub(crate) fn check_condition(
    condition: &Condition,
    check_command: fn(&Command) -> Result<(), Error>,
    find_node: impl Fn(&str) -> Result<(), Error>,
) -> Result<(), Error> {
    for variable in condition.reads() {
        if let Variable::Global(name) = variable {
            name.strip_prefix(SEEN).map_or(Ok(()), &find_node)?;
        }
    }
    condition.all_effects().try_for_each(|effect| match effect {
        Effect::SetTile(_) => Err(Error::new("set_tile works only in a map")),
        Effect::Run(command) if command.name() == "talk" => find_node(&full_name(command.text(0)?)),
        Effect::Run(command)
            if command.name() == "level" && is_outside(&resolve_path("", command.text(0)?)) =>
        {
            Err(Error::new(
                "this map is outside the game's data; write a path such as levels/inn.tmj",
            ))
        }
        Effect::Run(command) => check_command(command),
        _ => Ok(()),
    })
}

/// Whether a resolved path leaves the game's data.
pub(crate) fn is_outside(path: &str) -> bool {
    path.starts_with('/') || path.starts_with("../") || path.get(1..3) == Some(":/")
}

/// A dialogue node's name with its file, such as `smith.start` for `smith`.
pub(crate) fn full_name(name: &str) -> Name {
    if name.contains('.') { name.into() } else { Name::concat(&[name, ".", START]) }
}
