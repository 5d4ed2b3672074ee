//! Random states come back from a save bit for bit.

use miniflow_core::prelude::*;
use miniflow_core::{Rng, save::MemorySlots};
use std::collections::BTreeMap;

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Hoard { things: Vec<Thing> }

    impl Game for Hoard {
        const SAVES: Saves = Saves::new(1).fields(&["things"]);
    }
}

#[derive(Clone, Default, Data)]
enum Thing {
    #[default]
    Nothing,
    Single(f32),
    Double(f64),
    Whole(u64, i64),
    Point {
        at: Vec2,
        maybe: Option<Option<bool>>,
    },
    Named(BTreeMap<String, Thing>),
    Numbered(BTreeMap<i32, String>),
}

/// Any bits, with the awkward exponents and zero more often than chance would have them.
fn bits(rng: &mut Rng) -> u64 {
    let bits = rng.bits();
    *rng.pick(&[bits, bits, bits | 0x7ff << 52, bits & !(0x7ff << 52), bits & 1 << 63, bits << 52])
        .unwrap()
}

fn single(rng: &mut Rng) -> f32 {
    f32::from_bits((bits(rng) >> 32) as u32)
}

fn text(rng: &mut Rng) -> String {
    let pieces = [
        "a", "$", "$bits", "bits:", "1", ".", "\"", "\\", "\r\n", "\0", "\u{feff}", "é", "🦊",
        "true",
    ];
    (0..rng.range(0..4)).map(|_| *rng.pick(&pieces).unwrap()).collect()
}

fn thing(rng: &mut Rng) -> Thing {
    match rng.range(0..7) {
        0 => Thing::Nothing,
        1 => Thing::Single(single(rng)),
        2 => Thing::Double(f64::from_bits(bits(rng))),
        3 => Thing::Whole(bits(rng), bits(rng) as i64),
        4 => Thing::Point {
            at: Vec2::new(single(rng), single(rng)),
            maybe: *rng.pick(&[None, Some(None), Some(Some(true))]).unwrap(),
        },
        5 => Thing::Named((0..rng.range(0..3)).map(|_| (text(rng), thing(rng))).collect()),
        _ => Thing::Numbered((0..rng.range(0..3)).map(|_| (bits(rng) as i32, text(rng))).collect()),
    }
}

/// Text that differs if any bit does. A hash would take all NaNs for one.
fn exactly(world: &mut World) -> String {
    let global = |value: &Value| {
        if let Value::Float(it) = value { it.to_bits().to_string() } else { format!("{value:?}") }
    };
    let globals: Vec<_> =
        world.globals().iter().map(|(name, it)| (name.to_owned(), global(it))).collect();
    format!("{:?} {globals:?} {}", world.state().to_value(), world.with(|cx| cx.rng.bits()))
}

#[test]
fn random_states_come_back_bit_for_bit() {
    let mut rng = Rng::new(6);
    for _ in 0..300 {
        let (mut slots, mut world, mut later) =
            (MemorySlots::default(), World::default(), World::default());
        world.with(|cx| {
            *cx.rng = Rng::new(rng.bits());
            cx.state.things = (0..20).map(|_| thing(&mut rng)).collect();
            for _ in 0..5 {
                cx.globals.set(&text(&mut rng), f64::from_bits(bits(&mut rng)));
                cx.globals.set(&text(&mut rng), thing(&mut rng).to_value());
            }
            cx.save("a");
        });
        later.with(|cx| cx.load("a"));
        assert_eq!((slots.serve(&mut world), slots.serve(&mut later)), (Ok(vec![]), Ok(vec![])));
        assert_eq!(exactly(&mut later), exactly(&mut world));
    }
}
