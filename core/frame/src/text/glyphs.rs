//! From lines to instances.

use super::fonts::{Ink, Pen};
use super::{Fonts, TextBuffer, TextStyle};
use crate::frame::{Canvas, Instance};
use core::fmt::Display;
use miniflow_base::{Bounds, Color, Vec2};

/// How far a shadow falls, in ems.
const SHADOW: Vec2 = Vec2::splat(0.08);
/// The box of a missing character and its rim, in ems from the pen.
const MISSING: Bounds = Bounds::new(Vec2::new(0.08, -0.72), Vec2::new(0.54, 0.0));
const MISSING_RIM: f32 = 0.08;

impl Fonts {
    /// The text's box around its position.
    #[doc(hidden)]
    pub fn area(&self, text: &str, style: &TextStyle) -> Bounds {
        let size = self.measure(text, style);
        let size = Vec2::new(style.wrap.filter(|it| it.is_finite()).unwrap_or(size.x), size.y);
        Bounds::from_corner(-(size * style.anchor.share()).floor(), size)
    }

    /// Gives what draws a text whose position is (0, 0).
    #[doc(hidden)]
    pub fn glyphs(&self, text: &str, style: &TextStyle, mut draw: impl FnMut(Instance)) {
        let area = self.area(text, style);
        let shadow = Color { a: (style.shadow * style.color).a, ..style.shadow };
        let shown = style.reveal.and_then(|count| text.char_indices().nth(count));
        let shown = shown.map_or(text.len(), |(at, _)| at);
        for (offset, color) in [(SHADOW * style.size, shadow), (Vec2::ZERO, style.color)] {
            let mut origin = area.min + offset + Vec2::DOWN * self.baseline(style);
            for line in self.lines(text, style).take_while(|it| it.start < shown && color.a > 0) {
                let indent = (area.size().x - line.width).max(0.0) * style.align.share();
                let mut pen = Pen::new(self, style);
                for character in line.text[..line.text.len().min(shown - line.start)].chars() {
                    let (x, ink) = pen.pass(character);
                    let at = origin + Vec2::RIGHT * (indent + x);
                    let instance = match ink {
                        Ink::Blank => continue,
                        Ink::Glyph(face) => Instance::glyph(face, character, style.size, at),
                        Ink::Missing => missing(at, style.size),
                    };
                    draw(instance.with_tint(color));
                }
                origin.y += self.line_height(style);
            }
        }
    }
}

fn missing(pen: Vec2, size: f32) -> Instance {
    let shape = Instance::rect(pen + MISSING.center() * size, MISSING.size() * size);
    shape.outlined(MISSING_RIM * size)
}

impl Canvas<'_> {
    /// Draws text with its [anchor](TextStyle::anchor) on `at`.
    pub fn text(&mut self, text: impl Display, at: Vec2, style: TextStyle) {
        self.plain_text(&TextBuffer::of(text), at, &style);
    }

    #[doc(hidden)]
    pub fn plain_text(&mut self, text: &str, at: Vec2, style: &TextStyle) {
        self.fonts().glyphs(text, style, |mut glyph| {
            (glyph.from, glyph.to) = (glyph.from + at, glyph.to + at);
            self.draw(glyph);
        });
    }
}
