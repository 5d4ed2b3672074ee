//! Lays out text that needs shaping, with harfrust and Unicode's algorithms for direction and breaks.
//!
//! Shaping is done in the fonts' own whole units, so the result is the same on every machine.

mod paragraph;
mod run;
#[cfg(test)]
mod tests;

use miniflow_core::data::Hasher;
use miniflow_core::sprite::Sprites;
use miniflow_core::text::{Font, Fonts, ShapedLine, Shaper, TextStyle};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use unicode_segmentation::UnicodeSegmentation;

/// Layouts in each half of the cache. Windows measure their text several times in every tick.
const GENERATION: usize = 1024;

/// All of a style that layout depends on.
type Key = (Font, [u32; 3], bool);

struct Entry {
    text: String,
    key: Key,
    lines: Arc<[ShapedLine]>,
}

#[derive(Default)]
struct Cache {
    /// The fonts and the sprites that all here is of.
    owner: Option<(u64, Arc<Sprites>)>,
    faces: run::Faces,
    /// By a hash of text and key. When the first is full it replaces the second.
    generations: [HashMap<u64, Entry>; 2],
}

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

/// For a new set of fonts.
pub(super) fn shaper() -> Shaper {
    static SETS: AtomicU64 = AtomicU64::new(0);
    Shaper {
        fonts: SETS.fetch_add(1, Ordering::Relaxed),
        lay_out: |fonts, text, style| CACHE.with_borrow_mut(|it| it.lay_out(fonts, text, style)),
        first_grapheme: |text| text.graphemes(true).next().map_or(0, str::len),
    }
}

impl Cache {
    fn lay_out(&mut self, fonts: &Fonts, text: &str, style: &TextStyle) -> Arc<[ShapedLine]> {
        let (set, sprites) = (fonts.shaper().map_or(0, |it| it.fonts), fonts.sprites());
        if !self.owner.as_ref().is_some_and(|it| it.0 == set && Arc::ptr_eq(&it.1, sprites)) {
            *self = Self { owner: Some((set, Arc::clone(sprites))), ..Self::default() };
        }
        // The height of a line is that of its icons.
        let lengths = [style.size, style.line_spacing, style.wrap.unwrap_or(f32::INFINITY)];
        let key = (style.font, lengths.map(f32::to_bits), style.kerning);
        let mut hasher = Hasher::default();
        hasher.write_bytes(text.as_bytes());
        miniflow_core::Data::hash_into(&key, &mut hasher);
        let (hash, [new, old]) = (hasher.finish(), &mut self.generations);
        let is_it = |entry: &Entry| entry.key == key && entry.text == text;
        if let Some(entry) = new.get(&hash).filter(|it| is_it(it)) {
            return Arc::clone(&entry.lines);
        }
        let entry = old.remove(&hash).filter(is_it).unwrap_or_else(|| {
            let lines = paragraph::lay_out(fonts, &mut self.faces, text, style).into();
            Entry { text: text.into(), key, lines }
        });
        if new.len() == GENERATION {
            std::mem::swap(new, old);
            new.clear();
        }
        Arc::clone(&new.entry(hash).insert_entry(entry).into_mut().lines)
    }
}
