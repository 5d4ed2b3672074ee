//! 10,000 bullets against 1,000 moving boxes, with each entry counted.

use crate::measure::{Row, Side};
use miniflow_core::{Rng, prelude::*};

pub const ROW: Row = Row {
    // Miniflow also senses a bullet that crosses a corner between two ticks.
    tolerance: 0.05,
    ..Row::new(
        "sensors",
        Some(35.0),
        &[
            ours,
            #[cfg(feature = "physics-peers")]
            theirs::<crate::peers::box2d::Box2d>,
            #[cfg(feature = "physics-peers")]
            theirs::<crate::peers::rapier::Rapier>,
        ],
    )
};

const RADIUS: f32 = 2.0;
const SIDE: f32 = 16.0;

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Range { entries: u32 }
    impl Game for Range {}

    #[derive(Clone, Default, Data)]
    struct Bullet;
    impl Class for Bullet {
        const BODY: Body = Body::circle(RADIUS);
        const LOOK: Look = Look::circle(RADIUS, Color::WHITE);
    }

    #[derive(Clone, Default, Data)]
    struct Target;
    impl Class for Target {
        const BODY: Body = Body::rect(SIDE, SIDE);
    }

    impl Touches<Target> for Bullet {
        fn enter(&mut self, _: Me, _: &mut Target, _: Me, cx: &mut Cx) {
            cx.state.entries += 1;
        }
    }
}

/// Positions and velocities.
fn scatter(count: u16, speed: f32) -> impl Iterator<Item = [Vec2; 2]> {
    let mut rng = Rng::new(count.into());
    (0..count).map(move |_| [Vec2::new(rng.unit(), rng.unit()) * 2000.0, rng.direction() * speed])
}

fn bullets() -> impl Iterator<Item = [Vec2; 2]> {
    scatter(10_000, 200.0)
}

fn targets() -> impl Iterator<Item = [Vec2; 2]> {
    scatter(1000, 50.0)
}

fn ours() -> Side {
    let mut world = World::default();
    world.with(|cx| {
        bullets().for_each(|[at, velocity]| cx.spawn(Bullet, at).set_velocity(velocity));
        targets().for_each(|[at, velocity]| cx.spawn(Target, at).set_velocity(velocity));
    });
    Side::new(
        "miniflow",
        world,
        |world| _ = world.tick(),
        |world| vec![world.state().entries.into()],
    )
}

#[cfg(feature = "physics-peers")]
fn theirs<E: crate::peers::physics::Engine>() -> Side {
    use crate::peers::physics::{Role, Rules, Shape, Thing};
    let thing = |role, shape| {
        move |[position, velocity]: [Vec2; 2]| Thing { role, shape, position, velocity }
    };
    let bullets = bullets().map(thing(Role::Visitor, Shape::Circle(RADIUS)));
    let targets = targets().map(thing(Role::Sensor, Shape::Rect(Vec2::splat(SIDE))));
    let engine = E::new(Rules { substeps: 1, ..Rules::default() }, bullets.chain(targets));
    let call = |(engine, entries): &mut (E, u32)| *entries += engine.step();
    Side::new(E::NAME, (engine, 0), call, |(_, entries)| vec![(*entries).into()])
}
