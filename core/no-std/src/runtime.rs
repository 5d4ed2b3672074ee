//! What `std` would otherwise give: an entry point, memory, output and a panic handler.

use crate::Test;
use core::alloc::{GlobalAlloc, Layout};
use core::ffi::c_int;

#[link(name = "c")]
unsafe extern "C" {
    safe fn aligned_alloc(align: usize, size: usize) -> *mut u8;
    fn free(pointer: *mut u8);
    fn write(file: c_int, bytes: *const u8, length: usize) -> isize;
    safe fn exit(status: c_int) -> !;
}

unsafe extern "Rust" {
    static __start_tests: Test;
    static __stop_tests: Test;
}

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    let (start, stop) = (&raw const __start_tests, &raw const __stop_tests);
    let count = (stop.addr() - start.addr()) / size_of::<Test>();
    // SAFETY: the linker puts these two symbols around the section, which holds only `Test`s.
    crate::run(unsafe { core::slice::from_raw_parts(start, count) });
    0
}

pub fn print(text: &str) {
    // SAFETY: the pointer is good for that many bytes.
    unsafe { write(1, text.as_ptr(), text.len()) };
}

struct Libc;

// SAFETY: `aligned_alloc` gives a block of this alignment and size, or null.
unsafe impl GlobalAlloc for Libc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        aligned_alloc(layout.align(), layout.pad_to_align().size())
    }

    unsafe fn dealloc(&self, pointer: *mut u8, _: Layout) {
        // SAFETY: the pointer came from `aligned_alloc`.
        unsafe { free(pointer) }
    }
}

#[global_allocator]
static ALLOCATOR: Libc = Libc;

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    print(&format!("FAILED\n{info}\n"));
    exit(1)
}

// The precompiled `alloc` names these two, although nothing here unwinds.
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_Resume() -> ! {
    exit(1)
}
