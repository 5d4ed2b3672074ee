//! Counts the bytes that some work asks of the allocator. At other times nothing is counted, so
//! that a peer which allocates often is not slowed.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// Bytes, beyond those held before the work.
pub struct Use {
    /// At its end.
    pub held: f64,
    pub peak: f64,
}

pub fn count<T>(work: impl FnOnce() -> T) -> (T, Use) {
    HELD.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    IS_COUNTING.store(true, Relaxed);
    let result = work();
    IS_COUNTING.store(false, Relaxed);
    (result, Use { held: HELD.load(Relaxed) as f64, peak: PEAK.load(Relaxed) as f64 })
}

/// Returns the allocator's free memory to the system.
pub fn give_back_free() {
    // SAFETY: it touches no block that is in use.
    unsafe { libc::malloc_trim(0) };
}

/// Whether the allocator keeps all freed memory from now on.
pub fn keep_free(keeps: bool) {
    const MOST_MAPPINGS: i32 = 65_536;
    // The largest that glibc's own adjustment reaches, which any `mallopt` turns off.
    const THRESHOLD: i32 = 32 << 20;
    let [mappings, trim] = if keeps { [0, i32::MAX] } else { [MOST_MAPPINGS, 2 * THRESHOLD] };
    let settings = [
        (libc::M_MMAP_MAX, mappings),
        (libc::M_TRIM_THRESHOLD, trim),
        (libc::M_MMAP_THRESHOLD, THRESHOLD),
    ];
    for (parameter, value) in settings {
        // SAFETY: each value is in its parameter's range.
        unsafe { libc::mallopt(parameter, value) };
    }
}

#[inline]
fn note(bytes: isize) {
    if IS_COUNTING.load(Relaxed) {
        PEAK.fetch_max(HELD.fetch_add(bytes, Relaxed) + bytes, Relaxed);
    }
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each call goes to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(size as isize - layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(-(layout.size() as isize));
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}
