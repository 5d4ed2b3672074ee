//! JSON files that are kept as text, so that a mistake in a value can be given its line.

mod mention;
pub(crate) mod path;
pub(crate) mod shorthand;
mod validate;

pub(crate) use mention::{Mention, What};
pub(crate) use shorthand::SEEN;
pub(crate) use validate::{check_condition, full_name, is_outside};

use crate::json::{self, Outline, Step};
use crate::{Error, Value};
use alloc::{format, string::String, string::ToString, vec::Vec};
use core::fmt::Display;
use miniflow_level::files::{Files, stem};

/// Each mistake costs a search for its line and for a suggestion, and nobody reads more than this.
const MAX_PROBLEMS: usize = 200;

pub(crate) struct Source {
    pub(crate) path: String,
    text: String,
    pub(crate) value: Value,
    /// Only where the lines of many values are needed.
    outline: Option<Outline>,
}

impl Source {
    pub(crate) fn read(files: &impl Files, path: String) -> Result<Self, Error> {
        let read = || {
            let text = json::decode(&files.read(&path)?)?.into_owned();
            Ok((json::parse(&text)?, text))
        };
        let (value, text) = read().map_err(|error: Error| error.in_file(&path))?;
        Ok(Self { path, text, value, outline: None })
    }

    /// Makes finding lines quick, at the cost of reading the text again.
    pub(crate) fn index(&mut self) {
        self.outline = Some(Outline::of(&self.text));
    }

    pub(crate) fn contains(&self, text: &str) -> bool {
        self.text.contains(text)
    }

    /// The JSON files in a folder that can be read, in the order of their names.
    pub(crate) fn read_folder(
        files: &impl Files,
        folder: &str,
        problems: &mut Problems,
    ) -> Vec<Self> {
        let read = |name| {
            Self::read(files, format!("{folder}/{name}")).map_err(|it| problems.add(it)).ok()
        };
        json_files(files, folder).into_iter().filter_map(read).collect()
    }

    pub(crate) fn stem(&self) -> &str {
        stem(self.path.rsplit('/').next().unwrap_or_default())
    }

    /// Gives an error this file, and the line and column of the value at `path`.
    pub(crate) fn locate_error(&self, path: &[Step<'_>], error: Error) -> Error {
        self.place(error, |outline| outline.locate(path))
    }

    fn place(&self, error: Error, find: impl Fn(&Outline) -> json::Position) -> Error {
        let position = self.outline.as_ref().map_or_else(|| find(&Outline::of(&self.text)), &find);
        error.at(position).in_file(&self.path)
    }

    /// An error without a message, at the value of a path such as `nodes.start.2`.
    pub(crate) fn locate(&self, path: &str) -> Error {
        self.place(Error::new(""), |outline| outline.locate_dotted(path))
    }

    /// Fails if the file says that it is in a later format than `known`.
    pub(crate) fn check_format(&self, known: i64) -> Result<(), Error> {
        match self.value.get("$format") {
            Some(format) if format.as_i64().is_none_or(|format| format > known) => {
                let problem = format_args!("this engine reads format {known}, and not {format}");
                Err(self.locate_error(&[Step::Key("$format")], Error::new(problem)))
            }
            _ => Ok(()),
        }
    }
}

/// Their names, sorted. Hidden ones are what editors and other systems leave behind.
pub(crate) fn json_files(files: &impl Files, folder: &str) -> Vec<String> {
    let mut names = files.list(folder);
    names.retain(|name| !name.starts_with('.') && name.to_ascii_lowercase().ends_with(".json"));
    crate::sort::stable_by(&mut names, Ord::cmp);
    names
}

/// The mistakes that were found in a game's content.
#[derive(Default)]
pub struct Problems {
    pub(crate) errors: Vec<Error>,
    warnings: Vec<Error>,
    /// The files of the game's tables.
    pub(crate) tables: Vec<Source>,
    /// What a check wants to know of. Finding the lines takes time, so a game that starts has none.
    pub(crate) mentions: Option<Vec<Mention>>,
}

impl Problems {
    /// The mistakes that a game should not start with.
    pub fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// Those that a player would not notice: translations of text that the game no longer has.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    pub(crate) fn warn(&mut self, warning: impl FnOnce() -> Error) {
        if self.warnings.len() < MAX_PROBLEMS {
            self.warnings.push(warning());
        }
    }

    /// Notes an error, if there is one, at a place in the tables such as `shops.inn.sells.0`.
    pub fn check<T>(&mut self, place: impl Display, result: Result<T, Error>) {
        if let (Err(error), false) = (result, self.is_full()) {
            self.add(self.place(&place.to_string(), error));
        }
    }

    /// Gives an error the file and line of a place in the tables.
    pub(crate) fn place(&self, place: &str, error: Error) -> Error {
        let (name, path) = place.split_once('.').unwrap_or((place, ""));
        match self.tables.iter().find(|table| table.stem() == name) {
            Some(table) => table.place(error, |outline| outline.locate_dotted(path)),
            None => error.at(place),
        }
    }

    pub(crate) fn noting() -> Self {
        Self { mentions: Some(Vec::new()), ..Self::default() }
    }

    pub(crate) fn mention_in_tables(&mut self, place: &str, what: impl FnOnce() -> What) {
        if let Some(place) = self.mentions.is_some().then(|| self.place(place, Error::new(""))) {
            self.mentions.get_or_insert_default().push(Mention {
                place,
                node: String::new(),
                what: what(),
            });
        }
    }

    pub(crate) fn add(&mut self, error: Error) {
        if !self.is_full() {
            self.errors.push(error);
            if self.is_full() {
                self.errors.push(Error::new("too many mistakes; the rest are not listed"));
            }
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.errors.len() >= MAX_PROBLEMS
    }
}
