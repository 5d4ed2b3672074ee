//! Draws the world as one camera sees it.

use crate::backend::TextureId;
use crate::batch::{Batch, DrawState};
use crate::batcher::{Batcher, PlainEntities};
use crate::blend::BlendMode;
use crate::lights::LightMap;
use crate::pictures::vector;
use crate::programs::Program;
use crate::textures::{Purpose, Textures};
use crate::uniforms::{HARD_EDGES, Projection};
use miniflow_base::{Bounds, Color, Error, Vec2};
use miniflow_frame::frame::{Depth, Frame, Instance, Viewport};

/// Texels that a low-resolution picture has beyond its area's size: one before it for rounding, and
/// one at each end that shows in part.
const LOW_RESOLUTION_MARGIN: f32 = 3.0;

/// Something that is drawn between entities.
pub(crate) enum Step {
    /// A row of tiles.
    Strips(Batch),
    /// An image layer.
    Picture(Instance, DrawState),
    /// A tile object of an exported level.
    Object(Instance),
    /// From here on entities scroll at this speed.
    Parallax(Vec2),
    /// The place of an instance in [`Frame::drawings`].
    Drawing(usize),
    Lighting,
}

/// With its number in the key, an unstable sort of these is stable, and needs no memory.
pub(crate) type NumberedStep = (Depth, usize, Step);

/// A small picture of the world, and where it is enlarged to.
#[derive(Clone, Copy)]
struct LowResolution {
    texture: TextureId,
    size: [u32; 2],
    /// In pixels of the camera's area.
    enlarged: Bounds,
}

pub(crate) struct Camera {
    /// The camera's part of the screen, in its pixels.
    area: DrawState,
    /// Where the world is drawn: that part, or a small picture.
    target: DrawState,
    projection: Projection,
    low_resolution: Option<LowResolution>,
    light_map: Option<LightMap>,
    /// Its part of the frame's steps.
    pub steps: std::ops::Range<usize>,
}

impl Camera {
    /// `screen` draws on the virtual screen, in a target of `size` pixels. A camera whose area has no
    /// pixel is `None`.
    pub fn new(
        frame: &Frame,
        (number, viewport): (usize, Viewport),
        (screen, size): (DrawState, [u32; 2]),
        textures: &mut Textures,
    ) -> Option<Self> {
        let pixels = screen.pixels_of(viewport.area);
        let on_screen = viewport.area.intersection(Bounds::new(Vec2::ZERO, frame.screen.size()));
        let on_screen = on_screen.filter(|_| pixels[2] > 0 && pixels[3] > 0)?;
        let (zoom, pixel_size) = (screen.uniforms.zoom(&viewport), screen.uniforms.scale);
        let middle = viewport.area.center() - on_screen.min;
        let area = DrawState::new(screen.uniforms, pixels, size).with_scale(1.0);
        let mut projection = Projection {
            view: viewport.view,
            scale: pixel_size * zoom,
            center: middle * pixel_size,
        };
        let (mut target, mut low_resolution) = (area, None);
        if frame.screen.low_resolution {
            // Zooming out shows no finer grid than the virtual screen's.
            let scale = zoom.min(1.0);
            let texel_size = projection.scale / scale;
            let size = on_screen.size().ceil() + Vec2::splat(LOW_RESOLUTION_MARGIN);
            let scroll = projection.uniforms(area.uniforms, frame, Vec2::ONE).scroll;
            let first_texel = (-scroll / texel_size).floor() - Vec2::ONE;
            let enlarged =
                Bounds::from_corner(first_texel * texel_size + scroll, size * texel_size);
            let looked_at = viewport.view.center(area.uniforms.share) * scale;
            projection = Projection { scale, center: looked_at - first_texel, ..projection };
            let size = [size.x as u32, size.y as u32];
            let texture = textures.target(Purpose::LowResolution(number), size, false);
            target = DrawState::whole(area.uniforms.with_flags(HARD_EDGES), size);
            low_resolution = Some(LowResolution { texture, size, enlarged });
        }
        let light_map =
            LightMap::new(frame, number, [target.scissor[2], target.scissor[3]], textures);
        Some(Self { area, target, projection, low_resolution, light_map, steps: 0..0 })
    }

    pub fn is_lit(&self) -> bool {
        self.light_map.is_some()
    }

    /// The state for what scrolls at `parallax` times the camera's speed.
    pub fn world(&self, frame: &Frame, parallax: Vec2) -> DrawState {
        self.target.with_uniforms(self.projection.uniforms(self.target.uniforms, frame, parallax))
    }

    /// The passes that [`Self::draw`] shows the results of.
    pub fn draw_ahead(&self, world: World, batcher: &mut Batcher) -> Result<(), Error> {
        if let Some(light_map) = &self.light_map {
            light_map.draw(self.world(batcher.frame, Vec2::ONE).uniforms, batcher)?;
        }
        let Some(LowResolution { texture, size, .. }) = self.low_resolution else { return Ok(()) };
        batcher.batches.begin_pass(Some((texture, 0)), size, Some(world.background));
        self.draw_world(world, batcher)
    }

    /// Draws its part of the screen. `is_clear` says that this still shows the background.
    pub fn draw(&self, world: World, is_clear: bool, batcher: &mut Batcher) -> Result<(), Error> {
        if let Some(LowResolution { texture, enlarged, .. }) = self.low_resolution {
            batcher.texture(enlarged, BlendMode::Replace, self.area.showing(texture));
            return Ok(());
        }
        if !is_clear {
            batcher.fill(world.background, BlendMode::Replace, self.area);
        }
        self.draw_world(world, batcher)
    }

    /// Merges the entities with the steps, by depth.
    fn draw_world(&self, world: World, batcher: &mut Batcher) -> Result<(), Error> {
        let frame = batcher.frame;
        let (entities, mut drawn) = (&frame.sorted, 0);
        let mut state = self.world(frame, Vec2::ONE);
        for (depth, _, step) in &world.steps[self.steps.clone()] {
            let is_drawing = matches!(step, Step::Drawing(_));
            let behind = entities.count_while(|it| it < *depth || (is_drawing && it == *depth));
            let behind = behind.max(drawn);
            batcher.entities(drawn..behind, world.plain, state)?;
            drawn = behind;
            match *step {
                Step::Strips(ref batch) => batcher.batches.push(batch.clone()),
                Step::Picture(instance, state) => {
                    batcher.picture(instance, Program::Sprites, state)
                }
                Step::Object(instance) => batcher.instance(instance, state)?,
                Step::Parallax(speed) => state = self.world(frame, speed),
                Step::Drawing(index) => batcher.instance(frame.drawings()[index].1, state)?,
                Step::Lighting => self.apply_light(batcher),
            }
        }
        batcher.entities(drawn..entities.order.len(), world.plain, state)
    }

    fn apply_light(&self, batcher: &mut Batcher) {
        let Some(light_map) = &self.light_map else { return };
        let size = vector([self.target.scissor[2], self.target.scissor[3]]);
        let uniforms = self.target.uniforms.covered_by(size);
        let state = self.target.with_uniforms(uniforms).showing(light_map.texture);
        batcher.texture(Bounds::new(Vec2::ZERO, size), BlendMode::Multiply, state);
    }
}

/// What all cameras draw.
#[derive(Clone, Copy)]
pub(crate) struct World<'a> {
    pub steps: &'a [NumberedStep],
    pub background: Color,
    pub plain: &'a PlainEntities,
}
