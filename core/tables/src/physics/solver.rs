//! Keeps blocking bodies apart, by sequential impulses on contacts found before the move.
//!
//! A contact lets its bodies close their gap and no more, so they never have to overlap first.

use super::body::{Kind, shared_collider};
use super::contact::{Contact, Effort, Phase, find_old, key_of};
use super::link::{Link, SLOP};
use super::meeting::FLUSH;
use super::narrow::{Touch, row_at};
use super::plan::Moves;
use super::schedule::Schedule;
use super::settings::{Rules, Surface};
use super::shape::Plane;
use super::slide::Touches;
use super::walls::Walls;
use super::{broad, integrate};
use crate::table::{Place, Table};
use alloc::vec::Vec;
use core::ops::Range;
use miniflow_base::{
    Entity, Vec2,
    math::{
        max, min, select,
        simd::{Four, Numbers},
    },
    sort::{KEYS, Radix, make_room},
};

/// The most passes over all contacts for velocities. Each step starts from the last one's answer,
/// so a stack goes on converging.
const VELOCITY_PASSES: usize = 8;
/// The same under gravity, where a last pass bears the weight of stacks.
const WEIGHTED_PASSES: usize = 3;
/// The most passes that push overlapping bodies apart.
const POSITION_PASSES: usize = 3;
/// A pass that changes no speed by more than this, in pixels a second, is the last.
const SETTLED: f32 = 1e-4;
/// By how many times a body's own weight the effort that carries over may grow in a step. More
/// than that is a blow, not a load, and applying it again would make a stack jump.
const LOAD_GROWTH: f32 = 4.0;
/// How far around a body walls are looked for that others may push it into, in pixels.
const PROBE: f32 = 1.0;

/// A body with contacts. Node 0 stands for the walls.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) place: Place,
    pub(super) touches: Touches,
    entity: Entity,
    /// 1 over its mass, or 0 if nothing can push it.
    give: f32,
    gained: Vec2,
    surface: Surface,

    /// Whether it rests on something that cannot give way, itself or through others.
    is_borne: bool,
    /// How many links can move it.
    links: u8,
}

/// What a contact has besides its [`Link`].
#[derive(Clone, Copy)]
struct Detail {
    gap: f32,
    /// The least speed with which they may part once bounces are applied.
    rebound: f32,
    /// The effort that carries over from step to step.
    lasting: Effort,
    touching: bool,
    /// Whether it holds up a body of a stack.
    bears: bool,
}

#[derive(Default)]
pub(super) struct Solver {
    nodes: Vec<Node>,
    /// For each node.
    velocities: Vec<Vec2>,
    travels: Vec<Vec2>,
    /// Those between bodies, pair by pair, then those with walls.
    links: Vec<Link>,
    details: Vec<Detail>,
    between_bodies: usize,
    /// First the links that share no body with another, which one pass solves, and then the rest.
    schedule: Schedule,
    lone_groups: usize,
    /// Scratch: the places of new nodes, and the links that are not lone.
    places: Vec<Place>,
    coupled: Vec<u32>,
    /// The links along which one body rests on another, from the lowest up.
    stacked: Vec<u32>,
    /// The same in the order of the links, with their heights.
    resting: (Vec<u32>, Radix),
}

impl Solver {
    pub(super) fn clear(&mut self, moves: &mut [Moves]) {
        for node in self.bodies() {
            moves[node.place.table()].nodes[node.place.row()] = 0;
        }
        self.nodes.clear();
        self.velocities.clear();
        self.links.clear();
        self.details.clear();
    }

    pub(super) fn bodies(&self) -> &[Node] {
        self.nodes.get(1..).unwrap_or_default()
    }

    #[inline]
    pub(super) fn touches(&self, moves: &Moves, row: usize) -> Touches {
        let node = moves.nodes.get(row).filter(|node| **node != 0);
        node.map_or_else(Touches::default, |node| self.nodes[*node as usize].touches)
    }

    /// Gives each body of some touches a node, unless it has one. Numbering them all first lets
    /// the processor fetch the columns of many at once.
    #[inline(never)]
    fn add_nodes(
        &mut self,
        touches: &[Touch],
        tables: &[Table],
        moves: &mut [Moves],
        rules: &Rules,
    ) {
        if self.nodes.is_empty() {
            self.nodes.push(Node::default());
            self.velocities.push(Vec2::ZERO);
        }
        let rows = tables.iter().map(|table| table.active).sum::<usize>();
        let most = rows.min(touches.len() * 2) + 1;
        make_room(&mut self.places, most);
        self.places.resize(most, Place::default());
        let (places, first, mut count) = (self.places.as_mut_slice(), self.nodes.len(), 0);
        for touch in touches {
            for place in [touch.active, touch.passive] {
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
        make_room(&mut self.nodes, first + count);
        make_room(&mut self.velocities, first + count);
        make_room(&mut self.travels, first + count);
        self.velocities.resize(first + count, Vec2::ZERO);
        let new = places[..count].iter().zip(&mut self.velocities[first..]);
        self.nodes.extend(new.map(|(&place, velocity)| {
            let (me, moves) = (row_at(tables, place), &moves[place.table()]);
            let material = me.columns().material.get(me.row);
            let (entity, gained) = (me.entity(), integrate::gained(me, rules));
            let mut node =
                Node { place, entity, gained, surface: rules.surface(material), ..Node::default() };
            match me.kind() {
                Kind::Dynamic => {
                    (node.give, *velocity) = (1.0 / material.mass, moves.velocity[me.row])
                }
                Kind::Kinematic => *velocity = moves.travel[me.row] * rules.rate,
                Kind::Fixed => {}
            }
            node
        }));
    }

    /// Adds the touches of a pair, which had the contacts `before`. Returns which links they are.
    #[inline(never)]
    pub(super) fn add(
        &mut self,
        (touches, mut before): (&[Touch], &[Contact]),
        tables: &[Table],
        moves: &mut [Moves],
        rules: &Rules,
    ) -> Range<usize> {
        let first = self.links.len();
        make_room(&mut self.links, first + touches.len());
        make_room(&mut self.details, first + touches.len());
        self.add_nodes(touches, tables, moves, rules);
        for touch in touches {
            let node = |place: Place| moves[place.table()].nodes[place.row()];
            let nodes = [node(touch.active), node(touch.passive)];
            let (a, b) = (&self.nodes[nodes[0] as usize], &self.nodes[nodes[1] as usize]);
            let old = find_old(&mut before, key_of(a.entity, b.entity), |_| {});
            let is_alike = |old: &&Contact| old.normal.dot(touch.plane.normal) > 0.9;
            let effort = old.filter(is_alike).map(|old| old.effort).unwrap_or_default();
            self.link(nodes, touch.plane, a.surface.against(b.surface), effort, rules);
        }
        first..self.links.len()
    }

    #[inline(always)]
    fn link(
        &mut self,
        nodes: [u32; 2],
        plane: Plane,
        surface: Surface,
        effort: Effort,
        rules: &Rules,
    ) {
        let (Plane { normal, gap }, [a, b]) = (plane, nodes.map(|node| &self.nodes[node as usize]));
        let total = max(a.give + b.give, f32::MIN_POSITIVE);
        let (shares, needed) = ([a.give / total, b.give / total], max(gap, 0.0) * rules.rate);
        let link =
            Link { nodes, normal, shares, least: -needed, friction: surface.friction, effort };
        let speed = || -link.relative(&self.velocities).dot(normal);
        let rebound = if surface.bounciness == 0.0 {
            0.0
        } else if speed() > 0.0 {
            surface.rebound(speed(), (b.gained - a.gained).dot(normal), min(needed, speed()))
        } else {
            // Bodies that were parting may be turned around, or bounces in a crowd add energy.
            speed() * surface.bounciness
        };
        for node in nodes {
            let node = &mut self.nodes[node as usize];
            node.links = node.links.saturating_add(u8::from(node.give > 0.0));
        }
        self.links.push(link);
        self.details.push(Detail { gap, rebound, lasting: effort, touching: false, bears: false });
    }

    /// Links each body to the wall in its way and to those right beside it. Casts find them,
    /// since they alone see a row of tiles as one surface.
    #[inline(never)]
    fn add_walls(&mut self, tables: &[Table], walls: &Walls, rules: &Rules) {
        let is_bare = walls.is_bare();
        if is_bare && walls.edge().is_none() {
            return;
        }
        let open = walls.edge().filter(|_| is_bare);
        // The last table whose rows all have one hull, and that hull.
        let mut shared = None;
        for index in 1..self.nodes.len() {
            let place = self.nodes[index].place;
            let (me, travel) = (row_at(tables, place), self.velocities[index] * rules.dt);
            let hull = match shared {
                Some((table, hull)) if table == place.table() => hull,
                _ => {
                    shared = shared_collider(me.table).map(|(_, hull)| (place.table(), hull));
                    me.hull()
                }
            };
            let area = hull.swept(me.position(), travel).grow(PROBE);
            if open.is_some_and(|edge| edge.encloses(area)) {
                continue;
            }
            let (Node { give, surface, .. }, collider) =
                (self.nodes[index], me.columns().collider.get(me.row));
            if give == 0.0 || !collider.hits_walls() || !walls.may_be_in(area) {
                continue;
            }
            let first = self.links.len();
            for way in [
                travel,
                Vec2::DOWN * PROBE,
                Vec2::LEFT * PROBE,
                Vec2::RIGHT * PROBE,
                Vec2::UP * PROBE,
            ] {
                let cast = walls.cast(hull, me.position(), way);
                let Some(mut plane) = cast.hit.filter(|_| !cast.buried).map(|it| it.plane) else {
                    continue;
                };
                if collider.walker && rules.is_ground(plane.normal) {
                    plane = Plane { normal: rules.up, gap: plane.gap / plane.normal.dot(rules.up) };
                }
                if self.links[first..].iter().all(|link| link.normal.dot(plane.normal) < 0.999) {
                    self.link([index as u32, 0], plane, surface, Effort::default(), rules);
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
        rules: &Rules,
    ) {
        if self.links.is_empty() {
            return;
        }
        self.between_bodies = self.links.len();
        self.add_walls(tables, walls, rules);
        for link in &self.links[..self.between_bodies] {
            let Effort { along, across } = link.effort;
            link.apply(
                link.normal * along + link.normal.perpendicular() * across,
                &mut self.velocities,
            );
        }
        // A wall needs no memory of its effort: with only one body to move, it finds it at once.
        for link in &mut self.links[self.between_bodies..] {
            link.solve(&mut self.velocities);
        }
        self.make_schedule();
        self.solve_velocities(if rules.up == Vec2::ZERO {
            VELOCITY_PASSES
        } else {
            WEIGHTED_PASSES
        });
        self.find_stacks(tables, rules);
        self.bear_stacks(rules);
        self.travels.clear();
        self.travels.extend(self.velocities.iter().map(|velocity| *velocity * rules.dt));
        self.separate(rules);
        if self.note_touches(rules) {
            self.solve_velocities(VELOCITY_PASSES);
        }
        for ((node, velocity), travel) in self.nodes.iter().zip(&self.velocities).zip(&self.travels)
        {
            if node.give > 0.0 && velocity.is_finite() && travel.is_finite() {
                let (moves, row) = (&mut moves[node.place.table()], node.place.row());
                (moves.velocity[row], moves.travel[row]) = (*velocity, *travel);
            }
        }
    }

    #[inline(never)]
    fn make_schedule(&mut self) {
        /// Links that follow each other share a body, so few of them could be solved at once.
        const APART: usize = 5;
        let Self { nodes, links, schedule, coupled, between_bodies, .. } = self;
        schedule.clear(nodes.len());
        make_room(coupled, links.len());
        coupled.resize(links.len(), 0);
        let (coupled, mut count) = (coupled.as_mut_slice(), 0);
        let spread = (0..APART).map(|first| (first..*between_bodies).step_by(APART));
        for indices in spread.chain([(*between_bodies..links.len()).step_by(1)]) {
            for index in indices {
                let [a, b] = links[index].nodes;
                if nodes[a as usize].links | nodes[b as usize].links > 1 {
                    coupled[count] = index as u32;
                    count += 1;
                } else {
                    schedule.add(index as u32, [a, b]);
                }
            }
        }
        self.lone_groups = schedule.close();
        for &index in &coupled[..count] {
            schedule.add(index, links[index as usize].nodes);
        }
    }

    #[inline(never)]
    fn solve_velocities(&mut self, passes: usize) {
        let (links, velocities) = (self.links.as_mut_slice(), self.velocities.as_mut_slice());
        let (lone, coupled) = self.schedule.groups.split_at(self.lone_groups);
        for pass in 0..=passes {
            let mut most = Four::zero();
            for four in if pass == 0 { lone } else { coupled } {
                most = most.greater(Link::solve_four(links, *four, velocities));
            }
            if pass > 0 && most.0.into_iter().fold(0.0, max) <= SETTLED {
                break;
            }
        }
    }

    #[inline(never)]
    fn find_stacks(&mut self, tables: &[Table], rules: &Rules) {
        /// Heights count in these parts of a pixel. The keys go around once in a million pixels.
        const STEPS: f32 = 4.0;
        let links = if rules.up == Vec2::ZERO { &[] } else { &*self.links };
        let (resting, heights) = &mut self.resting;
        make_room(resting, links.len());
        make_room(&mut heights.keys, links.len());
        resting.clear();
        heights.keys.clear();
        for (link, index) in links.iter().zip(0..) {
            let (lift, upper) = (link.normal.dot(rules.up), link.nodes[link.upper(rules)]);
            // A ceiling rests on nothing.
            if (lift.abs() >= rules.level) & (upper != 0) {
                let height =
                    row_at(tables, self.nodes[upper as usize].place).position().dot(rules.up);
                heights.keys.push((broad::rounded(height * STEPS) + KEYS / 2) % KEYS);
                resting.push(index);
            }
        }
        heights.sort(&mut self.stacked);
        self.stacked.iter_mut().for_each(|place| *place = resting[*place as usize]);
    }

    /// Impulses take many passes to carry weight through a tall stack, which sags and sways
    /// meanwhile. This last pass goes up from the ground, and lets nothing that is borne give way.
    #[inline(never)]
    fn bear_stacks(&mut self, rules: &Rules) {
        for index in self.stacked.iter().map(|index| *index as usize) {
            let (link, detail) = (&self.links[index], &mut self.details[index]);
            let side = link.upper(rules);
            let [upper, lower] = [side, 1 - side].map(|side| link.nodes[side] as usize);
            if self.nodes[upper].give > 0.0
                && (self.nodes[lower].is_borne || self.nodes[lower].give == 0.0)
            {
                detail.bears = link.solve_rigidly(side, &mut self.velocities);
                self.nodes[upper].is_borne |= detail.bears;
            }
        }
    }

    /// Removes overlap by moving bodies, which unlike a push gives them no speed.
    #[inline(never)]
    fn separate(&mut self, rules: &Rules) {
        let travels = self.travels.as_mut_slice();
        for _ in 0..POSITION_PASSES {
            let mut deepest = 0.0;
            for (link, detail) in self.links.iter().zip(&self.details) {
                deepest = max(deepest, link.separate(detail.gap, travels));
            }
            if deepest < SLOP {
                return;
            }
        }
        for index in self.stacked.iter().map(|index| *index as usize) {
            let (link, detail) = (&self.links[index], &self.details[index]);
            if detail.bears {
                link.moving_only(link.upper(rules)).separate(detail.gap, travels);
            }
        }
    }

    /// Records what touches, and sets the links up for bounces. Returns whether there are any.
    #[inline(never)]
    fn note_touches(&mut self, rules: &Rules) -> bool {
        let mut any_bounce = false;
        for (link, detail) in self.links.iter_mut().zip(&mut self.details) {
            detail.gap += link.relative(&self.travels).dot(link.normal);
            let presses = link.effort.along > 0.0 || detail.bears;
            let bounces = presses && detail.rebound > 0.0;
            detail.touching = presses || detail.gap <= FLUSH * 0.5;
            let [a, b] = link.nodes.map(|node| node as usize);
            let Vec2 { x, y } = self.nodes[a].gained.abs().max(self.nodes[b].gained.abs());
            let most =
                if link.can_act() { detail.lasting.along + (x + y) * LOAD_GROWTH } else { 0.0 };
            let kept = if bounces || link.effort.along == 0.0 {
                0.0
            } else {
                min(most / link.effort.along, 1.0)
            };
            detail.lasting =
                Effort { along: link.effort.along * kept, across: link.effort.across * kept };
            link.least = if detail.touching { detail.rebound } else { f32::MIN };
            any_bounce |= bounces;
            if presses && b == 0 {
                self.nodes[a].touches.strike(link.normal, rules);
            }
            if presses && !bounces && rules.up != Vec2::ZERO {
                for (node, under, normal) in [(a, b, link.normal), (b, a, Vec2::ZERO - link.normal)]
                {
                    let ground = self.nodes[under].entity;
                    self.nodes[node].touches.rest_on(normal, ground, rules);
                }
            }
        }
        any_bounce
    }

    /// The contacts that some links have made.
    pub(super) fn contacts(&self, links: Range<usize>) -> impl Iterator<Item = Contact> {
        let touching =
            self.links[links.clone()].iter().zip(&self.details[links]).filter(|it| it.1.touching);
        touching.map(|(link, detail)| Contact {
            active: self.nodes[link.nodes[0] as usize].entity,
            passive: self.nodes[link.nodes[1] as usize].entity,
            phase: Phase::Enter,
            normal: link.normal,
            depth: max(-detail.gap, 0.0),
            effort: detail.lasting,
            ended: false,
        })
    }
}

impl Node {
    pub(super) fn is_dynamic(&self) -> bool {
        self.give > 0.0
    }
}
