//! One tick, in order.

use super::{Stage, Tick, World};
use crate::cx::with_hook;
use crate::schema::{Hook, visit};
use crate::{Error, Game, Motion};

/// Commands and interactions may cause more of both. After this many in one go they are a loop.
const MOST_REACTIONS: usize = 100_000;

impl<G: Game> World<G> {
    /// Runs one tick, in this order: `before_update`, commands, the GUI, `click`, timers,
    /// `lazy_think`, `think`, systems, physics, contacts, triggers, `interact` and the commands that
    /// hooks gave, removing the dead, the map's conditions, `after_update`, changes of scene.
    pub fn tick(&mut self) -> Tick {
        if self.controls.paused && self.controls.steps == 0 && !self.stage.is_loading() {
            self.run_queue();
            self.stage.come_to_rest();
        }
        if self.stage.is_loading() {
            return Tick::Loading;
        }
        if self.controls.paused {
            let Some(left) = self.controls.steps.checked_sub(1) else { return Tick::Paused };
            self.controls.steps = left;
        }
        let awake = !self.stage.scene.time.paused;
        let zones = self.stage.shared.zones;
        zones.begin("tick");
        zones.begin("before_update");
        self.stage.begin_tick();
        self.stage.rule(G::before_update);
        zones.next("commands and GUI");
        self.run_queue();
        self.stage.route_input(awake);
        self.stage.react();
        self.stage.turn_events_over(awake);
        if awake {
            self.stage.scene.contents.windows.in_update = true;
            self.stage.update();
            self.stage.scene.contents.windows.in_update = false;
            zones.next("triggers");
            self.stage.fire_triggers();
        }
        zones.next("events");
        self.stage.react();
        zones.next("remove the dead");
        self.stage.remove_dead();
        zones.next("conditions");
        if self.stage.update_conditions() {
            self.stage.react();
            self.stage.remove_dead();
        }
        zones.next("after_update");
        self.stage.rule(G::after_update);
        zones.next("story and scenes");
        self.stage.tell();
        self.stage.scene.contents.windows.end_tick(awake);
        self.stage.input.end_tick();
        self.stage.come_to_rest();
        zones.end();
        zones.end();
        Tick::Ran
    }

    fn run_queue(&mut self) {
        while let Some(command) = self.controls.queue.pop_front() {
            let result = self.interpret(&command);
            self.stage.answer(result);
        }
    }
}

impl<G: Game> Stage<G> {
    fn begin_tick(&mut self) {
        self.scene.time.advance();
        self.scene.camera.begin_tick();
        if G::CONFIG.motion == Motion::Blend {
            for me in self.scene.tables.iter().flat_map(|table| table.rows()) {
                me.table.rest.look.previous.set(me.row, Some(me.position()));
            }
        }
    }

    fn route_input(&mut self, awake: bool) {
        let (scene, shared) = (&mut self.scene, &mut self.shared);
        let windows = &mut scene.contents.windows;
        windows.route(&mut shared.desk, &mut self.input, &scene.time, awake, &shared.content);
    }

    /// Makes the events that were sent readable. Under a pause they wait for the hooks to wake.
    fn turn_events_over(&mut self, awake: bool) {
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
        if !self.scene.contents.tasks.is_empty() {
            self.rule(|cx| cx.run_tasks());
        }
        zones.next("lazy_think");
        G::lazy_think(self);
        zones.next("think");
        G::think(self);
        zones.next("systems");
        G::systems(self);
        zones.next("physics");
        let (scene, delta) = (&mut self.scene.contents, self.scene.time.delta());
        scene.physics.step(&self.scene.tables, &self.shared.slots, &scene.walls, delta);
        self.settle();
        zones.next("contacts");
        G::touch(self);
    }

    fn click(&mut self) {
        let Some(point) = self.input.clicked().map(|at| self.scene.camera.to_world(at)) else {
            return;
        };
        let (sprites, now) = (&self.shared.content.sprites, self.scene.time.milliseconds());
        let hits = with_hook::<G>(&self.scene.tables, Hook::Click).filter_map(|me| {
            let order = super::draw::depth_at(me, point, sprites, now)?;
            Some((order, core::cmp::Reverse(self.shared.slots.age(me.entity())), me.entity()))
        });
        if let Some((.., entity)) = hits.max() {
            self.hook(entity, Hook::Click);
            self.settle();
        }
    }

    /// Runs the interactions and commands that hooks have asked for.
    fn react(&mut self) {
        for _ in 0..MOST_REACTIONS {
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

    /// Leaves the world as it is between ticks: settled, with no dead and no scene left to enter.
    pub(super) fn come_to_rest(&mut self) {
        self.remove_dead();
        self.serve_story_and_scenes();
        if let Some(followed) =
            crate::table::find(&self.scene.tables, &self.shared.slots, self.scene.camera.follow)
                .map(|me| me.position())
        {
            self.scene.camera.position = followed;
        }
    }
}
