//! Carries a plan out, and reports contacts.

use super::body::{Footing, Kind, may};
use super::contact::{Contact, Effort, Pair, Phase, Response};
use super::gather::Scene;
use super::narrow::row_at;
use super::plan::{Facts, Moves, Plan};
use super::slide::Touches;
use crate::table::Me;
use crate::table::{Place, Table, find};
use alloc::vec::Vec;
use miniflow_base::Vec2;

/// The farthest that code can move a kinematic body in one step, in pixels, and have it push and
/// carry others on the way. Anything farther is a jump.
const LONGEST_GUIDE: f32 = 64.0;

/// The rows of a table that code can move as platforms.
fn guidable(table: &Table) -> impl Iterator<Item = Me<'_>> {
    let is_kinematic = may(&table.rest.body.motion, |motion| motion.kind == Kind::Kinematic);
    (0..if is_kinematic { table.active } else { 0 }).map(|row| table.row(row)).filter(|me| {
        let collider = me.columns().collider.get(me.row);
        me.kind() == Kind::Kinematic && collider.has_shape() && collider.passes_walls
    })
}

fn record(me: Me, touches: Touches) {
    me.columns().struck.set(me.row, touches.struck);
    me.columns().footing.set(me.row, touches.footing);
}

impl Plan {
    /// Puts each kinematic body that code has moved back where it was, to make the move part of
    /// the step.
    pub(super) fn take_back_guided(&mut self, tables: &[Table]) {
        for &index in &self.tracked {
            for me in guidable(&tables[index]) {
                let Some(before) = me.columns().left_at.get(me.row) else { continue };
                if before != me.position() && before.distance(me.position()) <= LONGEST_GUIDE {
                    self.guided.push((Place::new(index, me.row), me.position()));
                    me.table.core.position[me.row].set(before);
                }
            }
        }
    }

    pub(super) fn carry_out(&self, facts: Facts) {
        let Facts { tables, rules, .. } = facts;
        for &index in &self.tracked {
            let (table, body) = (&tables[index], &tables[index].rest.body);
            move_rows(table, &self.moves[index]);
            if let Some(struck) = body.struck.varied() {
                struck[..table.active].iter().for_each(|cell| cell.set(Vec2::ZERO));
            }
            // Under gravity they are made now, so that the first landing does not allocate.
            if rules.up != Vec2::ZERO || body.footing.varied().is_some() {
                body.footing.cells()[..table.active]
                    .iter()
                    .for_each(|it| it.set(Footing::default()));
            }
        }
        for &(place, target) in &self.guided {
            let me = row_at(tables, place);
            me.set_position(target + me.velocity() * rules.dt);
        }
        for node in self.solver.bodies().iter().filter(|node| node.is_dynamic()) {
            record(row_at(tables, node.place), node.touches);
        }
        for stop in &self.stops {
            let me = row_at(tables, stop.place);
            me.table.core.position[me.row].set(stop.position);
            record(me, stop.touches);
        }
        if rules.up != Vec2::ZERO || !self.riders.is_empty() {
            self.settle_riders(facts);
        }
        for me in self.tracked.iter().flat_map(|index| guidable(&tables[*index])) {
            me.columns().left_at.set(me.row, Some(me.position()));
        }
    }

    /// Makes the velocity of each body on a kinematic one relative to it again.
    fn settle_riders(&self, Facts { tables, slots, .. }: Facts) {
        let stop_along = |me: Me, normal: Vec2| {
            me.set_velocity(me.velocity() - normal * me.velocity().dot(normal));
        };
        for &(place, lent) in &self.riders {
            let me = row_at(tables, place);
            let held_by = me.wall_normal().filter(|it| it.dot(me.velocity()) <= 0.0);
            me.set_velocity(me.velocity() - lent);
            held_by.into_iter().for_each(|normal| stop_along(me, normal));
        }
        for node in self.solver.bodies().iter().filter(|node| node.is_dynamic()) {
            let Footing { normal, body } = node.touches.footing;
            if find(tables, slots, body).is_some_and(|ground| ground.kind() == Kind::Kinematic) {
                stop_along(row_at(tables, node.place), normal);
            }
        }
    }

    /// Brings each pair's contacts up to date, once the plan has been carried out.
    pub(super) fn report(&mut self, facts: Facts, pairs: &mut [Pair], spare: &mut Vec<Contact>) {
        let (tables, use_vector) = (facts.tables, facts.rules.use_vector);
        for (index, links) in &self.blocking {
            pairs[*index].update(self.solver.contacts(links.clone()), spare);
        }
        let scene =
            Scene { tables, moves: &self.moves, direction: -1.0, down: Vec2::ZERO, use_vector };
        for pair in pairs.iter_mut().filter(|pair| pair.response == Response::Sense) {
            let touches = self.finder.find(scene, pair);
            if touches.is_empty() && pair.contacts.is_empty() {
                continue;
            }
            let contacts = touches.iter().map(|touch| Contact {
                active: row_at(tables, touch.active).entity(),
                passive: row_at(tables, touch.passive).entity(),
                phase: Phase::Enter,
                normal: touch.plane.normal,
                depth: 0.0 - touch.plane.gap,
                effort: Effort::default(),
                ended: false,
            });
            pair.update(contacts, spare);
        }
    }
}

fn move_rows(table: &Table, moves: &Moves) {
    let (positions, velocities) = (table.core.position.iter(), table.core.velocity.iter());
    let rows = positions.zip(&moves.travel).zip(velocities.zip(&moves.velocity));
    let advance = |((position, travel), (velocity, next)): ((&Row, &Vec2), (&Row, &Vec2))| {
        position.set(position.get() + *travel);
        velocity.set(*next);
    };
    match table.rest.body.motion.varied() {
        None => rows.for_each(advance),
        Some(motions) => {
            let moving = rows.zip(motions).filter(|(_, motion)| motion.get().kind != Kind::Fixed);
            moving.for_each(|(row, _)| advance(row));
        }
    }
}

type Row = core::cell::Cell<Vec2>;
