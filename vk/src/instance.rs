//! The Vulkan instance and its validation layer.

use crate::error::Context;
use crate::options::Options;
use ash::{ext, khr, vk};
use miniflow_plan::Error;
use std::{
    ffi::{CStr, c_void},
    sync::{Arc, Mutex, PoisonError},
};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// The advice for a machine without Vulkan.
pub(crate) const INSTALL_A_DRIVER: &str = if cfg!(target_os = "linux") {
    "install your GPU's Vulkan driver (on Debian and Ubuntu: libvulkan1 and mesa-vulkan-drivers, \
     which also works without a GPU)"
} else if cfg!(target_os = "macos") {
    "install MoltenVK, with the Vulkan SDK or `brew install molten-vk`"
} else {
    "install or update your GPU's driver"
};

/// Tried in turn where the usual name finds no loader. macOS searches neither the Vulkan SDK's
/// folder nor Homebrew's, and MoltenVK also works with no loader before it.
const OTHER_LIBRARIES: &[&str] = if cfg!(target_os = "macos") {
    &[
        "/usr/local/lib/libvulkan.1.dylib",
        "/opt/homebrew/lib/libvulkan.1.dylib",
        "@executable_path/libMoltenVK.dylib",
        "@executable_path/../Frameworks/libMoltenVK.dylib",
        "/usr/local/lib/libMoltenVK.dylib",
        "/opt/homebrew/lib/libMoltenVK.dylib",
    ]
} else {
    &[]
};

/// Which of them a window has is not yet known when the drivers load.
const WINDOW_SYSTEMS: [&CStr; 7] = [
    khr::surface::NAME,
    khr::android_surface::NAME,
    khr::wayland_surface::NAME,
    khr::win32_surface::NAME,
    khr::xcb_surface::NAME,
    khr::xlib_surface::NAME,
    ext::metal_surface::NAME,
];

/// The older and the newer name of the rule that a swapchain has its window's size. No program can
/// keep it, for the window may be resized at any moment.
const IGNORED_RULES: [&CStr; 2] = [
    c"VUID-VkSwapchainCreateInfoKHR-imageExtent-01274",
    c"VUID-VkSwapchainCreateInfoKHR-pNext-07781",
];

/// The validation layer's messages so far.
#[derive(Default)]
pub(crate) struct ValidationMessages(Mutex<Vec<String>>);

impl ValidationMessages {
    /// An error if there is any.
    pub fn check(&self) -> Result<(), Error> {
        match self.0.lock().unwrap_or_else(PoisonError::into_inner).as_slice() {
            [] => Ok(()),
            all @ [first, ..] => Err(Error::new(format_args!(
                "the Vulkan validation layer gave {} message(s); the first: {first}",
                all.len()
            ))),
        }
    }
}

unsafe extern "system" fn on_validation_message(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    validation: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: Vulkan passes valid data, and the pointer that `Instance::new` gave it, whose target
    // the instance keeps alive.
    let (rule, text, validation) = unsafe {
        (
            (*data).message_id_name_as_c_str(),
            (*data).message_as_c_str(),
            &*validation.cast::<ValidationMessages>(),
        )
    };
    if rule.is_some_and(|rule| IGNORED_RULES.contains(&rule)) {
        return vk::FALSE;
    }
    let text = text.unwrap_or_default().to_string_lossy().into_owned();
    log::error!("{text}");
    validation.0.lock().unwrap_or_else(PoisonError::into_inner).push(text);
    vk::FALSE
}

/// The system's Vulkan drivers, ready for a window. Loading them can take half of the time to the
/// first frame, and needs no window, so it can be done on another thread while one opens.
pub struct Drivers(pub(crate) Instance);

impl Drivers {
    /// `options` must be those that the renderer will get.
    pub fn load(options: Options) -> Result<Self, Error> {
        Self::load_for(options, Self::may_be_wayland())
    }

    /// Whether the environment could lead to a Wayland display.
    pub fn may_be_wayland() -> bool {
        let hints = ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_RUNTIME_DIR"];
        hints.iter().any(|name| std::env::var_os(name).is_some())
    }

    /// Asked for Wayland, Mesa connects to it, and prints an error where there can be none.
    pub(crate) fn load_for(options: Options, wayland: bool) -> Result<Self, Error> {
        let systems = WINDOW_SYSTEMS.into_iter();
        let systems = systems.filter(|it| wayland || *it != khr::wayland_surface::NAME);
        let instance = Instance::new(&systems.collect::<Vec<_>>(), options.validate)?;
        // SAFETY: the query has no preconditions. Drivers start their devices when first asked.
        let _ = unsafe { instance.raw.enumerate_physical_devices() };
        Ok(Self(instance))
    }
}

pub(crate) struct Instance {
    pub raw: ash::Instance,
    /// The newest version that may be used of a device.
    pub version: u32,
    pub surface: Option<(khr::surface::Instance, vk::SurfaceKHR)>,
    pub validation: Arc<ValidationMessages>,
    pub enabled: Vec<&'static CStr>,
    messenger: Option<(ext::debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    pub entry: ash::Entry,
}

impl Instance {
    pub fn new(window_systems: &[&'static CStr], validate: bool) -> Result<Self, Error> {
        // SAFETY: this is the system's Vulkan loader, and `entry` is kept as long as the instance.
        let entry = unsafe {
            let other = || OTHER_LIBRARIES.iter().find_map(|path| ash::Entry::load_from(path).ok());
            ash::Entry::load().or_else(|why| other().ok_or_else(|| no_vulkan(&why)))?
        };
        // SAFETY: these queries have no preconditions.
        let (available, newer) = unsafe {
            (
                entry.enumerate_instance_extension_properties(None),
                entry.try_enumerate_instance_version(),
            )
        };
        let available = available.map_err(|why| no_vulkan(&why))?;
        let is_available =
            |name| available.iter().any(|it| it.extension_name_as_c_str() == Ok(name));
        let version =
            if matches!(newer, Ok(Some(_))) { vk::API_VERSION_1_1 } else { vk::API_VERSION_1_0 };

        // MoltenVK is listed only for those who ask with these.
        let optional =
            [khr::portability_enumeration::NAME, khr::get_physical_device_properties2::NAME];
        let wanted = optional.iter().chain(window_systems);
        let enabled: Vec<_> = wanted.copied().filter(|&it| is_available(it)).collect();
        let mut extensions: Vec<_> = enabled.iter().map(|it| it.as_ptr()).collect();
        let application =
            vk::ApplicationInfo::default().engine_name(c"Miniflow").api_version(version);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        if is_available(khr::portability_enumeration::NAME) {
            info = info.flags(vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
        }

        let validation = Arc::<ValidationMessages>::default();
        use vk::{
            DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Topic,
        };
        // General messages are the loader's, about drivers that it passed over.
        let messenger_info = vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Topic::VALIDATION | Topic::PERFORMANCE)
            .pfn_user_callback(Some(on_validation_message))
            .user_data(Arc::as_ptr(&validation).cast_mut().cast());
        // This copy listens while the instance is made and destroyed.
        let mut early_messenger_info = messenger_info;
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut features =
            vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        let layers = [VALIDATION_LAYER.as_ptr()];
        if validate {
            extensions
                .extend([ext::debug_utils::NAME.as_ptr(), ext::validation_features::NAME.as_ptr()]);
            info = info
                .enabled_layer_names(&layers)
                .push_next(&mut features)
                .push_next(&mut early_messenger_info);
        }
        // SAFETY: all that `info` points to lives until the call returns.
        let raw =
            unsafe { entry.create_instance(&info.enabled_extension_names(&extensions), None) };
        let raw = raw.map_err(|why| match why {
            vk::Result::ERROR_LAYER_NOT_PRESENT => Error::new(
                "validation needs Vulkan's validation layer (on Debian and Ubuntu: vulkan-validationlayers)",
            ),
            _ => no_vulkan(&format_args!("{why:?}")),
        })?;

        let mut instance =
            Self { raw, version, enabled, surface: None, validation, messenger: None, entry };
        if validate {
            let functions = ext::debug_utils::Instance::new(&instance.entry, &instance.raw);
            // SAFETY: the extension is enabled, and `validation` outlives the messenger.
            let messenger =
                unsafe { functions.create_debug_utils_messenger(&messenger_info, None) };
            instance.messenger =
                Some((functions, messenger.context("listen to the validation layer")?));
        }
        Ok(instance)
    }
}

pub(crate) fn no_vulkan(why: &dyn std::fmt::Display) -> Error {
    Error::new(format_args!("no Vulkan driver ({why}); {INSTALL_A_DRIVER}"))
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: the device owns the instance, so it and all that it made are gone.
        unsafe {
            if let Some((functions, surface)) = &self.surface {
                functions.destroy_surface(*surface, None);
            }
            if let Some((functions, messenger)) = &self.messenger {
                functions.destroy_debug_utils_messenger(*messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}
