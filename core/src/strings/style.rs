//! The styles that a string asks for: `{color #ff0000: text}`, `{icon coin}`.
//!
//! Each has a space where a placeholder has none, so no string with plain braces is read as one.

use crate::text::{Piece, Span};
use crate::{Error, Name};
use alloc::string::{String, ToString};
use core::ops::RangeInclusive;

pub(super) const KEYWORDS: [&str; 8] =
    ["color", "font", "wave", "shake", "speed", "icon", "key", "pause"];
/// Begins the name of the placeholder for an action's key.
pub(crate) const KEY: &str = "key ";

pub(super) enum Style {
    /// The mark that begins it. Its text follows.
    Span(String),
    /// An icon's or a pause's.
    Mark(String),
    Key(Name),
}

/// Reads what follows a keyword, up to a span's text or past the `}`.
pub(super) fn read<'a>(keyword: &str, rest: &'a str) -> Result<(Style, &'a str), Error> {
    let example = match keyword {
        "color" => "{color #ff8000: text}",
        "font" => "{font tiny: text}",
        "wave" => "{wave: text}",
        "shake" => "{shake: text}",
        "speed" => "{speed 0.5: text}, from 0.01 to 100",
        "icon" => "{icon coin}",
        "key" => "{key interact}",
        _ => "{pause 0.5}, with up to 60 seconds",
    };
    let broken = || Error::new(format_args!("a broken style; write it as {example}"));
    let is_span = !matches!(keyword, "icon" | "key" | "pause");
    let (argument, rest) = rest.split_once(if is_span { ':' } else { '}' }).ok_or_else(broken)?;
    let argument = argument.trim();
    if argument.contains(['{', '}']) || argument.is_empty() != matches!(keyword, "wave" | "shake") {
        return Err(broken());
    }
    let number = |range: RangeInclusive<f32>| {
        argument.replace(',', ".").parse().ok().filter(|it| range.contains(it)).ok_or_else(broken)
    };
    let span = match keyword {
        "key" => return Ok((Style::Key(Name::concat(&[KEY, argument])), rest)),
        "icon" => return Ok((Style::Mark(Piece::Icon(argument).to_string()), rest)),
        "pause" => return Ok((Style::Mark(Piece::Pause(number(0.0..=60.0)?).to_string()), rest)),
        "color" => Span::Color(argument.parse()?),
        "font" => Span::Font(argument),
        "speed" => Span::Speed(number(0.01..=100.0)?),
        "wave" => Span::Wave,
        _ => Span::Shake,
    };
    Ok((Style::Span(Piece::Begin(span).to_string()), rest.strip_prefix(' ').unwrap_or(rest)))
}
