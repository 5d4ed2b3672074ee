//! The way to where a click has sent Wren.

use super::villager::Villager;
use crate::Cx;
use alloc::vec::Vec;
use miniflow_core::prelude::*;

/// Pixels within which a corner counts as reached. At a run she covers under three in a tick.
const ARRIVAL_RADIUS: f32 = 2.0;
/// Ticks of being stuck after which she avoids the obstacle, and after which she gives up.
const STUCK_TICKS: (u32, u32) = (8, 60);
/// Slower than this along her route, in pixels a second, she is stuck.
const STUCK_SPEED: f32 = 20.0;
/// Pixels at which she passes someone. Two bodies touch at up to 12.
const AVOID_DISTANCE: f32 = 15.0;
/// Pixels that a straightened route keeps from walls, so that it brushes no door.
const CLEARANCE: f32 = 4.0;

#[derive(Clone, Default, Data)]
pub struct Route {
    /// The points still to walk to, the next one last.
    points: Vec<Vec2>,
    stuck_ticks: u32,
}

impl Route {
    pub fn clear(&mut self) {
        self.points.clear();
        self.stuck_ticks = 0;
    }

    pub fn end(&self) -> Option<Vec2> {
        self.points.first().copied()
    }

    /// The pixels still to go.
    pub fn length(&self, from: Vec2) -> f32 {
        let add = |(length, at): (f32, Vec2), next: &Vec2| (length + at.distance(*next), *next);
        self.points.iter().rev().fold((0.0, from), add).0
    }

    /// Returns whether there is a way.
    pub fn find(&mut self, to: Vec2, me: Me, cx: &Cx) -> bool {
        let is_found = cx.space().find_path(me.body(), me.position(), to, &mut self.points);
        self.straighten(me, cx);
        self.points.reverse();
        is_found
    }

    /// A* goes from cell to cell, which zigzags. This leaves out each corner that can be cut.
    fn straighten(&mut self, me: Me, cx: &Cx) {
        let size = me.bounds().grow(CLEARANCE).size();
        let wide = Body::rect(size.x, size.y);
        let (mut from, mut index) = (me.position(), 0);
        while let Some(&[corner, next]) = self.points.get(index..index + 2) {
            if cx.space().cast(wide, from, next, |_| false).is_none() {
                self.points.remove(index);
            } else {
                (from, index) = (corner, index + 1);
            }
        }
    }

    /// Which way to go now. There is none once she has arrived, or given up.
    pub fn follow(&mut self, me: Me, cx: &Cx) -> Option<Vec2> {
        let here = me.position();
        while let Some(point) = self.points.pop_if(|next| next.distance(here) <= ARRIVAL_RADIUS) {
            // A door's trigger is so thin that near is not enough.
            if self.points.is_empty() {
                me.set_position(point);
            }
        }
        let heading = here.direction_to(*self.points.last()?);
        let is_moving = me.velocity().dot(heading) > STUCK_SPEED;
        self.stuck_ticks = if is_moving { 0 } else { self.stuck_ticks + 1 };
        if self.stuck_ticks == STUCK_TICKS.0 {
            self.avoid_villager(heading, me, cx);
        } else if self.stuck_ticks > STUCK_TICKS.1 {
            self.clear();
        }
        Some(heading)
    }

    /// A route goes round walls, but knows nothing of who is standing in it.
    fn avoid_villager(&mut self, heading: Vec2, me: Me, cx: &Cx) {
        let (here, right) = (me.position(), Vec2::new(-heading.y, heading.x) * AVOID_DISTANCE);
        let nearest = cx.nearest::<Villager>(here).map(Me::position);
        let Some(them) = nearest.filter(|them| them.distance(here) < AVOID_DISTANCE) else {
            return;
        };
        while self.points.len() > 1
            && self.points.pop_if(|next| next.distance(them) < AVOID_DISTANCE).is_some()
        {}
        self.points.pop_if(|end| end.distance(them) < AVOID_DISTANCE / 2.0);
        let nearer = if right.dot(here - them) < 0.0 { -right } else { right };
        let is_clear = |side: &Vec2| cx.space().fits(me.body(), them + *side);
        if let Some(side) = [nearer, -nearer].into_iter().find(is_clear)
            && !self.points.is_empty()
        {
            let along = heading * AVOID_DISTANCE * 0.7;
            self.points.extend([them + side + along, them + side - along]);
        }
    }
}
