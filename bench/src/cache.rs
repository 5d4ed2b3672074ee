//! Stands in for all that runs between two ticks of a real game. Without it, ticks that run back to
//! back would find their data in the core's own caches, which no game's do.

use crate::measure::sized;
use std::cell::RefCell;
use std::hint::black_box;

/// One picture of 1920 × 1080. It displaces the first two levels of cache, and a part of the third.
const BYTES: usize = sized(1920 * 1080 * 4);
const CACHE_LINE: usize = 64;

thread_local! {
    static PICTURE: RefCell<Vec<u8>> = RefCell::new(vec![1; BYTES]);
}

/// Reads and writes each line, since a plain fill of this size may go around the caches.
pub fn pass_a_frame() {
    PICTURE.with_borrow_mut(|picture| {
        black_box(picture).iter_mut().step_by(CACHE_LINE).for_each(|byte| *byte ^= 1);
    });
}
