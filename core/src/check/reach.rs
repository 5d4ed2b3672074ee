//! Where doors lead, and what the player can walk to.

use super::Check;
use super::goals::Goals;
use super::maps::{REACHABLE, object_site};
use super::previews::Previews;
use crate::component::class_has;
use crate::level::Level;
use crate::physics::{Body, Group, Space};
use crate::schema::{Hook, table_named};
use crate::world::maps::{MapPreview, PLAYER, PLAYER_NAME, TRIGGER};
use crate::{Bounds, Error, Game, Vec2};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{string::String, vec::Vec};

/// Pixels that a player who arrives may be in a wall, which pushes them out unnoticed.
const MAX_PUSH: f32 = 2.0;
/// How far a thing can be used from, in cells, unless the game says.
const REACH_CELLS: f32 = 1.5;
/// Pixels between two bodies that count as touching.
const TOUCH: f32 = 0.5;
/// The search goes by whole cells, and for what is left by steps of this share of one.
const FINE_STEP: f32 = 0.25;

/// The search in one map.
struct ReachSearch {
    goals: Goals,
    /// The box that it stays in.
    limit: Bounds,
    is_entered: bool,
    has_player_object: bool,
    start: Option<Vec2>,
    /// The doors, by the index of the object that must be reached first, if any must.
    doors: BTreeMap<Option<usize>, Vec<Door>>,
}

/// The map that it leads to, and the point there.
type Door = (usize, Vec2);

fn player_body<G: Game>() -> Body {
    table_named::<G>(PLAYER).map_or(Body::POINT, |table| G::CLASSES[table].body)
}

fn is_free(space: Space, point: Vec2, body: Body) -> bool {
    space.free_spot(body, point, MAX_PUSH).is_some_and(|it| it.distance(point) <= MAX_PUSH)
}

impl<G: Game> Check<'_, G> {
    /// `known` has the paths of all maps, those that could not be read too.
    pub(super) fn check_reachability(&mut self, maps: &mut Previews<G>, known: &BTreeSet<String>) {
        let mut walks: Vec<_> = maps.iter_mut().map(|map| self.prepare(map)).collect();
        let mut open = Vec::new();
        for (site, path, spot) in core::mem::take(&mut self.references.doors) {
            let Some(to) = maps.find(&path) else {
                if !known.iter().any(|it| it.to_lowercase() == path.to_lowercase()) {
                    self.fail_at(&site, Error::unknown("map", &path, known));
                }
                continue;
            };
            let from = site.map.as_ref().and_then(|path| maps.find(path)).zip(site.trigger);
            match (arrival(maps, to, &spot, &walks[to]), from) {
                (Ok(Some(point)), Some((from, id))) => {
                    let walk = &mut walks[from];
                    let goal = maps[from].layout().index_of_id(id).filter(|it| walk.goals.has(*it));
                    walk.doors.entry(goal).or_default().push((to, point));
                }
                (Ok(point), _) => open.extend(point.map(|point| (to, point))),
                (Err(error), _) => self.fail_at(&site, error),
            }
        }
        // A map that no door leads to is played from its own start.
        let (count, mut numbers) = (if open.is_empty() { usize::MAX } else { 1 }, 0..maps.len());
        loop {
            if open.is_empty() {
                let unseen = numbers.by_ref().filter(|map| !walks[*map].is_entered);
                open.extend(unseen.filter_map(|map| Some((map, walks[map].start?))).take(count));
            }
            if open.is_empty() {
                break;
            }
            let mut arrivals = BTreeMap::<_, Vec<_>>::new();
            open.drain(..).for_each(|(map, point)| arrivals.entry(map).or_default().push(point));
            for (map, points) in arrivals {
                walks[map].go(&mut maps[map], &points, &mut open);
            }
        }
        for (map, walk) in maps.iter().zip(walks).filter(|(_, walk)| walk.is_entered) {
            let layout = map.layout();
            for (layer, object) in walk.goals.objects().map(|goal| layout.object(goal)) {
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
        let layout = map.layout();
        let cell = layout.level.grid.cell_size();
        let objects = layout.objects.iter().map(|placed| placed.bounds);
        let mut walk = ReachSearch {
            goals: Goals::new(cell),
            limit: objects.fold(layout.level.bounds(), Bounds::union).grow(2.0 * cell.length()),
            is_entered: false,
            has_player_object: layout.level.objects().any(|(_, it)| it.class == PLAYER),
            start: None,
            doors: BTreeMap::new(),
        };
        let reach = self.reach.unwrap_or(cell.x.max(cell.y) * REACH_CELLS);
        let player = table_named::<G>(PLAYER).ok();
        for (index, (layer, object)) in layout.level.objects().enumerate() {
            let (cx, placed) = (map.cx(), &layout.objects[index]);
            let Some(me) = cx.body(placed.entity) else { continue };
            let (table, bounds) = (me.table.index(), placed.bounds.union(me.bounds()));
            let meets = |a: Option<usize>, b: Option<usize>| {
                let covers = |group, table: Option<usize>| match group {
                    Group::Component(id) => table.is_some_and(|it| class_has::<G>(it, id)),
                    _ => table.map(Group::Table) == Some(group),
                };
                G::PAIRS.iter().any(|pair| covers(pair.active, a) && covers(pair.passive, b))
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
                // This is one of many that the game may make, and it cannot be excused in Tiled.
                _ if Level::is_generated_path(layout.level.path()) => continue,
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
            walk.goals.add(index, area);
        }
        walk
    }
}

/// Where a door puts the player. There is nothing to add about a start that is in a wall.
fn arrival<G: Game>(
    maps: &mut Previews<G>,
    map: usize,
    spot: &str,
    walk: &ReachSearch,
) -> Result<Option<Vec2>, Error> {
    let layout = maps[map].layout();
    let (level, path) = (&layout.level, layout.level.path());
    if spot.is_empty() {
        if table_named::<G>(PLAYER).is_ok() && !walk.has_player_object {
            return Err(Error::new(format_args!(
                "{path} has no Player object; name a spot to arrive at"
            )));
        }
        return Ok(walk.start);
    }
    let named = || level.objects().filter(|(_, object)| !object.name.is_empty());
    let Some((layer, object)) = maps.object(map, spot).map(|index| layout.object(index)) else {
        return Err(Error::unknown(
            &alloc::format!("spot of {path}"),
            spot,
            named().map(|it| &it.1.name),
        ));
    };
    let point = level.object_bounds(layer, object).center();
    if !is_free(maps[map].cx().space(), point, player_body::<G>()) {
        return Err(Error::new(format_args!(
            "the door leads into a wall; move {spot:?}, object {} of {path}, to free ground",
            object.id
        )));
    }
    Ok(Some(point))
}

impl ReachSearch {
    /// Strikes off the goals that can be walked to from new arrivals, and adds their doors to `open`.
    fn go<G: Game>(&mut self, map: &mut MapPreview<G>, arrivals: &[Vec2], open: &mut Vec<Door>) {
        self.is_entered = true;
        let (cell, mut reached) = (map.level().grid.cell_size(), Vec::new());
        let cx = map.cx();
        for step in [None, Some((cell * FINE_STEP).max(Vec2::ONE))] {
            if self.goals.is_empty() {
                break;
            }
            let finished =
                cx.space().flood(player_body::<G>(), arrivals, step, self.limit, |stand| {
                    self.goals.remove_near(
                        stand.surroundings(),
                        |it| stand.can_overlap(it),
                        &mut reached,
                    );
                    !self.goals.is_empty()
                });
            // Too large to search: it is better to miss a mistake than to report a false one.
            if !finished && step.is_none() {
                self.goals.remove_all(&mut reached);
            }
        }
        let passed = reached.into_iter().map(Some).chain([None]);
        open.extend(passed.filter_map(|object| self.doors.remove(&object)).flatten());
    }
}
