//! The window's images.

use crate::choice;
use crate::device::{Device, Owned, Queue};
use crate::error::Context;
use crate::memory::extent;
use crate::pacing::Display;
use crate::pipelines::{PassKind, Pipelines, Target};
use ash::{khr, prelude::VkResult, vk};
use miniflow_plan::Error;
use std::sync::Arc;
use std::time::Instant;

/// A hidden window may never give an image or show one. Waiting ends after so many nanoseconds.
const TIMEOUT: u64 = 100_000_000;
/// The window may change between asking for its size and making a swapchain of that size, which
/// drivers refuse with any error. Only more failures in a row than this are fatal.
pub(crate) const MAX_FAILURES: u32 = 30;

pub(crate) struct SwapchainImage {
    pub target: Target,
    /// Each image has its own: only getting the image back proves that the display is done with it.
    pub drawn: Owned<vk::Semaphore>,
}

pub(crate) struct Swapchain {
    pub images: Vec<SwapchainImage>,
    /// The image that has been acquired and not presented.
    held: Option<usize>,
    /// Signalled when that may be drawn to. Waiting for this on the processor, where a semaphore
    /// would wait on the GPU, lets the frame be sampled afterwards.
    released: Owned<vk::Fence>,
    is_release_pending: bool,
    present_wait: Option<khr::present_wait::Device>,
    /// The id of the last frame that was presented, and of one that is not known to be shown.
    last_id: u64,
    queued_id: Option<u64>,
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
            held: None,
            released: device.fence()?,
            is_release_pending: false,
            present_wait: device
                .has_present_wait
                .then(|| khr::present_wait::Device::new(&device.instance.raw, device)),
            last_id: 0,
            queued_id: None,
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
        if !self.wait_for_release()? {
            return Ok(false);
        }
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
        (self.held, self.queued_id) = (None, None);
        self.images.clear();
        if self.raw != vk::SwapchainKHR::null() {
            // SAFETY: the device is idle. The old swapchain is retired even if no new one was made.
            unsafe { self.functions.destroy_swapchain(self.raw, None) };
        }
        self.raw = made.unwrap_or_default();
        self.failures = if made.is_ok() { 0 } else { self.failures.saturating_add(1) };
        if (1..=MAX_FAILURES).contains(&self.failures) {
            return Ok(false);
        }
        // SAFETY: the swapchain was just made.
        let images =
            unsafe { self.functions.get_swapchain_images(made.context("make a swapchain")?) };
        for image in images.context("get the window's images")? {
            let target = pipelines.target((image, 0), format.format, size, PassKind::Presented)?;
            self.images.push(SwapchainImage { target, drawn: device.semaphore()? });
        }
        Ok(true)
    }

    /// The image that may be drawn to now, if there is one.
    pub fn ready_image(&self) -> Option<&SwapchainImage> {
        self.held.filter(|_| !self.is_release_pending).map(|index| &self.images[index])
    }

    /// Waits until the display has let go of the image that is held. Tells whether it has.
    fn wait_for_release(&mut self) -> Result<bool, Error> {
        if self.is_release_pending {
            let fences = [self.released.raw];
            // SAFETY: acquiring was given the fence, which is reset only after it has signalled.
            let waited = unsafe {
                self.device
                    .wait_for_fences(&fences, true, TIMEOUT)
                    .and_then(|()| self.device.reset_fences(&fences))
            };
            self.is_release_pending =
                !self.check_result(waited.map(|()| false), "get an image of the window")?;
        }
        Ok(!self.is_release_pending)
    }

    /// Shows the image that is ready, once it is drawn. Tells whether the window took it.
    pub fn present(&mut self, queue: &Queue) -> Result<bool, Error> {
        let Some(index) = self.held.take() else { return Ok(false) };
        let (after, chains, indices) = ([self.images[index].drawn.raw], [self.raw], [index as u32]);
        let mut info = vk::PresentInfoKHR::default()
            .wait_semaphores(&after)
            .swapchains(&chains)
            .image_indices(&indices);
        self.last_id += 1;
        let ids = [self.last_id];
        let mut id = vk::PresentIdKHR::default().present_ids(&ids);
        if self.present_wait.is_some() {
            info = info.push_next(&mut id);
        }
        // SAFETY: the image was acquired, and commands that signal its semaphore are submitted.
        let result = unsafe { self.functions.queue_present(queue.raw, &info) };
        #[cfg(test)]
        let result = match self.injected[1].take() {
            Some(vk::Result::SUBOPTIMAL_KHR) => Ok(true),
            injected => injected.map_or(result, Err),
        };
        self.queued_id = (result.is_ok() && self.vsync).then_some(self.last_id);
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

impl Display for Swapchain {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn sleep_until(&mut self, moment: Instant) {
        std::thread::sleep(moment.saturating_duration_since(Instant::now()));
    }

    fn wait_until_shown(&mut self) -> Result<(), Error> {
        let (Some(functions), Some(id), Some(_)) =
            (&self.present_wait, self.queued_id.take(), self.created_for)
        else {
            return Ok(());
        };
        // SAFETY: the feature is enabled, and the swapchain is current and was given this id.
        let result = match unsafe { functions.wait_for_present(self.raw, id, TIMEOUT) } {
            Err(vk::Result::SUBOPTIMAL_KHR) => Ok(true),
            result => result.map(|()| false),
        };
        self.check_result(result, "wait for the display").map(drop)
    }

    fn acquire(&mut self) -> Result<(), Error> {
        if self.held.is_none() && self.created_for.is_some() {
            #[cfg(test)]
            if let Some(failure) = self.injected[0].take() {
                return self.check_result(Err(failure), "get an image of the window").map(drop);
            }
            // SAFETY: `fit` made the swapchain, no image is held, and so the fence is not in use.
            let next = unsafe {
                self.functions.acquire_next_image(
                    self.raw,
                    TIMEOUT,
                    vk::Semaphore::null(),
                    self.released.raw,
                )
            };
            (self.held, self.is_release_pending) =
                (next.ok().map(|(index, _)| index as usize), next.is_ok());
            self.check_result(
                next.map(|(_, suboptimal)| suboptimal),
                "get an image of the window",
            )?;
        }
        self.wait_for_release().map(drop)
    }

    fn has_backlog(&self) -> bool {
        self.vsync && self.present_wait.is_none() && self.images.len() > 2
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        // A failure here is of a lost device, whose fences may be destroyed as they are.
        _ = self.wait_for_release();
        self.images.clear();
        // SAFETY: the backend waits for the device before it drops anything. A null handle is allowed.
        unsafe { self.functions.destroy_swapchain(self.raw, None) };
    }
}
