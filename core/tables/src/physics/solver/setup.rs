//! Turns collisions into constraints.

use super::nodes::{self, Node, Numbering};
use super::{ContactState, Solver, choose, resize, walls};
use crate::physics::constraint::Constraint;
use crate::physics::contact::{Contact, Impulses, key_of};
use crate::physics::narrow::Collision;
use crate::physics::plan::{Moves, StepInput};
use crate::physics::settings::{StepContext, Surface};
use crate::physics::shape::Plane;
use alloc::vec::Vec;
use core::ops::Range;
use miniflow_base::{
    Vec2,
    math::{max, min},
    sort::reserve_total,
};

/// By how many times a body's own weight the warm-start impulse may grow in a step. More
/// than that is an impact, not a load, and applying it again would make a stack jump.
const LOAD_GROWTH: f32 = 4.0;
/// About 26°. A contact whose normal has turned further starts from no impulse.
const WARM_START_COSINE: f32 = 0.9;

/// More nodes than this do not stay in a second-level cache.
const CACHED_NODES: usize = 8192;

/// What constraints are made from.
#[derive(Clone, Copy)]
pub(super) struct Bodies<'a> {
    pub(super) nodes: &'a [Node],
    pub(super) velocities: &'a [Vec2],
    pub(super) context: &'a StepContext,
}

impl Solver {
    /// Gives each body of the step's collisions a node, and finds the walls near these.
    #[inline(never)]
    pub(in crate::physics) fn begin(
        &mut self,
        collisions: &[Collision],
        input: &StepInput,
        moves: &[Moves],
    ) {
        let Self { numbering, places, nodes, velocities, near_walls, .. } = self;
        numbering.fill(collisions, input.tables, places);
        resize(nodes, places.len());
        resize(velocities, places.len());
        velocities[0] = Vec2::ZERO;
        let (workers, places) = (input.context.workers, &places[1..]);
        let (size, ranges) = (workers.task_size(places.len()), workers.ranges(places.len()));
        near_walls.resize_with(near_walls.len().max(ranges.len()), || Vec::with_capacity(8));
        let outputs = nodes[1..].chunks_mut(size).zip(velocities[1..].chunks_mut(size));
        let tasks = ranges.zip(outputs).zip(near_walls);
        workers.each(tasks, |((range, (nodes, velocities)), near_walls)| {
            for (start, places) in nodes::by_table(&places[range.clone()]) {
                let (nodes, velocities) = (&mut nodes[start..], &mut velocities[start..]);
                nodes::read((input, moves), places, (nodes, velocities));
                let first = 1 + range.start + start;
                walls::find(input, (first, places), (nodes, velocities), near_walls);
            }
        });
        self.between_bodies = collisions.len();
        let count = collisions.len() + self.near_walls.iter().map(Vec::len).sum::<usize>();
        resize(&mut self.constraints, count);
        resize(&mut self.states, count);
    }

    /// Makes the constraints of one pair's range of the collisions. It had the contacts `before`.
    #[inline(never)]
    pub(in crate::physics) fn add(
        &mut self,
        (collisions, range): (&[Collision], Range<usize>),
        before: &[Contact],
        context: &StepContext,
    ) {
        let Self { numbering, nodes, velocities, constraints, states, .. } = self;
        let (bodies, numbering) = (Bodies { nodes, velocities, context }, &*numbering);
        let size = context.workers.task_size(range.len());
        let outputs =
            constraints[range.clone()].chunks_mut(size).zip(states[range.clone()].chunks_mut(size));
        // The exits of destroyed entities follow the rest, out of order.
        let exits = before.iter().rev().take_while(|old| !old.is_live()).count();
        let before = &before[..before.len() - exits];
        context.workers.each(collisions[range].chunks(size).zip(outputs), |(collisions, out)| {
            bodies.constrain(numbering, (collisions, before), out);
        });
    }

    /// Makes the constraints with walls, after all the others.
    pub(super) fn add_walls(&mut self, context: &StepContext) {
        let Self { nodes, velocities, constraints, states, wall_parts, .. } = self;
        let bodies = Bodies { nodes, velocities, context };
        let first = self.between_bodies;
        wall_parts.clear();
        reserve_total(wall_parts, constraints.len() - first + 1);
        let found = self.near_walls.iter_mut().flat_map(|it| it.drain(..));
        for (wall, index) in found.zip(first..) {
            let surface = nodes[wall.node as usize].surface;
            (constraints[index], states[index]) =
                bodies.constraint([wall.node, 0], wall.plane, surface, Impulses::default());
            wall_parts.push(wall.part);
        }
    }
}

impl Bodies<'_> {
    #[inline(never)]
    fn constrain(
        self,
        numbering: &Numbering,
        (collisions, before): (&[Collision], &[Contact]),
        (constraints, states): (&mut [Constraint], &mut [ContactState]),
    ) {
        for (collision, constraint) in collisions.iter().zip(&mut *constraints) {
            constraint.nodes = [collision.active, collision.passive].map(|it| numbering.node(it));
        }
        // A loop this short has many reads under way at once, and leaves them in the cache.
        if self.nodes.len() > CACHED_NODES {
            let read = |it: &Constraint| {
                let node = it.nodes[1] as usize;
                self.nodes[node].inverse_mass.to_bits() ^ self.velocities[node].x.to_bits()
            };
            core::hint::black_box(constraints.iter().map(read).fold(0, |all, it| all ^ it));
        }
        let [first, last] = [0, collisions.len() - 1].map(|it| {
            let [a, b] = constraints[it].nodes.map(|node| self.nodes[node as usize].entity);
            key_of(a, b)
        });
        let start = before.partition_point(|old| old.key() < first);
        let end = start + before[start..].partition_point(|old| old.key() <= last);
        // Bodies that bounce carry no impulse over, and then need not be matched with their past.
        let mut loaded = before[start..end].iter().filter(|old| old.is_loaded()).peekable();
        for ((collision, constraint), state) in collisions.iter().zip(constraints).zip(states) {
            let [a, b] = constraint.nodes.map(|node| &self.nodes[node as usize]);
            let (key, mut warm_start) = (key_of(a.entity, b.entity), Impulses::default());
            while let Some(old) = loaded.next_if(|old| old.key() <= key) {
                if old.key() == key {
                    let is_same = old.normal.dot(collision.plane.normal) > WARM_START_COSINE;
                    warm_start = if is_same { old.effort } else { warm_start };
                    break;
                }
            }
            let surface = a.surface.against(b.surface);
            (*constraint, *state) =
                self.constraint(constraint.nodes, collision.plane, surface, warm_start);
        }
    }

    #[inline(always)]
    pub(super) fn constraint(
        self,
        nodes: [u32; 2],
        Plane { normal, gap }: Plane,
        surface: Surface,
        warm_start: Impulses,
    ) -> (Constraint, ContactState) {
        let [a, b] = nodes.map(|node| &self.nodes[node as usize]);
        let total = max(a.inverse_mass + b.inverse_mass, f32::MIN_POSITIVE);
        let needed = max(gap, 0.0) * self.context.inverse_dt;
        let constraint = Constraint {
            nodes,
            normal,
            mass_ratios: [a.inverse_mass / total, b.inverse_mass / total],
            min_speed: -needed,
            friction: surface.friction,
            normal_impulse: warm_start.along,
            tangent_impulse: warm_start.across,
        };
        let mut rebound = 0.0;
        if surface.bounciness != 0.0 {
            let speed = -constraint.relative(self.velocities).dot(normal);
            let gain = (b.velocity_gain - a.velocity_gain).dot(normal);
            // Bodies that were parting may be turned around, or bounces in a crowd add energy.
            let parting = speed * surface.bounciness;
            rebound = choose(speed > 0.0, surface.bounce(speed, gain, min(needed, speed)), parting);
        }
        let Vec2 { x, y } = a.velocity_gain.abs().max(b.velocity_gain.abs());
        let state = ContactState {
            entities: [a.entity, b.entity],
            gap,
            rebound,
            warm_start,
            growth: (x + y) * LOAD_GROWTH,
            touching: false,
            is_support: false,
        };
        (constraint, state)
    }
}
