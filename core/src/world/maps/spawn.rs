//! Turns a map's objects into entities.

use super::MapErrors;
use super::layout::{Layout, own_z};
use super::{ENGINE_PROPERTIES, PLAYER, PLAYER_NAME, TRIGGER, WALL, at_object, at_property, enums};
use crate::component::declared_variables;
use crate::level::{Layer, Level, Object, Property};
use crate::{Bounds, Cx, Entity, Error, Game, Map, Me, Value, json};
use alloc::collections::BTreeSet;

/// What becomes of an object of a map. See [`Game::spawn_object`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spawn {
    /// The engine spawns the class that the object names.
    #[default]
    ByClass,
    /// The engine spawns it without a class, whichever it names: it is only drawn and found.
    Plain,
    /// The game has spawned this entity for it, which the engine gives its name and properties.
    As(Entity),
    /// It is left out: it is not drawn, does not block, and has no trigger or condition.
    Nothing,
}

impl<'a, G: Game> Cx<'a, G> {
    pub(super) fn spawn_objects(&mut self, layout: &mut Layout, mistakes: &mut MapErrors) {
        let level = layout.level.clone();
        let mut unknown = BTreeSet::new();
        for (index, (layer, object)) in level.objects().enumerate() {
            let bounds = layout.objects[index].bounds;
            // A foreign map may have thousands of one class, and one warning says it all.
            let spawned = match layout.map.foreign && unknown.contains(&object.class) {
                _ if self.is_gone(&level, object) => Ok(None),
                true => Ok(Some(self.spawn_with((), bounds.center()))),
                false => self.spawn_object(layer, object, bounds),
            };
            let spawned = spawned.unwrap_or_else(|error| {
                mistakes.push_unless(true, at_object(error, layer, object));
                unknown.insert(&object.class);
                Some(self.spawn_with((), bounds.center()))
            });
            if spawned.is_none_or(|me| me.table.index() != 0) && may_block(object) {
                self.walls().set_object_solid(object.id, false);
            }
            let Some(me) = spawned else { continue };
            layout.set_entity(index, me.entity());
            if !object.name.is_empty() {
                self.set_name(me, &object.name);
            }
            let mut family = layout.family(layout.objects[index].layer);
            let has_z = |layer: usize| level.layers[layer].properties.get("z").is_some();
            if me.table.index() == 0 || own_z(object).is_some() || family.any(has_z) {
                me.set_z(layout.objects[index].z);
            }
            self.apply_object_look(layout, index, me);
        }
    }

    fn spawn_object(
        &mut self,
        layer: &Layer,
        object: &Object,
        bounds: Bounds,
    ) -> Result<Option<Me<'a>>, Error> {
        Ok(match (G::spawn_object(self, layer, object, bounds)?, object.class.as_str()) {
            (Spawn::Nothing, _) => None,
            (Spawn::As(entity), _) => self.body(entity),
            (Spawn::Plain, _) | (_, "" | WALL | TRIGGER) => {
                Some(self.spawn_with((), bounds.center()))
            }
            (Spawn::ByClass, class) => {
                Some(self.spawn_named(class, bounds.center()).map_err(|error| {
                    let own = G::CLASSES.iter().skip(1).map(|it| it.name);
                    match own.clone().any(|name| name == class) {
                        true => error,
                        false => Error::unknown("class", class, own.chain([TRIGGER, WALL])),
                    }
                })?)
            }
        })
    }

    /// Comes after all spawning, since a property may refer to any object.
    pub(super) fn set_properties(&mut self, layout: &Layout, mistakes: &mut MapErrors) {
        let entity = |id| Value::Entity(layout.entity_of(id));
        for (placed, (layer, object)) in layout.objects.iter().zip(layout.level.objects()) {
            let Some(me) = self.body(placed.entity) else { continue };
            for (name, property) in object.properties.iter() {
                let is_declared = declared_variables::<G>(me.table.index()).any(|it| it == name);
                let value = property.to_value_with(&entity);
                let result = match is_declared {
                    true => self.set_field(me, name, property, value),
                    false if ENGINE_PROPERTIES.contains(&name) => continue,
                    false => self.set_variable(me, name, value),
                };
                let result = result.or_else(|error| {
                    let like = self.variable(me, name).unwrap_or_default();
                    let value = enums::convert(&object.properties, name, &like, &entity);
                    self.set_variable(me, name, value.ok_or(error)?)
                });
                if let Err(error) = result {
                    let error = at_object(at_property(error, name), layer, object);
                    mistakes.push_unless(!is_declared, error);
                }
            }
            if object.class == PLAYER {
                self.set_name(me, PLAYER_NAME);
            }
        }
    }

    /// Sets a variable that the class declares. What Tiled has no control for is written as JSON,
    /// and what is left blank keeps its default.
    fn set_field(
        &mut self,
        me: Me,
        name: &str,
        property: &Property,
        value: Value,
    ) -> Result<(), Error> {
        let text = property.as_str().map(str::trim);
        let is_blank = text == Some("") || *property == Property::Color(None);
        if is_blank && self.variable(me, name).is_some_and(|it| it.as_str().is_none()) {
            return Ok(());
        }
        self.set_variable(me, name, value).or_else(|error| match text {
            _ if is_blank => Ok(()),
            Some(text) if text.starts_with(['{', '[']) => {
                self.set_variable(me, name, json::parse(text)?)
            }
            _ => Err(error),
        })
    }

    pub(super) fn place_player(&mut self, level: &Level, map: &Map) -> Result<(), Error> {
        let named = || level.objects().filter(|(_, object)| !object.name.is_empty());
        let spot = named().find(|(_, object)| object.name == map.spot);
        let arrival =
            map.position.or(spot.map(|(layer, it)| level.object_bounds(layer, it).center()));
        let needs_player = map.foreign || map.needs_player || arrival.is_some();
        if let Some(player) =
            self.find(PLAYER_NAME).or_else(|| self.add_player(level, needs_player))
        {
            player.set_position(arrival.unwrap_or(player.position()));
            self.camera.follow = player.entity();
            self.camera.jump_to(player.position());
        }
        if arrival.is_none() && !map.spot.is_empty() {
            return Err(Error::unknown("spot", &map.spot, named().map(|(_, it)| &it.name)));
        }
        Ok(())
    }

    /// Spawns a player on a free spot near the center, if one is needed and the game has the class.
    fn add_player(&mut self, level: &Level, is_needed: bool) -> Option<Me<'a>> {
        let bounds = level.bounds();
        let player = is_needed.then(|| self.spawn_named(PLAYER, bounds.center()))?.ok()?;
        self.set_name(player, PLAYER_NAME);
        let free = self.space().free_spot(player.body(), bounds.center(), bounds.size().length());
        player.set_position(free.unwrap_or(bounds.center()));
        Some(player)
    }
}

/// Whether an object is of a kind that the walls are made from.
pub(super) fn may_block(object: &Object) -> bool {
    matches!(object.class.as_str(), "" | WALL)
}
