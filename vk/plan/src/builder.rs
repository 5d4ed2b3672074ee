//! Merges a frame's entities, drawings and layers by depth into a plan.

use crate::atlas::Atlas;
use crate::batcher::Batcher;
use crate::crowd;
use crate::draw::{Draw, DrawState, LIGHT_MAP_AREA, Plan};
use crate::glyphs::GlyphCache;
use crate::level_cache::LevelCache;
use crate::pictures::{PictureTable, from_corner};
use crate::pipeline::Program;
use crate::tiles::{Row, TileCache};
use crate::tint::is_colored;
use crate::uniforms::Uniforms;
use miniflow_base::{Bounds, Error, Vec2};
use miniflow_frame::frame::{Blend, Depth, Frame, Instance, Letterbox, LevelStyle, Plane, UNLIT_Z};
use miniflow_level::level::Layer;
use miniflow_level::sprite::Sprites;
use std::{ops::Range, sync::Arc};

/// Something that is drawn between entities.
pub(crate) enum Step {
    /// A row of tiles, or an image, that is ready to draw.
    Strips(Draw),
    Picture(Instance, DrawState),
    /// A tile object of an exported level.
    Object(Instance),
    /// From here on entities scroll at this speed.
    Parallax(Vec2),
    /// The place of an instance in [`Frame::drawings`].
    Drawing(usize),
    Lighting,
}

/// Builds plans, and holds the caches that last from frame to frame.
#[derive(Default)]
pub(crate) struct PlanBuilder {
    pub plan: Plan,
    pub pictures: PictureTable,
    pub tiles: TileCache,
    pub glyphs: GlyphCache,
    sprites: Option<Arc<Sprites>>,
    pub level_cache: Option<LevelCache>,
    pub steps: Vec<(Depth, usize, Step)>,
    pub rows: Vec<Row>,
}

impl PlanBuilder {
    /// No fewer than the instances that [`Self::build`] writes.
    pub fn max_instances(frame: &Frame) -> usize {
        let layers = frame.level.iter().flat_map(|level| &level.layers);
        let objects = |layer: &Layer| match frame.level_style {
            LevelStyle::Export => layer.objects().len(),
            _ => 0,
        };
        let planes: usize = Plane::ALL.iter().map(|&plane| frame.on_plane(plane).len()).sum();
        let level: usize = layers.map(|layer| 1 + objects(layer)).sum();
        frame.entities().len() + frame.drawings().len() + frame.lights().len() + planes + level + 1
    }

    /// Makes the next frame rebuild all caches.
    pub fn invalidate(&mut self) {
        self.sprites = None;
    }

    pub fn build(
        &mut self,
        frame: &Frame,
        share: f32,
        letterbox: Letterbox,
        atlas: &mut Atlas,
        out: &mut [Instance],
    ) -> Result<(), Error> {
        self.update_caches(frame, atlas);
        let Letterbox { corner: [x, y], size: [width, height], .. } = letterbox;
        let uniforms = Uniforms::screen(letterbox, share, atlas.side());
        let screen = DrawState { uniforms, scissor: [x, y, width, height], light_map: false };
        let world = |parallax| DrawState { uniforms: uniforms.world(frame, parallax), ..screen };
        let lit = is_colored(frame.ambient);
        self.list_steps(frame, screen, lit, atlas);

        let Self { plan, pictures, glyphs, level_cache, steps, .. } = self;
        plan.draws.clear();
        plan.background = frame.background;
        plan.viewport = screen.scissor;
        plan.lighting = None;
        let (draws, level_cache) = (&mut plan.draws, level_cache.as_mut());
        let mut batcher = Batcher { out, written: 0, draws, pictures, atlas, glyphs, level_cache };
        let mut state = world(Vec2::ONE);
        if lit {
            // A scissor of its own also keeps the world's first draw from joining these.
            let state = DrawState { scissor: LIGHT_MAP_AREA, ..state };
            frame.lights().iter().try_for_each(|light| batcher.instance(*light, state))?;
            plan.lighting = Some((frame.ambient, batcher.draws.len()));
        }
        let (entities, count, mut drawn) = (&frame.sorted, frame.entities().len(), 0);
        entities.prefetch();
        let are_plain = batcher.mark_if_plain(entities.looks());
        let is_crowd = are_plain && crowd::is_crowd(count, entities.looks().len());
        plan.crowd.clear();
        plan.crowd.extend(entities.looks().take_while(|_| is_crowd));
        let write_entities = |batcher: &mut Batcher, range: Range<usize>, state| match is_crowd {
            true => {
                batcher.crowd(range.len(), entities.placed(range), state);
                Ok(())
            }
            false => batcher.instances(entities.range(range), are_plain, state),
        };
        for (depth, _, step) in steps.drain(..) {
            let is_drawing = matches!(step, Step::Drawing(_));
            let behind = entities.count_while(|it| it < depth || (is_drawing && it == depth));
            let behind = behind.max(drawn);
            write_entities(&mut batcher, drawn..behind, state)?;
            drawn = behind;
            match step {
                Step::Strips(draw) => batcher.draw(draw),
                Step::Picture(instance, state) => {
                    batcher.picture(instance, Program::Sprites, state)
                }
                Step::Object(instance) => batcher.instance(instance, state)?,
                Step::Parallax(speed) => state = world(speed),
                Step::Drawing(index) => batcher.instance(frame.drawings()[index].1, state)?,
                Step::Lighting => {
                    let cover = from_corner(
                        batcher.pictures.whole_texture(),
                        Vec2::ZERO,
                        frame.screen.size(),
                    );
                    let state = DrawState { light_map: true, ..screen };
                    batcher.picture(cover.with_blend(Blend::Multiply), Program::Sprites, state);
                }
            }
        }
        write_entities(&mut batcher, drawn..count, state)?;
        for &(clip, instance) in Plane::ALL.iter().flat_map(|&plane| frame.on_plane(plane)) {
            let scissor = clip.map_or(screen.scissor, |clip| scissor(clip, letterbox));
            batcher.instance(instance, DrawState { scissor, ..screen })?;
        }
        let quads = plan.draws.iter().filter(|draw| !draw.program.draws_strips());
        plan.instances = quads.map(|draw| draw.range.len()).sum();

        let animations = self.level_cache.iter().flat_map(|it| it.animation_images(&self.pictures));
        atlas.set_needed(self.pictures.used_images().chain(animations));
        Ok(())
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

    /// Lists all that is not an entity or on the screen, from back to front.
    fn list_steps(&mut self, frame: &Frame, screen: DrawState, lit: bool, atlas: &Atlas) {
        self.steps.clear();
        if lit {
            self.push_step(Depth::new(UNLIT_Z, f32::NEG_INFINITY), Step::Lighting);
        }
        self.list_layers(frame, screen, atlas);
        for (index, (depth, _)) in frame.drawings().iter().enumerate() {
            self.push_step(*depth, Step::Drawing(index));
        }
        // With its number in the key this sort is stable, yet needs no memory.
        self.steps.sort_unstable_by_key(|(depth, number, _)| (*depth, *number));
    }

    pub fn push_step(&mut self, depth: Depth, step: Step) {
        self.steps.push((depth, self.steps.len(), step));
    }
}

/// The corner and size of the pixels that show a box of the virtual screen.
fn scissor(clip: Bounds, letterbox: Letterbox) -> [u32; 4] {
    let pixel =
        |at: f32, axis: usize| ((at * letterbox.scale).round() as u32).min(letterbox.size[axis]);
    let (left, top) = (pixel(clip.min.x, 0), pixel(clip.min.y, 1));
    let (width, height) =
        (pixel(clip.max.x, 0).saturating_sub(left), pixel(clip.max.y, 1).saturating_sub(top));
    [letterbox.corner[0] + left, letterbox.corner[1] + top, width, height]
}
