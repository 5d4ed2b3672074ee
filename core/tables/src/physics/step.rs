//! Applies a plan, and reports contacts.

use super::body::{GroundContact, Kind};
use super::contact::{Contact, Impulses, Pair, Phase, Response};
use super::gather::ProxySource;
use super::narrow::row_at;
use super::plan::{Moves, Plan, StepInput};
use super::slide::SurfaceHits;
use crate::table::Me;
use crate::table::{Place, Table, find};
use alloc::vec::Vec;
use core::ops::Range;
use miniflow_base::Vec2;

/// The farthest that code can move a kinematic body in one step, in pixels, and have it push and
/// carry others on the way. Anything farther is a teleport.
const MAX_PLATFORM_MOVE: f32 = 64.0;

/// The rows of a table that code can move as platforms.
fn platform_rows(table: &Table) -> impl Iterator<Item = Me<'_>> {
    let is_kinematic = table.rest.body.may_be_kinematic();
    (0..if is_kinematic { table.active } else { 0 }).map(|row| table.row(row)).filter(is_platform)
}

fn is_platform(me: &Me) -> bool {
    let collider = me.columns().collider.get(me.row);
    me.kind() == Kind::Kinematic && collider.has_shape() && collider.passes_walls
}

fn record(me: Me, hits: SurfaceHits) {
    me.columns().wall_normal.set(me.row, hits.wall_normal);
    me.columns().ground.set(me.row, hits.ground);
}

impl Plan {
    /// Puts each kinematic body that code has moved back where it was, to make the move part of
    /// the step.
    pub(super) fn rewind_platforms(&mut self, tables: &[Table]) {
        for &index in &self.tracked {
            for me in platform_rows(&tables[index]) {
                let Some(before) = me.columns().last_position.get(me.row) else { continue };
                if before != me.position() && before.distance(me.position()) <= MAX_PLATFORM_MOVE {
                    self.kinematic_targets.push((Place::new(index, me.row), me.position()));
                    me.table.core.position[me.row].set(before);
                }
            }
        }
    }

    /// Plans for a move that code is known to be about to make, if it is that of a platform.
    pub(super) fn expect_move(&mut self, me: Me, shift: Vec2) {
        if me.is_in_play() && is_platform(&me) && shift.length() <= MAX_PLATFORM_MOVE {
            self.kinematic_targets.push((me.place(), me.position() + shift));
        }
    }

    /// Plans a step of no time, in which bodies keep their speeds and what they stand on.
    pub(super) fn stand_still(
        &mut self,
        StepInput { tables, slots, .. }: StepInput,
        pairs: &mut [Pair],
    ) {
        self.moves.iter_mut().for_each(|moves| moves.travel.fill(Vec2::ZERO));
        let blocking = pairs.iter_mut().filter(|pair| pair.response == Response::Block);
        blocking.for_each(|pair| pair.hold(tables, slots));
    }

    pub(super) fn apply(&self, input: &StepInput) {
        let StepInput { tables, context, .. } = *input;
        for &index in &self.tracked {
            // Under gravity they are made now, so that the first landing does not allocate.
            if context.up != Vec2::ZERO {
                tables[index].rest.body.ground.cells();
            }
            let (moves, ranges) =
                (&self.moves[index], context.workers.ranges(tables[index].active));
            context.workers.each(ranges, |rows| move_rows(input.table(index), rows, moves));
        }
        for &(place, target) in &self.kinematic_targets {
            let me = row_at(tables, place);
            me.set_position(target + me.velocity() * context.dt);
        }
        for &(place, hits) in self.solver.all_hits() {
            record(row_at(tables, place), hits);
        }
        for stop in self.stops.iter().flatten() {
            let me = row_at(tables, stop.place);
            me.table.core.position[me.row].set(stop.position);
            record(me, stop.hits);
        }
        if self.has_platforms && (context.up != Vec2::ZERO || !self.riders.is_empty()) {
            self.restore_rider_velocities(*input);
        }
        for me in self.tracked.iter().flat_map(|index| platform_rows(&tables[*index])) {
            me.columns().last_position.set(me.row, Some(me.position()));
        }
    }

    /// Makes the velocity of each body on a kinematic one relative to it again.
    fn restore_rider_velocities(&self, StepInput { tables, slots, .. }: StepInput) {
        let stop_along = |me: Me, normal: Vec2| {
            me.set_velocity(me.velocity() - normal * me.velocity().dot(normal));
        };
        for &(place, platform_motion) in &self.riders {
            let me = row_at(tables, place);
            let held_by = me.wall_normal().filter(|it| it.dot(me.velocity()) <= 0.0);
            me.set_velocity(me.velocity() - platform_motion);
            held_by.into_iter().for_each(|normal| stop_along(me, normal));
        }
        for &(place, hits) in self.solver.all_hits() {
            let GroundContact { normal, body } = hits.ground;
            if find(tables, slots, body).is_some_and(|ground| ground.kind() == Kind::Kinematic) {
                stop_along(row_at(tables, place), normal);
            }
        }
    }

    /// Brings each pair's contacts up to date, once the plan has been applied.
    pub(super) fn report(
        &mut self,
        input: &StepInput,
        pairs: &mut [Pair],
        scratch: &mut Vec<Contact>,
    ) {
        let tables = input.tables;
        for (index, constraints) in &self.blocking {
            pairs[*index].update(self.solver.contacts(constraints.clone()), scratch);
        }
        let source =
            ProxySource { input, moves: &self.moves, members: &self.members, direction: -1.0 };
        for pair in pairs.iter_mut().filter(|pair| pair.response == Response::Sense) {
            let collisions = &mut self.collisions;
            collisions.clear();
            self.finder.find(source, pair, collisions);
            if collisions.is_empty() && pair.contacts.is_empty() {
                continue;
            }
            let contacts = collisions.iter().map(|collision| Contact {
                active: row_at(tables, collision.active).entity(),
                passive: row_at(tables, collision.passive).entity(),
                phase: Phase::Enter,
                normal: collision.plane.normal,
                depth: 0.0 - collision.plane.gap,
                effort: Impulses::default(),
                ended: false,
            });
            pair.update(contacts, scratch);
        }
    }
}

/// Counts the time off the ground of the rows that have been asked for it.
#[inline]
pub(super) fn count_air_time(table: &Table, dt: f32) {
    let Some(times) = table.rest.body.air_time.varied() else { return };
    for (me, time) in table.in_play().zip(times) {
        time.update(|time| time.map(|seconds| if me.is_on_ground() { 0.0 } else { seconds + dt }));
    }
}

/// Also forgets what the rows ran into in the step before.
#[inline(never)]
fn move_rows(table: &Table, range: Range<usize>, moves: &Moves) {
    let (core, body) = (&table.core, &table.rest.body);
    if let Some(normals) = body.wall_normal.varied() {
        normals[range.clone()].iter().for_each(|cell| cell.set(Vec2::ZERO));
    }
    if let Some(grounds) = body.ground.varied() {
        grounds[range.clone()].iter().for_each(|cell| cell.set(GroundContact::default()));
    }
    let travels = core.position[range.clone()].iter().zip(&moves.travel[range.clone()]);
    let rows = travels.zip(core.velocity[range.clone()].iter().zip(&moves.velocity[range.clone()]));
    let advance = |((position, travel), (velocity, next)): ((&Row, &Vec2), (&Row, &Vec2))| {
        position.set(position.get() + *travel);
        velocity.set(*next);
    };
    match body.motion.varied() {
        None => rows.for_each(advance),
        Some(motions) => {
            let moving =
                rows.zip(&motions[range]).filter(|(_, motion)| motion.get().kind != Kind::Fixed);
            moving.for_each(|(row, _)| advance(row));
        }
    }
}

type Row = core::cell::Cell<Vec2>;
