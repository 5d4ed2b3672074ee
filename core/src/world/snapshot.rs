//! Copying and hashing a world. Structs are taken apart in full here, so that a new field does
//! not compile until it has been given its place.

use super::{SharedByScenes, Simulation, World};
use crate::data::{Data, Hasher};
use crate::scene::{SceneState, SceneStorage};
use crate::schema::visit;
use crate::{Game, Time};

/// Runs the statement for each class, component or event type of the game.
macro_rules! for_each {
    ($role:ident $T:ident in $count:expr, |$($name:ident: $type:ty),*| $body:expr) => {
        for id in 0..$count {
            visit!($role $T = id, |$($name: $type),*| -> () { $body });
        }
    };
}

impl<G: Game> World<G> {
    /// A hash of all the state. It is the same on every machine and in every build.
    pub fn hash(&self) -> u64 {
        let mut hasher = Hasher::default();
        self.sim.hash_into(&mut hasher);
        hasher.finish()
    }

    /// About how many bytes a snapshot takes: its state at 8 bytes a number, and an allowance for
    /// what a world and an entity hold that is not state.
    #[doc(hidden)]
    pub fn size(&self) -> usize {
        const WORLD_OVERHEAD: usize = 32 << 10;
        const ENTITY_OVERHEAD: usize = 64;
        let mut hasher = Hasher::default();
        self.sim.hash_into(&mut hasher);
        WORLD_OVERHEAD + ENTITY_OVERHEAD * self.entity_count() + 8 * hasher.words
    }
}

/// Requests that were not yet taken stay with the world that made them.
impl<G: Game> Clone for World<G> {
    fn clone(&self) -> Self {
        let Self { sim, controls, scratch: _ } = self;
        Self { controls: controls.clone(), ..Self::from_simulation(sim.duplicate()) }
    }

    /// Restores the state and the queued commands. Pause and timescale stay as they are.
    fn clone_from(&mut self, snapshot: &Self) {
        self.sim.copy_from(&snapshot.sim);
        self.controls.queue.clone_from(&snapshot.controls.queue);
    }
}

impl<G: Game> Simulation<G> {
    pub(super) fn duplicate(&self) -> Self {
        let mut copy = Self::new(G::default(), &self.shared.setup());
        copy.shared.requests.clear();
        copy.copy_from(self);
        copy
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        let Self {
            state,
            input,
            rng,
            globals,
            inbox,
            catalog,
            scene,
            covered,
            shared,
            entity_queue: _,
            is_ending_contacts: _,
        } = other;
        self.state.copy_from(state);
        self.input.copy_from(input);
        self.rng.copy_from(rng);
        self.globals.copy_from(globals);
        copy_events::<G>(&mut self.inbox, inbox);
        self.catalog.clone_from(catalog);
        self.shared.copy_from(shared);
        self.scene.copy_from(scene);
        self.covered
            .resize_with(covered.len(), || SceneState::empty(Time::default(), &mut self.shared));
        self.covered.iter_mut().zip(covered).for_each(|(scene, other)| scene.copy_from(other));
        self.resend_requests();
    }

    /// The host that served another world's request is not going to answer this one.
    pub(super) fn resend_requests(&mut self) {
        self.resend_save_request();
        if !self.shared.pending.scene_changes.is_empty() {
            self.change_scenes();
        }
    }

    fn hash_into(&self, hasher: &mut Hasher) {
        let Self {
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
        } = self;
        state.hash_into(hasher);
        input.hash_into(hasher);
        rng.hash_into(hasher);
        globals.hash_into(hasher);
        hash_events::<G>(inbox, hasher);
        shared.hash_into(hasher);
        covered.iter().chain([scene]).for_each(|scene| scene.hash_into(hasher));
    }
}

fn copy_events<G: Game>(to: &mut G::Events, from: &G::Events) {
    for_each!(Event T in G::EVENTS.len(), |to: &'v mut G::Events, from: &'v G::Events| {
        T::of_mut(to).copy_from(T::of(from))
    });
}

fn hash_events<G: Game>(events: &G::Events, hasher: &mut Hasher) {
    for_each!(Event T in G::EVENTS.len(), |events: &'v G::Events, hasher: &'v mut Hasher| {
        T::of(events).hash_into(hasher)
    });
}

impl<G: Game> SharedByScenes<G> {
    fn copy_from(&mut self, other: &Self) {
        let Self {
            slots,
            outbox,
            pending,
            gui,
            story,
            content,
            visuals,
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
        } = other;
        self.slots.copy_from(slots);
        copy_events::<G>(&mut self.outbox, outbox);
        self.pending.copy_from(pending);
        self.story.copy_from(story);
        self.gui.copy_from(gui);
        self.content.clone_from(content);
        self.visuals.clone_from(visuals);
        self.awaits_level = false;
    }

    fn hash_into(&self, hasher: &mut Hasher) {
        let Self {
            slots,
            outbox,
            pending,
            gui,
            story,
            content: _,
            visuals: _,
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
        } = self;
        slots.hash_into(hasher);
        hash_events::<G>(outbox, hasher);
        pending.hash_into(hasher);
        story.hash_into(hasher);
        gui.hash_into(hasher);
    }
}

impl<G: Game> SceneState<G> {
    fn copy_from(&mut self, other: &Self) {
        let Self { tables, camera, time, storage } = other;
        let SceneStorage { classes, components, physics, walls, map, scene_data, cameras, visuals } =
            storage;
        self.tables.iter_mut().zip(tables).for_each(|(table, other)| table.copy_from(other));
        self.camera.copy_from(camera);
        self.time.copy_from(time);
        let to = &mut self.storage;
        to.physics.copy_from(physics);
        to.walls.copy_from(walls);
        to.map.copy_from(map);
        to.scene_data.copy_from(scene_data);
        to.cameras.copy_from(cameras);
        to.visuals.clone_from(visuals);
        for_each!(Class C in G::CLASSES.len(), |to: &'v mut SceneStorage<G>, classes: &'v G::Classes| {
            C::of_mut(&mut to.classes).data.copy_from(&C::of(classes).data)
        });
        for_each!(Component T in G::COMPONENTS.len(), |to: &'v mut SceneStorage<G>, components: &'v G::Components| {
            T::of_mut(&mut to.components).copy_from(T::of(components))
        });
    }

    fn hash_into(&self, hasher: &mut Hasher) {
        let Self { tables, camera, time, storage } = self;
        let SceneStorage {
            classes,
            components,
            physics,
            walls,
            map,
            scene_data,
            cameras,
            visuals: _,
        } = storage;
        tables.iter().for_each(|table| table.hash_into(hasher));
        camera.hash_into(hasher);
        time.hash_into(hasher);
        physics.hash_into(hasher);
        walls.hash_into(hasher);
        map.hash_into(hasher);
        scene_data.hash_into(hasher);
        cameras.iter().for_each(|camera| camera.hash_into(hasher));
        for_each!(Class C in G::CLASSES.len(), |classes: &'v G::Classes, hasher: &'v mut Hasher| {
            C::of(classes).data.hash_into(hasher)
        });
        for_each!(Component T in G::COMPONENTS.len(), |components: &'v G::Components, hasher: &'v mut Hasher| {
            T::of(components).hash_into(hasher)
        });
    }
}
