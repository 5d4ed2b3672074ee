//! The crate's entry point: keeps images resident, and plans each frame.

use crate::atlas::{Atlas, Residency, Staged};
use crate::backend::{AtlasUpdate, Backend, Table};
use crate::builder::PlanBuilder;
use crate::crowd::CrowdLook;
use crate::draw::Plan;
use bytemuck::cast_slice;
use miniflow_base::Error;
use miniflow_frame::frame::{Frame, GlyphBitmap, Pixels};
use miniflow_level::level::Image;
use std::time::Duration;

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
}

/// Turns frames into [plans](Plan), and keeps a [`Backend`]'s memory up to date for them.
///
/// It never reads a file: it says which images it [wants](Self::wanted), and plans without them
/// until they are [uploaded](Self::upload).
pub struct Planner {
    atlas: Atlas,
    builder: PlanBuilder,
    crowd_looks: Vec<CrowdLook>,
}

impl Planner {
    /// `budget` is the most bytes of GPU memory to use, and `max_pages` the most layers that the
    /// device allows a texture.
    pub fn new(budget: Option<u64>, max_pages: u32) -> Self {
        let atlas = Atlas::new(budget, max_pages);
        Self { atlas, builder: PlanBuilder::default(), crowd_looks: Vec::new() }
    }

    /// Plans a frame as it is after a `share` of its tick, from 0 to 1, for a target of `size`
    /// pixels, and gives the backend all that the plan reads.
    pub fn prepare(
        &mut self,
        backend: &mut impl Backend,
        frame: &Frame,
        share: f32,
        size: [u32; 2],
    ) -> Result<&Plan, Error> {
        self.atlas.now = backend.now();
        let letterbox = frame.screen.letterbox(size);
        // The plan is built once more if old glyphs left no room for new ones, or if making room for
        // the buffers evicted the glyphs.
        for is_last_try in [false, true] {
            let instances = backend.instance_buffer(PlanBuilder::max_instances(frame))?;
            match self.builder.build(frame, share, letterbox, &mut self.atlas, instances) {
                Err(_) if !is_last_try => {
                    self.builder.invalidate();
                    continue;
                }
                built => built?,
            }
            self.write_tables(backend)?;
            self.atlas.reserve_bytes(backend.buffer_bytes())?;
            if !self.atlas.lost_glyphs {
                break;
            }
        }
        self.builder.pictures.refresh(&self.atlas);
        self.write_tables(backend)?;
        self.write_atlas(backend)?;
        Ok(&self.builder.plan)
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

    /// Whether an image is uploaded or marked as missing.
    pub fn holds(&self, image: &Image) -> bool {
        self.atlas.find(image).is_some_and(|id| self.atlas.images[id].state != Residency::Absent)
    }

    /// Frees an image. It is wanted again when a frame shows it.
    pub fn free(&mut self, image: &Image) {
        if let Some(id) = self.atlas.find(image) {
            self.atlas.release(id, Residency::Absent);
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
            draws: self.builder.plan.draws.len(),
            instances: self.builder.plan.instances,
            strips: self.builder.tiles.strips.len(),
            images: self.atlas.images.iter().filter(|it| it.state == Residency::Present).count(),
        }
    }

    fn write_tables(&mut self, backend: &mut impl Backend) -> Result<(), Error> {
        self.update_crowd_looks();
        let PlanBuilder { pictures, tiles, plan, .. } = &mut self.builder;
        backend.write_table(Table::Looks, cast_slice(&self.crowd_looks), 0)?;
        backend.write_table(Table::Strips, cast_slice(&tiles.strips), 0)?;
        let changed_from = tiles.changed_from * size_of::<u32>();
        backend.write_table(Table::Cells, cast_slice(&tiles.cells), changed_from)?;
        tiles.changed_from = tiles.cells.len();
        if pictures.changed {
            backend.write_table(Table::Entries, cast_slice(&pictures.entries), 0)?;
            backend.write_table(Table::Pieces, cast_slice(&pictures.pieces), 0)?;
            pictures.changed = false;
        }
        if plan.lighting.is_some() {
            backend.reserve_light_map()?;
        }
        Ok(())
    }

    fn update_crowd_looks(&mut self) {
        let (PlanBuilder { pictures, plan, .. }, side) = (&self.builder, self.atlas.side());
        self.crowd_looks.clear();
        self.crowd_looks.extend(plan.crowd.iter().map(|it| CrowdLook::new(*it, pictures, side)));
    }

    fn write_atlas(&mut self, backend: &mut impl Backend) -> Result<(), Error> {
        let (side, pages) = (self.atlas.side(), self.atlas.fit_texture());
        let staged = &self.atlas.staged;
        let update = AtlasUpdate { side, pages, rects: &staged.rects, texels: &staged.bytes };
        backend.write_atlas(&update)?;
        // It can be megabytes, and few frames need it.
        self.atlas.staged = Staged::default();
        Ok(())
    }
}
