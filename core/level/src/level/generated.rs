//! Maps that have no file: their paths, and the form in which saves hold them.
//!
//! Such a map's path is `levels/tiles.tsj#cave@64x32`. Reading it gives the tileset and an empty
//! grid, so hosts, replays and saves load it as they do any map.

use super::builder::block;
use super::{Cell, Grid, Level, LevelBuilder, LevelChanges, Properties, Tileset, limits};
use crate::files::Files;
use alloc::{format, string::String, vec, vec::Vec};
use core::fmt::Write;
use miniflow_base::{Data, Error, Value, Vec2};

pub(super) struct Path<'a> {
    tileset: &'a str,
    pub(super) name: &'a str,
    size: [u32; 2],
}

pub(super) fn parse(path: &str) -> Option<Path<'_>> {
    let (rest, size) = path.rsplit_once('@')?;
    let ((tileset, name), (columns, rows)) = (rest.rsplit_once('#')?, size.split_once('x')?);
    Some(Path { tileset, name, size: [columns.parse().ok()?, rows.parse().ok()?] })
}

/// The names of these fields are in saves.
#[derive(Clone, Default, Data)]
struct Saved {
    properties: Value,
    layers: Vec<SavedLayer>,
    objects: Vec<SavedObject>,
}

#[derive(Clone, Default, Data)]
struct SavedLayer {
    name: String,
    properties: Value,
    /// Row by row, with `7*3` for three cells of 7.
    cells: String,
}

#[derive(Clone, Default, Data)]
struct SavedObject {
    class: String,
    position: Vec2,
    /// With its name.
    properties: Value,
}

fn record(properties: &Properties, name: &str) -> Value {
    let all = properties.iter().map(|(name, property)| (name, property.to_value()));
    Value::record(all.chain((!name.is_empty()).then(|| ("name", name.into()))))
}

fn pairs(record: &Value) -> Vec<(&str, Value)> {
    let fields = record.as_record().unwrap_or_default();
    fields.iter().map(|(name, value)| (name.as_str(), value.clone())).collect()
}

impl Level {
    #[doc(hidden)]
    pub fn generated_path(name: &str, tileset: &str, [columns, rows]: [u32; 2]) -> String {
        format!("{tileset}#{}@{columns}x{rows}", name.replace(['#', '/', '\\'], "_"))
    }

    #[doc(hidden)]
    pub fn is_generated_path(path: &str) -> bool {
        parse(path).is_some()
    }

    /// The level with no layers that a path stands for, if it is that of a generated one.
    pub(super) fn read_blank(files: &impl Files, path: &str) -> Option<Result<Self, Error>> {
        let Path { tileset: file, size: [width, height], .. } = parse(path)?;
        let blank = |(tileset, images): (Tileset, _)| {
            let error = |problem: &str| Error::new(problem).in_file(path);
            let [.., tile_width, tile_height] =
                tileset.tiles.first().ok_or_else(|| error("the tileset has no tiles"))?.source;
            if !(1..=limits::CELLS).contains(&(u64::from(width) * u64::from(height))) {
                return Err(error(&format!("a map has 1 to {} cells", limits::CELLS)));
            }
            Ok(Self {
                sources: vec![path.into(), file.into()],
                class: String::new(),
                properties: Properties::default(),
                grid: Grid {
                    width,
                    height,
                    infinite: false,
                    ..Grid::orthogonal(tile_width, tile_height)
                },
                background: None,
                parallax_origin: Vec2::ZERO,
                layers: Vec::new(),
                tilesets: vec![tileset],
                images,
            })
        };
        Some(Tileset::read(files, file).and_then(blank))
    }

    /// A generated level as it is with these changes, for [`from_saved`](Self::from_saved).
    #[doc(hidden)]
    pub fn to_saved(&self, changes: &LevelChanges) -> Value {
        let mut saved = Saved { properties: record(&self.properties, ""), ..Saved::default() };
        for (index, layer) in self.layers.iter().enumerate() {
            let Some(block) = layer.tiles().and_then(|tiles| tiles.blocks().first()) else {
                continue;
            };
            let (mut block, mut cells) = (block.clone(), String::new());
            for (layer, x, y, cell) in changes.cells() {
                if layer == index && self.check_inside(x, y).and(self.check_tile(cell)).is_ok() {
                    super::Cells::set(&mut block, x, y, cell);
                }
            }
            for run in block.cells.chunk_by(|a, b| a == b) {
                // Writing to a String cannot fail.
                _ = match run {
                    [only] => write!(cells, "{only} "),
                    _ => write!(cells, "{}*{} ", run[0], run.len()),
                };
            }
            cells.pop();
            let (name, properties) = (layer.name.clone(), record(&layer.properties, ""));
            saved.layers.push(SavedLayer { name, properties, cells });
        }
        saved.objects.extend(self.objects().map(|(_, object)| SavedObject {
            class: object.class.clone(),
            position: object.position,
            properties: record(&object.properties, &object.name),
        }));
        saved.to_value()
    }

    #[doc(hidden)]
    pub fn from_saved(blank: &Self, saved: &Value) -> Result<Self, Error> {
        let (saved, mut builder) = (Saved::from_value(saved)?, LevelBuilder::new(blank));
        builder.set_properties(&pairs(&saved.properties))?;
        for SavedLayer { name, properties, cells } in &saved.layers {
            builder.add_layer(name, &pairs(properties))?;
            let result = decode(blank, cells, &mut block(&mut builder.layers, name)?.cells);
            result.map_err(|error| error.at(format_args!("layer {name:?}")))?;
        }
        for SavedObject { class, position, properties } in &saved.objects {
            builder.add_object(class, *position, &pairs(properties))?;
        }
        Ok(builder.finish())
    }
}

fn decode(blank: &Level, text: &str, mut cells: &mut [u32]) -> Result<(), Error> {
    let damaged = || Error::new("the saved cells do not fill the map");
    for word in text.split_ascii_whitespace() {
        let (cell, count) = word.split_once('*').unwrap_or((word, "1"));
        let (cell, count) =
            cell.parse().ok().zip(count.parse::<usize>().ok()).ok_or_else(damaged)?;
        blank.check_tile(Cell(cell))?;
        cells.split_off_mut(..count).ok_or_else(damaged)?.fill(cell);
    }
    if cells.is_empty() { Ok(()) } else { Err(damaged()) }
}
