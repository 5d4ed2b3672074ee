//! Getting past a wall that is only just in the way: a hairline, a step or a corner.

use super::body::Assists;
use super::settings::StepContext;
use super::shape::{Hull, skin};
use super::walls::{Part, Walls};
use miniflow_base::{Vec2, math::max};

/// Pixels. A step this low in a surface is a slip of the hand that drew it, and stops nothing.
pub(super) const HAIRLINE: f32 = 0.25;
/// How far a body must be free to go on for a way around to count, in skins.
const PROBE: f32 = 8.0;

/// A body that has just met a wall.
#[derive(Clone, Copy)]
pub(super) struct Blocked {
    pub(super) hull: Hull,
    pub(super) position: Vec2,
    pub(super) normal: Vec2,
    pub(super) part: Part,
    pub(super) assists: Assists,
    pub(super) is_on_ground: bool,
}

/// The move aside after which a body can go on.
#[derive(Clone, Copy)]
pub(super) enum Bypass {
    /// It is made at once.
    Step(Vec2),
    /// It is made at the body's own speed.
    Corner(Vec2),
}

impl Blocked {
    #[inline]
    pub(super) fn bypass(
        &self,
        walls: &Walls,
        travel: Vec2,
        context: &StepContext,
    ) -> Option<Bypass> {
        let (tangent, up) = (self.normal.perpendicular(), context.up);
        let around = |side, limit| self.clearance(walls, side, -self.normal, limit);
        for side in [tangent, -tangent] {
            // A circle rolls over a hairline. With no surface beside it, it is a corner instead.
            if self.hull.radius == 0.0
                && let Some(height) = around(side, HAIRLINE)
                && walls.cast(self.hull, self.position, side * -HAIRLINE).hit.is_some()
            {
                return Some(Bypass::Step(side * height));
            }
        }
        let Assists { step_height, corner_slide } = self.assists;
        let lift = self.normal.dot(up);
        if step_height > 0.0 && self.is_on_ground && lift >= 0.0 && !context.is_ground(self.normal)
        {
            let ahead = (up * lift - self.normal).normalize();
            let height = self.clearance(walls, up, ahead, step_height + skin(self.position));
            return height.map(|height| Bypass::Step(up * height));
        }
        if corner_slide > 0.0 && (up == Vec2::ZERO || context.is_ground(-self.normal)) {
            // It never goes against the way that it is steered.
            let sides = [tangent, -tangent].into_iter().filter(|side| side.dot(travel) >= 0.0);
            let shifts = sides.filter_map(|side| Some((around(side, corner_slide)?, side)));
            let (distance, side) = shifts.min_by(|a, b| a.0.total_cmp(&b.0))?;
            return Some(Bypass::Corner(side * distance));
        }
        None
    }

    /// How far the body must go to one `side` to be free to go `ahead`, if it can and that is
    /// within the limit.
    #[inline]
    fn clearance(&self, walls: &Walls, side: Vec2, ahead: Vec2, limit: f32) -> Option<f32> {
        /// Parts that may lie beside each other in the face of one ledge.
        const MAX_PARTS: usize = 3;
        let (mut part, mut distance) = (self.part, 0.0);
        for _ in 0..MAX_PARTS {
            distance = max(distance, part.reach(self.position, side) + self.hull.reach(side));
            if distance > limit {
                return None;
            }
            let probe = ahead * (skin(self.position) * PROBE);
            let beyond = walls.cast(self.hull, self.position + side * distance, probe);
            // A slope that goes on from the top of the ledge is no obstacle.
            if beyond.hit.is_none_or(|hit| hit.time >= 0.0 && hit.plane.normal.dot(side) > 0.5) {
                let is_free = walls.cast(self.hull, self.position, side * distance).hit.is_none();
                return (is_free && !beyond.is_embedded).then_some(distance);
            }
            part = beyond.part;
        }
        None
    }
}
