//! Spawns 100,000 moving entities, and then destroys each by its handle. The peers spawn in a batch.

use crate::measure::{Row, Side};
use miniflow_core::prelude::*;

pub const ROW: Row = Row { calls_per_round: 3, ..Row::new("churn", Some(4.0), SIDES) };

const SIDES: &[fn() -> Side] = &[
    ours,
    #[cfg(feature = "ecs-peers")]
    peers::hecs,
    #[cfg(feature = "ecs-peers")]
    peers::bevy,
];

const COUNT: u32 = 100_000;

/// A world, the handles of its entities, and how many it had before and after destroying them.
struct Churn<W, E> {
    world: W,
    handles: Vec<E>,
    counts: [f64; 2],
}

fn side<W: 'static, E: 'static>(name: &'static str, world: W, call: fn(&mut Churn<W, E>)) -> Side {
    Side::new(name, Churn { world, handles: Vec::new(), counts: [0.0; 2] }, call, |it| {
        it.counts.into()
    })
}

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Fountain;
    impl Game for Fountain {}

    #[derive(Clone, Default, Data)]
    struct Droplet { number: u32 }
    impl Class for Droplet {
        const LOOK: Look = Look::circle(1.0, Color::WHITE);
    }
}

fn ours() -> Side {
    side("miniflow", World::default(), |Churn { world, handles, counts }| {
        world.with(|cx| {
            handles.extend((0..COUNT).map(|number| {
                let me = cx.spawn(Droplet { number }, Vec2::splat(number as f32));
                me.set_velocity(Vec2::ONE);
                me.entity()
            }));
        });
        counts[0] = world.entity_count() as f64;
        world.with(|cx| handles.drain(..).for_each(|handle| cx.destroy(handle)));
        counts[1] = world.entity_count() as f64;
    })
}

#[cfg(feature = "ecs-peers")]
mod peers {
    use super::{COUNT, Churn, Side, Vec2, side};
    use crate::rows::integrate::peers::{Position, Velocity};

    #[derive(bevy_ecs::component::Component)]
    struct Number(#[expect(dead_code)] u32);

    fn droplets() -> impl Iterator<Item = (Position, Velocity, Number)> {
        (0..COUNT).map(|number| {
            (Position(Vec2::splat(number as f32)), Velocity(Vec2::ONE), Number(number))
        })
    }

    pub fn hecs() -> Side {
        side("hecs", hecs::World::new(), |Churn { world, handles, counts }| {
            handles.extend(world.spawn_batch(droplets()));
            counts[0] = world.len().into();
            // Last first, which spares it from moving a row into each gap.
            handles.drain(..).rev().for_each(|handle| _ = world.despawn(handle));
            counts[1] = world.len().into();
        })
    }

    pub fn bevy() -> Side {
        side("bevy_ecs", bevy_ecs::world::World::new(), |Churn { world, handles, counts }| {
            let count = |world: &bevy_ecs::world::World| {
                world.archetypes().iter().map(|it| f64::from(it.len())).sum::<f64>()
            };
            let own = count(world);
            handles.extend(world.spawn_batch(droplets()));
            counts[0] = count(world) - own;
            handles.drain(..).rev().for_each(|handle| _ = world.despawn(handle));
            counts[1] = count(world) - own;
        })
    }
}
