//! Each seeker finds the nearest of the moving targets, and flies toward it. The peers build their
//! trees anew in each tick, which is quicker than moving every point in them.

use crate::measure::{Row, Side, sized};
use miniflow_core::{Rng, prelude::*};

/// The tolerance is for two targets that are equally near, of which the sides may take either.
pub const ROW: Row = Row { tolerance: 1e-4, ..Row::new("homing", Some(2.0), SIDES) };

const SIDES: &[fn() -> Side] = &[
    ours,
    #[cfg(feature = "query-peers")]
    || peers::side("hecs+kiddo", peers::kiddo::<32>),
    #[cfg(feature = "query-peers")]
    || peers::side("hecs+kiddo-8", peers::kiddo::<8>),
    #[cfg(feature = "query-peers")]
    || peers::side("hecs+kiddo-join", peers::kiddo_join),
    #[cfg(feature = "query-peers")]
    || peers::side("hecs+rstar", peers::rstar),
];

const SEEKERS: usize = sized(10_000);
const TARGETS: usize = sized(1_000);
const FIELD: f32 = 2000.0;
/// Pixels a second. Targets are up to twice as fast, so the nearest keeps changing.
const SPEED: f32 = 60.0;

/// Positions and velocities.
fn scatter(count: usize) -> impl Iterator<Item = (Vec2, Vec2)> {
    let mut rng = Rng::new(count as u64);
    (0..count).map(move |_| {
        let position = Vec2::new(rng.unit(), rng.unit()) * FIELD;
        (position, rng.direction() * rng.range(0.0..SPEED * 2.0))
    })
}

/// How far all seekers together are from their nearest targets, by brute force.
fn distance_left(seekers: impl Iterator<Item = Vec2>, targets: Vec<Vec2>) -> Vec<f64> {
    let least = |at: Vec2| targets.iter().map(|it| it.distance(at)).fold(f32::MAX, f32::min);
    vec![seekers.map(|at| f64::from(least(at))).sum()]
}

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Sky;
    impl Game for Sky {}

    #[derive(Clone, Default, Data)]
    struct Target;
    impl Class for Target {
        const LOOK: Look = Look::circle(4.0, Color::WHITE);
    }

    #[derive(Clone, Default, Data)]
    struct Seeker;
    impl Class for Seeker {
        const LOOK: Look = Look::circle(1.0, Color::WHITE);

        fn think(&mut self, me: Me, cx: &mut Cx) {
            if let Some(target) = cx.nearest::<Target>(me.position()) {
                me.set_velocity(me.position().direction_to(target.position()) * SPEED);
            }
        }
    }
}

fn ours() -> Side {
    let mut world = World::default();
    world.with(|cx| {
        scatter(TARGETS).for_each(|(at, velocity)| cx.spawn(Target, at).set_velocity(velocity));
        scatter(SEEKERS).for_each(|(at, _)| _ = cx.spawn(Seeker, at));
    });
    let answer = |world: &mut World| {
        let targets = world.all::<Target>().map(|(me, _)| me.position()).collect();
        distance_left(world.all::<Seeker>().map(|(me, _)| me.position()), targets)
    };
    Side::new("miniflow", world, |world| _ = world.tick(), answer)
}

#[cfg(feature = "query-peers")]
mod peers {
    use super::{SEEKERS, SPEED, Side, TARGETS, Vec2, distance_left, scatter};
    use crate::peers::STEP;
    use kiddo::{Eytzinger, KdTree, SquaredEuclidean, leaf_strategies::VecOfArenas};
    use rstar::RTree;

    /// Not wrapped, so that the trees are built straight from hecs's columns.
    type Position = [f32; 2];
    pub struct Velocity(Vec2);
    struct Target;
    struct Seeker;

    type Tree<const BUCKET: usize> =
        KdTree<f32, u32, Eytzinger, VecOfArenas<f32, u32, 2, BUCKET>, 2, BUCKET>;

    #[inline(always)]
    fn toward(from: Position, to: Position) -> Velocity {
        Velocity(Vec2::from(from).direction_to(to.into()) * SPEED)
    }

    pub fn kiddo<const BUCKET: usize>(
        targets: &[Position],
        seekers: &[Position],
        velocities: &mut [Velocity],
    ) {
        let tree = Tree::<BUCKET>::new_from_slice(targets).unwrap();
        for (at, velocity) in seekers.iter().zip(velocities) {
            let nearest = tree.query(at).nearest_one::<SquaredEuclidean<f32>>().execute();
            *velocity = toward(*at, targets[nearest.item as usize]);
        }
    }

    /// With a tree of the seekers too, so that neighbours share their searches.
    pub fn kiddo_join(targets: &[Position], seekers: &[Position], velocities: &mut [Velocity]) {
        let [left, right] = [seekers, targets].map(|it| Tree::<32>::new_from_slice(it).unwrap());
        for pair in left.query_tree(&right).nearest_one::<SquaredEuclidean<f32>>().execute() {
            let (seeker, target) = (pair.left_item as usize, pair.right_item as usize);
            velocities[seeker] = toward(seekers[seeker], targets[target]);
        }
    }

    pub fn rstar(targets: &[Position], seekers: &[Position], velocities: &mut [Velocity]) {
        let tree = RTree::bulk_load(targets.to_vec());
        for (at, velocity) in seekers.iter().zip(velocities) {
            *velocity = toward(*at, *tree.nearest_neighbor(*at).unwrap());
        }
    }

    pub fn side(name: &'static str, steer: fn(&[Position], &[Position], &mut [Velocity])) -> Side {
        let mut world = hecs::World::new();
        let targets = scatter(TARGETS).map(|(at, it)| ([at.x, at.y], Velocity(it), Target));
        world.spawn_batch(targets).for_each(drop);
        let seekers = scatter(SEEKERS).map(|(at, it)| ([at.x, at.y], Velocity(it), Seeker));
        world.spawn_batch(seekers).for_each(drop);
        let call = move |world: &mut hecs::World| {
            let targets = world.archetypes().find(|it| it.has::<Target>()).unwrap();
            let seekers = world.archetypes().find(|it| it.has::<Seeker>()).unwrap();
            steer(
                &targets.get::<&Position>().unwrap(),
                &seekers.get::<&Position>().unwrap(),
                &mut seekers.get::<&mut Velocity>().unwrap(),
            );
            for archetype in [targets, seekers] {
                let mut positions = archetype.get::<&mut Position>().unwrap();
                let velocities = archetype.get::<&Velocity>().unwrap();
                for (at, Velocity(velocity)) in positions.iter_mut().zip(velocities.iter()) {
                    *at = [at[0] + velocity.x * STEP, at[1] + velocity.y * STEP];
                }
            }
        };
        Side::new(name, world, call, |world| {
            let targets = world.query_mut::<(&Position, &Target)>().into_iter();
            let targets = targets.map(|it| Vec2::from(*it.0)).collect();
            let seekers = world.query_mut::<(&Position, &Seeker)>().into_iter();
            distance_left(seekers.map(|it| Vec2::from(*it.0)), targets)
        })
    }
}
