//! One contact as the solver sees it, and what a pass does to it.

use super::contact::Effort;
use super::settings::Rules;
use core::array::from_fn;
use miniflow_base::{
    Vec2,
    math::{
        max,
        simd::{Four, Numbers},
    },
};

/// Overlap that is left alone, in pixels, so that bodies at rest are not moved by rounding.
pub(super) const SLOP: f32 = 0.01;
/// The most overlap that one step removes, in pixels, so that bodies put on each other part gently.
const MOST_PUSH: f32 = 4.0;

/// The part of a contact that each pass reads.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Link {
    pub(super) nodes: [u32; 2],
    /// Toward the first node.
    pub(super) normal: Vec2,
    /// How a change between the two is divided.
    pub(super) shares: [f32; 2],
    /// The least speed with which they may part. It is negative while they have a gap.
    pub(super) least: f32,
    pub(super) friction: f32,
    pub(super) effort: Effort,
}

/// What an impulse does to a link, or to four. Each pair is x and y, or along and across.
struct Impulse<T> {
    effort: [T; 2],
    gain: [T; 2],
    /// To the speed of the first node against the second.
    change: [T; 2],
}

impl<T: Numbers> Impulse<T> {
    #[inline(always)]
    fn new([x, y]: [T; 2], [least, friction]: [T; 2], old: [T; 2], relative: [T; 2]) -> Self {
        let along = (old[0] + least - (relative[0] * x + relative[1] * y)).greater(T::zero());
        let grip = along * friction;
        let across = (old[1] - (relative[1] * x - relative[0] * y)).greater(-grip).lesser(grip);
        let gain = [along - old[0], across - old[1]];
        let change = [x * gain[0] - y * gain[1], y * gain[0] + x * gain[1]];
        Self { effort: [along, across], gain, change }
    }
}

/// Adding a zero changes nothing else. Where it can be left out, the next link need not wait for it.
#[inline(always)]
fn has_negative_zero(vector: Vec2) -> bool {
    const NEGATIVE_ZERO: u32 = 1 << 31;
    (vector.x.to_bits() == NEGATIVE_ZERO) | (vector.y.to_bits() == NEGATIVE_ZERO)
}

impl Link {
    #[inline(always)]
    pub(super) fn relative(&self, vectors: &[Vec2]) -> Vec2 {
        vectors[self.nodes[0] as usize] - vectors[self.nodes[1] as usize]
    }

    #[inline(always)]
    pub(super) fn apply(&self, change: Vec2, vectors: &mut [Vec2]) {
        vectors[self.nodes[0] as usize] += change * self.shares[0];
        vectors[self.nodes[1] as usize] -= change * self.shares[1];
    }

    /// Takes a new effort, and returns what that does to the speed between the two.
    #[inline(always)]
    fn exert(&mut self, velocities: &[Vec2]) -> Vec2 {
        let Self { normal, least, friction, effort: Effort { along, across }, .. } = *self;
        let Vec2 { x, y } = self.relative(velocities);
        let impulse =
            Impulse::new([normal.x, normal.y], [least, friction], [along, across], [x, y]);
        self.effort = Effort { along: impulse.effort[0], across: impulse.effort[1] };
        impulse.change.into()
    }

    #[inline(always)]
    pub(super) fn solve(&mut self, velocities: &mut [Vec2]) {
        let change = self.exert(velocities);
        self.apply(change, velocities);
    }

    /// Solves it as if only one side could move. Returns whether the other presses on that one.
    #[inline(always)]
    pub(super) fn solve_rigidly(&self, side: usize, velocities: &mut [Vec2]) -> bool {
        let (Effort { along, across }, share) = (self.effort, self.shares[side]);
        let effort = Effort { along: along * share, across: across * share };
        let mut rigid = Self { effort, ..self.moving_only(side) };
        let change = rigid.exert(velocities);
        if has_negative_zero(velocities[self.nodes[1 - side] as usize]) {
            rigid.apply(change, velocities);
        } else {
            velocities[self.nodes[side] as usize] += change * [1.0, -1.0][side];
        }
        rigid.effort.along > 0.0
    }

    /// Solves four links that move no node in common, some of which may be the same link. Returns
    /// how much each changed.
    #[inline(always)]
    pub(super) fn solve_four(links: &mut [Self], four: [u32; 4], velocities: &mut [Vec2]) -> Four {
        let own: [Self; 4] = from_fn(|lane| links[four[lane] as usize]);
        let [x, y, share_a, share_b] =
            Four::transpose(own.map(|it| [it.normal.x, it.normal.y, it.shares[0], it.shares[1]]));
        let [least, friction, along, across] = Four::transpose(
            own.map(|it| [it.least, it.friction, it.effort.along, it.effort.across]),
        );
        let side = |side: usize| {
            let speeds: [Vec2; 4] = from_fn(|lane| velocities[own[lane].nodes[side] as usize]);
            [Four(from_fn(|lane| speeds[lane].x)), Four(from_fn(|lane| speeds[lane].y))]
        };
        let (a, b) = (side(0), side(1));
        let Impulse { effort, gain, change } =
            Impulse::new([x, y], [least, friction], [along, across], [a[0] - b[0], a[1] - b[1]]);
        let a = [a[0] + change[0] * share_a, a[1] + change[1] * share_a];
        let b = [b[0] - change[0] * share_b, b[1] - change[1] * share_b];
        for (lane, Self { nodes, .. }) in own.into_iter().enumerate() {
            links[four[lane] as usize].effort =
                Effort { along: effort[0].0[lane], across: effort[1].0[lane] };
            velocities[nodes[0] as usize] = Vec2::new(a[0].0[lane], a[1].0[lane]);
            velocities[nodes[1] as usize] = Vec2::new(b[0].0[lane], b[1].0[lane]);
        }
        gain[0].greater(-gain[0]) + gain[1].greater(-gain[1])
    }

    /// Returns the overlap that it removed.
    #[inline(always)]
    pub(super) fn separate(&self, gap: f32, travels: &mut [Vec2]) -> f32 {
        let [a, b] = self.nodes.map(|node| travels[node as usize]);
        let gap = max(gap, -MOST_PUSH) + (a - b).dot(self.normal);
        let depth = max(-gap - SLOP, 0.0);
        if depth > 0.0 || has_negative_zero(a) || has_negative_zero(b) {
            self.apply(self.normal * depth, travels);
        }
        depth
    }

    /// Which of its two nodes is on top.
    #[inline(always)]
    pub(super) fn upper(&self, rules: &Rules) -> usize {
        usize::from(self.normal.dot(rules.up) < 0.0)
    }

    #[inline(always)]
    pub(super) fn moving_only(&self, side: usize) -> Self {
        Self { shares: [1.0 - side as f32, side as f32], ..*self }
    }

    #[inline(always)]
    pub(super) fn can_act(&self) -> bool {
        self.shares[0] + self.shares[1] > 0.0
    }
}
