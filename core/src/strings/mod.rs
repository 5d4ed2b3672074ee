//! String tables: what players read, in each language.
//!
//! ```
//! use miniflow_core::{Content, Setup, content::MemoryFiles, prelude::*};
//!
//! miniflow_core::world! {
//!     #[derive(Clone, Default, Data)]
//!     struct Orchard;
//!     impl Game for Orchard {}
//! }
//!
//! let files = MemoryFiles::new()
//!     .with("assets/strings/en.json", r#"{"apples": "{n, plural, one {# apple} other {# apples}}"}"#)
//!     .with("assets/strings/fr.json", r#"{"apples": "{n, plural, one {# pomme} other {# pommes}}"}"#);
//! let mut setup = Setup::default();
//! setup.content = Content::read::<Orchard>(&files, Content::default()).0.into();
//! let mut world = World::new(Orchard, setup);
//! assert_eq!(world.text("apples").with("n", 0).to_string(), "0 apples");
//! world.run(&"language fr".parse()?)?;
//! assert_eq!(world.text("apples").with("n", 0).to_string(), "0 pomme");
//! # Ok::<(), Error>(())
//! ```

mod csv;
mod misses;
mod phrase;
mod plural;
mod po;
mod read;
mod review;
mod style;
mod template;
mod translation;

pub(crate) use misses::Misses;
pub use phrase::{Argument, Phrase};
pub(crate) use review::{check_characters, check_shaping};
pub(crate) use style::KEY;

use crate::{Error, Name, Value, json};
use alloc::{collections::BTreeMap, string::String, sync::Arc, vec, vec::Vec};
use phrase::Filling;
use plural::Rules;
use template::Template;

/// The code of the built-in language that shows what is not translated, and what is cut off.
pub(crate) const PSEUDO: &str = "pseudo";

const FOLDER: &str = "assets/strings";
/// The languages and scripts that run from the right.
const RIGHT_TO_LEFT: &str =
    "ar arc ckb dv fa he iw ks ps sd syr ug ur yi adlm arab hebr nkoo syrc thaa";

/// The string tables of all languages.
#[derive(Clone, Debug)]
pub struct Strings {
    /// The default language is first.
    languages: Vec<Language>,
}

#[derive(Clone, Debug)]
struct Language {
    code: String,
    name: String,
    rules: Rules,
    /// Its first file.
    file: String,
    /// Whether the game has shaping, without which all text runs from the left.
    is_shaped: bool,
    strings: BTreeMap<String, Arc<Template>>,
}

impl Default for Strings {
    fn default() -> Self {
        Self::new("en", false)
    }
}

impl Language {
    fn new(code: &str, file: &str, is_shaped: bool) -> Self {
        let rules = Rules::of(&plain(code)).unwrap_or_default();
        let (name, file, strings) = (code.into(), file.into(), BTreeMap::new());
        Self { code: code.into(), name, rules, file, is_shaped, strings }
    }
}

impl Strings {
    /// The code of the language that the game is written in.
    pub(crate) fn default_code(&self) -> &str {
        &self.languages[0].code
    }

    pub(crate) fn new(default_language: &str, is_shaped: bool) -> Self {
        let file = alloc::format!("{FOLDER}/{default_language}.json");
        Self { languages: vec![Language::new(default_language, &file, is_shaped)] }
    }

    /// Whether any string shows the key for an action.
    #[doc(hidden)]
    pub fn shows_keys(&self) -> bool {
        let all = self.languages.iter().flat_map(|language| language.strings.values());
        all.flat_map(|template| &template.names).any(|name| name.starts_with(KEY))
    }

    /// Each language's code and what it calls itself. The default language is first.
    pub fn languages(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.languages.iter().map(|language| (language.code.as_str(), language.name.as_str()))
    }

    /// Every key, in order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.languages[0].strings.keys().map(String::as_str)
    }

    /// The keys in order, from this one on.
    pub(crate) fn keys_from<'a>(&'a self, first: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let range = (core::ops::Bound::Included(first), core::ops::Bound::Unbounded);
        self.languages[0].strings.range::<str, _>(range).map(|(key, _)| key.as_str())
    }

    /// Whether there is a string with this key.
    pub fn has(&self, key: &str) -> bool {
        self.languages[0].strings.contains_key(key)
    }

    /// A string as it is written in the default language.
    pub(crate) fn source(&self, key: &str) -> Option<&str> {
        Some(&self.languages[0].strings.get(key)?.source)
    }

    /// The placeholders of a string that name variables.
    pub(crate) fn variables(&self, key: &str) -> impl Iterator<Item = &str> {
        let names = self.languages[0].strings.get(key).into_iter().flat_map(|it| &it.names);
        names.filter(|name| is_variable(name) && !name.starts_with(KEY)).map(Name::as_str)
    }

    /// The globals that a string shows, without their colons.
    pub(crate) fn globals(&self, key: &str) -> impl Iterator<Item = &str> {
        self.variables(key).filter_map(|name| name.strip_prefix(':'))
    }

    /// The keys that a language has no text for, and takes from the default language.
    pub fn untranslated<'a>(&'a self, code: &'a str) -> impl Iterator<Item = &'a str> {
        self.keys().filter(move |key| self.translation(code, key).is_none())
    }

    /// A language's file with every key in it, and `null` for each that is still to be translated.
    #[doc(hidden)]
    pub fn export(&self, code: &str) -> String {
        let language = self.language(code);
        let name = language.map_or(code, |language| &language.name);
        let mut fields = vec![(String::from("$name"), Value::from(name))];
        fields.extend(
            language.and_then(Language::borrowed_rules).map(|it| ("$plural".into(), it.into())),
        );
        for key in self.keys() {
            let text = language.and_then(|language| language.strings.get(key));
            let text = text.map_or(Value::Null, |template| template.source.as_str().into());
            // A group cannot have the name of a string.
            match (key.split_once('.').filter(|(group, _)| !self.has(group)), fields.last_mut()) {
                (Some((group, rest)), Some((last, Value::Record(members)))) if last == group => {
                    members.push((rest.into(), text));
                }
                (Some((group, rest)), _) => {
                    fields.push((group.into(), Value::record([(rest, text)])))
                }
                (None, _) => fields.push((key.into(), text)),
            }
        }
        json::write_pretty(&Value::Record(fields))
    }

    /// The code of the language that serves someone who asks for this one.
    pub(crate) fn nearest(&self, code: &str) -> Result<&str, Error> {
        if code.eq_ignore_ascii_case(PSEUDO) {
            return Ok(PSEUDO);
        }
        let known = || self.languages().map(|(code, _)| code).chain([PSEUDO]);
        let found = fallback_codes(code).find_map(|code| self.language(code));
        found.map(|it| it.code.as_str()).ok_or_else(|| Error::unknown("language", code, known()))
    }

    /// The string with a key, and whether the language has it.
    fn phrase(&self, code: &str, key: &str) -> (Phrase, bool) {
        let is_pseudo = code == PSEUDO;
        let own = self.translation(if is_pseudo { &self.languages[0].code } else { code }, key);
        let body = match own.or_else(|| self.languages[0].strings.get(key)) {
            Some(template) => Filling::Template { template: template.clone(), is_pseudo },
            None => Filling::Text(key.into()),
        };
        (Phrase { body: Argument(body), arguments: Default::default() }, own.is_some())
    }

    fn translation(&self, code: &str, key: &str) -> Option<&Arc<Template>> {
        fallback_codes(code).find_map(|code| self.language(code)?.strings.get(key))
    }

    fn language(&self, code: &str) -> Option<&Language> {
        self.languages.iter().find(|it| it.code.chars().map(fold).eq(code.chars().map(fold)))
    }
}

/// A code, and then the more general ones: `zh-Hant-TW`, `zh-Hant`, `zh`.
fn fallback_codes(code: &str) -> impl Iterator<Item = &str> {
    core::iter::successors(Some(code), |code| Some(code.rsplit_once(['-', '_'])?.0))
}

/// `pt_BR` and `pt-br` are one language.
fn fold(character: char) -> char {
    if character == '_' { '-' } else { character.to_ascii_lowercase() }
}

/// Whether the language with this code runs from the right. A script in the code decides.
pub(crate) fn is_right_to_left(code: &str) -> bool {
    let mut parts = code.split(['-', '_']);
    let (language, script) = (parts.next().unwrap_or_default(), parts.find(|it| it.len() == 4));
    RIGHT_TO_LEFT.split(' ').any(|it| it.eq_ignore_ascii_case(script.unwrap_or(language)))
}

fn plain(code: &str) -> String {
    code.chars().map(fold).collect()
}

/// Whether a placeholder names a variable of the world, and not an argument.
fn is_variable(name: &Name) -> bool {
    name.contains([':', '.']) || name.starts_with(KEY)
}
