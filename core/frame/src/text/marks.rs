//! Styles within a text.
//!
//! They lie in the string itself, as marks made of characters that Unicode sets aside for a
//! program's own use. So styled text goes wherever text does, and nothing that people write is one.
//!
//! ```text
//! OPEN letter argument CLOSE    begins a span, or is an icon or a pause
//! END                           ends the innermost span
//! ```

use super::{Font, Fonts};
use core::fmt::{self, Display, Write};
use miniflow_base::Color;

const OPEN: char = '\u{fdd0}';
const CLOSE: char = '\u{fdd1}';
const END: char = '\u{fdd2}';
/// Spans inside more than this many others change nothing.
const MAX_DEPTH: usize = 8;

/// A style for a part of a text.
///
/// ```
/// use miniflow_core::{Color, text::{self, Span}};
///
/// let price = format!("{} for {}3", Span::Color(Color::BLACK).around("Rope"), text::icon("coin"));
/// assert_eq!(text::unstyled(&price).to_string(), "Rope for 3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Span<'a> {
    /// Its letters have this colour, and fade with the whole text.
    Color(Color),
    /// The font of this name is tried first.
    Font(&'a str),
    /// Its letters bob up and down.
    Wave,
    /// Its letters tremble.
    Shake,
    /// The dialogue box types it so many times as fast.
    Speed(f32),
}

impl Span<'_> {
    /// A text in this style.
    pub fn around(self, text: impl Display) -> impl Display {
        fmt::from_fn(move |f| write!(f, "{}{text}{}", Piece::Begin(self), Piece::End))
    }
}

/// A sprite as a part of a text. One that is taller than the line shrinks to fit.
pub fn icon(sprite: &str) -> impl Display {
    Piece::Icon(sprite)
}

/// A text without its styles and icons.
pub fn unstyled(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        pieces(text).try_for_each(|(_, piece)| match piece {
            Piece::Character(character) if !is_mark(character) => f.write_char(character),
            _ => Ok(()),
        })
    })
}

/// Whether marks are made of it.
#[doc(hidden)]
#[inline]
pub fn is_mark(character: char) -> bool {
    (OPEN..=END).contains(&character)
}

pub(super) fn has_marks(text: &str) -> bool {
    text.contains(OPEN)
}

/// What a styled text is made of. It displays as it stands in one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece<'a> {
    /// Anything else.
    Character(char),
    /// A sprite's name.
    Icon(&'a str),
    /// Seconds for which the dialogue box waits.
    Pause(f32),
    /// Of a span.
    Begin(Span<'a>),
    /// Of the innermost span.
    End,
}

/// Numbers are written as whole thousandths, which are quick to read.
impl Display for Piece<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut mark = |body: fmt::Arguments| write!(f, "{OPEN}{body}{CLOSE}");
        let thousandths = |number: f32| (number * 1000.0 + 0.5) as u32;
        match *self {
            Self::Character(character) => f.write_char(character),
            Self::End => f.write_char(END),
            Self::Icon(name) => mark(format_args!("i{name}")),
            Self::Pause(seconds) => mark(format_args!("p{}", thousandths(seconds))),
            Self::Begin(Span::Color(Color { r, g, b, a })) => {
                mark(format_args!("c{}", u32::from_be_bytes([r, g, b, a])))
            }
            Self::Begin(Span::Font(name)) => mark(format_args!("f{name}")),
            Self::Begin(Span::Wave) => mark(format_args!("w")),
            Self::Begin(Span::Shake) => mark(format_args!("s")),
            Self::Begin(Span::Speed(factor)) => mark(format_args!("v{}", thousandths(factor))),
        }
    }
}

/// The mark at the start of a text, and its length.
#[cold]
fn read_mark(text: &str) -> Option<(Piece<'_>, usize)> {
    if text.starts_with(END) {
        return Some((Piece::End, END.len_utf8()));
    }
    let rest = text.strip_prefix(OPEN)?;
    let (body, after) = rest.split_at(rest.find(is_mark)?);
    let (letter, argument) = body.split_at_checked(1)?;
    let number = || argument.parse::<u32>().ok();
    let piece = match letter {
        "i" => Piece::Icon(argument),
        "p" => Piece::Pause(number()? as f32 / 1000.0),
        "c" => {
            let [r, g, b, a] = number()?.to_be_bytes();
            Piece::Begin(Span::Color(Color { r, g, b, a }))
        }
        "f" => Piece::Begin(Span::Font(argument)),
        "w" => Piece::Begin(Span::Wave),
        "s" => Piece::Begin(Span::Shake),
        "v" => Piece::Begin(Span::Speed(number()?.max(1) as f32 / 1000.0)),
        _ => return None,
    };
    Some((piece, text.len() - after.strip_prefix(CLOSE)?.len()))
}

/// The first piece of a text, and its length.
#[inline]
pub(super) fn first_piece(text: &str) -> Option<(Piece<'_>, usize)> {
    let character = text.chars().next()?;
    let mark = if is_mark(character) { read_mark(text) } else { None };
    Some(mark.unwrap_or((Piece::Character(character), character.len_utf8())))
}

/// Each piece of a text, with the byte at which it begins.
#[inline]
pub fn pieces(text: &str) -> impl Iterator<Item = (usize, Piece<'_>)> {
    let mut at = 0;
    core::iter::from_fn(move || {
        let (piece, length) = first_piece(&text[at..])?;
        at += length;
        Some((at - length, piece))
    })
}

/// What the spans around a place in a text add up to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Format {
    /// The font that is tried first.
    pub font: Font,
    /// See [`Span::Speed`].
    pub speed: f32,
    pub(super) color: Option<Color>,
    pub(super) waves: bool,
    pub(super) shakes: bool,
}

/// The spans that are open at a place in a text.
#[derive(Clone, Copy)]
pub struct Spans {
    formats: [Format; MAX_DEPTH + 1],
    depth: usize,
}

impl Spans {
    /// At the start of a text in this font.
    pub fn new(font: Font) -> Self {
        let format = Format { font, speed: 1.0, color: None, waves: false, shakes: false };
        Self { formats: [format; MAX_DEPTH + 1], depth: 0 }
    }

    /// Of what comes next.
    #[inline]
    pub fn format(&self) -> Format {
        self.formats[self.depth.min(MAX_DEPTH)]
    }

    /// Moves past a piece.
    pub fn pass(&mut self, piece: Piece, fonts: &Fonts) {
        let mut format = self.format();
        match piece {
            Piece::Begin(Span::Color(color)) => format.color = Some(color),
            Piece::Begin(Span::Font(name)) => format.font = fonts.get(name).unwrap_or(format.font),
            Piece::Begin(Span::Wave) => format.waves = true,
            Piece::Begin(Span::Shake) => format.shakes = true,
            Piece::Begin(Span::Speed(factor)) => format.speed *= factor,
            Piece::End => return self.depth = self.depth.saturating_sub(1),
            _ => return,
        }
        self.depth += 1;
        if let Some(place) = self.formats.get_mut(self.depth) {
            *place = format;
        }
    }
}
