//! Where the player wants Wren to go: by keys or stick, by a held pointer, or by a click.

use super::ice::{Block, FLOOR_Z};
use super::route::Route;
use super::villager::Villager;
use super::{reach, scenery};
use crate::{Brush, Cx};
use miniflow_core::prelude::*;

/// A press of up to so many seconds is a click, and sends her there. A longer one leads her.
const CLICK_SECONDS: f32 = 0.3;
/// Pixels around the feet in which a held pointer means "stand here", so that she does not jitter.
const POINTER_DEAD_ZONE: f32 = 5.0;
/// She runs to a pointer or a click that is more pixels away than this.
const RUN_DISTANCE: f32 = 72.0;
/// A click this many pixels above a door's trigger, or to its side, is on the door.
const DOORWAY: Vec2 = Vec2::new(8.0, 26.0);
/// A click high on a room's wall is taken as this many pixels lower, at its foot.
const WALL_HEIGHT: f32 = 32.0;
/// Pixels that she goes out of her way to face the front of a thing, or not to stand behind someone.
const DETOUR: f32 = 32.0;
/// The same, to talk across a counter. It is too few to bring her out from right behind one.
const COUNTER_DETOUR: f32 = 96.0;
/// How often she sets out anew after someone who has walked on.
const MAX_RETRIES: u32 = 3;

#[derive(Clone, Default, Data)]
pub struct Steering {
    route: Route,
    /// What she is on her way to use.
    target: Entity,
    retries: u32,
    press: Option<Press>,
    /// The pointer has moved since the last key or click. A finger that has lifted points at nothing.
    is_pointing: bool,
    /// The pointer or the click is far enough to run to.
    is_far: bool,
}

#[derive(Clone, Copy, Default, Data)]
struct Press {
    point: Vec2,
    thing: Entity,
    seconds: f32,
}

impl Steering {
    pub fn stop(&mut self) {
        self.route.clear();
        self.target = Entity::NONE;
        self.retries = 0;
        self.press = None;
        self.is_far = false;
    }

    pub fn has_route(&self) -> bool {
        self.route.end().is_some()
    }

    /// With the option always to run, the button walks instead.
    pub fn is_running(&self, cx: &Cx) -> bool {
        self.is_far || cx.input.held("run") != cx.state.options.always_run
    }

    pub fn pointed_at<'a>(&self, cx: &Cx<'a>) -> Option<Me<'a>> {
        let pointer = cx.camera.to_world(cx.input.pointer());
        self.is_pointing.then(|| reach::under(pointer, cx))?
    }

    pub fn heading(&mut self, me: Me, cx: &Cx) -> Vec2 {
        let keys = cx.input.direction();
        if keys != Vec2::ZERO {
            self.stop();
            self.is_pointing = false;
            return keys;
        }
        self.is_pointing |= cx.input.pointer_movement() != Vec2::ZERO;
        if let Some(point) = cx.input.clicked().map(|at| cx.camera.to_world(at)) {
            self.stop();
            let thing = reach::under(point, cx).map_or(Entity::NONE, Me::entity);
            self.press = Some(Press { point, thing, seconds: 0.0 });
        }
        let pointer = cx.camera.to_world(cx.input.pointer());
        match self.press.take() {
            Some(press) if cx.input.is_down("click") => {
                self.press = Some(Press { seconds: press.seconds + cx.time.delta(), ..press });
                let waits = press.thing != Entity::NONE && press.seconds <= CLICK_SECONDS;
                let to_pointer = pointer - me.position();
                let rests = waits || to_pointer.length() <= POINTER_DEAD_ZONE;
                self.is_far = to_pointer.length() > RUN_DISTANCE;
                return if rests { Vec2::ZERO } else { to_pointer.normalize() };
            }
            Some(press) => {
                self.release(press, pointer, me, cx);
                self.is_pointing = false;
                self.is_far = self.route.length(me.position()) > RUN_DISTANCE;
            }
            None => {}
        }
        self.follow_route(me, cx)
    }

    fn release(&mut self, press: Press, pointer: Vec2, me: Me, cx: &Cx) {
        let is_click = press.seconds <= CLICK_SECONDS;
        let is_still_on = |it: &Me| reach::under(pointer, cx).map(Me::entity) == Some(it.entity());
        if let Some(thing) = cx.body(press.thing).filter(|it| is_click || is_still_on(it)) {
            self.approach(thing, me, cx);
            // The side that a block is pushed from is for the player to choose.
            if !cx.is::<Block>(thing) || reach::is_near(me, thing, cx) {
                self.target = thing.entity();
            }
        } else if is_click {
            let to = destination(press.point, cx);
            _ = self.route.find(to, me, cx)
                || self.route.find(to + Vec2::DOWN * WALL_HEIGHT, me, cx);
        }
    }

    /// Sets out for the best side of a thing, unless she is at one.
    fn approach(&mut self, thing: Me, me: Me, cx: &Cx) {
        if reach::is_beside(me, thing, cx) {
            return;
        }
        let has_counter = reach::is_behind_counter(thing, cx);
        let costs = reach::use_positions(me, thing, cx).filter_map(|(side, position)| {
            let detour = match () {
                () if side == Vec2::DOWN || cx.is::<Block>(thing) => 0.0,
                () if has_counter => COUNTER_DETOUR,
                () if cx.is::<Villager>(thing) && side != Vec2::UP => 0.0,
                () => DETOUR,
            };
            let is_found = self.route.find(position, me, cx);
            is_found.then(|| (self.route.length(me.position()) + detour, position))
        });
        if let Some((_, best)) = costs.min_by(|a, b| a.0.total_cmp(&b.0)) {
            self.route.find(best, me, cx);
        }
    }

    /// Momentum would swing her wide of corners and past the end, so on a route she has none.
    fn follow_route(&mut self, me: Me, cx: &Cx) -> Vec2 {
        let was_under_way = self.has_route();
        let heading = self.route.follow(me, cx).unwrap_or_default();
        if was_under_way {
            me.set_velocity(heading * me.velocity().length());
        }
        heading
    }

    /// What she was sent to use, once she stands at it.
    pub fn reached<'a>(&mut self, me: Me, cx: &Cx<'a>) -> Option<Me<'a>> {
        let thing = cx.body(self.target).filter(|_| !self.has_route())?;
        if self.retries < MAX_RETRIES {
            self.retries += 1;
            self.approach(thing, me, cx);
        }
        if self.has_route() {
            return None;
        }
        self.stop();
        reach::is_near(me, thing, cx).then_some(thing)
    }

    /// Marks where a click has sent her.
    pub fn draw(&self, brush: &mut Brush) {
        if let Some(end) = self.route.end().filter(|_| self.target == Entity::NONE) {
            let ring = Paint::outline(Color::WHITE.with_alpha(0.7), 0.75);
            brush.frame.world(FLOOR_Z).circle(end, 3.0, ring);
        }
    }
}

/// Where a click that is on nothing to use sends her.
pub fn destination(point: Vec2, cx: &Cx) -> Vec2 {
    door_at(point, cx).unwrap_or_else(|| scenery::visible_spot(point, cx))
}

/// The middle of the trigger whose doorway is drawn at a point.
fn door_at(point: Vec2, cx: &Cx) -> Option<Vec2> {
    let level = cx.level()?;
    let triggers = level.objects().filter(|(_, object)| object.class == "Trigger");
    let mut doors = triggers.map(|(layer, object)| level.object_bounds(layer, object));
    let is_hit =
        |door: &Bounds| Bounds::new(door.min - DOORWAY, door.grow(DOORWAY.x).max).contains(point);
    doors.find(is_hit).map(Bounds::center)
}
