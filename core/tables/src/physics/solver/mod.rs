//! Keeps blocking bodies apart, by sequential impulses on contacts found before the move.
//!
//! A contact lets its bodies close their gap and no more, so they never have to overlap first.

mod ghosts;

use super::body::{Kind, shared_collider};
use super::collide::CONTACT_MARGIN;
use super::constraint::{Constraint, LINEAR_SLOP};
use super::contact::{Contact, Impulses, Phase, find_old, key_of};
use super::ledge::Blocked;
use super::narrow::{Collision, row_at};
use super::plan::Moves;
use super::schedule::Schedule;
use super::settings::{StepContext, Surface};
use super::shape::{Hull, Plane};
use super::slide::SurfaceHits;
use super::walls::{Part, Walls};
use super::{broad, integrate};
use crate::table::{Me, Place, Table};
use alloc::vec::Vec;
use core::ops::Range;
use miniflow_base::{
    Entity, Vec2,
    math::{
        max, min, select,
        simd::{F32x4, Lanes},
    },
    sort::{KEYS, Radix, reserve_total},
};

/// The most passes over all contacts for velocities. Each step starts from the last one's answer,
/// so a stack goes on converging.
const VELOCITY_PASSES: usize = 8;
/// The same under gravity, where shock propagation carries the weight of stacks.
const GRAVITY_PASSES: usize = 3;
/// The most passes that push overlapping bodies apart.
const POSITION_PASSES: usize = 3;
/// A pass that changes no speed by more than this, in pixels a second, is the last.
const VELOCITY_TOLERANCE: f32 = 1e-4;
/// By how many times a body's own weight the warm-start impulse may grow in a step. More
/// than that is an impact, not a load, and applying it again would make a stack jump.
const LOAD_GROWTH: f32 = 4.0;
/// How far around a body walls are looked for that others may push it into, in pixels.
const WALL_PROBE: f32 = 1.0;
/// About 26°. A contact whose normal has turned further starts from no impulse.
const WARM_START_COSINE: f32 = 0.9;
/// About 2.6°. Walls whose normals are closer than this share one constraint.
const SAME_WALL_COSINE: f32 = 0.999;

/// A body with contacts. Node 0 stands for the walls.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) place: Place,
    pub(super) hits: SurfaceHits,
    entity: Entity,
    /// 1 over its mass, or 0 if nothing can push it.
    inverse_mass: f32,
    /// The part of its velocity that comes from this step's acceleration.
    velocity_gain: Vec2,
    surface: Surface,
    /// Whether it rests on something immovable, directly or through others.
    is_supported: bool,
    /// How many constraints can move it.
    degree: u8,
}

/// The part of a contact that the velocity passes do not read.
#[derive(Clone, Copy)]
struct ContactState {
    gap: f32,
    /// The lowest separating speed once restitution is applied.
    rebound: f32,
    /// The impulses that the next step starts from.
    warm_start: Impulses,
    touching: bool,
    /// Whether it holds up a body of a stack.
    is_support: bool,
}

#[derive(Default)]
pub(super) struct Solver {
    nodes: Vec<Node>,
    /// For each node.
    velocities: Vec<Vec2>,
    travels: Vec<Vec2>,
    /// Those between bodies, pair by pair, then those with walls.
    constraints: Vec<Constraint>,
    states: Vec<ContactState>,
    between_bodies: usize,
    /// The wall of each constraint after those, if any body is immovable.
    wall_parts: Vec<Part>,
    has_immovable: bool,
    /// Scratch: each movable node with its constraints against what is not.
    against_immovable: Vec<(u32, u32)>,
    /// First the constraints that share no body with another, which one pass solves, and then the
    /// rest.
    schedule: Schedule,
    isolated_groups: usize,
    /// Scratch: the places of new nodes, and the constraints that are not isolated.
    places: Vec<Place>,
    coupled: Vec<u32>,
    /// The constraints along which one body rests on another, from the lowest up.
    stacked: Vec<u32>,
    /// The same in the order of the constraints, with their heights.
    resting: (Vec<u32>, Radix),
}

impl Solver {
    pub(super) fn clear(&mut self, moves: &mut [Moves]) {
        for node in self.bodies() {
            moves[node.place.table()].nodes[node.place.row()] = 0;
        }
        self.nodes.clear();
        self.velocities.clear();
        self.constraints.clear();
        self.states.clear();
        self.wall_parts.clear();
    }

    pub(super) fn bodies(&self) -> &[Node] {
        self.nodes.get(1..).unwrap_or_default()
    }

    #[inline]
    pub(super) fn hits(&self, moves: &Moves, row: usize) -> SurfaceHits {
        let node = moves.nodes.get(row).filter(|node| **node != 0);
        node.map_or_else(SurfaceHits::default, |node| self.nodes[*node as usize].hits)
    }

    /// Gives each body of some collisions a node, unless it has one. Numbering them all first lets
    /// the processor fetch the columns of many at once.
    #[inline(never)]
    fn add_nodes(
        &mut self,
        collisions: &[Collision],
        tables: &[Table],
        moves: &mut [Moves],
        context: &StepContext,
    ) {
        if self.nodes.is_empty() {
            self.nodes.push(Node::default());
            self.velocities.push(Vec2::ZERO);
        }
        let rows = tables.iter().map(|table| table.active).sum::<usize>();
        let capacity = rows.min(collisions.len() * 2) + 1;
        reserve_total(&mut self.places, capacity);
        self.places.resize(capacity, Place::default());
        let (places, first, mut count) = (self.places.as_mut_slice(), self.nodes.len(), 0);
        for collision in collisions {
            for place in [collision.active, collision.passive] {
                let nodes = &mut moves[place.table()].nodes;
                if nodes.len() <= place.row() {
                    nodes.resize(tables[place.table()].active, 0);
                }
                let node = &mut nodes[place.row()];
                let is_new = *node == 0;
                (*node, places[count]) = (select(is_new, (first + count) as u32, *node), place);
                count += usize::from(is_new);
            }
        }
        reserve_total(&mut self.nodes, first + count);
        reserve_total(&mut self.velocities, first + count);
        reserve_total(&mut self.travels, first + count);
        self.velocities.resize(first + count, Vec2::ZERO);
        let new = places[..count].iter().zip(&mut self.velocities[first..]);
        self.nodes.extend(new.map(|(&place, velocity)| {
            let (me, moves) = (row_at(tables, place), &moves[place.table()]);
            let material = me.columns().material.get(me.row);
            let (entity, velocity_gain) = (me.entity(), integrate::velocity_gain(me, context));
            let mut node = Node {
                place,
                entity,
                velocity_gain,
                surface: context.surface(material),
                ..Node::default()
            };
            match me.kind() {
                Kind::Dynamic => {
                    node.inverse_mass = 1.0 / material.mass;
                    *velocity = moves.velocity[me.row];
                }
                Kind::Kinematic => *velocity = moves.travel[me.row] * context.inverse_dt,
                Kind::Fixed => {}
            }
            node
        }));
    }

    /// Adds the collisions of a pair, which had the contacts `before`. Returns which constraints
    /// they are.
    #[inline(never)]
    pub(super) fn add(
        &mut self,
        (collisions, mut before): (&[Collision], &[Contact]),
        tables: &[Table],
        moves: &mut [Moves],
        context: &StepContext,
    ) -> Range<usize> {
        let first = self.constraints.len();
        reserve_total(&mut self.constraints, first + collisions.len());
        reserve_total(&mut self.states, first + collisions.len());
        self.add_nodes(collisions, tables, moves, context);
        for collision in collisions {
            let node = |place: Place| moves[place.table()].nodes[place.row()];
            let nodes = [node(collision.active), node(collision.passive)];
            let (a, b) = (&self.nodes[nodes[0] as usize], &self.nodes[nodes[1] as usize]);
            let old = find_old(&mut before, key_of(a.entity, b.entity), |_| {});
            let is_same_normal =
                |old: &&Contact| old.normal.dot(collision.plane.normal) > WARM_START_COSINE;
            let warm_start = old.filter(is_same_normal).map(|old| old.effort).unwrap_or_default();
            self.add_constraint(
                nodes,
                collision.plane,
                a.surface.against(b.surface),
                warm_start,
                context,
            );
        }
        first..self.constraints.len()
    }

    #[inline(always)]
    fn add_constraint(
        &mut self,
        nodes: [u32; 2],
        plane: Plane,
        surface: Surface,
        warm_start: Impulses,
        context: &StepContext,
    ) {
        let Plane { normal, gap } = plane;
        let [a, b] = nodes.map(|node| &self.nodes[node as usize]);
        let total = max(a.inverse_mass + b.inverse_mass, f32::MIN_POSITIVE);
        let mass_ratios = [a.inverse_mass / total, b.inverse_mass / total];
        let needed = max(gap, 0.0) * context.inverse_dt;
        let constraint = Constraint {
            nodes,
            normal,
            mass_ratios,
            min_speed: -needed,
            friction: surface.friction,
            normal_impulse: warm_start.along,
            tangent_impulse: warm_start.across,
        };
        let speed = || -constraint.relative(&self.velocities).dot(normal);
        let rebound = if surface.bounciness == 0.0 {
            0.0
        } else if speed() > 0.0 {
            surface.rebound(
                speed(),
                (b.velocity_gain - a.velocity_gain).dot(normal),
                min(needed, speed()),
            )
        } else {
            // Bodies that were parting may be turned around, or bounces in a crowd add energy.
            speed() * surface.bounciness
        };
        for node in nodes {
            let node = &mut self.nodes[node as usize];
            node.degree = node.degree.saturating_add(u8::from(node.inverse_mass > 0.0));
        }
        self.constraints.push(constraint);
        self.states.push(ContactState {
            gap,
            rebound,
            warm_start,
            touching: false,
            is_support: false,
        });
    }

    /// Constrains each body by the wall in its way and by those right beside it. Casts find them,
    /// since they alone see a row of tiles as one surface.
    #[inline(never)]
    fn add_walls(&mut self, tables: &[Table], walls: &Walls, context: &StepContext) {
        let has_only_edge = walls.has_only_edge();
        if has_only_edge && walls.edge().is_none() {
            return;
        }
        let open = walls.edge().filter(|_| has_only_edge);
        // The last table whose rows all have one hull, and that hull.
        let mut shared = None;
        for index in 1..self.nodes.len() {
            let place = self.nodes[index].place;
            let (me, travel) = (row_at(tables, place), self.velocities[index] * context.dt);
            let hull = match shared {
                Some((table, hull)) if table == place.table() => hull,
                _ => {
                    shared = shared_collider(me.table).map(|(_, hull)| (place.table(), hull));
                    me.hull()
                }
            };
            let area = hull.swept(me.position(), travel).grow(WALL_PROBE);
            if open.is_some_and(|edge| edge.encloses(area)) {
                continue;
            }
            let Node { inverse_mass, surface, .. } = self.nodes[index];
            let collider = me.columns().collider.get(me.row);
            if inverse_mass == 0.0 || !collider.hits_walls() || !walls.may_be_in(area) {
                continue;
            }
            let first = self.constraints.len();
            for way in [
                travel,
                Vec2::DOWN * WALL_PROBE,
                Vec2::LEFT * WALL_PROBE,
                Vec2::RIGHT * WALL_PROBE,
                Vec2::UP * WALL_PROBE,
            ] {
                let cast = walls.cast(hull, me.position(), way);
                let Some(mut plane) = cast.hit.filter(|_| !cast.is_embedded).map(|it| it.plane)
                else {
                    continue;
                };
                if blocked_at(me, hull, plane, cast.part).bypass(walls, travel, context).is_some() {
                    continue;
                }
                if collider.walker && context.is_ground(plane.normal) {
                    plane =
                        Plane { normal: context.up, gap: plane.gap / plane.normal.dot(context.up) };
                }
                if self.constraints[first..]
                    .iter()
                    .all(|constraint| constraint.normal.dot(plane.normal) < SAME_WALL_COSINE)
                {
                    self.add_constraint(
                        [index as u32, 0],
                        plane,
                        surface,
                        Impulses::default(),
                        context,
                    );
                    self.wall_parts.extend(self.has_immovable.then_some(cast.part));
                }
            }
        }
    }

    /// Changes the velocities and travels in `moves` so that no contact closes beyond its gap.
    pub(super) fn solve(
        &mut self,
        tables: &[Table],
        moves: &mut [Moves],
        walls: &Walls,
        context: &StepContext,
    ) {
        if self.constraints.is_empty() {
            return;
        }
        self.between_bodies = self.constraints.len();
        self.has_immovable = self.bodies().iter().any(|node| !node.is_dynamic());
        self.add_walls(tables, walls, context);
        if self.has_immovable {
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
        self.make_schedule();
        self.solve_velocities(if context.up == Vec2::ZERO {
            VELOCITY_PASSES
        } else {
            GRAVITY_PASSES
        });
        self.find_stacks(tables, context);
        self.propagate_shock(context);
        self.travels.clear();
        self.travels.extend(self.velocities.iter().map(|velocity| *velocity * context.dt));
        self.separate(context);
        if self.record_contacts(context) {
            self.solve_velocities(VELOCITY_PASSES);
        }
        for ((node, velocity), travel) in self.nodes.iter().zip(&self.velocities).zip(&self.travels)
        {
            if node.inverse_mass > 0.0 && velocity.is_finite() && travel.is_finite() {
                let (moves, row) = (&mut moves[node.place.table()], node.place.row());
                (moves.velocity[row], moves.travel[row]) = (*velocity, *travel);
            }
        }
    }

    #[inline(never)]
    fn make_schedule(&mut self) {
        /// Constraints that follow each other share a body, so few of them could be solved at once.
        const STRIDE: usize = 5;
        let Self { nodes, constraints, schedule, coupled, between_bodies, .. } = self;
        schedule.clear(nodes.len());
        reserve_total(coupled, constraints.len());
        coupled.resize(constraints.len(), 0);
        let (coupled, mut count) = (coupled.as_mut_slice(), 0);
        let spread = (0..STRIDE).map(|first| (first..*between_bodies).step_by(STRIDE));
        for indices in spread.chain([(*between_bodies..constraints.len()).step_by(1)]) {
            for index in indices {
                let [a, b] = constraints[index].nodes;
                if nodes[a as usize].degree | nodes[b as usize].degree > 1 {
                    coupled[count] = index as u32;
                    count += 1;
                } else {
                    schedule.add(index as u32, [a, b]);
                }
            }
        }
        self.isolated_groups = schedule.close();
        for &index in &coupled[..count] {
            schedule.add(index, constraints[index as usize].nodes);
        }
    }

    #[inline(never)]
    fn solve_velocities(&mut self, passes: usize) {
        let (constraints, velocities) =
            (self.constraints.as_mut_slice(), self.velocities.as_mut_slice());
        let (isolated, coupled) = self.schedule.groups.split_at(self.isolated_groups);
        for pass in 0..=passes {
            let mut max_change = F32x4::zero();
            for group in if pass == 0 { isolated } else { coupled } {
                max_change =
                    max_change.lane_max(Constraint::solve_group(constraints, *group, velocities));
            }
            if pass > 0 && max_change.0.into_iter().fold(0.0, max) <= VELOCITY_TOLERANCE {
                break;
            }
        }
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
                let height =
                    row_at(tables, self.nodes[upper as usize].place).position().dot(context.up);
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
            if self.nodes[upper].inverse_mass > 0.0
                && (self.nodes[lower].is_supported || self.nodes[lower].inverse_mass == 0.0)
            {
                state.is_support = constraint.solve_one_sided(side, &mut self.velocities);
                self.nodes[upper].is_supported |= state.is_support;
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
        let mut any_bounce = false;
        for (constraint, state) in self.constraints.iter_mut().zip(&mut self.states) {
            state.gap += constraint.relative(&self.travels).dot(constraint.normal);
            let presses = constraint.normal_impulse > 0.0 || state.is_support;
            let bounces = presses && state.rebound > 0.0;
            state.touching = presses || state.gap <= CONTACT_MARGIN * 0.5;
            let [a, b] = constraint.nodes.map(|node| node as usize);
            let Vec2 { x, y } =
                self.nodes[a].velocity_gain.abs().max(self.nodes[b].velocity_gain.abs());
            let limit = if constraint.can_act() {
                state.warm_start.along + (x + y) * LOAD_GROWTH
            } else {
                0.0
            };
            let kept = if bounces || constraint.normal_impulse == 0.0 {
                0.0
            } else {
                min(limit / constraint.normal_impulse, 1.0)
            };
            state.warm_start = Impulses {
                along: constraint.normal_impulse * kept,
                across: constraint.tangent_impulse * kept,
            };
            constraint.min_speed = if state.touching { state.rebound } else { f32::MIN };
            any_bounce |= bounces;
            if presses && b == 0 {
                self.nodes[a].hits.record_wall(constraint.normal, context);
            }
            if presses && !bounces && context.up != Vec2::ZERO {
                for (node, under, normal) in
                    [(a, b, constraint.normal), (b, a, Vec2::ZERO - constraint.normal)]
                {
                    let ground = self.nodes[under].entity;
                    self.nodes[node].hits.record_ground(normal, ground, context);
                }
            }
        }
        any_bounce
    }

    /// The contacts that some constraints have made.
    pub(super) fn contacts(&self, constraints: Range<usize>) -> impl Iterator<Item = Contact> {
        let touching = self.constraints[constraints.clone()]
            .iter()
            .zip(&self.states[constraints])
            .filter(|it| it.1.touching);
        touching.map(|(constraint, state)| Contact {
            active: self.nodes[constraint.nodes[0] as usize].entity,
            passive: self.nodes[constraint.nodes[1] as usize].entity,
            phase: Phase::Enter,
            normal: constraint.normal,
            depth: max(-state.gap, 0.0),
            effort: state.warm_start,
            ended: false,
        })
    }
}

/// A body as it will be when it has closed its gap to a wall.
#[inline]
fn blocked_at(me: Me, hull: Hull, Plane { normal, gap }: Plane, part: Part) -> Blocked {
    let assists = me.columns().motion.get(me.row).assists.0;
    let position = me.position() - normal * max(gap, 0.0);
    Blocked { hull, position, normal, part, assists, is_on_ground: me.is_on_ground() }
}

impl Node {
    pub(super) fn is_dynamic(&self) -> bool {
        self.inverse_mass > 0.0
    }
}
