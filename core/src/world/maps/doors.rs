//! The commands that a map gives, and where its doors lead.

use crate::Error;
use crate::command::{Argument, Command};
use crate::content::resolve_path;
use crate::schema::{Schema, table_named, unknown_command};
use crate::source::is_outside;
use alloc::{format, string::String, vec::Vec};

const MAP_ENDINGS: [&str; 4] = [".tmj", ".tmx", ".json", ".xml"];
/// The folders of a game's data. A path that starts with one is from the data's root.
const DATA_FOLDERS: [&str; 2] = ["levels/", "assets/"];

/// Of any of the engine's commands.
const MAX_ARGUMENTS: usize = 3;

/// A command as the map at `from` means it, if the game has it and content may give it.
pub(super) fn from_map<G: Schema>(command: &Command, from: &str) -> Result<Command, Error> {
    let command = match command.name() {
        "level" => {
            let words: Vec<_> = command.arguments().filter_map(Argument::as_str).collect();
            let end = words.iter().position(|word| ending(word).is_some()).unwrap_or(0);
            let (path, spot) = words.split_at_checked(end + 1).ok_or_else(no_map)?;
            door(&destination(&path.join(" "), from)?, &spot.join(" "))?
        }
        _ => command.clone(),
    };
    check_command::<G>(&command)?;
    Ok(command)
}

/// Fails unless the game has a command, with so many arguments, and content may give it.
pub(crate) fn check_command<G: Schema>(command: &Command) -> Result<(), Error> {
    command.check_for_content()?;
    match (command.name(), command.builtin()) {
        ("spawn", _) => table_named::<G>(command.text(0)?).and(command.point(1)).map(drop),
        ("scene", _) => {
            let name = command.text(0)?;
            G::scene_named(name).map(drop).ok_or_else(|| Error::unknown("scene", name, G::SCENES))
        }
        (_, Some(_)) => Ok(()),
        (name, None) if crate::schema::is_default::<G>(name) => command.check_count(1..=usize::MAX),
        (name, None) => {
            let own = G::COMMANDS.iter().find(|own| own.name == name);
            command.check_count(own.ok_or_else(|| unknown_command::<G>(name))?.argument_count())
        }
    }
}

/// Whether a map may give the command of this name.
pub(super) fn is_for_maps(name: &str) -> bool {
    let with = |count| Command::new(name, core::iter::repeat_n(Argument::Bare("0"), count));
    (0..=MAX_ARGUMENTS).any(|count| with(count).and_then(|it| it.check_for_content()).is_ok())
}

/// The door of a file property, whose path the reader has resolved.
pub(super) fn to_file(path: &str, from: &str) -> Result<Command, Error> {
    if path.is_empty() { Err(no_map()) } else { door(&confined(path.into(), from)?, "") }
}

fn no_map() -> Error {
    Error::new("a door needs a map to lead to, such as: inn.tmj entrance")
}

fn door(path: &str, spot: &str) -> Result<Command, Error> {
    Command::new(
        "level",
        [path, spot].into_iter().filter(|it| !it.is_empty()).map(Argument::Quoted),
    )
}

fn ending(path: &str) -> Option<&str> {
    let ending = &path[path.rfind('.')?..];
    MAP_ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending)).then_some(ending)
}

/// The path that a door of the map at `from` means.
pub(crate) fn destination(written: &str, from: &str) -> Result<String, Error> {
    let plain = resolve_path("", written.trim());
    let starts =
        |folder: &&str| plain.get(..folder.len()).is_some_and(|it| it.eq_ignore_ascii_case(folder));
    let path = if DATA_FOLDERS.iter().any(starts) { plain } else { resolve_path(from, &plain) };
    let is_whole = ending(&path).is_some() || crate::level::Level::is_generated_path(&path);
    let ending = if is_whole { "" } else { ending(from).unwrap_or(MAP_ENDINGS[0]) };
    confined(format!("{path}{ending}"), from)
}

/// A map that is itself outside the data, as `--level` allows, may also lead within its own folder.
fn confined(path: String, from: &str) -> Result<String, Error> {
    let folder = from.rfind('/').map_or("", |end| &from[..=end]);
    let is_beside = is_outside(from) && path.strip_prefix(folder).is_some_and(|it| !is_outside(it));
    if is_outside(&path) && !is_beside {
        return Err(Error::new(format_args!(
            "{path:?} is outside the game's data; a door leads to a map such as levels/inn.tmj"
        )));
    }
    Ok(path)
}
