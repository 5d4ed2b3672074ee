//! The cells of a tile layer, in every encoding.

use super::{Budget, Field, Node};
use crate::Error;
use crate::json::Tree;
use crate::level::{Block, Cell, Grid, TileLayer, limits};
use alloc::collections::btree_map::{BTreeMap, Entry};
use alloc::{vec, vec::Vec};
use core::ops::Range;

const CHUNK: i32 = TileLayer::CHUNK as i32;

/// How the bytes inside base64 are packed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Compression {
    None,
    Zlib,
    Gzip,
    Zstd,
}

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    /// A JSON list, or `<tile>` elements.
    Plain,
    Csv,
    Base64(Compression),
}

pub(super) fn read(layer: Node<'_>, grid: &Grid, budget: &mut Budget) -> Result<TileLayer, Error> {
    // XML keeps in a `<data>` element what JSON keeps in the layer itself.
    let holder = layer.child("data").filter(|_| !layer.is_json()).unwrap_or(layer);
    let encoding = encoding(holder)?;
    let origin = position(layer, ["x", "y"], [0, 0])?;
    let chunks = holder.children("chunks", &["chunk"])?;
    let has_chunks = chunks.clone().next().is_some();
    let mut squares = Squares::default();
    for chunk in chunks {
        let [x, y] = position(chunk, ["x", "y"], origin).map_err(|error| error.at("chunk"))?;
        let side = |name| chunk.require(name, |it| it.integer_in(0..=limits::CELLS as u32));
        let mut add = || {
            let block = block(chunk, encoding, [x, y], [side("width")?, side("height")?], budget)?;
            block.map_or(Ok(()), |block| squares.add(block, budget))
        };
        add().map_err(|error| error.at(format_args!("chunk at {x}, {y}")))?;
    }
    if !has_chunks && (!grid.infinite || has_cells(holder)) {
        let side = |name| layer.get(name, |it| it.integer_in(0..=limits::CELLS as u32));
        let size = [side("width")?.unwrap_or(grid.width), side("height")?.unwrap_or(grid.height)];
        let corner = position(layer, ["startx", "starty"], origin)?;
        match block(holder, encoding, corner, size, budget)? {
            Some(block) if grid.infinite => squares.add(block, budget)?,
            block => return Ok(TileLayer { blocks: block.into_iter().collect() }),
        }
    }
    Ok(TileLayer { blocks: squares.0.into_values().collect() })
}

fn has_cells(holder: Node<'_>) -> bool {
    match holder.field("data") {
        Some(Field::Json(Tree::List(items))) => !items.is_empty(),
        Some(field) => !field.is_blank(),
        None => holder.child("tile").is_some() || !holder.inner_text().trim().is_empty(),
    }
}

fn encoding(holder: Node<'_>) -> Result<Encoding, Error> {
    use Compression::{Gzip, Zlib, Zstd};
    let compressions =
        [("none", Compression::None), ("zlib", Zlib), ("gzip", Gzip), ("zstd", Zstd)];
    let base64 = Encoding::Base64(holder.choice("compression", &compressions)?);
    holder
        .choice("encoding", &[("xml", Encoding::Plain), ("csv", Encoding::Csv), ("base64", base64)])
}

/// A column and row, counted from `origin`.
fn position(node: Node<'_>, names: [&str; 2], origin: [i32; 2]) -> Result<[i32; 2], Error> {
    let along = |axis: usize| {
        let (origin, most) = (i64::from(origin[axis]), i64::from(limits::CELL_POSITION));
        let step =
            node.get(names[axis], |field| field.integer_in(-most - origin..=most - origin))?;
        Ok::<_, Error>((origin + step.unwrap_or(0)) as i32)
    };
    Ok([along(0)?, along(1)?])
}

/// The cells that `holder` has, unless it has no area.
fn block(
    holder: Node<'_>,
    encoding: Encoding,
    [x, y]: [i32; 2],
    [width, height]: [u32; 2],
    budget: &mut Budget,
) -> Result<Option<Block>, Error> {
    let count = u64::from(width) * u64::from(height);
    budget.spend(count)?;
    let from_text = |text: &str| match encoding {
        #[cfg(feature = "tiled-formats")]
        Encoding::Base64(compression) => super::packed::cells(text, compression, count as usize),
        #[cfg(not(feature = "tiled-formats"))]
        Encoding::Base64(_) => Err(super::needs_feature("base64 tile data")),
        Encoding::Csv | Encoding::Plain => csv(text, count as usize),
    };
    let cells = match holder.field("data") {
        Some(Field::Json(Tree::Numbers(cells))) => Ok(cells.take()),
        Some(Field::Json(Tree::List(items))) => {
            items.iter().map(|item| gid(Field::of(item).unwrap_or(Field::Text("null")))).collect()
        }
        Some(field) => from_text(&field.text()?),
        None if holder.child("tile").is_some() => {
            holder.children("", &["tile"])?.map(|tile| tile.count("gid", u32::MAX)).collect()
        }
        None => from_text(&holder.inner_text()),
    };
    let cells: Vec<u32> = cells.map_err(|error| error.at("data"))?;
    if cells.len() as u64 != count {
        let found = cells.len();
        return Err(Error::new(format_args!(
            "the data has {found} cells, but {width} × {height} makes {count}"
        )));
    }
    Ok((count > 0).then_some(Block { x, y, width, height, cells }))
}

fn gid(field: Field<'_>) -> Result<u32, Error> {
    field.integer_in(0..=u32::MAX)
}

/// Numbers between commas or line ends.
fn csv(text: &str, expected: usize) -> Result<Vec<u32>, Error> {
    let mut cells = Vec::with_capacity(expected.min(text.len() / 2 + 1));
    let (bytes, mut at, mut commas) = (text.as_bytes(), 0, 1);
    while let Some(&byte) = bytes.get(at) {
        if byte == b',' || byte.is_ascii_whitespace() {
            commas += u8::from(byte == b',');
            if commas > 1 {
                let before = cells.len();
                return Err(Error::new(format_args!("a number is missing after {before} cells")));
            }
            at += 1;
            continue;
        }
        let (start, mut number) = (at, 0_u64);
        // Ten digits hold any cell and cannot overflow.
        while let Some(digit @ b'0'..=b'9') = bytes.get(at).filter(|_| at - start < 10) {
            number = number * 10 + u64::from(digit - b'0');
            at += 1;
        }
        let is_end =
            |at: usize| bytes.get(at).is_none_or(|it| *it == b',' || it.is_ascii_whitespace());
        cells.push(match u32::try_from(number) {
            Ok(cell) if is_end(at) => cell,
            _ => {
                at = (at..).find(|at| is_end(*at)).unwrap_or(at);
                let place = |error: Error| error.at(format_args!("cell {}", cells.len() + 1));
                gid(Field::Text(&text[start..at])).map_err(place)?
            }
        });
        commas = 0;
    }
    Ok(cells)
}

/// The squares of an infinite layer, by the row and column of their corners.
#[derive(Default)]
struct Squares(BTreeMap<(i32, i32), Block>);

impl Squares {
    fn add(&mut self, block: Block, budget: &mut Budget) -> Result<(), Error> {
        let side = TileLayer::CHUNK;
        let is_square =
            [block.width, block.height] == [side; 2] && (block.x | block.y) % CHUNK == 0;
        if is_square && !self.0.contains_key(&(block.y, block.x)) {
            if block.cells.iter().any(|cell| !Cell(*cell).is_empty()) {
                self.0.insert((block.y, block.x), block);
            }
            return Ok(());
        }
        let count = block.cells.len() as u64;
        budget.spent -= count;
        let mut new_cells = 0;
        for (x, y, cell) in (TileLayer { blocks: vec![block] }).iter() {
            let (left, top) = (x & -CHUNK, y & -CHUNK);
            let square = match self.0.entry((top, left)) {
                Entry::Occupied(square) => square.into_mut(),
                Entry::Vacant(place) => {
                    let cells = vec![0; (side * side) as usize];
                    new_cells += cells.len() as u64;
                    budget.spend(cells.len() as u64)?;
                    place.insert(Block { x: left, y: top, width: side, height: side, cells })
                }
            };
            square.cells[((y - top) * CHUNK + x - left) as usize] = cell.0;
        }
        // A chunk counts as its own cells or the squares that it adds, whichever are more.
        budget.spend(count.saturating_sub(new_cells))
    }
}

/// The first cell whose global id is in none of the sorted ranges, the first of which holds 0.
pub(super) fn first_stray(layer: &TileLayer, drawable: &[Range<u32>]) -> Option<(i32, i32, Cell)> {
    let is_stray = |cell: Cell| {
        let after = drawable.partition_point(|range| range.start <= cell.gid());
        !drawable[after - 1].contains(&cell.gid())
    };
    // Ids seldom have gaps, and then this one vector pass settles it.
    let end = drawable[0].end as i32;
    let is_beyond = |any, cell: &u32| any | (Cell(*cell).gid() as i32 >= end);
    let has_stray = |block: &Block| {
        block.cells.iter().fold(false, is_beyond)
            && block.cells.iter().any(|it| is_stray(Cell(*it)))
    };
    layer.blocks.iter().any(has_stray).then(|| layer.iter().find(|(_, _, cell)| is_stray(*cell)))?
}
