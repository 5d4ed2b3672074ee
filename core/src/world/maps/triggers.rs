//! Areas that give a command when the player enters them.

use super::MapErrors;
use super::layout::Layout;
use super::{PLAYER_NAME, TRIGGER, at_object, at_property, doors, enums};
use crate::command::{self, Command};
use crate::level::{Object, Property};
use crate::world::Cause;
use crate::{Bounds, Cx, Data, Entity, Error, Game, Me, Value};
use alloc::{format, string::String, string::ToString, vec, vec::Vec};

pub(crate) struct Trigger {
    /// Its index in the layout.
    pub(crate) object: usize,
    pub(crate) commands: Vec<Command>,
    bounds: Bounds,
    once: bool,
}

#[derive(Clone, Default, Data)]
pub(super) struct State {
    /// Who had the name when it was last looked for.
    player: Entity,
    /// For each trigger, whether the player was in it.
    occupied: Vec<bool>,
}

pub(super) fn read<G: Game>(layout: &Layout, mistakes: &mut MapErrors) -> Vec<Trigger> {
    let mut triggers = Vec::new();
    for (index, (layer, object)) in layout.level.objects().enumerate() {
        let placed = &layout.objects[index];
        if object.class != TRIGGER || placed.entity == Entity::NONE {
            continue;
        }
        let once = object.properties.get("once").map_or(Ok(false), |once| {
            bool::from_value(&once.to_value()).map_err(|error| at_property(error, "once"))
        });
        match commands::<G>(object, layout.level.path()).and_then(|it| Ok((it, once?))) {
            Ok((commands, once)) => {
                triggers.push(Trigger { object: index, commands, bounds: placed.bounds, once });
            }
            Err(error) => {
                let event = object.properties.get("event").and_then(Property::as_str);
                let name = event.and_then(|event| event.split_whitespace().next());
                let is_ours = crate::World::<G>::commands().any(|known| Some(known.name) == name);
                mistakes.push_unless(!is_ours, at_object(error, layer, object));
            }
        }
    }
    triggers
}

fn commands<G: Game>(object: &Object, map: &str) -> Result<Vec<Command>, Error> {
    let text =
        |name| object.properties.get(name).map_or(String::new(), |it| it.to_value().to_string());
    let named = enums::convert(&object.properties, "event", &Value::Null, &Value::from);
    let (event, args) = (named.map_or_else(|| text("event"), |it| it.to_string()), text("args"));
    if event.trim().is_empty() {
        return Err(Error::new("a Trigger needs the property \"event\", a command such as level"));
    }
    if let ("level", Some(Property::File(path))) = (event.trim(), object.properties.get("args")) {
        return Ok(vec![doors::to_file(path, map)?]);
    }
    let commands = command::parse(&format!("{} {args}", event.trim()))?;
    commands.iter().map(|command| doors::from_map::<G>(command, map)).collect()
}

impl<'a, G: Game> Cx<'a, G> {
    /// The entity of this name that `known` was when it was last looked for, or else the oldest.
    pub(super) fn find_again(&self, name: &str, known: Entity) -> Option<Me<'a>> {
        let same = self.body(known).filter(|me| !me.is_destroyed() && self.name(known) == name);
        same.or_else(|| self.find(name))
    }

    /// Notes which triggers the player is in, and with `fires` runs those that were just entered.
    pub(super) fn update_triggers(&mut self, fires: bool) {
        let Some(layout) = self.storage.map.layout.clone().filter(|it| !it.triggers.is_empty())
        else {
            return;
        };
        let player = self.find_again(PLAYER_NAME, self.storage.map.state.triggers.player);
        let state = &mut self.storage.map.state.triggers;
        state.occupied.resize(layout.triggers.len(), false);
        state.player = player.map_or(Entity::NONE, Me::entity);
        // A player who is disabled for a while has not left.
        let Some(player) = player.filter(|me| me.is_in_play()) else { return };
        // A walk that is skipped passes no trigger, so neither may one that is watched.
        let talk = self.shared.story.talks.open.as_ref();
        if talk.is_some_and(|talk| talk.stage.0.holds_position_of(player.entity())) {
            return;
        }
        let near = player.bounds().grow(1.0);
        for (number, trigger) in layout.triggers.iter().enumerate() {
            let entity = layout.objects[trigger.object].entity;
            let is_inside = near.intersects(trigger.bounds)
                && self.body(entity).is_some_and(|me| me.is_in_play())
                && self.space().overlaps_object(player, layout.object(trigger.object).1.id);
            let occupied = &mut self.storage.map.state.triggers.occupied[number];
            if !core::mem::replace(occupied, is_inside) && is_inside && fires {
                self.begin_cause(|_| {
                    let (layer, object) = layout.object(trigger.object);
                    let place = at_object(Error::new(""), layer, object);
                    Cause::Content("the trigger", place.in_file(layout.level.path()))
                });
                trigger.commands.iter().for_each(|command| self.run(command.clone()));
                if trigger.once {
                    self.destroy(entity);
                }
                self.end_cause();
                // Two doors side by side are one way out.
                if trigger.commands.iter().any(|command| command.name() == "level") {
                    return self.update_triggers(false);
                }
            }
        }
    }
}
