//! The window's surface.

use crate::error::Context;
use crate::instance::{Instance, no_vulkan};
use ash::{khr, vk};
use libloading::Library;
use miniflow_plan::Error;
use raw_window_handle::{RawDisplayHandle, RawWindowHandle, XcbDisplayHandle, XcbWindowHandle};
use std::ffi::{CStr, c_void};
use std::ptr::NonNull;

impl Instance {
    /// # Safety
    ///
    /// The handles must be valid, and stay so while the instance lives.
    pub unsafe fn attach(
        &mut self,
        mut display: RawDisplayHandle,
        mut window: RawWindowHandle,
    ) -> Result<(), Error> {
        if !self.enabled.contains(&khr::xlib_surface::NAME) {
            // SAFETY: the caller's promise.
            (display, window) = unsafe { as_xcb(display, window) }.unwrap_or((display, window));
        }
        let needed =
            ash_window::enumerate_required_extensions(display).context("use this window system")?;
        // SAFETY: the names are static, and end in a zero.
        let mut needed = needed.iter().map(|name| unsafe { CStr::from_ptr(*name) });
        if let Some(lacking) = needed.find(|name| !self.enabled.contains(name)) {
            return Err(no_vulkan(&format_args!("none has {}", lacking.to_string_lossy())));
        }
        // SAFETY: its extensions are enabled, and the caller guarantees the handles.
        let surface: Result<vk::SurfaceKHR, _> =
            unsafe { ash_window::create_surface(&self.entry, &self.raw, display, window, None) };
        let functions = khr::surface::Instance::new(&self.entry, &self.raw);
        self.surface = Some((functions, surface.context("attach to the window")?));
        Ok(())
    }
}

/// The xcb handles beneath those of Xlib, for a driver that knows only these, as SwiftShader does.
///
/// # Safety
///
/// The handles must be valid.
unsafe fn as_xcb(
    display: RawDisplayHandle,
    window: RawWindowHandle,
) -> Option<(RawDisplayHandle, RawWindowHandle)> {
    let (RawDisplayHandle::Xlib(display), RawWindowHandle::Xlib(window)) = (display, window) else {
        return None;
    };
    // SAFETY: this is the function's signature, and the display is open. The connection belongs to
    // the display, and so outlives the library.
    let connection = unsafe {
        let library = Library::new("libX11-xcb.so.1").ok()?;
        let get = library
            .get::<unsafe extern "C" fn(*mut c_void) -> *mut c_void>(b"XGetXCBConnection\0")
            .ok()?;
        NonNull::new(get(display.display?.as_ptr()))?
    };
    let window = XcbWindowHandle::new(u32::try_from(window.window).ok()?.try_into().ok()?);
    Some((XcbDisplayHandle::new(Some(connection), display.screen).into(), window.into()))
}
