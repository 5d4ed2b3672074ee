//! The cells of a tile layer, in every encoding.

use super::{Budget, Field, Node};
use crate::level::{Block, Cell, Grid, TileLayer, limits};
use alloc::collections::btree_map::{BTreeMap, Entry};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use miniflow_base::{Error, json::Tree, math::simd};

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

/// Cells as they come out of a file.
pub(super) struct Cells {
    pub bits: Vec<u32>,
    pub highest_gid: u32,
}

impl Cells {
    /// Takes some of the cells into account in `highest_gid`.
    pub(super) fn note_gids(&mut self, range: Range<usize>) {
        let bits = &self.bits[range];
        // Signed, since that is the comparison which every vector unit has.
        let highest = simd::run(
            true,
            #[inline(always)]
            || bits.iter().fold(0, |highest, cell| highest.max(Cell(*cell).gid() as i32)),
        );
        self.highest_gid = self.highest_gid.max(highest as u32);
    }
}

impl From<Vec<u32>> for Cells {
    fn from(bits: Vec<u32>) -> Self {
        let mut cells = Self { bits, highest_gid: 0 };
        cells.note_gids(0..cells.bits.len());
        cells
    }
}

/// A layer's cells, and the highest global id among them.
pub(super) fn read(
    layer: Node<'_>,
    grid: &Grid,
    budget: &mut Budget,
) -> Result<(TileLayer, u32), Error> {
    // XML keeps in a `<data>` element what JSON keeps in the layer itself.
    let holder = layer.child("data").filter(|_| !layer.is_json()).unwrap_or(layer);
    let encoding = encoding(holder)?;
    let origin = position(layer, ["x", "y"], [0, 0])?;
    let chunks = holder.children("chunks", &["chunk"])?;
    let has_chunks = chunks.clone().next().is_some();
    let (mut squares, mut highest_gid) = (Chunks::default(), 0);
    let mut read_block =
        |holder, [x, y]: [i32; 2], [width, height]: [u32; 2], budget: &mut Budget| {
            budget.spend(u64::from(width) * u64::from(height))?;
            let cells = cells(holder, encoding, width, height)?;
            highest_gid = highest_gid.max(cells.highest_gid);
            Ok::<_, Error>((!cells.bits.is_empty()).then_some(Block {
                x,
                y,
                width,
                height,
                cells: cells.bits,
            }))
        };
    for chunk in chunks {
        let [x, y] = position(chunk, ["x", "y"], origin).map_err(|error| error.at("chunk"))?;
        let side = |name| chunk.require(name, |it| it.integer_in(0..=limits::CELLS as u32));
        let mut add = || {
            let block = read_block(chunk, [x, y], [side("width")?, side("height")?], budget)?;
            block.map_or(Ok(()), |block| squares.add(block, budget))
        };
        add().map_err(|error| error.at(format_args!("chunk at {x}, {y}")))?;
    }
    if !has_chunks && (!grid.infinite || has_cells(holder)) {
        let side = |name| layer.get(name, |it| it.integer_in(0..=limits::CELLS as u32));
        let size = [side("width")?.unwrap_or(grid.width), side("height")?.unwrap_or(grid.height)];
        let corner = position(layer, ["startx", "starty"], origin)?;
        match read_block(holder, corner, size, budget)? {
            Some(block) if grid.infinite => squares.add(block, budget)?,
            block => return Ok((TileLayer { blocks: block.into_iter().collect() }, highest_gid)),
        }
    }
    Ok((TileLayer { blocks: squares.0.into_values().collect() }, highest_gid))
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

/// The cells that `holder` has, which must be as many as its size makes.
fn cells(holder: Node<'_>, encoding: Encoding, width: u32, height: u32) -> Result<Cells, Error> {
    let count = width as usize * height as usize;
    let from_text = |text: &str| match encoding {
        #[cfg(feature = "tiled-formats")]
        Encoding::Base64(compression) => super::packed::cells(text, compression, count),
        #[cfg(not(feature = "tiled-formats"))]
        Encoding::Base64(_) => Err(super::needs_feature("base64 tile data")),
        Encoding::Csv | Encoding::Plain => csv(text, count).map(Cells::from),
    };
    let cells = match holder.field("data") {
        Some(Field::Json(Tree::Numbers(cells))) => Ok(cells.take().into()),
        Some(Field::Json(Tree::List(items))) => {
            let gids = items.iter().map(|item| gid(Field::of(item).unwrap_or(Field::Text("null"))));
            gids.collect::<Result<Vec<_>, _>>().map(Cells::from)
        }
        Some(field) => field.text().and_then(|text| from_text(&text)),
        None if holder.child("tile").is_some() => {
            let gids = holder.children("", &["tile"])?.map(|tile| tile.count("gid", u32::MAX));
            gids.collect::<Result<Vec<_>, _>>().map(Cells::from)
        }
        None => from_text(holder.inner_text()),
    };
    let cells = cells.map_err(|error| error.at("data"))?;
    match cells.bits.len() {
        found if found == count => Ok(cells),
        found => Err(Error::new(format_args!(
            "the data has {found} cells, but {width} × {height} makes {count}"
        ))),
    }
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
struct Chunks(BTreeMap<(i32, i32), Block>);

impl Chunks {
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
pub(super) fn first_invalid_cell(
    layer: &TileLayer,
    drawable: &[Range<u32>],
) -> Option<(i32, i32, Cell)> {
    let mut known = 0..0;
    let mut is_stray = |cell: &u32| {
        let gid = Cell(*cell).gid();
        // A cell mostly shows nothing, or a tile of the same tileset as the one before.
        if gid != 0 && !known.contains(&gid) {
            known = drawable[drawable.partition_point(|range| range.start <= gid) - 1].clone();
            return !known.contains(&gid);
        }
        false
    };
    layer.blocks.iter().find_map(|block| {
        let index = block.cells.iter().position(&mut is_stray)?;
        let (column, row) = (index as u32 % block.width, index as u32 / block.width);
        Some((block.x + column as i32, block.y + row as i32, Cell(block.cells[index])))
    })
}
