//! The public renderer: a planner with the Vulkan backend.

use crate::backend::VulkanBackend;
use crate::instance::{Drivers, Instance};
use crate::options::Options;
use miniflow_plan::{Error, Frame, GlyphBitmap, Image, Output, Pixels, Planner, unpremultiply};
use raw_window_handle::{RawDisplayHandle, RawWindowHandle};
use std::time::Duration;

/// What the last frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls.
    pub draws: usize,
    /// Sprites, shapes, glyphs and lights.
    pub instances: usize,
    /// Runs of up to 16 cells of tile layers.
    pub strips: usize,
    /// Images on the GPU.
    pub images: usize,
    /// Bytes of GPU memory, as the budget counts them: all but the window's own images.
    pub memory: u64,
}

/// Draws frames. It never reads a file: it says which images it [wants](Self::wanted), and draws
/// without them until they are [uploaded](Self::upload).
pub struct Renderer {
    pub(crate) backend: VulkanBackend,
    planner: Planner,
}

impl Renderer {
    /// A renderer for a window. Call this on the thread that made the window; it may then move to
    /// another.
    ///
    /// # Safety
    ///
    /// The handles must be valid, and the window must outlive the renderer.
    pub unsafe fn for_window(
        display: RawDisplayHandle,
        window: RawWindowHandle,
        options: Options,
    ) -> Result<Self, Error> {
        let drivers = Drivers::load_for(options, matches!(display, RawDisplayHandle::Wayland(_)))?;
        // SAFETY: the caller's promise.
        unsafe { Self::with_drivers(drivers, display, window, options) }
    }

    /// As [`for_window`](Self::for_window), with drivers that are loaded already.
    ///
    /// # Safety
    ///
    /// The same.
    #[doc(hidden)]
    pub unsafe fn with_drivers(
        Drivers(mut instance): Drivers,
        display: RawDisplayHandle,
        window: RawWindowHandle,
        options: Options,
    ) -> Result<Self, Error> {
        // SAFETY: the caller's promise.
        unsafe { instance.attach(display, window) }?;
        Self::new(instance, options)
    }

    /// A renderer without a window. It needs no display.
    pub fn offscreen(options: Options) -> Result<Self, Error> {
        let instance = Instance::new(&[], options.validate)?;
        Self::new(instance, options)
    }

    fn new(instance: Instance, options: Options) -> Result<Self, Error> {
        let backend = VulkanBackend::new(instance, options)?;
        Ok(Self { planner: Planner::new(options.gpu_budget, backend.limits()), backend })
    }

    /// Waits until the window can take a frame, and until `shortest` has passed since the last
    /// call's frame was due. Choose the frame and its share only after this, and they are as new as
    /// they can be when they are shown. Without a window it returns at once.
    pub fn wait_for_display(&mut self, size: [u32; 2], shortest: Duration) -> Result<(), Error> {
        self.backend.wait_for_display(size, shortest)
    }

    /// Draws a frame as it is after a `share` of its tick, from 0 to 1, in a window whose drawable
    /// area is `size` real pixels. Tells whether it was shown, which it is not while the window is
    /// minimised or changing. It may return at once, so the caller must
    /// [pace itself](Self::wait_for_display).
    ///
    /// Without a window it draws to an image of that size, and waits for the result.
    pub fn draw(&mut self, frame: &Frame, share: f32, size: [u32; 2]) -> Result<bool, Error> {
        let mut shown = false;
        if !self.backend.has_window() {
            self.draw_offscreen(frame, share, size)?;
            shown = true;
        } else if let Some(size) = self.backend.acquire(size)? {
            self.backend.draws_to_window = true;
            self.planner.draw(&mut self.backend, frame, share, output(size, true))?;
            shown = self.backend.present()?;
        }
        self.backend.validation().check().map(|()| shown)
    }

    fn draw_offscreen(&mut self, frame: &Frame, share: f32, size: [u32; 2]) -> Result<(), Error> {
        self.backend.fit_offscreen(size)?;
        self.backend.draws_to_window = false;
        self.planner.draw(&mut self.backend, frame, share, output(size, false))
    }

    /// The picture that [`draw`](Self::draw) would show.
    pub fn capture(&mut self, frame: &Frame, share: f32, size: [u32; 2]) -> Result<Pixels, Error> {
        self.draw_offscreen(frame, share, size)?;
        let mut rgba = self.backend.read_offscreen()?;
        unpremultiply(&mut rgba);
        self.backend.validation().check()?;
        Ok(Pixels { width: size[0], height: size[1], rgba })
    }

    /// The images that the last frame needed and lacked.
    pub fn wanted(&self) -> Vec<Image> {
        self.planner.wanted()
    }

    /// What would be [wanted](Self::wanted) after drawing this frame, without drawing it.
    pub fn needs(
        &mut self,
        frame: &Frame,
        share: f32,
        size: [u32; 2],
    ) -> Result<Vec<Image>, Error> {
        self.planner.needs(&mut self.backend, frame, share, output(size, false))
    }

    /// Gives an image its pixels, or new ones. To keep within the budget it frees the images that
    /// have been out of sight the longest, and if that is not enough, says how much the frame needs.
    /// An image that is not yet in sight and does not fit is left out, and wanted when it is.
    pub fn upload(&mut self, image: &Image, pixels: &Pixels) -> Result<(), Error> {
        self.planner.upload(&mut self.backend, image, pixels)
    }

    /// Shows the placeholder for an image that cannot be loaded, and stops wanting it.
    pub fn mark_missing(&mut self, image: &Image) {
        self.planner.mark_missing(image);
    }

    /// Whether an image is uploaded or marked as missing, or is a canvas, which has no file.
    pub fn holds(&self, image: &Image) -> bool {
        self.planner.holds(image)
    }

    /// Frees an image. It is wanted again when a frame shows it.
    pub fn free(&mut self, image: &Image) {
        self.planner.free(image);
    }

    /// Frees each image for which `keep` is false, given how long it has been out of sight.
    pub fn retain(&mut self, keep: impl FnMut(&Image, Duration) -> bool) {
        self.planner.retain(&self.backend, keep);
    }

    /// Sets the function that draws a character of a font at a size in real pixels to the em.
    /// The size 0 asks for a pixel font's own. Without one, glyphs are not shown.
    pub fn set_rasterizer(
        &mut self,
        rasterize: impl FnMut(u8, char, f32) -> GlyphBitmap + Send + 'static,
    ) {
        self.planner.set_rasterizer(rasterize);
    }

    /// Sets whether frames wait for the display. Some displays always make them.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.backend.set_vsync(vsync);
    }

    /// The name of the GPU.
    pub fn device_name(&self) -> &str {
        self.backend.device_name()
    }

    /// Whether the driver draws on the processor, with no GPU.
    pub fn is_software(&self) -> bool {
        self.backend.is_software()
    }

    /// What the last frame took.
    pub fn stats(&self) -> Stats {
        let miniflow_plan::Stats { draws, instances, strips, images, memory, .. } =
            self.planner.stats();
        Stats { draws, instances, strips, images, memory }
    }

    /// Drops the renderer, and fails if the validation layer said anything up to the very end.
    pub fn finish(self) -> Result<(), Error> {
        let validation = self.backend.validation().clone();
        drop(self);
        validation.check()
    }
}

fn output(size: [u32; 2], is_opaque: bool) -> Output {
    Output { size, is_opaque, is_bottom_up: false }
}

#[cfg(test)]
mod tests {
    use super::*;
    use miniflow_core::{Bounds, Color, Vec2, frame::Material};

    /// No window of Vulkan's is such, but OpenGL's are.
    #[test]
    fn an_output_that_is_bottom_up_gets_the_same_rows_in_reverse() {
        let mut renderer =
            Renderer::offscreen(Options { validate: true, ..Options::default() }).unwrap();
        let (mut frame, size) = (Frame::default(), [330, 185]);
        frame.background = Color::hex(0x204060);
        frame.world(0).rect(Bounds::new(Vec2::ONE, Vec2::splat(50.0)), Color::hex(0xff0000));
        frame.effect(&Material::new("grayscale"));
        let clip = Bounds::new(Vec2::splat(10.0), Vec2::splat(30.0));
        frame.gui().clipped(clip).rect(Bounds::new(Vec2::ZERO, Vec2::splat(90.0)), Color::WHITE);
        let upright = renderer.capture(&frame, 0.0, size).unwrap();
        let output = Output { is_bottom_up: true, ..output(size, false) };
        renderer.planner.draw(&mut renderer.backend, &frame, 0.0, output).unwrap();
        let mirrored = renderer.backend.read_offscreen().unwrap();
        assert!(mirrored.chunks(330 * 4).rev().eq(upright.rgba.chunks(330 * 4)));
        renderer.finish().unwrap();
    }
}
