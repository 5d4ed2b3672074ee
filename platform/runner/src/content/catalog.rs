//! Lists the sprites in `assets/sprites/`, and the fonts. No pixel is decoded here.

use crate::ContentFiles;
use miniflow_core::content::{Files, not_an_image, resolve_path};
use miniflow_core::level::{Image, Referrer, Tileset};
use miniflow_core::sort::inserted;
use miniflow_core::sprite::{SheetData, Sprites};
use miniflow_core::text::Fonts;
use miniflow_core::{Error, json};
use miniflow_media::{fonts, image};
use std::collections::{BTreeMap, BTreeSet};

const FOLDER: &str = "assets/sprites";
/// Bytes of JSON: a thousand for each of the most frames.
const LARGEST_SHEET: usize = 1 << 26;

/// A sprite is named by its path in the folder, without the extension. They are added to `sprites`.
/// A file that cannot be read is listed, and its sprites are drawn as the placeholder.
pub(crate) fn read_sprites(
    files: &ContentFiles,
    mut sprites: Sprites,
) -> Result<(Sprites, Vec<Error>), Error> {
    let paths = files.walk(FOLDER)?;
    let mut entries: Vec<_> = paths
        .iter()
        .filter_map(|path| {
            let (name, extension) = path.get(FOLDER.len() + 1..)?.rsplit_once('.')?;
            Some((Format::of(extension)?, name, path))
        })
        .collect();
    miniflow_core::sort::stable_by(&mut entries, Ord::cmp);
    let (mut sheets, mut problems) = (Vec::new(), Vec::new());
    for (format, name, path) in entries {
        let mut add_sheet = |data: SheetData, sprites: &mut Sprites| {
            sprites.add_sheet(name, &data)?;
            let result = data.problem.clone().map_or(Ok(()), Err);
            sheets.push(Page { name, path, data });
            result
        };
        let added = match format {
            Format::Sheet => {
                read_sheet(files, name, path).and_then(|it| add_sheet(it, &mut sprites))
            }
            Format::Tileset => Tileset::read(files, path)
                .and_then(|(tileset, images)| sprites.add_tileset(name, &tileset, &images)),
            _ if sprites.get(name).is_some() => Ok(()),
            Format::Image => (files.image_size(path))
                .ok_or_else(|| why_not_an_image(files, path))
                .and_then(|size| sprites.add_image(name, path, size)),
            Format::Aseprite => (files.read(path))
                .and_then(|file| image::read_aseprite(&file, path))
                .and_then(|data| add_sheet(data, &mut sprites)),
        };
        problems.extend(added.err().map(|error| error.in_file(path)));
    }
    join_pages(&mut sprites, &sheets, &mut problems);
    Ok((sprites, problems))
}

/// In the order in which they take names: a sheet before the image that it describes, and whatever
/// was exported before the Aseprite file that it came from.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Format {
    Sheet,
    Tileset,
    Image,
    Aseprite,
}

impl Format {
    fn of(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "json" => Some(Self::Sheet),
            "tsj" | "tsx" => Some(Self::Tileset),
            "png" | "jpg" | "jpeg" => Some(Self::Image),
            "aseprite" | "ase" => Some(Self::Aseprite),
            _ => None,
        }
    }
}

fn why_not_an_image(files: &ContentFiles, path: &str) -> Error {
    let refusal = files.read(path).and_then(|file| image::decode(&file)).err();
    refusal.unwrap_or_else(|| Error::new(not_an_image(path)))
}

fn read_sheet(files: &ContentFiles, name: &str, path: &str) -> Result<SheetData, Error> {
    let file = files.read(path)?;
    if file.len() > LARGEST_SHEET {
        return Err(Error::new("the sheet is larger than the limit of 64 MiB"));
    }
    // Aseprite often notes a path on the artist's machine, so the image is also sought beside it.
    let find_image = |noted: &str| {
        let beside = noted.rsplit(['/', '\\']).next().unwrap_or_default();
        let [noted, beside] = [noted, beside].map(|image| resolve_path(path, image));
        let candidates = [&noted, &beside, &format!("{FOLDER}/{name}.png")];
        let is_there = |image: &&String| image.starts_with("assets/") && files.read(image).is_ok();
        candidates.into_iter().find(is_there).unwrap_or(&noted).clone()
    };
    let json = json::read(&file)?;
    let mut data = match SheetData::is_grid(&json) {
        true => SheetData::from_grid(&json, image_of_grid(files, name)?)?,
        false => SheetData::from_json(&json, find_image)?,
    };
    data.images.iter_mut().for_each(|image| image.named_in = Referrer(Some(path.into())));
    Ok(data)
}

/// A grid cuts the image of its own name.
fn image_of_grid(files: &ContentFiles, name: &str) -> Result<Image, Error> {
    let paths = ["png", "jpg", "jpeg"].map(|extension| format!("{FOLDER}/{name}.{extension}"));
    let path = paths.iter().find(|path| files.read(path).is_ok()).ok_or_else(|| {
        Error::new(format_args!("a \"grid\" needs its image beside it, as {}", paths[0]))
    })?;
    let size = files.image_size(path).ok_or_else(|| why_not_an_image(files, path).at(path))?;
    Ok(Image::from_file(path, size))
}

struct Page<'a> {
    name: &'a str,
    path: &'a str,
    data: SheetData,
}

/// Joins the sheets that name each other as pages of one atlas, as `atlas-0` and `atlas-1` do.
fn join_pages(sprites: &mut Sprites, sheets: &[Page], problems: &mut Vec<Error>) {
    let mut unjoined: BTreeMap<_, _> =
        inserted(sheets.iter().map(|it| (it.path.to_lowercase(), it)));
    let all: BTreeSet<_> = inserted(unjoined.keys().cloned());
    for sheet in sheets {
        let Some(first) = unjoined.remove(&sheet.path.to_lowercase()) else { continue };
        let mut pages = vec![first];
        for other in &sheet.data.other_pages {
            let path = resolve_path(sheet.path, other).to_lowercase();
            pages.extend(unjoined.remove(&path));
            if !all.contains(&path) {
                let problem = format_args!("its other page {other:?} is missing or cannot be read");
                problems.push(Error::new(problem).in_file(sheet.path));
            }
        }
        let shared = sheet.name.trim_end_matches(|it: char| it.is_ascii_digit());
        let shared = shared.trim_end_matches(['-', '_', ' ']);
        let name = if pages.len() > 1 { shared } else { sheet.name };
        let pages: Vec<_> = pages.iter().map(|page| (page.name, &page.data)).collect();
        problems.extend(sprites.join_pages(name, &pages).err().map(|it| it.in_file(sheet.path)));
    }
}

/// The engine's font and the game's, and why the others cannot be read.
pub(crate) fn read_fonts(files: &ContentFiles) -> Result<(Fonts, Vec<Error>), Error> {
    if !crate::READS_CONTENT {
        return Ok((fonts::built_in()?, Vec::new()));
    }
    fonts::read(files, &files.walk(fonts::FOLDER)?)
}
