//! The maps around a map, as Tiled's `.world` files lay them out.

use crate::{Bounds, Cx, Game};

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
