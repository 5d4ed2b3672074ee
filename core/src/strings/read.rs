//! From `assets/strings/` to [`Strings`].

use super::translation::read_sheets;
use super::{FOLDER, Language, PSEUDO, Rules, Strings, Template, is_right_to_left, plain};
use crate::json::Step;
use crate::source::{Problems, Source};
use crate::{Error, Value};
use alloc::{format, string::String, sync::Arc, vec::Vec};
use miniflow_level::files::Files;

/// The version of the format, which a file may state as `$format`.
const FORMAT: i64 = 1;

impl Strings {
    /// Adds text that was written in place, in the default language.
    pub(crate) fn define(&mut self, key: &str, text: &str) -> Result<(), Error> {
        let language = &mut self.languages[0];
        match language.strings.get(key) {
            Some(other) if other.source == text => Ok(()),
            Some(other) => Err(Error::new(format_args!(
                "the key {key:?} is that of {:?} already",
                other.source
            ))),
            None => language.insert(key, text),
        }
    }

    /// Reads the language files, once all text that is written in place has been defined.
    pub(crate) fn read(&mut self, files: &impl Files, problems: &mut Problems) {
        let mut sources = Source::read_folder(files, FOLDER, problems);
        let default = plain(&self.languages[0].code);
        let own = sources.iter().position(|source| plain(source.stem()) == default);
        let (own_sheets, sheets): (Vec<_>, Vec<_>) =
            read_sheets(files, problems).into_iter().partition(|it| plain(&it.1.code) == default);
        // The default language comes first, since it says which keys there are.
        if let Some(source) = own.map(|index| sources.remove(index)) {
            self.languages[0] = read_language(&source, self.languages[0].clone(), None, problems);
        }
        own_sheets.iter().for_each(|(path, sheet)| self.add_sheet(path, sheet, problems));
        for source in &sources {
            let (code, original) = (source.stem(), &self.languages[0]);
            if plain(code) == PSEUDO || self.language(code).is_some() {
                let taken = Error::new(format_args!("there is a language {code:?} already"));
                problems.add(source.locate_error(&[], taken));
                continue;
            }
            let language = Language::new(code, &source.path, original.is_shaped);
            self.languages.push(read_language(source, language, Some(original), problems));
        }
        sheets.iter().for_each(|(path, sheet)| self.add_sheet(path, sheet, problems));
    }
}

fn read_language(
    source: &Source,
    language: Language,
    original: Option<&Language>,
    problems: &mut Problems,
) -> Language {
    let mut reader = Reader { source, language, original, problems, keys: Vec::new() };
    reader.file();
    reader.language
}

impl Language {
    /// The error for a key that it lacks. The group's own name would make every key look close.
    pub(super) fn unknown(&self, key: &str) -> Error {
        let (group, rest) = key.split_once('.').unwrap_or(("", key));
        let inside =
            self.strings.keys().filter_map(|key| key.strip_prefix(group)?.strip_prefix('.'));
        match inside.clone().next() {
            Some(_) => Error::unknown("key", rest, inside),
            None => Error::unknown("key", key, self.strings.keys()),
        }
    }

    fn insert(&mut self, key: &str, text: &str) -> Result<(), Error> {
        self.translate(None, key, text)
    }

    /// Adds a string, which may use the arguments of the one with its key in `original`.
    pub(super) fn translate(
        &mut self,
        original: Option<&Self>,
        key: &str,
        text: &str,
    ) -> Result<(), Error> {
        let mut template = Template::parse(text, self.rules)?;
        if let Some(model) = original.and_then(|it| it.strings.get(key)) {
            let is_given = |name: &&_| model.names.contains(name) || super::is_variable(name);
            if let Some(name) = template.names.iter().find(|name| !is_given(name)) {
                return Err(Error::unknown(
                    "argument",
                    name,
                    model.names.iter().map(|it| it.as_str()),
                ));
            }
        }
        if self.is_shaped && is_right_to_left(&self.code) {
            template.start_from_right();
        }
        self.strings.insert(key.into(), Arc::new(template));
        Ok(())
    }

    /// Takes the plural rules of another language, for the text that it has already as well.
    pub(super) fn borrow_rules(&mut self, code: &str) -> Result<(), Error> {
        let unknown =
            || Error::new(format_args!("the plural rules of \"{code}\" are not built in"));
        self.rules = Rules::of(&plain(code)).ok_or_else(unknown)?;
        let strings = core::mem::take(&mut self.strings);
        strings.iter().try_for_each(|(key, template)| self.insert(key, &template.source))
    }

    /// The code of the language whose rules it has, unless they are its own.
    pub(super) fn borrowed_rules(&self) -> Option<&'static str> {
        (Rules::of(&plain(&self.code)) != Some(self.rules)).then(|| self.rules.code())
    }
}

struct Reader<'a> {
    source: &'a Source,
    language: Language,
    /// The default language, unless this is it.
    original: Option<&'a Language>,
    problems: &'a mut Problems,
    /// Each key that the file has, with the way to it.
    keys: Vec<(String, Vec<Step<'a>>)>,
}

impl<'a> Reader<'a> {
    fn file(&mut self) {
        let root = &self.source.value;
        if let Err(error) = self.header(root) {
            self.problems.add(error);
        }
        self.entry(root, "", &mut Vec::new());
        crate::sort::stable_by(&mut self.keys, |a, b| a.0.cmp(&b.0));
        for pair in self.keys.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let twice = Error::new(format_args!("the key {:?} is there twice", pair[1].0));
            self.problems.add(self.source.locate_error(&pair[1].1, twice));
        }
    }

    fn header(&mut self, root: &Value) -> Result<(), Error> {
        self.source.check_format(FORMAT)?;
        if let Some(name) = root.get("$name").and_then(Value::as_str) {
            self.language.name = name.into();
        }
        if let Some(code) = root.get("$plural") {
            let borrowed = self.language.borrow_rules(&format!("{code}"));
            borrowed.map_err(|error| self.source.locate_error(&[Step::Key("$plural")], error))?;
        }
        Ok(())
    }

    fn entry(&mut self, value: &'a Value, key: &str, path: &mut Vec<Step<'a>>) {
        let result = match value {
            Value::Record(fields) => {
                for (name, value) in fields {
                    // A line of dialogue, which is its own key, may begin with `$` too.
                    if name != "$comment" && !(path.is_empty() && name.starts_with('$')) {
                        let separator = if path.is_empty() { "" } else { "." };
                        path.push(Step::Key(name));
                        self.entry(value, &format!("{key}{separator}{name}"), path);
                        path.pop();
                    }
                }
                Ok(())
            }
            _ if path.is_empty() => Err(Error::new("expected an object of strings by key")),
            Value::Null => Ok(()),
            // Translation tools write what is still to do as empty text.
            Value::Text(text) if text.is_empty() && self.original.is_some() => Ok(()),
            Value::Text(text) => {
                self.keys.push((key.into(), path.clone()));
                self.string(key, text, path)
            }
            other => Err(Error::new(format_args!("expected text in quotes, found {other}"))),
        };
        if let Err(error) = result {
            self.problems.add(self.source.locate_error(path, error));
        }
    }

    fn string(&mut self, key: &str, text: &str, path: &[Step<'_>]) -> Result<(), Error> {
        if let Some(original) = self.original.filter(|it| !it.strings.contains_key(key)) {
            self.problems.warn(|| self.source.locate_error(path, original.unknown(key)));
            return Ok(());
        }
        self.language.translate(self.original, key, text)
    }
}
