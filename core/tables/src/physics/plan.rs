//! Works out where a step takes each body, and changes nothing. A step then carries the plan out,
//! and drawing reads it, so a sprite is predicted by the very rules that will move it.

use super::body::{Collider, Kind, any_may_match, shared_collider};
use super::contact::{Pair, Response};
use super::gather::ProxySource;
use super::integrate;
use super::narrow::{self, Collision, CollisionFinder};
use super::settings::StepContext;
use super::shape::skin;
use super::slide::{Slide, SurfaceHits};
use super::solver::Solver;
use super::walls::{Walls, boxes_overlap};
use crate::table::Me;
use crate::table::{Place, Slots, Table, find};
use alloc::vec::Vec;
use core::{cell::Cell, ops::Range};
use miniflow_base::{
    Bounds, Vec2,
    math::{max, min, simd},
};

/// With more moving bodies than this, a prediction keeps to what is in view. With more in view on
/// both sides of a pair, it leaves their next collisions out.
const CROWD: usize = 1024;

/// For each row in play of a table with colliders that move. Empty for any other.
#[derive(Default)]
pub(super) struct Moves {
    pub(super) velocity: Vec<Vec2>,
    pub(super) travel: Vec<Vec2>,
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
    /// For a prediction of a large scene, the area beyond which nothing needs to be stopped.
    pub(super) view: Option<Bounds>,
}

// SAFETY: only the cells of the tables and the walls keep it from being `Sync`. It is shared for
// the length of a job, whose tasks either only read these, or each touch only their own rows of
// columns that exist already. No task uses a table's index or the walls' list of mistakes.
#[expect(unsafe_code)]
unsafe impl Sync for StepInput<'_> {}

impl<'a> StepInput<'a> {
    /// A task reaches a table through this, and not through the field, which is not `Sync`.
    #[inline(always)]
    pub(super) fn table(&self, index: usize) -> &'a Table {
        &self.tables[index]
    }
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
    /// Whether any table may have a kinematic body.
    pub(super) has_platforms: bool,
    /// Kinematic bodies that code has moved, and where to. Their rows hold where they were.
    pub(super) kinematic_targets: Vec<(Place, Vec2)>,
    /// Bodies on kinematic ones, and the platform's velocity, which is added for the step.
    pub(super) riders: Vec<(Place, Vec2)>,
    /// Those that each worker has found.
    pub(super) stops: Vec<Vec<Stop>>,
    /// Those of the blocking pairs, one after the other. Later, those of each sensing pair.
    pub(super) collisions: Vec<Collision>,
    /// The pairs that a prediction leaves out.
    crowds: Vec<usize>,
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
        if table.active == 0 || body.are_all_fixed() {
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
        self.solver.clear();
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
        self.has_platforms = tables.iter().any(|table| table.rest.body.may_be_kinematic());
        self.kinematic_targets.clear();
        self.riders.clear();
        self.stops.iter_mut().for_each(Vec::clear);
        self.collisions.clear();
        self.crowds.clear();
        self.blocking.clear();
    }

    /// Whether there are so many moving bodies that a prediction should keep to those in view.
    pub(super) fn is_large(&self) -> bool {
        self.tracked.iter().map(|index| self.moves[*index].travel.len()).sum::<usize>() > CROWD
    }

    pub(super) fn make(&mut self, input: &StepInput, pairs: &[Pair]) {
        let StepInput { tables, context, .. } = *input;
        for &index in &self.tracked {
            context.workers.each(self.moves[index].tasks(context), |(rows, (velocity, travel))| {
                let (table, slots) = (input.table(index), velocity.iter_mut().zip(travel));
                integrate::predict_velocities((table, rows), context, slots, |slot, next| {
                    (*slot.0, *slot.1) = (next, next * context.dt);
                });
            });
        }
        for &(place, target) in &self.kinematic_targets {
            let shift = target - narrow::row_at(tables, place).position();
            self.moves[place.table()].travel[place.row()] += shift;
        }
        if let Some(view) = input.view {
            self.leave_out_crowds(input, view, pairs);
        }
        self.carry_riders(*input);
        self.solve_contacts(input, pairs);
        if self.stops.len() < context.workers.count() {
            self.stops.resize_with(context.workers.count(), || Vec::with_capacity(64));
        }
        for position in 0..self.tracked.len() {
            self.finish_moves(self.tracked[position], input);
        }
    }

    /// Finds the blocking pairs that would cost a prediction as much as a step. The last step has
    /// left their bodies with velocities that keep them apart, so these go on as they are.
    #[inline(never)]
    fn leave_out_crowds(&mut self, input: &StepInput, view: Bounds, pairs: &[Pair]) {
        let StepInput { tables, slots, context, .. } = *input;
        for (index, pair) in blocking_pairs(pairs) {
            let source =
                ProxySource { input, moves: &self.moves, members: &self.members, direction: 1.0 };
            let groups = [pair.active, pair.passive];
            let is_crowded = |group| self.finder.is_crowded(source, (group, view), CROWD);
            if groups.iter().any(|it| source.count(*it) <= CROWD)
                || !groups.into_iter().all(is_crowded)
            {
                continue;
            }
            self.crowds.push(index);
            // Gravity would sink a pile in each frame.
            let held = if context.up == Vec2::ZERO { &[] } else { &*pair.contacts };
            let held = held.iter().filter(|it| it.is_live()).flat_map(|it| [it.active, it.passive]);
            for me in held.filter_map(|entity| find(tables, slots, entity)) {
                let Moves { velocity, travel } = &mut self.moves[me.table.index()];
                if me.kind() == Kind::Dynamic && me.is_in_play() && me.row < travel.len() {
                    (velocity[me.row], travel[me.row]) =
                        (me.velocity(), me.velocity() * context.dt);
                }
            }
        }
    }

    fn solve_contacts(&mut self, input: &StepInput, pairs: &[Pair]) {
        let Self { moves, members, finder, collisions, solver, blocking, crowds, .. } = self;
        let source = ProxySource { input, moves, members, direction: 1.0 };
        for (index, pair) in blocking_pairs(pairs).filter(|(index, _)| !crowds.contains(index)) {
            let first = collisions.len();
            finder.find(source, pair, collisions);
            if collisions.len() > first || !pair.contacts.is_empty() {
                blocking.push((index, first..collisions.len()));
            }
        }
        if collisions.is_empty() {
            return;
        }
        solver.begin(collisions, input, moves);
        for (index, range) in blocking.iter().filter(|(_, range)| !range.is_empty()) {
            solver.add((collisions, range.clone()), &pairs[*index].contacts, input.context);
        }
        solver.solve(input.tables, input.context);
    }

    /// A body that stands on a kinematic one has its velocity relative to that. Friction could
    /// not carry it, since a game sets a character's velocity anew in each tick.
    fn carry_riders(&mut self, StepInput { tables, slots, context, .. }: StepInput) {
        if !self.has_platforms {
            return;
        }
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

    /// Takes the solver's results into a table's moves, and cuts these short at walls.
    fn finish_moves(&mut self, index: usize, input: &StepInput) {
        let (body, walls) = (&input.tables[index].rest.body, input.walls);
        let meets_walls = (walls.edge().is_some() || !walls.has_only_edge())
            && any_may_match(&body.collider, Collider::hits_walls);
        if meets_walls {
            // Made now, so that the first hit does not allocate in the middle of a game.
            body.wall_normal.cells();
        }
        let (tasks, solver) = (self.moves[index].tasks(input.context), &self.solver);
        input.context.workers.each_with(&mut self.stops, tasks, |(rows, moves), stops| {
            let nodes = solver.nodes_of(index, rows.clone());
            solver.write_back((nodes.clone(), rows.start), (moves.0, moves.1));
            if meets_walls {
                stop_at_walls(input, (index, rows), moves, (solver, nodes), stops);
            }
        });
    }
}

/// The velocities and the travels of one task's rows.
type MovesOfTask<'a> = (&'a mut [Vec2], &'a mut [Vec2]);

impl Moves {
    #[inline]
    fn tasks<'a>(
        &'a mut self,
        context: &StepContext,
    ) -> impl ExactSizeIterator<Item = (Range<usize>, MovesOfTask<'a>)> + Send + use<'a> {
        let (mut velocity, mut travel) = (&mut *self.velocity, &mut *self.travel);
        context.workers.ranges(travel.len()).map(move |rows| {
            let own = [&mut velocity, &mut travel].map(|it| it.split_off_mut(..rows.len()));
            (rows, own.map(Option::unwrap_or_default).into())
        })
    }
}

fn blocking_pairs(pairs: &[Pair]) -> impl Iterator<Item = (usize, &Pair)> {
    pairs.iter().enumerate().filter(|(_, pair)| pair.response == Response::Block)
}

#[inline(never)]
fn stop_at_walls(
    input: &StepInput,
    (index, rows): (usize, Range<usize>),
    (velocities, travels): MovesOfTask,
    (solver, nodes): (&Solver, Range<usize>),
    stops: &mut Vec<Stop>,
) {
    let StepInput { walls, context, walls_changed, view, .. } = *input;
    let table = &input.tables[index];
    let (colliders, shared) = (&table.rest.body.collider, shared_collider(table));
    let open = walls.edge().filter(|_| walls.has_only_edge());
    // Where a centre is clear of every wall, with a margin that is more than rounding.
    let clear = open.zip(shared.filter(|it| !it.0.walker)).map(|(open, (_, hull))| {
        let margin = hull.extent() + Vec2::splat(skin(open.min.abs().max(open.max.abs())));
        Bounds::new(open.min + margin, open.max - margin)
    });
    let (positions, mut offsets) = (&table.core.position[rows.clone()], 0..rows.len());
    while let Some(offset) = offsets.next() {
        if let Some(clear) = clear.filter(|_| offset % RUN == 0) {
            let (positions, travels) = (&positions[offset..], &travels[offset..]);
            let skipped = rows_within(clear, positions, travels, context.use_vector);
            if skipped > 0 {
                offsets.start = offset + skipped;
                continue;
            }
        }
        let (row, position, travel) =
            (rows.start + offset, positions[offset].get(), travels[offset]);
        let me = table.row(row);
        let (collider, hull) = shared.unwrap_or_else(|| (colliders.get(row), me.hull()));
        let area = hull.swept(position, travel);
        if (open.is_some_and(|open| open.encloses(area)) && !collider.walker)
            || view.is_some_and(|view| !boxes_overlap(view, area))
        {
            continue;
        }
        let may_hit = collider.hits_walls() && (travel != Vec2::ZERO || walls_changed);
        if !may_hit || !(collider.walker || walls.may_be_in(area.grow(skin(position)))) {
            continue;
        }
        let mut slide =
            Slide::new(me, velocities[offset], solver.hits(nodes.clone(), row), context);
        slide.run(walls, travel);
        if me.kind() != Kind::Fixed && slide.position.is_finite() && slide.velocity.is_finite() {
            (velocities[offset], travels[offset]) = (slide.velocity, slide.position - position);
            let place = Place::new(index, row);
            stops.push(Stop { place, position: slide.position, hits: slide.hits });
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
