//! Turns a frame into a list of draws, without touching Vulkan.

mod crowd;
mod draws;
mod layers;
mod lens;
mod lines;
mod scenery;
mod tiles;

pub(crate) use crowd::{MOST_STAMPS, Member, Stamp};
pub(crate) use draws::{Draw, Mix, Program};
pub(crate) use lens::Lens;
pub(crate) use tiles::{CHUNK, Strip};

use crate::{atlas::Atlas, glyphs::Glyphs, pictures::Pictures};
use draws::{Setting, Writer};
use miniflow_core::{
    Bounds, Color, Error, Vec2,
    frame::{Blend, Depth, Frame, Instance, Letterbox, LevelStyle, Plane, UNLIT_Z},
    level::{Cell, Layer},
    sprite::Sprites,
};
use scenery::Scenery;
use std::{ops::Range, sync::Arc};
use tiles::{Row, Tiles};

/// Something that is drawn between entities.
enum Step {
    /// A row of tiles, or an image, that is ready to draw.
    Strips(Draw),
    Picture(Instance, Setting),
    /// A tile object of an exported level.
    Object(Instance),
    /// From here on entities scroll at this speed.
    Parallax(Vec2),
    /// The place of an instance in [`Frame::drawings`].
    Drawing(usize),
    Lighting,
}

/// The draws of one frame.
#[derive(Default)]
pub(crate) struct Plan {
    pub draws: Vec<Draw>,
    /// If the frame is lit: its ambient colour, and how many of the draws go to the light map.
    pub lighting: Option<(Color, usize)>,
    pub background: Color,
    /// The corner and size of the letterbox.
    pub viewport: [u32; 4],
    pub instances: usize,
    /// The entities' looks, if they are drawn as a crowd.
    pub crowd: Vec<Instance>,
}

/// Plans frames, and keeps what it learnt for the next.
#[derive(Default)]
pub(crate) struct Planner {
    pub plan: Plan,
    pub pictures: Pictures,
    pub tiles: Tiles,
    pub glyphs: Glyphs,
    sprites: Option<Arc<Sprites>>,
    scenery: Option<Scenery>,
    steps: Vec<(Depth, usize, Step)>,
    rows: Vec<Row>,
}

impl Planner {
    /// No fewer than the instances that [`Self::plan`] writes.
    pub fn most_instances(frame: &Frame) -> usize {
        let layers = frame.level.iter().flat_map(|level| &level.layers);
        let objects = |layer: &Layer| match frame.level_style {
            LevelStyle::Export => layer.objects().len(),
            _ => 0,
        };
        let planes: usize = Plane::ALL.iter().map(|&plane| frame.on_plane(plane).len()).sum();
        let level: usize = layers.map(|layer| 1 + objects(layer)).sum();
        frame.entities().len() + frame.drawings().len() + frame.lights().len() + planes + level + 1
    }

    /// Makes the next frame start afresh.
    pub fn forget(&mut self) {
        self.sprites = None;
    }

    pub fn plan(
        &mut self,
        frame: &Frame,
        share: f32,
        letterbox: Letterbox,
        atlas: &mut Atlas,
        out: &mut [Instance],
    ) -> Result<(), Error> {
        self.catch_up(frame, atlas);
        let Letterbox { corner: [x, y], size: [width, height], .. } = letterbox;
        let lens = Lens::screen(letterbox, share, atlas.side());
        let screen = Setting { lens, scissor: [x, y, width, height], light_map: false };
        let world = |parallax| Setting { lens: lens.world(frame, parallax), ..screen };
        let lit = tints(frame.ambient);
        self.list_steps(frame, screen, lit, atlas);

        let Self { plan, pictures, glyphs, scenery, steps, .. } = self;
        plan.draws.clear();
        (plan.background, plan.viewport, plan.lighting) = (frame.background, screen.scissor, None);
        let (draws, scenery) = (&mut plan.draws, scenery.as_mut());
        let mut writer = Writer { out, written: 0, draws, pictures, atlas, glyphs, scenery };
        let mut setting = world(Vec2::ONE);
        if lit {
            // A scissor of its own also keeps the world's first draw from joining these.
            let setting = Setting { scissor: LIGHT_MAP_AREA, ..setting };
            frame.lights().iter().try_for_each(|light| writer.instance(*light, setting))?;
            plan.lighting = Some((frame.ambient, writer.draws.len()));
        }
        let (entities, count, mut drawn) = (&frame.sorted, frame.entities().len(), 0);
        entities.fetch();
        let are_plain = writer.mark_if_plain(entities.looks());
        let is_crowd = are_plain && crowd::is_crowd(count, entities.looks().len());
        plan.crowd.clear();
        plan.crowd.extend(entities.looks().take_while(|_| is_crowd));
        let write_entities = |writer: &mut Writer, range: Range<usize>, setting| match is_crowd {
            true => {
                writer.crowd(range.len(), entities.placed(range), setting);
                Ok(())
            }
            false => writer.instances(entities.range(range), are_plain, setting),
        };
        for (depth, _, step) in steps.drain(..) {
            let is_drawing = matches!(step, Step::Drawing(_));
            let behind = entities.count_while(|it| it < depth || (is_drawing && it == depth));
            let behind = behind.max(drawn);
            write_entities(&mut writer, drawn..behind, setting)?;
            drawn = behind;
            match step {
                Step::Strips(draw) => writer.draw(draw),
                Step::Picture(instance, setting) => {
                    writer.picture(instance, Program::Sprites, setting)
                }
                Step::Object(instance) => writer.instance(instance, setting)?,
                Step::Parallax(speed) => setting = world(speed),
                Step::Drawing(index) => writer.instance(frame.drawings()[index].1, setting)?,
                Step::Lighting => {
                    let cover = from_corner(
                        writer.pictures.whole_texture(),
                        Vec2::ZERO,
                        frame.screen.size(),
                    );
                    let setting = Setting { light_map: true, ..screen };
                    writer.picture(cover.with_blend(Blend::Multiply), Program::Sprites, setting);
                }
            }
        }
        write_entities(&mut writer, drawn..count, setting)?;
        for &(clip, instance) in Plane::ALL.iter().flat_map(|&plane| frame.on_plane(plane)) {
            let scissor = clip.map_or(screen.scissor, |clip| scissor(clip, letterbox));
            writer.instance(instance, Setting { scissor, ..screen })?;
        }
        let quads = plan.draws.iter().filter(|draw| !draw.program.draws_strips());
        plan.instances = quads.map(|draw| draw.range.len()).sum();

        let animations = self.scenery.iter().flat_map(|it| it.animation_images(&self.pictures));
        atlas.set_needed(self.pictures.used_images().chain(animations));
        Ok(())
    }

    /// Drops what it knows if that is of another catalogue or level, or has piled up unused.
    fn catch_up(&mut self, frame: &Frame, atlas: &mut Atlas) {
        let level = self.scenery.as_ref().map(|scenery| Arc::as_ptr(&scenery.level));
        let same = self.sprites.as_ref().is_some_and(|known| Arc::ptr_eq(known, &frame.sprites))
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
            self.scenery = frame.level.clone().map(|level| Scenery::new(level, atlas));
            self.tiles = Tiles::new(&self.pictures);
        }
        self.pictures.refresh(atlas);
        self.pictures.used.fill(false);
        self.tiles.begin_frame(&frame.changes);
        if let Some(scenery) = &mut self.scenery {
            scenery.animate((frame.time * 1000.0).round() as u64, &mut self.pictures, atlas);
        }
    }

    /// Lists all that is not an entity or on the screen, from back to front.
    fn list_steps(&mut self, frame: &Frame, screen: Setting, lit: bool, atlas: &Atlas) {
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

    fn push_step(&mut self, depth: Depth, step: Step) {
        self.steps.push((depth, self.steps.len(), step));
    }
}

/// The light map is this many texels a side, whatever the window: soft light has no fine detail.
pub(crate) const LIGHT_MAP_SIDE: u32 = 256;
const LIGHT_MAP_AREA: [u32; 4] = [0, 0, LIGHT_MAP_SIDE, LIGHT_MAP_SIDE];

/// An instance of one of the renderer's own pictures, with its top left corner at `corner`.
fn from_corner(picture: u32, corner: Vec2, scale: Vec2) -> Instance {
    Instance::tile(Cell::EMPTY, corner, scale).with_source(picture).with_origin(Vec2::ZERO)
}

/// Whether a colour changes more than opacity.
fn tints(color: Color) -> bool {
    color.with_alpha(1.0) != Color::WHITE
}

fn layer_tint(layer: &Layer) -> Color {
    layer.tint.with_alpha(f32::from(layer.tint.a) / 255.0 * layer.opacity)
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
