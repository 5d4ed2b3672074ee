//! The words that can come next in a command.

use crate::ContentFiles;
use crate::game::AnyWorld;
use crate::input::Key;
use crate::settings::Settings;
use miniflow_core::Value;
use miniflow_core::command::Builtin;
use std::collections::{BTreeMap, BTreeSet};

/// The commands, and what can stand for each word of a usage such as `spawn CLASS X Y`.
#[derive(Default)]
pub(crate) struct Vocabulary {
    commands: Vec<&'static Builtin>,
    words: BTreeMap<&'static str, BTreeSet<String>>,
}

impl Vocabulary {
    pub fn of(world: &mut dyn AnyWorld, settings: &Settings, files: &ContentFiles) -> Self {
        let mut it = Self { commands: world.commands(), ..Self::default() };
        it.add("COMMAND", world.commands().iter().map(|command| command.name));
        it.add(
            "COMMAND",
            settings.actions().flat_map(|name| [format!("+{name}"), format!("-{name}")]),
        );
        it.add("CLASS", world.class_names());
        it.add("SCENE", world.scene_names().iter().copied());
        it.add("KEY", Key::names());
        it.add("OP", ["eq", "ne", "lt", "lte", "gt", "gte"]);
        it.add("SWITCH", ["on", "off"]);
        it.add("BUS", ["master", "music", "effects"]);
        let is_map = |path: &String| path.ends_with(".tmj") || path.ends_with(".tmx");
        it.add("PATH", files.walk("levels").into_iter().flatten().filter(is_map));
        it.add("VAR", world.globals().iter().map(|(name, _)| format!(":{name}")));
        let report = world.report();
        for entity in report.get("entities").and_then(Value::as_list).into_iter().flatten() {
            if let (Value::Record(fields), Some(Value::Text(name))) = (entity, entity.get("name"))
                && !name.is_empty()
            {
                let variables = fields.iter().filter(|(field, _)| field != "class");
                it.add("VAR", variables.map(|(field, _)| format!("{name}.{field}")));
            }
        }
        it
    }

    fn add(&mut self, meaning: &'static str, words: impl IntoIterator<Item = impl Into<String>>) {
        self.words.entry(meaning).or_default().extend(words.into_iter().map(Into::into));
    }

    /// The command that a line ends in, if its name is complete.
    pub(super) fn command(&self, line: &str) -> Option<&'static Builtin> {
        let name = last_command(line).0.first().copied()?;
        self.commands.iter().copied().find(|command| command.name == name)
    }

    /// The unfinished word at the end of a line, and all that it may become.
    pub(super) fn complete<'a>(&self, line: &'a str) -> (&'a str, Vec<&str>) {
        let (before, begun) = last_command(line);
        let meaning = match self.command(line) {
            _ if before.is_empty() => Some("COMMAND"),
            Some(command) if command.name == "scene" => Some("SCENE"),
            Some(command) => command.arguments.split(' ').nth(before.len() - 1),
            None => None,
        };
        let words = meaning.and_then(|it| self.words.get(it.trim_matches(['[', ']', '.'])));
        let start = begun.trim_start_matches('"').to_lowercase();
        let fits = |word: &&str| word.to_lowercase().starts_with(&start);
        (begun, words.into_iter().flatten().map(String::as_str).filter(fits).collect())
    }
}

/// The finished words of a line's last command, and the word that is begun.
fn last_command(line: &str) -> (Vec<&str>, &str) {
    let command = line.rsplit(';').next().unwrap_or_default();
    let is_in_quotes = command.matches('"').count() % 2 == 1;
    let start = if is_in_quotes { command.rfind('"') } else { command.rfind(' ').map(|at| at + 1) };
    let (before, begun) = command.split_at(start.unwrap_or(0));
    let mut words: Vec<_> = before.split_whitespace().collect();
    if words.len() >= 2 && words[0] == "as" {
        words.drain(..2);
    }
    (words, begun)
}

/// What all the words begin with.
pub(super) fn shared_start<'a>(words: &[&'a str]) -> &'a str {
    let shared = |a: &'a str, b: &'a str| {
        let same = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
        &a[..same.map(|(letter, _)| letter.len_utf8()).sum()]
    };
    words.iter().copied().reduce(shared).unwrap_or_default()
}
