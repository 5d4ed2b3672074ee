//! Breaking text into lines and pages.

use super::fonts::Pen;
use super::{Fonts, TextStyle};
use miniflow_base::Vec2;

/// One line of a text as it is laid out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<'a> {
    /// Its characters, without the spaces at which it was broken.
    pub text: &'a str,
    /// The byte of the whole text at which it begins.
    pub start: usize,
    /// In virtual pixels.
    pub width: f32,
}

impl Fonts {
    /// The lines of a text. It breaks at each `\n`, and where [`TextStyle::wrap`] makes it: at
    /// spaces, after hyphens, between Chinese and Japanese characters, or else within a word.
    pub fn lines<'a>(&self, text: &'a str, style: &TextStyle) -> impl Iterator<Item = Line<'a>> {
        let mut next = Some(0);
        core::iter::from_fn(move || {
            let start = next?;
            let (end, width, rest) = self.first_line(&text[start..], style);
            next = rest.map(|rest| start + rest);
            Some(Line { text: &text[start..start + end], start, width })
        })
    }

    /// Where the first line ends, how wide it is, and where the next begins.
    fn first_line(&self, text: &str, style: &TextStyle) -> (usize, f32, Option<usize>) {
        let mut pen = Pen::new(self, style);
        let (mut before, mut ink_end, mut chance) = (None, (0, 0.0), None);
        for (at, character) in text.char_indices() {
            if character == '\n' {
                return (text[..at].trim_end_matches('\r').len(), pen.x, Some(at + 1));
            }
            let x = pen.x;
            pen.pass(character);
            if !is_gap(character) {
                if ink_end.0 > 0 && before.is_some_and(|before| may_break(before, character)) {
                    chance = Some((ink_end.0, ink_end.1, Some(at)));
                }
                // An accent, which has no width, stays with its letter.
                if style.wrap.is_some_and(|width| pen.x > width) && ink_end.0 > 0 && pen.x > x {
                    return chance.unwrap_or((at, x, Some(at)));
                }
                ink_end = (at + character.len_utf8(), pen.x);
            }
            before = Some(character);
        }
        (text.len(), pen.x, None)
    }

    /// The width of the longest line, and the height of all. An empty text is one empty line.
    pub fn measure(&self, text: &str, style: &TextStyle) -> Vec2 {
        let height = self.line_height(style);
        if let Some(width) = Pen::new(self, style).plain_width(text) {
            return Vec2::new(width.max(0.0), height);
        }
        let lines = self.lines(text, style);
        let size = lines.fold(Vec2::ZERO, |all, it| Vec2::new(all.x.max(it.width), all.y + height));
        // Spaces hang over the end of a line, and are no reason to say that it does not fit.
        match style.wrap {
            Some(width) if size.x > width => {
                let bare = TextStyle { wrap: None, ..*style };
                let inked = |it: Line| self.first_line(it.text.trim_end(), &bare).1;
                Vec2::new(self.lines(text, style).map(inked).fold(width, f32::max), size.y)
            }
            _ => size,
        }
    }

    /// Splits a text into what fits in so many lines, and the rest, which is empty at the end.
    pub fn page<'a>(&self, text: &'a str, style: &TextStyle, lines: usize) -> (&'a str, &'a str) {
        match self.lines(text, style).nth(lines.max(1)) {
            Some(Line { start, .. }) => {
                (text[..start].trim_end(), text[start..].trim_start_matches(['\r', '\n']))
            }
            None => (text, ""),
        }
    }

    /// The longest start of a line that is no wider than `width`.
    #[doc(hidden)]
    pub fn fitting<'a>(&self, text: &'a str, style: &TextStyle, width: f32) -> &'a str {
        let mut pen = Pen::new(self, style);
        let too_far = text.char_indices().find(|&(_, character)| {
            pen.pass(character);
            pen.x > width || character == '\n'
        });
        too_far.map_or(text, |(at, _)| &text[..at])
    }
}

/// A space at which a line may break.
fn is_gap(character: char) -> bool {
    (character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}'))
        || character == '\u{200b}'
}

fn may_break(before: char, after: char) -> bool {
    let is_ideograph = |it| matches!(it, '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}');
    is_gap(before)
        || (matches!(before, '-' | '‐' | '–' | '—') && after.is_alphabetic())
        || ((is_ideograph(before) || is_ideograph(after))
            && !"「『（(".contains(before)
            && !"、。，．！？：；」』）ー…,.!?)".contains(after))
}
