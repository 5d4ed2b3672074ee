//! A text as a reader counts it, and places within a line.

use super::fonts::Pen;
use super::marks::{Piece, Spans, first_piece, pieces};
use super::{Fonts, TextStyle};
use core::fmt::{self, Display};

/// Without shaping, these stay with the character before them.
fn extends(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}')
}

impl Fonts {
    /// What a reader takes for single characters, such as a letter with its accents, each with the
    /// byte at which it begins. An icon or a pause is one too.
    pub fn graphemes<'a>(&self, text: &'a str) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        let (shaper, mut at) = (self.shaper_for(text).copied(), 0);
        core::iter::from_fn(move || {
            loop {
                let (start, rest) = (at, &text[at..]);
                let (piece, length) = first_piece(rest)?;
                at += match (piece, shaper) {
                    (Piece::Character(_), Some(shaper)) => (shaper.first_grapheme)(rest),
                    (Piece::Character(_), None) => {
                        rest.len() - rest[length..].trim_start_matches(extends).len()
                    }
                    _ => length,
                };
                if !matches!(piece, Piece::Begin(_) | Piece::End) {
                    return Some((start, &text[start..at]));
                }
            }
        })
    }

    /// A text from a byte on, such as the start of a [`page`](Self::page), with the styles and the
    /// direction that it has there.
    pub fn resume<'a>(&'a self, text: &'a str, from: usize) -> impl Display {
        let (before, rest) = text.split_at_checked(from).unwrap_or((text, ""));
        fmt::from_fn(move |f| {
            let paragraph = before.rfind('\n').map_or(0, |at| at + 1);
            if paragraph < from && self.is_right_to_left(&text[paragraph..]) {
                f.write_str("\u{200f}")?;
            }
            let is_of_span = |it: &(_, Piece)| matches!(it.1, Piece::Begin(_) | Piece::End);
            pieces(before).filter(is_of_span).try_for_each(|(_, mark)| mark.fmt(f))?;
            f.write_str(rest)
        })
    }

    /// The longest start of a line that is no wider than `width`.
    #[doc(hidden)]
    pub fn fitting<'a>(&self, text: &'a str, style: &TextStyle, width: f32) -> &'a str {
        if let Some(lines) = self.shaped(text, &TextStyle { wrap: None, ..*style }) {
            let mut used = 0.0;
            let too_far = lines[0].graphemes.iter().find(|it| {
                used += (it.edges[1] - it.edges[0]).abs();
                used > width && lines[0].width > width
            });
            return &text[..too_far.map_or(lines[0].bytes.end, |it| it.byte)];
        }
        let mut pen = Pen::new(self, style, Spans::new(style.font));
        let too_far = pieces(text).find(|&(_, piece)| {
            pen.pass(piece);
            pen.x > width || piece == Piece::Character('\n')
        });
        too_far.map_or(text, |(at, _)| &text[..at])
    }

    /// How far from the left end of a line a caret before this byte is.
    #[doc(hidden)]
    pub fn caret(&self, text: &str, style: &TextStyle, byte: usize) -> f32 {
        let Some(lines) = self.shaped(text, style) else {
            return self.measure(&text[..byte], style).x;
        };
        let all = &lines[0].graphemes;
        let before = all.iter().rfind(|it| it.byte < byte);
        before.map(|it| it.edges[1]).or(all.first().map(|it| it.edges[0])).unwrap_or(0.0)
    }

    /// The byte before which a click, so far from the left end of a line, puts the caret.
    #[doc(hidden)]
    pub fn byte_at(&self, text: &str, style: &TextStyle, x: f32) -> usize {
        if self.shaper_for(text).is_none() {
            return self.fitting(text, style, x + style.size * 0.25).len();
        }
        let distance = |byte: &usize| (self.caret(text, style, *byte) - x).abs();
        let places = self.graphemes(text).map(|(byte, _)| byte).chain([text.len()]);
        places.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }
}
