//! A string with its placeholders taken apart.

use super::plural::{CATEGORIES, Rules};
use crate::{Error, Name};
use alloc::{string::String, vec::Vec};

/// Forms inside forms. A sentence needs two or three, and reading recurses.
const MAX_DEPTH: usize = 8;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Template {
    pub(super) source: String,
    pub(super) parts: Vec<Part>,
    /// Those of the language that it is written in.
    pub(super) rules: Rules,
    /// The arguments and variables that it uses, once each.
    pub(crate) names: Vec<Name>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Part {
    Text(String),
    Argument(Name),
    Plural(Name, Forms),
    Select(Name, Forms),
}

/// Each form with the word that picks it. One of them is `other`.
pub(super) type Forms = Vec<(String, Vec<Part>)>;

impl Template {
    pub(super) fn parse(source: &str, rules: Rules) -> Result<Self, Error> {
        let mut parser = Parser { rest: source, names: Vec::new() };
        let parts = parser.parts(None, 0)?;
        if !parser.rest.is_empty() {
            return Err(Error::new(r"a `}` closes nothing; write \\} for the character"));
        }
        Ok(Self { source: source.into(), parts, rules, names: parser.names })
    }
}

struct Parser<'a> {
    rest: &'a str,
    names: Vec<Name>,
}

impl<'a> Parser<'a> {
    /// Reads up to a `}` or the end. `#` stands for the argument `number`.
    fn parts(&mut self, number: Option<&Name>, depth: usize) -> Result<Vec<Part>, Error> {
        let mut parts = Vec::new();
        loop {
            let mut characters = self.rest.chars();
            let mut character = match characters.next() {
                None | Some('}') => return Ok(parts),
                Some(character) => character,
            };
            self.rest = characters.as_str();
            match (character, number) {
                ('{', _) => parts.push(self.placeholder(number, depth)?),
                ('#', Some(number)) => parts.push(Part::Argument(number.clone())),
                _ => {
                    if let ('\\', Some(next @ ('{' | '}' | '#' | '\\'))) =
                        (character, characters.next())
                    {
                        (character, self.rest) = (next, characters.as_str());
                    }
                    match parts.last_mut() {
                        Some(Part::Text(text)) => text.push(character),
                        _ => parts.push(Part::Text(character.into())),
                    }
                }
            }
        }
    }

    fn word(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let end = text.find(|c: char| c.is_whitespace() || "{},".contains(c));
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        self.rest = rest.trim_start();
        word
    }

    fn eat(&mut self, character: char) -> bool {
        self.rest.strip_prefix(character).map(|rest| self.rest = rest).is_some()
    }

    fn placeholder(&mut self, number: Option<&Name>, depth: usize) -> Result<Part, Error> {
        let name = Name::from(self.word());
        let is_plain = !name.is_empty() && self.eat('}');
        if name.is_empty() || !is_plain && !self.eat(',') {
            return Err(Error::new(
                r"a `{` begins a placeholder such as {name}; write \\{ for the character",
            ));
        }
        if !self.names.contains(&name) {
            self.names.push(name.clone());
        }
        if is_plain {
            return Ok(Part::Argument(name));
        }
        if depth == MAX_DEPTH {
            return Err(Error::new(format_args!("forms are nested more than {MAX_DEPTH} deep")));
        }
        let kind = self.word();
        self.eat(',');
        match kind {
            "plural" => {
                let forms = self.forms(Some(&name), depth)?;
                let is_exact =
                    |word: &str| word.strip_prefix('=').is_some_and(|n| n.parse::<i64>().is_ok());
                match forms
                    .iter()
                    .find(|(word, _)| !CATEGORIES.contains(&&**word) && !is_exact(word))
                {
                    Some((word, _)) => Err(Error::unknown("plural form", word, CATEGORIES)),
                    None => Ok(Part::Plural(name, forms)),
                }
            }
            "select" => Ok(Part::Select(name, self.forms(number, depth)?)),
            _ => Err(Error::unknown("kind of placeholder", kind, ["plural", "select"])),
        }
    }

    fn forms(&mut self, number: Option<&Name>, depth: usize) -> Result<Forms, Error> {
        let mut forms = Forms::new();
        loop {
            let word = self.word();
            if word.is_empty() && self.eat('}') {
                break;
            }
            let is_open = !word.is_empty() && self.eat('{');
            let parts = if is_open { self.parts(number, depth + 1)? } else { Vec::new() };
            if !is_open || !self.eat('}') {
                return Err(Error::new(
                    "expected forms such as one {...} other {...}, and then `}`",
                ));
            }
            forms.push((word.into(), parts));
        }
        if !forms.iter().any(|(word, _)| word == "other") {
            return Err(Error::new("the form `other {...}` is missing"));
        }
        Ok(forms)
    }
}
