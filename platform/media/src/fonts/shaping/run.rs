//! Shapes a part of a line that has one font, script and direction.

use super::paragraph::{Paragraph, composed};
use harfrust::{Buffer, BufferFlags, Direction, Feature, ShapeOptions, ShaperFont, Tag};
use miniflow_core::Vec2;
use miniflow_core::text::{Grapheme, Ink, Placed, ShapedLine, glyph_code};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

/// The fonts that have been prepared for shaping, by number, each with its units to the em.
pub(super) type Faces = HashMap<u8, Option<(harfrust::Font, f32)>>;

/// Each with its mirror image, for a font that is an image.
const BRACKETS: [[char; 2]; 6] =
    [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>'], ['«', '»'], ['‹', '›']];

pub(super) struct Run<'a> {
    pub paragraph: &'a Paragraph<'a>,
    pub clusters: Range<usize>,
    pub is_right_to_left: bool,
    /// It ends its line with a soft hyphen, which shows.
    pub is_hyphenated: bool,
}

struct Glyph {
    /// The first of the clusters that it was made from.
    cluster: usize,
    ink: Ink,
    offset: Vec2,
    advance: f32,
}

fn prepare(file: &Arc<[u8]>) -> Option<(harfrust::Font, f32)> {
    let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(Arc::clone(file));
    let em = ttf_parser::Face::parse(file, 0).ok()?.units_per_em();
    Some((harfrust::Font::new(shared, 0)?, em.into()))
}

impl Run<'_> {
    /// Adds it to the right end of a line.
    pub fn add_to(&self, line: &mut ShapedLine, faces: &mut Faces) {
        let clusters = &self.paragraph.clusters;
        let glyphs = self.shaped(faces).unwrap_or_else(|| self.unshaped());
        let groups: Vec<_> = glyphs.chunk_by(|a, b| a.cluster == b.cluster).collect();
        for (index, group) in groups.iter().enumerate() {
            let (first, left) = (group[0].cluster, line.width);
            for &Glyph { ink, offset, advance, .. } in *group {
                let (byte, format) = (clusters[first].source.start, clusters[first].format);
                let at = offset + Vec2::RIGHT * line.width;
                line.glyphs.extend((ink != Ink::Blank).then_some(Placed { byte, at, ink, format }));
                line.width += advance;
            }
            // The graphemes of a ligature share its width.
            let next = if self.is_right_to_left { index.wrapping_sub(1) } else { index + 1 };
            let end = groups.get(next).map_or(self.clusters.end, |it| it[0].cluster).max(first + 1);
            let [from, to] =
                if self.is_right_to_left { [line.width, left] } else { [left, line.width] };
            let edge = |cluster: usize| {
                from + (to - from) * (cluster - first) as f32 / (end - first) as f32
            };
            let grapheme = |it: usize| Grapheme {
                byte: clusters[it].source.start,
                edges: [edge(it), edge(it + 1)],
            };
            line.graphemes.extend((first..end).map(grapheme));
        }
    }

    fn text_of(&self, cluster: usize) -> &str {
        let is_hyphen = self.is_hyphenated && cluster + 1 == self.clusters.end;
        if is_hyphen { "-" } else { self.paragraph.grapheme(cluster) }
    }

    /// From left to right. There are none if no font with outlines shows it.
    fn shaped(&self, faces: &mut Faces) -> Option<Vec<Glyph>> {
        let Paragraph { fonts, style, text, clusters, is_plain, .. } = self.paragraph;
        let (first, last) = (&clusters[self.clusters.start], &clusters[self.clusters.end - 1]);
        let number = first.face?;
        let face = &fonts.faces()[usize::from(number)];
        let (font, em) =
            faces.entry(number).or_insert_with(|| prepare(face.file.as_ref()?)).as_ref()?;

        let mut buffer = Buffer::new();
        for cluster in self.clusters.clone() {
            self.text_of(cluster).chars().for_each(|it| buffer.push(it.into(), cluster as u32));
        }
        buffer.set_content_type(Some(harfrust::ContentType::Unicode));
        buffer.set_pre_context(&text[..first.range.start]);
        buffer.set_post_context(&text[last.range.end..]);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.set_script(Some(first.script));
        buffer.set_direction(if self.is_right_to_left {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        let switches = [
            (b"kern", style.kerning),
            (b"liga", !is_plain),
            (b"clig", !is_plain),
            (b"calt", !is_plain),
        ];
        let off = switches.into_iter().filter(|(_, is_on)| !is_on);
        let features: Vec<_> = off.map(|(tag, _)| Feature::new(Tag::new(tag), 0, ..)).collect();
        harfrust::shape(
            &ShaperFont::new(font),
            &mut buffer,
            ShapeOptions::new().features(&features),
        )
        .ok()?;

        let length = |units: i32| face.length(units as f32 / em, style.size);
        let glyph = |(info, position): (&harfrust::GlyphInfo, &harfrust::GlyphPosition)| {
            let cluster = info.cluster as usize;
            let ink = match info.glyph_id as u16 {
                0 => Ink::Missing,
                _ if self.text_of(cluster) == " " => Ink::Blank,
                index => Ink::Glyph(number, glyph_code(index)),
            };
            let offset = Vec2::new(length(position.x_offset), -length(position.y_offset));
            Glyph { cluster, ink, offset, advance: length(position.x_advance) }
        };
        let glyphs: Vec<_> =
            buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(glyph).collect();
        glyphs.iter().any(|it| it.cluster == self.clusters.start).then_some(glyphs)
    }

    /// A glyph for each character, from left to right.
    fn unshaped(&self) -> Vec<Glyph> {
        let Paragraph { fonts, style, clusters, .. } = self.paragraph;
        let mut glyphs = Vec::new();
        for step in 0..self.clusters.len() {
            let cluster = if self.is_right_to_left {
                self.clusters.end - 1 - step
            } else {
                self.clusters.start + step
            };
            let mut add =
                |advance, ink| glyphs.push(Glyph { cluster, ink, offset: Vec2::ZERO, advance });
            if let Some(name) = clusters[cluster].icon {
                let (advance, ink) = fonts.icon(name, style);
                add(advance, ink);
                continue;
            }
            let text = self.text_of(cluster);
            let whole = composed(text).filter(|it| fonts.has(*it));
            for character in whole.into_iter().chain(text.chars().filter(|_| whole.is_none())) {
                let pair =
                    BRACKETS.iter().find(|it| self.is_right_to_left && it.contains(&character));
                let character = pair.map_or(character, |it| it[usize::from(it[0] == character)]);
                let (advance, ink, _) =
                    fonts.character(character, clusters[cluster].format.font, style.size);
                add(advance, ink);
            }
        }
        glyphs
    }
}
