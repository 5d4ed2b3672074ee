//! Keeps blocking bodies apart, by sequential impulses on contacts found before the move.
//!
//! A contact lets its bodies close their gap and no more, so they never have to overlap first.

mod ghosts;
mod nodes;
mod setup;
mod walls;

use super::broad;
use super::collide::CONTACT_MARGIN;
use super::constraint::{Constraint, LINEAR_SLOP, WideConstraint};
use super::contact::{Contact, Impulses, Phase};
use super::narrow::row_at;
use super::schedule::Schedule;
use super::settings::StepContext;
use super::slide::SurfaceHits;
use super::walls::Part;
use crate::table::{Place, Table};
use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::{AtomicBool, Ordering};
use miniflow_base::{
    Entity, Vec2,
    math::{
        max, min, select,
        simd::{F32x4, Lanes},
    },
    sort::{KEYS, Radix, reserve_total},
};
use nodes::{Node, Numbering, order_of};
use walls::WallContact;

/// The most passes over all contacts for velocities. Each step starts from the last one's answer,
/// so a stack goes on converging.
const VELOCITY_PASSES: usize = 8;
/// The same under gravity, where shock propagation carries the weight of stacks.
const GRAVITY_PASSES: usize = 3;
/// The most passes that push overlapping bodies apart.
const POSITION_PASSES: usize = 3;
/// A pass that changes no speed by more than this, in pixels a second, is the last.
const VELOCITY_TOLERANCE: f32 = 1e-4;

/// Bits of a node's flags. The lowest two count the constraints that can move it, up to 2.
const DEGREE: u8 = 3;
const SHARED: u8 = 2;
const DYNAMIC: u8 = 4;
/// It rests on something immovable, directly or through others.
const SUPPORTED: u8 = 8;

/// The part of a contact that the velocity passes do not read.
#[derive(Clone, Copy, Default)]
struct ContactState {
    entities: [Entity; 2],
    gap: f32,
    /// The lowest separating speed once restitution is applied.
    rebound: f32,
    /// The impulses that the next step starts from.
    warm_start: Impulses,
    /// How much greater the normal one may become in this step.
    growth: f32,
    touching: bool,
    /// Whether it holds up a body of a stack.
    is_support: bool,
}

#[derive(Default)]
pub(super) struct Solver {
    numbering: Numbering,
    /// For each node, as the next five are. It is empty in a step without collisions, and the
    /// rest is then left from an earlier one.
    places: Vec<Place>,
    nodes: Vec<Node>,
    velocities: Vec<Vec2>,
    travels: Vec<Vec2>,
    flags: Vec<u8>,
    /// Where the node's `hits` are, or 0 while it has none.
    hit_places: Vec<u32>,
    hits: Vec<(Place, SurfaceHits)>,
    /// Those between bodies, pair by pair, then those with walls.
    constraints: Vec<Constraint>,
    states: Vec<ContactState>,
    between_bodies: usize,
    /// The wall of each constraint after those.
    wall_parts: Vec<Part>,
    /// Scratch: the walls that each task has found.
    near_walls: Vec<Vec<WallContact>>,
    /// Scratch: each movable node with its constraints against what is not.
    against_immovable: Vec<(u32, u32)>,
    /// First the constraints that share no movable body with another, which one pass solves, and
    /// then the rest.
    schedule: Schedule,
    isolated_groups: usize,
    graph: Graph,
    /// Scratch: the groups of the rest, side by side for their many passes.
    wide: Vec<WideConstraint>,
    /// Scratch: the constraints between two movable bodies that have no other, the rest, and those
    /// of the rest that are between bodies in the order in which they are solved.
    alone: Vec<u32>,
    coupled: Vec<u32>,
    spread: Vec<u32>,
    /// The constraints along which one body rests on another, from the lowest up.
    stacked: Vec<u32>,
    /// The same in the order of the constraints, with their heights.
    resting: (Vec<u32>, Radix),
}

/// All that the schedule depends on. Among bodies at rest it is the same from step to step.
#[derive(Default)]
struct Graph {
    /// The nodes of each constraint. Those with walls are told by their node 0.
    edges: Vec<[u32; 2]>,
    flags: Vec<u8>,
}

impl Graph {
    /// Returns whether it has changed.
    #[inline(never)]
    fn update(&mut self, constraints: &[Constraint], flags: &[u8]) -> bool {
        let edges = constraints.iter().map(|constraint| constraint.nodes);
        let has_changed = self.flags != flags || !edges.clone().eq(self.edges.iter().copied());
        if has_changed {
            self.edges.clear();
            reserve_total(&mut self.edges, constraints.len());
            self.edges.extend(edges);
            resize(&mut self.flags, flags.len());
            self.flags.copy_from_slice(flags);
        }
        has_changed
    }
}

/// Gives a list a length, for it to be overwritten. Even an empty one gets its first memory now,
/// rather than in the middle of a game.
fn resize<T: Clone + Default>(list: &mut Vec<T>, count: usize) {
    reserve_total(list, count.max(1));
    list.resize(count, T::default());
}

impl Solver {
    pub(super) fn clear(&mut self) {
        self.places.clear();
        self.hits.clear();
    }

    /// What the bodies with contacts have run into, for those that have.
    pub(super) fn all_hits(&self) -> &[(Place, SurfaceHits)] {
        self.hits.get(1..).unwrap_or_default()
    }

    /// The nodes of some rows of a table.
    #[inline]
    pub(super) fn nodes_of(&self, table: usize, rows: Range<usize>) -> Range<usize> {
        let Some(places) = self.places.get(1..) else { return 0..0 };
        let node = |row| 1 + places.partition_point(|place| order_of(*place) < (table, row));
        node(rows.start)..node(rows.end)
    }

    /// What a row has run into. Its node, if it has one, is among `nodes`.
    #[inline]
    pub(super) fn hits(&self, nodes: Range<usize>, row: usize) -> SurfaceHits {
        let found = self.places[nodes.clone()].binary_search_by_key(&row, |place| place.row());
        found.map_or_else(
            |_| SurfaceHits::default(),
            |it| self.hits[self.hit_places[nodes.start + it] as usize].1,
        )
    }

    /// Gives the rows of some nodes their results. The two lists start at `first_row`.
    #[inline]
    pub(super) fn write_back(
        &self,
        (nodes, first_row): (Range<usize>, usize),
        (velocities, travels): (&mut [Vec2], &mut [Vec2]),
    ) {
        let results = self.velocities[nodes.clone()].iter().zip(&self.travels[nodes.clone()]);
        let bodies = self.places[nodes.clone()].iter().zip(&self.flags[nodes]);
        for ((place, flags), (velocity, travel)) in bodies.zip(results) {
            if (flags & DYNAMIC != 0) & velocity.is_finite() & travel.is_finite() {
                let row = place.row() - first_row;
                (velocities[row], travels[row]) = (*velocity, *travel);
            }
        }
    }

    /// Finds velocities and travels with which no contact closes beyond its gap.
    pub(super) fn solve(&mut self, tables: &[Table], context: &StepContext) {
        self.numbering.clear(&self.places[1..]);
        self.add_walls(context);
        let has_immovable = self.count_constraints();
        if has_immovable {
            self.drop_ghost_contacts(tables, context);
        }
        for constraint in &self.constraints[..self.between_bodies] {
            let tangent = constraint.normal.perpendicular();
            let impulse = constraint.normal * constraint.normal_impulse
                + tangent * constraint.tangent_impulse;
            constraint.apply(impulse, &mut self.velocities);
        }
        // A wall needs no warm start: with only one body to move, one pass is exact.
        for constraint in &mut self.constraints[self.between_bodies..] {
            constraint.solve(&mut self.velocities);
        }
        if self.graph.update(&self.constraints, &self.flags) {
            self.make_schedule(has_immovable);
        }
        self.solve_velocities(if context.up == Vec2::ZERO {
            VELOCITY_PASSES
        } else {
            GRAVITY_PASSES
        });
        self.find_stacks(tables, context);
        self.propagate_shock(context);
        self.travels.clear();
        reserve_total(&mut self.travels, self.velocities.len());
        self.travels.extend(self.velocities.iter().map(|velocity| *velocity * context.dt));
        self.separate(context);
        let any_bounce = self.record_contacts(context);
        self.record_hits(context);
        if any_bounce {
            self.solve_velocities(VELOCITY_PASSES);
        }
    }

    /// Sets each node's flags. Returns whether any body is immovable.
    #[inline(never)]
    fn count_constraints(&mut self) -> bool {
        self.flags.clear();
        resize(&mut self.flags, self.places.len());
        let flags = self.flags.as_mut_slice();
        for constraint in &self.constraints {
            for (node, ratio) in constraint.nodes.into_iter().zip(constraint.mass_ratios) {
                let flags = &mut flags[node as usize];
                *flags = select(ratio > 0.0, (*flags + 1).clamp(DYNAMIC | 1, DYNAMIC | SHARED), 0);
            }
        }
        flags[1..].iter().fold(false, |any, flags| any | (flags & DEGREE == 0))
    }

    #[inline(never)]
    fn make_schedule(&mut self, has_immovable: bool) {
        /// Constraints that follow each other share a body, so few of them could be solved at once.
        const STRIDE: usize = 5;
        let Self { flags, constraints, schedule, alone, coupled, spread, between_bodies, .. } =
            self;
        let (flags, constraints) = (flags.as_slice(), constraints.as_slice());
        schedule.clear(flags.len());
        resize(alone, constraints.len());
        resize(coupled, constraints.len());
        let (alone, coupled, mut counts) = (alone.as_mut_slice(), coupled.as_mut_slice(), [0; 2]);
        for (constraint, index) in constraints.iter().zip(0..) {
            let [a, b] = constraint.nodes.map(|node| flags[node as usize]);
            let is_alone = (a == DYNAMIC | 1) & (b == DYNAMIC | 1);
            (alone[counts[0]], coupled[counts[1]]) = (index, index);
            counts = [counts[0] + usize::from(is_alone), counts[1] + usize::from(!is_alone)];
        }
        let (alone, coupled) = (&alone[..counts[0]], &coupled[..counts[1]]);
        let (with_bodies, with_walls) =
            coupled.split_at(coupled.partition_point(|index| (*index as usize) < *between_bodies));
        let mut next = [0; STRIDE];
        with_bodies.iter().for_each(|index| next[*index as usize % STRIDE] += 1);
        next.iter_mut().fold(0, |start, count| start + core::mem::replace(count, start));
        resize(spread, with_bodies.len());
        let places = spread.as_mut_slice();
        for &index in with_bodies {
            let next = &mut next[index as usize % STRIDE];
            places[*next] = index;
            *next += 1;
        }
        let is_coupled = |index: &u32| {
            let nodes = constraints[*index as usize].nodes;
            let is_coupled = (flags[nodes[0] as usize] | flags[nodes[1] as usize]) & SHARED != 0;
            // Even a body that cannot move may have the sign of a zero changed, so order counts.
            if !is_coupled {
                schedule.add(*index, nodes);
            }
            is_coupled
        };
        if has_immovable {
            spread.retain(is_coupled);
        }
        schedule.add_unrelated(alone);
        self.isolated_groups = schedule.close();
        for &index in spread.iter().chain(with_walls) {
            schedule.add(index, constraints[index as usize].nodes);
        }
    }

    #[inline(never)]
    fn solve_velocities(&mut self, passes: usize) {
        let (constraints, velocities) =
            (self.constraints.as_mut_slice(), self.velocities.as_mut_slice());
        let (isolated, coupled) = self.schedule.groups.split_at(self.isolated_groups);
        for group in isolated {
            let mut wide = WideConstraint::load(constraints, *group);
            wide.solve(velocities);
            wide.store(constraints, *group);
        }
        self.wide.clear();
        reserve_total(&mut self.wide, coupled.len() + 1);
        self.wide.extend(coupled.iter().map(|group| WideConstraint::load(constraints, *group)));
        for _ in 0..passes {
            let changes = self.wide.iter_mut().map(|wide| wide.solve(velocities));
            let F32x4(most) = changes.fold(F32x4::zero(), F32x4::lane_max);
            if most.into_iter().fold(0.0, max) <= VELOCITY_TOLERANCE {
                break;
            }
        }
        self.wide.iter().zip(coupled).for_each(|(wide, group)| wide.store(constraints, *group));
    }

    #[inline(never)]
    fn find_stacks(&mut self, tables: &[Table], context: &StepContext) {
        /// Heights count in these parts of a pixel. The keys wrap after a million pixels.
        const STEPS: f32 = 4.0;
        let constraints = if context.up == Vec2::ZERO { &[] } else { &*self.constraints };
        let (resting, heights) = &mut self.resting;
        reserve_total(resting, constraints.len());
        reserve_total(&mut heights.keys, constraints.len());
        resting.clear();
        heights.keys.clear();
        for (constraint, index) in constraints.iter().zip(0..) {
            let lift = constraint.normal.dot(context.up);
            let upper = constraint.nodes[constraint.upper(context)];
            // A ceiling rests on nothing.
            if (lift.abs() >= context.min_ground_cosine) & (upper != 0) {
                let height = row_at(tables, self.places[upper as usize]).position().dot(context.up);
                heights.keys.push((broad::rounded(height * STEPS) + KEYS / 2) % KEYS);
                resting.push(index);
            }
        }
        heights.sort(&mut self.stacked);
        self.stacked.iter_mut().for_each(|place| *place = resting[*place as usize]);
    }

    /// Impulses take many passes to carry weight through a tall stack, which sags and sways
    /// meanwhile. This last pass goes up from the ground, and treats each supported body as
    /// immovable.
    #[inline(never)]
    fn propagate_shock(&mut self, context: &StepContext) {
        for index in self.stacked.iter().map(|index| *index as usize) {
            let (constraint, state) = (&self.constraints[index], &mut self.states[index]);
            let side = constraint.upper(context);
            let [upper, lower] = [side, 1 - side].map(|side| constraint.nodes[side] as usize);
            if self.flags[upper] & DYNAMIC != 0
                && self.flags[lower] & (DYNAMIC | SUPPORTED) != DYNAMIC
            {
                state.is_support = constraint.solve_one_sided(side, &mut self.velocities);
                self.flags[upper] |= u8::from(state.is_support) * SUPPORTED;
            }
        }
    }

    /// Removes overlap by moving bodies, which unlike a push gives them no speed.
    #[inline(never)]
    fn separate(&mut self, context: &StepContext) {
        let travels = self.travels.as_mut_slice();
        for _ in 0..POSITION_PASSES {
            let mut deepest = 0.0;
            for (constraint, state) in self.constraints.iter().zip(&self.states) {
                deepest = max(deepest, constraint.separate(state.gap, travels));
            }
            if deepest < LINEAR_SLOP {
                return;
            }
        }
        for index in self.stacked.iter().map(|index| *index as usize) {
            let (constraint, state) = (&self.constraints[index], &self.states[index]);
            if state.is_support {
                constraint.moving_only(constraint.upper(context)).separate(state.gap, travels);
            }
        }
    }

    /// Records what touches, and sets the constraints up for bounces. Returns whether there are
    /// any.
    #[inline(never)]
    fn record_contacts(&mut self, context: &StepContext) -> bool {
        let (travels, any_bounce) = (self.travels.as_slice(), AtomicBool::new(false));
        let size = context.workers.task_size(self.constraints.len());
        let tasks = self.constraints.chunks_mut(size).zip(self.states.chunks_mut(size));
        context.workers.each(tasks, |(constraints, states)| {
            let contacts = constraints.iter_mut().zip(states);
            if contacts.fold(false, |any, (it, state)| any | state.record(it, travels)) {
                any_bounce.store(true, Ordering::Relaxed);
            }
        });
        any_bounce.into_inner()
    }

    /// Records the walls that bodies press on, and what they stand on.
    #[inline(never)]
    fn record_hits(&mut self, context: &StepContext) {
        let Self { places, hit_places, hits, .. } = self;
        let has_gravity = context.up != Vec2::ZERO;
        let first = if has_gravity { 0 } else { self.between_bodies };
        hit_places.clear();
        resize(hit_places, places.len());
        reserve_total(hits, places.len().min(self.constraints.len() - first + 1));
        hits.push(Default::default());
        let mut place_of = |node: u32, hits: &mut Vec<_>| {
            let place = &mut hit_places[node as usize];
            if *place == 0 {
                *place = hits.len() as u32;
                hits.push((places[node as usize], SurfaceHits::default()));
            }
            *place as usize
        };
        for (constraint, state) in self.constraints[first..].iter().zip(&self.states[first..]) {
            if !state.presses(constraint) {
                continue;
            }
            if let [node, 0] = constraint.nodes {
                let place = place_of(node, hits);
                hits[place].1.record_wall(constraint.normal, context);
            }
            let side = constraint.upper(context);
            let normal = [constraint.normal, Vec2::ZERO - constraint.normal][side];
            let node = constraint.nodes[side];
            let stands = has_gravity && state.rebound <= 0.0 && context.is_ground(normal);
            if stands && self.flags[node as usize] & DYNAMIC != 0 {
                let place = place_of(node, hits);
                hits[place].1.record_ground(normal, state.entities[1 - side], context);
            }
        }
    }

    /// The contacts that some constraints have made.
    pub(super) fn contacts(&self, constraints: Range<usize>) -> impl Iterator<Item = Contact> {
        let touching = self.constraints[constraints.clone()]
            .iter()
            .zip(&self.states[constraints])
            .filter(|it| it.1.touching);
        touching.map(|(constraint, state)| Contact {
            active: state.entities[0],
            passive: state.entities[1],
            phase: Phase::Enter,
            normal: constraint.normal,
            depth: max(-state.gap, 0.0),
            effort: state.warm_start,
            ended: false,
        })
    }
}

impl ContactState {
    #[inline(always)]
    fn presses(&self, constraint: &Constraint) -> bool {
        (constraint.normal_impulse > 0.0) | self.is_support
    }

    /// Takes in how the step has ended. Returns whether the contact bounces. It has no branch,
    /// since in a gas each would be a toss of a coin.
    #[inline(always)]
    fn record(&mut self, constraint: &mut Constraint, travels: &[Vec2]) -> bool {
        let Constraint { normal, normal_impulse, tangent_impulse, .. } = *constraint;
        self.gap += constraint.relative(travels).dot(normal);
        let presses = self.presses(constraint);
        let bounces = presses & (self.rebound > 0.0);
        self.touching = presses | (self.gap <= CONTACT_MARGIN * 0.5);
        let limit = choose(constraint.can_act(), self.warm_start.along + self.growth, 0.0);
        let kept = choose(bounces | (normal_impulse == 0.0), 0.0, min(limit / normal_impulse, 1.0));
        self.warm_start = Impulses { along: normal_impulse * kept, across: tangent_impulse * kept };
        constraint.min_speed = choose(self.touching, self.rebound, f32::MIN);
        bounces
    }
}

/// As `select`, which for a single number the compiler turns back into a branch.
#[inline(always)]
fn choose(condition: bool, yes: f32, no: f32) -> f32 {
    let mask = u32::from(condition).wrapping_neg();
    f32::from_bits(yes.to_bits() & mask | no.to_bits() & !mask)
}
