//! Any bytes are a dialogue whose every node can be talked through, or a list of mistakes.
#![no_main]

mod game;

use miniflow_core::{Entity, save::MemorySlots};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let files = game::files().with("assets/dialogues/smith.json", bytes);
    let mut world = game::start(&files);
    let dialogues = world.content().dialogues.clone();
    for node in dialogues.nodes().take(8) {
        world.with(|cx| cx.talk(node, Entity::NONE));
        for line in 0..12 {
            world.tick();
            let Some(choices) = world.line().map(|line| line.choices.len()) else { break };
            _ = world.answer(line % choices.max(1));
            _ = MemorySlots::default().serve_with(&mut world, &files);
        }
        world.with(|cx| cx.end_talk());
    }
});
