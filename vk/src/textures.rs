//! The textures that plans name. Between commands, each is in the layout for shaders to read.

use crate::choice::MemoryUsage;
use crate::device::{Device, Queue};
use crate::memory::{ALL_LAYERS, Buffer, RGBA, Texture, extent, layers};
use crate::pipelines::{PassKind, Pipelines, Target};
use ash::vk::{self, BufferUsageFlags as Use, ImageLayout as Layout, ImageUsageFlags as ImageUse};
use miniflow_plan::{Error, Format, TextureId, TextureInfo, TextureRect};
use std::collections::HashMap;
use std::sync::Arc;

/// Uploads of up to so many bytes go with the frame's own commands. A larger picture is waited for,
/// and for a larger table, which is likely to come again, the buffer grows.
const STAGING_BYTES: usize = 256 << 10;
/// A copy must start at a multiple of its texel's size.
const STAGING_ALIGNMENT: usize = 16;
const READ: Layout = Layout::SHADER_READ_ONLY_OPTIMAL;
const WRITE: Layout = Layout::TRANSFER_DST_OPTIMAL;

pub(crate) struct PlanTexture {
    /// By layer. They are declared first, so that they are dropped first.
    targets: HashMap<(u32, PassKind), Target>,
    pub texture: Texture,
    pub info: TextureInfo,
}

pub(crate) struct Textures {
    all: Vec<Option<PlanTexture>>,
    staging: Buffer,
    /// How much of it the batch that is being recorded has taken.
    staged: usize,
    device: Arc<Device>,
}

impl Textures {
    pub fn new(device: &Arc<Device>) -> Result<Self, Error> {
        let staging = Buffer::new(device, STAGING_BYTES, Use::TRANSFER_SRC, MemoryUsage::Staging)?;
        Ok(Self { all: Vec::new(), staging, staged: 0, device: device.clone() })
    }

    pub fn get(&self, id: TextureId) -> Result<&PlanTexture, Error> {
        self.all.get(id.0).and_then(Option::as_ref).ok_or_else(|| unknown(id))
    }

    /// A layer of a texture, to draw to.
    pub fn target(
        &mut self,
        (id, layer): (TextureId, u32),
        kind: PassKind,
        pipelines: &mut Pipelines,
    ) -> Result<&Target, Error> {
        let found = self.all.get_mut(id.0).and_then(Option::as_mut).ok_or_else(|| unknown(id))?;
        if !found.targets.contains_key(&(layer, kind)) {
            let Texture { image, size, .. } = &found.texture;
            found
                .targets
                .insert((layer, kind), pipelines.target((image.raw, layer), RGBA, *size, kind)?);
        }
        Ok(&found.targets[&(layer, kind)])
    }

    pub fn create(
        &mut self,
        id: TextureId,
        info: TextureInfo,
        kept_layers: u32,
        queue: &mut Queue,
    ) -> Result<(), Error> {
        let usage = ImageUse::SAMPLED | ImageUse::TRANSFER_DST;
        let (format, usage) = match info.format {
            Format::Rgba8 => (RGBA, usage | ImageUse::TRANSFER_SRC | ImageUse::COLOR_ATTACHMENT),
            Format::Rgba32Uint => (vk::Format::R32G32B32A32_UINT, usage),
        };
        let texture = Texture::new(&self.device, format, info.size, info.layers, usage)?;
        let (commands, new) = (self.begin(queue)?, texture.image.raw);
        // SAFETY: both textures have the copied layers, and `delete` waits before the old one goes.
        unsafe {
            self.transition(commands, new, Layout::UNDEFINED, WRITE);
            if let Some(old) = self.get(id).ok().filter(|_| kept_layers > 0) {
                let (kept, from) = (layers(0, kept_layers), Layout::TRANSFER_SRC_OPTIMAL);
                let region = vk::ImageCopy::default().src_subresource(kept).dst_subresource(kept);
                let regions = [region.extent(extent(info.size).into())];
                self.transition(commands, old.texture.image.raw, READ, from);
                self.device.cmd_copy_image(
                    commands,
                    old.texture.image.raw,
                    from,
                    new,
                    WRITE,
                    &regions,
                );
            }
            self.transition(commands, new, WRITE, READ);
        }
        self.delete(id, queue)?;
        self.all.resize_with(self.all.len().max(id.0 + 1), || None);
        self.all[id.0] = Some(PlanTexture { targets: HashMap::new(), texture, info });
        Ok(())
    }

    pub fn delete(&mut self, id: TextureId, queue: &mut Queue) -> Result<(), Error> {
        if self.get(id).is_ok() {
            queue.run()?;
            self.all[id.0] = None;
        }
        Ok(())
    }

    pub fn write(
        &mut self,
        id: TextureId,
        rects: &[(TextureRect, usize)],
        texels: &[u8],
        queue: &mut Queue,
    ) -> Result<(), Error> {
        self.begin(queue)?;
        let is_full = self.staged + texels.len() > self.staging.size;
        if is_full && self.get(id)?.info.format == Format::Rgba32Uint {
            let bytes = (self.staged + texels.len() + STAGING_BYTES).next_power_of_two();
            queue.run()?;
            self.staging =
                Buffer::new(&self.device, bytes, Use::TRANSFER_SRC, MemoryUsage::Staging)?;
        }
        let (commands, image) = (self.begin(queue)?, self.get(id)?.texture.image.raw);
        let own =
            || Buffer::new(&self.device, texels.len(), Use::TRANSFER_SRC, MemoryUsage::Staging);
        let mut own = (self.staged + texels.len() > self.staging.size).then(own).transpose()?;
        let (buffer, offset) =
            own.as_mut().map_or((&mut self.staging, self.staged), |own| (own, 0));
        buffer.bytes(queue)?[offset..][..texels.len()].copy_from_slice(texels);
        let region = |(rect, start): &(TextureRect, usize)| {
            vk::BufferImageCopy::default()
                .buffer_offset((offset + start) as u64)
                .image_subresource(layers(rect.layer, 1))
                .image_offset(vk::Offset3D {
                    x: rect.corner[0] as i32,
                    y: rect.corner[1] as i32,
                    z: 0,
                })
                .image_extent(extent(rect.size).into())
        };
        let (regions, buffer): (Vec<_>, _) =
            (rects.iter().map(region).collect(), buffer.handle.raw);
        // SAFETY: the rectangles lie on the texture without overlapping, each has its bytes, and `run`
        // waits before a buffer of their own is dropped.
        unsafe {
            self.transition(commands, image, READ, WRITE);
            self.device.cmd_copy_buffer_to_image(commands, buffer, image, WRITE, &regions);
            self.transition(commands, image, WRITE, READ);
        }
        if own.is_some() {
            return queue.run();
        }
        self.staged += texels.len().next_multiple_of(STAGING_ALIGNMENT);
        Ok(())
    }

    fn begin(&mut self, queue: &mut Queue) -> Result<vk::CommandBuffer, Error> {
        if !queue.is_recording() {
            self.staged = 0;
        }
        queue.commands()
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
            WRITE => (Stage::TRANSFER, Access::TRANSFER_WRITE),
            Layout::TRANSFER_SRC_OPTIMAL => (Stage::TRANSFER, Access::TRANSFER_READ),
            READ => (Stage::VERTEX_SHADER | Stage::FRAGMENT_SHADER, Access::SHADER_READ),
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
            );
        }
    }
}

fn unknown(id: TextureId) -> Error {
    Error::new(format_args!("a plan names {id:?}, which was never made"))
}
