//! Holds the GPU's objects, and draws a plan to the window or to an image.

use crate::choice::MemoryUsage;
use crate::device::{Device, Queue};
use crate::instance::{Instance, ValidationMessages};
use crate::memory::{Buffer, RGBA, Texture, extent, layers};
use crate::options::Options;
use crate::pipelines::{FinalUse, Pipelines, Target};
use crate::recorder::Recorder;
use crate::resources::Resources;
use crate::swapchain::Swapchain;
use ash::vk;
use miniflow_base::Error;
use miniflow_frame::frame;
use miniflow_plan::{AtlasUpdate, Backend, Plan, Table};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) struct VulkanBackend {
    swapchain: Option<Swapchain>,
    offscreen: Option<(Target, Texture)>,
    resources: Resources,
    pipelines: Pipelines,
    queue: Queue,
    device: Arc<Device>,
    created: Instant,
}

impl VulkanBackend {
    pub fn new(instance: Instance, options: Options) -> Result<Self, Error> {
        let device = Device::new(instance)?;
        let swapchain =
            device.instance.surface.as_ref().map(|_| Swapchain::new(&device, options.vsync));
        let pipelines = Pipelines::new(&device)?;
        let mut queue = Queue::new(&device)?;
        let resources = Resources::new(&device, &pipelines, &mut queue)?;
        Ok(Self {
            swapchain: swapchain.transpose()?,
            offscreen: None,
            resources,
            pipelines,
            queue,
            device,
            created: Instant::now(),
        })
    }

    pub fn device_name(&self) -> &str {
        &self.device.name
    }

    pub fn validation(&self) -> &Arc<ValidationMessages> {
        &self.device.instance.validation
    }

    pub fn max_pages(&self) -> u32 {
        self.device.limits.max_image_array_layers
    }

    pub fn atlas_bytes(&self) -> u64 {
        self.resources.atlas_bytes()
    }

    pub fn has_window(&self) -> bool {
        self.swapchain.is_some()
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        self.swapchain.iter_mut().for_each(|swapchain| swapchain.vsync = vsync);
    }

    /// The size that the window's next image will have, unless it can show none.
    pub fn fit_window(&mut self, drawable: [u32; 2]) -> Result<Option<[u32; 2]>, Error> {
        self.swapchain.as_mut().map_or(Ok(None), |it| it.fit(drawable, &mut self.pipelines))
    }

    /// Draws to the window, which must be fitted. Tells whether the window took the picture.
    pub fn present(&mut self, plan: &Plan) -> Result<bool, Error> {
        let Self { swapchain: Some(swapchain), resources, pipelines, queue, device, .. } = self
        else {
            return Ok(false);
        };
        queue.wait()?;
        let Some(index) = swapchain.acquire()? else { return Ok(false) };
        let (image, commands) = (&swapchain.images[index], queue.begin()?);
        resources.update_sets();
        Recorder { device, commands, resources, pipelines }.frame(plan, true, &image.target)?;
        queue.submit(&[swapchain.acquired.raw], &[image.drawn.raw])?;
        swapchain.present(index, queue)
    }

    /// Draws to an image of this size, and waits until that is done.
    pub fn draw_offscreen(&mut self, plan: &Plan, size: [u32; 2]) -> Result<(), Error> {
        let limits = &self.device.limits;
        let most = limits
            .max_image_dimension2_d
            .min(limits.max_framebuffer_width)
            .min(limits.max_framebuffer_height);
        if size.iter().any(|side| !(1..=most).contains(side)) {
            let [width, height] = size;
            return Err(Error::new(format_args!(
                "cannot draw {width} x {height} pixels: each side must be from 1 to {most}"
            )));
        }
        let commands = self.queue.begin()?;
        let offscreen = match self.offscreen.take().filter(|(target, _)| target.size == size) {
            Some(fitting) => fitting,
            None => {
                let usage =
                    vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
                let texture = Texture::new(&self.device, size, 1, usage)?;
                (self.pipelines.target(texture.view.raw, RGBA, size, FinalUse::Copied)?, texture)
            }
        };
        let Self { resources, pipelines, device, .. } = self;
        resources.update_sets();
        Recorder { device, commands, resources, pipelines }.frame(
            plan,
            false,
            &self.offscreen.insert(offscreen).0,
        )?;
        self.queue.run()
    }

    /// The premultiplied pixels that [`Self::draw_offscreen`] drew.
    pub fn read_offscreen(&mut self) -> Result<Vec<u8>, Error> {
        use vk::{AccessFlags as Access, PipelineStageFlags as Stage};
        let Some((_, texture)) = &self.offscreen else { return Ok(Vec::new()) };
        let usage = vk::BufferUsageFlags::TRANSFER_DST;
        let mut buffer =
            Buffer::new(&self.device, texture.bytes() as usize, usage, MemoryUsage::Readback)?;
        let whole = vk::BufferImageCopy::default()
            .image_subresource(layers(0, 1))
            .image_extent(extent(texture.size).into());
        let to_host = vk::MemoryBarrier::default()
            .src_access_mask(Access::TRANSFER_WRITE)
            .dst_access_mask(Access::HOST_READ);
        let (commands, layout) = (self.queue.begin()?, vk::ImageLayout::TRANSFER_SRC_OPTIMAL);
        // SAFETY: the render pass left the image in this layout, the buffer is its size, and `run`
        // waits before either is dropped.
        unsafe {
            self.device.cmd_copy_image_to_buffer(
                commands,
                texture.image.raw,
                layout,
                buffer.handle.raw,
                &[whole],
            );
            self.device.cmd_pipeline_barrier(
                commands,
                Stage::TRANSFER,
                Stage::HOST,
                Default::default(),
                &[to_host],
                &[],
                &[],
            );
        }
        self.queue.run()?;
        if self.has_window() {
            self.offscreen = None;
        }
        Ok(buffer.bytes(&mut self.queue)?.to_vec())
    }
}

impl Backend for VulkanBackend {
    fn now(&self) -> Duration {
        self.created.elapsed()
    }

    fn instance_buffer(&mut self, count: usize) -> Result<&mut [frame::Instance], Error> {
        self.resources.instance_buffer(count, &mut self.queue)
    }

    fn write_table(
        &mut self,
        table: Table,
        bytes: &[u8],
        changed_from: usize,
    ) -> Result<(), Error> {
        self.resources.write_table(table, bytes, changed_from, &mut self.queue)
    }

    fn reserve_light_map(&mut self) -> Result<(), Error> {
        self.resources.reserve_light_map(&mut self.pipelines)
    }

    fn write_atlas(&mut self, update: &AtlasUpdate) -> Result<(), Error> {
        self.resources.write_atlas(update, &mut self.queue)
    }

    fn buffer_bytes(&self) -> u64 {
        self.resources.buffer_bytes()
    }
}

#[cfg(test)]
impl VulkanBackend {
    /// Sets the next results of acquiring and presenting, and gives the current swapchain.
    pub(crate) fn inject(&mut self, results: [Option<vk::Result>; 2]) -> vk::SwapchainKHR {
        let swapchain = self.swapchain.as_mut().unwrap();
        swapchain.injected = results;
        swapchain.raw
    }
}

impl Drop for VulkanBackend {
    fn drop(&mut self) {
        // SAFETY: only the backend uses the queue. If this fails the device is lost, and so idle.
        let _ = unsafe { self.device.device_wait_idle() };
    }
}
