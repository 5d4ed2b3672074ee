//! Where the player wants Wren to go: by keys or stick, by a held pointer, or by a click.

use super::ice::{Block, FLOOR_Z};
use super::reach;
use super::villager::Villager;
use crate::{Brush, Cx};
use alloc::vec::Vec;
use miniflow_core::prelude::*;

/// A press of up to so many seconds is a click, and sends her there. A longer one leads her.
const CLICK_SECONDS: f32 = 0.3;
/// Pixels around the feet in which a held pointer means "stand here", so that she does not jitter.
const POINTER_DEAD_ZONE: f32 = 5.0;
/// Pixels within which a corner of a route counts as reached. She covers under two in a tick.
const ARRIVAL_RADIUS: f32 = 2.5;
/// Ticks of being stuck after which she avoids the obstacle, and after which she gives up.
const STUCK_TICKS: (u32, u32) = (8, 60);
/// Slower than this along her route, in pixels a second, she is stuck.
const STUCK_SPEED: f32 = 20.0;
/// Pixels at which she passes someone. Two bodies touch at up to 12.
const AVOID_DISTANCE: f32 = 15.0;
/// A click this many pixels above a door's trigger, or to its side, is on the door.
const DOORWAY: Vec2 = Vec2::new(8.0, 26.0);

#[derive(Clone, Default, Data)]
pub struct Steering {
    /// The points still to walk to, the next one last.
    route: Vec<Vec2>,
    /// What she is on her way to use.
    target: Entity,
    press: Option<Press>,
    /// The mouse was used more lately than the keys.
    uses_pointer: bool,
    blocked: u32,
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
        (self.target, self.press, self.blocked) = (Entity::NONE, None, 0);
    }

    pub fn has_route(&self) -> bool {
        !self.route.is_empty()
    }

    pub fn pointed_at<'a>(&self, cx: &Cx<'a>) -> Option<Me<'a>> {
        let pointer = cx.camera.to_world(cx.input.pointer());
        self.uses_pointer.then(|| reach::under(pointer, cx))?
    }

    pub fn heading(&mut self, me: Me, cx: &Cx) -> Vec2 {
        let keys = cx.input.direction();
        if keys != Vec2::ZERO {
            self.stop();
            self.uses_pointer = false;
            return keys;
        }
        self.uses_pointer |= cx.input.pointer_movement() != Vec2::ZERO;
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
                return if rests { Vec2::ZERO } else { to_pointer.normalize() };
            }
            Some(press) => self.release(press, pointer, me, cx),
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
            self.find_route(door_at(press.point, cx).unwrap_or(press.point), me, cx);
        }
    }

    fn find_route(&mut self, to: Vec2, me: Me, cx: &Cx) -> bool {
        let is_found = cx.space().find_path(me.body(), me.position(), to, &mut self.route);
        self.route.reverse();
        is_found
    }

    fn approach(&mut self, thing: Me, me: Me, cx: &Cx) -> bool {
        reach::is_near(me, thing, cx)
            || reach::use_positions(me, thing, cx).any(|it| self.find_route(it, me, cx))
    }

    fn follow_route(&mut self, me: Me, cx: &Cx) -> Vec2 {
        while self.route.pop_if(|next| next.distance(me.position()) <= ARRIVAL_RADIUS).is_some() {}
        let Some(&next) = self.route.last() else {
            // Whoever she was sent to has walked on.
            if !cx.body(self.target).is_some_and(|thing| self.approach(thing, me, cx)) {
                self.stop();
            }
            return Vec2::ZERO;
        };
        let heading = me.position().direction_to(next);
        let is_moving = me.velocity().dot(heading) > STUCK_SPEED;
        self.blocked = if is_moving { 0 } else { self.blocked + 1 };
        if self.blocked == STUCK_TICKS.0 {
            self.avoid_villager(heading, me, cx);
        } else if self.blocked > STUCK_TICKS.1 {
            self.stop();
        }
        heading
    }

    /// A route goes round walls, but knows nothing of who is standing in it.
    fn avoid_villager(&mut self, heading: Vec2, me: Me, cx: &Cx) {
        let (here, right) = (me.position(), Vec2::new(-heading.y, heading.x) * AVOID_DISTANCE);
        let nearest = cx.nearest::<Villager>(here).map(Me::position);
        let Some(them) = nearest.filter(|them| them.distance(here) < AVOID_DISTANCE) else {
            return;
        };
        while self.route.pop_if(|next| next.distance(them) < AVOID_DISTANCE).is_some() {}
        let nearer = if right.dot(here - them) < 0.0 { -right } else { right };
        let is_clear = |side: &Vec2| cx.space().fits(me.body(), them + *side);
        if let Some(side) =
            [nearer, -nearer].into_iter().find(is_clear).filter(|_| self.has_route())
        {
            self.route.extend([
                them + side + heading * AVOID_DISTANCE * 0.7,
                them + side - heading * AVOID_DISTANCE * 0.7,
            ]);
        }
    }

    /// What she was sent to use, once it is in reach.
    pub fn reached<'a>(&mut self, me: Me, cx: &Cx<'a>) -> Option<Me<'a>> {
        let thing = cx.body(self.target).filter(|thing| reach::is_near(me, *thing, cx))?;
        self.stop();
        Some(thing)
    }

    /// Marks where a click has sent her.
    pub fn draw(&self, brush: &mut Brush) {
        if let Some(&end) = self.route.first().filter(|_| self.target == Entity::NONE) {
            let ring = Paint::outline(Color::WHITE.with_alpha(0.7), 0.75);
            brush.frame.world(FLOOR_Z).circle(end, 3.0, ring);
        }
    }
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
