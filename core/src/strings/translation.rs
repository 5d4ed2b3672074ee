//! Translators' files, whatever their format: how they enter the tables, and what is written to them.

use super::plural::CATEGORIES;
use super::template::Part;
use super::{FOLDER, Language, PSEUDO, Rules, Strings, csv, plain, po};
use crate::source::Problems;
use crate::{Error, json};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, string::String, vec::Vec};
use miniflow_level::files::{Files, stem};

/// The keys of what a language says of itself.
const NAME: &str = "$name";
const PLURAL: &str = "$plural";

/// What one file has of one language.
#[derive(Default)]
pub(super) struct Sheet {
    pub code: String,
    pub entries: Vec<Entry>,
}

#[derive(Default)]
pub(super) struct Entry {
    pub line: usize,
    pub key: Option<String>,
    /// The text in the default language, if the file goes by that.
    pub source: String,
    /// One, unless it has gettext's plural forms.
    pub texts: Vec<String>,
    pub has_forms: bool,
}

/// A string as a translator gets it.
pub(super) struct Note<'a> {
    pub key: &'a str,
    pub source: &'a str,
    pub text: &'a str,
    pub speaker: &'a str,
    pub place: String,
}

/// Whether it has the form of `de`, `fil` or `pt_BR`.
pub(super) fn is_code(word: &str) -> bool {
    let mut parts = word.split(['-', '_']);
    let is_language =
        |it: &str| matches!(it.len(), 2 | 3) && it.bytes().all(|it| it.is_ascii_alphabetic());
    parts.next().is_some_and(is_language)
        && parts.all(|it| {
            (2..=8).contains(&it.len()) && it.bytes().all(|it| it.is_ascii_alphanumeric())
        })
}

fn has_ending(name: &str, endings: &[&str]) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, end)| endings.iter().any(|it| it.eq_ignore_ascii_case(end)))
}

/// The languages of the `.po` and CSV files, each with its file's path, in the order of those.
pub(super) fn read_sheets(files: &impl Files, problems: &mut Problems) -> Vec<(String, Sheet)> {
    let (mut names, mut all) = (files.list(FOLDER), Vec::new());
    crate::sort::stable_by(&mut names, Ord::cmp);
    // Office programs keep a hidden file beside one that is open.
    let is_table =
        |name: &&String| !name.starts_with(['.', '~']) && has_ending(name, &["po", "csv", "tsv"]);
    for name in names.iter().filter(is_table) {
        let path = format!("{FOLDER}/{name}");
        let is_twin =
            |it: &&String| has_ending(it, &["json"]) && plain(stem(it)) == plain(stem(name));
        if let Some(twin) = names.iter().find(is_twin) {
            let problem =
                format_args!("{twin} has the same name, and is read in its place; remove one");
            problems.warn(|| Error::new(problem).in_file(&path));
            continue;
        }
        match files.read(&path).and_then(|file| read_file(&json::decode(&file)?, name)) {
            Ok(sheets) if sheets.is_empty() => problems.warn(|| {
                Error::new("no row has the headings of a table of strings, such as key,en,de")
                    .in_file(&path)
            }),
            Ok(sheets) => all.extend(sheets.into_iter().map(|sheet| (path.clone(), sheet))),
            Err(error) => problems.add(error.in_file(&path)),
        }
    }
    all
}

fn read_file(text: &str, name: &str) -> Result<Vec<Sheet>, Error> {
    if !has_ending(name, &["po"]) {
        return csv::read(text, stem(name));
    }
    let mut sheet = po::read(text)?;
    if is_code(stem(name)) && (Rules::of(&plain(stem(name))).is_some() || sheet.code.is_empty()) {
        sheet.code = stem(name).into();
    }
    if sheet.code.is_empty() {
        return Err(Error::new("it does not say its language; name it for that, such as de.po"));
    }
    Ok(alloc::vec![sheet])
}

impl Strings {
    /// Adds to a language, or makes it.
    pub(super) fn add_sheet(&mut self, path: &str, sheet: &Sheet, problems: &mut Problems) {
        if plain(&sheet.code) == PSEUDO {
            return problems
                .add(Error::new("there is a language \"pseudo\" already").in_file(path));
        }
        let index = self.languages.iter().position(|it| plain(&it.code) == plain(&sheet.code));
        let index = index.unwrap_or_else(|| {
            self.languages.push(Language::new(&sheet.code, path, self.languages[0].is_shaped));
            self.languages.len() - 1
        });
        let mut language = self.languages[index].clone();
        let original = (index > 0).then(|| &self.languages[0]);
        let (mut by_source, mut seen) = (None, BTreeSet::new());
        let (own, others): (Vec<_>, Vec<_>) =
            sheet.entries.iter().partition(|it| matches!(it.key.as_deref(), Some(NAME | PLURAL)));
        for entry in own.into_iter().chain(others) {
            let place = |error: Error| error.at(format_args!("line {}", entry.line)).in_file(path);
            let is_written = entry.texts.iter().any(|it| !it.is_empty());
            let key = entry.key.as_ref().unwrap_or(&entry.source);
            let trimmed =
                self.languages[0].strings.get_key_value(key.trim()).filter(|_| !self.has(key));
            let key = trimmed.map_or(key, |(key, _)| key);
            if !is_written && (original.is_some() || entry.key.is_none() || entry.source.is_empty())
            {
                continue;
            }
            let mut keys = alloc::vec![key.as_str()];
            if let Some(original) = original
                .filter(|it| !it.strings.contains_key(key) && !matches!(&**key, NAME | PLURAL))
            {
                // Without a context, gettext goes by the text. A spreadsheet may trim a key.
                let by_source = by_source.get_or_insert_with(|| original.keys_by_source());
                let Some(found) = by_source.get(key.trim()) else {
                    problems.warn(|| place(original.unknown(key)));
                    continue;
                };
                keys.clone_from(found);
            }
            for key in keys {
                let mut add = || {
                    let text = match &entry.texts[..] {
                        _ if !is_written => entry.source.clone(),
                        forms if entry.has_forms => language.join_forms(original, key, forms)?,
                        texts => texts[0].clone(),
                    };
                    let is_new = seen.insert(key);
                    match (key, language.strings.get(key)) {
                        (NAME, _) => language.name = text,
                        (PLURAL, _) => language.borrow_rules(&text)?,
                        (_, Some(other)) if other.source == text => {}
                        // A table's column of the source may be older than the game's own text.
                        (_, Some(_)) if original.is_none() && is_new => problems.warn(|| {
                            place(Error::new(format_args!(
                                "the game's text for {key:?} has changed"
                            )))
                        }),
                        (_, Some(other)) => {
                            let place = if is_new { "elsewhere" } else { "above" };
                            let other = &other.source;
                            return Err(Error::new(format_args!(
                                "the key {key:?} has another text {place}: {other:?}"
                            )));
                        }
                        (_, None) => language.translate(original, key, &text)?,
                    }
                    Ok(())
                };
                if let Err(error) = add() {
                    problems.add(place(error));
                }
            }
        }
        self.languages[index] = language;
    }

    /// A language's file, in the format that the ending of its path names. `context` gives a key's
    /// speaker and place.
    pub(crate) fn export_as<'a>(
        &'a self,
        code: &str,
        path: &str,
        context: impl Fn(&str) -> (&'a str, String),
    ) -> String {
        let (default, language) = (&self.languages[0], self.language(code));
        let about = |key, source, text, place: &str| Note {
            key,
            source,
            text,
            speaker: "",
            place: place.into(),
        };
        let name = language.map_or("", |it| &it.name);
        let name = about(NAME, &default.name, name, "What the language calls itself");
        let rules = language.and_then(Language::borrowed_rules);
        let rules = rules
            .map(|it| about(PLURAL, &default.code, it, "The language whose plural rules it has"));
        let strings = default.strings.iter().filter(|(_, it)| !it.source.is_empty()).map(
            |(key, template)| {
                let text = language.and_then(|it| it.strings.get(key)).map_or("", |it| &it.source);
                let (speaker, place) = context(key);
                Note { key, source: &template.source, text, speaker, place }
            },
        );
        let notes = [name].into_iter().chain(rules).chain(strings);
        match path {
            _ if has_ending(path, &["po", "pot"]) => po::write(code, &default.code, notes),
            _ if has_ending(path, &["csv"]) => csv::write(code, &default.code, notes),
            _ => self.export(code),
        }
    }
}

impl Language {
    /// The keys by their texts, and those with spaces at an end by what is between.
    fn keys_by_source(&self) -> BTreeMap<&str, Vec<&str>> {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for (key, template) in &self.strings {
            all.entry(template.source.trim()).or_default().push(key.as_str());
            if key.trim() != key {
                all.entry(key.trim()).or_default().push(key.as_str());
            }
        }
        all
    }

    /// One text for gettext's plural forms, which come in the order of their categories.
    fn join_forms(
        &self,
        original: Option<&Self>,
        key: &str,
        forms: &[String],
    ) -> Result<String, Error> {
        let parts = original.and_then(|it| it.strings.get(key)).map_or(&[][..], |it| &it.parts);
        let number = parts
            .iter()
            .find_map(|it| if let Part::Plural(name, _) = it { Some(name) } else { None });
        let is_used = |category: &&str| (0..200).any(|it| self.rules.whole(it) == *category);
        let mut categories: Vec<_> = CATEGORIES.into_iter().filter(is_used).collect();
        // Tools may add a last form for fractions or millions.
        let Some(number) =
            number.filter(|_| (0..=1).contains(&forms.len().wrapping_sub(categories.len())))
        else {
            return Err(Error::new(
                "these plural forms do not fit; write them as {n, plural, one {...} other {...}}",
            ));
        };
        categories.retain(|it| *it != "other");
        let named = categories.into_iter().zip(forms).chain(forms.last().map(|it| ("other", it)));
        let forms: String =
            named.map(|(name, text)| format!(" {name} {{{}}}", text.replace("%d", "#"))).collect();
        Ok(format!("{{{number}, plural,{forms}}}"))
    }
}
