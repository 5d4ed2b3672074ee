//! Second looks at a text for what miniserde does not keep: positions, causes and exact floats.

use super::{MAX_DEPTH, Position};
use crate::Error;
use alloc::{collections::BTreeSet, format, string::String};
use core::fmt::Display;

/// One step from a JSON value to a value inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    /// To an object's field.
    Key(&'a str),
    /// To a list's item, counted from 0.
    Index(usize),
}

/// Where the value at `path` starts or, if there is none, the last value on the way to it.
/// It reads the text from the start, so it is for error messages.
pub fn locate(text: &str, path: &[Step<'_>]) -> Position {
    let mut walker = Walker { text: text.trim_start_matches('\u{feff}'), at: 0, found: 0 };
    // In broken text, what was found before the fault is the best answer.
    let _ = walker.value(0, Some(path));
    Position::of(walker.text, walker.found)
}

/// Why a text was refused.
pub(super) fn explain(text: &str) -> Error {
    let mut walker = Walker { text, at: 0, found: 0 };
    match (walker.peek(), walker.value(0, None)) {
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
    /// The offset of the last value met on the path that is looked for.
    found: usize,
}

impl<'a> Walker<'a> {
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

    /// Passes one value. `path` leads from it to what is looked for, if that is inside it.
    fn value(&mut self, depth: usize, path: Option<&[Step<'_>]>) -> Result<(), Error> {
        let first = self.peek();
        if path.is_some() {
            self.found = self.at;
        }
        match first {
            Some('[' | '{') if depth == MAX_DEPTH => Err(self.error(
                self.at,
                format_args!("lists and objects are nested more than {MAX_DEPTH} deep"),
            )),
            Some('[') => self.items(']', depth, path),
            Some('{') => self.items('}', depth, path),
            Some('"') => self.string().map(drop),
            _ => self.literal(),
        }
    }

    fn items(&mut self, close: char, depth: usize, path: Option<&[Step<'_>]>) -> Result<(), Error> {
        self.at += 1;
        let (mut keys, mut index) = (BTreeSet::new(), 0);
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
            let key = if close == '}' { Some(self.key(&mut keys)?) } else { None };
            let step = key.as_deref().map_or(Step::Index(index), Step::Key);
            let inner = path.and_then(<[_]>::split_first).filter(|(next, _)| **next == step);
            self.value(depth + 1, inner.map(|(_, rest)| rest))?;
            index += 1;
        }
        Ok(())
    }

    fn key(&mut self, earlier: &mut BTreeSet<String>) -> Result<String, Error> {
        if self.peek() != Some('"') {
            return Err(self.unexpected("a key in double quotes"));
        }
        let (start, key) = (self.at, self.string()?);
        if !earlier.insert(key.clone()) {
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
