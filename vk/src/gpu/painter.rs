//! Carries out a plan, on the window or on an image.

use super::{
    Complaints,
    choice::Traffic,
    device::{Device, Queue},
    instance::{Drivers, Instance},
    memory::{Buffer, RGBA, Texture, bytes_of, extent, layers},
    pipelines::{BOTH_STAGES, Fate, Pipelines, Target},
    store::Store,
    swapchain::Swapchain,
};
use crate::{
    Options, Renderer,
    atlas::Atlas,
    plan::{CHUNK, Draw, Mix, Plan, Planner},
};
use ash::vk;
use miniflow_core::{Color, Error, frame};
use raw_window_handle::{RawDisplayHandle, RawWindowHandle};
use std::sync::Arc;

const QUAD_INDICES: u32 = 6;

pub(crate) struct Painter {
    swapchain: Option<Swapchain>,
    offscreen: Option<(Target, Texture)>,
    store: Store,
    pipelines: Pipelines,
    queue: Queue,
    device: Arc<Device>,
}

impl Renderer {
    /// A renderer for a window. Call this on the thread that made the window; it may then move to
    /// another.
    ///
    /// # Safety
    ///
    /// The handles must be valid, and the window must outlive the renderer.
    pub unsafe fn for_window(
        display: RawDisplayHandle,
        window: RawWindowHandle,
        options: Options,
    ) -> Result<Self, Error> {
        let drivers = Drivers::load_for(options, matches!(display, RawDisplayHandle::Wayland(_)))?;
        // SAFETY: the caller's promise.
        unsafe { Self::with_drivers(drivers, display, window, options) }
    }

    /// As [`for_window`](Self::for_window), with drivers that are loaded already.
    ///
    /// # Safety
    ///
    /// The same.
    #[doc(hidden)]
    pub unsafe fn with_drivers(
        Drivers(mut instance): Drivers,
        display: RawDisplayHandle,
        window: RawWindowHandle,
        options: Options,
    ) -> Result<Self, Error> {
        // SAFETY: the caller's promise.
        unsafe { instance.attach(display, window) }?;
        Ok(Self::new(Painter::new(instance, options)?, options))
    }

    /// A renderer without a window. It needs no display.
    pub fn offscreen(options: Options) -> Result<Self, Error> {
        let instance = Instance::new(&[], options.validate)?;
        Ok(Self::new(Painter::new(instance, options)?, options))
    }
}

impl Painter {
    fn new(instance: Instance, options: Options) -> Result<Self, Error> {
        let device = Device::new(instance)?;
        let swapchain =
            device.instance.surface.as_ref().map(|_| Swapchain::new(&device, options.vsync));
        let pipelines = Pipelines::new(&device)?;
        let (store, queue) = (Store::new(&device, &pipelines)?, Queue::new(&device)?);
        Ok(Self {
            swapchain: swapchain.transpose()?,
            offscreen: None,
            store,
            pipelines,
            queue,
            device,
        })
    }

    pub fn device_name(&self) -> &str {
        &self.device.name
    }

    pub fn complaints(&self) -> &Arc<Complaints> {
        &self.device.instance.complaints
    }

    pub fn most_pages(&self) -> u32 {
        self.device.limits.max_image_array_layers
    }

    pub fn atlas_bytes(&self) -> u64 {
        self.store.atlas_bytes()
    }

    pub fn other_bytes(&self) -> u64 {
        self.store.other_bytes()
    }

    pub fn has_window(&self) -> bool {
        self.swapchain.is_some()
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        self.swapchain.iter_mut().for_each(|swapchain| swapchain.vsync = vsync);
    }

    pub fn room_for_instances(&mut self, count: usize) -> Result<&mut [frame::Instance], Error> {
        self.queue.wait()?;
        self.store.room_for_instances(count)
    }

    pub fn follow_plan(&mut self, planner: &mut Planner, page_side: u32) -> Result<(), Error> {
        self.queue.wait()?;
        self.store.follow_plan(planner, page_side, &mut self.pipelines)
    }

    pub fn follow_atlas(&mut self, atlas: &mut Atlas) -> Result<(), Error> {
        self.store.follow_atlas(atlas, &mut self.queue)
    }

    /// The size that the window's next image will have, unless it can show none.
    pub fn fit_window(&mut self, drawable: [u32; 2]) -> Result<Option<[u32; 2]>, Error> {
        self.swapchain.as_mut().map_or(Ok(None), |it| it.fit(drawable, &mut self.pipelines))
    }

    /// Draws to the window, which must be fitted. Tells whether the window took the picture.
    pub fn present(&mut self, plan: &Plan) -> Result<bool, Error> {
        let Self { swapchain: Some(swapchain), store, pipelines, queue, device, .. } = self else {
            return Ok(false);
        };
        queue.wait()?;
        let Some(index) = swapchain.acquire()? else { return Ok(false) };
        let (image, commands) = (&swapchain.images[index], queue.begin()?);
        // A compositor may show the desktop through anything less than opaque.
        let background = Color::BLACK
            .lerp(plan.background.with_alpha(1.0), f32::from(plan.background.a) / 255.0);
        store.update_sets();
        Recorder { device, commands, store, pipelines }.frame(plan, background, &image.target)?;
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
                (self.pipelines.target(texture.view.raw, RGBA, size, Fate::Copied)?, texture)
            }
        };
        let Self { store, pipelines, device, .. } = self;
        store.update_sets();
        Recorder { device, commands, store, pipelines }.frame(
            plan,
            plan.background,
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
            Buffer::new(&self.device, texture.bytes() as usize, usage, Traffic::Readback)?;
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
        Ok(buffer.slice().to_vec())
    }
}

#[cfg(test)]
impl Painter {
    /// Sets the next results of acquiring and presenting, and gives the present swapchain.
    pub(super) fn inject(&mut self, results: [Option<vk::Result>; 2]) -> vk::SwapchainKHR {
        let swapchain = self.swapchain.as_mut().unwrap();
        swapchain.injected = results;
        swapchain.raw
    }
}

impl Drop for Painter {
    fn drop(&mut self) {
        // SAFETY: only the painter uses the queue. If this fails the device is lost, and so idle.
        let _ = unsafe { self.device.device_wait_idle() };
    }
}

/// Records into a command buffer that has begun.
struct Recorder<'a> {
    device: &'a Device,
    commands: vk::CommandBuffer,
    store: &'a Store,
    pipelines: &'a mut Pipelines,
}

impl Recorder<'_> {
    fn frame(&mut self, plan: &Plan, background: Color, target: &Target) -> Result<(), Error> {
        let Store { indices, instances, strips, light_map, .. } = self.store;
        // SAFETY: the buffers were made for these uses, and change only after the queue has waited.
        unsafe {
            self.device.cmd_bind_index_buffer(
                self.commands,
                indices.handle.raw,
                0,
                vk::IndexType::UINT16,
            );
            self.device.cmd_bind_vertex_buffers(
                self.commands,
                0,
                &[instances.handle.raw, strips.handle.raw],
                &[0; 2],
            );
        }
        let (lights, draws) = plan.draws.split_at(plan.lighting.map_or(0, |(_, count)| count));
        if let (Some((ambient, _)), Some((map, _))) = (plan.lighting, light_map) {
            self.pass(map, [0, 0, map.size[0], map.size[1]], ambient.with_alpha(1.0), lights)?;
        }
        self.pass(target, plan.viewport, background, draws)
    }

    fn pass(
        &mut self,
        target: &Target,
        viewport: [u32; 4],
        background: Color,
        draws: &[Draw],
    ) -> Result<(), Error> {
        let (device, commands, whole) =
            (self.device, self.commands, [0, 0, target.size[0], target.size[1]]);
        let clear = |Color { r, g, b, a }| {
            let [r, g, b, a] = [r, g, b, a].map(|channel| f32::from(channel) / 255.0);
            vk::ClearValue { color: vk::ClearColorValue { float32: [r * a, g * a, b * a, a] } }
        };
        let has_bars = viewport != whole;
        let first_color = [clear(if has_bars { Color::BLACK } else { background })];
        let info = vk::RenderPassBeginInfo::default()
            .render_pass(target.pass)
            .framebuffer(target.framebuffer.raw)
            .render_area(rectangle(whole))
            .clear_values(&first_color);
        let [x, y, width, height] = viewport.map(|pixels| pixels as f32);
        // SAFETY: the target outlives the commands, and the viewport lies within it.
        unsafe {
            device.cmd_begin_render_pass(commands, &info, vk::SubpassContents::INLINE);
            device.cmd_set_viewport(
                commands,
                0,
                &[vk::Viewport { x, y, width, height, min_depth: 0.0, max_depth: 1.0 }],
            );
            if has_bars && background != Color::BLACK {
                let color = vk::ClearAttachment::default()
                    .aspect_mask(vk::ImageAspectFlags::COLOR)
                    .clear_value(clear(background));
                device.cmd_clear_attachments(
                    commands,
                    &[color],
                    &[vk::ClearRect::default().rect(rectangle(viewport)).layer_count(1)],
                );
            }
        }
        let mut last = None;
        for draw in draws {
            self.draw(target, draw, last)?;
            last = Some(draw);
            if draw.mix == Mix::Multiply && background.a < u8::MAX && !draw.setting.light_map {
                self.draw(target, &Draw { mix: Mix::Under, ..draw.clone() }, last.take())?;
            }
        }
        // SAFETY: the pass was begun above.
        unsafe { device.cmd_end_render_pass(commands) };
        Ok(())
    }

    /// Sets what differs from the `last` draw, and draws.
    fn draw(&mut self, target: &Target, draw: &Draw, last: Option<&Draw>) -> Result<(), Error> {
        let (device, commands, layout) = (self.device, self.commands, self.pipelines.layout.raw);
        let (graphics, setting) = (vk::PipelineBindPoint::GRAPHICS, &draw.setting);
        let quads = if draw.program.draws_strips() { CHUNK as u32 } else { 1 };
        // SAFETY: the pass has begun, the sets are up to date, and the planner wrote the range of
        // instances or strips with numbers that are within their tables.
        unsafe {
            if last.is_none_or(|last| (last.program, last.mix) != (draw.program, draw.mix)) {
                device.cmd_bind_pipeline(
                    commands,
                    graphics,
                    self.pipelines.get(target.pass, draw.program, draw.mix)?,
                );
            }
            if last.is_none_or(|last| last.setting.light_map != setting.light_map) {
                let set = self.store.sets[usize::from(setting.light_map)];
                device.cmd_bind_descriptor_sets(commands, graphics, layout, 0, &[set], &[]);
            }
            if last.is_none_or(|last| last.setting != *setting) {
                device.cmd_push_constants(
                    commands,
                    layout,
                    BOTH_STAGES,
                    0,
                    bytes_of(&setting.lens),
                );
                device.cmd_set_scissor(commands, 0, &[rectangle(setting.scissor)]);
            }
            device.cmd_draw_indexed(
                commands,
                quads * QUAD_INDICES,
                draw.range.len() as u32,
                0,
                0,
                draw.range.start,
            );
        }
        Ok(())
    }
}

fn rectangle([x, y, width, height]: [u32; 4]) -> vk::Rect2D {
    vk::Rect2D {
        offset: vk::Offset2D { x: x as i32, y: y as i32 },
        extent: extent([width, height]),
    }
}
