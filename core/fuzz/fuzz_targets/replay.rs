//! Any bytes are a replay that plays until it ends or goes astray, or an error.
#![no_main]

mod game;

use miniflow_core::level::Level;
use miniflow_core::replay::{Cursor, Log};

/// A byte stands for up to 127 ticks, and more of them show nothing new.
const MOST_TICKS: u64 = 300;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok((header, log)) = Log::read(bytes) else { return };
    assert_eq!(Log::read(&header.to_bytes()).unwrap().0, header);
    let ticks = log.moves(Cursor::default()).filter(Option::is_none).count();
    assert_eq!(ticks as u64, log.end().tick());

    let files = game::files();
    let (mut world, mut cursor) = (game::start(&files), Cursor::default());
    let mut levels = |path: &str| Level::read(&files, path).map(Into::into);
    while cursor.tick() < MOST_TICKS && log.play(&mut cursor, &mut world, &mut levels) == Ok(true) {
    }
});
