//! 2,000 boxes falling into a bin for six seconds, with none asleep.

use crate::measure::{Row, Side};
use miniflow_core::{Rng, prelude::*};

pub const ROW: Row = Row {
    rounds: 30,
    tolerance: 0.05,
    ..Row::new(
        "pile",
        Some(2.2),
        &[
            ours,
            #[cfg(feature = "physics-peers")]
            || theirs::<crate::peers::box2d::Box2d>(3),
            #[cfg(feature = "physics-peers")]
            || theirs::<crate::peers::rapier::Rapier>(3),
        ],
    )
};

/// Its floor is at y = 0.
const BIN: Bounds = Bounds::new(Vec2::new(0.0, -1000.0), Vec2::new(1620.0, 0.0));
const SIDE: f32 = 16.0;
const GRAVITY: Vec2 = Vec2::new(0.0, 160.0);
const FRICTION: f32 = 0.5;

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Bin;
    impl Game for Bin {}

    #[derive(Clone, Default, Data)]
    struct Crate;
    impl Class for Crate {
        const BODY: Body = Body::rect(SIDE, SIDE).friction(FRICTION);
    }
    impl Touches<Crate> for Crate {
        const RESPONSE: Response = Response::Block;
    }
}

/// Rows of 80, laid like bricks, so that each box comes to rest on two.
fn crates() -> impl Iterator<Item = Vec2> {
    let mut rng = Rng::new(1);
    (0..2000u16).map(move |i| {
        let (column, row) = (f32::from(i % 80), f32::from(i / 80));
        let jitter = Vec2::new(rng.range(-1.5..1.5), rng.range(-1.5..1.5));
        Vec2::new(15.0 + column * 20.0 + row % 2.0 * 10.0, -20.0 - row * 20.0) + jitter
    })
}

/// How many are at rest in the bin, and their mean height.
fn answer(motions: impl Iterator<Item = [Vec2; 2]>) -> Vec<f64> {
    let resting =
        motions.filter(|[position, velocity]| BIN.contains(*position) && velocity.length() < SIDE);
    let (count, heights) =
        resting.fold((0.0, 0.0), |(count, sum), [at, _]| (count + 1.0, sum - f64::from(at.y)));
    vec![count, heights / count]
}

fn ours() -> Side {
    let mut world = World::default();
    world.with(|cx| {
        cx.walls().set_edge(BIN);
        cx.physics().set_gravity(GRAVITY);
        crates().for_each(|position| _ = cx.spawn(Crate, position));
    });
    Side::new(
        "miniflow",
        world,
        |world| _ = world.tick(),
        |world| answer(world.all::<Crate>().map(|(me, _)| [me.position(), me.velocity()])),
    )
}

#[cfg(feature = "physics-peers")]
fn theirs<E: crate::peers::physics::Engine>(substeps: u8) -> Side {
    use crate::peers::physics::{Role, Rules, Shape, Thing, enclosure};
    let (role, shape, velocity) = (Role::Dynamic, Shape::Rect(Vec2::splat(SIDE)), Vec2::ZERO);
    let crates = crates().map(|position| Thing { role, shape, position, velocity });
    let rules = Rules { gravity: GRAVITY, friction: FRICTION, substeps, ..Rules::default() };
    let engine = E::new(rules, crates.chain(enclosure(BIN)));
    Side::new(E::NAME, engine, |engine| _ = engine.step(), |engine| answer(engine.motions()))
}
