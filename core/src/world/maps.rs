//! Fills a scene from a Tiled map.

use crate::level::{Layer, Level, Object, Shape};
use crate::physics::Walls;
use crate::table::Shown;
use crate::{Cx, Entity, Error, Game, Map, Me, Value, frame};
use alloc::{collections::BTreeMap, format, sync::Arc, vec::Vec};

/// The class of the object where the player starts, and the name that its entity gets.
const PLAYER: (&str, &str) = ("Player", "player");

fn place(error: Error, level: &Level, layer: &Layer, object: &Object) -> Error {
    error.at(format!("layer {:?}, object {}", layer.name, object.id)).in_file(level.path())
}

impl<'a, G: Game> Cx<'a, G> {
    pub(super) fn populate(&mut self, level: &Arc<Level>, map: &Map) -> Result<(), Error> {
        self.contents.name = level.name().into();
        self.contents.walls = Walls::new(level.clone());
        self.set_background(level.background.unwrap_or(G::CONFIG.background));
        self.camera.bounds = Some(level.bounds());
        self.camera.jump_to(level.bounds().center());

        let mut spawned = Vec::new();
        for (layer, z) in level.layers.iter().zip(frame::layer_distances(level)) {
            for object in layer.objects() {
                let me = self.spawn_object(level, layer, object, map)?;
                me.set_z(if me.table.index() == 0 { z } else { me.z() });
                spawned.push((layer, object, me));
            }
        }
        let by_id: BTreeMap<_, _> =
            spawned.iter().map(|(_, it, me)| (it.id, me.entity())).collect();
        let entity = |id| Value::Entity(by_id.get(&id).copied().unwrap_or(Entity::NONE));
        for (layer, object, me) in spawned {
            for (name, property) in object.properties.iter() {
                if let Err(error) = self.set_variable(me, name, property.to_value_with(&entity)) {
                    self.refuse(
                        place(error.at(format!("property {name:?}")), level, layer, object),
                        map,
                    )?;
                }
            }
        }
        self.place_player(level, map)
    }

    /// A mistake in a map is an error, unless the map was not made for this game.
    fn refuse(&mut self, error: Error, map: &Map) -> Result<(), Error> {
        if !map.foreign {
            return Err(error);
        }
        self.warn(error);
        Ok(())
    }

    fn spawn_object(
        &mut self,
        level: &Level,
        layer: &Layer,
        object: &Object,
        map: &Map,
    ) -> Result<Me<'a>, Error> {
        let center = level.object_bounds(layer, object).center();
        let me = match object.class.as_str() {
            "" | "Wall" | "Trigger" => self.spawn_with((), center),
            class => match self.spawn_named(class, center) {
                Ok(me) => me,
                Err(error) => {
                    self.refuse(place(error, level, layer, object), map)?;
                    self.spawn_with((), center)
                }
            },
        };
        self.set_name(me, if object.class == PLAYER.0 { PLAYER.1 } else { &object.name });
        if let (Shape::Tile(cell), Shown::Nothing) =
            (&object.shape, me.table.rest.look.shown.get(me.row))
        {
            me.table.rest.look.shown.set(me.row, Shown::Tile(cell.0, object.size));
            me.set_rotation(object.rotation.to_radians());
            me.set_visible(object.visible && layer.visible);
        }
        Ok(me)
    }

    fn place_player(&mut self, level: &Level, map: &Map) -> Result<(), Error> {
        let spot = match map.spot.as_str() {
            "" => None,
            name => Some(self.find(name).map(Me::position).ok_or_else(|| {
                let names = level.objects().map(|(_, it)| &it.name).filter(|name| !name.is_empty());
                Error::unknown("spot", name, names).in_file(level.path())
            })?),
        };
        let player = match self.find(PLAYER.1) {
            Some(player) => player,
            None if map.foreign || spot.is_some() => {
                let Ok(player) = self.spawn_named(PLAYER.0, level.bounds().center()) else {
                    return Ok(());
                };
                self.set_name(player, PLAYER.1);
                let reach = level.bounds().size().length();
                let free = self.space().free_spot(player.body(), player.position(), reach);
                player.set_position(free.unwrap_or(player.position()));
                player
            }
            None => return Ok(()),
        };
        player.set_position(spot.unwrap_or(player.position()));
        self.camera.follow = player.entity();
        Ok(())
    }
}
