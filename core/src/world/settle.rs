//! What waits for a loop's end: spawns, changes of status, and removing destroyed entities.

use super::Simulation;
use crate::scene::SceneStorage;
use crate::schema::{Hook, visit};
use crate::table::{Shown, Slots, Table, status};
use crate::{Entity, Game};
use core::{mem, ops::Range};

impl<G: Game> Simulation<G> {
    /// Brings spawned entities into play, and takes the destroyed and disabled out of it.
    #[inline]
    pub(super) fn settle(&mut self) {
        if !self.scene.storage.hierarchy.is_empty()
            || self.scene.tables.iter().any(Table::is_unsettled)
        {
            self.settle_all();
        }
    }

    fn settle_all(&mut self) {
        let mut starting = mem::take(&mut self.entity_queue);
        let mut started = 0;
        loop {
            let (scene, shared) = (&mut self.scene, &self.shared);
            scene.storage.hierarchy.follow(
                &scene.tables,
                &shared.slots,
                &shared.content.sprites,
                &scene.time,
            );
            if self.scene.tables.iter().any(Table::is_unsettled) {
                (0..G::CLASSES.len()).for_each(|table| self.settle_table(table, &mut starting));
            } else if started < starting.len() {
                starting[started..].iter().for_each(|entity| self.start(*entity));
                started = starting.len();
            } else {
                break;
            }
        }
        starting.clear();
        self.entity_queue = starting;
    }

    fn start(&mut self, entity: Entity) {
        if self.cx().body(entity).is_some_and(|me| !me.is_destroyed()) {
            self.hook(entity, Hook::Start);
        }
    }

    /// Runs a hook on one settled entity.
    pub(super) fn hook(&mut self, entity: Entity, hook: Hook) {
        if let Some(place) = self.shared.slots.place(entity) {
            self.hook_rows(place.table(), hook, place.row()..place.row() + 1);
        }
    }

    fn hook_rows(&mut self, table: usize, hook: Hook, rows: Range<usize>) {
        self.begin_hook(G::CLASSES[table].name, hook.name());
        G::hook(self, table, hook, rows);
        self.end_cause();
    }

    fn settle_table(&mut self, index: usize, starting: &mut alloc::vec::Vec<Entity>) {
        if !self.scene.tables[index].is_unsettled() {
            return;
        }
        let first_spawned = self.scene.tables[index].len();
        // `create` may spawn more of its own class.
        loop {
            let spawned = self.scene.tables[index].take_spawned();
            if spawned.is_empty() {
                break;
            }
            let table = &self.scene.tables[index];
            begin_animations(table, spawned.clone(), self.scene.time.milliseconds());
            if G::CLASSES[index].has(Hook::Start) {
                starting.extend(spawned.clone().map(|row| table.row(row).entity()));
            }
            self.hook_rows(index, Hook::Create, spawned);
        }
        let (table, slots) = (&mut self.scene.tables[index], &mut self.shared.slots);
        if index == 0 {
            table.settle(first_spawned, slots, |_, _| ());
            let SceneStorage { map, walls, .. } = &mut self.scene.storage;
            return map.settle_walls(table, slots, walls);
        }
        let storage = &mut self.scene.storage;
        visit!(Class C = index, |table: &'v mut Table, slots: &'v mut Slots, storage: &'v mut SceneStorage<G>, first_spawned: usize| -> () {
            let data = &mut C::of_mut(&mut storage.classes).data;
            table.settle(first_spawned, slots, |a, b| data.swap(a, b));
        });
    }

    /// Ends the contacts of the destroyed, runs their `destroy` hooks and removes them.
    pub(super) fn remove_destroyed(&mut self) {
        self.settle();
        if !self.scene.tables.iter().any(Table::has_destroyed) {
            return;
        }
        // Either kind of hook may destroy more.
        while self.end_contacts_of_destroyed() | self.run_destroy_hooks() {}
        (0..G::CLASSES.len()).for_each(|table| self.sweep(table));
        for list in &mut self.scene.storage.subscribers {
            list.retain(|subscriber| self.shared.slots.place(subscriber.owner).is_some());
        }
    }

    fn end_contacts_of_destroyed(&mut self) -> bool {
        let scene = &mut self.scene;
        let any =
            scene.storage.physics.end_contacts_of_destroyed(&scene.tables, &self.shared.slots);
        if any {
            self.is_ending_contacts = true;
            G::touch(self);
            self.is_ending_contacts = false;
        }
        any
    }

    fn run_destroy_hooks(&mut self) -> bool {
        let mut any = false;
        for index in (0..G::CLASSES.len()).filter(|index| G::CLASSES[*index].has(Hook::Destroy)) {
            for row in self.scene.tables[index].active..self.scene.tables[index].len() {
                let cell = &self.scene.tables[index].core.status[row];
                if cell.get() & (status::DESTROYED | status::DESTROY_HOOK_RAN) == status::DESTROYED
                {
                    cell.set(cell.get() | status::DESTROY_HOOK_RAN);
                    self.hook_rows(index, Hook::Destroy, row..row + 1);
                    any = true;
                }
            }
        }
        self.settle();
        any
    }

    fn sweep(&mut self, index: usize) {
        let (table, slots) = (&mut self.scene.tables[index], &mut self.shared.slots);
        if !table.has_destroyed() {
            return;
        }
        let storage = &mut self.scene.storage;
        if storage.visuals.has_entities() {
            let inactive = (table.active..table.len()).map(|row| table.row(row));
            inactive
                .filter(|me| me.is_destroyed())
                .for_each(|me| storage.visuals.forget(me.entity()));
        }
        if storage.has_entity_data() {
            let inactive = (table.active..table.len()).map(|row| table.row(row));
            inactive.filter(|me| me.is_destroyed()).for_each(|me| storage.forget(me.entity()));
        }
        if index == 0 {
            return table.sweep(status::DESTROYED, slots, |_, _| ());
        }
        visit!(Class C = index, |table: &'v mut Table, slots: &'v mut Slots, storage: &'v mut SceneStorage<G>| -> () {
            let data = &mut C::of_mut(&mut storage.classes).data;
            table.sweep(status::DESTROYED, slots, |a, b| data.swap(a, b));
            data.truncate(table.len());
        });
    }
}

impl<G: Game> SceneStorage<G> {
    /// Whether anything outside the tables is held for any entity.
    fn has_entity_data(&self) -> bool {
        let stores = [
            self.names.owners(),
            self.properties.owners(),
            self.texts.owners(),
            self.playbacks.0.owners(),
        ];
        !(self.signatures.is_empty()
            && self.hierarchy.is_empty()
            && stores.iter().all(|it| it.is_empty()))
    }

    pub(super) fn forget(&mut self, entity: Entity) {
        let Self { components, scene_data, .. } = self;
        for id in scene_data.signatures.ids::<G>(entity) {
            visit!(Component T = id, |components: &'v mut G::Components, entity: Entity| -> () {
                T::of_mut(components).remove(entity);
            });
        }
        scene_data.signatures.clear::<G>(entity);
        scene_data.names.remove(entity);
        scene_data.properties.remove(entity);
        scene_data.texts.remove(entity);
        scene_data.playbacks.0.remove(entity);
        scene_data.hierarchy.forget(entity);
    }
}

/// Starts the class's own animation from its first frame, for entities that show nothing else.
fn begin_animations(table: &Table, spawned: Range<usize>, now: u32) {
    let column = &table.rest.look.shown;
    if let default @ Shown::Sprite(sprite, _) = column.default_value()
        && Shown::sprite(sprite, now) != default
    {
        spawned
            .filter(|row| column.get(*row) == default)
            .for_each(|row| column.set(row, Shown::sprite(sprite, now)));
    }
}
