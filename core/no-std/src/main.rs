//! Runs core's tests in an executable with no `std`. Of the system it uses only an allocator,
//! `write` and `exit`. It needs an ELF linker.
#![no_std]
#![no_main]

#[macro_use]
extern crate alloc;
#[macro_use]
extern crate register;

#[path = "../../tests/physics/main.rs"]
mod physics;
mod runtime;
#[path = "../../tests/world/main.rs"]
mod world;

type Test = (&'static str, fn());

fn run(tests: &[Test]) {
    assert!(!tests.is_empty(), "the linker dropped the tests");
    for (name, test) in tests {
        runtime::print(&format!("test {name} ... "));
        test();
        runtime::print("ok\n");
    }
    runtime::print(&format!("no_std: {} passed, 0 failed\n", tests.len()));
}
