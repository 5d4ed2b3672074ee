use super::TextStyle;
use super::marks::{Format, Piece, Spans, is_mark};
use super::shaped::{Ink, Shaper};
use crate::frame::GlyphBitmap;
use alloc::{collections::BTreeMap, string::String, sync::Arc, vec::Vec};
use miniflow_base::{Data, Error, Vec2, math};
use miniflow_level::sprite::{Sprite, Sprites};

/// The width of the box that stands for a missing character, in ems.
const MISSING_ADVANCE: f32 = 0.625;
/// Ascent and descent in ems where there is no font at all, as in a test.
const BARE_HEIGHTS: (f32, f32) = (0.925, 0.235);
const SPACES_IN_TAB: f32 = 4.0;
/// Below this share of its own size, a pixel font with outlines is scaled like any other.
const SMALLEST_SNAPPED: f32 = 0.75;

/// One of the [`Fonts`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
pub struct Font(u8);

impl Font {
    /// `assets/fonts/default.ttf` if the game has it, or else the engine's own.
    pub const DEFAULT: Self = Self(0);
}

/// The measures of one font file, in ems.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Face {
    /// What [`Fonts::get`] finds it by.
    pub name: String,
    /// From the baseline up to the top of a line.
    pub ascent: f32,
    /// From the baseline down to the top of the next line.
    pub descent: f32,
    /// How far the pen moves on after each character that it has.
    pub advances: Vec<(char, f32)>,
    /// How much farther apart than that two characters are.
    pub kerning: Vec<([char; 2], f32)>,
    /// The file of a font with outlines.
    pub file: Option<Arc<[u8]>>,
    /// The glyphs of a font that is an image.
    pub bitmaps: Option<Arc<BTreeMap<char, GlyphBitmap>>>,
    /// A pixel font's own pixels to the em.
    pub pixels: Option<f32>,
}

impl Face {
    /// For a pixel font, how many virtual pixels each of its own takes in a text of this size.
    #[inline]
    pub fn pixel_scale(&self, size: f32) -> Option<f32> {
        let scale = size / self.pixels?;
        (self.bitmaps.is_some() || scale >= SMALLEST_SNAPPED).then(|| math::round(scale).max(1.0))
    }

    /// The virtual pixels of a length in ems.
    #[inline]
    pub fn length(&self, ems: f32, size: f32) -> f32 {
        match self.pixels.zip(self.pixel_scale(size)) {
            Some((pixels, scale)) => math::round(ems * pixels) * scale,
            None => ems * size,
        }
    }

    /// In ems, if it has the character.
    pub fn advance(&self, character: char) -> Option<f32> {
        // Most fonts begin with all of ASCII from the space on, which spares the search.
        match self.advances.get((character as usize).wrapping_sub(' ' as usize)) {
            Some(&(found, advance)) if found == character => Some(advance),
            _ => find(&self.advances, character),
        }
    }
}

fn find<K: Ord + Copy>(sorted: &[(K, f32)], key: K) -> Option<f32> {
    sorted.binary_search_by_key(&key, |entry| entry.0).ok().map(|index| sorted[index].1)
}

/// A game's fonts. A character that a text's font lacks comes from the first font that has it,
/// and one that all lack is drawn as a box.
#[derive(Clone, Debug, Default)]
pub struct Fonts {
    faces: Vec<Face>,
    /// By face.
    ascii: Vec<Ascii>,
    pub(super) shaper: Option<Shaper>,
    /// For icons.
    pub(super) sprites: Arc<Sprites>,
}

/// The characters from the space to the tilde.
const ASCII: usize = 95;

/// A face's measures of those characters, as tables. Windows measure their text in every tick, and
/// searching for each pair's kerning would be a third of such a tick.
#[derive(Clone, Debug)]
struct Ascii {
    advances: [Option<f32>; ASCII],
    /// By the first character and then the second.
    kerning: Vec<[f32; ASCII]>,
}

impl Ascii {
    fn of(face: &Face) -> Self {
        let character = |index: usize| char::from(b' ' + index as u8);
        let kerning = |a, b| find(&face.kerning, [character(a), character(b)]).unwrap_or(0.0);
        // A pixel font's measures are rounded, which the quick way does not do.
        let advance = |index| face.advance(character(index)).filter(|_| face.pixels.is_none());
        Self {
            advances: core::array::from_fn(advance),
            kerning: (0..ASCII).map(|a| core::array::from_fn(|b| kerning(a, b))).collect(),
        }
    }

    fn index(character: char) -> usize {
        (character as usize).wrapping_sub(' ' as usize)
    }
}

/// Walks along a line that is not shaped.
#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    fonts: &'a Fonts,
    style: &'a TextStyle,
    spans: Spans,
    /// That of the spans.
    font: Font,
    last: Option<(u8, char)>,
    pub(super) x: f32,
}

impl<'a> Pen<'a> {
    pub(super) fn new(fonts: &'a Fonts, style: &'a TextStyle, spans: Spans) -> Self {
        Self { fonts, style, spans, font: spans.format().font, last: None, x: 0.0 }
    }

    #[inline]
    pub(super) fn format(&self) -> Format {
        self.spans.format()
    }

    /// Moves past a piece, and gives where it begins.
    #[inline]
    pub(super) fn pass(&mut self, piece: Piece) -> (f32, Ink) {
        let Piece::Character(character) = piece else { return self.pass_mark(piece) };
        self.pass_ascii(character).unwrap_or_else(|| self.pass_any(character))
    }

    #[inline]
    fn pass_ascii(&mut self, character: char) -> Option<(f32, Ink)> {
        let (face, index) = (self.font.0, Ascii::index(character));
        let ascii = self.fonts.ascii.get(usize::from(face))?;
        let advance = (*ascii.advances.get(index)?)?;
        if let Some((_, before)) = self.last.filter(|last| self.style.kerning && last.0 == face) {
            self.x += ascii.kerning.get(Ascii::index(before))?[index] * self.style.size;
        }
        let start = self.x;
        (self.last, self.x) = (Some((face, character)), start + advance * self.style.size);
        Some((start, if character == ' ' { Ink::Blank } else { Ink::Glyph(face, character) }))
    }

    #[inline(never)]
    fn pass_any(&mut self, character: char) -> (f32, Ink) {
        let (advance, ink, face) = self.fonts.character(character, self.font, self.style.size);
        let last = core::mem::replace(&mut self.last, face.map(|face| (face, character)));
        if let Some((face, before)) = last.filter(|last| self.style.kerning && Some(last.0) == face)
        {
            let face = &self.fonts.faces[usize::from(face)];
            let ems = find(&face.kerning, [before, character]).unwrap_or(0.0);
            self.x += face.length(ems, self.style.size);
        }
        let start = self.x;
        self.x += advance;
        (start, ink)
    }

    #[cold]
    fn pass_mark(&mut self, piece: Piece) -> (f32, Ink) {
        self.spans.pass(piece, self.fonts);
        self.font = self.format().font;
        let Piece::Icon(name) = piece else { return (self.x, Ink::Blank) };
        let (start, (width, ink)) = (self.x, self.fonts.icon(name, self.style));
        (self.last, self.x) = (None, start + width);
        (start, ink)
    }
}

/// Controls, the soft hyphen, zero-width and direction marks, and variation selectors.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || is_mark(character)
        || matches!(character, '\u{61c}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
        || matches!(character, '\u{fe00}'..='\u{fe0f}')
}

impl Fonts {
    /// Adds a font. The first is the default.
    #[doc(hidden)]
    pub fn add(&mut self, mut face: Face) -> Result<Font, Error> {
        let number = u8::try_from(self.faces.len());
        let number = number.map_err(|_| Error::new("a game can have at most 256 fonts"))?;
        face.advances.retain(|(character, _)| *character >= ' ');
        miniflow_base::sort::stable_by_key(&mut face.advances, |entry| entry.0);
        face.advances.dedup_by_key(|entry| entry.0);
        miniflow_base::sort::stable_by_key(&mut face.kerning, |entry| entry.0);
        self.ascii.push(Ascii::of(&face));
        self.faces.push(face);
        Ok(Font(number))
    }

    /// The font of a file in `assets/fonts/`, by its name without the extension.
    pub fn get(&self, name: &str) -> Option<Font> {
        self.faces.iter().position(|face| face.name == name).map(|number| Font(number as u8))
    }

    /// All fonts, in the order of the numbers that glyphs carry.
    #[doc(hidden)]
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// Whether some font has the character, or it needs none.
    pub fn has(&self, character: char) -> bool {
        self.character(character, Font::DEFAULT, 1.0).1 != Ink::Missing
    }

    /// From one line to the next, in whole pixels.
    pub fn line_height(&self, style: &TextStyle) -> f32 {
        let (ascent, descent, size) = self.heights(style);
        math::ceil((ascent + descent) * size * style.line_spacing)
    }

    /// From the top of a line down to its baseline.
    pub(super) fn baseline(&self, style: &TextStyle) -> f32 {
        let (ascent, descent, size) = self.heights(style);
        math::round((self.line_height(style) + (ascent - descent) * size) * 0.5)
    }

    /// Ascent and descent, and the pixels of their unit.
    #[inline]
    fn heights(&self, &TextStyle { font, size, .. }: &TextStyle) -> (f32, f32, f32) {
        match self.face(font) {
            Some(face) if face.pixel_scale(size).is_some() => {
                (face.length(face.ascent, size), face.length(face.descent, size), 1.0)
            }
            Some(face) => (face.ascent, face.descent, size),
            None => (BARE_HEIGHTS.0, BARE_HEIGHTS.1, size),
        }
    }

    pub(super) fn face(&self, font: Font) -> Option<&Face> {
        self.faces.get(usize::from(font.0)).or(self.faces.first())
    }

    /// The width of a text that is one line of ASCII in the style's own font. Most are, and windows
    /// measure theirs in every tick.
    #[inline]
    pub(super) fn ascii_width(&self, text: &str, style: &TextStyle) -> Option<f32> {
        let ascii = self.ascii.get(usize::from(style.font.0))?;
        let (room, mut last) = (style.wrap.unwrap_or(f32::INFINITY), None::<usize>);
        text.bytes().try_fold(0.0, |mut x, byte| {
            let index = Ascii::index(char::from(byte));
            let advance = (*ascii.advances.get(index)?)?;
            if let Some(before) = last.replace(index).filter(|_| style.kerning) {
                x += ascii.kerning[before][index] * style.size;
            }
            Some(x + advance * style.size).filter(|x| *x <= room)
        })
    }

    pub(super) fn icon_size(&self, sprite: Sprite, style: &TextStyle) -> Vec2 {
        let size = self.sprites.size(self.sprites.picture(sprite, 0)).max(Vec2::ONE);
        size * (self.line_height(style) / size.y).min(1.0)
    }
}

/// For the platform.
#[doc(hidden)]
impl Fonts {
    pub fn shaper(&self) -> Option<&Shaper> {
        self.shaper.as_ref()
    }

    pub fn set_shaper(&mut self, shaper: Shaper) {
        self.shaper = Some(shaper);
    }

    /// Those that icons name.
    pub fn sprites(&self) -> &Arc<Sprites> {
        &self.sprites
    }

    pub fn set_sprites(&mut self, sprites: Arc<Sprites>) {
        self.sprites = sprites;
    }

    /// The fonts with their numbers, in the order in which a text in `font` tries them.
    #[inline]
    pub fn fallbacks(&self, font: Font) -> impl Iterator<Item = (u8, &Face)> {
        let order = [usize::from(font.0)].into_iter().chain(0..self.faces.len());
        order.filter_map(|face| Some((face as u8, self.faces.get(face)?)))
    }

    /// How far a character on its own moves the pen, what shows it, and the font that kerns it.
    #[inline]
    pub fn character(&self, character: char, font: Font, size: f32) -> (f32, Ink, Option<u8>) {
        let found = |character| {
            let advance = |face: &Face| Some(face.length(face.advance(character)?, size));
            self.fallbacks(font).find_map(|(number, face)| Some((number, advance(face)?)))
        };
        let space = || found(' ').map_or(MISSING_ADVANCE * size, |(_, advance)| advance);
        match found(character) {
            _ if character == '\t' => (SPACES_IN_TAB * space(), Ink::Blank, None),
            _ if is_invisible(character) => (0.0, Ink::Blank, None),
            Some((face, advance)) if character.is_whitespace() => (advance, Ink::Blank, Some(face)),
            Some((face, advance)) => (advance, Ink::Glyph(face, character), Some(face)),
            None if character.is_whitespace() => (space(), Ink::Blank, None),
            None => (MISSING_ADVANCE * size, Ink::Missing, None),
        }
    }

    /// How far an icon moves the pen, and what shows it.
    pub fn icon(&self, name: &str, style: &TextStyle) -> (f32, Ink) {
        let sprite = self.sprites.get(name).unwrap_or(Sprite::PLACEHOLDER);
        (math::ceil(self.icon_size(sprite, style).x), Ink::Icon(sprite))
    }
}
