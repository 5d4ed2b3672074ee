//! Buffers and images with their memory. There are about ten, so each has its own allocation.

use super::{
    Doing,
    choice::{self, Traffic},
    device::{Device, Owned},
};
use crate::{
    pictures::Entry,
    plan::{Member, Stamp, Strip},
};
use ash::vk;
use miniflow_core::{Error, frame::Instance};
use std::{ptr::NonNull, sync::Arc};

/// The format of the atlas, the light map and captures.
pub(super) const RGBA: vk::Format = vk::Format::R8G8B8A8_UNORM;

/// Data that the GPU may share.
///
/// # Safety
///
/// It must be `repr(C)` numbers without padding, so that any bytes are a valid value.
pub(crate) unsafe trait Plain: Copy {}

macro_rules! plain {
    ($($kind:ty),*) => {$(
        // SAFETY: each is made of integers and floats, laid out without gaps.
        unsafe impl Plain for $kind {}
    )*};
}

plain!(u8, u16, u32, [u32; 4], Entry, Instance, Member, Stamp, Strip, crate::plan::Lens);

/// The room of some instances, as that of twice as many members of a crowd.
pub(crate) fn as_members(instances: &mut [Instance]) -> &mut [Member] {
    const _: () = assert!(size_of::<Instance>() == 2 * size_of::<Member>());
    // SAFETY: both are `Plain` and aligned to four bytes, and the length covers the same bytes.
    unsafe { std::slice::from_raw_parts_mut(instances.as_mut_ptr().cast(), 2 * instances.len()) }
}

pub(super) fn bytes_of<T: Plain>(value: &T) -> &[u8] {
    // SAFETY: `Plain` has no padding, so every byte is initialised.
    unsafe { std::slice::from_raw_parts(std::ptr::from_ref(value).cast(), size_of::<T>()) }
}

fn allocate(
    device: &Arc<Device>,
    needs: vk::MemoryRequirements,
    traffic: Traffic,
) -> Result<Owned<vk::DeviceMemory>, Error> {
    let mut result = Err(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY);
    for index in choice::memory_types(&device.memory_types, needs.memory_type_bits, traffic) {
        let info =
            vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        // SAFETY: the type is one of the device's, and the size is not zero.
        result = result.or_else(|_| unsafe { device.allocate_memory(&info, None) });
    }
    device.own(result, &format!("allocate {} KiB", needs.size.div_ceil(1024)))
}

/// A buffer that the CPU can reach at all times.
pub(super) struct Buffer {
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
        traffic: Traffic,
    ) -> Result<Self, Error> {
        let info = vk::BufferCreateInfo::default().size(size.max(1) as u64).usage(usage);
        // SAFETY: the memory meets the buffer's needs, and is of a type that can be mapped.
        unsafe {
            let handle = device.own(device.create_buffer(&info, None), "make a buffer")?;
            let memory =
                allocate(device, device.get_buffer_memory_requirements(handle.raw), traffic)?;
            device.bind_buffer_memory(handle.raw, memory.raw, 0).doing("bind a buffer")?;
            let mapped = device.map_memory(memory.raw, 0, vk::WHOLE_SIZE, Default::default());
            let mapped = mapped
                .and_then(|it| NonNull::new(it.cast()).ok_or(vk::Result::ERROR_MEMORY_MAP_FAILED));
            Ok(Self { handle, size, mapped: mapped.doing("map a buffer")?, _memory: memory })
        }
    }

    /// Its content. The GPU must not be using it.
    pub fn slice<T: Plain>(&mut self) -> &mut [T] {
        // SAFETY: the mapping is this long and aligned to at least 64, and any bytes are a `T`.
        unsafe {
            std::slice::from_raw_parts_mut(self.mapped.as_ptr().cast(), self.size / size_of::<T>())
        }
    }
}

/// An RGBA image, seen as an array of layers.
pub(super) struct Texture {
    pub view: Owned<vk::ImageView>,
    pub image: Owned<vk::Image>,
    pub size: [u32; 2],
    pub layers: u32,
    _memory: Owned<vk::DeviceMemory>,
}

impl Texture {
    pub fn new(
        device: &Arc<Device>,
        size: [u32; 2],
        layers: u32,
        usage: vk::ImageUsageFlags,
    ) -> Result<Self, Error> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(RGBA)
            .extent(extent(size).into())
            .mip_levels(1)
            .array_layers(layers)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage);
        // SAFETY: every device supports this format for all our uses, and callers keep to its limits.
        unsafe {
            let image = device.own(device.create_image(&info, None), "make an image")?;
            let memory = allocate(
                device,
                device.get_image_memory_requirements(image.raw),
                Traffic::GpuOnly,
            )?;
            device.bind_image_memory(image.raw, memory.raw, 0).doing("bind an image")?;
            let view = view(device, image.raw, RGBA, vk::ImageViewType::TYPE_2D_ARRAY)?;
            Ok(Self { view, image, size, layers, _memory: memory })
        }
    }

    /// The bytes of its texels.
    pub fn bytes(&self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1]) * u64::from(self.layers) * 4
    }
}

pub(super) const ALL_LAYERS: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: vk::REMAINING_ARRAY_LAYERS,
};

pub(super) fn layers(first: u32, count: u32) -> vk::ImageSubresourceLayers {
    let color = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR);
    color.base_array_layer(first).layer_count(count)
}

pub(super) fn extent([width, height]: [u32; 2]) -> vk::Extent2D {
    vk::Extent2D { width, height }
}

pub(super) fn view(
    device: &Arc<Device>,
    image: vk::Image,
    format: vk::Format,
    kind: vk::ImageViewType,
) -> Result<Owned<vk::ImageView>, Error> {
    let info = vk::ImageViewCreateInfo::default()
        .image(image)
        .view_type(kind)
        .format(format)
        .subresource_range(ALL_LAYERS);
    // SAFETY: the image is the device's, has this format, and has its memory.
    device.own(unsafe { device.create_image_view(&info, None) }, "make an image view")
}
