//! The logical device, the objects that it owns, and its one queue.

use crate::choice::{self, DeviceInfo};
use crate::error::Context;
use crate::instance::{INSTALL_A_DRIVER, Instance};
use ash::{prelude::VkResult, vk};
use miniflow_base::Error;
use std::{ffi::CString, ops::Deref, sync::Arc};

pub(crate) struct Device {
    raw: ash::Device,
    pub physical: vk::PhysicalDevice,
    pub name: String,
    pub limits: vk::PhysicalDeviceLimits,
    pub memory_types: Vec<vk::MemoryType>,
    family: u32,
    pub instance: Instance,
}

impl Device {
    pub fn new(instance: Instance) -> Result<Arc<Self>, Error> {
        // SAFETY: the instance is alive. Some loaders fail here when no driver has a device.
        let found = unsafe { instance.raw.enumerate_physical_devices() }.unwrap_or_default();
        let mut candidates: Vec<DeviceInfo> =
            found.iter().map(|&physical| describe(&instance, physical)).collect();
        let (index, family) = choice::device(&candidates).map_err(|refusals| {
            let refusals: String =
                refusals.iter().map(|refusal| format!("\n  {refusal}")).collect();
            Error::new(format_args!("no Vulkan device will do; {INSTALL_A_DRIVER}{refusals}"))
        })?;
        let (physical, candidate) = (found[index], candidates.swap_remove(index));

        // The portability subset must be enabled wherever it is offered.
        let wanted = |name: &str| match name {
            "VK_KHR_portability_subset" => true,
            choice::STORAGE_CLASS => candidate.version < vk::API_VERSION_1_1,
            choice::SWAPCHAIN => instance.surface.is_some(),
            _ => false,
        };
        let names = candidate.extensions.iter().filter(|name| wanted(name));
        let names: Vec<CString> =
            names.filter_map(|name| CString::new(name.as_str()).ok()).collect();
        let pointers: Vec<_> = names.iter().map(|name| name.as_ptr()).collect();
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(family)
            .queue_priorities(&[1.0])];
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&pointers);
        // SAFETY: `physical` is the instance's, and offers the family and the extensions.
        let (raw, properties, memory) = unsafe {
            (
                instance
                    .raw
                    .create_device(physical, &info, None)
                    .context(&format!("open {}", candidate.name))?,
                instance.raw.get_physical_device_properties(physical),
                instance.raw.get_physical_device_memory_properties(physical),
            )
        };
        log::debug!("drawing with {}", candidate.name);
        let (limits, memory_types) = (properties.limits, memory.memory_types_as_slice().to_vec());
        Ok(Arc::new(Self {
            raw,
            physical,
            name: candidate.name,
            limits,
            memory_types,
            family,
            instance,
        }))
    }

    /// Takes ownership of an object that this device has just created.
    pub fn own<T: Destroy>(
        self: &Arc<Self>,
        made: VkResult<T>,
        what: &str,
    ) -> Result<Owned<T>, Error> {
        Ok(Owned { raw: made.context(what)?, device: self.clone() })
    }

    pub fn semaphore(self: &Arc<Self>) -> Result<Owned<vk::Semaphore>, Error> {
        // SAFETY: the default description is valid.
        self.own(unsafe { self.create_semaphore(&Default::default(), None) }, "make a semaphore")
    }
}

/// A query that fails counts as a lack of what it asks for.
fn describe(instance: &Instance, physical: vk::PhysicalDevice) -> DeviceInfo {
    let text =
        |name: Result<&std::ffi::CStr, _>| name.unwrap_or_default().to_string_lossy().into_owned();
    // SAFETY: `physical` and the surface are the instance's, and families are counted by the device.
    unsafe {
        let properties = instance.raw.get_physical_device_properties(physical);
        let extensions =
            instance.raw.enumerate_device_extension_properties(physical).unwrap_or_default();
        let families = instance.raw.get_physical_device_queue_family_properties(physical);
        let families = families.iter().zip(0..).map(|(family, index)| {
            let presents = instance.surface.as_ref().is_some_and(|(functions, surface)| {
                functions.get_physical_device_surface_support(physical, index, *surface) == Ok(true)
            });
            (family.queue_flags.contains(vk::QueueFlags::GRAPHICS), presents)
        });
        let families: Vec<_> = families.collect();
        let formats = instance.surface.as_ref().map(|(functions, surface)| {
            let presents = families.iter().any(|&(_, presents)| presents);
            let formats =
                presents.then(|| functions.get_physical_device_surface_formats(physical, *surface));
            formats.and_then(Result::ok).unwrap_or_default()
        });
        DeviceInfo {
            name: text(properties.device_name_as_c_str()),
            kind: properties.device_type,
            version: properties.api_version.min(instance.version),
            extensions: extensions.iter().map(|it| text(it.extension_name_as_c_str())).collect(),
            families,
            formats,
        }
    }
}

impl Deref for Device {
    type Target = ash::Device;

    fn deref(&self) -> &ash::Device {
        &self.raw
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: every object holds the device, so all are gone.
        unsafe { self.raw.destroy_device(None) };
    }
}

/// An object that is destroyed when dropped. Its owner makes sure that the GPU is done with it.
pub(crate) struct Owned<T: Destroy> {
    pub raw: T,
    device: Arc<Device>,
}

impl<T: Destroy> Owned<T> {
    pub fn belongs_to(&self, device: &Arc<Device>) -> bool {
        Arc::ptr_eq(&self.device, device)
    }
}

impl<T: Destroy> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: this device made it, and it is no longer in use.
        unsafe { self.raw.destroy(&self.device) };
    }
}

pub(crate) trait Destroy: Copy {
    /// # Safety
    ///
    /// `device` must have made it, and nothing may use it any more.
    unsafe fn destroy(self, device: &ash::Device);
}

macro_rules! destroyed_by {
    ($($kind:ident: $function:ident,)*) => {$(
        impl Destroy for vk::$kind {
            unsafe fn destroy(self, device: &ash::Device) {
                // SAFETY: the caller's promise is all that Vulkan asks.
                unsafe { device.$function(self, None) };
            }
        }
    )*};
}

destroyed_by! {
    Buffer: destroy_buffer,
    CommandPool: destroy_command_pool,
    DescriptorPool: destroy_descriptor_pool,
    DescriptorSetLayout: destroy_descriptor_set_layout,
    DeviceMemory: free_memory,
    Fence: destroy_fence,
    Framebuffer: destroy_framebuffer,
    Image: destroy_image,
    ImageView: destroy_image_view,
    Pipeline: destroy_pipeline,
    PipelineLayout: destroy_pipeline_layout,
    RenderPass: destroy_render_pass,
    Sampler: destroy_sampler,
    Semaphore: destroy_semaphore,
    ShaderModule: destroy_shader_module,
}

/// A device's only queue, with the one command buffer that is ever in flight.
pub(crate) struct Queue {
    pub raw: vk::Queue,
    pub device: Arc<Device>,
    commands: vk::CommandBuffer,
    pool: Owned<vk::CommandPool>,
    done: Owned<vk::Fence>,
    busy: bool,
}

impl Queue {
    pub fn new(device: &Arc<Device>) -> Result<Self, Error> {
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(device.family);
        // SAFETY: the device was made with one queue of this family.
        unsafe {
            let pool =
                device.own(device.create_command_pool(&info, None), "make a command pool")?;
            let info = vk::CommandBufferAllocateInfo::default()
                .command_pool(pool.raw)
                .command_buffer_count(1);
            let commands =
                device.allocate_command_buffers(&info).context("make a command buffer")?[0];
            let done =
                device.own(device.create_fence(&Default::default(), None), "make a fence")?;
            let raw = device.get_device_queue(device.family, 0);
            Ok(Self { raw, device: device.clone(), commands, pool, done, busy: false })
        }
    }

    /// Returns once the GPU has done all that was submitted.
    pub fn wait(&mut self) -> Result<(), Error> {
        if self.busy {
            // SAFETY: the fence was submitted, and is reset only after it has signalled.
            unsafe {
                self.device
                    .wait_for_fences(&[self.done.raw], true, u64::MAX)
                    .context("finish drawing")?;
                self.device.reset_fences(&[self.done.raw]).context("reset a fence")?;
            }
            self.busy = false;
        }
        Ok(())
    }

    /// Starts a new batch of commands.
    pub fn begin(&mut self) -> Result<vk::CommandBuffer, Error> {
        self.wait()?;
        let info = vk::CommandBufferBeginInfo::default()
            .flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the buffer is not in flight.
        unsafe {
            self.device
                .reset_command_pool(self.pool.raw, Default::default())
                .context("reset commands")?;
            self.device.begin_command_buffer(self.commands, &info).context("begin commands")?;
        }
        Ok(self.commands)
    }

    /// Submits the batch. Its drawing waits for `after`, and it signals `then`.
    pub fn submit(&mut self, after: &[vk::Semaphore], then: &[vk::Semaphore]) -> Result<(), Error> {
        let (commands, stages) =
            ([self.commands], [vk::PipelineStageFlags::COLOR_ATTACHMENT_OUTPUT]);
        let info = vk::SubmitInfo::default()
            .wait_semaphores(after)
            .wait_dst_stage_mask(&stages[..after.len()])
            .command_buffers(&commands)
            .signal_semaphores(then);
        // SAFETY: `begin` started the buffer and left the fence unsignalled.
        unsafe {
            self.device.end_command_buffer(self.commands).context("end commands")?;
            self.device
                .queue_submit(self.raw, &[info], self.done.raw)
                .context("submit commands")?;
        }
        self.busy = true;
        Ok(())
    }

    /// Submits the batch and waits for it.
    pub fn run(&mut self) -> Result<(), Error> {
        self.submit(&[], &[])?;
        self.wait()
    }
}
