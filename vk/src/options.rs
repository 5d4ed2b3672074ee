//! What a program chooses about its renderer.

/// How a [`Renderer`](crate::Renderer) is set up. Change the fields of the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The most bytes of GPU memory for textures and instances.
    pub gpu_budget: Option<u64>,
    /// The GPU to use: a part of its name in any case, or its number. An error lists those that there
    /// are. Without this, the best one that opens is taken.
    pub gpu: Option<&'static str>,
    /// Whether frames wait for the display. On by default.
    pub vsync: bool,
    /// Whether Vulkan's validation layer checks every call and its synchronisation. Any message
    /// is then an error. By default it is on if the environment has `MINIFLOW_VALIDATE=1`.
    pub validate: bool,
}

impl Default for Options {
    fn default() -> Self {
        let validate =
            std::env::var_os("MINIFLOW_VALIDATE").is_some_and(|it| !it.is_empty() && it != "0");
        Self { gpu_budget: None, gpu: None, vsync: true, validate }
    }
}
