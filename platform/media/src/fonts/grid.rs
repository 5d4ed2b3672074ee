//! A font that is a grid of equal cells, with a file of JSON that lists their characters.

use super::bitmap::{BitmapFont, is_opaque};
use miniflow_core::content::Files;
use miniflow_core::frame::Pixels;
use miniflow_core::text::Face;
use miniflow_core::{Data, Error, Value, json};
use std::collections::BTreeMap;

const FIELDS: [&str; 7] =
    ["characters", "image", "cell", "baseline", "spacing", "space", "monospace"];

fn field<T: Data>(file: &Value, name: &str) -> Result<Option<T>, Error> {
    file.get(name).map(T::from_value).transpose().map_err(|error| error.at(name))
}

pub(super) fn read(files: &dyn Files, path: &str, name: &str) -> Result<Face, Error> {
    let file = json::read(&files.read(path)?)?;
    let rows: Vec<String> = match file.get("characters") {
        Some(Value::Text(all)) => all.lines().map(String::from).collect(),
        _ => field(&file, "characters")?.unwrap_or_default(),
    };
    let Some(longest) =
        rows.iter().map(|row| row.chars().count() as u32).max().filter(|it| *it > 0)
    else {
        return Err(Error::new(
            r#"a grid font needs "characters": a text for each row of its image"#,
        ));
    };
    if rows.iter().flat_map(|row| row.chars()).any(|it| ('\u{300}'..='\u{36f}').contains(&it)) {
        let problem = "an accent is apart from its letter; write each as one character (NFC)";
        return Err(Error::new(problem).at("characters"));
    }
    let mut names = file.as_record().unwrap_or_default().iter().map(|(name, _)| &**name);
    if let Some(name) = names.find(|name| !name.starts_with('$') && !FIELDS.contains(name)) {
        return Err(Error::unknown("field", name, FIELDS));
    }
    let own = format!("{}.png", name.rsplit('/').next().unwrap_or_default());
    let mut font = BitmapFont::default();
    let page = font.page(files, path, &field(&file, "image")?.unwrap_or(own))?;
    let [width, height] = match field::<[u16; 2]>(&file, "cell")? {
        Some(cell) => cell.map(|side| u32::from(side.max(1))),
        None if page.width % longest == 0 && page.height % rows.len() as u32 == 0 => {
            [page.width / longest, page.height / rows.len() as u32]
        }
        None => {
            return Err(Error::new(format_args!(
                "{longest} x {} cells do not fill the image's {} x {} pixels; give their size as \"cell\": [WIDTH, HEIGHT]",
                rows.len(),
                page.width,
                page.height
            )));
        }
    };
    let number = |name| Ok::<_, Error>(field::<i16>(&file, name)?.map(i32::from));
    let is_monospace = field(&file, "monospace")?.unwrap_or(false);
    let spacing = number("spacing")?.unwrap_or(i32::from(!is_monospace));
    let space = if is_monospace { width as i32 + spacing } else { width.div_ceil(2) as i32 };
    font.em = height as i32;
    font.ascent = number("baseline")?.unwrap_or(font.em - font.em / 5);
    font.descent = font.em - font.ascent;

    let background = background(&page);
    let color = |pixel: [u8; 4]| if Some(pixel) == background { [0; 4] } else { pixel };
    font.add(' ', &page, ([0; 2], [0; 2]), ([0; 2], number("space")?.unwrap_or(space)), color)?;
    // One text runs on from row to row.
    let columns = if rows.len() == 1 { (page.width / width).max(1) } else { u32::MAX };
    for (row, characters) in (0_u32..).zip(&rows) {
        for (index, character) in (0_u32..).zip(characters.chars()).filter(|it| it.1 != ' ') {
            let x = (index % columns).saturating_mul(width);
            let y = (row + index / columns).saturating_mul(height);
            let is_inked = |column: &u32| {
                let pixels = (0..height)
                    .map_while(|row| page.get(x.checked_add(*column)?, y.checked_add(row)?));
                pixels.into_iter().any(|it| color([it.r, it.g, it.b, it.a])[3] > 0)
            };
            let inked = (0..width).find(is_inked).zip((0..width).rfind(is_inked));
            let (first, last) = inked.filter(|_| !is_monospace).unwrap_or((0, width - 1));
            let part = ([x.saturating_add(first), y], [last + 1 - first, height]);
            let advance = part.1[0] as i32 + spacing;
            font.add(character, &page, part, ([0, -font.ascent], advance), color)?;
        }
    }
    font.into_face(name)
}

/// In an image with no transparency, the most common color.
fn background(page: &Pixels) -> Option<[u8; 4]> {
    let mut counts = BTreeMap::<_, usize>::new();
    let pixels = page.rgba.as_chunks::<4>().0;
    is_opaque(page).then(|| pixels.iter().for_each(|it| *counts.entry(*it).or_default() += 1))?;
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(color, _)| color)
}
