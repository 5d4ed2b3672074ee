//! The player's `settings.cfg`. It holds only what differs from the game's defaults, and a change
//! rewrites one line of it, so comments and lines that this version cannot read stay as they are.

use super::Settings;
use miniflow_core::Error;
use miniflow_core::command::{self, Command};

const VERSION: u64 = 1;

/// Reads and edits the text of that file, which the host keeps.
pub struct SettingsText {
    defaults: Settings,
}

impl SettingsText {
    /// For a game with these defaults.
    pub fn new(defaults: &Settings) -> Self {
        Self { defaults: defaults.clone() }
    }

    /// The settings, and what was wrong with the lines that were passed over.
    pub fn parse(&self, text: &str) -> (Settings, Vec<Error>) {
        let mut settings = self.defaults.clone();
        let mut problems = Vec::new();
        for (line, number) in command::lines(text).zip(1..) {
            let mut report = |error: Error| {
                problems.push(error.at(format_args!("line {number}")));
            };
            for command in command::parse(line).map_err(&mut report).unwrap_or_default() {
                let result = match command.name() {
                    "version" => check_version(&command),
                    _ => settings.apply(&command).map(drop),
                };
                result.unwrap_or_else(&mut report);
            }
        }
        (settings, problems)
    }

    /// The text with what [`Settings::apply`] returned in it, and these line ends.
    pub fn edited(&self, text: &str, changes: &[Command], line_end: &str) -> String {
        let mut lines: Vec<String> = command::lines(text).map(String::from).collect();
        changes.iter().for_each(|change| self.edit(&mut lines, change));
        lines.iter().flat_map(|line| [line, line_end]).collect()
    }

    /// That of a new file, so that a player finds something to edit.
    pub fn template(&self) -> String {
        let mut text =
            String::from("# These are the defaults. To change one, copy it without its #.\n");
        text.extend(self.defaults.to_commands().iter().map(|command| format!("# {command}\n")));
        text + &format!("\nversion {VERSION}\n")
    }

    fn edit(&self, lines: &mut Vec<String>, change: &Command) {
        let mut scratch = self.defaults.clone();
        // Whether a line sets what `change` sets, and whether that is all that it does.
        let mut overlap = |line: &str| {
            let commands = command::parse(line).unwrap_or_default();
            let stored: Vec<_> = commands.iter().flat_map(|c| scratch.apply(c)).collect();
            let is_replaced = commands.len() == 1 && stored.iter().any(|old| replaces(change, old));
            (stored.iter().any(|old| replaces(change, old) || replaces(old, change)), is_replaced)
        };
        let last = lines.iter().rposition(|line| overlap(line).0);
        let place = last.filter(|&index| overlap(&lines[index]).1).unwrap_or(lines.len());
        if place == lines.len() {
            lines.push(String::new());
        }
        let edited = lines.drain(..).enumerate().filter_map(|(index, line)| match comment(&line) {
            comment if index == place => Some(format!("{change} {comment}").trim_end().into()),
            _ if !overlap(&line).1 => Some(line),
            comment => (!comment.is_empty()).then(|| comment.into()),
        });
        *lines = edited.collect();
    }
}

/// Whether `old` has no effect once `new` has run. Both are in their stored form.
fn replaces(new: &Command, old: &Command) -> bool {
    let is_same_subject = new.argument(0) == old.argument(0);
    match (new.name(), old.name()) {
        ("reset_bindings", "bind" | "unbind") => true,
        ("bind" | "unbind", "bind" | "unbind") | ("volume", "volume") | ("setting", "setting") => {
            is_same_subject
        }
        (new, old) => new == old,
    }
}

/// The comment that ends a good line, from the first `#` that is outside quotes.
fn comment(line: &str) -> &str {
    let start = line.match_indices('#').find(|(index, _)| command::parse(&line[..*index]).is_ok());
    start.map_or("", |(index, _)| &line[index..])
}

fn check_version(command: &Command) -> Result<(), Error> {
    match command.count(0)? {
        ..=VERSION => Ok(()),
        _ => Err(Error::new(
            "a newer version of the game wrote this; what is not understood is kept",
        )),
    }
}
