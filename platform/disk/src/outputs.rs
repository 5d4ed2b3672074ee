//! Keeps a slip on the command line from destroying a file.

use crate::files::io_error;
use miniflow_core::{Error, Value, json};
use std::io::Read;
use std::path::Path;

/// A kind of file that a command or a flag writes.
#[derive(Clone, Copy)]
pub enum Output<'a> {
    /// A PNG file.
    Picture,
    /// A recording.
    Replay,
    /// A game's content.
    Pack,
    /// What `--state` writes.
    State,
    /// What `tiled-project` writes.
    TiledProject,
    /// This text of a language's strings.
    Strings(&'a str),
}

/// Fails if there is a file at `path` that is of another kind.
pub fn check(path: &Path, output: Output) -> Result<(), Error> {
    // Nothing is lost with an empty file, a pipe or a device.
    if !path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
        return Ok(());
    }
    let blame = |error| io_error(error).in_file(path.display());
    let mut head = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(8).read_to_end(&mut head))
        .map_err(blame)?;
    let is_json = |holds: &dyn Fn(&Value) -> bool| {
        std::fs::read(path).is_ok_and(|file| json::read(&file).is_ok_and(|it| holds(&it)))
    };
    let (kind, is_that) = match output {
        Output::Picture => ("a PNG file", head.starts_with(b"\x89PNG")),
        Output::Replay => ("a replay", head == b"MINIPLAY"),
        Output::Pack => ("a pack", head == b"MINIPACK"),
        Output::State => {
            ("a game's state", is_json(&|it| it.get("tick").is_some() && it.get("hash").is_some()))
        }
        Output::TiledProject => {
            let is_named =
                path.extension().is_some_and(|it| it.eq_ignore_ascii_case("tiled-project"));
            ("a Tiled project", is_named || is_json(&|it| it.get("propertyTypes").is_some()))
        }
        Output::Strings(text) => {
            let (new, code) = (json::parse(text)?, path.file_stem().and_then(|it| it.to_str()));
            let name = |strings: &Value| Some(strings.get("$name")?.to_string());
            let is_same = |old: &Value| name(old).or(code.map(String::from)) == name(&new);
            ("this language's strings", is_json(&is_same))
        }
    };
    if is_that { Ok(()) } else { Err(refusal(path, format_args!("it is not {kind}"))) }
}

pub(crate) fn refusal(path: &Path, why: impl std::fmt::Display) -> Error {
    let message =
        format_args!("this file is not replaced, as {why}; give another path, or delete it first");
    Error::new(message).in_file(path.display())
}
