//! Vulkan's results as errors.

use ash::vk;
use miniflow_plan::Error;

/// Turns Vulkan's result into an error that says what was being done.
pub(crate) trait Context<T> {
    fn context(self, what: &str) -> Result<T, Error>;
}

impl<T> Context<T> for Result<T, vk::Result> {
    fn context(self, what: &str) -> Result<T, Error> {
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
