//! Moving one body among walls.

use super::body::{Assists, GroundContact, Kind};
use super::integrate;
use super::ledge::{Blocked, Bypass};
use super::settings::{StepContext, Surface};
use super::shape::{Hull, Plane};
use super::walls::{Part, Walls};
use crate::table::Me;
use miniflow_base::{
    Entity, Vec2,
    math::{self, max, min},
};

/// Walls that one move may meet. What is left of it after so many is dropped.
const MAX_HITS: usize = 5;
/// How far a body that is in a wall may be moved to get it out, in pixels.
const MAX_DEPENETRATION: f32 = 256.0;
/// How far a walker's ground may fall away in one step besides what its slope explains, in pixels.
const STEP_DOWN: f32 = 0.5;

/// What a body ran into during a step.
#[derive(Clone, Copy, Default)]
pub(super) struct SurfaceHits {
    pub(super) wall_normal: Vec2,
    pub(super) ground: GroundContact,
}

impl SurfaceHits {
    #[inline]
    pub(super) fn record_wall(&mut self, normal: Vec2, context: &StepContext) {
        if self.wall_normal == Vec2::ZERO || !context.is_ground(normal) {
            self.wall_normal = normal;
        }
    }

    /// Of two grounds it keeps the more level one.
    #[inline]
    pub(super) fn record_ground(&mut self, normal: Vec2, body: Entity, context: &StepContext) {
        if context.is_ground(normal) && normal.dot(context.up) > self.ground.normal.dot(context.up)
        {
            self.ground = GroundContact { normal, body };
        }
    }
}

/// A body on its way through one step.
pub(super) struct Slide<'a> {
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
    pub(super) hits: SurfaceHits,
    hull: Hull,
    surface: Surface,
    velocity_gain: Vec2,
    walker: bool,
    assists: Assists,
    was_on_ground: bool,
    context: &'a StepContext,
}

impl<'a> Slide<'a> {
    pub(super) fn new(me: Me, velocity: Vec2, hits: SurfaceHits, context: &'a StepContext) -> Self {
        let body = me.body();
        Self {
            position: me.position(),
            velocity,
            hits,
            hull: me.hull(),
            surface: context.surface(body.material),
            velocity_gain: integrate::velocity_gain(me, context),
            walker: body.collider.walker && body.motion.kind == Kind::Dynamic,
            assists: body.motion.assists.0,
            was_on_ground: me.is_on_ground(),
            context,
        }
    }

    pub(super) fn run(&mut self, walls: &Walls, mut travel: Vec2) {
        let (start, mut last_normal) = (self.position, Vec2::ZERO);
        for iteration in 0..MAX_HITS {
            let cast = walls.cast(self.hull, self.position, travel);
            if cast.is_embedded && iteration == 0 {
                let Some(spot) = walls.free_spot(self.hull, start, MAX_DEPENETRATION) else {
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
            if let Some(left) = self.go_around(walls, hit.plane, cast.part, travel) {
                travel = left;
            } else {
                travel = self.resolve_hit(hit.plane, travel, last_normal);
                last_normal = hit.plane.normal;
            }
            if travel == Vec2::ZERO {
                break;
            }
        }
        if self.walker && last_normal != self.context.up {
            self.snap_to_ground(walls, self.position - start);
        }
    }

    /// Moves up to a wall and past it, if it is only just in the way. Returns what is left of the
    /// move.
    fn go_around(&mut self, walls: &Walls, plane: Plane, part: Part, travel: Vec2) -> Option<Vec2> {
        let Self { hull, assists, was_on_ground, .. } = *self;
        let Plane { normal, gap } = plane;
        let fraction = min(max(gap, 0.0) / -normal.dot(travel), 1.0);
        let (position, left) = (self.position + travel * fraction, travel * (1.0 - fraction));
        let is_on_ground = was_on_ground && self.velocity.dot(self.context.up) <= 0.0;
        let blocked = Blocked { hull, position, normal, part, assists, is_on_ground };
        let (shift, left) = match blocked.bypass(walls, travel, self.context)? {
            Bypass::Step(shift) => (shift, left),
            Bypass::Corner(shift) => {
                let spare = max(left.length() - shift.length(), 0.0);
                (shift.clamp_length(left.length()), left.clamp_length(spare))
            }
        };
        self.position = position + shift;
        Some(left)
    }

    /// Moves up to a wall, and bounces or slides. Returns what is left of the move.
    fn resolve_hit(
        &mut self,
        Plane { normal, gap }: Plane,
        travel: Vec2,
        last_normal: Vec2,
    ) -> Vec2 {
        let (context, tangent) = (self.context, normal.perpendicular());
        let fraction = min(max(gap, 0.0) / -normal.dot(travel), 1.0);
        self.position += tangent * (tangent.dot(travel) * fraction) - normal * gap;
        let mut left = travel * (1.0 - fraction);
        let (speed, velocity_gain) = (-normal.dot(self.velocity), -normal.dot(self.velocity_gain));
        let rebound =
            self.surface.rebound(speed, velocity_gain, max(gap, 0.0) * context.inverse_dt);
        self.hits.record_wall(normal, context);
        if rebound == 0.0 {
            self.hits.record_ground(normal, Entity::NONE, context);
            if self.walker && context.is_ground(normal) {
                return self.walk(normal, left);
            }
            let climb = tangent.dot(left) * tangent.dot(context.up);
            if self.walker && normal.dot(context.up) > 0.0 && climb > max(left.dot(context.up), 0.0)
            {
                self.velocity = context.up * self.velocity.dot(context.up);
                left = context.up * if self.was_on_ground { 0.0 } else { left.dot(context.up) };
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
        let max_friction = self.surface.friction * max(into + rebound, 0.0);
        // Adding zero turns -0 into 0, which reads better in a state file.
        tangent * math::move_toward(tangent.dot(vector), 0.0, max_friction)
            + normal * rebound
            + Vec2::ZERO
    }

    /// Treats the ground as level for velocity, and follows it with what is `left` of the move.
    fn walk(&mut self, normal: Vec2, left: Vec2) -> Vec2 {
        let up = self.context.up;
        self.velocity = self.deflect(self.velocity, up, 0.0);
        let left = self.deflect(left, up, 0.0);
        left - up * (left.dot(normal) / up.dot(normal))
    }

    fn snap_to_ground(&mut self, walls: &Walls, moved: Vec2) {
        let (context, ground) = (self.context, self.hits.ground);
        let has_ground = self.was_on_ground || ground.normal != Vec2::ZERO;
        if !has_ground || ground.body != Entity::NONE || self.velocity.dot(context.up) > 0.0 {
            return;
        }
        let steepness =
            math::sqrt(max(1.0 - context.min_ground_cosine * context.min_ground_cosine, 0.0))
                / context.min_ground_cosine;
        let drop = moved.cross(context.up).abs() * steepness + STEP_DOWN + self.assists.step_height;
        let below = walls.cast(self.hull, self.position, context.up * -drop).hit;
        if let Some(Plane { normal, gap }) = below.map(|hit| hit.plane)
            && context.is_ground(normal)
        {
            self.position -= context.up * (gap / normal.dot(context.up));
            self.velocity -= context.up * self.velocity.dot(context.up);
            self.hits.record_wall(normal, context);
            self.hits.ground = GroundContact { normal, body: Entity::NONE };
        }
    }
}
