//! A whole tick of the `swarm` example and its frame: 50,000 entities of three sizes think, collide,
//! hatch, are eaten and are sorted.

#[cfg(feature = "physics-peers")]
mod box2d;
#[path = "../../../../examples/swarm/src/swarm.rs"]
mod game;
#[cfg(feature = "physics-peers")]
mod grid;
#[cfg(feature = "physics-peers")]
mod peer;
#[cfg(feature = "physics-peers")]
mod rapier;

use crate::measure::{Row, Side};
use game::{Fly, Orbit, World};
use miniflow_core::{Vec2, frame::Frame};

pub const ROW: Row = Row {
    warm_up: 10,
    calls_per_round: 4,
    rounds: 5,
    repeats: 3,
    tolerance: 0.1,
    ..Row::new(
        "swarm",
        Some(15.0),
        &[
            ours,
            #[cfg(feature = "physics-peers")]
            peer::side::<box2d::Box2d>,
            #[cfg(feature = "physics-peers")]
            peer::side::<rapier::Rapier>,
        ],
    )
};

pub const GRID: Row = Row {
    name: "swarm-grid",
    goal: Some(1.0),
    sides: &[
        ours,
        #[cfg(feature = "physics-peers")]
        grid::side,
    ],
    ..ROW
};

/// Paths soon differ, so this is how many are drawn, how many flies were eaten, and how far the
/// flies' velocities are from their wishes, which is the work of collisions.
fn answer(drawn: usize, eaten: u32, flies: impl Iterator<Item = (Orbit, [Vec2; 2])>) -> Vec<f64> {
    let upset = flies.map(|(orbit, [at, velocity])| f64::from(orbit.wish(at).distance(velocity)));
    vec![drawn as f64, eaten.into(), upset.sum::<f64>() / game::FLIES as f64]
}

fn ours() -> Side {
    Side::new(
        "miniflow",
        (World::default(), Frame::default()),
        |(world, frame)| {
            world.tick();
            world.draw(frame);
        },
        |(world, frame)| {
            let flies = world.all::<Fly>().map(|(me, it)| (it.0, [me.position(), me.velocity()]));
            answer(frame.entities().len(), world.state().eaten, flies)
        },
    )
}
