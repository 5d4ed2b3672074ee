//! From `assets/strings/` to [`Strings`].

use super::{Language, PSEUDO, Rules, Strings, Template, plain};
use crate::json::Step;
use crate::source::{Problems, Source};
use crate::{Error, Value};
use alloc::{format, string::String, sync::Arc, vec::Vec};
use miniflow_level::files::Files;

const FOLDER: &str = "assets/strings";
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
        crate::sort::stable_by_key(&mut sources, |source| plain(source.stem()) != default);
        for (index, source) in sources.iter().enumerate() {
            let code = source.stem();
            let is_default = index == 0 && plain(code) == default;
            if plain(code) == PSEUDO || !is_default && self.language(code).is_some() {
                let taken = Error::new(format_args!("there is a language {code:?} already"));
                problems.add(source.locate_error(&[], taken));
                continue;
            }
            let language = if is_default { self.languages[0].clone() } else { Language::new(code) };
            let original = (!is_default).then(|| &self.languages[0]);
            let mut reader = Reader { source, language, original, problems, keys: Vec::new() };
            reader.file();
            let language = reader.language;
            if is_default {
                self.languages[0] = language;
            } else {
                self.languages.push(language);
            }
        }
    }
}

impl Language {
    /// The error for a key that it lacks. The group's own name would make every key look close.
    fn unknown(&self, key: &str) -> Error {
        let (group, rest) = key.split_once('.').unwrap_or(("", key));
        let inside =
            self.strings.keys().filter_map(|key| key.strip_prefix(group)?.strip_prefix('.'));
        match inside.clone().next() {
            Some(_) => Error::unknown("key", rest, inside),
            None => Error::unknown("key", key, self.strings.keys()),
        }
    }

    fn insert(&mut self, key: &str, text: &str) -> Result<(), Error> {
        self.strings.insert(key.into(), Arc::new(Template::parse(text, self.rules)?));
        Ok(())
    }
}

/// The `$plural` field that a language's file needs, if it does.
pub(super) fn borrowed_rules(language: &Language) -> Option<(String, Value)> {
    let is_own = Rules::of(&plain(&language.code)) == Some(language.rules);
    (!is_own).then(|| ("$plural".into(), language.rules.code().into()))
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
        // `$plural` holds for the text that was written in place as well.
        for (key, template) in core::mem::take(&mut self.language.strings) {
            _ = self.language.insert(&key, &template.source);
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
            self.language.rules = Rules::of(&plain(&format!("{code}"))).ok_or_else(|| {
                let unknown =
                    Error::new(format_args!("the plural rules of \"{code}\" are not built in"));
                self.source.locate_error(&[Step::Key("$plural")], unknown)
            })?;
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
        let Some(original) = self.original else { return self.language.insert(key, text) };
        let Some(model) = original.strings.get(key) else {
            self.problems.warn(|| self.source.locate_error(path, original.unknown(key)));
            return Ok(());
        };
        let template = Template::parse(text, self.language.rules)?;
        let is_given = |name: &&_| model.names.contains(name) || super::is_variable(name);
        if let Some(name) = template.names.iter().find(|name| !is_given(name)) {
            return Err(Error::unknown("argument", name, model.names.iter().map(|it| it.as_str())));
        }
        self.language.strings.insert(key.into(), Arc::new(template));
        Ok(())
    }
}
