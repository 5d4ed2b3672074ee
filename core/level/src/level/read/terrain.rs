//! Reads a tileset's Wang sets.

use super::{Field, Node};
use crate::level::terrain::{WangId, WangKind, WangSet, WangTile, flipped};
use crate::level::{Cell, Tileset};
use alloc::{collections::BTreeMap, string::String, vec, vec::Vec};
use miniflow_base::{Error, json::Tree};

/// One that cannot be read is an error only where it is painted with.
pub(super) fn wang_sets(
    node: Node<'_>,
    tileset: &Tileset,
    entries: &[(u32, Node<'_>)],
) -> Vec<Result<WangSet, Error>> {
    let read = |set: Node<'_>| {
        let name = set.text("name").unwrap_or_default();
        let place =
            |it: Error| it.at(format_args!("tileset {:?}, terrain set {name:?}", tileset.name));
        wang_set(set, tileset, entries, &allowed_flips(node)?).map_err(place)
    };
    match node.wrapped_children("wangsets", &["wangset"]) {
        Ok(sets) => sets.map(read).collect(),
        Err(error) => vec![Err(error)],
    }
}

/// The flips that tiles may be painted with, each with a factor for its probability.
fn allowed_flips(tileset: Node<'_>) -> Result<Vec<(u32, f32)>, Error> {
    let flag = |name| tileset.child("transformations").map_or(Ok(false), |it| it.flag(name, false));
    let (x, y, turns) = (flag("hflip")?, flag("vflip")?, flag("rotate")?);
    // With no probability it is taken only if nothing else fits.
    let factor = if flag("preferuntransformed")? { 0.0 } else { 1.0 };
    let is_allowed = |cell: &Cell| match turns {
        true => x || y || cell.0.count_ones().is_multiple_of(2),
        false => {
            !cell.has(Cell::FLIP_DIAGONAL)
                && (x || !cell.has(Cell::FLIP_X))
                && (y || !cell.has(Cell::FLIP_Y))
        }
    };
    let flips = (1..8).map(|bits| Cell(bits * Cell::FLIP_DIAGONAL)).filter(is_allowed);
    Ok([(0, 1.0)].into_iter().chain(flips.map(|cell| (cell.0, factor))).collect())
}

fn wang_set(
    set: Node<'_>,
    tileset: &Tileset,
    entries: &[(u32, Node<'_>)],
    flips: &[(u32, f32)],
) -> Result<WangSet, Error> {
    if set.field("type").is_none() {
        return Err(Error::new("it has no \"type\"; save the tileset with Tiled 1.5 or later"));
    }
    let kinds =
        [("mixed", WangKind::Mixed), ("corner", WangKind::Corner), ("edge", WangKind::Edge)];
    let name = |color: Node<'_>| color.text("name").map(String::from);
    let terrains =
        set.children("colors", &["wangcolor"])?.map(name).collect::<Result<Vec<_>, _>>()?;
    let count =
        u8::try_from(terrains.len()).map_err(|_| Error::new("it has more than 255 terrains"))?;
    let kind = set.choice("type", &kinds)?;
    let mut marked = BTreeMap::new();
    // Tiled cannot mark a tile that has its terrain on no side, so that goes by its class.
    for tile in tileset.tiles.iter().filter(|it| kind != WangKind::Corner && !it.class.is_empty()) {
        let terrain = terrains.iter().position(|name| *name == tile.class);
        marked.extend(terrain.map(|terrain| (tile.id, ([0; 8], terrain as u8 + 1))));
    }
    for tile in set.children("wangtiles", &["wangtile"])? {
        let id = tile.require("tileid", |field| field.integer_in(0..=Cell::GID))?;
        let wang_id = tile.require("wangid", |field| wang_id(field, count))?;
        let terrain = wang_id.into_iter().max().filter(|it| *it > 0 && tileset.tile(id).is_some());
        marked.extend(terrain.map(|terrain| (id, (wang_id, terrain))));
    }
    let described: BTreeMap<_, _> = miniflow_base::sort::inserted(entries.iter().copied());
    let mut tiles = Vec::new();
    for &(flip, factor) in flips {
        for (id, &(wang_id, terrain)) in &marked {
            let own = described.get(id).map_or(Ok(1.0), |entry| entry.float("probability", 1.0))?;
            let (wang_id, probability) = (flipped(wang_id, Cell(flip)), own.max(0.0) * factor);
            tiles.push(WangTile { cell: id | flip, wang_id, terrain, probability });
        }
    }
    Ok(WangSet { kind, terrains, tiles })
}

fn wang_id(field: Field<'_>, terrains: u8) -> Result<WangId, Error> {
    let numbers: Option<Vec<u8>> = match field {
        Field::Text(text) => text.split(',').map(|it| it.trim().parse().ok()).collect(),
        Field::Json(Tree::Numbers(all)) => {
            all.borrow().iter().map(|it| u8::try_from(*it).ok()).collect()
        }
        Field::Json(_) => None,
    };
    let wang_id = numbers.and_then(|numbers| WangId::try_from(numbers).ok());
    wang_id
        .filter(|it| it.iter().all(|terrain| *terrain <= terrains))
        .ok_or_else(|| Error::new(format_args!("expected eight numbers from 0 to {terrains}")))
}
