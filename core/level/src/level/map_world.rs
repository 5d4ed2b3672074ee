//! Tiled's `.world` files.

use super::read::{document, node::Field, node::Node};
use crate::files::{Files, resolve_path};
use alloc::{string::String, vec::Vec};
use miniflow_base::{Bounds, Error, Vec2};

/// Maps laid out side by side, as a Tiled `.world` file lists them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapWorld {
    /// From back to front: those that are listed, then those that patterns find, by file name.
    pub maps: Vec<PlacedMap>,
}

/// One map of a world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedMap {
    /// The path to give to [`Level::read`](super::Level::read).
    pub path: String,
    /// Where the map's pixel (0, 0) is in the world.
    pub position: Vec2,
    /// Its size in pixels as the world notes it, or else the map's own.
    pub size: Vec2,
}

impl PlacedMap {
    /// The part of the world that it covers.
    pub fn bounds(&self) -> Bounds {
        Bounds::new(self.position, self.position + self.size)
    }
}

impl MapWorld {
    /// Whether a path names a world rather than a map.
    #[doc(hidden)]
    pub fn is_world(path: &str) -> bool {
        path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("world"))
    }

    /// Reads a world. It reads only those maps whose size the world leaves out.
    ///
    /// # Errors
    /// The first thing that is broken, with its file and place.
    pub fn read(files: &impl Files, path: &str) -> Result<Self, Error> {
        let path = resolve_path("", path);
        let bytes = files.read(&path).map_err(|error| error.in_file(&path))?;
        document::with_root(&path, &bytes, "world", |world| {
            let mut maps = Vec::new();
            for (entry, number) in world.children("maps", &[])?.zip(1..) {
                let map = listed(files, &path, entry);
                maps.push(map.map_err(|error| error.at(format_args!("map {number}")))?);
            }
            for (pattern, number) in world.children("patterns", &[])?.zip(1..) {
                let found = matching(files, &path, pattern);
                maps.extend(found.map_err(|error| error.at(format_args!("pattern {number}")))?);
            }
            if maps.is_empty() {
                return Err(Error::new("the world has no maps"));
            }
            Ok(Self { maps })
        })
    }

    /// The map with this path, in any letter case.
    pub fn map(&self, path: &str) -> Option<&PlacedMap> {
        let path = resolve_path("", path).to_lowercase();
        self.maps.iter().find(|map| map.path.to_lowercase() == path)
    }

    /// The other maps that touch the one with this path, if only at a corner, or overlap it.
    pub fn neighbors(&self, path: &str) -> impl Iterator<Item = &PlacedMap> + use<'_> {
        let center = self.map(path);
        self.maps.iter().filter(move |map| {
            center.is_some_and(|center| {
                let (a, b) = (center.bounds(), map.bounds());
                let is_apart = a.max.x < b.min.x
                    || b.max.x < a.min.x
                    || a.max.y < b.min.y
                    || b.max.y < a.min.y;
                !is_apart && !core::ptr::eq(center, *map)
            })
        })
    }
}

fn listed(files: &impl Files, world: &str, entry: Node<'_>) -> Result<PlacedMap, Error> {
    let path = resolve_path(world, &entry.require("fileName", Field::text)?);
    let mut size = entry.pair(["width", "height"], 0.0)?;
    if size.x <= 0.0 || size.y <= 0.0 {
        size = files.read_tiled_level(&path)?.bounds().size();
    }
    Ok(PlacedMap { path, position: entry.pair(["x", "y"], 0.0)?, size })
}

/// The maps beside the world whose names hold a column and a row.
#[cfg(feature = "tiled-formats")]
fn matching(files: &impl Files, world: &str, pattern: Node<'_>) -> Result<Vec<PlacedMap>, Error> {
    let regexp = regex_lite::Regex::new(&pattern.require("regexp", Field::text)?);
    let regexp = regexp.map_err(|why| Error::new(why).at("regexp"))?;
    if regexp.captures_len() != 3 {
        return Err(Error::new("it needs two groups in brackets, for x and y").at("regexp"));
    }
    let step = pattern.pair(["multiplierX", "multiplierY"], 1.0)?;
    let offset = pattern.pair(["offsetX", "offsetY"], 0.0)?;
    let size = Vec2::new(
        pattern.float("mapWidth", step.x.abs())?,
        pattern.float("mapHeight", step.y.abs())?,
    );
    let mut names = files.list(super::split_path(world).0);
    miniflow_base::sort::stable_by(&mut names, Ord::cmp);
    let place = |name: &String| {
        let found = regexp.captures(name)?;
        let number = |group| Some(found.get(group)?.as_str().parse::<i32>().ok()? as f32);
        let position = Vec2::new(number(1)?, number(2)?) * step + offset;
        Some(PlacedMap { path: resolve_path(world, name), position, size })
    };
    Ok(names.iter().filter_map(place).collect())
}

#[cfg(not(feature = "tiled-formats"))]
fn matching(_: &impl Files, _: &str, _: Node<'_>) -> Result<Vec<PlacedMap>, Error> {
    Err(super::read::needs_feature("a pattern"))
}
