//! Holds the GPU's objects, and draws a plan to the window or to an image.

use crate::choice::MemoryUsage;
use crate::descriptors::Descriptors;
use crate::device::{Device, Queue};
use crate::instance::{Instance, ValidationMessages};
use crate::memory::{Buffer, RGBA, Texture, extent, layers};
use crate::options::Options;
use crate::pacing::{Display, Pacer};
use crate::pipelines::{PassKind, Pipelines, Target};
use crate::recorder::Recorder;
use crate::swapchain::Swapchain;
use crate::textures::Textures;
use ash::vk::{self, BufferUsageFlags as Use};
use miniflow_plan::{
    Backend, Error, InstanceData, Language, Limits, Plan, ProgramId, TextureId, TextureInfo,
    TextureRect, quad_indices,
};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The buffers start at this many bytes.
const FIRST_BUFFER_BYTES: usize = 4096;

pub(crate) struct VulkanBackend {
    /// Whether plans go to the window. Otherwise they go to an image.
    pub draws_to_window: bool,
    swapchain: Option<Swapchain>,
    pacer: Pacer,
    offscreen: Option<(Target, Texture)>,
    indices: Buffer,
    instances: Buffer,
    uniforms: Buffer,
    textures: Textures,
    descriptors: Descriptors,
    pipelines: Pipelines,
    queue: Queue,
    device: Arc<Device>,
    created: Instant,
}

impl VulkanBackend {
    pub fn new(instance: Instance, options: Options) -> Result<Self, Error> {
        let device = Device::new(instance, options.gpu)?;
        let swapchain =
            device.instance.surface.as_ref().map(|_| Swapchain::new(&device, options.vsync));
        let (descriptors, mut queue) = (Descriptors::new(&device)?, Queue::new(&device)?);
        let buffer =
            |usage| Buffer::new(&device, FIRST_BUFFER_BYTES, usage, MemoryUsage::Streaming);
        let mut indices = buffer(Use::INDEX_BUFFER)?;
        let slots = bytemuck::cast_slice_mut(indices.bytes(&mut queue)?);
        slots.iter_mut().zip(quad_indices()).for_each(|(slot, index)| *slot = index);
        Ok(Self {
            draws_to_window: false,
            swapchain: swapchain.transpose()?,
            pacer: Pacer::default(),
            offscreen: None,
            indices,
            instances: buffer(Use::VERTEX_BUFFER)?,
            uniforms: buffer(Use::UNIFORM_BUFFER)?,
            textures: Textures::new(&device)?,
            pipelines: Pipelines::new(&device, descriptors.layout.raw)?,
            descriptors,
            queue,
            device,
            created: Instant::now(),
        })
    }

    pub fn device_name(&self) -> &str {
        &self.device.name
    }

    pub fn is_software(&self) -> bool {
        self.device.is_software
    }

    pub fn validation(&self) -> &Arc<ValidationMessages> {
        &self.device.instance.validation
    }

    pub fn limits(&self) -> Limits {
        let limits = &self.device.limits;
        let drawable = limits.max_framebuffer_width.min(limits.max_framebuffer_height);
        Limits {
            texture_side: limits.max_image_dimension2_d.min(drawable),
            texture_layers: limits.max_image_array_layers,
        }
    }

    pub fn has_window(&self) -> bool {
        self.swapchain.is_some()
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        self.swapchain.iter_mut().for_each(|swapchain| swapchain.vsync = vsync);
    }

    /// Returns when the next frame for the window should be sampled.
    pub fn wait_for_display(
        &mut self,
        drawable: [u32; 2],
        shortest: Duration,
    ) -> Result<(), Error> {
        let Some(swapchain) = &mut self.swapchain else { return Ok(()) };
        swapchain.fit(drawable, &mut self.pipelines)?;
        self.queue.wait()?;
        self.pacer.wait(swapchain, shortest)
    }

    /// Gets an image of the window to draw to, and gives its size, unless there is none now.
    pub fn acquire(&mut self, drawable: [u32; 2]) -> Result<Option<[u32; 2]>, Error> {
        let Some(swapchain) = &mut self.swapchain else { return Ok(None) };
        if swapchain.fit(drawable, &mut self.pipelines)?.is_none() {
            return Ok(None);
        }
        swapchain.acquire()?;
        Ok(swapchain.ready_image().map(|image| image.target.size))
    }

    /// Shows what was drawn to the window. Tells whether the window took it.
    pub fn present(&mut self) -> Result<bool, Error> {
        self.swapchain.as_mut().map_or(Ok(false), |swapchain| swapchain.present(&self.queue))
    }

    /// Makes the image that plans go to when they do not go to the window.
    pub fn fit_offscreen(&mut self, size: [u32; 2]) -> Result<(), Error> {
        let most = self.limits().texture_side;
        if size.iter().any(|side| !(1..=most).contains(side)) {
            let [width, height] = size;
            return Err(Error::new(format_args!(
                "cannot draw {width} x {height} pixels: each side must be from 1 to {most}"
            )));
        }
        if self.offscreen.as_ref().is_none_or(|(target, _)| target.size != size) {
            let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
            let texture = Texture::new(&self.device, RGBA, size, 1, usage)?;
            let target =
                self.pipelines.target((texture.image.raw, 0), RGBA, size, PassKind::Copied)?;
            self.offscreen = Some((target, texture));
        }
        Ok(())
    }

    /// The premultiplied pixels that were drawn to the image.
    pub fn read_offscreen(&mut self) -> Result<Vec<u8>, Error> {
        use vk::{AccessFlags as Access, PipelineStageFlags as Stage};
        let Some((_, texture)) = &self.offscreen else { return Ok(Vec::new()) };
        let usage = vk::BufferUsageFlags::TRANSFER_DST;
        let mut buffer = Buffer::new(
            &self.device,
            4 * texture.size[0] as usize * texture.size[1] as usize,
            usage,
            MemoryUsage::Readback,
        )?;
        let whole = vk::BufferImageCopy::default()
            .image_subresource(layers(0, 1))
            .image_extent(extent(texture.size).into());
        let to_host = vk::MemoryBarrier::default()
            .src_access_mask(Access::TRANSFER_WRITE)
            .dst_access_mask(Access::HOST_READ);
        let (commands, layout) = (self.queue.commands()?, vk::ImageLayout::TRANSFER_SRC_OPTIMAL);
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
    const LANGUAGE: Language = Language::SpirV;

    fn now(&self) -> Duration {
        self.created.elapsed()
    }

    fn create_program(
        &mut self,
        id: ProgramId,
        vertex: &[u8],
        fragment: &[u8],
    ) -> Result<(), Error> {
        self.queue.wait()?;
        self.pipelines.set_program(id, [vertex, fragment])
    }

    fn create_texture(
        &mut self,
        id: TextureId,
        info: TextureInfo,
        kept_layers: u32,
    ) -> Result<(), Error> {
        self.descriptors.invalidate();
        self.textures.create(id, info, kept_layers, &mut self.queue)
    }

    fn write_texture(
        &mut self,
        id: TextureId,
        rects: &[(TextureRect, usize)],
        texels: &[u8],
    ) -> Result<(), Error> {
        self.textures.write(id, rects, texels, &mut self.queue)
    }

    fn delete_texture(&mut self, id: TextureId) -> Result<(), Error> {
        self.descriptors.invalidate();
        self.textures.delete(id, &mut self.queue)
    }

    fn instance_buffer(&mut self, capacity: usize) -> Result<&mut [InstanceData], Error> {
        let bytes = capacity * size_of::<InstanceData>();
        if self.instances.size != bytes {
            // The GPU may still be reading the old one.
            self.queue.wait()?;
            self.instances =
                Buffer::new(&self.device, bytes, Use::VERTEX_BUFFER, MemoryUsage::Streaming)?;
        }
        Ok(bytemuck::cast_slice_mut(self.instances.bytes(&mut self.queue)?))
    }

    fn draw(&mut self, plan: &Plan) -> Result<(), Error> {
        let Self { device, queue, uniforms, textures, descriptors, pipelines, .. } = self;
        let commands = queue.commands()?;
        if uniforms.size < plan.uniforms.len() {
            let bytes = plan.uniforms.len().next_power_of_two();
            *uniforms = Buffer::new(device, bytes, Use::UNIFORM_BUFFER, MemoryUsage::Streaming)?;
            descriptors.invalidate();
        }
        uniforms.bytes(queue)?[..plan.uniforms.len()].copy_from_slice(&plan.uniforms);
        descriptors.prepare(&plan.draws, textures, uniforms.handle.raw)?;
        let image = self
            .swapchain
            .as_ref()
            .filter(|_| self.draws_to_window)
            .and_then(Swapchain::ready_image);
        let output =
            image.map(|image| &image.target).or(self.offscreen.as_ref().map(|(target, _)| target));
        let output = output.ok_or_else(|| Error::new("there is no image to draw to"))?;
        let buffers = [self.indices.handle.raw, self.instances.handle.raw];
        let recorded = Recorder { device, commands, descriptors, pipelines }
            .plan(plan, buffers, textures, output);
        // The batch also holds uploads, so it runs even if a pipeline could not be made.
        match image.filter(|_| recorded.is_ok()) {
            Some(image) => queue.submit(&[image.drawn.raw]),
            None => queue.run().and(recorded),
        }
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
