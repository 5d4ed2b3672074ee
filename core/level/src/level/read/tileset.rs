use super::{Field, Node, Reader, Use};
use crate::files::Files;
use crate::level::{AnimationFrame, Cell, Properties, Tile, Tileset, limits};
use alloc::{collections::BTreeMap, string::String, vec, vec::Vec};
use core::ops::Range;
use miniflow_base::{Error, Vec2, json::Tree};

impl<F: Files> Reader<'_, F> {
    pub(super) fn read_tilesets(&mut self, map: Node<'_>) -> Result<(), Error> {
        for (node, number) in map.children("tilesets", &["tileset"])?.zip(1..) {
            let mut read = || {
                let first_gid =
                    node.require("firstgid", |field| field.integer_in(1..=Cell::GID))?;
                match self.reference(node, "source")? {
                    Some(path) => self.tileset_file(&path, first_gid),
                    None => self.tileset(node, first_gid),
                }
            };
            read().map_err(|error| match node.text("name") {
                Ok(name) if !name.is_empty() => error.at(format_args!("tileset {name:?}")),
                _ => error.at(format_args!("tileset {number}")),
            })?;
        }
        miniflow_base::sort::stable_by_key(&mut self.tilesets, |tileset| tileset.first_gid);
        Ok(())
    }

    fn tileset_file(&mut self, path: &str, first_gid: u32) -> Result<(), Error> {
        self.tileset_files.insert(path.to_lowercase(), first_gid);
        self.within(path, "tileset", |reader, root| reader.tileset(root, first_gid))
    }

    /// The first global id of a template's tileset, which is added if the map does not list it.
    pub(super) fn first_gid_of(&mut self, path: &str) -> Result<u32, Error> {
        if let Some(first_gid) = self.tileset_files.get(&path.to_lowercase()) {
            return Ok(*first_gid);
        }
        let end = |set: &Tileset| set.first_gid + set.tiles.last().map_or(0, |tile| tile.id) + 1;
        let first_gid = self.tilesets.last().map_or(1, end).min(Cell::GID);
        self.tileset_file(path, first_gid).map(|()| first_gid)
    }

    pub(super) fn tileset(&mut self, node: Node<'_>, first_gid: u32) -> Result<(), Error> {
        let class = node.text("class")?.into_owned();
        let offset = node.child("tileoffset").map(|offset| offset.pair(["x", "y"], 0.0));
        let mut tileset = Tileset {
            name: node.text("name")?.into_owned(),
            properties: self.properties_of_class(node, &class, Use::Tileset)?,
            class,
            first_gid,
            offset: offset.transpose().map_err(|error| error.at("tileoffset"))?.unwrap_or_default(),
            alignment: alignment(node, self.is_isometric)?,
            fits_grid: node.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keeps_aspect: node
                .choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
            isometric_grid: isometric_grid(node).map_err(|error| error.at("grid"))?,
            tiles: self.cut_sheet(node)?,
            wang_sets: Vec::new(),
        };
        // Tiled keeps what was noted of tiles that a smaller sheet no longer has.
        let mut loose = BTreeMap::new();
        let entries = tile_entries(node)?;
        for &(id, entry) in &entries {
            let place = |error: Error| error.at(format_args!("tile {id}"));
            if let Some(tile) = tileset.tiles.get_mut(id as usize) {
                self.describe(tile, entry).map_err(place)?;
            } else if let Some(mut tile) = self.collection_tile(id, entry).map_err(place)? {
                self.describe(&mut tile, entry).map_err(place)?;
                loose.insert(id, tile);
            }
        }
        tileset.tiles.extend(loose.into_values());
        self.old_tile_properties(node, &mut tileset.tiles)?;
        self.drop_broken_animations(&mut tileset);
        tileset.wang_sets = super::terrain::wang_sets(node, &tileset, &entries);
        self.tilesets.push(tileset);
        Ok(())
    }

    fn cut_sheet(&mut self, node: Node<'_>) -> Result<Vec<Tile>, Error> {
        let Some(image) = self.image(node)? else { return Ok(Vec::new()) };
        let [sheet_width, sheet_height] = self.sheet_size(image)?;
        let side = |name| node.require(name, |field| field.integer_in(1..=limits::IMAGE_SIDE));
        let (width, height) = (side("tilewidth")?, side("tileheight")?);
        let margin = node.count("margin", limits::IMAGE_SIDE)?;
        let spacing = node.count("spacing", limits::IMAGE_SIDE)?;
        // The margin is only at the top and left.
        let fitting =
            |sheet: u32, tile| (sheet + spacing).saturating_sub(margin) / (tile + spacing);
        let (columns, rows) = (fitting(sheet_width, width), fitting(sheet_height, height));
        self.tiles.spend(u64::from(columns) * u64::from(rows))?;
        let tile = |id| {
            let x = margin + id % columns * (width + spacing);
            let y = margin + id / columns * (height + spacing);
            Tile { id, image, source: [x, y, width, height], ..Tile::default() }
        };
        Ok((0..columns * rows).map(tile).collect())
    }

    /// A tile with an image of its own, or a part of one.
    fn collection_tile(&mut self, id: u32, entry: Node<'_>) -> Result<Option<Tile>, Error> {
        let Some(image) = self.image(entry)? else { return Ok(None) };
        self.tiles.spend(1)?;
        let whole = self.sheet_size(image)?;
        let span = |start, length, whole: u32| {
            let (start, length) = (entry.count(start, u32::MAX)?, entry.count(length, u32::MAX)?);
            let rest = whole.saturating_sub(start);
            Ok::<_, Error>((start, if length == 0 { rest } else { length.min(rest) }))
        };
        let ((x, width), (y, height)) =
            (span("x", "width", whole[0])?, span("y", "height", whole[1])?);
        let tile = Tile { id, image, source: [x, y, width, height], ..Tile::default() };
        Ok((width > 0 && height > 0).then_some(tile))
    }

    fn describe(&mut self, tile: &mut Tile, entry: Node<'_>) -> Result<(), Error> {
        tile.class = entry.class_or_type()?.into_owned();
        tile.properties = self.properties(entry)?;
        if let Some(group) = entry.child("objectgroup") {
            tile.shapes = self.collision_shapes(group)?;
            // Before Tiled 1.1 this group could have properties, which Tiled moves to the tile.
            let of_group = self.properties(group)?;
            tile.properties = self.merge([&of_group, &tile.properties])?;
        }
        let frame = |frame: Node<'_>| {
            let tile = frame.require("tileid", |field| field.integer_in(0..=u32::MAX))?;
            Ok(AnimationFrame { tile, milliseconds: frame.count("duration", u32::MAX)? })
        };
        let frames = entry.wrapped_children("animation", &["frame"])?.map(frame);
        tile.animation =
            frames.collect::<Result<_, Error>>().map_err(|error| error.at("animation"))?;
        Ok(())
    }

    /// JSON before Tiled 1.2 keeps the properties of tiles apart from them.
    fn old_tile_properties(&mut self, node: Node<'_>, tiles: &mut [Tile]) -> Result<(), Error> {
        let types: BTreeMap<_, _> =
            miniflow_base::sort::inserted(keyed_by_id(node, "tilepropertytypes")?);
        for (id, values) in keyed_by_id(node, "tileproperties")? {
            if let Ok(index) = tiles.binary_search_by_key(&id, |tile| tile.id) {
                let properties = self.old_properties(values, types.get(&id).copied());
                let properties = properties.map_err(|error| error.at(format_args!("tile {id}")))?;
                tiles[index].properties = self.merge([&tiles[index].properties, &properties])?;
            }
        }
        Ok(())
    }

    fn drop_broken_animations(&mut self, tileset: &mut Tileset) {
        for index in 0..tileset.tiles.len() {
            let Tile { id, animation, .. } = &tileset.tiles[index];
            if let Some(frame) = animation.iter().find(|frame| tileset.tile(frame.tile).is_none()) {
                let error = Error::new(format_args!(
                    "tile {id} of tileset {:?} is animated with tile {}, which does not exist",
                    tileset.name, frame.tile
                ));
                self.broken_tiles.insert(tileset.first_gid + id, error);
                tileset.tiles[index].animation.clear();
            }
        }
    }

    pub(super) fn apply_tile_defaults(&mut self) -> Result<(), Error> {
        let mut tilesets = core::mem::take(&mut self.tilesets);
        for tile in tilesets.iter_mut().flat_map(|tileset| &mut tileset.tiles) {
            if let Some(defaults) = self.classes.defaults(&tile.class, Use::Tile).cloned() {
                tile.properties = self.merge([&defaults, &tile.properties])?;
            }
        }
        self.tilesets = tilesets;
        Ok(())
    }

    /// The global ids that a cell may have, 0 among them, as sorted ranges.
    pub(super) fn drawable_tiles(&self) -> Vec<Range<u32>> {
        let mut ranges = vec![Range { start: 0, end: 1 }];
        for (index, tileset) in self.tilesets.iter().enumerate() {
            let end = self.tilesets.get(index + 1).map_or(Cell::GID + 1, |next| next.first_gid);
            let gids = tileset.tiles.iter().map(|tile| tileset.first_gid + tile.id);
            for gid in gids.filter(|gid| *gid < end && !self.broken_tiles.contains_key(gid)) {
                match ranges.last_mut() {
                    Some(last) if last.end == gid => last.end += 1,
                    _ => ranges.push(gid..gid + 1),
                }
            }
        }
        ranges
    }

    /// The size and inherited parts of the tile in a cell.
    pub(super) fn tile(&self, cell: Cell) -> Result<(Vec2, &String, &Properties), Error> {
        match crate::level::tileset::find(&self.tilesets, cell) {
            Some((_, tile)) if !self.broken_tiles.contains_key(&cell.gid()) => {
                Ok((tile.size(), &tile.class, &tile.properties))
            }
            _ => Err(self.why_not_drawable(cell)),
        }
    }

    pub(super) fn why_not_drawable(&self, cell: Cell) -> Error {
        let gid = cell.gid();
        let tileset = self.tilesets.iter().rfind(|tileset| tileset.first_gid <= gid);
        match (self.broken_tiles.get(&gid), tileset) {
            (Some(error), _) => error.clone(),
            (None, None) => Error::new(format_args!("no tileset has the tile with gid {gid}")),
            (None, Some(Tileset { name, first_gid, tiles, .. })) => Error::new(format_args!(
                "gid {gid} is tile {} of tileset {name:?}, which is not among its {} tiles",
                gid - first_gid,
                tiles.len()
            )),
        }
    }
}

/// The tiles of which the file says more than where they are, with their ids.
fn tile_entries(tileset: Node<'_>) -> Result<Vec<(u32, Node<'_>)>, Error> {
    if matches!(tileset.child("tiles"), Some(Node::Json(Tree::Record(_)))) {
        return keyed_by_id(tileset, "tiles");
    }
    let with_id =
        |tile| Ok((Node::require(tile, "id", tile_id).map_err(|it| it.at("tile"))?, tile));
    tileset.children("tiles", &["tile"])?.map(with_id).collect()
}

/// The fields of a JSON object whose keys are tile ids.
fn keyed_by_id<'a>(tileset: Node<'a>, key: &str) -> Result<Vec<(u32, Node<'a>)>, Error> {
    let Some(Node::Json(Tree::Record(fields))) = tileset.child(key) else { return Ok(Vec::new()) };
    let entries =
        fields.iter().map(|(id, it)| Ok((tile_id(Field::Text(id.as_str()))?, Node::Json(it))));
    entries.collect::<Result<_, Error>>().map_err(|error| error.at(key))
}

fn tile_id(field: Field<'_>) -> Result<u32, Error> {
    field.integer_in(0..=Cell::GID)
}

fn alignment(tileset: Node<'_>, is_isometric: bool) -> Result<Vec2, Error> {
    let choices = [
        ("unspecified", (if is_isometric { 0.5 } else { 0.0 }, 1.0)),
        ("topleft", (0.0, 0.0)),
        ("top", (0.5, 0.0)),
        ("topright", (1.0, 0.0)),
        ("left", (0.0, 0.5)),
        ("center", (0.5, 0.5)),
        ("right", (1.0, 0.5)),
        ("bottomleft", (0.0, 1.0)),
        ("bottom", (0.5, 1.0)),
        ("bottomright", (1.0, 1.0)),
    ];
    tileset.choice("objectalignment", &choices).map(|(x, y)| Vec2::new(x, y))
}

fn isometric_grid(tileset: Node<'_>) -> Result<Option<Vec2>, Error> {
    let Some(grid) = tileset.child("grid") else { return Ok(None) };
    if !grid.choice("orientation", &[("orthogonal", false), ("isometric", true)])? {
        return Ok(None);
    }
    let side = |name| grid.require(name, |field| field.integer_in(1..=limits::IMAGE_SIDE));
    Ok(Some(Vec2::new(side("width")? as f32, side("height")? as f32)))
}
