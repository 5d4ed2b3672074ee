//! A contact constraint, and what one solver pass does to it.
//!
//! Impulses are stored over the pair's effective mass, so they are changes of relative velocity.

use super::settings::StepContext;
use core::array::from_fn;
use miniflow_base::{
    Vec2,
    math::{
        max,
        simd::{F32x4, Lanes},
    },
};

/// Overlap that is left alone, in pixels, so that bodies at rest are not moved by rounding.
pub(super) const LINEAR_SLOP: f32 = 0.01;
/// The most overlap that one step removes, in pixels, so that bodies put on each other part gently.
const MAX_CORRECTION: f32 = 4.0;

/// The part of a contact that each pass reads.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Constraint {
    pub(super) nodes: [u32; 2],
    /// Toward the first node.
    pub(super) normal: Vec2,
    /// Each body's inverse mass over the sum of both.
    pub(super) mass_ratios: [f32; 2],
    /// The lowest separating speed. It is negative while they have a gap.
    pub(super) min_speed: f32,
    pub(super) friction: f32,
    /// Accumulated over the passes of a step.
    pub(super) normal_impulse: f32,
    pub(super) tangent_impulse: f32,
}

/// What an impulse does to a constraint, or to four. Each pair is x and y, or normal and tangent.
struct Impulse<T> {
    accumulated: [T; 2],
    delta: [T; 2],
    /// To the speed of the first node against the second.
    change: [T; 2],
}

impl<T: Lanes> Impulse<T> {
    #[inline(always)]
    fn new([x, y]: [T; 2], [min_speed, friction]: [T; 2], old: [T; 2], relative: [T; 2]) -> Self {
        let normal_impulse =
            (old[0] + min_speed - (relative[0] * x + relative[1] * y)).lane_max(T::zero());
        let max_friction = normal_impulse * friction;
        let tangent_impulse = (old[1] - (relative[1] * x - relative[0] * y))
            .lane_max(-max_friction)
            .lane_min(max_friction);
        let delta = [normal_impulse - old[0], tangent_impulse - old[1]];
        let change = [x * delta[0] - y * delta[1], y * delta[0] + x * delta[1]];
        Self { accumulated: [normal_impulse, tangent_impulse], delta, change }
    }
}

/// Adding a zero changes nothing else. Where it can be left out, the next constraint need not wait
/// for it.
#[inline(always)]
fn has_negative_zero(vector: Vec2) -> bool {
    const NEGATIVE_ZERO: u32 = 1 << 31;
    (vector.x.to_bits() == NEGATIVE_ZERO) | (vector.y.to_bits() == NEGATIVE_ZERO)
}

impl Constraint {
    #[inline(always)]
    pub(super) fn relative(&self, vectors: &[Vec2]) -> Vec2 {
        vectors[self.nodes[0] as usize] - vectors[self.nodes[1] as usize]
    }

    #[inline(always)]
    pub(super) fn apply(&self, change: Vec2, vectors: &mut [Vec2]) {
        vectors[self.nodes[0] as usize] += change * self.mass_ratios[0];
        vectors[self.nodes[1] as usize] -= change * self.mass_ratios[1];
    }

    /// Updates the accumulated impulses, and returns the change of relative velocity.
    #[inline(always)]
    fn update_impulses(&mut self, velocities: &[Vec2]) -> Vec2 {
        let Self { normal, min_speed, friction, normal_impulse, tangent_impulse, .. } = *self;
        let Vec2 { x, y } = self.relative(velocities);
        let impulse = Impulse::new(
            [normal.x, normal.y],
            [min_speed, friction],
            [normal_impulse, tangent_impulse],
            [x, y],
        );
        [self.normal_impulse, self.tangent_impulse] = impulse.accumulated;
        impulse.change.into()
    }

    #[inline(always)]
    pub(super) fn solve(&mut self, velocities: &mut [Vec2]) {
        let change = self.update_impulses(velocities);
        self.apply(change, velocities);
    }

    /// Solves it as if only one side could move. Returns whether the other presses on that one.
    #[inline(always)]
    pub(super) fn solve_one_sided(&self, side: usize, velocities: &mut [Vec2]) -> bool {
        let mut rigid = Self {
            normal_impulse: self.normal_impulse * self.mass_ratios[side],
            tangent_impulse: self.tangent_impulse * self.mass_ratios[side],
            ..self.moving_only(side)
        };
        let change = rigid.update_impulses(velocities);
        if has_negative_zero(velocities[self.nodes[1 - side] as usize]) {
            rigid.apply(change, velocities);
        } else {
            velocities[self.nodes[side] as usize] += change * [1.0, -1.0][side];
        }
        rigid.normal_impulse > 0.0
    }

    /// Returns the overlap that it removed.
    #[inline(always)]
    pub(super) fn separate(&self, gap: f32, travels: &mut [Vec2]) -> f32 {
        let [a, b] = self.nodes.map(|node| travels[node as usize]);
        let gap = max(gap, -MAX_CORRECTION) + (a - b).dot(self.normal);
        let depth = max(-gap - LINEAR_SLOP, 0.0);
        if depth > 0.0 || has_negative_zero(a) || has_negative_zero(b) {
            self.apply(self.normal * depth, travels);
        }
        depth
    }

    /// Which of its two nodes is on top.
    #[inline(always)]
    pub(super) fn upper(&self, context: &StepContext) -> usize {
        usize::from(self.normal.dot(context.up) < 0.0)
    }

    #[inline(always)]
    pub(super) fn moving_only(&self, side: usize) -> Self {
        Self { mass_ratios: [1.0 - side as f32, side as f32], ..*self }
    }

    #[inline(always)]
    pub(super) fn can_act(&self) -> bool {
        self.mass_ratios[0] + self.mass_ratios[1] > 0.0
    }
}

/// Four constraints that move no node in common, some of which may be the same constraint.
#[derive(Clone, Copy)]
pub(super) struct WideConstraint {
    /// The first node of each, and the second.
    pub(super) nodes: [[u32; 4]; 2],
    normal: [F32x4; 2],
    mass_ratios: [F32x4; 2],
    /// The lowest separating speed, and the friction.
    limits: [F32x4; 2],
    impulses: [F32x4; 2],
}

impl WideConstraint {
    #[inline(always)]
    pub(super) fn load(constraints: &[Constraint], group: [u32; 4]) -> Self {
        let own: [&Constraint; 4] = from_fn(|lane| &constraints[group[lane] as usize]);
        let [x, y, ratio_a, ratio_b] = F32x4::transpose(
            own.map(|it| [it.normal.x, it.normal.y, it.mass_ratios[0], it.mass_ratios[1]]),
        );
        let [min_speed, friction, normal_impulse, tangent_impulse] = F32x4::transpose(
            own.map(|it| [it.min_speed, it.friction, it.normal_impulse, it.tangent_impulse]),
        );
        Self {
            nodes: from_fn(|side| from_fn(|lane| own[lane].nodes[side])),
            normal: [x, y],
            mass_ratios: [ratio_a, ratio_b],
            limits: [min_speed, friction],
            impulses: [normal_impulse, tangent_impulse],
        }
    }

    /// Gives the constraints that it was loaded from its impulses.
    #[inline(always)]
    pub(super) fn store(&self, constraints: &mut [Constraint], group: [u32; 4]) {
        for (lane, index) in group.into_iter().enumerate() {
            let constraint = &mut constraints[index as usize];
            constraint.normal_impulse = self.impulses[0].0[lane];
            constraint.tangent_impulse = self.impulses[1].0[lane];
        }
    }

    /// Returns how much each changed.
    #[inline(always)]
    pub(super) fn solve(&mut self, velocities: &mut [Vec2]) -> F32x4 {
        let Self { nodes, mass_ratios: [ratio_a, ratio_b], .. } = *self;
        let side = |side: usize| {
            let speeds: [Vec2; 4] = from_fn(|lane| velocities[nodes[side][lane] as usize]);
            [F32x4(from_fn(|lane| speeds[lane].x)), F32x4(from_fn(|lane| speeds[lane].y))]
        };
        let (a, b) = (side(0), side(1));
        let Impulse { accumulated, delta, change } =
            Impulse::new(self.normal, self.limits, self.impulses, [a[0] - b[0], a[1] - b[1]]);
        self.impulses = accumulated;
        let a = [a[0] + change[0] * ratio_a, a[1] + change[1] * ratio_a];
        let b = [b[0] - change[0] * ratio_b, b[1] - change[1] * ratio_b];
        for lane in 0..4 {
            velocities[nodes[0][lane] as usize] = Vec2::new(a[0].0[lane], a[1].0[lane]);
            velocities[nodes[1][lane] as usize] = Vec2::new(b[0].0[lane], b[1].0[lane]);
        }
        delta[0].lane_max(-delta[0]) + delta[1].lane_max(-delta[1])
    }
}
