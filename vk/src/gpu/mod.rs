//! All that touches Vulkan, and all the crate's `unsafe`.
//!
//! One batch of commands is in flight at a time, and every method that changes or frees what the
//! GPU may be reading first waits for it. Each object holds the [`Device`](device::Device) that
//! made it and destroys itself, so none outlives its parent.
#![allow(unsafe_code)]

mod choice;
mod device;
mod instance;
mod memory;
mod painter;
mod pipelines;
mod store;
mod swapchain;
#[cfg(test)]
mod window_test;

pub(crate) use instance::Complaints;
pub use instance::Drivers;
pub(crate) use memory::as_members;
pub(crate) use painter::Painter;

use ash::vk;
use miniflow_core::Error;

/// Turns Vulkan's result into an error that says what was being done.
trait Doing<T> {
    fn doing(self, what: &str) -> Result<T, Error>;
}

impl<T> Doing<T> for Result<T, vk::Result> {
    fn doing(self, what: &str) -> Result<T, Error> {
        self.map_err(|result| {
            let why = match result {
                vk::Result::ERROR_DEVICE_LOST => "the GPU was reset or removed".into(),
                vk::Result::ERROR_SURFACE_LOST_KHR => "the window is gone".into(),
                vk::Result::ERROR_OUT_OF_DEVICE_MEMORY => {
                    "the GPU is out of memory; --gpu-budget makes the game use less".into()
                }
                other => other.to_string(),
            };
            Error::new(format_args!("Vulkan could not {what}: {why} ({result:?})"))
        })
    }
}
