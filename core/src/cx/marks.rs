//! Records the marks of a map's entities, and applies them when it is entered again.

use crate::component::class_has;
use crate::level::{Level, Object};
use crate::save::{Checkpoint, Place, Visit, mark, salvage};
use crate::schema::visit;
use crate::world::maps::LEVEL_MARK;
use crate::{Cx, Data, Entity, Error, Game, Me, Value, Variables};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{format, vec::Vec};

/// The property that marks an object, or unmarks it.
const SAVED: &str = "saved";
/// The name of the entity that goes with the save itself, and not with a map.
const PLAYER: &str = "player";

/// Marked entities.
impl<'a, G: Game> Cx<'a, G> {
    /// Forgets the marks of the map at this path, so that the next visit finds it new.
    pub fn forget_marks(&mut self, map: &str) {
        let (marks, map) = (&mut self.shared.story.marks, self.shared.content.map_path(map));
        marks.resets += 1;
        marks.by_map.remove(&map);
        marks.last_resets.insert(map, marks.resets);
    }

    /// The globals and the marks as they are now. The data of an entity whose hook is running is
    /// taken as it was last marked.
    pub fn checkpoint(&mut self) -> Checkpoint {
        self.record_visit();
        Checkpoint { globals: self.globals.clone(), marks: self.shared.story.marks.by_map.clone() }
    }

    /// Puts back the globals and the marks. Maps that are open stay as they are, and are not
    /// marked again until they are entered again.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.globals.copy_from(&checkpoint.globals);
        self.shared.story.marks.replace(checkpoint.marks.clone());
    }

    /// Whether an object's entity was destroyed on an earlier visit.
    pub(crate) fn is_gone(&self, level: &Level, object: &Object) -> bool {
        let mark = self
            .shared
            .story
            .marks
            .by_map
            .get(level.path())
            .and_then(|marks| marks.get(&object.id));
        mark.is_some_and(|mark| mark.get("gone").is_some())
    }

    /// Gives the entities that a map has just made what their marks hold.
    pub(crate) fn apply_marks<'o>(
        &mut self,
        level: &Level,
        made: impl Iterator<Item = (&'o Object, Me<'a>)>,
    ) {
        let all = &mut self.shared.story.marks;
        let mut visit =
            Visit { map: level.path().into(), resets: all.resets, entities: Vec::new() };
        let mut marks = all.by_map.remove(level.path()).unwrap_or_default();
        let mut kept = BTreeMap::new();
        let mut dropped = Vec::new();
        for (object, me) in made {
            let asks = object.properties.get(SAVED).map(|_| object.properties.is_on(SAVED));
            if !asks.unwrap_or_else(|| is_saved_class::<G>(me)) {
                continue;
            }
            visit.entities.push((object.id, me.entity(), self.description(me)));
            let mark = match self.name(me) == PLAYER {
                true => self.saved_player(),
                false => marks
                    .remove(&object.id)
                    .inspect(|mark| drop(kept.insert(object.id, mark.clone()))),
            };
            let mismatches = mark.map(|mark| self.apply_mark(me, &mark)).unwrap_or_default();
            dropped.extend(mismatches.into_iter().map(|error| (object.id, error)));
        }
        let ids = level.objects().map(|(_, object)| object.id).filter(|id| marks.contains_key(id));
        let ids: BTreeSet<_> = crate::sort::inserted(ids);
        for (id, mark) in marks {
            match ids.get(&id) {
                Some(_) if mark.get("gone").is_some() => drop(kept.insert(id, mark)),
                Some(_) => dropped.push((id, Error::new("it is no longer marked as saved"))),
                None if id == LEVEL_MARK => drop(kept.insert(id, mark)),
                None => dropped.push((id, Error::new("the map no longer has it"))),
            }
        }
        self.shared
            .story
            .marks
            .by_map
            .extend((!kept.is_empty()).then(|| (visit.map.clone(), kept)));
        for (id, error) in dropped {
            self.report_dropped(error.at(format_args!("saved object {id}")).in_file(level.path()));
        }
        self.storage.visit = visit;
    }

    /// Brings the marks of this scene's map, and the player's place, up to date.
    pub(crate) fn record_visit(&mut self) {
        let visit = &self.storage.visit;
        if visit.map.is_empty() {
            return;
        }
        let player = self.find(PLAYER);
        let mut place = Place {
            map: visit.map.clone(),
            position: player.map(Me::position),
            player: Value::Null,
        };
        let mut marks = self.shared.story.marks.by_map.get(&visit.map).cloned().unwrap_or_default();
        marks.extend(self.level_mark());
        for (id, entity, fresh) in &visit.entities {
            let Some(me) = self.body(*entity).filter(|me| !me.is_destroyed()) else {
                if fresh.get("x").is_some() {
                    marks.insert(*id, Value::record([("gone", true.into())]));
                }
                continue;
            };
            let now = self.description(me);
            match mark(self.class_name(me), fresh, &now) {
                // Its hook is running, and has its data.
                _ if fresh.get("fields").is_some() && now.get("fields").is_none() => {}
                mark if now.get("x").is_none() => place.player = mark.unwrap_or_default(),
                Some(mark) => drop(marks.insert(*id, mark)),
                None => drop(marks.remove(id)),
            }
        }
        let all = &mut self.shared.story.marks;
        if all.is_current(visit) {
            all.by_map.remove(&visit.map);
            all.by_map.extend((!marks.is_empty()).then(|| (visit.map.clone(), marks)));
        }
        if !self.shared.story.saves.is_loading_save() {
            self.shared.story.marks.place = Some(place);
        }
    }

    /// All that a mark may hold. The player's has no position, since doors decide that.
    fn description(&self, me: Me) -> Value {
        let (entity, cx) = (me.entity(), self);
        let fields = visit!(Class C = me.table.index(), |cx: &'v Cx<'c, G>, entity: Entity| -> Option<Value> {
            cx.get::<C>(entity).map(C::to_value)
        });
        let components = self.storage.signatures.ids::<G>(entity).map(|id| G::COMPONENTS[id]);
        let components = components.filter_map(|name| Some((name, self.variable(me, name)?)));
        let variables = self.storage.properties.get(entity).into_iter().flat_map(Variables::iter);
        let position = ["x", "y"].into_iter().filter(|_| self.name(me) != PLAYER);
        let common =
            position.chain(["enabled"]).filter_map(|name| Some((name, self.variable(me, name)?)));
        let rest = [
            ("components", Value::record(components)),
            ("variables", Value::record(variables.map(|(name, value)| (name, value.clone())))),
            ("visible", me.is_visible().into()),
        ];
        Value::record(
            fields.flatten().map(|it| ("fields", it)).into_iter().chain(common).chain(rest),
        )
    }

    /// Sets what a mark holds, and gives what did not fit.
    fn apply_mark(&mut self, me: Me, mark: &Value) -> Vec<Error> {
        let mut mismatches = Vec::new();
        let class = mark.get("class").and_then(Value::as_str).unwrap_or_default();
        if class != self.class_name(me) {
            return alloc::vec![Error::new(format_args!(
                "it was saved as a {class:?}, and is not one now"
            ))];
        }
        let entity = me.entity();
        for (part, value) in mark.as_record().unwrap_or_default() {
            let members = value.as_record().unwrap_or_default();
            match part.as_str() {
                "class" => {}
                "visible" => me.set_visible(value.as_bool().unwrap_or(true)),
                "x" | "y" | "enabled" => {
                    mismatches.extend(self.set_variable(me, part, value.clone()).err())
                }
                "variables" => mismatches.extend(
                    members
                        .iter()
                        .filter_map(|(name, it)| self.set_variable(me, name, it.clone()).err()),
                ),
                "components" => members.iter().for_each(|(name, it)| {
                    self.apply_component_mark(entity, name, it, &mut mismatches)
                }),
                "fields" => {
                    let (cx, mismatches) = (&mut *self, &mut mismatches);
                    visit!(Class C = me.table.index(), |cx: &'v mut Cx<'c, G>, entity: Entity, value: &'v Value, mismatches: &'v mut Vec<Error>| -> () {
                        if let Some(data) = cx.get_mut::<C>(entity) {
                            *data = salvage(data, value.clone(), mismatches);
                        }
                    });
                }
                _ => mismatches.push(Error::new(format!("unknown part {part:?}"))),
            }
        }
        mismatches
    }

    fn apply_component_mark(
        &mut self,
        entity: Entity,
        name: &str,
        value: &Value,
        mismatches: &mut Vec<Error>,
    ) {
        let Some(id) = G::COMPONENTS.iter().position(|known| *known == name) else {
            return mismatches.push(Error::unknown("component", name, G::COMPONENTS));
        };
        let cx = self;
        visit!(Component T = id, |cx: &'v mut Cx<'c, G>, entity: Entity, value: &'v Value, mismatches: &'v mut Vec<Error>| -> () {
            let is_declared = cx.body(entity).is_some_and(|me| class_has::<G>(me.table.index(), T::ID));
            let old = if is_declared { cx.component::<T>(entity).cloned() } else { cx.detach::<T>(entity) };
            let old = old.unwrap_or_default();
            if *value != Value::Null {
                cx.attach(entity, salvage(&old, value.clone(), mismatches));
            }
        });
    }
}

fn is_saved_class<G: Game>(me: Me) -> bool {
    visit!(Class C = me.table.index(), | | -> bool { C::SAVED }).unwrap_or(false)
}
