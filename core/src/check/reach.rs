//! Where doors lead, and what the player can walk to.

use super::maps::{REACHABLE, object_site};
use super::{Check, Site};
use crate::physics::{Body, Space};
use crate::schema::{Hook, table_named};
use crate::world::maps::{MapPreview, PLAYER, PLAYER_NAME, TRIGGER};
use crate::{Bounds, Error, Game, Vec2};
use alloc::{string::String, vec::Vec};

/// Pixels that a player who arrives may be in a wall, which pushes them out unnoticed.
const MAX_PUSH: f32 = 2.0;
/// How far a thing can be used from, in cells, unless the game says.
const REACH_CELLS: f32 = 1.5;
/// Pixels between two bodies that count as touching.
const TOUCH: f32 = 0.5;
/// The search goes by whole cells, and for what is left by steps of this share of one.
const FINE_STEP: f32 = 0.25;

/// Something that the player must get to.
struct Goal {
    /// Its index in the layout.
    object: usize,
    /// The player's body must overlap this.
    area: Bounds,
}

/// The search in one map.
#[derive(Default)]
struct ReachSearch {
    /// Those that are not reached yet.
    goals: Vec<Goal>,
    /// Where the player arrives, and the search has not been from yet.
    arrivals: Vec<Vec2>,
    is_entered: bool,
    start: Option<Vec2>,
}

struct Door {
    /// The map and the id of the trigger that must be reached first.
    behind: Option<(usize, u32)>,
    to: usize,
    arrival: Vec2,
}

pub(super) fn find<G: Game>(maps: &[MapPreview<G>], path: &str) -> Option<usize> {
    let paths = || maps.iter().map(|map| map.level().path());
    let alike = || paths().position(|it| it.to_lowercase() == path.to_lowercase());
    paths().position(|it| it == path).or_else(alike)
}

fn player_body<G: Game>() -> Body {
    table_named::<G>(PLAYER).map_or(Body::POINT, |table| G::CLASSES[table].body)
}

fn is_free(space: Space, point: Vec2, body: Body) -> bool {
    space.free_spot(body, point, MAX_PUSH).is_some_and(|it| it.distance(point) <= MAX_PUSH)
}

impl<G: Game> Check<'_, G> {
    /// `known` has the paths of all maps, those that could not be read too.
    pub(super) fn check_reachability(&mut self, maps: &mut [MapPreview<G>], known: &[String]) {
        let mut walks: Vec<_> = maps.iter_mut().map(|map| self.prepare(map)).collect();
        let mut doors = Vec::new();
        for (site, path, spot) in core::mem::take(&mut self.references.doors) {
            let Some(to) = find(maps, &path) else {
                if !known.iter().any(|it| it.to_lowercase() == path.to_lowercase()) {
                    self.fail_at(&site, Error::unknown("map", &path, known));
                }
                continue;
            };
            match arrival(&mut maps[to], &spot, walks[to].start) {
                Ok(Some(arrival)) => doors.push(Door { behind: behind(maps, &site), to, arrival }),
                Ok(None) => {}
                Err(error) => self.fail_at(&site, error),
            }
        }
        let has_start = doors.iter().any(|door| door.behind.is_none());
        loop {
            let is_open = |door: &mut Door| {
                door.behind.is_none_or(|(map, id)| {
                    let is_it = |goal: &Goal| maps[map].layout().object(goal.object).1.id == id;
                    walks[map].is_entered && !walks[map].goals.iter().any(is_it)
                })
            };
            for door in doors.extract_if(.., is_open).collect::<Vec<_>>() {
                walks[door.to].arrivals.push(door.arrival);
            }
            // A map that no door leads to is played from its own start.
            if walks.iter().all(|walk| walk.arrivals.is_empty()) {
                let unseen =
                    walks.iter_mut().filter(|walk| !walk.is_entered && walk.start.is_some());
                let count = if has_start { 1 } else { usize::MAX };
                unseen.take(count).for_each(|walk| walk.arrivals.extend(walk.start));
            }
            if walks.iter().all(|walk| walk.arrivals.is_empty()) {
                break;
            }
            maps.iter_mut().zip(&mut walks).for_each(|(map, walk)| walk.go(map));
        }
        for (map, walk) in maps.iter().zip(walks).filter(|(_, walk)| walk.is_entered) {
            let layout = map.layout();
            for (layer, object) in walk.goals.iter().map(|goal| layout.object(goal.object)) {
                let error = Error::new(format_args!(
                    "the player cannot walk to this {}; open a way, or give it the property {REACHABLE} = false",
                    object.class
                ));
                self.fail_at(&object_site(map.level(), layer, object), error);
            }
        }
    }

    /// Opens the walls that conditions may, and lists what the player must get to.
    fn prepare(&mut self, map: &mut MapPreview<G>) -> ReachSearch {
        map.open_changing_walls();
        let (layout, mut walk) = (map.layout(), ReachSearch::default());
        let cell = layout.level.grid.cell_size();
        let reach = self.reach.unwrap_or(cell.x.max(cell.y) * REACH_CELLS);
        let player = table_named::<G>(PLAYER).ok();
        for (index, (layer, object)) in layout.level.objects().enumerate() {
            let (cx, placed) = (map.cx(), &layout.objects[index]);
            let Some(me) = cx.body(placed.entity) else { continue };
            let (table, bounds) = (me.table.index(), placed.bounds.union(me.bounds()));
            let meets = |a, b| {
                G::PAIRS.iter().any(|pair| (Some(pair.active), Some(pair.passive)) == (a, b))
            };
            let area = match object.class.as_str() {
                _ if cx.name(me) == PLAYER_NAME => {
                    let position = me.position();
                    if is_free(cx.space(), position, player_body::<G>()) {
                        walk.start = walk.start.or(Some(position));
                    } else {
                        let error =
                            Error::new("the player starts in a wall; move this to free ground");
                        self.fail_at(&object_site(&layout.level, layer, object), error);
                    }
                    continue;
                }
                _ if object.properties.get(REACHABLE).is_some()
                    && !object.properties.is_on(REACHABLE) =>
                {
                    continue;
                }
                TRIGGER => placed.bounds,
                _ if G::CLASSES[table].has(Hook::Interact) => bounds.grow(reach),
                _ if meets(player, Some(table)) || meets(Some(table), player) => bounds.grow(TOUCH),
                _ => continue,
            };
            walk.goals.push(Goal { object: index, area });
        }
        walk
    }
}

fn behind<G: Game>(maps: &[MapPreview<G>], site: &Site) -> Option<(usize, u32)> {
    find(maps, site.map.as_ref()?).zip(site.trigger)
}

/// Where a door puts the player. There is nothing to add about a start that is in a wall.
fn arrival<G: Game>(
    map: &mut MapPreview<G>,
    spot: &str,
    start: Option<Vec2>,
) -> Result<Option<Vec2>, Error> {
    let layout = map.layout();
    let (level, path) = (&layout.level, layout.level.path());
    if spot.is_empty() {
        if table_named::<G>(PLAYER).is_ok() && level.objects().all(|(_, it)| it.class != PLAYER) {
            return Err(Error::new(format_args!(
                "{path} has no Player object; name a spot to arrive at"
            )));
        }
        return Ok(start);
    }
    let named = || level.objects().filter(|(_, object)| !object.name.is_empty());
    let Some((layer, object)) = named().find(|(_, object)| object.name == spot) else {
        return Err(Error::unknown(
            &alloc::format!("spot of {path}"),
            spot,
            named().map(|it| &it.1.name),
        ));
    };
    let point = level.object_bounds(layer, object).center();
    if !is_free(map.cx().space(), point, player_body::<G>()) {
        return Err(Error::new(format_args!(
            "the door leads into a wall; move {spot:?}, object {} of {path}, to free ground",
            object.id
        )));
    }
    Ok(Some(point))
}

impl ReachSearch {
    /// Strikes off the goals that can be walked to from the new arrivals.
    fn go<G: Game>(&mut self, map: &mut MapPreview<G>) {
        let arrivals = core::mem::take(&mut self.arrivals);
        self.is_entered |= !arrivals.is_empty();
        let layout = map.layout();
        let objects = layout.objects.iter().map(|placed| placed.bounds);
        let cell = layout.level.grid.cell_size();
        let limit = objects.fold(layout.level.bounds(), Bounds::union).grow(2.0 * cell.length());
        let cx = map.cx();
        for step in [None, Some((cell * FINE_STEP).max(Vec2::ONE))] {
            if self.goals.is_empty() || arrivals.is_empty() {
                return;
            }
            let finished = cx.space().flood(player_body::<G>(), &arrivals, step, limit, |stand| {
                self.goals.retain(|goal| !stand.can_overlap(goal.area));
                !self.goals.is_empty()
            });
            // Too large to search: it is better to miss a mistake than to report a false one.
            if !finished && step.is_none() {
                self.goals.clear();
            }
        }
    }
}
