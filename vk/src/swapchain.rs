//! The window's images.

use crate::choice;
use crate::device::{Device, Owned, Queue};
use crate::error::Context;
use crate::memory::{extent, view};
use crate::pipelines::{FinalUse, Pipelines, Target};
use ash::{khr, prelude::VkResult, vk};
use miniflow_base::Error;
use std::sync::Arc;

/// A hidden window may never give an image. After so many nanoseconds the frame is skipped.
const ACQUIRE_TIMEOUT: u64 = 100_000_000;
/// The window may change between asking for its size and making a swapchain of that size, which
/// drivers refuse with any error. Only more failures in a row than this are fatal.
pub(crate) const MAX_FAILURES: u32 = 30;

pub(crate) struct SwapchainImage {
    pub target: Target,
    /// Each image has its own: only getting the image back proves that the display is done with it.
    pub drawn: Owned<vk::Semaphore>,
    _view: Owned<vk::ImageView>,
}

pub(crate) struct Swapchain {
    pub images: Vec<SwapchainImage>,
    /// Signalled when the acquired image may be drawn to.
    pub acquired: Owned<vk::Semaphore>,
    pub vsync: bool,
    pub raw: vk::SwapchainKHR,
    /// The window's size and vsync when it was made, while it still suits the window.
    created_for: Option<([u32; 2], bool)>,
    failures: u32,
    functions: khr::swapchain::Device,
    device: Arc<Device>,
    /// Results that stand in for the next ones of recreating or acquiring, and of presenting.
    #[cfg(test)]
    pub injected: [Option<vk::Result>; 2],
}

impl Swapchain {
    pub fn new(device: &Arc<Device>, vsync: bool) -> Result<Self, Error> {
        Ok(Self {
            images: Vec::new(),
            acquired: device.semaphore()?,
            vsync,
            raw: vk::SwapchainKHR::null(),
            created_for: None,
            failures: 0,
            functions: khr::swapchain::Device::new(&device.instance.raw, device),
            device: device.clone(),
            #[cfg(test)]
            injected: [None; 2],
        })
    }

    /// Makes it suit a window of `drawable` pixels. Gives its size, unless nothing can be shown.
    pub fn fit(
        &mut self,
        drawable: [u32; 2],
        pipelines: &mut Pipelines,
    ) -> Result<Option<[u32; 2]>, Error> {
        if self.created_for != Some((drawable, self.vsync)) {
            self.created_for = None;
            if !self.recreate(drawable, pipelines)? {
                return Ok(None);
            }
            self.created_for = Some((drawable, self.vsync));
        }
        Ok(self.images.first().map(|image| image.target.size))
    }

    fn recreate(&mut self, drawable: [u32; 2], pipelines: &mut Pipelines) -> Result<bool, Error> {
        let (device, physical) = (&self.device, self.device.physical);
        let Some((queries, surface)) = &device.instance.surface else { return Ok(false) };
        // The size is asked for last, so that it has the least time to change.
        // SAFETY: only this thread uses the queue, and the device was chosen for this surface.
        let (formats, modes, limits) = unsafe {
            device.device_wait_idle().context("finish drawing")?;
            (
                queries
                    .get_physical_device_surface_formats(physical, *surface)
                    .context("ask about the window")?,
                queries
                    .get_physical_device_surface_present_modes(physical, *surface)
                    .context("ask about the window")?,
                queries
                    .get_physical_device_surface_capabilities(physical, *surface)
                    .context("ask about the window")?,
            )
        };
        let Some(size) = choice::extent(&limits, drawable) else { return Ok(false) };
        let format = choice::surface_format(&formats)
            .ok_or(vk::Result::ERROR_FORMAT_NOT_SUPPORTED)
            .context("draw to the window")?;
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(*surface)
            .min_image_count(choice::image_count(&limits))
            .image_format(format.format)
            .image_color_space(format.color_space)
            .image_extent(extent(size))
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::COLOR_ATTACHMENT)
            .pre_transform(choice::transform(&limits))
            .composite_alpha(choice::composite_alpha(&limits))
            .present_mode(choice::present_mode(&modes, self.vsync))
            .clipped(true)
            .old_swapchain(self.raw);
        // SAFETY: every choice is within the surface's limits.
        let make = || unsafe { self.functions.create_swapchain(&info, None) };
        #[cfg(test)]
        let make = {
            let injected = self.injected[0].take();
            move || injected.map_or_else(make, Err)
        };
        let made = make();
        self.images.clear();
        // SAFETY: the device is idle. The old swapchain is retired even if no new one was made.
        unsafe { self.functions.destroy_swapchain(self.raw, None) };
        self.raw = made.unwrap_or_default();
        self.failures = if made.is_ok() { 0 } else { self.failures.saturating_add(1) };
        if (1..=MAX_FAILURES).contains(&self.failures) {
            return Ok(false);
        }
        // SAFETY: the swapchain was just made.
        let images =
            unsafe { self.functions.get_swapchain_images(made.context("make a swapchain")?) };
        for image in images.context("get the window's images")? {
            let view = view(device, image, format.format, vk::ImageViewType::TYPE_2D)?;
            let target = pipelines.target(view.raw, format.format, size, FinalUse::Presented)?;
            self.images.push(SwapchainImage { target, drawn: device.semaphore()?, _view: view });
        }
        Ok(true)
    }

    /// The next image to draw to, if there is one now. The last frame must be finished.
    pub fn acquire(&mut self) -> Result<Option<usize>, Error> {
        #[cfg(test)]
        if let Some(failure) = self.injected[0].take() {
            return self.check_result(Err(failure), "get an image of the window").map(|_| None);
        }
        // SAFETY: `fit` made the swapchain, and the last wait for the semaphore is over.
        let next = unsafe {
            self.functions.acquire_next_image(
                self.raw,
                ACQUIRE_TIMEOUT,
                self.acquired.raw,
                vk::Fence::null(),
            )
        };
        self.check_result(next.map(|(_, suboptimal)| suboptimal), "get an image of the window")?;
        Ok(next.ok().map(|(index, _)| index as usize))
    }

    /// Shows an image once it is drawn. Tells whether the window took it.
    pub fn present(&mut self, index: usize, queue: &Queue) -> Result<bool, Error> {
        let (after, chains, indices) = ([self.images[index].drawn.raw], [self.raw], [index as u32]);
        let info = vk::PresentInfoKHR::default()
            .wait_semaphores(&after)
            .swapchains(&chains)
            .image_indices(&indices);
        // SAFETY: the image was acquired, and commands that signal its semaphore are submitted.
        let result = unsafe { self.functions.queue_present(queue.raw, &info) };
        #[cfg(test)]
        let result = match self.injected[1].take() {
            Some(vk::Result::SUBOPTIMAL_KHR) => Ok(true),
            injected => injected.map_or(result, Err),
        };
        self.check_result(result, "show a frame")
    }

    /// Tells whether a call worked, and notes if it asks for a new swapchain.
    fn check_result(&mut self, suboptimal: VkResult<bool>, what: &str) -> Result<bool, Error> {
        match suboptimal {
            Ok(false) | Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => {}
            // On Windows, drivers take a fullscreen window's display unasked, and lose it at Alt+Tab.
            Ok(true)
            | Err(
                vk::Result::ERROR_OUT_OF_DATE_KHR
                | vk::Result::ERROR_FULL_SCREEN_EXCLUSIVE_MODE_LOST_EXT,
            ) => self.created_for = None,
            Err(_) => return suboptimal.context(what),
        }
        Ok(suboptimal.is_ok())
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        self.images.clear();
        // SAFETY: the backend waits for the device before it drops anything. A null handle is allowed.
        unsafe { self.functions.destroy_swapchain(self.raw, None) };
    }
}
