//! A font's pairs of characters, from its `kern` table or else from `GPOS`.

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, Tag, kern};

/// `GPOS` answers only for a given pair, so it is asked about those within each of these
/// alphabets: Latin-1, Greek and Cyrillic.
const ALPHABETS: [&[(char, char)]; 3] =
    [&[(' ', '~'), ('À', 'ÿ')], &[(',', '.'), ('Ά', 'ώ')], &[(',', '.'), ('Ё', 'ё')]];

/// How much farther apart two characters are, in the font's units.
pub(super) fn pairs(font: &Face, glyphs: &[(char, GlyphId)]) -> Vec<([char; 2], i16)> {
    let pairs = from_kern(font, glyphs);
    if pairs.is_empty() { from_gpos(font, glyphs) } else { pairs }
}

fn from_kern(font: &Face, glyphs: &[(char, GlyphId)]) -> Vec<([char; 2], i16)> {
    let mut characters = vec![None; font.number_of_glyphs().into()];
    for (character, glyph) in glyphs.iter().rev() {
        characters.get_mut(usize::from(glyph.0)).into_iter().for_each(|it| *it = Some(*character));
    }
    let character = |glyph: GlyphId| *characters.get(usize::from(glyph.0))?;
    let tables = font.tables().kern.into_iter().flat_map(|it| it.subtables);
    let lists = tables.filter_map(|table| match table.format {
        kern::Format::Format0(list) if table.horizontal && !table.has_cross_stream => {
            Some(list.pairs)
        }
        _ => None,
    });
    lists
        .flatten()
        .filter_map(|it| Some(([character(it.left())?, character(it.right())?], it.value)))
        .collect()
}

fn from_gpos(font: &Face, glyphs: &[(char, GlyphId)]) -> Vec<([char; 2], i16)> {
    let Some(gpos) = font.tables().gpos else { return Vec::new() };
    let features = gpos.features.into_iter().filter(|it| it.tag == Tag::from_bytes(b"kern"));
    let lookups: std::collections::BTreeSet<_> =
        features.flat_map(|it| it.lookup_indices).collect();
    let lookups = lookups.into_iter().filter_map(|index| gpos.lookups.get(index));
    let tables = lookups.flat_map(|it| it.subtables.into_iter::<PositioningSubtable>());
    let tables: Vec<_> = tables
        .filter_map(|it| if let PositioningSubtable::Pair(it) = it { Some(it) } else { None })
        .collect();
    let mut pairs = Vec::new();
    for ranges in ALPHABETS {
        let is_in = |character: char| ranges.iter().any(|it| (it.0..=it.1).contains(&character));
        let letters: Vec<_> = glyphs.iter().filter(|it| is_in(it.0)).collect();
        for &&(first, left) in &letters {
            let covering: Vec<_> =
                tables.iter().filter_map(|it| Some((it, it.coverage().get(left)?))).collect();
            for &&(second, right) in &letters {
                let units = covering
                    .iter()
                    .find_map(|(table, index)| adjustment(table, *index, left, right));
                pairs.extend(units.filter(|it| *it != 0).map(|units| ([first, second], units)));
            }
        }
    }
    pairs
}

fn adjustment(table: &PairAdjustment, index: u16, left: GlyphId, right: GlyphId) -> Option<i16> {
    let (first, _) = match table {
        PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right)?,
        PairAdjustment::Format2 { classes, matrix, .. } => {
            matrix.get((classes.0.get(left), classes.1.get(right)))?
        }
    };
    Some(first.x_advance)
}
