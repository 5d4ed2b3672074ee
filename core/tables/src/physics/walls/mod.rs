//! What stands still and blocks: a level's tiles and objects, and walls added by code.

mod objects;
mod part;
mod search;
mod tiles;
mod tree;

pub(super) use part::{Part, boxes_overlap, faces_up};
pub(super) use search::MIN_EXTENT;

use crate::table::Me;
use alloc::{sync::Arc, vec::Vec};
use core::cell::RefCell;
use miniflow_base::{
    Bounds, Error, Vec2,
    data::{Assign, Data, Hasher, Value},
};
use miniflow_level::level::{Cell, Level, LevelChanges};
use objects::Objects;
use part::add_outline;
use tiles::{TileShapes, WallLayer};
use tree::Tree;

/// A wall for [`Walls::add`], in pixels.
#[derive(Clone, Debug)]
#[must_use]
pub struct Wall {
    points: Vec<Vec2>,
    closed: bool,
    one_way: bool,
}

impl Wall {
    /// A filled box.
    pub fn rect(bounds: Bounds) -> Self {
        Self::polygon(bounds.corners())
    }

    /// A filled outline, which may be concave and may run either way round.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { closed: true, ..Self::polyline(points) }
    }

    /// An open line with no thickness, which blocks from both sides.
    pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { points: points.into_iter().collect(), closed: false, one_way: false }
    }

    /// Makes it block only what comes down on it from above.
    pub fn one_way(self) -> Self {
        Self { one_way: true, ..self }
    }
}

/// Names a wall that code has added. The default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, miniflow_base::Data)]
pub struct WallId(u32);

/// What follows from a level's file alone. Snapshots share it.
struct Map {
    level: Arc<Level>,
    shapes: TileShapes,
    objects: Objects,
}

#[derive(Clone, Default, miniflow_base::Data)]
struct State {
    changes: LevelChanges,
    /// The layers that were hidden in play, themselves or with a group, by rising index.
    open_layers: Vec<usize>,
    /// The objects that no longer block, by rising id.
    open_objects: Vec<u32>,
    added: Tree,
    last_added: u32,
    edge: Option<Bounds>,
    /// Counts changes, after which even bodies at rest may be in a wall.
    revision: u32,
}

impl State {
    #[inline]
    fn is_open(&self, layer: usize) -> bool {
        self.open_layers.binary_search(&layer).is_ok()
    }
}

/// The walls of a scene, and the changes to its level.
///
/// A layer or object that is hidden in the file still blocks, since that is how collision layers
/// are usually saved. One that is hidden in play does not.
#[derive(Clone, Default)]
pub struct Walls {
    map: Option<Arc<Map>>,
    /// The tile layers that may hold a wall, by rising index.
    layers: Vec<WallLayer>,
    state: State,
    /// Calls that were wrong, until the world has reported them. Not state.
    mistakes: RefCell<Vec<Error>>,
}

impl Walls {
    #[doc(hidden)]
    pub fn new(level: Arc<Level>) -> Self {
        let (shapes, objects) = (TileShapes::new(&level), Objects::new(&level));
        let read = |index| WallLayer::read(&level, index, &shapes);
        let layers = (0..level.layers.len()).filter_map(read).collect();
        let edge = Some(level.bounds()).filter(|it| !level.grid.infinite && it.min != it.max);
        let state = State { edge, ..State::default() };
        Self {
            map: Some(Arc::new(Map { level, shapes, objects })),
            layers,
            state,
            mistakes: RefCell::default(),
        }
    }

    /// The level, unless the scene has none.
    #[inline]
    #[doc(hidden)]
    pub fn level(&self) -> Option<&Arc<Level>> {
        self.map.as_ref().map(|map| &map.level)
    }

    /// How the level differs from its file.
    #[inline]
    #[doc(hidden)]
    pub fn changes(&self) -> &LevelChanges {
        &self.state.changes
    }

    /// The box that bodies cannot leave. It starts as the bounds of a finite map.
    #[inline]
    pub fn edge(&self) -> Option<Bounds> {
        self.state.edge
    }

    /// Sets the box that bodies cannot leave, or with `None` lets them go anywhere.
    pub fn set_edge(&mut self, edge: impl Into<Option<Bounds>>) {
        let edge = edge.into();
        if edge.is_none_or(|it| Me::accepts_vector(it.min) && Me::accepts_vector(it.max)) {
            self.change().edge = edge.map(|it| Bounds::new(it.min.min(it.max), it.min.max(it.max)));
        }
    }

    /// Adds a wall, which is not drawn. One with a number that is not finite is left out.
    pub fn add(&mut self, wall: Wall) -> WallId {
        let state = self.change();
        state.last_added += 1;
        let model = Part { one_way: wall.one_way, owner: state.last_added, ..Part::default() };
        let first = state.added.parts.len();
        add_outline(&mut state.added.parts, &wall.points, wall.closed, model);
        state.added.refit(first);
        WallId(state.last_added)
    }

    /// Takes away a wall that was added, if it is still there.
    pub fn remove(&mut self, WallId(id): WallId) {
        let added = &mut self.state.added;
        added.parts.retain(|part| part.owner != id);
        added.refit(0);
    }

    /// The tile in a cell now. Layers go by their index in [`Level::layers`].
    pub fn cell(&self, layer: usize, x: i32, y: i32) -> Cell {
        let in_file = || Some(self.level()?.layers.get(layer)?.tiles()?.cell(x, y));
        self.state.changes.cell(layer, x, y).or_else(in_file).unwrap_or_default()
    }

    /// Puts a tile into a cell of a tile layer, or empties it, for both picture and collision.
    /// It is a warning if the scene has no map, or that has no such tile layer or tile.
    pub fn set_cell(&mut self, layer: usize, x: i32, y: i32, cell: Cell) {
        let level = self.level().ok_or_else(|| Error::new("this scene has no map"));
        let check = |level: &Arc<Level>| {
            // A save could not hold it.
            if Level::is_generated_path(level.path()) {
                level.check_inside(x, y)?;
            }
            level.check_cell(layer, cell)
        };
        if let Err(error) = level.and_then(check) {
            self.note_mistake(error.with_message(format_args!("set_cell: {}", error.message())));
        }
        let Some(map) = &self.map else { return };
        let Some(tiles) = map.level.layers.get(layer).and_then(|it| it.tiles()) else { return };
        let place =
            self.layers.binary_search_by_key(&layer, |it| it.index).unwrap_or_else(|place| {
                self.layers.insert(place, WallLayer::new(&map.level, layer));
                place
            });
        self.layers[place].note_change(x, y, cell, &map.shapes);
        if tiles.cell(x, y) == cell {
            self.change().changes.reset_cell(layer, x, y);
        } else {
            self.change().changes.set_cell(layer, x, y, cell);
        }
    }

    /// Gives a cell back the tile that the file has there.
    pub fn reset_cell(&mut self, layer: usize, x: i32, y: i32) {
        self.change().changes.reset_cell(layer, x, y);
    }

    /// Shows or hides a layer or group. While it is hidden, its walls do not block.
    pub fn set_layer_visible(&mut self, layer: usize, visible: bool) {
        let Some(level) = self.level().filter(|it| layer < it.layers.len()).cloned() else {
            return self.note_mistake(Error::new(format_args!(
                "set_layer_visible: this scene has no layer {layer}"
            )));
        };
        let State { changes, open_layers, .. } = self.change();
        changes.set_visible(layer, visible);
        let members = level.layer_with_members(layer);
        let [first, end] =
            [members.start, members.end].map(|at| open_layers.partition_point(|it| *it < at));
        let is_open = |member: &usize| {
            let mut family = core::iter::successors(Some(*member), |it| level.layers[*it].parent);
            family.any(|it| changes.visible(it) == Some(false))
        };
        open_layers.drain(first..end);
        let later = open_layers.len() - first;
        open_layers.extend(members.filter(is_open));
        open_layers[first..].rotate_left(later);
    }

    /// Lets bodies through the wall that the object with this id makes, or closes it again.
    #[doc(hidden)]
    pub fn set_object_solid(&mut self, id: u32, solid: bool) {
        match (self.state.open_objects.binary_search(&id), solid) {
            (Ok(place), true) => _ = self.change().open_objects.remove(place),
            (Err(place), false) => self.state.open_objects.insert(place, id),
            _ => {}
        }
    }

    /// Keeps a warning for the world to give.
    #[doc(hidden)]
    #[cold]
    pub fn note_mistake(&self, mistake: Error) {
        /// In one tick. A loop over all cells would otherwise fill the memory with them.
        const MAX_MISTAKES: usize = 16;
        let mut mistakes = self.mistakes.borrow_mut();
        if mistakes.len() < MAX_MISTAKES && !mistakes.contains(&mistake) {
            mistakes.push(mistake);
        }
    }

    #[doc(hidden)]
    #[inline]
    pub fn take_mistakes(&mut self) -> Vec<Error> {
        core::mem::take(self.mistakes.get_mut())
    }

    fn change(&mut self) -> &mut State {
        self.state.revision = self.state.revision.wrapping_add(1);
        &mut self.state
    }

    pub(super) fn revision(&self) -> u32 {
        self.state.revision
    }

    #[doc(hidden)]
    pub fn copy_from(&mut self, other: &Self) {
        self.map.clone_from(&other.map);
        self.layers.clone_from(&other.layers);
        self.state.copy_from(&other.state);
    }

    #[doc(hidden)]
    pub fn export(&self) -> Value {
        self.state.to_value()
    }

    /// Makes the exported changes to new walls of the same level.
    #[doc(hidden)]
    pub fn import(&mut self, value: &Value, assign: &mut Assign) {
        let mut state = State::default();
        _ = state.assign(value, assign);
        state.changes.cells().for_each(|(layer, x, y, cell)| self.set_cell(layer, x, y, cell));
        self.state = state;
        self.take_mistakes();
    }

    /// Covers all but the level itself.
    #[doc(hidden)]
    pub fn hash_into(&self, hasher: &mut Hasher) {
        self.state.hash_into(hasher);
    }
}
