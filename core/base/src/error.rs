use alloc::{boxed::Box, format, string::String, string::ToString, vec::Vec};
use core::fmt;

/// What is wrong with some content or command, and where: `file: place: message`.
///
/// ```
/// # use miniflow_core::Error;
/// let error = Error::unknown("class", "Cest", ["Slime", "Chest"])
///     .at("object 14")
///     .at("layer \"things\"")
///     .in_file("levels/crypt.tmj");
/// assert_eq!(
///     error.to_string(),
///     r#"levels/crypt.tmj: layer "things", object 14: unknown class "Cest"; did you mean "Chest"?"#
/// );
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Parts>);

#[derive(Clone, PartialEq, Eq)]
struct Parts {
    file: String,
    place: String,
    message: String,
}

impl Error {
    /// An error that says what is wrong and, if it can, what would be right.
    pub fn new(message: impl fmt::Display) -> Self {
        Self::from_arguments(format_args!("{message}"))
    }

    /// Errors are made in hundreds of places. Each compiles to one call, of this or of its like
    /// below, and the compiler spends little on the way there.
    #[cold]
    #[inline(never)]
    fn from_arguments(message: fmt::Arguments) -> Self {
        let message = message.to_string();
        Self(Box::new(Parts { file: String::new(), place: String::new(), message }))
    }

    /// An error for a name that is none of the `known` ones, which suggests the closest.
    pub fn unknown<S: AsRef<str>>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        let mut names = Vec::new();
        known.into_iter().for_each(|it| push_name(&mut names, it.as_ref()));
        Self::none_of(what, name, names)
    }

    #[cold]
    #[inline(never)]
    fn none_of(what: &str, name: &str, known: Vec<String>) -> Self {
        const MAX_LISTED: usize = 8;
        let known: Vec<&str> = known.iter().map(AsRef::as_ref).filter(|it| *it != name).collect();
        let hint = match closest(name, &known) {
            Some(near) => format!("; did you mean {near:?}?"),
            None if known.is_empty() || known.len() > MAX_LISTED => String::new(),
            None => format!("; the choices are {}", known.join(", ")),
        };
        Self::new(format_args!("unknown {what} {name:?}{hint}"))
    }

    /// Names the place in the file. Call it from the inside out: each call goes in front.
    /// Once the file is named the place is complete, and further calls change nothing.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        self.with_place(format_args!("{place}"))
    }

    #[cold]
    #[inline(never)]
    fn with_place(mut self, place: fmt::Arguments) -> Self {
        if self.0.file.is_empty() {
            let separator = if self.0.place.is_empty() { "" } else { ", " };
            self.0.place = format!("{place}{separator}{}", self.0.place);
        }
        self
    }

    /// Names the file, unless one is named already: the innermost file is the one to fix.
    #[must_use]
    pub fn in_file(self, file: impl fmt::Display) -> Self {
        self.with_file(format_args!("{file}"))
    }

    #[cold]
    #[inline(never)]
    fn with_file(mut self, file: fmt::Arguments) -> Self {
        if self.0.file.is_empty() {
            self.0.file = file.to_string();
        }
        self
    }

    /// Another message for the same file and place.
    #[doc(hidden)]
    pub fn with_message(&self, message: impl fmt::Display) -> Self {
        Self(Box::new(Parts { message: message.to_string(), ..(*self.0).clone() }))
    }

    /// The file, if one is named.
    pub fn file(&self) -> Option<&str> {
        Some(self.0.file.as_str()).filter(|file| !file.is_empty())
    }

    /// The message without its file and place.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}

#[cold]
#[inline(never)]
fn push_name(names: &mut Vec<String>, name: &str) {
    names.push(name.into());
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for part in [&self.0.file, &self.0.place].into_iter().filter(|part| !part.is_empty()) {
            write!(f, "{part}: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}

/// The known name that a typo could have turned into `name`.
#[doc(hidden)]
pub fn closest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let (others, name) = (known.iter().filter(|known| **known != name), letters(name));
    let (typos, near) = others.map(|k| (edit_distance(&name, &letters(k)), *k)).min()?;
    (typos <= name.len().div_ceil(3) && typos < name.len()).then_some(near)
}

/// How many typos turn one short word into another, whatever their letter case.
#[doc(hidden)]
pub fn typos(a: &str, b: &str) -> usize {
    edit_distance(&letters(a), &letters(b))
}

fn letters(text: &str) -> Vec<char> {
    // Comparing costs the product of the lengths, and nobody mistypes a name this long.
    const MAX_NAME_LENGTH: usize = 128;
    text.chars().take(MAX_NAME_LENGTH).flat_map(char::to_lowercase).collect()
}

/// How many insertions, removals, replacements and swaps of neighbours turn `a` into `b`.
fn edit_distance(a: &[char], b: &[char]) -> usize {
    let mut last: Vec<usize> = (0..=b.len()).collect();
    let (mut before_last, mut row) = (last.clone(), last.clone());
    for i in 0..a.len() {
        row[0] = i + 1;
        for j in 0..b.len() {
            row[j + 1] = (last[j] + usize::from(a[i] != b[j])).min(last[j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
                row[j + 1] = row[j + 1].min(before_last[j - 1] + 1);
            }
        }
        (before_last, last, row) = (last, row, before_last);
    }
    last[b.len()]
}
