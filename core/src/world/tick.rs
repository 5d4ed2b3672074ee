//! One tick, in order.

use super::{Simulation, Tick, World};
use crate::cx::with_hook;
use crate::frame::Camera;
use crate::schema::{Hook, layer_warning, visit};
use crate::time::Flow;
use crate::{Error, Game, Motion};

/// Commands and interactions may cause more of both. After this many in one go they are a loop.
const MAX_REACTIONS: usize = 100_000;

impl<G: Game> World<G> {
    /// Runs one tick, in this order: `before_update`, commands, the GUI, `click`, timers,
    /// `lazy_think`, `think`, systems, physics, contacts, triggers, `interact` and the commands that
    /// hooks gave, removing the dead, the map's conditions, `after_update`, changes of scene.
    pub fn tick(&mut self) -> Tick {
        if self.controls.paused && self.controls.steps == 0 && !self.sim.is_loading() {
            self.run_queue();
            self.sim.apply_deferred();
        }
        if self.sim.is_loading() {
            return Tick::Loading;
        }
        if self.controls.paused {
            let Some(left) = self.controls.steps.checked_sub(1) else { return Tick::Paused };
            self.controls.steps = left;
        }
        let flow = self.sim.scene.time.next_flow();
        let awake = flow == Flow::Running;
        let zones = self.sim.shared.zones;
        zones.begin("tick");
        zones.begin("before_update");
        self.sim.begin_tick();
        self.sim.game_hook("before_update", G::before_update);
        zones.next("commands and GUI");
        self.run_queue();
        self.sim.route_input(awake);
        self.sim.run_pending_commands();
        self.sim.swap_event_queues(awake);
        if awake {
            self.sim.scene.storage.windows.in_update = true;
            self.sim.input.begin_update();
            self.sim.update();
            self.sim.input.end_update();
            self.sim.scene.storage.windows.in_update = false;
            zones.next("triggers");
            self.sim.fire_triggers();
        }
        zones.next("events");
        self.sim.run_pending_commands();
        zones.next("remove the dead");
        self.sim.remove_destroyed();
        zones.next("conditions");
        if self.sim.update_conditions() {
            self.sim.run_pending_commands();
            self.sim.remove_destroyed();
        }
        zones.next("after_update");
        self.sim.game_hook("after_update", G::after_update);
        zones.next("story and scenes");
        self.sim.update_dialogue();
        self.sim.scene.storage.windows.end_tick(awake);
        if flow == Flow::HitStop {
            self.sim.input.hold_over();
        }
        self.sim.input.end_tick();
        self.sim.move_cameras(self.sim.scene.time.delta());
        self.sim.apply_deferred();
        zones.end();
        zones.end();
        Tick::Ran
    }

    fn run_queue(&mut self) {
        while let Some(command) = self.controls.queue.pop_front() {
            let result = self.interpret(&command);
            self.sim.answer(result);
        }
    }
}

impl<G: Game> Simulation<G> {
    fn begin_tick(&mut self) {
        self.scene.time.advance();
        if !self.scene.storage.playbacks.0.owners().is_empty() {
            self.cx().advance_playbacks();
        }
        self.scene.camera.begin_tick();
        self.scene.storage.cameras.iter_mut().for_each(Camera::begin_tick);
        if G::CONFIG.motion == Motion::Blend {
            for me in self.scene.tables.iter().flat_map(|table| table.rows()) {
                me.table.rest.look.previous.set(me.row, Some(me.position()));
            }
        }
    }

    fn route_input(&mut self, awake: bool) {
        let (scene, shared) = (&mut self.scene, &mut self.shared);
        let windows = &mut scene.storage.windows;
        let (gui, drag_scrolling) = (&mut shared.gui, G::CONFIG.drag_scrolling);
        windows.route(gui, &mut self.input, &scene.time, awake, &shared.content, drag_scrolling);
    }

    /// Makes the events that were sent readable. Under a pause they wait until it ends.
    fn swap_event_queues(&mut self, awake: bool) {
        for id in 0..G::EVENTS.len() {
            let inbox = &mut self.inbox;
            visit!(Event T = id, |inbox: &'v mut G::Events| -> () { T::of_mut(inbox).clear() });
        }
        if awake {
            core::mem::swap(&mut self.inbox, &mut self.shared.outbox);
        }
    }

    fn update(&mut self) {
        let zones = self.shared.zones;
        self.click();
        zones.next("timers");
        if !self.scene.storage.tasks.is_empty() {
            self.cx().run_tasks();
            self.settle();
        }
        zones.next("lazy_think");
        G::lazy_think(self);
        zones.next("think");
        G::think(self);
        zones.next("systems");
        G::systems(self);
        zones.next("physics");
        self.list_paired_components();
        self.begin_named("physics", "");
        let (scene, delta) = (&mut self.scene.storage, self.scene.time.delta());
        scene.physics.step(&self.scene.tables, &self.shared.slots, &scene.walls, delta);
        self.end_cause();
        self.settle();
        zones.next("contacts");
        G::touch(self);
    }

    fn click(&mut self) {
        let Some(point) = self.input.clicked().map(|at| self.scene.point_under(at)) else {
            return;
        };
        let (sprites, now) = (&self.shared.content.sprites, self.scene.time.milliseconds());
        let hits = with_hook::<G>(&self.scene.tables, Hook::Click).filter_map(|me| {
            let order = super::lister::depth_at(me, point, sprites, now)?;
            Some((order, core::cmp::Reverse(self.shared.slots.age(me.entity())), me.entity()))
        });
        if let Some((.., entity)) = hits.max() {
            self.hook(entity, Hook::Click);
            self.settle();
        }
    }

    /// Runs the interactions and commands that hooks have asked for.
    fn run_pending_commands(&mut self) {
        for _ in 0..MAX_REACTIONS {
            if let Some((target, user)) = self.shared.pending.interactions.pop_front() {
                if self.cx().body(target).is_some_and(|me| me.is_in_play()) {
                    self.shared.user = user;
                    self.hook(target, Hook::Interact);
                    self.settle();
                }
            } else if let Some(command) = self.shared.pending.commands.pop_front() {
                let result = self.interpret(&command);
                self.answer(result);
            } else {
                return;
            }
        }
        self.shared.pending.interactions.clear();
        self.shared.pending.commands.clear();
        self.shared
            .warn(Error::new("commands or interactions cause each other without end; stopped"));
    }

    /// Leaves the world as it is between ticks: settled, with no destroyed entities and no scene
    /// left to enter.
    pub(super) fn apply_deferred(&mut self) {
        self.remove_destroyed();
        self.report_mistakes();
        self.update_story_and_scenes();
        self.move_cameras(0.0);
        if !self.scene.storage.emitters.0.is_empty() {
            self.cx().update_emitters();
        }
    }

    /// Has each camera keep up with its entity, after a tick of so many seconds or with 0 between two.
    fn move_cameras(&mut self, dt: f32) {
        let scene = &mut self.scene;
        for camera in [&mut scene.camera].into_iter().chain(&mut scene.storage.cameras) {
            if let Some(followed) =
                crate::table::find(&scene.tables, &self.shared.slots, camera.follow)
            {
                camera.keep_up(followed.position(), dt);
            }
        }
    }

    /// Warns of the wrong calls that were made where there is no `Cx` to warn through.
    fn report_mistakes(&mut self) {
        for mistake in self.scene.storage.walls.take_mistakes() {
            self.shared.warn(mistake);
        }
        for table in self.scene.tables.iter().filter(|table| table.rest.gained_layer.take()) {
            layer_warning::<G>(table.index()).into_iter().for_each(|it| self.shared.warn(it));
        }
    }
}
