//! Buffers and images with their memory. There are few, so each has its own allocation.

use crate::choice::{self, MemoryUsage};
use crate::device::{Device, Owned, Queue};
use crate::error::Context;
use ash::vk;
use miniflow_plan::Error;
use std::{ptr::NonNull, sync::Arc};

/// The format of pictures.
pub(crate) const RGBA: vk::Format = vk::Format::R8G8B8A8_UNORM;

fn allocate(
    device: &Arc<Device>,
    needs: vk::MemoryRequirements,
    memory_usage: MemoryUsage,
) -> Result<Owned<vk::DeviceMemory>, Error> {
    let mut result = Err(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY);
    for index in choice::memory_types(&device.memory_types, needs.memory_type_bits, memory_usage) {
        let info =
            vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        // SAFETY: the type is one of the device's, and the size is not zero.
        result = result.or_else(|_| unsafe { device.allocate_memory(&info, None) });
    }
    device.own(result, &format!("allocate {} KiB", needs.size.div_ceil(1024)))
}

/// A buffer that the CPU can reach at all times.
pub(crate) struct Buffer {
    pub handle: Owned<vk::Buffer>,
    pub size: usize,
    mapped: NonNull<u8>,
    _memory: Owned<vk::DeviceMemory>,
}

// SAFETY: the mapping belongs to this buffer alone, and is not tied to a thread.
unsafe impl Send for Buffer {}

impl Buffer {
    pub fn new(
        device: &Arc<Device>,
        size: usize,
        usage: vk::BufferUsageFlags,
        memory_usage: MemoryUsage,
    ) -> Result<Self, Error> {
        let info = vk::BufferCreateInfo::default().size(size.max(1) as u64).usage(usage);
        // SAFETY: the memory meets the buffer's needs, and is of a type that can be mapped.
        unsafe {
            let handle = device.own(device.create_buffer(&info, None), "make a buffer")?;
            let memory =
                allocate(device, device.get_buffer_memory_requirements(handle.raw), memory_usage)?;
            device.bind_buffer_memory(handle.raw, memory.raw, 0).context("bind a buffer")?;
            let mapped = device.map_memory(memory.raw, 0, vk::WHOLE_SIZE, Default::default());
            let mapped = mapped
                .and_then(|it| NonNull::new(it.cast()).ok_or(vk::Result::ERROR_MEMORY_MAP_FAILED));
            Ok(Self { handle, size, mapped: mapped.context("map a buffer")?, _memory: memory })
        }
    }

    /// Its content, once the GPU has finished. The queue stays borrowed meanwhile, so nothing can
    /// be submitted that reads or writes the bytes.
    pub fn bytes<'a>(&'a mut self, queue: &'a mut Queue) -> Result<&'a mut [u8], Error> {
        assert!(self.handle.belongs_to(&queue.device), "a buffer of another device");
        queue.wait()?;
        // SAFETY: the mapping is this long and coherent, only this buffer has it, and the device's
        // only queue is idle for as long as the slice lives.
        Ok(unsafe { std::slice::from_raw_parts_mut(self.mapped.as_ptr(), self.size) })
    }
}

/// An image, seen as an array of layers.
pub(crate) struct Texture {
    pub view: Owned<vk::ImageView>,
    pub image: Owned<vk::Image>,
    pub size: [u32; 2],
    _memory: Owned<vk::DeviceMemory>,
}

impl Texture {
    pub fn new(
        device: &Arc<Device>,
        format: vk::Format,
        size: [u32; 2],
        layers: u32,
        usage: vk::ImageUsageFlags,
    ) -> Result<Self, Error> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(extent(size).into())
            .mip_levels(1)
            .array_layers(layers)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage);
        // SAFETY: every device supports our formats for our uses, and callers keep to its limits.
        unsafe {
            let image = device.own(device.create_image(&info, None), "make an image")?;
            let memory = allocate(
                device,
                device.get_image_memory_requirements(image.raw),
                MemoryUsage::GpuOnly,
            )?;
            device.bind_image_memory(image.raw, memory.raw, 0).context("bind an image")?;
            let view = view(device, image.raw, format, None)?;
            Ok(Self { view, image, size, _memory: memory })
        }
    }
}

pub(crate) const ALL_LAYERS: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: vk::REMAINING_ARRAY_LAYERS,
};

pub(crate) fn layers(first: u32, count: u32) -> vk::ImageSubresourceLayers {
    let color = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR);
    color.base_array_layer(first).layer_count(count)
}

pub(crate) fn extent([width, height]: [u32; 2]) -> vk::Extent2D {
    vk::Extent2D { width, height }
}

/// A view of one layer to draw to, or of all as an array.
pub(crate) fn view(
    device: &Arc<Device>,
    image: vk::Image,
    format: vk::Format,
    layer: Option<u32>,
) -> Result<Owned<vk::ImageView>, Error> {
    let (kind, range) = match layer {
        Some(layer) => {
            (vk::ImageViewType::TYPE_2D, ALL_LAYERS.base_array_layer(layer).layer_count(1))
        }
        None => (vk::ImageViewType::TYPE_2D_ARRAY, ALL_LAYERS),
    };
    let info = vk::ImageViewCreateInfo::default()
        .image(image)
        .view_type(kind)
        .format(format)
        .subresource_range(range);
    // SAFETY: the image is the device's, has this format, and has its memory.
    device.own(unsafe { device.create_image_view(&info, None) }, "make an image view")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::instance::Instance;

    #[test]
    fn validation_catches_a_missing_barrier() {
        let device = Device::new(Instance::new(&[], true).unwrap(), None).unwrap();
        let mut queue = Queue::new(&device).unwrap();
        let buffer =
            Buffer::new(&device, 16, vk::BufferUsageFlags::TRANSFER_DST, MemoryUsage::Staging)
                .unwrap();
        let commands = queue.commands().unwrap();
        for is_reported in [false, true] {
            // SAFETY: the commands are recorded and never run.
            unsafe { device.cmd_fill_buffer(commands, buffer.handle.raw, 0, 16, 0) };
            let error = device.instance.validation.check().err();
            assert_eq!(
                error.is_some_and(|it| it.message().contains("WRITE_AFTER_WRITE")),
                is_reported
            );
        }
    }
}
