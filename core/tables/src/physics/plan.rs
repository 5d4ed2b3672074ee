//! Works out where a step takes each body, and changes nothing. A step then carries the plan out,
//! and drawing reads it, so a sprite is predicted by the very rules that will move it.

use super::body::{Collider, Kind, any_may_match, shared_collider};
use super::contact::{Pair, Response};
use super::gather::ProxySource;
use super::integrate;
use super::narrow::{self, CollisionFinder};
use super::settings::StepContext;
use super::shape::skin;
use super::slide::{Slide, SurfaceHits};
use super::solver::Solver;
use super::walls::Walls;
use crate::table::Me;
use crate::table::{Place, Slots, Table, find};
use alloc::vec::Vec;
use core::{cell::Cell, ops::Range};
use miniflow_base::{
    Bounds, Vec2,
    math::{max, min, simd},
};

/// For each row in play of a table with colliders that move. Empty for any other.
#[derive(Default)]
pub(super) struct Moves {
    pub(super) velocity: Vec<Vec2>,
    pub(super) travel: Vec<Vec2>,
    /// The row's node in the solver, or 0. It may have any length.
    pub(super) nodes: Vec<u32>,
}

/// A body that came near a wall.
pub(super) struct Stop {
    pub(super) place: Place,
    /// Its position plus its travel, without the rounding of that sum.
    pub(super) position: Vec2,
    pub(super) hits: SurfaceHits,
}

/// What a step reads.
#[derive(Clone, Copy)]
pub(super) struct StepInput<'a> {
    pub(super) tables: &'a [Table],
    pub(super) slots: &'a Slots,
    pub(super) walls: &'a Walls,
    pub(super) context: &'a StepContext,
    /// Whether walls have changed since the last step.
    pub(super) walls_changed: bool,
}

/// Not state: it is kept only for its memory.
#[derive(Default)]
pub(super) struct Plan {
    /// For each table.
    pub(super) moves: Vec<Moves>,
    /// For each component that is in a pair, the rows in play that have it.
    pub(super) members: Vec<Vec<Place>>,
    /// The tables that have moves.
    pub(super) tracked: Vec<usize>,
    /// Kinematic bodies that code has moved, and where to. Their rows hold where they were.
    pub(super) kinematic_targets: Vec<(Place, Vec2)>,
    /// Bodies on kinematic ones, and the platform's velocity, which is added for the step.
    pub(super) riders: Vec<(Place, Vec2)>,
    pub(super) stops: Vec<Stop>,
    /// Each blocking pair that has or had contacts, and its constraints in the solver.
    pub(super) blocking: Vec<(usize, Range<usize>)>,
    pub(super) finder: CollisionFinder,
    pub(super) solver: Solver,
}

/// How a table moves.
#[derive(PartialEq)]
pub(super) enum Role {
    Still,
    /// With nothing in its way.
    Free,
    Tracked,
}

impl Role {
    #[inline]
    pub(super) fn of(table: &Table) -> Self {
        let body = &table.rest.body;
        if table.active == 0 || !any_may_match(&body.motion, |motion| motion.kind != Kind::Fixed) {
            Self::Still
        } else if any_may_match(&body.collider, Collider::has_shape) {
            Self::Tracked
        } else {
            Self::Free
        }
    }
}

impl Plan {
    /// Forgets the last plan, and finds the tables to track.
    pub(super) fn begin(&mut self, tables: &[Table]) {
        self.solver.clear(&mut self.moves);
        if self.moves.len() < tables.len() {
            self.moves.resize_with(tables.len(), Moves::default);
        }
        self.tracked.clear();
        for (index, (table, moves)) in tables.iter().zip(&mut self.moves).enumerate() {
            let rows = if Role::of(table) == Role::Tracked { table.active } else { 0 };
            if moves.travel.len() != rows {
                moves.velocity.resize(rows, Vec2::ZERO);
                moves.travel.resize(rows, Vec2::ZERO);
            }
            if rows > 0 {
                self.tracked.push(index);
            }
        }
        self.kinematic_targets.clear();
        self.riders.clear();
        self.stops.clear();
        self.blocking.clear();
    }

    pub(super) fn make(&mut self, input: StepInput, pairs: &[Pair]) {
        let StepInput { tables, walls, context, .. } = input;
        for &index in &self.tracked {
            let Moves { velocity, travel, .. } = &mut self.moves[index];
            let rows = velocity.iter_mut().zip(travel.iter_mut());
            integrate::predict_velocities(
                &tables[index],
                context,
                rows,
                |(velocity, travel), next| {
                    (*velocity, *travel) = (next, next * context.dt);
                },
            );
        }
        for &(place, target) in &self.kinematic_targets {
            let shift = target - narrow::row_at(tables, place).position();
            self.moves[place.table()].travel[place.row()] += shift;
        }
        self.carry_riders(input);
        for (index, pair) in pairs.iter().enumerate().filter(|it| it.1.response == Response::Block)
        {
            let (down, use_vector) = (-context.up, context.use_vector);
            let source = ProxySource {
                tables,
                moves: &self.moves,
                members: &self.members,
                direction: 1.0,
                down,
                use_vector,
            };
            let collisions = self.finder.find(source, pair);
            if !collisions.is_empty() || !pair.contacts.is_empty() {
                let constraints =
                    self.solver.add((collisions, &pair.contacts), tables, &mut self.moves, context);
                self.blocking.push((index, constraints));
            }
        }
        self.solver.solve(tables, &mut self.moves, walls, context);
        if walls.edge().is_some() || !walls.has_only_edge() {
            for position in 0..self.tracked.len() {
                self.stop_at_walls(self.tracked[position], input);
            }
        }
    }

    /// A body that stands on a kinematic one has its velocity relative to that. Friction could
    /// not carry it, since a game sets a character's velocity anew in each tick.
    fn carry_riders(&mut self, StepInput { tables, slots, context, .. }: StepInput) {
        for &index in &self.tracked {
            let table = &tables[index];
            let Some(grounds) = table.rest.body.ground.varied() else { continue };
            for (row, contact) in grounds[..table.active].iter().enumerate() {
                let ground = find(tables, slots, contact.get().body);
                let Some(ground) = ground.filter(|it| it.kind() == Kind::Kinematic).map(Me::place)
                else {
                    continue;
                };
                let platform_motion = self.moves[ground.table()].travel.get(ground.row()).copied();
                if let Some(platform_motion) =
                    platform_motion.filter(|_| table.row(row).kind() == Kind::Dynamic)
                {
                    self.moves[index].travel[row] += platform_motion;
                    self.moves[index].velocity[row] += platform_motion * context.inverse_dt;
                    self.riders
                        .push((Place::new(index, row), platform_motion * context.inverse_dt));
                }
            }
        }
    }

    #[inline(never)]
    fn stop_at_walls(&mut self, index: usize, input: StepInput) {
        let StepInput { walls, context, walls_changed, .. } = input;
        let (table, moves) = (&input.tables[index], &mut self.moves[index]);
        let colliders = &table.rest.body.collider;
        if !any_may_match(colliders, Collider::hits_walls) {
            return;
        }
        // Made now, so that the first hit does not allocate in the middle of a game.
        table.rest.body.wall_normal.cells();
        self.stops.reserve(table.active.min(64));
        let shared = shared_collider(table);
        let open = walls.edge().filter(|_| walls.has_only_edge());
        // Where a centre is clear of every wall, with a margin that is more than rounding.
        let clear = open.zip(shared.filter(|it| !it.0.walker)).map(|(open, (_, hull))| {
            let margin = hull.extent() + Vec2::splat(skin(open.min.abs().max(open.max.abs())));
            Bounds::new(open.min + margin, open.max - margin)
        });
        let (positions, mut rows) = (&table.core.position[..table.active], 0..table.active);
        while let Some(row) = rows.next() {
            if let Some(clear) = clear.filter(|_| row % RUN == 0) {
                let (positions, travels) = (&positions[row..], &moves.travel[row..]);
                let skipped = rows_within(clear, positions, travels, context.use_vector);
                if skipped > 0 {
                    rows.start = row + skipped;
                    continue;
                }
            }
            let (me, position, travel) = (table.row(row), positions[row].get(), moves.travel[row]);
            let (collider, hull) = shared.unwrap_or_else(|| (colliders.get(row), me.hull()));
            let area = hull.swept(position, travel);
            if open.is_some_and(|open| open.encloses(area)) && !collider.walker {
                continue;
            }
            let may_hit = collider.hits_walls() && (travel != Vec2::ZERO || walls_changed);
            if !may_hit || !(collider.walker || walls.may_be_in(area.grow(skin(position)))) {
                continue;
            }
            let mut slide =
                Slide::new(me, moves.velocity[row], self.solver.hits(moves, row), context);
            slide.run(walls, travel);
            if me.kind() != Kind::Fixed && slide.position.is_finite() && slide.velocity.is_finite()
            {
                (moves.velocity[row], moves.travel[row]) =
                    (slide.velocity, slide.position - position);
                let place = Place::new(index, row);
                self.stops.push(Stop { place, position: slide.position, hits: slide.hits });
            }
        }
    }
}

/// Rows that are tested against the edge at once.
const RUN: usize = 4;

/// How many rows from the first on stay in an area, in whole runs.
fn rows_within(
    area: Bounds,
    positions: &[Cell<Vec2>],
    travels: &[Vec2],
    use_vector: bool,
) -> usize {
    let [low, high] = [area.min, area.max].map(|Vec2 { x, y }| [x, y, x, y, x, y, x, y]);
    simd::run(
        use_vector,
        #[inline(always)]
        || {
            let mut rows = 0;
            for (from, travels) in positions.as_chunks().0.iter().zip(travels.as_chunks::<RUN>().0)
            {
                let (from, mut stays) = (simd::lanes(from).get(), true);
                for lane in 0..2 * RUN {
                    let Vec2 { x, y } = travels[lane / 2];
                    let to = from[lane] + [x, y][lane % 2];
                    stays &=
                        (low[lane] <= min(from[lane], to)) & (max(from[lane], to) <= high[lane]);
                }
                if !stays {
                    break;
                }
                rows += RUN;
            }
            rows
        },
    )
}
