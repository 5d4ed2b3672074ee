//! A descriptor set for each combination of textures that draws bind.

use crate::device::{Device, Owned};
use crate::error::Context;
use crate::textures::Textures;
use ash::vk::{self, DescriptorType as Type};
use miniflow_plan::{Draw, Error, SAMPLED_SLOTS, TEXTURE_SLOTS, TextureId, UNIFORM_BYTES};
use std::collections::HashMap;
use std::iter::repeat_n;
use std::sync::Arc;

/// The first pool has room for so many sets, and each later one for twice as many as the last.
const FIRST_CAPACITY: usize = 16;

/// The type of each binding.
fn bindings() -> impl Iterator<Item = Type> {
    let images = repeat_n(Type::SAMPLED_IMAGE, TEXTURE_SLOTS);
    images.chain([Type::UNIFORM_BUFFER_DYNAMIC]).chain(repeat_n(Type::SAMPLER, SAMPLED_SLOTS))
}

pub(crate) struct Descriptors {
    pub layout: Owned<vk::DescriptorSetLayout>,
    pub sets: HashMap<[TextureId; TEXTURE_SLOTS], vk::DescriptorSet>,
    pool: Option<Owned<vk::DescriptorPool>>,
    capacity: usize,
    /// Nearest, and linear.
    samplers: [Owned<vk::Sampler>; 2],
    device: Arc<Device>,
}

impl Descriptors {
    pub fn new(device: &Arc<Device>) -> Result<Self, Error> {
        let binding = |(kind, number)| {
            let stages = vk::ShaderStageFlags::VERTEX | vk::ShaderStageFlags::FRAGMENT;
            let binding =
                vk::DescriptorSetLayoutBinding::default().binding(number).descriptor_type(kind);
            binding.descriptor_count(1).stage_flags(stages)
        };
        let bindings: Vec<_> = bindings().zip(0..).map(binding).collect();
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        // SAFETY: the description is complete and lives through the call.
        let layout = device
            .own(unsafe { device.create_descriptor_set_layout(&info, None) }, "make a layout")?;
        let sampler = |filter| {
            let edge = vk::SamplerAddressMode::CLAMP_TO_EDGE;
            let info = vk::SamplerCreateInfo::default().mag_filter(filter).min_filter(filter);
            let info = info.address_mode_u(edge).address_mode_v(edge).address_mode_w(edge);
            // SAFETY: the description is complete.
            device.own(unsafe { device.create_sampler(&info, None) }, "make a sampler")
        };
        Ok(Self {
            layout,
            sets: HashMap::new(),
            pool: None,
            capacity: FIRST_CAPACITY,
            samplers: [sampler(vk::Filter::NEAREST)?, sampler(vk::Filter::LINEAR)?],
            device: device.clone(),
        })
    }

    /// Forgets the sets, after a texture or the uniform buffer has been replaced.
    pub fn invalidate(&mut self) {
        self.sets.clear();
    }

    /// Makes the sets that some draws lack. No commands that use a set may be in flight.
    pub fn prepare(
        &mut self,
        draws: &[Draw],
        textures: &Textures,
        uniforms: vk::Buffer,
    ) -> Result<(), Error> {
        if self.sets.is_empty() {
            let descriptor_count = self.capacity as u32;
            let sizes: Vec<_> =
                bindings().map(|ty| vk::DescriptorPoolSize { ty, descriptor_count }).collect();
            let info = vk::DescriptorPoolCreateInfo::default()
                .max_sets(descriptor_count)
                .pool_sizes(&sizes);
            // SAFETY: the description is complete.
            let pool = unsafe { self.device.create_descriptor_pool(&info, None) };
            self.pool = Some(self.device.own(pool, "make a descriptor pool")?);
        }
        for run in draws.chunk_by(|a, b| a.textures == b.textures) {
            let bound = run[0].textures;
            if self.sets.contains_key(&bound) {
                continue;
            }
            if self.sets.len() == self.capacity {
                self.capacity *= 2;
                self.invalidate();
                return self.prepare(draws, textures, uniforms);
            }
            self.sets.insert(bound, self.create(bound, textures, uniforms)?);
        }
        Ok(())
    }

    fn create(
        &self,
        bound: [TextureId; TEXTURE_SLOTS],
        textures: &Textures,
        uniforms: vk::Buffer,
    ) -> Result<vk::DescriptorSet, Error> {
        let (pool, layouts) = (self.pool.as_ref().map(|pool| pool.raw), [self.layout.raw]);
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool.unwrap_or_default());
        // SAFETY: `prepare` made the pool, and it has room.
        let set = unsafe { self.device.allocate_descriptor_sets(&info.set_layouts(&layouts)) };
        let set = set.context("make descriptors")?[0];
        let mut images = [[vk::DescriptorImageInfo::default()]; TEXTURE_SLOTS];
        for ([image], id) in images.iter_mut().zip(bound) {
            let found = textures.get(id)?;
            *image = vk::DescriptorImageInfo {
                sampler: self.samplers[usize::from(found.info.is_linear)].raw,
                image_view: found.texture.view.raw,
                image_layout: vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
            };
        }
        let block =
            [vk::DescriptorBufferInfo::default().buffer(uniforms).range(UNIFORM_BYTES as u64)];
        let writes = bindings().zip(0..).map(|(kind, binding)| {
            let write = vk::WriteDescriptorSet::default()
                .dst_set(set)
                .dst_binding(binding)
                .descriptor_type(kind);
            let image = images.get(binding as usize % (TEXTURE_SLOTS + 1));
            image.map_or(write.buffer_info(&block), |image| write.image_info(image))
        });
        // SAFETY: the set is new, and each write is of its binding's type.
        unsafe { self.device.update_descriptor_sets(&writes.collect::<Vec<_>>(), &[]) };
        Ok(set)
    }
}
