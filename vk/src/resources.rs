//! What the shaders read: the atlas, the light map and the buffers.

use crate::choice::MemoryUsage;
use crate::device::{Device, Owned, Queue};
use crate::error::Context;
use crate::memory::{ALL_LAYERS, Buffer, RGBA, Texture, extent, layers};
use crate::pipelines::{BINDINGS, FinalUse, Pipelines, Target, unsupported};
use ash::vk::{self, BufferUsageFlags as Use, ImageLayout as Layout, ImageUsageFlags as ImageUse};
use miniflow_base::Error;
use miniflow_frame::frame::Instance;
use miniflow_plan::{AtlasUpdate, LIGHT_MAP_SIDE, Table, quad_indices};
use std::sync::Arc;

/// Buffers start at this many bytes, and double.
const MIN_BUFFER_BYTES: usize = 4096;
/// A buffer shrinks only once it is this many times too large, so that it seldom has to grow again.
const SHRINK_AT: usize = 16;

pub(crate) struct Resources {
    pub indices: Buffer,
    pub instances: Buffer,
    pub strips: Buffer,
    /// The set that samples the atlas, and the one that samples the light map.
    pub sets: [vk::DescriptorSet; 2],
    pub light_map: Option<(Target, Texture)>,
    /// Entries, cells, pieces and looks, by binding.
    tables: [Buffer; 4],
    atlas: Option<Texture>,
    samplers: [Owned<vk::Sampler>; 2],
    sets_are_stale: bool,
    _pool: Owned<vk::DescriptorPool>,
    device: Arc<Device>,
}

impl Resources {
    pub fn new(
        device: &Arc<Device>,
        pipelines: &Pipelines,
        queue: &mut Queue,
    ) -> Result<Self, Error> {
        let buffer = |usage| Buffer::new(device, MIN_BUFFER_BYTES, usage, MemoryUsage::Streaming);
        let mut indices = buffer(Use::INDEX_BUFFER)?;
        let slots = bytemuck::cast_slice_mut(indices.bytes(queue)?);
        slots.iter_mut().zip(quad_indices()).for_each(|(slot, index)| *slot = index);

        let sampler = |filter| {
            let edge = vk::SamplerAddressMode::CLAMP_TO_EDGE;
            let info = vk::SamplerCreateInfo::default().mag_filter(filter).min_filter(filter);
            let info = info.address_mode_u(edge).address_mode_v(edge).address_mode_w(edge);
            // SAFETY: the description is complete.
            device.own(unsafe { device.create_sampler(&info, None) }, "make a sampler")
        };
        let sizes = BINDINGS.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: 2 });
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(2).pool_sizes(&sizes);
        // SAFETY: the description is complete.
        let pool = device
            .own(unsafe { device.create_descriptor_pool(&info, None) }, "make a descriptor pool")?;
        let layouts = [pipelines.set_layout.raw; 2];
        let info = vk::DescriptorSetAllocateInfo::default()
            .descriptor_pool(pool.raw)
            .set_layouts(&layouts);
        // SAFETY: the pool has room for exactly these.
        let sets = unsafe { device.allocate_descriptor_sets(&info) }.context("make descriptors")?;
        Ok(Self {
            indices,
            instances: buffer(Use::VERTEX_BUFFER)?,
            strips: buffer(Use::VERTEX_BUFFER)?,
            sets: [sets[0], sets[1]],
            light_map: None,
            tables: [
                buffer(Use::STORAGE_BUFFER)?,
                buffer(Use::STORAGE_BUFFER)?,
                buffer(Use::STORAGE_BUFFER)?,
                Buffer::new(
                    device,
                    Table::LOOKS_BYTES,
                    Use::UNIFORM_BUFFER,
                    MemoryUsage::Streaming,
                )?,
            ],
            atlas: None,
            samplers: [sampler(vk::Filter::NEAREST)?, sampler(vk::Filter::LINEAR)?],
            sets_are_stale: true,
            _pool: pool,
            device: device.clone(),
        })
    }

    pub fn atlas_bytes(&self) -> u64 {
        self.atlas.as_ref().map_or(0, Texture::bytes)
    }

    pub fn buffer_bytes(&self) -> u64 {
        let buffers =
            [&self.indices, &self.instances, &self.strips].into_iter().chain(&self.tables);
        let light_map = self.light_map.as_ref().map_or(0, |(_, texture)| texture.bytes());
        buffers.map(|buffer| buffer.size as u64).sum::<u64>() + light_map
    }

    pub fn instance_buffer<'a>(
        &'a mut self,
        count: usize,
        queue: &'a mut Queue,
    ) -> Result<&'a mut [Instance], Error> {
        let bytes = count * size_of::<Instance>();
        resize(&mut self.instances, bytes, Use::VERTEX_BUFFER, queue)?;
        Ok(bytemuck::cast_slice_mut(&mut self.instances.bytes(queue)?[..bytes]))
    }

    pub fn write_table(
        &mut self,
        table: Table,
        bytes: &[u8],
        changed_from: usize,
        queue: &mut Queue,
    ) -> Result<(), Error> {
        let [entries, cells, pieces, looks] = &mut self.tables;
        let (buffer, usage) = match table {
            Table::Entries => (entries, Use::STORAGE_BUFFER),
            Table::Cells => (cells, Use::STORAGE_BUFFER),
            Table::Pieces => (pieces, Use::STORAGE_BUFFER),
            Table::Looks => (looks, Use::UNIFORM_BUFFER),
            Table::Strips => (&mut self.strips, Use::VERTEX_BUFFER),
            other => return Err(unsupported(other)),
        };
        let is_new = table != Table::Looks && resize(buffer, bytes.len(), usage, queue)?;
        self.sets_are_stale |= is_new && table != Table::Strips;
        let first = if is_new { 0 } else { changed_from };
        buffer.bytes(queue)?[first..bytes.len()].copy_from_slice(&bytes[first..]);
        Ok(())
    }

    pub fn reserve_light_map(&mut self, pipelines: &mut Pipelines) -> Result<(), Error> {
        if self.light_map.is_none() {
            let (size, usage) =
                ([LIGHT_MAP_SIDE; 2], ImageUse::COLOR_ATTACHMENT | ImageUse::SAMPLED);
            let texture = Texture::new(&self.device, size, 1, usage)?;
            let target = pipelines.target(texture.view.raw, RGBA, size, FinalUse::Sampled)?;
            self.light_map = Some((target, texture));
            self.sets_are_stale = true;
        }
        Ok(())
    }

    pub fn write_atlas(&mut self, update: &AtlasUpdate, queue: &mut Queue) -> Result<(), Error> {
        if update.pages != self.atlas.as_ref().map_or(0, |texture| texture.layers) {
            self.resize_atlas(update.side, update.pages, queue)?;
        }
        let Some(texture) = self.atlas.as_ref().filter(|_| !update.rects.is_empty()) else {
            return Ok(());
        };
        let mut staging = Buffer::new(
            &self.device,
            update.texels.len(),
            Use::TRANSFER_SRC,
            MemoryUsage::Staging,
        )?;
        staging.bytes(queue)?.copy_from_slice(update.texels);
        let regions = update.rects.iter().map(|(rect, start)| {
            vk::BufferImageCopy::default()
                .buffer_offset(*start as u64)
                .image_subresource(layers(rect.page, 1))
                .image_offset(vk::Offset3D {
                    x: rect.corner[0] as i32,
                    y: rect.corner[1] as i32,
                    z: 0,
                })
                .image_extent(extent(rect.size).into())
        });
        let (regions, image): (Vec<_>, _) = (regions.collect(), texture.image.raw);
        let commands = queue.begin()?;
        // SAFETY: the rectangles lie on the texture's pages without overlapping, each has its bytes, and
        // `run` waits before the staging buffer is dropped.
        unsafe {
            self.transition(
                commands,
                image,
                Layout::SHADER_READ_ONLY_OPTIMAL,
                Layout::TRANSFER_DST_OPTIMAL,
            );
            self.device.cmd_copy_buffer_to_image(
                commands,
                staging.handle.raw,
                image,
                Layout::TRANSFER_DST_OPTIMAL,
                &regions,
            );
            self.transition(
                commands,
                image,
                Layout::TRANSFER_DST_OPTIMAL,
                Layout::SHADER_READ_ONLY_OPTIMAL,
            );
        }
        queue.run()
    }

    fn resize_atlas(&mut self, side: u32, pages: u32, queue: &mut Queue) -> Result<(), Error> {
        let usage = ImageUse::SAMPLED | ImageUse::TRANSFER_SRC | ImageUse::TRANSFER_DST;
        let new = Texture::new(&self.device, [side; 2], pages, usage)?;
        let (commands, to, from) =
            (queue.begin()?, Layout::TRANSFER_DST_OPTIMAL, Layout::TRANSFER_SRC_OPTIMAL);
        // SAFETY: both textures have the copied pages, and `run` waits before the old one is dropped.
        unsafe {
            self.transition(commands, new.image.raw, Layout::UNDEFINED, to);
            if let Some(old) = &self.atlas {
                let kept = layers(0, old.layers.min(pages));
                let region = vk::ImageCopy::default().src_subresource(kept).dst_subresource(kept);
                let regions = [region.extent(extent(old.size).into())];
                self.transition(commands, old.image.raw, Layout::SHADER_READ_ONLY_OPTIMAL, from);
                self.device.cmd_copy_image(
                    commands,
                    old.image.raw,
                    from,
                    new.image.raw,
                    to,
                    &regions,
                );
            }
            self.transition(commands, new.image.raw, to, Layout::SHADER_READ_ONLY_OPTIMAL);
        }
        queue.run()?;
        self.atlas = Some(new);
        self.sets_are_stale = true;
        Ok(())
    }

    /// # Safety
    ///
    /// `commands` must be recording, and the image be in the layout `from` when they run.
    unsafe fn transition(
        &self,
        commands: vk::CommandBuffer,
        image: vk::Image,
        from: Layout,
        to: Layout,
    ) {
        use vk::{AccessFlags as Access, PipelineStageFlags as Stage};
        let [(before, done), (after, coming)] = [from, to].map(|layout| match layout {
            Layout::TRANSFER_DST_OPTIMAL => (Stage::TRANSFER, Access::TRANSFER_WRITE),
            Layout::TRANSFER_SRC_OPTIMAL => (Stage::TRANSFER, Access::TRANSFER_READ),
            Layout::SHADER_READ_ONLY_OPTIMAL => (Stage::FRAGMENT_SHADER, Access::SHADER_READ),
            _ => (Stage::TOP_OF_PIPE, Access::empty()),
        });
        let barrier = vk::ImageMemoryBarrier::default()
            .image(image)
            .subresource_range(ALL_LAYERS)
            .old_layout(from)
            .new_layout(to)
            .src_access_mask(done)
            .dst_access_mask(coming)
            .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED);
        // SAFETY: the caller's promise.
        unsafe {
            self.device.cmd_pipeline_barrier(
                commands,
                before,
                after,
                Default::default(),
                &[],
                &[],
                &[barrier],
            )
        };
    }

    /// Points the descriptors at the current buffers and textures. The queue must be idle.
    pub fn update_sets(&mut self) {
        if !std::mem::take(&mut self.sets_are_stale) {
            return;
        }
        let textures = [self.atlas.as_ref(), self.light_map.as_ref().map(|(_, texture)| texture)];
        let buffers = self.tables.each_ref().map(|it| {
            [vk::DescriptorBufferInfo::default().buffer(it.handle.raw).range(vk::WHOLE_SIZE)]
        });
        for ((set, sampler), texture) in self.sets.iter().zip(&self.samplers).zip(textures) {
            let Some(texture) = texture else { continue };
            let image_layout = Layout::SHADER_READ_ONLY_OPTIMAL;
            let images = [vk::DescriptorImageInfo {
                sampler: sampler.raw,
                image_view: texture.view.raw,
                image_layout,
            }];
            let writes = BINDINGS.iter().zip(0..).map(|(&kind, binding)| {
                let write = vk::WriteDescriptorSet::default()
                    .dst_set(*set)
                    .dst_binding(binding)
                    .descriptor_type(kind);
                buffers
                    .get(binding as usize)
                    .map_or(write.image_info(&images), |buffer| write.buffer_info(buffer))
            });
            // SAFETY: no commands that use the sets are in flight.
            unsafe { self.device.update_descriptor_sets(&writes.collect::<Vec<_>>(), &[]) };
        }
    }
}

/// Makes a buffer hold `bytes`. Tells whether that took a new one, whose content is undefined.
fn resize(buffer: &mut Buffer, bytes: usize, usage: Use, queue: &mut Queue) -> Result<bool, Error> {
    let size = bytes.max(MIN_BUFFER_BYTES).next_power_of_two();
    if (size..size * SHRINK_AT).contains(&buffer.size) {
        return Ok(false);
    }
    if usage == Use::STORAGE_BUFFER
        && size as u64 > u64::from(queue.device.limits.max_storage_buffer_range)
    {
        return Err(Error::new("too many tiles are in sight for this GPU; zoom in"));
    }
    // The GPU may still be reading the old one.
    queue.wait()?;
    *buffer = Buffer::new(&queue.device, size, usage, MemoryUsage::Streaming)?;
    Ok(true)
}
