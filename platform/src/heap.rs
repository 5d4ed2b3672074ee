//! Settings of the system's allocator.
#![allow(unsafe_code)]

/// A software driver takes and frees megabytes in each frame. glibc would hand them back to the
/// system each time, and fetching them again takes a sixth of a frame.
///
/// It also fixes the size from which a block gets pages of its own. glibc would raise that, and
/// a window's old images would then leave holes in the heap.
pub(crate) fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::c_int;
        const M_TRIM_THRESHOLD: c_int = -1;
        const M_MMAP_THRESHOLD: c_int = -3;
        unsafe extern "C" {
            fn mallopt(parameter: c_int, value: c_int) -> c_int;
        }
        for (parameter, bytes) in [(M_TRIM_THRESHOLD, 64 << 20), (M_MMAP_THRESHOLD, 1 << 20)] {
            // SAFETY: this is glibc's signature, and both values are in range. Each is one word,
            // and another thread that allocates meanwhile does right by the old value or the new.
            unsafe { mallopt(parameter, bytes) };
        }
    }
}
