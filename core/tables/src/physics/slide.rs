//! Moving one body among walls.

use super::body::{Footing, Kind};
use super::integrate;
use super::settings::{Rules, Surface};
use super::shape::{Hull, Plane};
use super::walls::Walls;
use crate::table::Me;
use miniflow_base::{
    Entity, Vec2,
    math::{self, max, min},
};

/// Walls that one move may meet. What is left of it after so many is dropped.
const MOST_HITS: usize = 5;
/// How far a body that is in a wall may be moved to get it out, in pixels.
const RESCUE_REACH: f32 = 256.0;
/// How far a walker's ground may fall away in one step besides what its slope explains, in pixels.
const STEP_DOWN: f32 = 0.5;

/// What a body ran into during a step.
#[derive(Clone, Copy, Default)]
pub(super) struct Touches {
    pub(super) struck: Vec2,
    pub(super) footing: Footing,
}

impl Touches {
    #[inline]
    pub(super) fn strike(&mut self, normal: Vec2, rules: &Rules) {
        if self.struck == Vec2::ZERO || !rules.is_ground(normal) {
            self.struck = normal;
        }
    }

    /// Of two grounds it keeps the more level one.
    #[inline]
    pub(super) fn rest_on(&mut self, normal: Vec2, body: Entity, rules: &Rules) {
        if rules.is_ground(normal) && normal.dot(rules.up) > self.footing.normal.dot(rules.up) {
            self.footing = Footing { normal, body };
        }
    }
}

/// A body on its way through one step.
pub(super) struct Slide<'a> {
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
    pub(super) touches: Touches,
    hull: Hull,
    surface: Surface,
    gained: Vec2,
    walker: bool,
    was_on_ground: bool,
    rules: &'a Rules,
}

impl<'a> Slide<'a> {
    pub(super) fn new(me: Me, velocity: Vec2, touches: Touches, rules: &'a Rules) -> Self {
        let body = me.body();
        Self {
            position: me.position(),
            velocity,
            touches,
            hull: me.hull(),
            surface: rules.surface(body.material),
            gained: integrate::gained(me, rules),
            walker: body.collider.walker && body.motion.kind == Kind::Dynamic,
            was_on_ground: me.is_on_ground(),
            rules,
        }
    }

    pub(super) fn run(&mut self, walls: &Walls, mut travel: Vec2) {
        let (start, mut last_normal) = (self.position, Vec2::ZERO);
        for turn in 0..MOST_HITS {
            let cast = walls.cast(self.hull, self.position, travel);
            if cast.buried && turn == 0 {
                let Some(spot) = walls.free_spot(self.hull, start, RESCUE_REACH) else {
                    self.velocity = Vec2::ZERO;
                    return;
                };
                self.position = spot;
                continue;
            }
            let Some(hit) = cast.hit else {
                self.position += travel;
                break;
            };
            if hit.time < 0.0 {
                self.position -= hit.plane.normal * hit.plane.gap;
                continue;
            }
            travel = self.meet(hit.plane, travel, last_normal);
            last_normal = hit.plane.normal;
            if travel == Vec2::ZERO {
                break;
            }
        }
        if self.walker && last_normal != self.rules.up {
            self.keep_to_ground(walls, self.position - start);
        }
    }

    /// Moves up to a wall and answers it. Returns what is left of the move.
    fn meet(&mut self, Plane { normal, gap }: Plane, travel: Vec2, last_normal: Vec2) -> Vec2 {
        let (rules, tangent) = (self.rules, normal.perpendicular());
        let share = min(max(gap, 0.0) / -normal.dot(travel), 1.0);
        self.position += tangent * (tangent.dot(travel) * share) - normal * gap;
        let mut left = travel * (1.0 - share);
        let (speed, gained) = (-normal.dot(self.velocity), -normal.dot(self.gained));
        let rebound = self.surface.rebound(speed, gained, max(gap, 0.0) * rules.rate);
        self.touches.strike(normal, rules);
        if rebound == 0.0 {
            self.touches.rest_on(normal, Entity::NONE, rules);
            if self.walker && rules.is_ground(normal) {
                return self.walk(normal, left);
            }
            let climb = tangent.dot(left) * tangent.dot(rules.up);
            if self.walker && normal.dot(rules.up) > 0.0 && climb > max(left.dot(rules.up), 0.0) {
                self.velocity = rules.up * self.velocity.dot(rules.up);
                left = rules.up * if self.was_on_ground { 0.0 } else { left.dot(rules.up) };
            }
        }
        self.velocity = self.deflect(self.velocity, normal, rebound);
        let left = self.deflect(left, normal, 0.0);
        // Sliding on would lead back into the last wall: the two make a wedge.
        if left.dot(last_normal) < 0.0 && normal.dot(last_normal) < 0.0 {
            if rebound == 0.0 && self.velocity.dot(last_normal) < 0.0 {
                self.velocity = Vec2::ZERO;
            }
            return Vec2::ZERO;
        }
        left
    }

    /// A velocity or move with its part into a wall replaced by `rebound`, less friction.
    fn deflect(&self, vector: Vec2, normal: Vec2, rebound: f32) -> Vec2 {
        let (into, tangent) = (-normal.dot(vector), normal.perpendicular());
        if into <= 0.0 {
            return vector;
        }
        let grip = self.surface.friction * max(into + rebound, 0.0);
        // Adding zero turns -0 into 0, which reads better in a state file.
        tangent * math::move_toward(tangent.dot(vector), 0.0, grip) + normal * rebound + Vec2::ZERO
    }

    /// Treats the ground as level for velocity, and follows it with what is `left` of the move.
    fn walk(&mut self, normal: Vec2, left: Vec2) -> Vec2 {
        let up = self.rules.up;
        self.velocity = self.deflect(self.velocity, up, 0.0);
        let left = self.deflect(left, up, 0.0);
        left - up * (left.dot(normal) / up.dot(normal))
    }

    fn keep_to_ground(&mut self, walls: &Walls, moved: Vec2) {
        let (rules, footing) = (self.rules, self.touches.footing);
        let has_ground = self.was_on_ground || footing.normal != Vec2::ZERO;
        if !has_ground || footing.body != Entity::NONE || self.velocity.dot(rules.up) > 0.0 {
            return;
        }
        let steepness = math::sqrt(max(1.0 - rules.level * rules.level, 0.0)) / rules.level;
        let drop = moved.cross(rules.up).abs() * steepness + STEP_DOWN;
        let below = walls.cast(self.hull, self.position, rules.up * -drop).hit;
        if let Some(Plane { normal, gap }) = below.map(|hit| hit.plane)
            && rules.is_ground(normal)
        {
            self.position -= rules.up * (gap / normal.dot(rules.up));
            self.velocity -= rules.up * self.velocity.dot(rules.up);
            self.touches.strike(normal, rules);
            self.touches.footing = Footing { normal, body: Entity::NONE };
        }
    }
}
