//! Moves each of 100,000 entities by its handle, in random order. Miniflow does so by `cx.body`, as
//! games do. The peers look up through a view or query that they make once, as `cx.bodies` does, which is listed.

use super::integrate::{motes, total};
use crate::measure::{Row, Side};
use miniflow_core::{Rng, prelude::*};

pub const ROW: Row = Row { only_listed: &[ONE_CLASS], ..Row::new("lookup", Some(1.0), SIDES) };

const ONE_CLASS: &str = "cx.bodies";

const SIDES: &[fn() -> Side] = &[
    || ours("miniflow", of_any_class),
    || ours(ONE_CLASS, of_one_class),
    #[cfg(feature = "ecs-peers")]
    peers::hecs,
    #[cfg(feature = "ecs-peers")]
    peers::bevy,
];

const COUNT: usize = 100_000;

fn shuffled<T>(handles: impl Iterator<Item = T>) -> Vec<T> {
    let mut handles: Vec<_> = handles.collect();
    Rng::new(2).shuffle(&mut handles);
    handles
}

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Board;
    impl Game for Board {}

    #[derive(Clone, Default, Data)]
    struct Piece;
    impl Class for Piece {}
}

#[inline(always)]
fn step(found: Option<Me>) {
    if let Some(me) = found {
        me.set_position(me.position() + Vec2::ONE);
    }
}

#[inline(never)]
fn of_one_class(cx: &mut Cx, handles: &[Entity]) {
    let pieces = cx.bodies::<Piece>();
    handles.iter().for_each(|handle| step(pieces.get(*handle)));
}

#[inline(never)]
fn of_any_class(cx: &mut Cx, handles: &[Entity]) {
    handles.iter().for_each(|handle| step(cx.body(*handle)));
}

fn ours(name: &'static str, update: fn(&mut Cx, &[Entity])) -> Side {
    let mut world = World::default();
    let handles =
        world.with(|cx| shuffled(motes(COUNT).map(|[at, ..]| cx.spawn(Piece, at).entity())));
    let call = move |world: &mut World| world.with(|cx| update(cx, &handles));
    Side::new(name, world, call, |world| total(world.all::<Piece>().map(|(me, _)| me.position())))
}

#[cfg(feature = "ecs-peers")]
mod peers {
    use super::{COUNT, Side, Vec2, shuffled, total};
    use crate::rows::integrate::peers::{Position, bundles};
    use bevy_ecs::change_detection::DetectChangesMut;

    #[inline(never)]
    fn with_hecs(world: &mut hecs::World, handles: &[hecs::Entity]) {
        let mut view = world.view_mut::<&mut Position>();
        for handle in handles {
            if let Some(position) = view.get_mut(*handle) {
                position.0 += Vec2::ONE;
            }
        }
    }

    pub fn hecs() -> Side {
        let mut world = hecs::World::new();
        let handles = shuffled(world.spawn_batch(bundles(COUNT)));
        let call = move |world: &mut hecs::World| with_hecs(world, &handles);
        Side::new("hecs", world, call, |world| {
            total(world.query_mut::<&Position>().into_iter().map(|it| it.0))
        })
    }

    pub fn bevy() -> Side {
        let mut world = bevy_ecs::world::World::new();
        let handles = shuffled(world.spawn_batch(bundles(COUNT)));
        let mut state = world.query::<&mut Position>();
        let call = move |world: &mut bevy_ecs::world::World| {
            let mut query = state.query_mut(world);
            for handle in &handles {
                if let Ok(mut position) = query.get_mut(*handle) {
                    position.bypass_change_detection().0 += Vec2::ONE;
                }
            }
        };
        Side::new("bevy_ecs", world, call, |world| {
            total(world.query::<&Position>().iter(world).map(|it| it.0))
        })
    }
}
