//! Adds one component to each of 10,000 moving entities, and then takes it from each.

use super::integrate::motes;
use crate::measure::{Row, Side};
use miniflow_core::prelude::*;

pub const ROW: Row = Row::new("add-remove", Some(8.0), SIDES);

const SIDES: &[fn() -> Side] = &[
    ours,
    #[cfg(feature = "ecs-peers")]
    peers::hecs,
    #[cfg(feature = "ecs-peers")]
    peers::bevy::<peers::InTable>,
    #[cfg(feature = "ecs-peers")]
    peers::bevy::<peers::Sparse>,
];

const COUNT: usize = 10_000;

/// `call` gives the sum of the values that it took back.
fn side(name: &'static str, mut call: impl FnMut() -> u64 + 'static) -> Side {
    Side::new(name, 0, move |sum| *sum = call(), |sum| vec![*sum as f64])
}

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Plague;
    impl Game for Plague {}

    #[derive(Clone, Default, Data)]
    struct Rat;
    impl Class for Rat {}

    #[derive(Clone, Default, Data)]
    struct Fever(u32);
    impl Component for Fever {}
}

fn ours() -> Side {
    let mut world = World::default();
    let rats: Vec<_> =
        world.with(|cx| motes(COUNT).map(|[at, ..]| cx.spawn(Rat, at).entity()).collect());
    side("miniflow", move || {
        world.with(|cx| rats.iter().zip(0..).for_each(|(rat, n)| cx.attach(*rat, Fever(n))));
        world.with(|cx| {
            rats.iter().filter_map(|rat| cx.detach::<Fever>(*rat)).map(|it| u64::from(it.0)).sum()
        })
    })
}

#[cfg(feature = "ecs-peers")]
mod peers {
    use super::{COUNT, Side, side};
    use crate::rows::integrate::peers::bundles;
    use bevy_ecs::component::Component;

    pub trait Fever: Component {
        const ENGINE: &str;
        fn new(value: u32) -> Self;
        fn value(self) -> u64;
    }

    macro_rules! fever {
        ($name:ident, $storage:literal, $engine:literal) => {
            #[derive(Component)]
            #[component(storage = $storage)]
            pub struct $name(u32);

            impl Fever for $name {
                const ENGINE: &str = $engine;

                fn new(value: u32) -> Self {
                    Self(value)
                }

                fn value(self) -> u64 {
                    self.0.into()
                }
            }
        };
    }

    fever!(InTable, "Table", "bevy_ecs");
    fever!(Sparse, "SparseSet", "bevy_ecs sparse");

    pub fn hecs() -> Side {
        let mut world = hecs::World::new();
        let rats: Vec<_> = world.spawn_batch(bundles(COUNT)).collect();
        side("hecs", move || {
            // Last first, which spares it from moving a row into each gap.
            rats.iter()
                .enumerate()
                .rev()
                .for_each(|(n, rat)| _ = world.insert_one(*rat, InTable(n as u32)));
            rats.iter()
                .filter_map(|rat| world.remove_one::<InTable>(*rat).ok())
                .map(Fever::value)
                .sum()
        })
    }

    pub fn bevy<T: Fever>() -> Side {
        let mut world = bevy_ecs::world::World::new();
        let rats: Vec<_> = world.spawn_batch(bundles(COUNT)).collect();
        side(T::ENGINE, move || {
            world.insert_batch(
                rats.iter().enumerate().rev().map(|(n, rat)| (*rat, T::new(n as u32))),
            );
            rats.iter().filter_map(|rat| world.entity_mut(*rat).take::<T>()).map(T::value).sum()
        })
    }
}
