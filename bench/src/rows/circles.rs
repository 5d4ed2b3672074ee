//! 10,000 circles of radius 4 bouncing in a square of 2000 at speed 100.

use crate::measure::{Row, Side};
use miniflow_core::{Rng, prelude::*};

pub const ROW: Row = Row {
    tolerance: 0.05,
    ..Row::new(
        "circles",
        Some(25.0),
        &[
            ours,
            #[cfg(feature = "physics-peers")]
            theirs::<crate::peers::box2d::Box2d>,
            #[cfg(feature = "physics-peers")]
            theirs::<crate::peers::rapier::Rapier>,
        ],
    )
};

const ARENA: Bounds = Bounds::new(Vec2::ZERO, Vec2::splat(2000.0));
const RADIUS: f32 = 4.0;

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Gas;
    impl Game for Gas {}

    #[derive(Clone, Default, Data)]
    struct Ball;
    impl Class for Ball {
        const BODY: Body = Body::circle(RADIUS).bounciness(1.0).stickiness(0.0);
        const LOOK: Look = Look::circle(RADIUS, Color::WHITE);
    }
    impl Touches<Ball> for Ball {
        const RESPONSE: Response = Response::Block;
    }
}

/// Positions and velocities. The order is random, so that no engine finds its neighbours in cache.
fn balls() -> Vec<[Vec2; 2]> {
    let mut rng = Rng::new(1);
    let mut ball = |i: u16| {
        let corner = Vec2::new((i % 100).into(), (i / 100).into()) * 20.0;
        [corner + Vec2::new(rng.range(4.5..15.5), rng.range(4.5..15.5)), rng.direction() * 100.0]
    };
    let mut balls: Vec<_> = (0..10_000).map(&mut ball).collect();
    rng.shuffle(&mut balls);
    balls
}

/// Paths soon differ, so this is how many are inside, their mean speed, and the share of them that
/// is slower than at the start, which only collisions raise.
fn answer(motions: impl Iterator<Item = [Vec2; 2]>) -> Vec<f64> {
    let inside = motions.filter(|[position, _]| ARENA.contains(*position));
    let speeds: Vec<_> = inside.map(|[_, velocity]| f64::from(velocity.length())).collect();
    let (count, slow) = (speeds.len() as f64, speeds.iter().filter(|speed| **speed < 99.0).count());
    vec![count, speeds.iter().sum::<f64>() / count, slow as f64 / count]
}

fn ours() -> Side {
    let mut world = World::default();
    world.with(|cx| {
        cx.walls().set_edge(ARENA);
        for [position, velocity] in balls() {
            cx.spawn(Ball, position).set_velocity(velocity);
        }
    });
    Side::new(
        "miniflow",
        world,
        |world| _ = world.tick(),
        |world| answer(world.all::<Ball>().map(|(me, _)| [me.position(), me.velocity()])),
    )
}

#[cfg(feature = "physics-peers")]
fn theirs<E: crate::peers::physics::Engine>() -> Side {
    use crate::peers::physics::{Role, Rules, Shape, Thing, enclosure};
    let (role, shape) = (Role::Dynamic, Shape::Circle(RADIUS));
    let balls =
        balls().into_iter().map(|[position, velocity]| Thing { role, shape, position, velocity });
    let rules = Rules { bounciness: 1.0, substeps: 1, ..Rules::default() };
    let engine = E::new(rules, balls.chain(enclosure(ARENA)));
    Side::new(E::NAME, engine, |engine| _ = engine.step(), |engine| answer(engine.motions()))
}
