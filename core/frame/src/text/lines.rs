//! Breaking text into lines and pages.

use super::breaks::{Break, Breaker, SOFT_HYPHEN, ends_line, is_gap};
use super::fonts::Pen;
use super::marks::{Piece, Spans, first_piece, has_marks, pieces};
use super::{Fonts, TextStyle};
use miniflow_base::Vec2;

/// Stands for an icon where lines are broken.
const OBJECT: char = '\u{fffc}';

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
    /// The lines of a text. It breaks at each `\n`, and where [`TextStyle::wrap`] makes it: where
    /// Unicode's rules allow, or else within a word.
    pub fn lines<'a>(&self, text: &'a str, style: &TextStyle) -> impl Iterator<Item = Line<'a>> {
        let (shaped, mut plain) = (self.shaped(text, style), self.plain_lines(text, style));
        (0..).map_while(move |number| match &shaped {
            Some(lines) => lines.get(number).map(|line| Line {
                text: &text[line.bytes.clone()],
                start: line.bytes.start,
                width: line.width,
            }),
            None => plain.next().map(|(line, _)| line),
        })
    }

    /// The lines without shaping, each with the spans that are open at its start.
    pub(super) fn plain_lines<'a>(
        &self,
        text: &'a str,
        style: &TextStyle,
    ) -> impl Iterator<Item = (Line<'a>, Spans)> {
        let (mut next, mut spans, is_styled) = (Some(0), Spans::new(style.font), has_marks(text));
        core::iter::from_fn(move || {
            let (start, open) = (next?, spans);
            let (end, width, rest) = self.first_line(&text[start..], style, open);
            next = rest.map(|rest| start + rest);
            if let Some(next) = next.filter(|_| is_styled) {
                pieces(&text[start..next]).for_each(|(_, piece)| spans.pass(piece, self));
            }
            Some((Line { text: &text[start..start + end], start, width }, open))
        })
    }

    /// Where the first line ends, how wide it is, and where the next begins.
    fn first_line(
        &self,
        text: &str,
        style: &TextStyle,
        spans: Spans,
    ) -> (usize, f32, Option<usize>) {
        let (mut pen, mut breaker) = (Pen::new(self, style, spans), Breaker::default());
        let room = style.wrap.unwrap_or(f32::INFINITY);
        let (mut ink_end, mut chance, mut last_resort, mut next) = ((0, 0.0), None, None, 0);
        while let Some((piece, length)) = first_piece(&text[next..]) {
            let (at, x) = (next, pen.x);
            next += length;
            let character = match piece {
                Piece::Character(character) if ends_line(character) => {
                    let line = text[..at].trim_end_matches('\r');
                    return (line.len(), pen.end(line), Some(next));
                }
                Piece::Character(character) => character,
                Piece::Icon(_) => OBJECT,
                _ => {
                    pen.pass(piece);
                    continue;
                }
            };
            pen.pass(piece);
            match breaker.pass(character, &text[at..]) {
                _ if ink_end.0 == 0
                    || ink_end.1 > room && text[..ink_end.0].ends_with(SOFT_HYPHEN) => {}
                Break::Allowed => chance = Some((ink_end.0, ink_end.1, Some(at))),
                Break::LastResort => last_resort = Some((ink_end.0, ink_end.1, Some(at))),
                Break::Never => {}
            }
            if !is_gap(character) {
                // An accent, which has no width, stays with its letter.
                if pen.x > room && ink_end.0 > 0 && pen.x > x {
                    return chance.or(last_resort).unwrap_or((at, x, Some(at)));
                }
                ink_end = (next, pen.end(&text[at..next]));
            }
        }
        (text.len(), pen.end(text), None)
    }

    /// The width of the longest line, and the height of all. An empty text is one empty line.
    pub fn measure(&self, text: &str, style: &TextStyle) -> Vec2 {
        let height = self.line_height(style);
        if let Some(width) = self.ascii_width(text, style) {
            return Vec2::new(width.max(0.0), height);
        }
        let lines = self.lines(text, style);
        let size = lines.fold(Vec2::ZERO, |all, it| Vec2::new(all.x.max(it.width), all.y + height));
        // Spaces hang over the end of a line, and are no reason to say that it does not fit.
        match style.wrap {
            Some(width) if size.x > width && self.shaper_for(text).is_none() => {
                let bare = TextStyle { wrap: None, ..*style };
                let inked = |(line, spans): (Line, Spans)| {
                    let is_ink = |it: &(_, Piece)| match it.1 {
                        Piece::Character(character) => !character.is_whitespace(),
                        piece => matches!(piece, Piece::Icon(_)),
                    };
                    let last = pieces(line.text).filter(is_ink).last().map_or(0, |(at, _)| at);
                    let end = last + first_piece(&line.text[last..]).map_or(0, |it| it.1);
                    self.first_line(line.text[..end].trim_end(), &bare, spans).1
                };
                Vec2::new(self.plain_lines(text, style).map(inked).fold(width, f32::max), size.y)
            }
            _ => size,
        }
    }

    /// Splits a text into what fits in so many lines, and the rest, which is empty at the end.
    /// [`resume`](Self::resume) gives the rest its styles.
    pub fn page<'a>(&self, text: &'a str, style: &TextStyle, lines: usize) -> (&'a str, &'a str) {
        match self.lines(text, style).nth(lines.max(1)) {
            Some(Line { start, .. }) => {
                let rest = text[start..].trim_start_matches(['\r', '\n']);
                let is_empty = pieces(rest).all(|(_, piece)| piece == Piece::End);
                (text[..start].trim_end(), if is_empty { "" } else { rest })
            }
            None => (text, ""),
        }
    }
}

impl Pen<'_> {
    /// The width of a line that ends here, and with this text. A soft hyphen shows there.
    #[inline]
    fn end(&self, text: &str) -> f32 {
        if !text.ends_with(SOFT_HYPHEN) {
            return self.x;
        }
        let mut pen = *self;
        pen.pass(Piece::Character('-'));
        pen.x
    }
}
