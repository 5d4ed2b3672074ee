use super::TextStyle;
use alloc::{string::String, sync::Arc, vec::Vec};
use miniflow_base::{Data, Error, math};

/// The width of the box that stands for a missing character, in ems.
const MISSING_ADVANCE: f32 = 0.625;
/// Ascent and descent in ems where there is no font at all, as in a test.
const BARE_HEIGHTS: (f32, f32) = (0.925, 0.235);
const SPACES_IN_TAB: f32 = 4.0;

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
    /// The file, which only a renderer reads.
    pub file: Option<Arc<[u8]>>,
}

impl Face {
    fn advance(&self, character: char) -> Option<f32> {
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
        Self {
            advances: core::array::from_fn(|index| face.advance(character(index))),
            kerning: (0..ASCII).map(|a| core::array::from_fn(|b| kerning(a, b))).collect(),
        }
    }

    fn index(character: char) -> usize {
        (character as usize).wrapping_sub(' ' as usize)
    }
}

/// What stands for a character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ink {
    Blank,
    Glyph(u8),
    Missing,
}

/// Walks along a line.
#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    fonts: &'a Fonts,
    style: &'a TextStyle,
    last: Option<(u8, char)>,
    pub(super) x: f32,
}

impl<'a> Pen<'a> {
    pub(super) fn new(fonts: &'a Fonts, style: &'a TextStyle) -> Self {
        Self { fonts, style, last: None, x: 0.0 }
    }

    /// Moves past a character, and gives where it begins.
    #[inline]
    pub(super) fn pass(&mut self, character: char) -> (f32, Ink) {
        self.pass_ascii(character).unwrap_or_else(|| self.pass_any(character))
    }

    #[inline]
    fn pass_ascii(&mut self, character: char) -> Option<(f32, Ink)> {
        let (face, index) = (self.style.font.0, Ascii::index(character));
        let ascii = self.fonts.ascii.get(usize::from(face))?;
        let advance = (*ascii.advances.get(index)?)?;
        if let Some((_, before)) = self.last.filter(|last| self.style.kerning && last.0 == face) {
            self.x += ascii.kerning.get(Ascii::index(before))?[index] * self.style.size;
        }
        let start = self.x;
        (self.last, self.x) = (Some((face, character)), start + advance * self.style.size);
        Some((start, if character == ' ' { Ink::Blank } else { Ink::Glyph(face) }))
    }

    /// The width of a text that is one line of ASCII in the style's own font. Most are, and windows
    /// measure theirs in every tick.
    #[inline]
    pub(super) fn plain_width(mut self, text: &str) -> Option<f32> {
        let room = self.style.wrap.unwrap_or(f32::INFINITY);
        let mut fits = |byte| self.pass_ascii(char::from(byte)).is_some() && self.x <= room;
        text.bytes().all(&mut fits).then_some(self.x)
    }

    #[inline(never)]
    fn pass_any(&mut self, character: char) -> (f32, Ink) {
        let found = |character| self.fonts.look_up(self.style.font, character);
        let space = || found(' ').map_or(MISSING_ADVANCE, |(_, advance)| advance);
        let last = self.last.take();
        let (advance, ink) = match found(character) {
            _ if character == '\t' => (SPACES_IN_TAB * space(), Ink::Blank),
            _ if is_invisible(character) => (0.0, Ink::Blank),
            Some((face, advance)) => {
                if let Some((_, before)) = last.filter(|last| self.style.kerning && last.0 == face)
                {
                    let pairs = &self.fonts.faces[usize::from(face)].kerning;
                    self.x += find(pairs, [before, character]).unwrap_or(0.0) * self.style.size;
                }
                self.last = Some((face, character));
                (advance, if character.is_whitespace() { Ink::Blank } else { Ink::Glyph(face) })
            }
            None if character.is_whitespace() => (space(), Ink::Blank),
            None => (MISSING_ADVANCE, Ink::Missing),
        };
        let start = self.x;
        self.x += advance * self.style.size;
        (start, ink)
    }
}

/// Controls, the soft hyphen, zero-width and direction marks, and variation selectors.
fn is_invisible(character: char) -> bool {
    character.is_control()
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
        Pen::new(self, &TextStyle::default()).pass(character).1 != Ink::Missing
    }

    /// From one line to the next, in whole pixels.
    pub fn line_height(&self, style: &TextStyle) -> f32 {
        let (ascent, descent) = self.heights(style.font);
        math::ceil((ascent + descent) * style.size * style.line_spacing)
    }

    /// From the top of a line down to its baseline.
    pub(super) fn baseline(&self, style: &TextStyle) -> f32 {
        let (ascent, descent) = self.heights(style.font);
        math::round((self.line_height(style) + (ascent - descent) * style.size) * 0.5)
    }

    fn heights(&self, font: Font) -> (f32, f32) {
        let face = self.faces.get(usize::from(font.0)).or(self.faces.first());
        face.map_or(BARE_HEIGHTS, |face| (face.ascent, face.descent))
    }

    fn look_up(&self, font: Font, character: char) -> Option<(u8, f32)> {
        let mut order = [usize::from(font.0)].into_iter().chain(0..self.faces.len());
        order.find_map(|face| Some((face as u8, self.faces.get(face)?.advance(character)?)))
    }
}
