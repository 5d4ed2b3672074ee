use crate::Error;
use alloc::{borrow::Cow, string::String};
use core::fmt;

/// A place in a text. Both numbers start at 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl Position {
    /// The position of the byte at `offset`.
    #[doc(hidden)]
    pub fn of(text: &str, offset: usize) -> Self {
        let before = text[..text.floor_char_boundary(offset)].trim_start_matches('\u{feff}');
        Self { line: 1, column: 1 }.after(before)
    }

    /// The position after a text that starts here.
    pub(super) fn after(self, text: &str) -> Self {
        let (mut position, mut last) = (self, ' ');
        for character in text.chars() {
            match (last, character) {
                ('\r', '\n') => {}
                (_, '\r' | '\n') => position = Self { line: position.line + 1, column: 1 },
                _ => position.column += 1,
            }
            last = character;
        }
        position
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// The text of a file in UTF-8 or UTF-16, without its byte-order mark and with `\n` ending
/// every line. A plain UTF-8 file is not copied.
///
/// # Errors
/// Where the bytes stop being text in that encoding.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err(Error::new("the file is in UTF-32; save it as UTF-8"));
        }
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?.into(),
        // With no mark, UTF-16 shows in the zero half of its first character.
        [1..0x80, 0, ..] => utf16(bytes, u16::from_le_bytes)?.into(),
        [0, 1..0x80, ..] => utf16(bytes, u16::from_be_bytes)?.into(),
        _ => Cow::Borrowed(utf8(bytes)?.trim_start_matches('\u{feff}')),
    };
    Ok(if text.contains('\r') { unify_line_ends(&text).into() } else { text })
}

fn unify_line_ends(text: &str) -> String {
    let mut unified = String::with_capacity(text.len());
    let mut pieces = text.split('\r').peekable();
    while let Some(piece) = pieces.next() {
        unified.push_str(piece);
        if pieces.peek().is_some_and(|next| !next.starts_with('\n')) {
            unified.push('\n');
        }
    }
    unified
}

fn utf8(bytes: &[u8]) -> Result<&str, Error> {
    str::from_utf8(bytes).map_err(|error| {
        let (good, bad) = bytes.split_at(error.valid_up_to());
        let message = format_args!("the byte {:#04x} is not UTF-8; save the file as UTF-8", bad[0]);
        Error::new(message).at(Position::of(&String::from_utf8_lossy(good), good.len()))
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    let mut characters = char::decode_utf16(pairs.iter().copied().map(unit));
    let whole = characters.try_for_each(|character| character.map(|it| text.push(it))).is_ok();
    if whole && odd_byte.is_empty() {
        return Ok(text);
    }
    Err(Error::new("half a UTF-16 character; save the file as UTF-8")
        .at(Position::of(&text, text.len())))
}
