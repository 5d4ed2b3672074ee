//! SDL's window and the renderer that draws into it.
#![allow(unsafe_code)]

use miniflow_core::Error;
use miniflow_vk::{Drivers, Options, Renderer};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use sdl2::video::Window;
use std::ffi::CStr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::link::Display;
use crate::threads::{self, Status};

/// How long a closing window waits for the render thread. On Wayland, showing a frame may block
/// for as long as the window is hidden.
const LONGEST_GOODBYE: Duration = Duration::from_secs(10);

/// A window and the thread that draws into it, which ends before the window does.
pub(super) struct Surface {
    pub window: Window,
    display: Arc<Display>,
    thread: Option<JoinHandle<()>>,
}

fn no_display(why: &str) -> Error {
    Error::new(format_args!(
        "there is no display to open a window on ({why}); run in a desktop session, or with --headless"
    ))
}

impl Surface {
    pub fn open(
        sdl: &sdl2::Sdl,
        title: &str,
        size: [u32; 2],
        place: Option<[i32; 4]>,
        display: &Arc<Display>,
    ) -> Result<Self, Error> {
        // SDL would try Wayland all the same, whose library then prints an error of its own.
        let may_have_display = std::env::var_os("DISPLAY").is_some() || Drivers::may_be_wayland();
        if cfg!(target_os = "linux") && !may_have_display {
            return Err(no_display("neither DISPLAY nor WAYLAND_DISPLAY is set"));
        }
        let video = sdl.video().map_err(|why| no_display(&why))?;
        // With no display SDL succeeds all the same, with a driver whose handles are a panic.
        let system = video.current_video_driver();
        if !matches!(system, "x11" | "wayland" | "windows" | "cocoa") {
            return Err(no_display("neither DISPLAY nor WAYLAND_DISPLAY leads to one"));
        }
        log::debug!("the window system is {system}");
        let room = video.display_usable_bounds(0).map_or((u32::MAX, u32::MAX), |room| room.size());
        let size = place.map_or(size, |[.., width, height]| [width as u32, height as u32]);
        let mut builder =
            video.window(title, size[0].clamp(1, room.0.max(1)), size[1].clamp(1, room.1.max(1)));
        builder.position_centered().resizable().allow_highdpi();
        place.inspect(|[x, y, ..]| _ = builder.position(*x, *y));
        if cfg!(target_os = "macos") {
            builder.metal_view();
        } else if system != "x11" {
            // X11's windows need nothing for Vulkan, and asking would wait for the drivers to load.
            builder.vulkan();
        }
        let window = builder.build().map_err(|why| {
            // The renderer knows better than SDL what is missing and what to install.
            let cause = Renderer::offscreen(Options::default()).err();
            cause.unwrap_or_else(|| Error::new(format_args!("cannot open a window: {why}")))
        })?;
        Ok(Self { window, display: Arc::clone(display), thread: None })
    }

    /// The clipboard's text. The sdl2 crate's own way to it panics on what is not UTF-8.
    pub fn clipboard(&self) -> Option<String> {
        // SAFETY: the window keeps SDL's video running on this thread. The text ends in a zero,
        // and is the caller's to free.
        unsafe {
            let raw = std::ptr::NonNull::new(sdl2::sys::SDL_GetClipboardText())?.as_ptr();
            let text = CStr::from_ptr(raw).to_string_lossy().into_owned();
            sdl2::sys::SDL_free(raw.cast());
            Some(text)
        }
    }

    /// Runs `draw` on the render thread. It must return once the display is closed, and must not
    /// let the renderer outlive it.
    pub fn draw_with(
        &mut self,
        drivers: Drivers,
        options: Options,
        status: &Arc<Status>,
        draw: impl FnOnce(Renderer) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Error> {
        let display = self.window.display_handle().map_err(Error::new)?.as_raw();
        let window = self.window.window_handle().map_err(Error::new)?.as_raw();
        // SAFETY: the handles are those of a live window, on its own thread. The renderer ends
        // with the render thread, and `drop` lets the window go only after that.
        let renderer = unsafe { Renderer::with_drivers(drivers, display, window, options) }?;
        let report = Arc::clone(status);
        let work = move || draw(renderer).unwrap_or_else(|error| report.fail(error));
        self.thread = Some(threads::spawn("render", status, work)?);
        Ok(())
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        self.display.is_closed.store(true, Relaxed);
        let Some(thread) = self.thread.take() else { return };
        let closed = Instant::now();
        while !thread.is_finished() {
            if closed.elapsed() > LONGEST_GOODBYE {
                log::warn!("drawing does not end, and the game ends without it");
                // The renderer still uses the window, which must therefore last.
                return std::mem::forget(self.window.clone());
            }
            // On Windows a swapchain's calls may wait for this thread to answer a message.
            // SAFETY: a window never leaves the thread on which SDL's video runs.
            unsafe { sdl2::sys::SDL_PumpEvents() };
            std::thread::sleep(Duration::from_millis(1));
        }
        _ = thread.join();
    }
}
