//! The maps around a map, as Tiled's `.world` files lay them out.

use crate::content::Files;
use crate::level::MapWorld;
use crate::{Bounds, Cx, Error, Game};
use alloc::{format, vec::Vec};

/// The worlds directly in `levels/`, in the order of their names.
pub(crate) fn read_worlds(files: &impl Files) -> Vec<Result<MapWorld, Error>> {
    let mut names = files.list("levels");
    names.retain(|name| MapWorld::is_world(name) && !name.starts_with('.'));
    crate::sort::stable_by(&mut names, Ord::cmp);
    names.iter().map(|name| MapWorld::read(files, &format!("levels/{name}"))).collect()
}

impl<G: Game> Cx<'_, G> {
    /// The path of each map that touches this scene's in a `.world` file of `levels/`, and where it
    /// lies in this map's pixels. A point `p` here is `p - bounds.min` there, for [`Map::at_point`](crate::Map::at_point).
    pub fn neighbors(&self) -> impl Iterator<Item = (&str, Bounds)> {
        let path = self.level().map_or("", |level| level.path());
        let found = self.content().worlds.iter().find_map(|it| Some((it, it.map(path)?.position)));
        found.into_iter().flat_map(move |(world, origin)| {
            world.neighbors(path).map(move |map| (map.path.as_str(), map.bounds().moved(-origin)))
        })
    }
}
