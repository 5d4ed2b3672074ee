//! The size of the game, and that a steady tick of it allocates nothing.
#![allow(unsafe_code)]

use crate::bot::Bot;
use miniflow_core::frame::Frame;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::BTreeSet;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: it only counts, and leaves the rest to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_tick_allocates_nothing() {
    for (map, cheats) in [
        ("overworld", "quest supper gather; quest letter round"),
        ("mill", ""),
        ("rime_hall", ""),
        ("inn", "talk marl"),
        ("inn", "give pie; shop marl"),
        ("inn", "fight larder"),
        ("inn", "fight gander"),
    ] {
        let (mut bot, mut frame) = (Bot::on(map, cheats), Frame::default());
        let mut allocations = |ticks| {
            let before = ALLOCATIONS.get();
            for _ in 0..ticks {
                bot.tick();
                bot.world.draw(&mut frame);
            }
            ALLOCATIONS.get() - before
        };
        allocations(200);
        assert_eq!(allocations(50), 0, "in {map} after {cheats:?}");
    }
}

#[test]
fn the_tables_hold_a_whole_game() {
    let bot = Bot::on("hut", "");
    let tables = bot.world.catalog();
    let ordinary = tables.enemies.iter().filter(|(_, it)| !it.boss);
    assert!(
        ordinary.map(|(_, it)| format!("{:?}", it.pattern)).collect::<BTreeSet<_>>().len() >= 8
    );
    assert!(tables.items.iter().len() >= 25 && tables.rules.neighbors.iter().len() >= 8);
    assert!(tables.quests.iter().filter(|(_, it)| !it.reward.is_empty()).count() >= 5);
    assert_eq!(tables.places.iter().filter(|(_, it)| it.dungeon).count(), 3);
}
