//! The one language in which everything happens to a game.
//!
//! ```
//! use miniflow_core::command::{self, Command};
//!
//! let commands = command::parse(r#"as 2 +up; level "old mine.tmj" gate  # to the mine"#)?;
//! assert_eq!((commands[0].player(), commands[0].action()), (2, Some(("up", true))));
//! assert_eq!(commands[1].text(0)?, "old mine.tmj");
//! assert_eq!(commands[1].to_string().parse::<Command>()?, commands[1]);
//! # Ok::<(), miniflow_core::Error>(())
//! ```

mod argument;
mod builtin;
mod data;
mod op;
mod parse;
#[cfg(test)]
mod tests;

pub use argument::Argument;
#[doc(hidden)]
pub use builtin::{BUILTINS, Builtin, Kind};
pub use op::Op;
pub use parse::parse;
#[doc(hidden)]
pub use parse::{Line, lines, parse_file};

use crate::{Error, Name, Vec2};
use alloc::{string::String, vec::Vec};
use core::fmt;

/// How many players `as N` can name, counting from 1.
pub const PLAYERS: usize = 4;

/// Stands between packed words. The parser refuses it, so no word contains it.
const SEPARATOR: char = '\0';

/// A name, its arguments and the player who gave it. Cloning never allocates.
///
/// `words` holds the name and then each argument behind a NUL, a quoted one with a leading `"`.
/// The last arguments of `pointer`, `click`, `wheel` and `axis` are in `numbers` instead, so that
/// a device can make them without formatting.
#[derive(Clone, PartialEq)]
pub struct Command {
    words: Name,
    numbers: [f32; 2],
    number_count: u8,
    player: u8,
}

impl Command {
    fn packed(parts: &[&str], numbers: &[f32]) -> Self {
        let number = |index| numbers.get(index).copied().filter(|n: &f32| n.is_finite());
        Self {
            words: Name::concat(parts),
            numbers: [0, 1].map(|index| number(index).unwrap_or(0.0)),
            number_count: numbers.len() as u8,
            player: 1,
        }
    }

    /// A command from a name and arguments, each taken as one word whatever it contains.
    /// This is the safe way to pass on what a player typed.
    pub fn new<'a>(
        name: &'a str,
        arguments: impl IntoIterator<Item = Argument<'a>>,
    ) -> Result<Self, Error> {
        parse::assemble(core::iter::once(Argument::Bare(name)).chain(arguments))
    }

    /// `pointer X Y`, on the virtual screen.
    pub fn pointer(at: Vec2) -> Self {
        Self::packed(&["pointer"], &[at.x, at.y])
    }

    /// `wheel N`, positive away from the player.
    pub fn wheel(steps: f32) -> Self {
        Self::packed(&["wheel"], &[steps])
    }

    /// `axis NAME VALUE`.
    pub fn axis(name: &str, value: f32) -> Self {
        let quote = if parse::is_bare(name) { "\0" } else { "\0\"" };
        Self::packed(&["axis", quote, before_separator(name)], &[value])
    }

    /// `text "TYPED"`.
    pub fn typed(text: &str) -> Self {
        Self::packed(&["text\0\"", before_separator(text)], &[])
    }

    /// The same command from another player. Numbers outside 1 to 4 go to the nearest.
    #[must_use]
    pub fn as_player(self, player: usize) -> Self {
        Self { player: player.clamp(1, PLAYERS) as u8, ..self }
    }

    /// Who gave it, from 1 to 4.
    #[inline]
    pub fn player(&self) -> usize {
        self.player.into()
    }

    /// The first word, with the sign of an action.
    #[inline]
    pub fn name(&self) -> &str {
        before_separator(&self.words)
    }

    /// For `+x` and `-x`: the action `x`, and whether it is pressed.
    #[inline]
    pub fn action(&self) -> Option<(&str, bool)> {
        let name = self.name();
        let action = name.strip_prefix(['+', '-']).filter(|action| !action.is_empty())?;
        Some((action, name.starts_with('+')))
    }

    /// For `+x`: the `-x` of the same player.
    #[doc(hidden)]
    pub fn release(&self) -> Option<Self> {
        self.action().filter(|(_, pressed)| *pressed)?;
        Some(Self { words: Name::concat(&["-", &self.words[1..]]), ..*self })
    }

    /// The words after the name.
    pub fn arguments(&self) -> impl Iterator<Item = Argument<'_>> {
        let words = self.words.split(SEPARATOR).skip(1);
        let numbers = &self.numbers[..self.number_count.into()];
        words
            .map(|word| word.strip_prefix('"').map_or(Argument::Bare(word), Argument::Quoted))
            .chain(numbers.iter().copied().map(Argument::Number))
    }

    /// The arguments from `index` on, read as commands: the last part of `bind KEY COMMAND`.
    /// One quoted word may hold several commands.
    #[doc(hidden)]
    pub fn tail(&self, index: usize) -> Result<Vec<Self>, Error> {
        match (self.required(index)?, self.argument(index + 1)) {
            (Argument::Quoted(text), None) => parse(text),
            _ => Ok(alloc::vec![parse::assemble(self.arguments().skip(index))?]),
        }
    }

    /// The commands as one line, which [`parse`] reads back.
    #[doc(hidden)]
    pub fn join(commands: &[Self]) -> String {
        commands.iter().map(|command| alloc::format!("{command}")).collect::<Vec<_>>().join("; ")
    }
}

fn before_separator(text: &str) -> &str {
    text.split(SEPARATOR).next().unwrap_or_default()
}

/// Text that parses back to the same command.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.player != 1 {
            write!(f, "as {} ", self.player)?;
        }
        f.write_str(self.name())?;
        self.arguments().try_for_each(|argument| write!(f, " {argument}"))
    }
}

impl fmt::Debug for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}

/// Exactly one command.
impl core::str::FromStr for Command {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match <[Self; 1]>::try_from(parse(text)?) {
            Ok([command]) => Ok(command),
            Err(all) => Err(Error::new(format_args!("expected one command, found {}", all.len()))),
        }
    }
}
