//! The same game in hecs with no physics engine: a uniform grid, filled by a counting sort, and one
//! pass that bounces each overlapping pair apart.

use super::game::{
    BEETLE_RADIUS, BEETLES, FLIES, FLY_RADIUS, Orbit, POND, SPEEDS, TOAD_SIDE, TOADS,
};
use super::peer::{Kind, Motion, sort_frame};
use crate::measure::Side;
use crate::peers::{STEP, avx2::with_avx2};
use miniflow_core::{Rng, Vec2};

/// The largest ball's width, so that balls touch only those of the next cells.
const CELL: f32 = 2.0 * BEETLE_RADIUS;
/// The grid's top left corner. Its outermost cells stay empty, so that each used cell has neighbours.
const ORIGIN: Vec2 = Vec2::new(-POND.x - 4.0 * CELL, -POND.y - 4.0 * CELL);
const COLUMNS: usize = (-2.0 * ORIGIN.x / CELL) as usize;
const ROWS: usize = (-2.0 * ORIGIN.y / CELL) as usize;

struct Radius(f32);
struct Toad;

/// A copy of a fly or a beetle, among those of its cell.
#[derive(Clone, Copy, Default)]
struct Ball {
    position: Vec2,
    velocity: Vec2,
    radius: f32,
    cell: u32,
    /// Its place in the query's order.
    row: u32,
}

#[derive(Default)]
struct Swarm {
    world: hecs::World,
    rng: Rng,
    eaten: u32,
    /// In the query's order, and then by cell.
    unsorted: Vec<Ball>,
    balls: Vec<Ball>,
    /// Where each cell's balls begin.
    starts: Vec<u32>,
    is_caught: Vec<bool>,
    caught: Vec<hecs::Entity>,
    frame: Vec<(Vec2, Kind)>,
    spare: Vec<(Vec2, Kind)>,
}

#[inline(always)]
fn column_and_row(position: Vec2) -> [usize; 2] {
    let cell = (position - ORIGIN) * (1.0 / CELL);
    [(cell.x as i32).clamp(1, COLUMNS as i32 - 2), (cell.y as i32).clamp(1, ROWS as i32 - 2)]
        .map(|it| it as usize)
}

/// Parts two balls that overlap, each by the other's share of their mass.
#[inline(always)]
fn collide(a: &mut Ball, b: &mut Ball) {
    let (apart, reach) = (b.position - a.position, a.radius + b.radius);
    let squared = apart.dot(apart);
    if squared >= reach * reach || squared == 0.0 {
        return;
    }
    let distance = squared.sqrt();
    let normal = apart * (1.0 / distance);
    let share = b.radius * b.radius / (a.radius * a.radius + b.radius * b.radius);
    let push = normal * (reach - distance);
    let bounce = normal * (2.0 * (a.velocity - b.velocity).dot(normal).max(0.0));
    a.position -= push * share;
    b.position += push * (1.0 - share);
    a.velocity -= bounce * share;
    b.velocity += bounce * (1.0 - share);
}

impl Swarm {
    fn hatch(&mut self, count: usize, kind: Kind) {
        for _ in 0..count {
            let (orbit, position) = Orbit::random(&mut self.rng, SPEEDS[kind as usize]);
            let motion: Motion = [position, orbit.wish(position)];
            match kind {
                Kind::Fly => self.world.spawn((kind, orbit, motion, Radius(FLY_RADIUS))),
                Kind::Beetle => self.world.spawn((kind, orbit, motion, Radius(BEETLE_RADIUS))),
                Kind::Toad => self.world.spawn((kind, orbit, motion, Toad)),
            };
        }
    }

    #[inline(always)]
    fn steer(&mut self) {
        for archetype in self.world.archetypes() {
            if let Some(orbits) = archetype.get::<&Orbit>()
                && let Some(mut motions) = archetype.get::<&mut Motion>()
            {
                for (orbit, [position, velocity]) in orbits.iter().zip(motions.iter_mut()) {
                    *velocity = orbit.steer(*position, *velocity);
                    *position += *velocity * STEP;
                }
            }
        }
    }

    #[inline(always)]
    fn fill_grid(&mut self) {
        let Self { world, unsorted, balls, starts, .. } = self;
        starts.clear();
        starts.resize(COLUMNS * ROWS + 2, 0);
        unsorted.clear();
        for (&[position, velocity], &Radius(radius)) in world.query_mut::<(&Motion, &Radius)>() {
            let [x, y] = column_and_row(position);
            let (cell, row) = ((y * COLUMNS + x) as u32, unsorted.len() as u32);
            starts[cell as usize + 2] += 1;
            unsorted.push(Ball { position, velocity, radius, cell, row });
        }
        starts.iter_mut().fold(0, |sum, count| {
            *count += sum;
            *count
        });
        balls.resize(unsorted.len(), Ball::default());
        for ball in &*unsorted {
            let next = &mut starts[ball.cell as usize + 1];
            balls[*next as usize] = *ball;
            *next += 1;
        }
    }

    /// Each ball meets the rest of its cell and the next, and the three cells below.
    #[inline(always)]
    fn collide_all(&mut self) {
        let Self { balls, starts, .. } = self;
        let start = |cell: usize| starts[cell] as usize;
        for index in 0..balls.len() {
            let mut ball = balls[index];
            let (cell, below) = (ball.cell as usize, ball.cell as usize + COLUMNS);
            for others in [index + 1..start(cell + 2), start(below - 1)..start(below + 2)] {
                balls[others].iter_mut().for_each(|other| collide(&mut ball, other));
            }
            balls[index] = ball;
        }
    }

    #[inline(always)]
    fn catch(&mut self) {
        let Self { world, balls, starts, is_caught, .. } = self;
        is_caught.clear();
        is_caught.resize(balls.len(), false);
        let half = Vec2::splat(0.5 * TOAD_SIDE);
        for (&[center, _], Toad) in world.query_mut::<(&Motion, &Toad)>() {
            let reach = half + Vec2::splat(FLY_RADIUS);
            let [[left, top], [right, bottom]] =
                [center - reach, center + reach].map(column_and_row);
            for first in (top..=bottom).map(|y| y * COLUMNS) {
                for ball in
                    &balls[starts[first + left] as usize..starts[first + right + 1] as usize]
                {
                    let outside = ((ball.position - center).abs() - half).max(Vec2::ZERO);
                    if ball.radius == FLY_RADIUS && outside.dot(outside) < FLY_RADIUS * FLY_RADIUS {
                        is_caught[ball.row as usize] = true;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn write_back(&mut self) {
        let Self { world, unsorted, balls, is_caught, caught, .. } = self;
        balls.iter().for_each(|ball| unsorted[ball.row as usize] = *ball);
        let rows = world.query_mut::<(hecs::Entity, &mut Motion, &Radius)>().into_iter();
        for (((entity, motion, _), ball), is_caught) in rows.zip(&*unsorted).zip(&*is_caught) {
            *motion = [ball.position, ball.velocity];
            if *is_caught {
                caught.push(entity);
            }
        }
    }

    #[inline(always)]
    fn tick(&mut self) {
        self.steer();
        self.fill_grid();
        self.collide_all();
        self.catch();
        self.write_back();
        let eaten = self.caught.len();
        self.caught.drain(..).for_each(|fly| self.world.despawn(fly).unwrap());
        self.eaten += eaten as u32;
        self.hatch(eaten, Kind::Fly);

        let all = self.world.query_mut::<(&Motion, &Kind)>().into_iter();
        self.frame.clear();
        self.frame.extend(all.map(|(motion, kind)| (motion[0], *kind)));
        sort_frame(&mut self.frame, &mut self.spare);
    }
}

pub fn side() -> Side {
    let mut swarm = Swarm { rng: Rng::new(1), ..Swarm::default() };
    for (count, kind) in [(FLIES, Kind::Fly), (BEETLES, Kind::Beetle), (TOADS, Kind::Toad)] {
        swarm.hatch(count, kind);
    }
    let tick = |swarm: &mut Swarm| {
        with_avx2(
            #[inline(always)]
            || swarm.tick(),
        )
    };
    Side::new("hecs+grid", swarm, tick, |swarm| {
        super::peer::answer(&mut swarm.world, swarm.frame.len(), swarm.eaten)
    })
}
