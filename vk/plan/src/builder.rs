//! Builds a frame's passes: canvases, light maps, the cameras, effects and the GUI, in that order.

use crate::atlas::Atlas;
use crate::backend::{InstanceData, Output};
use crate::batch::Batches;
use crate::batcher::{Batcher, PlainEntities};
use crate::cameras::{Camera, NumberedStep, Step, World};
use crate::canvases::Canvases;
use crate::effects::EffectChain;
use crate::glyphs::GlyphCache;
use crate::level_cache::LevelCache;
use crate::lights::LightMap;
use crate::pictures::PictureTable;
use crate::textures::Textures;
use crate::tiles::{Row, TileCache};
use crate::uniforms::{SMOOTH, Uniforms};
use miniflow_base::{Color, Error};
use miniflow_frame::frame::{Depth, Frame, Plane, UNLIT_Z};
use miniflow_level::sprite::Sprites;
use std::sync::Arc;

/// Builds batches, and holds the caches that last from frame to frame.
#[derive(Default)]
pub(crate) struct PlanBuilder {
    pub batches: Batches,
    pub pictures: PictureTable,
    pub tiles: TileCache,
    pub glyphs: GlyphCache,
    pub canvases: Canvases,
    pub effects: EffectChain,
    pub level_cache: Option<LevelCache>,
    pub steps: Vec<NumberedStep>,
    pub rows: Vec<Row>,
    /// The sprites, shapes, glyphs and lights that were last written.
    pub quads: usize,
    sprites: Option<Arc<Sprites>>,
    cameras: Vec<Camera>,
    plain: PlainEntities,
    uniforms: Uniforms,
}

impl PlanBuilder {
    /// Makes the next frame rebuild all caches.
    pub fn invalidate(&mut self) {
        self.sprites = None;
    }

    /// Decides what is drawn where. Gives no fewer than the instances that [`Self::write`] needs.
    pub fn lay_out(
        &mut self,
        frame: &Frame,
        share: f32,
        output: Output,
        atlas: &mut Atlas,
        textures: &mut Textures,
    ) -> Result<usize, Error> {
        textures.begin_frame();
        if !self.sprites.as_ref().is_some_and(|cache| Arc::ptr_eq(cache, &frame.sprites)) {
            self.canvases.invalidate();
        }
        self.canvases.place(frame, atlas, textures)?;
        self.update_caches(frame, atlas);
        self.uniforms = Uniforms::new(frame, share, atlas.side());
        let fits = 3 * frame.entities().len() <= textures.max_table_texels();
        self.plain.find(frame, fits && !self.uniforms.has(SMOOTH), &mut self.pictures);
        self.effects.prepare(frame, self.uniforms, output, textures);
        let first = self.effects.surfaces[0];
        self.cameras.clear();
        self.steps.clear();
        for viewport in frame.viewports().enumerate() {
            if let Some(mut camera) =
                Camera::new(frame, viewport, (first.screen, first.size), textures)
            {
                camera.steps = self.list_steps(frame, &camera, atlas);
                self.cameras.push(camera);
            }
        }
        let is_lit = self.cameras.iter().any(Camera::is_lit);
        let lights = if is_lit { LightMap::max_instances(frame, self.uniforms.share) } else { 0 };
        let planes: usize = Plane::ALL.iter().map(|&plane| frame.on_plane(plane).len()).sum();
        Ok(self.cameras.len() * (frame.entities().len() + lights + 1)
            + self.steps.len()
            + self.tiles.strips.len()
            + self.canvases.max_instances(frame, atlas)
            + EffectChain::max_instances(frame)
            + planes)
    }

    /// Writes the instances and their batches. Gives how many it wrote.
    pub fn write(
        &mut self,
        frame: &Frame,
        output: Output,
        atlas: &mut Atlas,
        out: &mut [InstanceData],
    ) -> Result<usize, Error> {
        let Self { batches, pictures, glyphs, effects, .. } = self;
        let written = self.tiles.strips.len();
        out[..written].copy_from_slice(bytemuck::cast_slice(&self.tiles.strips));
        batches.clear();
        let (out, level_cache) = (bytemuck::cast_slice_mut(out), self.level_cache.as_mut());
        let batcher = &mut Batcher {
            frame,
            out,
            written,
            indexed: 0,
            batches,
            pictures,
            atlas,
            glyphs,
            level_cache,
        };
        self.canvases.draw(self.uniforms, batcher)?;

        let (mut background, mut blank) = (frame.background, Color::CLEAR);
        if output.is_opaque {
            background =
                Color::BLACK.lerp(background.with_alpha(1.0), f32::from(background.a) / 255.0);
            blank = Color::BLACK;
        }
        let world = World { steps: &self.steps, background, plain: &self.plain };
        self.cameras.iter().try_for_each(|camera| camera.draw_ahead(world, batcher))?;
        effects.surfaces[0].begin(background, batcher);
        for (number, camera) in self.cameras.iter().enumerate() {
            camera.draw(world, number == 0, batcher)?;
        }
        let before_gui = frame.effects.partition_point(|effect| !effect.covers_gui);
        let mut applied = 0;
        for plane in Plane::ALL {
            let after = match plane {
                Plane::Overlay => 0,
                Plane::Tools => frame.effects.len(),
                _ => before_gui,
            };
            (applied..after).for_each(|effect| effects.draw(effect, blank, batcher));
            applied = after;
            batcher.clipped(frame.on_plane(plane), effects.surfaces[applied].screen)?;
        }
        let written = batcher.written;
        self.quads = written + batcher.indexed - self.tiles.strips.len();

        let animations = self.level_cache.iter().flat_map(|it| it.animation_images(&self.pictures));
        atlas.set_needed(
            self.pictures.used_images().chain(animations).chain(self.canvases.images()),
        );
        Ok(written)
    }

    /// Clears the caches if they are of another catalogue or level, or mostly unused.
    fn update_caches(&mut self, frame: &Frame, atlas: &mut Atlas) {
        let level = self.level_cache.as_ref().map(|level_cache| Arc::as_ptr(&level_cache.level));
        let same = self.sprites.as_ref().is_some_and(|cache| Arc::ptr_eq(cache, &frame.sprites))
            && level == frame.level.as_ref().map(Arc::as_ptr);
        let lost_glyphs = std::mem::take(&mut atlas.lost_glyphs);
        if !same
            || lost_glyphs
            || self.tiles.mostly_stale()
            || self.glyphs.mostly_stale(&self.pictures, atlas)
        {
            self.sprites = Some(frame.sprites.clone());
            self.glyphs.clear(atlas);
            self.pictures.reset(&frame.sprites, atlas);
            self.level_cache = frame.level.clone().map(|level| LevelCache::new(level, atlas));
            self.tiles = TileCache::new(&self.pictures);
        }
        self.pictures.refresh(atlas);
        self.pictures.used.fill(false);
        self.tiles.begin_frame(&frame.changes);
        if let Some(level_cache) = &mut self.level_cache {
            level_cache.animate((frame.time * 1000.0).round() as u64, &mut self.pictures, atlas);
        }
    }

    /// Lists all that a camera shows but the entities, from back to front.
    fn list_steps(
        &mut self,
        frame: &Frame,
        camera: &Camera,
        atlas: &Atlas,
    ) -> std::ops::Range<usize> {
        let first = self.steps.len();
        if camera.is_lit() {
            self.push_step(Depth::new(UNLIT_Z, f32::NEG_INFINITY), Step::Lighting);
        }
        self.list_layers(frame, camera, atlas);
        for (index, (depth, _)) in frame.drawings().iter().enumerate() {
            self.push_step(*depth, Step::Drawing(index));
        }
        self.steps[first..].sort_unstable_by_key(|(depth, number, _)| (*depth, *number));
        first..self.steps.len()
    }

    pub fn push_step(&mut self, depth: Depth, step: Step) {
        self.steps.push((depth, self.steps.len(), step));
    }
}
