//! A Tiled map in play: its entities, triggers and conditions.

mod doors;
mod effects;
mod enums;
mod export;
mod generated;
mod layout;
mod neighbors;
mod preview;
mod project;
mod reload;
mod rules;
mod scenery;
mod spawn;
mod triggers;
mod watch;

pub(crate) use doors::{check_command, destination};
pub(crate) use generated::LEVEL_MARK;
pub(crate) use preview::{EmptyScene, MapPreview};
pub use reload::Reload;
pub use spawn::Spawn;

use super::Simulation;
use crate::data::{Data, Hasher};
use crate::level::{Layer, Level, Object, Property};
use crate::physics::Walls;
use crate::{Bounds, Color, Cx, Entity, Error, Game, Map, Me};
use alloc::{format, sync::Arc, vec::Vec};
use layout::Layout;

/// The classes of objects that the engine knows.
pub(crate) const PLAYER: &str = "Player";
pub(crate) const WALL: &str = "Wall";
pub(crate) const TRIGGER: &str = "Trigger";
/// The name that the entity of a `Player` object gets.
pub(crate) const PLAYER_NAME: &str = "player";
/// The properties of an object that the engine reads.
pub(crate) const ENGINE_PROPERTIES: [&str; 6] =
    ["condition", "one_way", "reachable", "saved", "solid", "z"];

/// The map of a scene. What is settled when it loads is shared by snapshots, and the rest is state.
#[derive(Clone, Default)]
pub(crate) struct ActiveMap {
    layout: Option<Arc<Layout>>,
    state: State,
}

#[derive(Clone, Default, crate::Data)]
struct State {
    triggers: triggers::State,
    rules: rules::State,
    scenery: scenery::State,
}

impl ActiveMap {
    /// How the map was asked for.
    pub(crate) fn source(&self) -> Option<&Map> {
        self.layout.as_ref().map(|layout| &layout.map)
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        let Self { layout, state } = other;
        self.layout.clone_from(layout);
        self.state.copy_from(state);
    }

    pub(crate) fn hash_into(&self, hasher: &mut Hasher) {
        let Self { layout, state } = self;
        if layout.is_some() {
            state.hash_into(hasher);
        }
    }
}

/// All that is wrong with a map.
#[derive(Default)]
struct MapErrors {
    /// What keeps it from being entered.
    errors: Vec<Error>,
    warnings: Vec<Error>,
    map: Map,
}

impl MapErrors {
    fn push(&mut self, error: Error) {
        self.errors.push(error.in_file(&self.map.path));
    }

    /// With `is_foreign_convention`, a map that was made for another game may mean something else
    /// by it, and there it is only a warning.
    fn push_unless(&mut self, is_foreign_convention: bool, error: Error) {
        match is_foreign_convention && self.map.foreign {
            true => self.warnings.push(error.in_file(&self.map.path)),
            false => self.push(error),
        }
    }
}

/// Adds the layer and the object to an error's place.
pub(crate) fn at_object(error: Error, layer: &Layer, object: &Object) -> Error {
    error.at(format!("layer {:?}, object {}", layer.name, object.id))
}

/// Adds a property to an error's place.
pub(crate) fn at_property(error: Error, name: &str) -> Error {
    error.at(format!("property {name:?}"))
}

impl<G: Game> Simulation<G> {
    /// Fills the scene, which is empty, from a map.
    pub(super) fn enter_map(&mut self, level: &Arc<Level>, map: &Map) -> Result<(), Error> {
        let level = self.cx().complete_level(level)?;
        let MapErrors { errors, warnings, .. } = self.cx().populate(&level, map).1;
        if let Some(first) = errors.into_iter().next() {
            return Err(first);
        }
        warnings.into_iter().for_each(|warning| self.shared.warn(warning));
        self.settle();
        self.game_hook("level_entered", G::level_entered);
        self.cx().run_conditions(true);
        self.settle();
        self.cx().update_triggers(false);
        Ok(())
    }

    /// Gives the commands of the triggers that the player has entered.
    pub(super) fn fire_triggers(&mut self) {
        if self.scene.storage.map.layout.is_some() {
            self.cx().update_triggers(true);
        }
    }

    /// Runs the conditions whose variables have changed, and says whether any had an effect.
    pub(super) fn update_conditions(&mut self) -> bool {
        let fired = self.scene.storage.map.layout.is_some() && self.cx().run_conditions(false);
        self.settle();
        fired
    }
}

/// The objects of the scene's map.
impl<'a, G: Game> Cx<'a, G> {
    /// The Tiled object that an entity was spawned for, with its id, size, shape and properties.
    pub fn object(&self, entity: impl Into<Entity>) -> Option<&Object> {
        let layout = self.storage.map.layout.as_deref()?;
        Some(layout.object(layout.index_of(entity.into())?).1)
    }

    /// The pixels that the map gives an entity's [`object`](Self::object).
    pub fn object_bounds(&self, entity: impl Into<Entity>) -> Option<Bounds> {
        let layout = self.storage.map.layout.as_deref()?;
        Some(layout.objects[layout.index_of(entity.into())?].bounds)
    }

    /// The entity of the Tiled object with this id, unless it is gone.
    pub fn find_object(&self, id: u32) -> Option<Me<'a>> {
        self.body(self.storage.map.layout.as_deref()?.entity_of(id))
    }

    /// Spawns all that a map holds, runs no hook of a class, and returns every mistake.
    fn populate(&mut self, level: &Arc<Level>, map: &Map) -> (Arc<Layout>, MapErrors) {
        let map = &Map { path: level.path().into(), ..map.clone() };
        let mut mistakes = MapErrors { map: map.clone(), ..MapErrors::default() };
        self.storage.name = level.name().into();
        self.storage.walls = Walls::new(level.clone());
        self.set_background(level.background.unwrap_or(G::CONFIG.background));
        match ambient(level) {
            Ok(color) => self.set_ambient(color),
            Err(error) => mistakes.push_unless(true, at_property(error, "ambient")),
        }
        self.camera.bounds = Some(level.bounds());
        self.camera.jump_to(level.bounds().center());

        let mut layout = Layout::new(level.clone(), map.clone());
        self.spawn_objects(&mut layout, &mut mistakes);
        self.set_properties(&layout, &mut mistakes);
        let made = layout.objects.iter().zip(level.objects());
        let made =
            made.filter_map(|(placed, (_, object))| Some((object, self.body(placed.entity)?)));
        self.apply_marks(level, made.collect::<Vec<_>>().into_iter());
        layout.triggers = triggers::read::<G>(&layout, &mut mistakes);
        layout.rules = rules::Rules::read::<G>(&layout, &mut mistakes);
        let layout = self.storage.map.layout.insert(Arc::new(layout)).clone();
        self.place_player(level, map).unwrap_or_else(|error| mistakes.push(error));
        (layout, mistakes)
    }
}

fn ambient(level: &Level) -> Result<Color, Error> {
    match level.properties.get("ambient") {
        None | Some(Property::Color(None)) => Ok(Color::WHITE),
        Some(color) => Color::from_value(&color.to_value()),
    }
}
