//! What the shaders read: the atlas, the light map and the buffers. Its callers wait for the GPU first.

use super::{
    Doing,
    choice::Traffic,
    device::{Device, Owned, Queue},
    memory::{ALL_LAYERS, Buffer, Plain, RGBA, Texture, extent, layers},
    pipelines::{BINDINGS, Fate, Pipelines, Target},
};
use crate::{
    atlas::Atlas,
    plan::{CHUNK, LIGHT_MAP_SIDE, MOST_STAMPS, Planner, Stamp},
};
use ash::vk::{self, BufferUsageFlags as Use, ImageLayout as Layout, ImageUsageFlags as ImageUse};
use miniflow_core::{Error, frame::Instance};
use std::sync::Arc;

/// Buffers start at this many bytes, and double.
const SMALLEST_BUFFER: usize = 4096;
/// A buffer shrinks only once it is this many times too large, so that it seldom has to grow again.
const SHRINK_AT: usize = 16;

pub(super) struct Store {
    pub indices: Buffer,
    pub instances: Buffer,
    pub strips: Buffer,
    /// The set that samples the atlas, and the one that samples the light map.
    pub sets: [vk::DescriptorSet; 2],
    pub light_map: Option<(Target, Texture)>,
    /// Entries, cells, pieces and stamps, by binding.
    tables: [Buffer; 4],
    atlas: Option<Texture>,
    samplers: [Owned<vk::Sampler>; 2],
    sets_are_stale: bool,
    _pool: Owned<vk::DescriptorPool>,
    device: Arc<Device>,
}

impl Store {
    pub fn new(device: &Arc<Device>, pipelines: &Pipelines) -> Result<Self, Error> {
        let buffer = |usage| Buffer::new(device, SMALLEST_BUFFER, usage, Traffic::ToShaders);
        let mut indices = buffer(Use::INDEX_BUFFER)?;
        let quads =
            (0..CHUNK as u16).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner));
        indices.slice().iter_mut().zip(quads).for_each(|(slot, index)| *slot = index);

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
        let sets = unsafe { device.allocate_descriptor_sets(&info) }.doing("make descriptors")?;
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
                    size_of::<[Stamp; MOST_STAMPS]>(),
                    Use::UNIFORM_BUFFER,
                    Traffic::ToShaders,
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

    pub fn other_bytes(&self) -> u64 {
        let buffers =
            [&self.indices, &self.instances, &self.strips].into_iter().chain(&self.tables);
        let light_map = self.light_map.as_ref().map_or(0, |(_, texture)| texture.bytes());
        buffers.map(|buffer| buffer.size as u64).sum::<u64>() + light_map
    }

    pub fn room_for_instances(&mut self, count: usize) -> Result<&mut [Instance], Error> {
        resize(
            &self.device,
            &mut self.instances,
            count * size_of::<Instance>(),
            Use::VERTEX_BUFFER,
        )?;
        Ok(self.instances.slice())
    }

    /// Brings the buffers and the light map up to date with a plan.
    pub fn follow_plan(
        &mut self,
        planner: &mut Planner,
        page_side: u32,
        pipelines: &mut Pipelines,
    ) -> Result<(), Error> {
        let (device, Planner { pictures, tiles, plan, .. }) = (&self.device, planner);
        let [entries, cells, pieces, stamps] = &mut self.tables;
        for (stamp, look) in stamps.slice().iter_mut().zip(&plan.crowd) {
            *stamp = Stamp::new(*look, pictures, page_side);
        }
        copy(device, &mut self.strips, &tiles.strips, 0, Use::VERTEX_BUFFER)?;
        self.sets_are_stale |=
            copy(device, cells, &tiles.cells, tiles.changed_from, Use::STORAGE_BUFFER)?;
        tiles.changed_from = tiles.cells.len();
        if pictures.changed {
            self.sets_are_stale |=
                copy(device, entries, &pictures.entries, 0, Use::STORAGE_BUFFER)?;
            self.sets_are_stale |= copy(device, pieces, &pictures.pieces, 0, Use::STORAGE_BUFFER)?;
            pictures.changed = false;
        }
        if plan.lighting.is_some() && self.light_map.is_none() {
            let size = [LIGHT_MAP_SIDE; 2];
            let texture =
                Texture::new(device, size, 1, ImageUse::COLOR_ATTACHMENT | ImageUse::SAMPLED)?;
            self.light_map =
                Some((pipelines.target(texture.view.raw, RGBA, size, Fate::Sampled)?, texture));
            self.sets_are_stale = true;
        }
        Ok(())
    }

    /// Gives the texture the pages that the atlas uses, and copies its staged texels there.
    pub fn follow_atlas(&mut self, atlas: &mut Atlas, queue: &mut Queue) -> Result<(), Error> {
        let (has, uses) = (self.atlas.as_ref().map_or(0, |texture| texture.layers), atlas.pages());
        // Each change copies all pages, so it grows in strides and shrinks only by half.
        let pages = if uses > has {
            has + has / 2
        } else if uses <= has / 2 {
            uses
        } else {
            has
        };
        let pages = pages.min(atlas.most_pages()).max(uses);
        if pages != has {
            self.resize_atlas(atlas.side(), pages, queue)?;
        }
        let staged = std::mem::take(&mut atlas.staged);
        let Some(texture) = self.atlas.as_ref().filter(|_| !staged.spots.is_empty()) else {
            return Ok(());
        };
        let mut staging =
            Buffer::new(&self.device, staged.bytes.len(), Use::TRANSFER_SRC, Traffic::Staging)?;
        staging.slice().copy_from_slice(&staged.bytes);
        let regions = staged.spots.iter().map(|(spot, start)| {
            vk::BufferImageCopy::default()
                .buffer_offset(*start as u64)
                .image_subresource(layers(spot.page, 1))
                .image_offset(vk::Offset3D {
                    x: spot.corner[0] as i32,
                    y: spot.corner[1] as i32,
                    z: 0,
                })
                .image_extent(extent(spot.size).into())
        });
        let (regions, image): (Vec<_>, _) = (regions.collect(), texture.image.raw);
        let commands = queue.begin()?;
        // SAFETY: spots lie on the texture's pages without overlapping, each has its bytes, and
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
        (self.atlas, self.sets_are_stale) = (Some(new), true);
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

    /// Points the descriptors at the present buffers and textures.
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
fn resize(
    device: &Arc<Device>,
    buffer: &mut Buffer,
    bytes: usize,
    usage: Use,
) -> Result<bool, Error> {
    let size = bytes.max(SMALLEST_BUFFER).next_power_of_two();
    if (size..size * SHRINK_AT).contains(&buffer.size) {
        return Ok(false);
    }
    if usage == Use::STORAGE_BUFFER
        && size as u64 > u64::from(device.limits.max_storage_buffer_range)
    {
        return Err(Error::new("too many tiles are in sight for this GPU; zoom in"));
    }
    *buffer = Buffer::new(device, size, usage, Traffic::ToShaders)?;
    Ok(true)
}

/// Copies `items` from `first` on, or all of them if that takes a new buffer, and tells which.
fn copy<T: Plain>(
    device: &Arc<Device>,
    buffer: &mut Buffer,
    items: &[T],
    first: usize,
    usage: Use,
) -> Result<bool, Error> {
    let is_new = resize(device, buffer, size_of_val(items), usage)?;
    let first = if is_new { 0 } else { first };
    buffer.slice()[first..items.len()].copy_from_slice(&items[first..]);
    Ok(is_new)
}
