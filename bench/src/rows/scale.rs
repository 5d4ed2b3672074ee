//! Ever more bouncing sprites at the density of `circles`: a tick's time on one thread and on two,
//! the memory, and a snapshot.

use crate::heap;
use crate::measure::{Row, Side, Work, sized};
use miniflow_core::{Rng, Setup, frame::Frame, prelude::*};
use std::time::{Duration, Instant};

pub const TICK_10K: Row = Row::new("tick-10k", None, &[|| ticking(10_000)]);
pub const TICK_100K: Row =
    Row { rounds: 4, repeats: 3, ..Row::new("tick-100k", None, &[|| ticking(100_000)]) };
pub const TICK_1M: Row = Row {
    calls_per_round: 2,
    rounds: 5,
    repeats: 2,
    ..Row::new("tick-1m", None, &[|| ticking(1_000_000)])
};

/// `tick-100k` on two workers beside one, by the clock.
pub const THREADS: Row = Row {
    calls_per_round: 2,
    tolerance: 0.0,
    ..Row::new("threads", Some(1.5), &[|| sharing("miniflow", 2), || sharing("one worker", 1)])
};

pub const MEMORY_10K: Row = memory_row("memory-10k", &[|| memory(10_000)]);
pub const MEMORY_100K: Row = memory_row("memory-100k", &[|| memory(100_000)]);
pub const MEMORY_1M: Row = memory_row("memory-1m", &[|| memory(1_000_000)]);

pub const SNAPSHOT: Row =
    Row { repeats: 3, ..Row::new("snapshot-100k", None, &[snapshot, plain_copy]) };

const fn memory_row(name: &'static str, sides: &'static [fn() -> Side]) -> Row {
    Row { unit: "B each", most: Some(200.0), ..Row::new(name, None, sides) }
}

/// The side of the square that each ball has to itself at first.
const SPACING: f32 = 20.0;
/// Ticks after which the lists of contacts have their size.
const SETTLING: usize = 10;

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Gas;
    impl Game for Gas {}

    #[derive(Clone, Default, Data)]
    struct Ball;
    impl Class for Ball {
        const BODY: Body = Body::circle(4.0).bounciness(1.0).stickiness(0.0);
        const LOOK: Look = Look::circle(4.0, Color::WHITE);
    }
    impl Touches<Ball> for Ball {
        const RESPONSE: Response = Response::Block;
    }
}

fn gas(count: usize) -> World {
    gas_with(count, Setup::default())
}

fn gas_with(count: usize, setup: Setup) -> World {
    let (count, mut rng, mut world) = (sized(count), Rng::new(1), World::new(Gas, setup));
    let side = count.isqrt() + 1;
    // Rows are in no order of place, as after a long game.
    let mut cells: Vec<_> = (0..count).collect();
    rng.shuffle(&mut cells);
    world.with(|cx| {
        cx.walls().set_edge(Bounds::new(Vec2::ZERO, Vec2::splat(side as f32 * SPACING)));
        for cell in cells {
            let corner = Vec2::new((cell % side) as f32, (cell / side) as f32) * SPACING;
            let within = Vec2::new(rng.range(4.5..15.5), rng.range(4.5..15.5));
            cx.spawn(Ball, corner + within).set_velocity(rng.direction() * 100.0);
        }
    });
    (0..sized(SETTLING)).for_each(|_| _ = world.tick());
    world
}

fn count(world: &mut World) -> Vec<f64> {
    vec![world.entity_count() as f64]
}

fn ticking(balls: usize) -> Side {
    Side::new("miniflow", gas(balls), |world| _ = world.tick(), count)
}

fn sharing(name: &'static str, workers: usize) -> Side {
    let mut setup = Setup::default();
    setup.workers = miniflow_pool::workers(workers);
    Side::from_work(name, ByTheClock(gas_with(100_000, setup)))
}

struct ByTheClock(World);

impl Work for ByTheClock {
    fn run(&mut self, calls: u32) -> Duration {
        let once = |_| {
            // Between the ticks of a game, the workers fall asleep.
            std::thread::sleep(Duration::from_millis(2));
            let start = Instant::now();
            self.0.tick();
            start.elapsed()
        };
        (0..calls).map(once).sum()
    }

    fn answer(&mut self) -> Vec<f64> {
        let hash = self.0.hash();
        vec![f64::from(hash as u32), f64::from((hash >> 32) as u32)]
    }
}

/// All that the world and a frame hold: columns, handles, contacts, and what physics and drawing
/// keep for their next turn.
fn memory(balls: usize) -> Side {
    let ((mut world, _frame), bytes) = heap::count(|| {
        let (mut world, mut frame) = (gas(balls), Frame::default());
        world.draw(&mut frame);
        (world, frame)
    });
    Side::figure("miniflow", bytes.held / world.entity_count() as f64, count(&mut world))
}

fn snapshot() -> Side {
    Side::new(
        "miniflow",
        (World::default(), gas(100_000)),
        |(copy, world)| copy.clone_from(world),
        |(copy, world)| vec![f64::from(copy.hash() == world.hash())],
    )
}

fn plain_copy() -> Side {
    let world = gas(100_000);
    let bytes = heap::count(|| world.clone()).1.held as usize;
    Side::new(
        "plain copy",
        (vec![0_u8; bytes], vec![1_u8; bytes]),
        |(copy, bytes)| copy.copy_from_slice(bytes),
        |(copy, bytes)| vec![f64::from(copy == bytes)],
    )
}
