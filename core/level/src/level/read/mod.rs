//! The interpreter of Tiled's files. [`node`] hides which format they are in.

mod automap;
mod cells;
pub(super) mod document;
mod grid;
mod image;
mod layer;
pub(super) mod node;
mod object;
#[cfg(feature = "tiled-formats")]
mod packed;
mod project;
mod property;
mod terrain;
mod tileset;
#[cfg(feature = "tiled-formats")]
mod xml;

use super::{Image, Layer, LayerContent, Level, Object, Orientation, Tileset, limits};
use crate::files::{Files, resolve_path};
use alloc::{borrow::Cow, collections::BTreeMap, collections::BTreeSet, string::String, vec::Vec};
use miniflow_base::Error;
use node::{Field, Node};
use project::{Classes, Use};

impl Level {
    /// Reads a Tiled map, JSON or XML, with its tilesets and templates, and the class defaults of
    /// the nearest Tiled project. Of images it reads only the sizes, and they may be missing.
    ///
    /// ```
    /// use miniflow_core::{content::MemoryFiles, level::Level};
    ///
    /// let map = r#"{"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, "layers": [
    ///     {"type": "objectgroup", "objects": [{"type": "Chest", "x": 24, "y": 8}]}]}"#;
    /// let level = Level::read(&MemoryFiles::new().with("cellar.tmj", map), "cellar.tmj")?;
    /// assert_eq!(level.layers[0].objects()[0].class, "Chest");
    /// # Ok::<(), miniflow_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first thing that is broken, unsupported or over a [limit](limits), with its file and place.
    pub fn read(files: &impl Files, path: &str) -> Result<Self, Error> {
        let path = resolve_path("", path);
        if let Some(blank) = Self::read_blank(files, &path) {
            return blank;
        }
        let bytes = files.read(&path).map_err(|error| error.in_file(&path))?;
        document::with_root(&path, &bytes, "map", |map| Reader::new(files, &path).map(map))
    }
}

impl Tileset {
    /// Reads a tileset file on its own, with the images that its tiles index. Its first global
    /// id is 1.
    ///
    /// # Errors
    /// As for [`Level::read`].
    #[doc(hidden)]
    pub fn read(files: &impl Files, path: &str) -> Result<(Self, Vec<Image>), Error> {
        let path = resolve_path("", path);
        let bytes = files.read(&path).map_err(|error| error.in_file(&path))?;
        document::with_root(&path, &bytes, "tileset", |root| {
            let mut reader = Reader::new(files, &path);
            reader.read_project()?;
            reader.tileset(root, 1)?;
            if let Some((_, error)) = reader.broken_tiles.pop_first() {
                return Err(error);
            }
            reader.apply_tile_defaults()?;
            Ok((reader.tilesets.remove(0), reader.images))
        })
    }
}

/// What is known so far of the map being read.
struct Reader<'f, F> {
    files: &'f F,
    /// The files being read, the innermost last. References are relative to that one.
    open: Vec<String>,
    sources: Vec<String>,
    known_sources: BTreeSet<String>,
    classes: Classes,
    is_isometric: bool,
    /// By first global id. Tiles get their class's defaults last, as objects do not inherit those.
    tilesets: Vec<Tileset>,
    /// The first global id of each tileset file, by its path in lower case.
    tileset_files: BTreeMap<String, u32>,
    /// Tiles that Tiled cannot draw either, by global id. They are an error only where they are used.
    broken_tiles: BTreeMap<u32, Error>,
    /// The global ids that cells may have, as sorted ranges.
    drawable: Vec<core::ops::Range<u32>>,
    templates: BTreeMap<String, Object>,
    images: Vec<Image>,
    image_indices: BTreeMap<(String, Option<[u8; 3]>), usize>,
    cells: Budget,
    tiles: Budget,
    object_bytes: Budget,
}

/// A running total that must stay within one of the [`limits`].
struct Budget {
    spent: u64,
    limit: u64,
    unit: &'static str,
}

impl Budget {
    fn spend(&mut self, amount: u64) -> Result<(), Error> {
        self.spent = self.spent.saturating_add(amount);
        if self.spent > self.limit {
            let Self { limit, unit, .. } = self;
            return Err(Error::new(format_args!("the map is over the limit of {limit} {unit}")));
        }
        Ok(())
    }
}

impl<'f, F: Files> Reader<'f, F> {
    fn new(files: &'f F, path: &str) -> Self {
        let budget = |limit, unit| Budget { spent: 0, limit, unit };
        Self {
            files,
            open: alloc::vec![path.into()],
            sources: alloc::vec![path.into()],
            known_sources: BTreeSet::new(),
            classes: Classes::default(),
            is_isometric: false,
            tilesets: Vec::new(),
            tileset_files: BTreeMap::new(),
            broken_tiles: BTreeMap::new(),
            drawable: Vec::new(),
            templates: BTreeMap::new(),
            images: Vec::new(),
            image_indices: BTreeMap::new(),
            cells: budget(limits::CELLS, "cells in all its layers"),
            tiles: budget(limits::TILES, "tiles in all its tilesets"),
            object_bytes: budget(limits::OBJECT_BYTES, "bytes of objects and properties"),
        }
    }

    fn map(mut self, map: Node<'_>) -> Result<Level, Error> {
        let grid = grid::read(map)?;
        self.is_isometric = grid.orientation == Orientation::Isometric;
        self.read_project()?;
        self.read_tilesets(map)?;
        let mut layers = self.layers(map, &grid)?;
        make_ids_unique(&mut layers);
        self.apply_tile_defaults()?;
        let class = map.text("class")?.into_owned();
        Ok(Level {
            properties: self.properties_of_class(map, &class, Use::Map)?,
            class,
            grid,
            background: map.get("backgroundcolor", Field::color)?,
            parallax_origin: map.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
            layers,
            sources: self.sources,
            tilesets: self.tilesets,
            images: self.images,
        })
    }

    /// The file being read.
    fn file(&self) -> &str {
        self.open.last().map_or("", String::as_str)
    }

    /// The path that a field of the file being read refers to.
    fn reference(&self, node: Node<'_>, name: &str) -> Result<Option<String>, Error> {
        Ok(node.get(name, Field::text)?.map(|path| resolve_path(self.file(), &path)))
    }

    /// Interprets another file, which must be a `kind` of thing.
    fn within<T>(
        &mut self,
        path: &str,
        kind: &str,
        interpret: impl FnOnce(&mut Self, Node<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.open.len() > limits::NESTING || self.open.iter().any(|open| open == path) {
            let chain = self.open.join(" -> ");
            return Err(Error::new(format_args!(
                "files refer to each other without end: {chain} -> {path}"
            )));
        }
        let bytes = read_file(self.files, path)?;
        // A map could list one large tileset any number of times.
        self.object_bytes.spend(bytes.len() as u64)?;
        if self.known_sources.insert(path.into()) {
            self.sources.push(path.into());
        }
        self.open.push(path.into());
        let result = document::with_root(path, &bytes, kind, |root| interpret(self, root));
        self.open.pop();
        result
    }
}

/// Reads a file that another refers to. The error is the other's, since the reference may be wrong.
fn read_file<'f>(files: &'f impl Files, path: &str) -> Result<Cow<'f, [u8]>, Error> {
    files
        .read(path)
        .map_err(|why| Error::new(format_args!("cannot read {path}: {}", why.message())))
}

#[cfg(not(feature = "tiled-formats"))]
pub(super) fn needs_feature(what: &str) -> Error {
    Error::new(format_args!("{what} needs the feature `tiled-formats` of miniflow-core"))
}

/// Old maps have no ids, and merged ones may have some twice. Those get free ones.
fn make_ids_unique(layers: &mut [Layer]) {
    fn renumber<'a>(ids: impl Iterator<Item = &'a mut u32>) {
        let mut ids: Vec<_> = ids.collect();
        if ids.first().is_none_or(|id| **id > 0) && ids.is_sorted_by(|a, b| a < b) {
            return;
        }
        let mut taken = miniflow_base::sort::inserted::<_, BTreeSet<_>>([0]);
        ids.retain(|id| !taken.insert(**id));
        // As in Tiled, they follow the highest, so that no reference to a deleted object finds them.
        let highest = taken.last().copied().unwrap_or(0);
        let free = (highest..=u32::MAX).chain(1..highest).filter(|id| !taken.contains(id));
        ids.into_iter().zip(free).for_each(|(id, free)| *id = free);
    }
    renumber(layers.iter_mut().map(|layer| &mut layer.id));
    let objects = layers.iter_mut().filter_map(|layer| match &mut layer.content {
        LayerContent::Objects(layer) => Some(&mut layer.objects),
        _ => None,
    });
    renumber(objects.flatten().map(|object| &mut object.id));
}
