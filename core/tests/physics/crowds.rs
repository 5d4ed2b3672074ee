//! Crowds take every fast path of the physics. A recording replays only while each step keeps its
//! bits, so their hashes are pinned.

use miniflow_core::{Rng, Setup, prelude::*};

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Yard { entries: u32 }
    impl Game for Yard {}

    #[derive(Clone, Default, Data)]
    struct Block;
    impl Class for Block {
        const BODY: Body = Body::rect(16.0, 16.0).friction(0.5);
    }
    impl Touches<Block> for Block {
        const RESPONSE: Response = Response::Block;
    }

    #[derive(Clone, Default, Data)]
    struct Ball;
    impl Class for Ball {
        const BODY: Body = Body::circle(4.0).bounciness(1.0).stickiness(0.0);
    }
    impl Touches<Ball> for Ball {
        const RESPONSE: Response = Response::Block;
    }
    impl Touches<Block> for Ball {
        const RESPONSE: Response = Response::Block;
    }

    #[derive(Clone, Default, Data)]
    struct Shot;
    impl Class for Shot {
        const BODY: Body = Body::circle(2.0).bounciness(1.0);
    }
    impl Touches<Block> for Shot {
        fn enter(&mut self, me: Me, _: &mut Block, _: Me, cx: &mut Cx) {
            cx.state.entries += 1;
            if cx.state.entries.is_multiple_of(7) {
                me.destroy();
            }
        }
    }
    impl Touches<Shot> for Shot {}
}

const YARD: Bounds = Bounds::new(Vec2::new(0.0, -400.0), Vec2::new(420.0, 0.0));

fn anywhere(rng: &mut Rng) -> Vec2 {
    Vec2::new(rng.range(10.0..410.0), rng.range(-390.0..-10.0))
}

fn pile(cx: &mut Cx, rng: &mut Rng) {
    cx.physics().set_gravity(Vec2::new(0.0, 900.0));
    for i in 0..200_u16 {
        let (column, row) = (f32::from(i % 20), f32::from(i / 20));
        let x = 15.0 + column * 20.0 + row % 2.0 * 10.0 + rng.range(-1.5..1.5);
        cx.spawn(Block, Vec2::new(x, -10.0 - row * 18.0));
    }
}

fn gas(cx: &mut Cx, rng: &mut Rng) {
    for _ in 0..500 {
        cx.spawn(Ball, anywhere(rng)).set_velocity(rng.direction() * 100.0);
    }
}

fn shots(cx: &mut Cx, rng: &mut Rng) {
    for i in 0..400 {
        let me =
            if i < 50 { cx.spawn(Block, anywhere(rng)) } else { cx.spawn(Shot, anywhere(rng)) };
        me.set_velocity(rng.direction() * rng.range(0.0..600.0));
    }
}

/// Every kind of body, in many sizes, with negative zeros among their speeds.
fn jumble(cx: &mut Cx, rng: &mut Rng) {
    cx.physics().set_gravity(Vec2::new(-0.0, 300.0));
    for i in 0..360 {
        let size = rng.range(2.0..if i % 30 == 0 { 90.0 } else { 14.0 });
        let body = if i % 3 == 0 { Body::circle(size * 0.5) } else { Body::rect(size, 8.0) };
        let body = body.mass(size).friction(rng.unit()).bounciness((i % 4) as f32 * 0.2);
        let body = match i % 20 {
            0 => body.kinematic(),
            1 => body.fixed(),
            2 => body.fixed().one_way(),
            _ => body,
        };
        let me =
            if i % 7 < 4 { cx.spawn(Block, anywhere(rng)) } else { cx.spawn(Ball, anywhere(rng)) };
        me.set_body(body);
        me.set_acceleration(-Vec2::ZERO);
        me.set_velocity(if i % 8 < 4 { -Vec2::ZERO } else { rng.direction() * 40.0 });
    }
}

/// Over every tick, since a difference can heal.
fn hash(fill: fn(&mut Cx, &mut Rng), portable: bool) -> u64 {
    let mut setup = Setup::default();
    setup.portable = portable;
    let mut world = World::new(Yard::default(), setup);
    world.with(|cx| {
        cx.walls().set_edge(YARD);
        fill(cx, &mut Rng::new(1));
    });
    (0..60).fold(0, |all, _| {
        world.tick();
        all.rotate_left(7) ^ world.hash()
    })
}

#[test]
fn crowds_keep_their_bits() {
    for portable in [false, true] {
        let hashes =
            [pile, gas, shots, jumble].map(|fill| format!("{:016x}", hash(fill, portable)));
        assert_eq!(
            hashes,
            ["61eac2d3b728d93f", "bec72d4f8548d7a7", "99cc940eddbff446", "7a62921b0911a100"]
        );
    }
}
