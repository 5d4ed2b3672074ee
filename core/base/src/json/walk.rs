//! Second looks at a text for what miniserde does not keep: positions, causes and exact floats.

use super::{MAX_DEPTH, Position};
use crate::{Error, data::Hasher};
use alloc::{collections::BTreeSet, format, string::String, vec::Vec};
use core::fmt::Display;

/// One step from a JSON value to a value inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// To an object's field.
    Key(&'a str),
    /// To a list's item, counted from 0.
    Index(usize),
}

/// Where each value of a text starts.
pub struct Outline {
    /// By the values' numbers, which count them in the order of the text.
    starts: Vec<Position>,
    /// Sorted.
    members: Vec<Member>,
}

/// The number of an object or a list, a key's [`code`] or an index, and the number of that value.
type Member = (u32, u64, u32);

/// A hash stands for a key, which keeps an outline small. Digits stand for their number.
fn code(key: &str) -> u64 {
    let is_plain = !key.starts_with(['0', '+']) || key == "0";
    key.parse().ok().filter(|_| is_plain).unwrap_or_else(|| {
        let mut hasher = Hasher::default();
        hasher.write_bytes(key.as_bytes());
        hasher.finish()
    })
}

impl Outline {
    /// Of broken text, it has what comes before the fault.
    pub fn of(text: &str) -> Self {
        let mut walker = Walker::new(text.trim_start_matches('\u{feff}'), true);
        let _ = walker.value(0);
        walker.members.sort_unstable();
        let (mut position, mut last) = (Position { line: 1, column: 1 }, 0);
        let advance = |offset: &usize| {
            position =
                position.after(&walker.text[core::mem::replace(&mut last, *offset)..*offset]);
            position
        };
        Self { starts: walker.starts.iter().map(advance).collect(), members: walker.members }
    }

    /// Where the value at `path` starts or, if there is none, the last value on the way to it.
    pub fn locate(&self, path: &[Step<'_>]) -> Position {
        let found = path.iter().try_fold(0, |value, step| {
            let member = match step {
                Step::Key(key) => self.member(value, code(key)),
                Step::Index(index) => self.member(value, *index as u64),
            };
            member.ok_or(value)
        });
        self.starts[found.unwrap_or_else(|last| last)]
    }

    /// The same for a path such as `shops.inn.sells.0`, whose keys may themselves hold dots.
    pub fn locate_dotted(&self, mut path: &str) -> Position {
        let mut value = 0;
        loop {
            let mut ends = path.match_indices('.').map(|(dot, _)| dot).chain([path.len()]).rev();
            match ends.find_map(|end| Some((self.member(value, code(&path[..end]))?, end))) {
                Some((member, end)) if end < path.len() => {
                    (value, path) = (member, &path[end + 1..])
                }
                found => return self.starts[found.map_or(value, |(member, _)| member)],
            }
        }
    }

    fn member(&self, value: usize, code: u64) -> Option<usize> {
        let place = self.members.binary_search_by_key(&(value as u32, code), |it| (it.0, it.1));
        Some(self.members[place.ok()?].2 as usize).filter(|it| *it < self.starts.len())
    }
}

/// [`Outline::locate`], for one path.
pub fn locate(text: &str, path: &[Step<'_>]) -> Position {
    Outline::of(text).locate(path)
}

/// Why a text was refused.
pub(super) fn explain(text: &str) -> Error {
    let mut walker = Walker::new(text, false);
    match (walker.peek(), walker.value(0)) {
        (None, _) => Error::new("there is no text, where JSON is expected"),
        (_, Err(error)) => error,
        (_, Ok(())) => walker.unexpected("the end of the text"),
    }
}

/// The numbers of a valid text that are not an `i64`, in order.
pub(super) fn floats(text: &str) -> impl Iterator<Item = f64> {
    // Fewer digits than this always fit.
    const LONG: usize = 19;
    let (bytes, mut at) = (text.as_bytes(), 0);
    core::iter::from_fn(move || {
        loop {
            let start = at;
            at += 1;
            match bytes.get(start)? {
                b'"' => {
                    // Most of a map is base64, which a search passes faster than a loop.
                    loop {
                        at += text[at..].find('"')? + 1;
                        let escapes = bytes[..at - 1].iter().rev().take_while(|it| **it == b'\\');
                        if escapes.count() % 2 == 0 {
                            break;
                        }
                    }
                }
                b'-' | b'0'..=b'9' => {
                    let mut whole = true;
                    while let Some(byte @ (b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-')) =
                        bytes.get(at)
                    {
                        whole &= byte.is_ascii_digit();
                        at += 1;
                    }
                    if !whole || at - start >= LONG && text[start..at].parse::<i64>().is_err() {
                        return text[start..at].parse().ok();
                    }
                }
                _ => {}
            }
        }
    })
}

struct Walker<'a> {
    text: &'a str,
    /// The offset of the next byte.
    at: usize,
    /// As in an [`Outline`], but in bytes.
    starts: Vec<usize>,
    /// Without this it only looks for a fault, since a map may have millions of values.
    notes_items: bool,
    members: Vec<Member>,
}

impl<'a> Walker<'a> {
    fn new(text: &'a str, notes_items: bool) -> Self {
        Self { text, at: 0, starts: Vec::new(), notes_items, members: Vec::new() }
    }

    /// The next character after any white space.
    fn peek(&mut self) -> Option<char> {
        let rest = self.text[self.at..].trim_start_matches([' ', '\t', '\n', '\r']);
        self.at = self.text.len() - rest.len();
        rest.chars().next()
    }

    fn take(&mut self, wanted: char) -> bool {
        let is_there = self.peek() == Some(wanted);
        self.at += usize::from(is_there);
        is_there
    }

    fn error(&self, offset: usize, message: impl Display) -> Error {
        Error::new(message).at(Position::of(self.text, offset))
    }

    fn word(&self) -> &'a str {
        let rest = &self.text[self.at..];
        let end = rest.find(|c: char| !c.is_alphanumeric() && !"+-._".contains(c));
        &rest[..end.unwrap_or(rest.len())]
    }

    fn unexpected(&mut self, expected: &str) -> Error {
        // Enough of a word to know it by.
        const SHOWN: usize = 32;
        let message = match self.peek() {
            None => format!("the text ends where {expected} is expected"),
            Some('/' | '#') => "JSON has no comments; remove this one".into(),
            Some('\'') => "single quotes; JSON needs \"double\" ones".into(),
            Some('“' | '”' | '„' | '‘' | '’') => {
                "curly quotes; JSON needs \"straight\" ones".into()
            }
            Some('<') if self.text[self.at..].starts_with("<<<<<<<") => {
                "a merge conflict; resolve it".into()
            }
            Some(odd) if odd.is_whitespace() || odd.is_control() || odd == '\u{feff}' => {
                format!("the invisible character U+{:04X}; remove it", u32::from(odd))
            }
            Some(other) if self.word().is_empty() => {
                format!("expected {expected}, found `{other}`")
            }
            Some(_) => format!("expected {expected}, found `{:.SHOWN$}`", self.word()),
        };
        self.error(self.at, message)
    }

    /// Passes one value.
    fn value(&mut self, depth: usize) -> Result<(), Error> {
        let first = self.peek();
        if self.notes_items {
            self.starts.push(self.at);
        }
        match first {
            Some('[' | '{') if depth == MAX_DEPTH => Err(self.error(
                self.at,
                format_args!("lists and objects are nested more than {MAX_DEPTH} deep"),
            )),
            Some('[') => self.items(']', depth),
            Some('{') => self.items('}', depth),
            Some('"') => self.string().map(drop),
            _ => self.literal(),
        }
    }

    fn items(&mut self, close: char, depth: usize) -> Result<(), Error> {
        self.at += 1;
        let (own, mut index) = (self.starts.len().saturating_sub(1) as u32, 0);
        let mut keys = BTreeSet::new();
        while !self.take(close) {
            if index > 0 {
                if !self.take(',') {
                    return Err(self.unexpected(&format!("`,` or `{close}`")));
                }
                let comma = self.at - 1;
                if self.peek() == Some(close) {
                    return Err(self.error(comma, format!("a comma before `{close}`; remove it")));
                }
            }
            let key = if close == '}' { code(&self.key(&mut keys)?) } else { index };
            self.members.extend(self.notes_items.then_some((own, key, self.starts.len() as u32)));
            self.value(depth + 1)?;
            index += 1;
        }
        Ok(())
    }

    fn key(&mut self, earlier: &mut BTreeSet<String>) -> Result<String, Error> {
        if self.peek() != Some('"') {
            return Err(self.unexpected("a key in double quotes"));
        }
        let (start, key) = (self.at, self.string()?);
        if !self.notes_items && !earlier.insert(key.clone()) {
            return Err(self.error(start, format_args!("the key {key:?} is there twice; keep one")));
        }
        if self.take(':') { Ok(key) } else { Err(self.unexpected("`:`")) }
    }

    fn string(&mut self) -> Result<String, Error> {
        let start = self.at;
        let mut bytes = self.text.bytes().enumerate().skip(start + 1);
        while let Some((at, byte)) = bytes.next() {
            match byte {
                b'"' => {
                    self.at = at + 1;
                    return miniserde::json::from_str(&self.text[start..self.at]).map_err(|_| {
                        self.error(
                            start,
                            r"a `\u` in this text is not followed by a whole character",
                        )
                    });
                }
                b'\\' if bytes.next().is_some_and(|(_, next)| !br#""\/bfnrtu"#.contains(&next)) => {
                    return Err(
                        self.error(at, r"a backslash that starts no escape; write `\\` or `/`")
                    );
                }
                b'\n' | b'\r' => {
                    let message = r"the line ends inside quotes; close them, or write `\n`";
                    return Err(self.error(at, message));
                }
                ..b' ' => {
                    let message =
                        format!(r"a tab or control character in quotes; write `\u{byte:04x}`");
                    return Err(self.error(at, message));
                }
                _ => {}
            }
        }
        Err(self.error(start, "these quotes are never closed"))
    }

    fn literal(&mut self) -> Result<(), Error> {
        let word = self.word();
        let is_number = word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
        if matches!(word, "true" | "false" | "null")
            || miniserde::json::from_str::<f64>(word).is_ok()
        {
            self.at += word.len();
            Ok(())
        } else if is_number {
            let message = format_args!("`{word:.32}` is not a number such as 12, -0.5 or 1e-05");
            Err(self.error(self.at, message))
        } else if word.is_empty() {
            Err(self.unexpected("a value"))
        } else {
            Err(self.unexpected("true, false, null, a number or text in quotes"))
        }
    }
}
