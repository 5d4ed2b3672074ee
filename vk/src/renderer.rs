use crate::{
    GlyphBitmap, Pixels,
    alpha::straighten,
    atlas::{Atlas, State},
    gpu::Painter,
    plan::Planner,
};
use miniflow_core::{Error, frame::Frame, level::Image};
use std::time::Duration;

/// How a [`Renderer`] is set up. Change the fields of the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The most bytes of GPU memory for images, glyphs, cells and instances.
    pub gpu_budget: Option<u64>,
    /// Whether frames wait for the display. On by default.
    pub vsync: bool,
    /// Whether Vulkan's validation layer checks every call and its synchronisation. Any message
    /// is then an error. By default it is on if the environment has `MINIFLOW_VALIDATE=1`.
    pub validate: bool,
}

impl Default for Options {
    fn default() -> Self {
        let validate =
            std::env::var_os("MINIFLOW_VALIDATE").is_some_and(|it| !it.is_empty() && it != "0");
        Self { gpu_budget: None, vsync: true, validate }
    }
}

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
    /// Bytes of GPU memory, as the budget counts them: all but the images that are drawn to.
    pub memory: u64,
}

/// Draws frames. It never reads a file: it says which images it [wants](Self::wanted), and draws
/// without them until they are [uploaded](Self::upload).
pub struct Renderer {
    pub(crate) painter: Painter,
    atlas: Atlas,
    planner: Planner,
}

impl Renderer {
    pub(crate) fn new(painter: Painter, options: Options) -> Self {
        let atlas = Atlas::new(options.gpu_budget, painter.most_pages());
        Self { painter, atlas, planner: Planner::default() }
    }

    /// Draws a frame as it is after a `share` of its tick, from 0 to 1, in a window whose drawable
    /// area is `size` real pixels. Tells whether it was shown, which it is not while the window is
    /// minimised or changing. It may return at once, so the caller must pace itself.
    ///
    /// Without a window it draws to an image of that size, and waits for the result.
    pub fn draw(&mut self, frame: &Frame, share: f32, size: [u32; 2]) -> Result<bool, Error> {
        let mut shown = false;
        if !self.painter.has_window() {
            self.prepare(frame, share, size)?;
            self.painter.draw_offscreen(&self.planner.plan, size)?;
            shown = true;
        } else if let Some(size) = self.painter.fit_window(size)? {
            self.prepare(frame, share, size)?;
            shown = self.painter.present(&self.planner.plan)?;
        }
        self.painter.complaints().check().map(|()| shown)
    }

    /// The picture that [`draw`](Self::draw) would show.
    pub fn capture(&mut self, frame: &Frame, share: f32, size: [u32; 2]) -> Result<Pixels, Error> {
        self.prepare(frame, share, size)?;
        self.painter.draw_offscreen(&self.planner.plan, size)?;
        let mut rgba = self.painter.read_offscreen()?;
        straighten(&mut rgba);
        self.painter.complaints().check()?;
        Ok(Pixels { width: size[0], height: size[1], rgba })
    }

    /// The images that the last frame needed and lacked.
    pub fn wanted(&self) -> Vec<Image> {
        self.atlas.wanted()
    }

    /// What would be [wanted](Self::wanted) after drawing this frame, without drawing it.
    pub fn needs(
        &mut self,
        frame: &Frame,
        share: f32,
        size: [u32; 2],
    ) -> Result<Vec<Image>, Error> {
        self.prepare(frame, share, size).map(|()| self.wanted())
    }

    /// Gives an image its pixels, or new ones. To keep within the budget it frees the images that
    /// have been out of sight the longest, and if that is not enough, says how much the frame needs.
    /// An image that is not yet in sight and does not fit is left out, and wanted when it is.
    pub fn upload(&mut self, image: &Image, pixels: &Pixels) -> Result<(), Error> {
        let &Pixels { width, height, ref rgba } = pixels;
        if rgba.len() as u128 != u128::from(width) * u128::from(height) * 4 {
            let error =
                Error::new(format_args!("{} bytes are not {width} x {height} pixels", rgba.len()));
            return Err(error.in_file(&image.path));
        }
        let id = self.atlas.id(image);
        self.atlas.place(id, [width, height]).map_err(|error| error.in_file(&image.path))?;
        for piece in 0..self.atlas.images[id].spots.len() {
            self.atlas.stage_piece(id, piece, pixels);
            // Small images wait and go together.
            if self.atlas.staged.bytes.len() as u64 >= self.atlas.page_bytes() {
                self.painter.follow_atlas(&mut self.atlas)?;
            }
        }
        Ok(())
    }

    /// Shows the placeholder for an image that cannot be loaded, and stops wanting it.
    pub fn mark_missing(&mut self, image: &Image) {
        let id = self.atlas.id(image);
        self.atlas.release(id, State::Missing);
    }

    /// Whether an image is uploaded or marked as missing.
    pub fn holds(&self, image: &Image) -> bool {
        self.atlas.find(image).is_some_and(|id| self.atlas.images[id].state != State::Absent)
    }

    /// Frees an image. It is wanted again when a frame shows it.
    pub fn free(&mut self, image: &Image) {
        if let Some(id) = self.atlas.find(image) {
            self.atlas.release(id, State::Absent);
        }
    }

    /// Frees each image for which `keep` is false, given how long it has been out of sight.
    pub fn retain(&mut self, keep: impl FnMut(&Image, Duration) -> bool) {
        self.atlas.retain(keep);
    }

    /// Sets the function that draws a character of a font at a size in real pixels to the em.
    /// Without one, glyphs are not shown.
    pub fn set_rasterizer(
        &mut self,
        rasterize: impl FnMut(u8, char, f32) -> GlyphBitmap + Send + 'static,
    ) {
        self.planner.glyphs.rasterizer = Some(Box::new(rasterize));
        self.planner.forget();
    }

    /// Sets whether frames wait for the display. Some displays always make them.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.painter.set_vsync(vsync);
    }

    /// The name of the GPU.
    pub fn device_name(&self) -> &str {
        self.painter.device_name()
    }

    /// What the last frame took.
    pub fn stats(&self) -> Stats {
        Stats {
            draws: self.planner.plan.draws.len(),
            instances: self.planner.plan.instances,
            strips: self.planner.tiles.strips.len(),
            images: self.atlas.images.iter().filter(|it| it.state == State::Present).count(),
            memory: self.painter.atlas_bytes() + self.painter.other_bytes(),
        }
    }

    /// Drops the renderer, and fails if the validation layer said anything up to the very end.
    pub fn finish(self) -> Result<(), Error> {
        let complaints = self.painter.complaints().clone();
        drop(self);
        complaints.check()
    }

    /// Plans a frame and gives the GPU all that the plan reads.
    fn prepare(&mut self, frame: &Frame, share: f32, size: [u32; 2]) -> Result<(), Error> {
        let Self { painter, atlas, planner } = self;
        // The plan is made once more if old glyphs left no room for new ones, or if making room for
        // the buffers took the glyphs away.
        for is_last_try in [false, true] {
            let instances = painter.room_for_instances(Planner::most_instances(frame))?;
            match planner.plan(frame, share, frame.screen.letterbox(size), atlas, instances) {
                Err(_) if !is_last_try => {
                    planner.forget();
                    continue;
                }
                planned => planned?,
            }
            painter.follow_plan(planner, atlas.side())?;
            atlas.make_room_for(painter.other_bytes())?;
            if !atlas.lost_glyphs {
                break;
            }
        }
        planner.pictures.refresh(atlas);
        painter.follow_plan(planner, atlas.side())?;
        painter.follow_atlas(atlas)
    }
}
