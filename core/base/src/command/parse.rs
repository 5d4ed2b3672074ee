use super::{Argument, BUILTINS, Command, PLAYERS, SEPARATOR};
use crate::Error;
use alloc::{string::String, string::ToString, vec::Vec};

/// A command and where in its file it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The line's number, from 1.
    pub number: usize,
    /// What it says.
    pub command: Command,
}

/// Reads commands separated by `;` or line ends.
pub fn parse(text: &str) -> Result<Vec<Command>, Error> {
    let mut commands = Vec::new();
    lines(text).try_for_each(|line| parse_line(line, &mut |command| commands.push(command)))?;
    Ok(commands)
}

/// Reads a whole file. An error names its line.
pub fn parse_file(text: &str) -> Result<Vec<Line>, Error> {
    let mut commands = Vec::new();
    for (line, number) in lines(text).zip(1..) {
        parse_line(line, &mut |command| commands.push(Line { number, command }))
            .map_err(|error| error.at(format_args!("line {number}")))?;
    }
    Ok(commands)
}

/// Splits at LF, CRLF and a lone CR, as [`parse_file`] does.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// Byte-order marks and zero-width spaces come along when text is pasted or files are joined,
/// and old Windows tools end a file with U+001A.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Word processors and chat programs turn straight quotes into curly ones.
fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„')
}

fn ends_word(c: char) -> bool {
    is_space(c) || is_quote(c) || matches!(c, ';' | '#')
}

/// Whether the word can be written without quotes.
pub(super) fn is_bare(word: &str) -> bool {
    !word.is_empty() && !word.contains(|c: char| ends_word(c) || c.is_control())
}

fn parse_line(mut rest: &str, emit: &mut impl FnMut(Command)) -> Result<(), Error> {
    let mut words: Vec<(String, bool)> = Vec::new();
    loop {
        rest = rest.trim_start_matches(is_space);
        match rest.chars().next() {
            end @ (None | Some(';' | '#')) => {
                if !words.is_empty() {
                    emit(assemble(words.iter().map(|(word, quoted)| match quoted {
                        true => Argument::Quoted(word),
                        false => Argument::Bare(word),
                    }))?);
                }
                if end != Some(';') {
                    return Ok(());
                }
                words.clear();
                rest = &rest[1..];
            }
            Some(quote) if is_quote(quote) => {
                let (word, after) = quoted(&rest[quote.len_utf8()..], quote)?;
                words.push((word, true));
                rest = after;
            }
            Some(_) => {
                let (word, after) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
                words.push((word.into(), false));
                rest = after;
            }
        }
    }
}

/// Reads up to the closing quote. A backslash that starts no escape is itself, and there is no
/// `\n` or `\t`, so that `"levels\new town.tmj"` means what it says.
fn quoted(text: &str, opening: char) -> Result<(String, &str), Error> {
    let mut word = String::new();
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        if c == '"' || (opening != '"' && is_quote(c)) {
            return Ok((word, rest));
        } else if c != '\\' {
            word.push(c);
        } else if rest.starts_with(['"', '\\']) {
            word.extend(chars.next());
        } else if let Some((escaped, after)) = unicode_escape(rest) {
            word.push(escaped);
            chars = after.chars();
        } else {
            word.push(c);
        }
    }
    Err(Error::new("a quote is not closed before the end of the line"))
}

fn unicode_escape(text: &str) -> Option<(char, &str)> {
    let digits = text.strip_prefix("u{")?;
    let (digits, rest) = digits.split_at(digits.find(|c: char| !c.is_ascii_hexdigit())?);
    Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest.strip_prefix('}')?))
}

/// Packs a name and its arguments, after taking off any `as N`.
pub(super) fn assemble<'a>(words: impl Iterator<Item = Argument<'a>>) -> Result<Command, Error> {
    let words: Vec<_> = words.collect();
    let (mut words, mut player) = (&words[..], 1);
    while let [Argument::Bare("as") | Argument::Quoted("as"), rest @ ..] = words {
        let number = rest.first().and_then(|word| word.value().as_i64());
        player = number.filter(|n| (1..=PLAYERS as i64).contains(n)).ok_or_else(|| {
            Error::new(format_args!("as: expected a player from 1 to {PLAYERS}, then a command"))
        })?;
        words = &rest[1..];
    }
    let Some((first, mut arguments)) = words.split_first() else {
        return Err(Error::new("as: the command is missing; usage: as N COMMAND"));
    };
    let Some(name) = first.as_str().filter(|name| is_bare(name)) else {
        let shown = first.as_str().unwrap_or_default();
        return Err(Error::new(format_args!("{shown:?} cannot be the name of a command")));
    };

    let builtin = BUILTINS.iter().find(|builtin| builtin.name.eq_ignore_ascii_case(name));
    let name = builtin.map_or(name, |builtin| builtin.name);

    let number_count = match (name, arguments.len()) {
        ("pointer" | "click", 2) => 2,
        ("wheel", 1) | ("axis", 2) => 1,
        _ => 0,
    };
    let (before, last) = arguments.split_at(arguments.len() - number_count);
    let numbers: Option<Vec<f32>> = last.iter().map(|word| word.as_f32()).collect();
    if numbers.is_some() {
        arguments = before;
    }

    let mut packed = String::from(name);
    for argument in arguments {
        packed.push(SEPARATOR);
        match argument {
            Argument::Number(number) => packed += &number.to_string(),
            Argument::Bare(word) if is_bare(word) => packed += word,
            Argument::Bare(text) | Argument::Quoted(text) if text.contains(SEPARATOR) => {
                return Err(Error::new("a command cannot contain a NUL character"));
            }
            Argument::Bare(text) | Argument::Quoted(text) => packed.extend(["\"", text]),
        }
    }
    Ok(Command::packed(&[&packed], &numbers.unwrap_or_default()).as_player(player as usize))
}
