//! Any bytes in a slot are listed, and loaded or refused. What was loaded can be saved and loaded.
#![no_main]

mod game;

use miniflow_core::save::{MemorySlots, file_name};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (files, mut slots) = (game::files(), MemorySlots::default());
    slots.files.insert(file_name("1", false), bytes.into());
    let mut world = game::start(&files);
    world.with(|cx| cx.list_slots());
    world.with(|cx| cx.load("1"));
    if slots.serve_with(&mut world, &files).is_ok() {
        world.tick();
        world.with(|cx| cx.save("2"));
        world.with(|cx| cx.load("2"));
        slots.serve_with(&mut world, &files).unwrap();
    }
    world.tick();
});
