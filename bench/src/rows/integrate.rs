//! Acceleration to velocity to position. Miniflow runs a whole tick; the peers make one pass over
//! their column slices.

use crate::measure::{Row, Side};
use miniflow_core::{Rng, prelude::*};

pub const SMALL: Row =
    Row { only_listed: &[BARE], ..Row::new("integrate-100k", Some(1.0), sides::<100_000>()) };
pub const LARGE: Row = Row {
    rounds: 4,
    only_listed: &[BARE],
    ..Row::new("integrate-1m", Some(1.0), sides::<1_000_000>())
};

/// The peers' loop over three plain vectors.
pub(super) const BARE: &str = "bare loop";

const fn sides<const COUNT: usize>() -> &'static [fn() -> Side] {
    &[
        || ours(COUNT),
        #[cfg(feature = "ecs-peers")]
        || peers::hecs(COUNT),
        #[cfg(feature = "ecs-peers")]
        || peers::bevy(COUNT),
        #[cfg(feature = "ecs-peers")]
        || peers::bare(COUNT),
    ]
}

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Dust;
    impl Game for Dust {}

    #[derive(Clone, Default, Data)]
    struct Mote;
    impl Class for Mote {
        const LOOK: Look = Look::circle(1.0, Color::WHITE);
    }
}

/// Position, velocity and acceleration.
pub(super) fn motes(count: usize) -> impl Iterator<Item = [Vec2; 3]> {
    let mut rng = Rng::new(1);
    (0..count)
        .map(move |_| [1000.0, 100.0, 10.0].map(|size| Vec2::new(rng.unit(), rng.unit()) * size))
}

pub(super) fn total(positions: impl Iterator<Item = Vec2>) -> Vec<f64> {
    positions.fold([0.0; 2], |[x, y], at| [x + f64::from(at.x), y + f64::from(at.y)]).into()
}

fn ours(count: usize) -> Side {
    let mut world = World::default();
    world.with(|cx| {
        for [position, velocity, acceleration] in motes(count) {
            let me = cx.spawn(Mote, position);
            me.set_velocity(velocity);
            me.set_acceleration(acceleration);
        }
    });
    let answer = |world: &mut World| total(world.all::<Mote>().map(|(me, _)| me.position()));
    Side::new("miniflow", world, |world| _ = world.tick(), answer)
}

#[cfg(feature = "ecs-peers")]
pub(super) mod peers {
    use super::{BARE, Side, Vec2, motes, total};
    use crate::peers::{STEP, avx2::with_avx2};
    use bevy_ecs::component::Component;

    #[derive(Component)]
    pub struct Position(pub Vec2);
    #[derive(Component)]
    pub struct Velocity(pub Vec2);
    #[derive(Component)]
    pub struct Acceleration(pub Vec2);

    pub fn bundles(count: usize) -> impl Iterator<Item = (Position, Velocity, Acceleration)> {
        motes(count).map(|[p, v, a]| (Position(p), Velocity(v), Acceleration(a)))
    }

    fn advance(
        positions: &mut [Position],
        velocities: &mut [Velocity],
        accelerations: &[Acceleration],
    ) {
        with_avx2(
            #[inline(always)]
            || advance_rows(positions, velocities, accelerations),
        );
    }

    /// As parameters, the slices are known not to overlap.
    #[inline(always)]
    fn advance_rows(
        positions: &mut [Position],
        velocities: &mut [Velocity],
        accelerations: &[Acceleration],
    ) {
        for ((position, velocity), acceleration) in
            positions.iter_mut().zip(velocities).zip(accelerations)
        {
            velocity.0 += acceleration.0 * STEP;
            position.0 += velocity.0 * STEP;
        }
    }

    pub fn bare(count: usize) -> Side {
        let columns: (Vec<_>, Vec<_>, Vec<_>) = bundles(count).collect();
        Side::new(
            BARE,
            columns,
            |(positions, velocities, accelerations)| advance(positions, velocities, accelerations),
            |(positions, ..)| total(positions.iter().map(|it| it.0)),
        )
    }

    pub fn hecs(count: usize) -> Side {
        let mut world = hecs::World::new();
        world.spawn_batch(bundles(count)).for_each(drop);
        let call = |world: &mut hecs::World| {
            for archetype in world.archetypes() {
                if let Some(mut positions) = archetype.get::<&mut Position>()
                    && let Some(mut velocities) = archetype.get::<&mut Velocity>()
                    && let Some(accelerations) = archetype.get::<&Acceleration>()
                {
                    advance(&mut positions, &mut velocities, &accelerations);
                }
            }
        };
        Side::new("hecs", world, call, |world| {
            total(world.query_mut::<&Position>().into_iter().map(|it| it.0))
        })
    }

    pub fn bevy(count: usize) -> Side {
        let mut world = bevy_ecs::world::World::new();
        world.spawn_batch(bundles(count)).for_each(drop);
        let mut query = world.query::<(&mut Position, &mut Velocity, &Acceleration)>();
        let call = move |world: &mut bevy_ecs::world::World| {
            for (mut positions, mut velocities, accelerations) in
                query.contiguous_iter_mut(world).unwrap()
            {
                advance(
                    positions.bypass_change_detection(),
                    velocities.bypass_change_detection(),
                    accelerations,
                );
            }
        };
        Side::new("bevy_ecs", world, call, |world| {
            total(world.query::<&Position>().iter(world).map(|it| it.0))
        })
    }
}
