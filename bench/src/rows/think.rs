//! Each entity steers toward a point. Miniflow runs a whole tick, which also moves them, so the
//! peers steer and move too, fused into one pass over their column slices.

use super::integrate::{BARE, motes, total};
use crate::measure::{Row, Side};
use miniflow_core::prelude::*;

pub const ROW: Row = Row { only_listed: &[BARE], ..Row::new("think-100k", Some(1.0), SIDES) };

const SIDES: &[fn() -> Side] = &[
    ours,
    #[cfg(feature = "ecs-peers")]
    peers::hecs,
    #[cfg(feature = "ecs-peers")]
    peers::bevy,
    #[cfg(feature = "ecs-peers")]
    peers::bare,
];

const COUNT: usize = 100_000;
const TARGET: Vec2 = Vec2::new(500.0, 500.0);

#[inline(always)]
fn steer(position: Vec2, target: Vec2, thrust: f32) -> Vec2 {
    position.direction_to(target) * thrust
}

fn thrust(index: usize) -> f32 {
    20.0 + (index % 50) as f32
}

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Lamp { at: Vec2 }
    impl Game for Lamp {}

    #[derive(Clone, Default, Data)]
    struct Moth { thrust: f32 }

    impl Class for Moth {
        const LOOK: Look = Look::circle(1.0, Color::WHITE);

        fn think(&mut self, me: Me, cx: &mut Cx) {
            me.set_acceleration(steer(me.position(), cx.state.at, self.thrust));
        }
    }
}

fn ours() -> Side {
    let mut world = World::new(Lamp { at: TARGET }, Default::default());
    world.with(|cx| {
        for (index, [position, velocity, _]) in motes(COUNT).enumerate() {
            cx.spawn(Moth { thrust: thrust(index) }, position).set_velocity(velocity);
        }
    });
    let answer = |world: &mut World| total(world.all::<Moth>().map(|(me, _)| me.position()));
    Side::new("miniflow", world, |world| _ = world.tick(), answer)
}

#[cfg(feature = "ecs-peers")]
mod peers {
    use super::{BARE, COUNT, Side, TARGET, Vec2, steer, thrust, total};
    use crate::peers::{STEP, avx2::with_avx2};
    use crate::rows::integrate::peers::{Acceleration, Position, Velocity, bundles};
    use std::hint::black_box;

    #[derive(bevy_ecs::component::Component)]
    struct Thrust(f32);

    fn moths() -> impl Iterator<Item = (Position, Velocity, Acceleration, Thrust)> {
        bundles(COUNT).enumerate().map(|(index, (p, v, a))| (p, v, a, Thrust(thrust(index))))
    }

    fn fly(
        positions: &mut [Position],
        velocities: &mut [Velocity],
        accelerations: &mut [Acceleration],
        thrusts: &[Thrust],
    ) {
        let target = black_box(TARGET);
        with_avx2(
            #[inline(always)]
            || fly_rows(positions, velocities, accelerations, thrusts, target),
        );
    }

    /// As parameters, the slices are known not to overlap.
    #[inline(always)]
    fn fly_rows(
        positions: &mut [Position],
        velocities: &mut [Velocity],
        accelerations: &mut [Acceleration],
        thrusts: &[Thrust],
        target: Vec2,
    ) {
        let rows = positions.iter_mut().zip(velocities).zip(accelerations).zip(thrusts);
        for (((position, velocity), acceleration), thrust) in rows {
            acceleration.0 = steer(position.0, target, thrust.0);
            velocity.0 += acceleration.0 * STEP;
            position.0 += velocity.0 * STEP;
        }
    }

    pub fn bare() -> Side {
        let columns: (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = moths().collect();
        Side::new(
            BARE,
            columns,
            |(positions, velocities, accelerations, thrusts)| {
                fly(positions, velocities, accelerations, thrusts)
            },
            |(positions, ..)| total(positions.iter().map(|it| it.0)),
        )
    }

    pub fn hecs() -> Side {
        let mut world = hecs::World::new();
        world.spawn_batch(moths()).for_each(drop);
        let call = |world: &mut hecs::World| {
            for archetype in world.archetypes() {
                if let Some(mut positions) = archetype.get::<&mut Position>()
                    && let Some(mut velocities) = archetype.get::<&mut Velocity>()
                    && let Some(mut accelerations) = archetype.get::<&mut Acceleration>()
                    && let Some(thrusts) = archetype.get::<&Thrust>()
                {
                    fly(&mut positions, &mut velocities, &mut accelerations, &thrusts);
                }
            }
        };
        Side::new("hecs", world, call, |world| {
            total(world.query_mut::<&Position>().into_iter().map(|it| it.0))
        })
    }

    pub fn bevy() -> Side {
        let mut world = bevy_ecs::world::World::new();
        world.spawn_batch(moths()).for_each(drop);
        let mut query = world.query::<(&mut Position, &mut Velocity, &mut Acceleration, &Thrust)>();
        let call = move |world: &mut bevy_ecs::world::World| {
            for (mut positions, mut velocities, mut accelerations, thrusts) in
                query.contiguous_iter_mut(world).unwrap()
            {
                fly(
                    positions.bypass_change_detection(),
                    velocities.bypass_change_detection(),
                    accelerations.bypass_change_detection(),
                    thrusts,
                );
            }
        };
        Side::new("bevy_ecs", world, call, |world| {
            total(world.query::<&Position>().iter(world).map(|it| it.0))
        })
    }
}
