//! A string with its placeholders taken apart.

use super::plural::{CATEGORIES, Rules};
use super::style::{self, KEYWORDS, Style};
use crate::text::{Piece, is_right_to_left};
use crate::{Error, Name};
use alloc::{string::String, string::ToString, vec::Vec};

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
    /// Of a style, or of a direction.
    Mark(String),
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

    /// Has text with right-to-left letters run that way, whatever word or argument it begins with.
    pub(super) fn start_from_right(&mut self) {
        let begins_so =
            matches!(self.parts.first(), Some(Part::Text(it)) if it.starts_with(is_right_to_left));
        if !begins_so && self.source.contains(is_right_to_left) {
            self.parts.insert(0, Part::Mark('\u{200f}'.into()));
        }
    }

    /// Visits its parts, and those of all its forms.
    pub(super) fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Part)) {
        self.parts.iter().for_each(|part| part.visit(visit));
    }
}

impl Part {
    fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        if let Self::Plural(_, forms) | Self::Select(_, forms) = self {
            forms.iter().flat_map(|(_, parts)| parts).for_each(|part| part.visit(visit));
        }
    }

    /// The placeholder whose value it shows.
    pub(super) fn shown(&self) -> Option<&Name> {
        if let Self::Argument(name) = self { Some(name) } else { None }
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
                ('{', _) => match self.keyword() {
                    Some(keyword) => self.style(keyword, number, depth, &mut parts)?,
                    None => parts.push(self.placeholder(number, depth)?),
                },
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

    /// Passes the keyword of a style, if one comes next and no placeholder does.
    fn keyword(&mut self) -> Option<&'a str> {
        let text = self.rest.trim_start();
        let (keyword, rest) = text.split_at(text.find(|it: char| !it.is_ascii_alphabetic())?);
        let mut ahead = Parser { rest: text, names: Vec::new() };
        ahead.word();
        let is_style = KEYWORDS.contains(&keyword) && !ahead.rest.starts_with(['}', ',']);
        is_style.then(|| self.rest = rest).map(|()| keyword)
    }

    fn style(
        &mut self,
        keyword: &str,
        number: Option<&Name>,
        depth: usize,
        parts: &mut Vec<Part>,
    ) -> Result<(), Error> {
        let style;
        (style, self.rest) = style::read(keyword, self.rest)?;
        match style {
            Style::Mark(mark) => parts.push(Part::Mark(mark)),
            Style::Key(name) => {
                self.note(&name);
                parts.push(Part::Argument(name));
            }
            Style::Span(_) if depth == MAX_DEPTH => {
                return Err(Error::new(format_args!(
                    "styles are nested more than {MAX_DEPTH} deep"
                )));
            }
            Style::Span(mark) => {
                parts.push(Part::Mark(mark));
                parts.extend(self.parts(number, depth + 1)?);
                parts.push(Part::Mark(Piece::End.to_string()));
                if !self.eat('}') {
                    return Err(Error::new(format_args!("the style {keyword} lacks its `}}`")));
                }
            }
        }
        Ok(())
    }

    fn note(&mut self, name: &Name) {
        if !self.names.contains(name) {
            self.names.push(name.clone());
        }
    }

    fn placeholder(&mut self, number: Option<&Name>, depth: usize) -> Result<Part, Error> {
        let name = Name::from(self.word());
        let is_plain = !name.is_empty() && self.eat('}');
        if name.is_empty() || !is_plain && !self.eat(',') {
            let word = name.trim_end_matches(':');
            if KEYWORDS.iter().any(|keyword| miniflow_base::typos(word, keyword) <= 1) {
                return Err(Error::unknown("style", word, KEYWORDS));
            }
            return Err(Error::new(
                r"a `{` begins a placeholder such as {name}; write \\{ for the character",
            ));
        }
        self.note(&name);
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
