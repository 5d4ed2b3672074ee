use super::{Builtin, Command, Op};
use crate::{Error, Value, Vec2};
use core::{fmt, fmt::Write, ops::RangeInclusive};

/// One word of a command after its name.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Argument<'a> {
    /// A word without quotes, which may spell a number or a boolean.
    Bare(&'a str),
    /// What stood between quotes. As a value it is always text.
    Quoted(&'a str),
    /// A number of `pointer`, `click`, `wheel` or `axis`.
    Number(f32),
}

impl<'a> Argument<'a> {
    /// The word without its quotes.
    pub fn as_str(self) -> Option<&'a str> {
        match self {
            Self::Bare(text) | Self::Quoted(text) => Some(text),
            Self::Number(_) => None,
        }
    }

    /// The finite number that the word spells.
    pub fn as_f32(self) -> Option<f32> {
        match self {
            Self::Bare(text) | Self::Quoted(text) => text.trim().parse().ok(),
            Self::Number(number) => Some(number),
        }
        .filter(|number| number.is_finite())
    }

    /// The word as a person means it: `3` is a number and `"3"` is text.
    pub fn value(self) -> Value {
        match self {
            Self::Bare(word) => Value::from_word(word),
            Self::Quoted(text) => text.into(),
            Self::Number(number) => number.into(),
        }
    }
}

/// As it is written in a command.
impl fmt::Display for Argument<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Bare(word) => return f.write_str(word),
            Self::Number(number) => return write!(f, "{number}"),
            Self::Quoted(text) => text,
        };
        f.write_char('"')?;
        for c in text.chars() {
            match c {
                '"' | '\\' => write!(f, "\\{c}")?,
                _ if c.is_control() => write!(f, "{}", c.escape_unicode())?,
                _ => f.write_char(c)?,
            }
        }
        f.write_char('"')
    }
}

/// Typed arguments, counted from 0. The errors name the command and, for a built-in, its usage.
impl Command {
    /// An argument, if there are that many.
    pub fn argument(&self, index: usize) -> Option<Argument<'_>> {
        self.arguments().nth(index)
    }

    /// Fails unless the number of arguments is in `allowed`.
    #[doc(hidden)]
    pub fn check_count(&self, allowed: RangeInclusive<usize>) -> Result<(), Error> {
        if let Some(last) = allowed.start().checked_sub(1) {
            self.required(last)?;
        }
        match self.argument(*allowed.end()) {
            Some(extra) => Err(self.usage_error(format_args!("{extra} is one argument too many"))),
            None => Ok(()),
        }
    }

    /// An argument as text.
    pub fn text(&self, index: usize) -> Result<&str, Error> {
        self.typed_argument(index, "a name", Argument::as_str)
    }

    /// An argument as a finite number.
    pub fn number(&self, index: usize) -> Result<f32, Error> {
        self.typed_argument(index, "a number such as 2 or 0.5", Argument::as_f32)
    }

    /// An argument as a number within `range`.
    #[doc(hidden)]
    pub fn number_in(&self, index: usize, range: RangeInclusive<f32>) -> Result<f32, Error> {
        let kind = format_args!("a number from {} to {}", range.start(), range.end());
        self.typed_argument(index, kind, |word| word.as_f32().filter(|n| range.contains(n)))
    }

    /// An argument as a whole number.
    pub fn integer(&self, index: usize) -> Result<i64, Error> {
        self.typed_argument(index, "a whole number", |word| word.value().as_i64())
    }

    /// An argument as a whole number that is not negative.
    #[doc(hidden)]
    pub fn count(&self, index: usize) -> Result<u64, Error> {
        let count = |word: Argument<'_>| word.value().as_i64()?.try_into().ok();
        self.typed_argument(index, "a whole number, 0 or more", count)
    }

    /// An argument as a switch: `on`, `true`, `yes` or `1`, or their opposites.
    #[doc(hidden)]
    pub fn switch(&self, index: usize) -> Result<bool, Error> {
        self.typed_argument(index, "on or off", |word| {
            let is = |name| word.as_str().is_some_and(|text| text.eq_ignore_ascii_case(name));
            let (on, off) = (is("on") || is("yes"), is("off") || is("no"));
            if on || off { Some(on) } else { word.value().as_bool() }
        })
    }

    /// Two arguments as a point.
    pub fn point(&self, index: usize) -> Result<Vec2, Error> {
        Ok(Vec2::new(self.number(index)?, self.number(index + 1)?))
    }

    /// An argument as a value. See [`Argument::value`].
    pub fn value(&self, index: usize) -> Result<Value, Error> {
        self.required(index).map(Argument::value)
    }

    /// An argument as a comparison.
    #[doc(hidden)]
    pub fn op(&self, index: usize) -> Result<Op, Error> {
        self.text(index)?.parse()
    }

    pub(super) fn required(&self, index: usize) -> Result<Argument<'_>, Error> {
        let missing = || self.arguments().count() + 1;
        self.argument(index)
            .ok_or_else(|| self.usage_error(format_args!("argument {} is missing", missing())))
    }

    fn typed_argument<'a, T>(
        &'a self,
        index: usize,
        kind: impl fmt::Display,
        read: impl FnOnce(Argument<'a>) -> Option<T>,
    ) -> Result<T, Error> {
        let word = self.required(index)?;
        read(word).ok_or_else(|| self.usage_error(format_args!("expected {kind}, found {word}")))
    }

    fn usage_error(&self, problem: fmt::Arguments<'_>) -> Error {
        let name = self.name();
        match Builtin::named(name) {
            Some(builtin) => Error::new(format_args!("{name}: {problem}; usage: {builtin}")),
            None => Error::new(format_args!("{name}: {problem}")),
        }
    }
}
