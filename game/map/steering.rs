//! Where the player wants Wren to go: by keys or stick, by a held pointer, or by a click.

use super::ice::{Block, FLOOR};
use super::reach;
use super::villager::Villager;
use crate::{Brush, Cx};
use alloc::vec::Vec;
use miniflow_core::prelude::*;

/// A press of up to so many seconds is a click, and sends her there. A longer one leads her.
const CLICK: f32 = 0.3;
/// Pixels around the feet in which a held pointer means "stand here", so that she does not jitter.
const POINTER_REST: f32 = 5.0;
/// Pixels within which a corner of a route counts as reached. She covers under two in a tick.
const ARRIVAL: f32 = 2.5;
/// Ticks of getting nowhere after which she steps round what is in the way, and gives up.
const PATIENCE: (u32, u32) = (8, 60);
/// Slower than this along her route, in pixels a second, she is getting nowhere.
const CRAWL: f32 = 20.0;
/// Pixels at which she passes someone. Two bodies touch at up to 12.
const BERTH: f32 = 15.0;
/// A click this many pixels above a door's trigger, or to its side, is on the door.
const DOORWAY: Vec2 = Vec2::new(8.0, 26.0);

#[derive(Clone, Default, Data)]
pub struct Steering {
    /// The points still to walk to, the next one last.
    route: Vec<Vec2>,
    /// What she is on her way to use.
    errand: Entity,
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
        (self.errand, self.press, self.blocked) = (Entity::NONE, None, 0);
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
                let waits = press.thing != Entity::NONE && press.seconds <= CLICK;
                let to_pointer = pointer - me.position();
                let rests = waits || to_pointer.length() <= POINTER_REST;
                return if rests { Vec2::ZERO } else { to_pointer.normalize() };
            }
            Some(press) => self.release(press, pointer, me, cx),
            None => {}
        }
        self.follow_route(me, cx)
    }

    fn release(&mut self, press: Press, pointer: Vec2, me: Me, cx: &Cx) {
        let is_click = press.seconds <= CLICK;
        let is_still_on = |it: &Me| reach::under(pointer, cx).map(Me::entity) == Some(it.entity());
        if let Some(thing) = cx.body(press.thing).filter(|it| is_click || is_still_on(it)) {
            self.approach(thing, me, cx);
            // The side that a block is pushed from is for the player to choose.
            if !cx.is::<Block>(thing) || reach::is_near(me, thing, cx) {
                self.errand = thing.entity();
            }
        } else if is_click {
            self.plan(door_at(press.point, cx).unwrap_or(press.point), me, cx);
        }
    }

    fn plan(&mut self, to: Vec2, me: Me, cx: &Cx) -> bool {
        let is_found = cx.space().find_path(me.body(), me.position(), to, &mut self.route);
        self.route.reverse();
        is_found
    }

    fn approach(&mut self, thing: Me, me: Me, cx: &Cx) -> bool {
        reach::is_near(me, thing, cx)
            || reach::stands(me, thing, cx).any(|it| self.plan(it, me, cx))
    }

    fn follow_route(&mut self, me: Me, cx: &Cx) -> Vec2 {
        while self.route.pop_if(|next| next.distance(me.position()) <= ARRIVAL).is_some() {}
        let Some(&next) = self.route.last() else {
            // Whoever she was sent to has walked on.
            if !cx.body(self.errand).is_some_and(|thing| self.approach(thing, me, cx)) {
                self.stop();
            }
            return Vec2::ZERO;
        };
        let heading = me.position().direction_to(next);
        let is_moving = me.velocity().dot(heading) > CRAWL;
        self.blocked = if is_moving { 0 } else { self.blocked + 1 };
        if self.blocked == PATIENCE.0 {
            self.step_round(heading, me, cx);
        } else if self.blocked > PATIENCE.1 {
            self.stop();
        }
        heading
    }

    /// A route goes round walls, but knows nothing of who is standing in it.
    fn step_round(&mut self, heading: Vec2, me: Me, cx: &Cx) {
        let (here, right) = (me.position(), Vec2::new(-heading.y, heading.x) * BERTH);
        let nearest = cx.nearest::<Villager>(here).map(Me::position);
        let Some(them) = nearest.filter(|them| them.distance(here) < BERTH) else { return };
        while self.route.pop_if(|next| next.distance(them) < BERTH).is_some() {}
        let nearer = if right.dot(here - them) < 0.0 { -right } else { right };
        let is_clear = |side: &Vec2| cx.space().fits(me.body(), them + *side);
        if let Some(side) =
            [nearer, -nearer].into_iter().find(is_clear).filter(|_| self.has_route())
        {
            self.route
                .extend([them + side + heading * BERTH * 0.7, them + side - heading * BERTH * 0.7]);
        }
    }

    /// What she was sent to use, once it is in reach.
    pub fn reached<'a>(&mut self, me: Me, cx: &Cx<'a>) -> Option<Me<'a>> {
        let thing = cx.body(self.errand).filter(|thing| reach::is_near(me, *thing, cx))?;
        self.stop();
        Some(thing)
    }

    /// Marks where a click has sent her.
    pub fn draw(&self, brush: &mut Brush) {
        if let Some(&end) = self.route.first().filter(|_| self.errand == Entity::NONE) {
            let ring = Paint::outline(Color::WHITE.with_alpha(0.7), 0.75);
            brush.frame.world(FLOOR).circle(end, 3.0, ring);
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
