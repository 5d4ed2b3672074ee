//! Reads the metrics of fonts for the simulation, and rasterizes their glyphs for the renderer.

mod bitmap;
mod bmfont;
mod grid;
mod kerning;
mod pixel_size;
#[cfg(test)]
mod pixel_tests;
mod raster;
#[cfg(feature = "shaping")]
mod shaping;
#[cfg(test)]
mod tests;

pub use raster::rasterizer;

use miniflow_core::Error;
use miniflow_core::content::Files;
use miniflow_core::text::{Face, Fonts};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Where a game keeps its fonts.
pub const FOLDER: &str = "assets/fonts";
/// The game's font of this name goes before the engine's own.
const DEFAULT: &str = "default";
/// The name of the engine's own font.
pub const BUILT_IN: &str = "built-in";

/// The engine's font alone.
pub fn built_in() -> Result<Fonts, Error> {
    with_built_in(Vec::new())
}

/// The engine's font and those among `paths`, the files under [`FOLDER`]. Each is named by its path
/// there without the extension. A file that cannot be read is listed.
pub fn read(files: &dyn Files, paths: &[String]) -> Result<(Fonts, Vec<Error>), Error> {
    let (mut faces, mut problems) = (Vec::new(), Vec::new());
    for path in paths {
        let Some((name, extension)) =
            path.get(FOLDER.len() + 1..).and_then(|it| it.rsplit_once('.'))
        else {
            continue;
        };
        let face = match extension.to_ascii_lowercase().as_str() {
            "ttf" | "otf" | "ttc" => {
                files.read(path).and_then(|file| read_metrics(name, (*file).into()))
            }
            "fnt" | "xml" => bmfont::read(files, path, name),
            "json" => grid::read(files, path, name),
            "woff" | "woff2" => Err(Error::new("web fonts cannot be read; use the .ttf or .otf")),
            _ => continue,
        };
        match face {
            Ok(face) => faces.push((path, face)),
            Err(error) => problems.push(error.in_file(path)),
        }
    }
    faces.sort_by_key(|(_, face)| face.bitmaps.is_some());
    let mut names = BTreeMap::new();
    faces.retain(|(path, face)| {
        let first = *names.entry(face.name.clone()).or_insert(*path);
        let is_hidden = first != *path && face.bitmaps.is_some();
        let problem =
            format_args!("{first} has the same name, and is used in its place; rename one");
        problems.extend(is_hidden.then(|| Error::new(problem).in_file(path)));
        !is_hidden
    });
    Ok((with_built_in(faces.into_iter().map(|(_, face)| face).collect())?, problems))
}

fn with_built_in(mut faces: Vec<Face>) -> Result<Fonts, Error> {
    faces.insert(0, read_metrics(BUILT_IN, dejavu::sans_condensed::regular().into())?);
    // The order decides what stands in for a missing character, so it must not be the disk's.
    faces.sort_by_key(|face| {
        let is_default = face.name.eq_ignore_ascii_case(DEFAULT);
        (!is_default, face.name != BUILT_IN, face.bitmaps.is_some(), face.name.clone())
    });
    let mut fonts = Fonts::default();
    faces.into_iter().try_for_each(|face| fonts.add(face).map(drop))?;
    #[cfg(feature = "shaping")]
    fonts.set_shaper(shaping::shaper());
    Ok(fonts)
}

/// Reads the tables only. fontdue would trace every outline first, which takes many times as long.
fn read_metrics(name: &str, file: Arc<[u8]>) -> Result<Face, Error> {
    crate::refuse_lfs_pointer(&file)?;
    let refuse = |why| Error::new(format_args!("this is not a TrueType or OpenType font: {why}"));
    let font = ttf_parser::Face::parse(&file, 0).map_err(refuse)?;
    let tables = font.tables();
    if tables.glyf.is_none() && tables.cff.is_none() {
        return Err(Error::new("this font has no outlines; export it as a BMFont"));
    }
    let maps = tables.cmap.iter().flat_map(|it| it.subtables).filter(|it| it.is_unicode());
    // The widest map holds what the others do.
    let is_wide = |it: &ttf_parser::cmap::Subtable| {
        matches!(it.format, ttf_parser::cmap::Format::SegmentedCoverage(_))
    };
    let map = maps
        .max_by_key(is_wide)
        .ok_or_else(|| Error::new("this font has no Unicode characters"))?;
    let mut glyphs = Vec::new();
    map.codepoints(|code| {
        let character = char::from_u32(code);
        glyphs.extend(
            character.and_then(|it| Some((it, map.glyph_index(code).filter(|it| it.0 != 0)?))),
        );
    });
    let em = f32::from(font.units_per_em());
    let advance = |glyph| f32::from(font.glyph_hor_advance(glyph).unwrap_or(0)) / em;
    let mut face = Face::default();
    face.name = name.into();
    face.ascent = (f32::from(font.ascender()) + f32::from(font.line_gap()) * 0.5) / em;
    face.descent = (f32::from(font.line_gap()) * 0.5 - f32::from(font.descender())) / em;
    face.advances = glyphs.iter().map(|&(character, glyph)| (character, advance(glyph))).collect();
    face.kerning = kerning::pairs(&font, &glyphs)
        .into_iter()
        .map(|(pair, units)| (pair, f32::from(units) / em))
        .collect();
    face.pixels = pixel_size::of(&font, &glyphs);
    face.file = Some(file);
    Ok(face)
}
