//! From lines to instances.

use super::breaks::SOFT_HYPHEN;
use super::fonts::Pen;
use super::marks::{Piece, pieces};
use super::shaped::{Ink, Placed};
use super::{Fonts, TextBuffer, TextStyle};
use crate::frame::{Canvas, Instance};
use core::fmt::Display;
use miniflow_base::{Bounds, Color, Data, Vec2, math};

/// How far a shadow falls and an outline reaches, in ems. In a pixel font it is one of its pixels.
const SHADOW: f32 = 0.08;
/// An outline is a copy of the letters on each side.
const SIDES: [[f32; 2]; 8] =
    [[-1., -1.], [0., -1.], [1., -1.], [-1., 0.], [1., 0.], [-1., 1.], [0., 1.], [1., 1.]];
/// The box of a missing character and its rim, in ems from the pen.
const MISSING: Bounds = Bounds::new(Vec2::new(0.08, -0.72), Vec2::new(0.54, 0.0));
const MISSING_RIM: f32 = 0.08;
/// A wave's height and length in ems, and its period in milliseconds.
const WAVE: (f32, f32, u64) = (0.12, 4.0, 1000);
/// How far a letter shakes in ems, and the milliseconds for which it rests at each place.
const SHAKE: (f32, u64) = (0.08, 60);

impl Fonts {
    /// The text's box around its position.
    #[doc(hidden)]
    pub fn area(&self, text: &str, style: &TextStyle) -> Bounds {
        let size = self.measure(text, style);
        let size = Vec2::new(style.wrap.filter(|it| it.is_finite()).unwrap_or(size.x), size.y);
        Bounds::from_corner(-(size * style.anchor.share()).floor(), size)
    }

    /// Gives what draws a text whose position is (0, 0), at a time that animates it.
    #[doc(hidden)]
    pub fn glyphs(
        &self,
        text: &str,
        style: &TextStyle,
        milliseconds: u64,
        mut draw: impl FnMut(Instance),
    ) {
        let area = self.area(text, style);
        let shown = style.reveal.and_then(|count| self.graphemes(text).nth(count));
        let shown = shown.map_or(text.len(), |(at, _)| at);
        let rim = if style.outline.0.a > 0 { &SIDES[..] } else { &[] };
        let shadow = if rim.is_empty() { Vec2::ONE } else { Vec2::splat(2.0) };
        let outlines = rim.iter().map(|side| (Vec2::from(*side), Some(style.outline.0)));
        let layers = [(shadow, Some(style.shadow))].into_iter().chain(outlines);
        for (side, behind) in layers.chain([(Vec2::ZERO, None)]) {
            if (behind.unwrap_or(Color::WHITE) * style.color).a == 0 {
                continue;
            }
            let pixel = self.face(style.font).and_then(|face| face.pixel_scale(style.size));
            let corner = area.min + side * pixel.unwrap_or(SHADOW * style.size);
            self.place(text, style, corner, area.size().x, shown, |placed| {
                let faded = |color: Color| Color { a: (color * style.color).a, ..color };
                let tint = match (behind.or(placed.format.color), placed.ink) {
                    (_, Ink::Icon(_)) if behind.is_some() => return,
                    (_, Ink::Icon(_)) => faded(Color::WHITE),
                    (color, _) => color.map_or(style.color, faded),
                };
                let at =
                    placed.at + sway(&placed, placed.at.x - corner.x, style.size, milliseconds);
                if let Some(instance) = self.instance(placed.ink, at, style, milliseconds) {
                    draw(instance.with_tint(tint));
                }
            });
        }
    }

    /// Visits what comes before the byte `shown`, in a box with this corner and width.
    fn place(
        &self,
        text: &str,
        style: &TextStyle,
        corner: Vec2,
        room: f32,
        shown: usize,
        mut visit: impl FnMut(Placed),
    ) {
        let mut origin = corner + Vec2::DOWN * self.baseline(style);
        let (share, height) = (style.align.share(), self.line_height(style));
        if let Some(lines) = self.shaped(text, style) {
            for line in lines.iter() {
                let share = if line.is_right_to_left { 1.0 - share } else { share };
                let start = origin + Vec2::RIGHT * ((room - line.width).max(0.0) * share);
                let glyphs = line.glyphs.iter().filter(|it| it.byte < shown);
                glyphs.for_each(|it| visit(Placed { at: start + it.at, ..*it }));
                origin.y += height;
            }
            return;
        }
        for (line, spans) in self.plain_lines(text, style).take_while(|it| it.0.start < shown) {
            let indent = (room - line.width).max(0.0) * share;
            let mut pen = Pen::new(self, style, spans);
            let text = &line.text[..line.text.len().min(shown - line.start)];
            let is_hyphenated = text.len() == line.text.len() && text.ends_with(SOFT_HYPHEN);
            let hyphen = is_hyphenated.then_some((text.len(), Piece::Character('-')));
            for (byte, piece) in pieces(text).chain(hyphen) {
                let (x, ink) = pen.pass(piece);
                let at = origin + Vec2::RIGHT * (indent + x);
                visit(Placed { byte: line.start + byte, at, ink, format: pen.format() });
            }
            origin.y += height;
        }
    }

    fn instance(
        &self,
        ink: Ink,
        pen: Vec2,
        style: &TextStyle,
        milliseconds: u64,
    ) -> Option<Instance> {
        let size = style.size;
        Some(match ink {
            Ink::Blank => return None,
            Ink::Glyph(face, code) => match self.faces()[usize::from(face)].pixel_scale(size) {
                Some(scale) => Instance::pixel_glyph(face, code, scale, pen).on_grid(),
                None => Instance::glyph(face, code, size, pen),
            },
            Ink::Missing => {
                let shape = Instance::rect(pen + MISSING.center() * size, MISSING.size() * size);
                shape.outlined(MISSING_RIM * size)
            }
            Ink::Icon(sprite) => {
                let (picture, shown) =
                    (self.sprites.picture(sprite, milliseconds), self.icon_size(sprite, style));
                let top =
                    math::floor((self.line_height(style) - shown.y) * 0.5) - self.baseline(style);
                let icon = Instance::sprite(picture, (pen + Vec2::HALF).floor() + Vec2::DOWN * top);
                icon.with_origin(Vec2::ZERO)
                    .scaled(shown / self.sprites.size(picture).max(Vec2::ONE))
            }
        })
    }
}

/// How far a wave or a shake moves what is at `x` in its text.
#[inline]
fn sway(placed: &Placed, x: f32, size: f32, milliseconds: u64) -> Vec2 {
    let mut offset = Vec2::ZERO;
    if placed.format.waves {
        let turns = x / (WAVE.1 * size) - (milliseconds % WAVE.2) as f32 / WAVE.2 as f32;
        offset.y = Vec2::from_angle(turns * core::f32::consts::TAU).y * WAVE.0 * size;
    }
    if placed.format.shakes {
        let [x, y, ..] = (placed.byte as u64, milliseconds / SHAKE.1).state_hash().to_le_bytes();
        offset += (Vec2::new(x.into(), y.into()) / 127.5 - Vec2::ONE) * SHAKE.0 * size;
    }
    offset
}

impl Canvas<'_> {
    /// Draws text with its [anchor](TextStyle::anchor) on `at`.
    pub fn text(&mut self, text: impl Display, at: Vec2, style: TextStyle) {
        self.plain_text(&TextBuffer::of(text), at, &style);
    }

    #[doc(hidden)]
    pub fn plain_text(&mut self, text: &str, at: Vec2, style: &TextStyle) {
        self.fonts().glyphs(text, style, self.milliseconds(), |mut glyph| {
            (glyph.from, glyph.to) = (glyph.from + at, glyph.to + at);
            self.draw(glyph.on_grid());
        });
    }
}
