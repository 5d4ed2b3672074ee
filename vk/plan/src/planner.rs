//! The crate's entry point: keeps images resident, and plans each frame.

use crate::atlas::{Atlas, Residency, Staged};
use crate::backend::{Backend, InstanceData, Limits, Output};
use crate::builder::PlanBuilder;
use crate::plan::Plan;
use crate::programs::{Program, Programs};
use crate::textures::{
    ATLAS, CELLS, ENTITIES, ENTRIES, MATERIALS, PIECES, Textures, fit_capacity, rgba,
};
use miniflow_base::Error;
use miniflow_frame::frame::{Frame, GlyphBitmap, Pixels, is_canvas};
use miniflow_level::level::Image;
use std::time::Duration;

/// The instance buffer has room for at least so many.
const MIN_INSTANCES: usize = 128;

/// What the last plan holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls.
    pub draws: usize,
    /// Sprites, shapes, glyphs and lights.
    pub instances: usize,
    /// Runs of up to 16 cells of tile layers.
    pub strips: usize,
    /// Images in the atlas.
    pub images: usize,
    /// Bytes of the textures and the instance buffer, which is what the budget counts.
    pub memory: u64,
}

/// Turns frames into [plans](Plan), and has a [`Backend`] draw them.
///
/// It never reads a file: it says which images it [wants](Self::wanted), and draws without them
/// until they are [uploaded](Self::upload).
pub struct Planner {
    atlas: Atlas,
    builder: PlanBuilder,
    textures: Textures,
    programs: Programs,
    plan: Plan,
    instance_capacity: usize,
    /// What the table of materials holds.
    materials: Vec<[u32; 4]>,
}

impl Planner {
    /// `budget` is the most bytes of GPU memory to use.
    pub fn new(budget: Option<u64>, limits: Limits) -> Self {
        Self {
            atlas: Atlas::new(budget, limits.texture_layers),
            builder: PlanBuilder::default(),
            textures: Textures::new(limits),
            programs: Programs::default(),
            plan: Plan::default(),
            instance_capacity: 0,
            materials: Vec::new(),
        }
    }

    /// Draws a frame as it is after a `share` of its tick, from 0 to 1.
    pub fn draw(
        &mut self,
        backend: &mut impl Backend,
        frame: &Frame,
        share: f32,
        output: Output,
    ) -> Result<(), Error> {
        self.prepare(backend, frame, share, output)?;
        let builder = &mut self.builder;
        let needed = builder.batches.all.iter().map(|batch| batch.program);
        self.programs.create(backend, &frame.shaders, needed)?;
        builder.canvases.write_pixels(frame, backend)?;
        backend.draw(&self.plan)?;
        builder.canvases.mark_drawn(frame, self.atlas.wanted().is_empty());
        builder.effects.mark_drawn();
        Ok(())
    }

    /// What would be [wanted](Self::wanted) after drawing this frame, without drawing it.
    pub fn needs(
        &mut self,
        backend: &mut impl Backend,
        frame: &Frame,
        share: f32,
        output: Output,
    ) -> Result<Vec<Image>, Error> {
        self.prepare(backend, frame, share, output)?;
        Ok(self.wanted())
    }

    /// Builds the plan, and gives the backend the textures and instances that it reads.
    fn prepare(
        &mut self,
        backend: &mut impl Backend,
        frame: &Frame,
        share: f32,
        output: Output,
    ) -> Result<(), Error> {
        self.atlas.now = backend.now();
        // The plan is built once more if old glyphs left no room for new ones, or if making room for
        // the other textures evicted the glyphs.
        for is_last_try in [false, true] {
            let count =
                self.builder.lay_out(frame, share, output, &mut self.atlas, &mut self.textures)?;
            self.instance_capacity = fit_capacity(self.instance_capacity, count.max(MIN_INSTANCES));
            let instances = backend.instance_buffer(self.instance_capacity)?;
            match self.builder.write(frame, output, &mut self.atlas, instances) {
                Err(_) if !is_last_try => {
                    self.builder.invalidate();
                    continue;
                }
                written => self.plan.instance_count = written?,
            }
            self.textures.update_targets(backend)?;
            self.write_tables(backend, frame)?;
            if self.builder.batches.all.iter().any(|batch| batch.program == Program::Entities) {
                let texels = bytemuck::cast_slice(&frame.sorted.instances);
                self.textures.write_table(backend, ENTITIES, texels, 0)?;
            }
            let atlas_bytes = self.textures.info(ATLAS).map_or(0, |info| info.bytes());
            self.atlas.reserve_bytes(self.memory() - atlas_bytes)?;
            if !self.atlas.lost_glyphs {
                break;
            }
        }
        self.builder.pictures.refresh(&self.atlas);
        self.write_tables(backend, frame)?;
        self.builder.batches.write_plan(output, &mut self.plan);
        self.write_atlas(backend)
    }

    /// The images that the last frame needed and lacked.
    pub fn wanted(&self) -> Vec<Image> {
        self.atlas.wanted()
    }

    /// Gives an image its pixels, or new ones. To keep within the budget it frees the images that
    /// have been out of view the longest, and if that is not enough, says how much the frame needs.
    /// An image that is not yet in view and does not fit is left out, and wanted when it is.
    pub fn upload(
        &mut self,
        backend: &mut impl Backend,
        image: &Image,
        pixels: &Pixels,
    ) -> Result<(), Error> {
        let &Pixels { width, height, ref rgba } = pixels;
        if rgba.len() as u128 != u128::from(width) * u128::from(height) * 4 {
            let error =
                Error::new(format_args!("{} bytes are not {width} x {height} pixels", rgba.len()));
            return Err(error.in_file(&image.path));
        }
        self.atlas.now = backend.now();
        let id = self.atlas.id(image);
        if self.atlas.images[id].state == Residency::Present {
            self.builder.canvases.invalidate();
        }
        self.atlas.place(id, [width, height]).map_err(|error| error.in_file(&image.path))?;
        for piece in 0..self.atlas.images[id].rects.len() {
            self.atlas.stage_piece(id, piece, pixels);
            // Small images wait and go together.
            if self.atlas.staged.bytes.len() as u64 >= self.atlas.page_bytes() {
                self.write_atlas(backend)?;
            }
        }
        Ok(())
    }

    /// Shows the placeholder for an image that cannot be loaded, and stops wanting it.
    pub fn mark_missing(&mut self, image: &Image) {
        let id = self.atlas.id(image);
        self.atlas.release(id, Residency::Missing);
    }

    /// Whether an image is uploaded or marked as missing, or is a canvas, which has no file.
    pub fn holds(&self, image: &Image) -> bool {
        is_canvas(image)
            || self
                .atlas
                .find(image)
                .is_some_and(|id| self.atlas.images[id].state != Residency::Absent)
    }

    /// Frees an image. It is wanted again when a frame shows it.
    pub fn free(&mut self, image: &Image) {
        if let Some(id) = self.atlas.find(image) {
            self.atlas.release(id, Residency::Absent);
            self.builder.canvases.invalidate();
        }
    }

    /// Frees each image for which `keep` is false, given how long it has been out of view.
    pub fn retain(&mut self, backend: &impl Backend, keep: impl FnMut(&Image, Duration) -> bool) {
        self.atlas.now = backend.now();
        self.atlas.retain(keep);
    }

    /// Sets the function that draws a character of a font at a size in real pixels to the em.
    /// Without one, glyphs are not shown.
    pub fn set_rasterizer(
        &mut self,
        rasterize: impl FnMut(u8, char, f32) -> GlyphBitmap + Send + 'static,
    ) {
        self.builder.glyphs.rasterizer = Some(Box::new(rasterize));
        self.builder.invalidate();
    }

    /// What the last plan holds.
    pub fn stats(&self) -> Stats {
        Stats {
            draws: self.plan.draws.len(),
            instances: self.builder.quads,
            strips: self.builder.tiles.strips.len(),
            images: self.atlas.images.iter().filter(|it| it.state == Residency::Present).count(),
            memory: self.memory(),
        }
    }

    fn memory(&self) -> u64 {
        self.textures.bytes() + (self.instance_capacity * size_of::<InstanceData>()) as u64
    }

    fn write_tables(&mut self, backend: &mut impl Backend, frame: &Frame) -> Result<(), Error> {
        let (PlanBuilder { pictures, tiles, .. }, textures) =
            (&mut self.builder, &mut self.textures);
        textures.write_table(backend, CELLS, tiles.cells.as_chunks().0, tiles.changed_from / 4)?;
        tiles.changed_from = tiles.cells.len();
        if pictures.changed {
            textures.write_table(backend, ENTRIES, pictures.entries.as_flattened(), 0)?;
            textures.write_table(backend, PIECES, &pictures.pieces, 0)?;
            pictures.changed = false;
        }
        // What has no material reads the first texel.
        let materials =
            Some(&frame.materials.texels[..]).filter(|it| !it.is_empty()).unwrap_or(&[[0; 4]]);
        if self.materials != materials {
            textures.write_table(backend, MATERIALS, materials, 0)?;
            materials.clone_into(&mut self.materials);
        }
        Ok(())
    }

    fn write_atlas(&mut self, backend: &mut impl Backend) -> Result<(), Error> {
        let (side, pages) = (self.atlas.side(), self.atlas.fit_texture());
        let kept = self.textures.info(ATLAS).map_or(0, |old| old.layers.min(pages));
        self.textures.ensure(backend, ATLAS, rgba([side; 2], pages, false), kept)?;
        // It can be megabytes, and few frames need it.
        let Staged { rects, bytes } = std::mem::take(&mut self.atlas.staged);
        if rects.is_empty() { Ok(()) } else { backend.write_texture(ATLAS, &rects, &bytes) }
    }
}
