//! What physics keeps in memory, and that it keeps it rather than asking again.
#![allow(unsafe_code)]

use miniflow_core::prelude::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    static BYTES: Cell<isize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: all the work is the system allocator's. The default `realloc` comes through `alloc`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        BYTES.set(BYTES.get() + layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.set(BYTES.get() - layout.size() as isize);
        // SAFETY: the pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Gas { hits: u32 }
    impl Game for Gas {}

    #[derive(Clone, Default, Data)]
    struct Ball;
    impl Class for Ball {
        const BODY: Body = Body::circle(4.0).bounciness(1.0);
        const LOOK: Look = Look::circle(4.0, Color::WHITE);
    }
    impl Touches<Ball> for Ball {
        const RESPONSE: Response = Response::Block;

        fn enter(&mut self, _: Me, _: &mut Ball, _: Me, cx: &mut Cx) {
            cx.state.hits += 1;
        }
    }
}

/// Balls 20 pixels apart, so many to a side.
fn gas(side: u16) -> World {
    let mut world = World::default();
    world.with(|cx| {
        cx.walls().set_edge(Bounds::new(Vec2::ZERO, Vec2::splat(f32::from(side) * 20.0)));
        for (x, y) in (0..side).flat_map(|x| (0..side).map(move |y| (x, y))) {
            let (place, velocity) = (Vec2::new(x.into(), y.into()), cx.rng.direction() * 100.0);
            cx.spawn(Ball, (place + Vec2::HALF) * 20.0).set_velocity(velocity);
        }
    });
    world
}

#[test]
fn a_moving_colliding_sprite_takes_less_than_200_bytes() {
    let before = BYTES.get();
    let mut world = gas(100);
    (0..15).for_each(|_| _ = world.tick());
    let each = (BYTES.get() - before) / 10_000;
    assert!(world.state().hits > 1000 && (41..200).contains(&each), "{each}");
}

#[test]
fn repeated_queries_and_searches_for_a_path_do_not_allocate() {
    let (mut world, mut path) = (gas(10), Vec::new());
    world.with(|cx| {
        cx.walls().add(Wall::polyline([Vec2::new(100.0, 0.0), Vec2::new(100.0, 150.0)]));
        let (space, from, to) = (cx.space(), Vec2::splat(20.0), Vec2::new(180.0, 20.0));
        assert!(space.find_path(Ball::BODY, from, to, &mut path));
        // The third search builds the index.
        (0..3).for_each(|_| _ = space.bodies_at(from).count());
        let before = ALLOCATIONS.get();
        assert!(space.find_path(Ball::BODY, from, to, &mut path));
        assert!(space.ray(from, to, |_| true).is_some());
        assert!(space.free_spot(Ball::BODY, Vec2::splat(100.0), 50.0).is_some());
        assert_eq!(space.bodies_within(from, 15.0).count(), 4);
        assert_eq!(ALLOCATIONS.get(), before);
    });
}
