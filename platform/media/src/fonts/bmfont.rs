//! AngelCode's BMFont files, as text, XML or binary.

use super::bitmap::{BitmapFont, is_opaque};
use miniflow_core::content::Files;
use miniflow_core::text::Face;
use miniflow_core::{Error, json};
use std::collections::BTreeMap;

/// The numbers of a glyph, in the binary form's order, each with its bytes there.
const GLYPH_FIELDS: [(&str, usize); 10] = [
    ("id", 4),
    ("x", 2),
    ("y", 2),
    ("width", 2),
    ("height", 2),
    ("xoffset", 2),
    ("yoffset", 2),
    ("xadvance", 2),
    ("page", 1),
    ("chnl", 1),
];
/// Of any length.
const MOST: i32 = 1 << 15;

#[derive(Default)]
struct Description {
    size: i32,
    line_height: i32,
    base: i32,
    /// File names by number.
    pages: BTreeMap<i32, String>,
    glyphs: Vec<[i32; 10]>,
    /// First, second and amount.
    kerning: Vec<[i32; 3]>,
}

pub(super) fn read(files: &dyn Files, path: &str, name: &str) -> Result<Face, Error> {
    let file = files.read(path)?;
    crate::refuse_lfs_pointer(&file)?;
    let described = match &*file {
        [b'B', b'M', b'F', 3, blocks @ ..] => from_binary(blocks)
            .ok_or_else(|| Error::new("the font is damaged or cut short; export it again"))?,
        // Only the name of the face may be in a code page of Windows, and that is not used.
        _ => from_text(&json::decode(&file).unwrap_or_else(|_| String::from_utf8_lossy(&file)))?,
    };
    let Description { size, line_height, base, .. } = described;
    if described.pages.is_empty() {
        return Err(Error::new("this is no BMFont file of version 3; export the font as one"));
    }
    let mut font = BitmapFont::default();
    font.em = if size == 0 { line_height } else { size.abs() };
    (font.ascent, font.descent) = (base, line_height - base);
    let character = |id: i32| char::from_u32(id as u32);
    let pair = |&[a, b, amount]: &[i32; 3]| Some(([character(a)?, character(b)?], amount));
    font.kerning = described.kerning.iter().filter_map(pair).collect();
    let mut pages = BTreeMap::new();
    for (number, image) in &described.pages {
        let page = font.page(files, path, image)?;
        pages.insert(*number, (is_opaque(&page), page));
    }
    for [id, x, y, width, height, left, top, advance, page, channels] in described.glyphs {
        // -1 is the picture for what the font lacks.
        let Some(character) = character(id) else { continue };
        let missing =
            || Error::new(format_args!("{character:?} is on page {page}, which it lacks"));
        let (is_opaque, page) = pages.get(&page).ok_or_else(missing)?;
        let color = |pixel @ [r, g, b, a]: [u8; 4]| match (channels, is_opaque) {
            (1, _) => [255, 255, 255, b],
            (2, _) => [255, 255, 255, g],
            (4, _) => [255, 255, 255, r],
            (8, _) => [255, 255, 255, a],
            (_, true) => [255, 255, 255, r.max(g).max(b)],
            (_, false) => pixel,
        };
        let part = ([x as u32, y as u32], [width as u32, height as u32]);
        font.add(character, page, part, ([left, top - base], advance), color)?;
    }
    font.into_face(name)
}

fn from_binary(mut blocks: &[u8]) -> Option<Description> {
    let number = |bytes: &mut &[u8], size: usize| {
        Some(match *bytes.split_off(..size)? {
            [a] => a.into(),
            [a, b] => i16::from_le_bytes([a, b]).into(),
            ref all => i32::from_le_bytes(all.try_into().ok()?),
        })
    };
    let mut font = Description::default();
    while let Some(kind) = number(&mut blocks, 1) {
        let length = number(&mut blocks, 4)?;
        let block = &mut blocks.split_off(..length.try_into().ok()?)?;
        match kind {
            1 => font.size = number(block, 2)?,
            2 => (font.line_height, font.base) = (number(block, 2)?, number(block, 2)?),
            3 => {
                let names = block.split(|byte| *byte == 0).filter(|name| !name.is_empty());
                font.pages.extend((0..).zip(names.map(|it| String::from_utf8_lossy(it).into())));
            }
            4 => font.glyphs.extend(block.chunks_exact(20).map(|mut glyph| {
                GLYPH_FIELDS.map(|(_, size)| number(&mut glyph, size).unwrap_or(0))
            })),
            5 => font.kerning.extend(
                block
                    .chunks_exact(10)
                    .map(|mut pair| [4, 4, 2].map(|size| number(&mut pair, size).unwrap_or(0))),
            ),
            _ => {}
        }
    }
    Some(font)
}

/// Both forms are records of `name=value`: one on each line, or one in each tag.
fn from_text(text: &str) -> Result<Description, Error> {
    let mut font = Description::default();
    for record in text.split(if text.trim_start().starts_with('<') { '<' } else { '\n' }) {
        let number = |name: &str, default: Option<i32>| {
            let most = if matches!(name, "id" | "first" | "second") { i32::MAX } else { MOST };
            let parse = |value: &str| {
                let number = value.parse::<f64>().ok().filter(|it| it.abs() <= most.into());
                number.map(|it| it.round() as i32)
            };
            attribute(record, name).map_or(default, parse).ok_or_else(|| {
                let offset = record.as_ptr().addr() - text.as_ptr().addr();
                Error::new(format_args!("{name:?} must be a number up to {most}"))
                    .at(json::Position::of(text, offset))
            })
        };
        match record.split_whitespace().next().unwrap_or_default() {
            "info" => font.size = number("size", Some(0))?,
            "common" => {
                font.line_height = number("lineHeight", None)?;
                font.base = number("base", Some(font.line_height))?;
            }
            "page" => {
                let file = attribute(record, "file").unwrap_or_default().replace("&amp;", "&");
                font.pages.insert(number("id", Some(0))?, file);
            }
            "char" => {
                let mut glyph = [0; 10];
                for (field, (name, size)) in glyph.iter_mut().zip(GLYPH_FIELDS) {
                    *field = number(name, (size == 1).then_some(0))?;
                }
                font.glyphs.push(glyph);
            }
            "kerning" => {
                let [first, second, amount] =
                    ["first", "second", "amount"].map(|it| number(it, None));
                font.kerning.push([first?, second?, amount?]);
            }
            "distanceField" => {
                return Err(Error::new("this font is a distance field; export it as plain pixels"));
            }
            _ => {}
        }
    }
    Ok(font)
}

/// It is searched for by name, since tools write such things as `letter="""`.
fn attribute<'a>(record: &'a str, name: &str) -> Option<&'a str> {
    let value = record.match_indices(name).find_map(|(at, _)| {
        record[..at]
            .ends_with(char::is_whitespace)
            .then(|| record[at + name.len()..].strip_prefix('='))?
    })?;
    match value.chars().next()? {
        quote @ ('"' | '\'') => value[1..].split(quote).next(),
        _ => value.split_whitespace().next(),
    }
}
