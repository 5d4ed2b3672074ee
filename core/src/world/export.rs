//! A whole world by name, so that another build of the game can go on from the same moment. The
//! shape of the value is no promise.

use super::{SharedByScenes, Simulation, World};
use crate::component::{Bundle, class_has};
use crate::data::{Assign, Note};
use crate::frame::Camera;
use crate::level::Level;
use crate::physics::Group;
use crate::scene::{SceneState, SceneStorage};
use crate::schema::visit;
use crate::table::Table;
use crate::{Class, Cx, Data, Entity, Error, Game, Me, Time, Value};
use alloc::{string::String, sync::Arc, vec::Vec};
use core::fmt::Display;

/// In an entity's record, the fields of its class.
const DATA: &str = "data";

type Fields = Vec<(String, Value)>;

fn field<'v>(record: &'v Value, name: &str) -> &'v Value {
    record.get(name).unwrap_or(&Value::Null)
}

fn fields<'v>(record: &'v Value, name: &str) -> &'v [(String, Value)] {
    field(record, name).as_record().unwrap_or_default()
}

/// An import in progress.
pub(super) struct Import {
    pub(super) assign: Assign,
    losses: Vec<Error>,
}

impl Import {
    pub(super) fn report(&mut self, loss: impl Display) {
        let loss = Error::new(loss);
        if !self.losses.contains(&loss) {
            self.losses.push(loss);
        }
    }

    /// Where this build has a name. One that is gone is a loss, if there was any such thing.
    fn find(&mut self, kind: &str, name: &str, known: &[&str], was_used: bool) -> Option<usize> {
        let place = known.iter().position(|it| *it == name);
        if place.is_none() && was_used {
            self.report(format_args!("the {kind} {name} is gone"));
        }
        place
    }

    fn finish(mut self) -> Vec<Error> {
        for (path, note) in core::mem::take(&mut self.assign).into_notes() {
            let names = path.split('.').filter(|step| step.parse::<usize>().is_err());
            let path = names.filter(|step| *step != "values").collect::<Vec<_>>().join(".");
            match note {
                Note::Unknown(_) => self.report(format_args!("the field {path} is gone")),
                Note::Misfit(_) => {
                    self.report(format_args!("{path} takes its default, as its type has changed"));
                }
                _ => {}
            }
        }
        self.losses
    }
}

impl<G: Game> World<G> {
    /// All that a snapshot holds, with classes, components and fields under their names. Only what
    /// has been drawn on canvases is left out.
    #[doc(hidden)]
    pub fn export(&self) -> Value {
        // Taken apart in full, so that a new field does not compile until it has been given its place.
        let Simulation {
            state,
            input,
            rng,
            globals,
            inbox,
            catalog: _,
            scene,
            covered,
            shared,
            entity_queue: _,
            is_ending_contacts: _,
        } = &self.sim;
        let SharedByScenes {
            slots,
            outbox,
            pending,
            gui,
            story,
            visuals,
            content,
            misses: _,
            requests: _,
            vector: _,
            workers: _,
            zones: _,
            trace: _,
            is_dry_run: _,
            contact: _,
            user: _,
            awaits_level: _,
            warned: _,
        } = shared;
        let numbered = |name: String| Some((content.sprites.get(&name)?.state_hash(), name));
        let mut sprites: Vec<_> = content.sprites.names().filter_map(numbered).collect();
        crate::sort::stable_by(&mut sprites, Ord::cmp);
        let scenes = covered.iter().chain([scene]).map(|scene| scene.export(&sprites));
        Value::record([
            ("game", state.to_value()),
            ("globals", Value::record(globals.iter().map(|(name, it)| (name, it.clone())))),
            ("scenes", Value::List(scenes.collect())),
            ("inbox", export_events::<G>(inbox)),
            ("outbox", export_events::<G>(outbox)),
            ("story", story.to_value()),
            ("pending", pending.to_value()),
            ("rng", rng.to_value()),
            ("input", input.to_value()),
            ("gui", gui.to_value()),
            ("slots", slots.to_value()),
            ("queue", self.controls.queue.to_value()),
            ("visuals", visuals.export()),
        ])
    }

    /// Becomes the world that was exported, and says what this build has no place for. A new field
    /// takes its default. Its content and canvases stay, and its requests are dropped.
    ///
    /// # Errors
    /// If a map cannot be read. The world then stays as it was.
    #[doc(hidden)]
    pub fn import(
        &mut self,
        value: &Value,
        levels: &impl Fn(&str) -> Result<Arc<Level>, Error>,
    ) -> Result<Vec<Error>, Error> {
        let mut whole = Import { assign: Assign::noting(false), losses: Vec::new() };
        let import = &mut whole;
        let mut sim = Simulation::new(G::default(), &self.sim.shared.setup());
        sim.catalog = self.sim.catalog.clone();
        let (shared, assign) = (&mut sim.shared, &mut import.assign);
        shared.visuals.canvases.clone_from(&self.sim.shared.visuals.canvases);
        shared.visuals.import(field(value, "visuals"), assign);
        assign.field(value, "game", &mut sim.state);
        assign.field(value, "rng", &mut sim.rng);
        assign.field(value, "input", &mut sim.input);
        assign.field(value, "story", &mut shared.story);
        assign.field(value, "pending", &mut shared.pending);
        assign.field(value, "gui", &mut shared.gui);
        assign.field(value, "slots", &mut shared.slots);
        fields(value, "globals").iter().for_each(|(name, it)| sim.globals.set(name, it.clone()));
        import_events::<G>(&mut sim.inbox, fields(value, "inbox"), import);
        import_events::<G>(&mut shared.outbox, fields(value, "outbox"), import);
        for (depth, value) in
            field(value, "scenes").as_list().unwrap_or_default().iter().enumerate()
        {
            let mut scene = SceneState::empty(Time::default(), &mut sim.shared);
            scene.import(value, &mut sim.shared, import);
            let SceneStorage { map, walls, .. } = &mut scene.storage;
            map.import::<G>(field(value, "map"), walls, field(value, "walls"), levels, import)?;
            let below = core::mem::replace(&mut sim.scene, scene);
            sim.covered.extend((depth > 0).then_some(below));
            sim.cx().fit_components();
        }
        for me in sim.scene.tables.iter().flat_map(Table::rows) {
            sim.shared.slots.moved(me.entity(), me.place());
        }
        sim.shared.requests.clear();
        sim.shared.warned = core::mem::take(&mut self.sim.shared.warned);
        sim.resend_requests();
        self.sim = sim;
        import.assign.field(value, "queue", &mut self.controls.queue);
        Ok(whole.finish())
    }
}

fn export_events<G: Game>(events: &G::Events) -> Value {
    let queue =
        |id| visit!(Event T = id, |events: &'v G::Events| -> Value { T::of(events).to_value() });
    Value::record(G::EVENTS.iter().copied().zip((0..).map_while(queue)))
}

fn import_events<G: Game>(events: &mut G::Events, queues: &[(String, Value)], import: &mut Import) {
    for (name, queue) in queues {
        let was_used = queue.as_list().is_some_and(|it| !it.is_empty());
        let Some(id) = import.find("event", name, G::EVENTS, was_used) else { continue };
        let assign = &mut import.assign;
        visit!(Event T = id, |events: &'v mut G::Events, queue: &'v Value, assign: &'v mut Assign| -> () {
            _ = assign.part(G::EVENTS[T::ID], T::of_mut(events), queue);
        });
    }
}

impl<G: Game> SceneState<G> {
    fn export(&self, sprites: &[(u64, String)]) -> Value {
        let Self { tables, camera, time, storage } = self;
        let SceneStorage { classes, components, physics, walls, map, scene_data, cameras, visuals } =
            storage;
        let entity = |table: &Table, row: usize| {
            let data = visit!(Class C = table.index(), |classes: &'v G::Classes, row: usize| -> Value {
                C::of(classes).data[row].to_value()
            });
            let name = scene_data.names.get(table.row(row).entity()).map(Data::to_value);
            let own = [("name", name), (DATA, data)].into_iter();
            let own: Fields = own.filter_map(|(key, it)| Some((key.into(), it?))).collect();
            Value::Record([own, table.export_row(row, sprites)].concat())
        };
        let rows = |table: &Table| (0..table.len()).map(|row| entity(table, row)).collect();
        let entities = tables.iter().map(|it| (G::CLASSES[it.index()].name, Value::List(rows(it))));
        let store = |id| {
            visit!(Component T = id, |components: &'v G::Components| -> Value {
                T::of(components).to_value()
            })
        };
        let stores = G::COMPONENTS.iter().copied().zip((0..).map_while(store));
        let signals = G::SIGNALS.iter().map(|name| Value::from(*name));
        Value::record([
            ("entities", Value::record(entities)),
            ("components", Value::record(stores)),
            ("scene", scene_data.to_value()),
            // What is still as `Config` has it follows that.
            ("has_own_background", (scene_data.background != G::CONFIG.background).into()),
            (
                "camera",
                camera.to_value().without_defaults(&Camera::new(G::CONFIG.screen).to_value()),
            ),
            ("cameras", cameras.to_value()),
            ("time", time.to_value()),
            ("physics", physics.export()),
            ("walls", walls.export()),
            ("map", map.export()),
            ("signals", Value::List(signals.collect())),
            ("visuals", visuals.to_value()),
        ])
    }

    /// Fills an empty scene with all but its map and walls.
    fn import(&mut self, value: &Value, shared: &mut SharedByScenes<G>, import: &mut Import) {
        let (storage, assign) = (&mut self.storage, &mut import.assign);
        assign.field(value, "camera", &mut self.camera);
        assign.field(value, "time", &mut self.time);
        assign.field(value, "cameras", &mut storage.cameras);
        assign.field(value, "scene", &mut storage.scene_data);
        assign.field(value, "visuals", &mut storage.visuals);
        if field(value, "has_own_background") == &Value::Bool(false) {
            storage.background = G::CONFIG.background;
        }
        let mut subscribers = core::mem::take(&mut storage.subscribers);
        let signals = field(value, "signals").as_list().unwrap_or_default();
        for name in G::SIGNALS {
            let place = signals.iter().position(|it| it.as_str() == Some(name));
            let list = place.map(|place| core::mem::take(&mut subscribers[place]));
            storage.subscribers.push(list.unwrap_or_default());
        }
        let mut renumbered = storage.import_components(fields(value, "components"), import);

        let names: Vec<_> = G::CLASSES.iter().map(|class| class.name).collect();
        for (there, (name, rows)) in fields(value, "entities").iter().enumerate() {
            let rows = rows.as_list().unwrap_or_default();
            let Some(index) = import.find("class", name, &names, !rows.is_empty()) else {
                let handle = |row| Entity::from_value(field(row, "entity")).ok();
                rows.iter().filter_map(handle).for_each(|entity| storage.forget(entity));
                shared.slots.release(rows.iter().filter_map(handle));
                continue;
            };
            renumbered.push((Group::Table(there), Group::Table(index)));
            let (classes, assign) = (&mut storage.classes, &mut import.assign);
            self.tables[index].import(rows, &shared.content.sprites, assign);
            visit!(Class C = index, |classes: &'v mut G::Classes, rows: &'v [Value], assign: &'v mut Assign| -> () {
                for row in rows {
                    let data = C::of_mut(classes).data.push_mut(C::default());
                    _ = assign.part(G::CLASSES[C::TABLE].name, data, field(row, DATA));
                }
            });
        }
        storage.physics.import(field(value, "physics"), &renumbered, &mut import.assign);
    }
}

impl<G: Game> SceneStorage<G> {
    /// Gives each component's number there and here.
    fn import_components(
        &mut self,
        stores: &[(String, Value)],
        import: &mut Import,
    ) -> Vec<(Group, Group)> {
        let mut renumbered = Vec::new();
        // Their bits go by the components' numbers.
        if !stores.iter().map(|(name, _)| name).eq(G::COMPONENTS) {
            self.signatures = Default::default();
        }
        for (there, (name, store)) in stores.iter().enumerate() {
            let was_used = field(store, "owners").as_list().is_some_and(|it| !it.is_empty());
            let Some(id) = import.find("component", name, G::COMPONENTS, was_used) else {
                continue;
            };
            renumbered.push((Group::Component(there), Group::Component(id)));
            let (components, assign) = (&mut self.components, &mut import.assign);
            let owners = visit!(Component T = id, |components: &'v mut G::Components, store: &'v Value, assign: &'v mut Assign| -> &'v [Entity] {
                _ = assign.part(G::COMPONENTS[T::ID], T::of_mut(components), store);
                T::of(components).owners()
            });
            for owner in owners.unwrap_or_default() {
                self.scene_data.signatures.set::<G>(*owner, id, true);
            }
        }
        renumbered
    }
}

impl<G: Game> Cx<'_, G> {
    /// Tells each table which components its entities have, and gives them those that their class
    /// has newly declared.
    fn fit_components(&mut self) {
        for table in self.tables {
            for id in table.rows().flat_map(|me| self.storage.signatures.ids::<G>(me.entity())) {
                table.rest.components_seen.update(|seen| seen | 1 << (id % 64));
            }
            let Some(first) = table.rows().next() else { continue };
            for id in (0..G::COMPONENTS.len()).filter(|id| class_has::<G>(table.index(), *id)) {
                // The class's bundle would replace what the entity has, so it goes to other stores.
                let (kept, cx) = (core::mem::take(&mut self.storage.components), &mut *self);
                visit!(Class C = table.index(), |cx: &'v mut Cx<'c, G>, first: Me<'v>| -> () {
                    <C as Class>::components().attach_to(first, cx);
                });
                let (declared, cx) =
                    (&core::mem::replace(&mut self.storage.components, kept), &mut *self);
                visit!(Component T = id, |cx: &'v mut Cx<'c, G>, declared: &'v G::Components, first: Me<'v>| -> () {
                    let component = T::of(declared).get(first.entity()).cloned().unwrap_or_default();
                    for me in first.table.rows() {
                        if !cx.has::<T>(me) {
                            component.clone().attach_to(me, cx);
                        }
                    }
                });
            }
        }
    }
}
