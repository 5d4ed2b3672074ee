//! A steady tick allocates nothing.
#![allow(unsafe_code)]

#[allow(dead_code)]
#[path = "world/scenario.rs"]
mod scenario;

use miniflow_core::frame::Frame;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: all the work is the system allocator's. The default `realloc` comes through `alloc`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_thousand_steady_ticks_with_spawning_contacts_events_and_frames_allocate_nothing() {
    let (mut world, mut frame, keys) = (scenario::begin(false), Frame::default(), scenario::keys());
    let mut allocations_in = |ticks| {
        let before = (ALLOCATIONS.get(), world.state().clone());
        for _ in 0..ticks {
            scenario::play(&mut world, 1, &keys);
            world.draw(&mut frame);
        }
        assert!(world.state().hits > before.1.hits && world.state().popped > before.1.popped);
        ALLOCATIONS.get() - before.0
    };
    assert!(allocations_in(2000) > 0, "the counter does not count");
    assert_eq!(allocations_in(1000), 0);
}
