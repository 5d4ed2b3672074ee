//! The logical device, the objects that it owns, and its one queue.

use crate::choice::{self, DeviceInfo};
use crate::error::Context;
use crate::instance::{INSTALL_A_DRIVER, Instance};
use ash::{prelude::VkResult, vk};
use miniflow_plan::Error;
use std::{ffi::CString, ops::Deref, sync::Arc};

pub(crate) struct Device {
    raw: ash::Device,
    pub physical: vk::PhysicalDevice,
    pub name: String,
    pub is_software: bool,
    pub limits: vk::PhysicalDeviceLimits,
    pub memory_types: Vec<vk::MemoryType>,
    pub has_present_wait: bool,
    family: u32,
    pub instance: Instance,
}

impl Device {
    /// `wanted` is as [`Options::gpu`](crate::Options::gpu).
    pub fn new(instance: Instance, wanted: Option<&str>) -> Result<Arc<Self>, Error> {
        // SAFETY: the instance is alive. Some loaders fail here when no driver has a device.
        let found = unsafe { instance.raw.enumerate_physical_devices() }.unwrap_or_default();
        let mut candidates: Vec<DeviceInfo> =
            found.iter().map(|&physical| describe(&instance, physical)).collect();
        let opened = choice::open_best(&candidates, wanted, |index, family| {
            let raw = open(&instance, found[index], &candidates[index], family);
            Ok((raw.map_err(|why| format!("it will not open ({why:?})"))?, index, family))
        });
        let (raw, index, family) = opened.map_err(|refusals| {
            let advice = wanted
                .map_or(INSTALL_A_DRIVER, |_| "--gpu takes a number below, or a part of a name");
            let refusals: String =
                refusals.iter().map(|refusal| format!("\n  {refusal}")).collect();
            Error::new(format_args!("no Vulkan device will do; {advice}{refusals}"))
        })?;
        let (physical, DeviceInfo { name, kind, has_present_wait, .. }) =
            (found[index], candidates.swap_remove(index));
        // SAFETY: `physical` is the instance's.
        let (properties, memory) = unsafe {
            (
                instance.raw.get_physical_device_properties(physical),
                instance.raw.get_physical_device_memory_properties(physical),
            )
        };
        log::debug!(
            "drawing with {name}, {} present-wait",
            if has_present_wait { "with" } else { "without" }
        );
        let (limits, memory_types) = (properties.limits, memory.memory_types_as_slice().to_vec());
        Ok(Arc::new(Self {
            raw,
            physical,
            name,
            is_software: kind == vk::PhysicalDeviceType::CPU,
            limits,
            memory_types,
            has_present_wait,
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

    pub fn fence(self: &Arc<Self>) -> Result<Owned<vk::Fence>, Error> {
        // SAFETY: the default description is valid.
        self.own(unsafe { self.create_fence(&Default::default(), None) }, "make a fence")
    }
}

fn open(
    instance: &Instance,
    physical: vk::PhysicalDevice,
    candidate: &DeviceInfo,
    family: u32,
) -> VkResult<ash::Device> {
    let wanted = |name: &str| match name {
        // It must be enabled wherever it is offered.
        "VK_KHR_portability_subset" => true,
        choice::SWAPCHAIN => instance.surface.is_some(),
        _ => candidate.has_present_wait && choice::PRESENT_WAIT.contains(&name),
    };
    let names = candidate.extensions.iter().filter(|name| wanted(name));
    let names: Vec<CString> = names.filter_map(|name| CString::new(name.as_str()).ok()).collect();
    let pointers: Vec<_> = names.iter().map(|name| name.as_ptr()).collect();
    let queues =
        [vk::DeviceQueueCreateInfo::default().queue_family_index(family).queue_priorities(&[1.0])];
    let mut info = vk::DeviceCreateInfo::default()
        .queue_create_infos(&queues)
        .enabled_extension_names(&pointers);
    let mut id = vk::PhysicalDevicePresentIdFeaturesKHR::default().present_id(true);
    let mut wait = vk::PhysicalDevicePresentWaitFeaturesKHR::default().present_wait(true);
    if candidate.has_present_wait {
        info = info.push_next(&mut id).push_next(&mut wait);
    }
    // SAFETY: `physical` is the instance's, and offers the family, the extensions and the features.
    unsafe { instance.raw.create_device(physical, &info, None) }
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
        let extensions: Vec<_> =
            extensions.iter().map(|it| text(it.extension_name_as_c_str())).collect();
        let mut id = vk::PhysicalDevicePresentIdFeaturesKHR::default();
        let mut wait = vk::PhysicalDevicePresentWaitFeaturesKHR::default();
        if instance.surface.is_some()
            && properties.api_version.min(instance.version) >= vk::API_VERSION_1_1
            && choice::PRESENT_WAIT.iter().all(|name| extensions.iter().any(|it| it == name))
        {
            let mut features =
                vk::PhysicalDeviceFeatures2::default().push_next(&mut id).push_next(&mut wait);
            instance.raw.get_physical_device_features2(physical, &mut features);
        }
        DeviceInfo {
            name: text(properties.device_name_as_c_str()),
            kind: properties.device_type,
            has_present_wait: id.present_id & wait.present_wait == vk::TRUE,
            extensions,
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
    is_recording: bool,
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
            let done = device.fence()?;
            let raw = device.get_device_queue(device.family, 0);
            Ok(Self {
                raw,
                device: device.clone(),
                commands,
                pool,
                done,
                busy: false,
                is_recording: false,
            })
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

    pub fn is_recording(&self) -> bool {
        self.is_recording
    }

    /// The batch that is being recorded, or a new one.
    pub fn commands(&mut self) -> Result<vk::CommandBuffer, Error> {
        if self.is_recording {
            return Ok(self.commands);
        }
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
        self.is_recording = true;
        Ok(self.commands)
    }

    /// Submits the batch, if there is one. It signals `then`.
    pub fn submit(&mut self, then: &[vk::Semaphore]) -> Result<(), Error> {
        if !std::mem::take(&mut self.is_recording) {
            return Ok(());
        }
        let commands = [self.commands];
        let info = vk::SubmitInfo::default().command_buffers(&commands).signal_semaphores(then);
        // SAFETY: `commands` started the buffer and left the fence unsignalled.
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
        self.submit(&[])?;
        self.wait()
    }
}
