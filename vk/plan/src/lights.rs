//! The light map: the ambient colour, with each light added where no shadow falls.

use crate::backend::TextureId;
use crate::batch::DrawState;
use crate::batcher::Batcher;
use crate::blend::BlendMode;
use crate::pictures::vector;
use crate::programs::Program;
use crate::textures::{Purpose, Textures};
use crate::tint::is_colored;
use crate::uniforms::Uniforms;
use miniflow_base::{Bounds, Color, Error, Vec2};
use miniflow_frame::frame::{Blend, Frame, Instance, Occluder};

/// Texels along each side, whatever the window: soft light has no fine detail.
const SOFT_SIDE: u32 = 256;
/// The most with shadows, whose edges would crawl on a coarser map as the camera moves.
const MAX_SHADOW_SIDE: u32 = 1024;

pub(crate) struct LightMap {
    pub texture: TextureId,
    size: [u32; 2],
}

impl LightMap {
    /// The map of a camera that draws so many pixels, if the frame is lit.
    pub fn new(
        frame: &Frame,
        camera: usize,
        pixels: [u32; 2],
        textures: &mut Textures,
    ) -> Option<Self> {
        let size = match (frame.screen.low_resolution, frame.has_shadows) {
            (true, _) => pixels,
            (_, true) => pixels.map(|side| side.min(MAX_SHADOW_SIDE)),
            _ => [SOFT_SIDE; 2],
        };
        let new = || Self { texture: textures.target(Purpose::LightMap(camera), size, true), size };
        is_colored(frame.ambient).then(new)
    }

    /// No fewer than the instances that [`Self::draw`] writes.
    pub fn max_instances(frame: &Frame, share: f32) -> usize {
        let count = |light: &Instance| 2 + Light::of(light, share).shadows(frame).count();
        frame.lights().iter().map(count).sum()
    }

    /// `world` is the camera's uniforms.
    pub fn draw(&self, world: Uniforms, batcher: &mut Batcher) -> Result<(), Error> {
        let frame = batcher.frame;
        batcher.batches.begin_pass(
            Some((self.texture, 0)),
            self.size,
            Some(frame.ambient.with_alpha(1.0)),
        );
        let whole = DrawState::whole(world, self.size);
        let state = whole.with_uniforms(world.stretched());
        for instance in frame.lights() {
            let light = Light::of(instance, world.share);
            let mut shadows = light.shadows(frame).peekable();
            if shadows.peek().is_none() {
                batcher.instance(*instance, state)?;
                continue;
            }
            let texel =
                |at: Vec2| (at * world.scale + world.scroll) / world.area_size * vector(self.size);
            let reach = Bounds::new(texel(light.reach.min), texel(light.reach.max)).grow(1.0);
            let state = DrawState { scissor: whole.with_scale(1.0).pixels_of(reach), ..state };
            if state.scissor[2..].contains(&0) {
                continue;
            }
            // The map's alpha is the mask. A shape that adds has none, and so clears it.
            for shadow in shadows {
                let shadow = shadow.with_blend(Blend::Add);
                batcher.append(shadow, Program::Mixed, BlendMode::Mask, state, false);
            }
            batcher.append(*instance, Program::General, BlendMode::AddMasked, state, false);
            batcher.fill(
                Color::BLACK,
                BlendMode::Mask,
                DrawState { scissor: state.scissor, ..whole },
            );
        }
        Ok(())
    }
}

/// A light at this moment of the tick.
#[derive(Clone, Copy)]
struct Light {
    at: Vec2,
    radius: f32,
    reach: Bounds,
}

impl Light {
    fn of(instance: &Instance, share: f32) -> Self {
        let (at, size) = (instance.from.lerp(instance.to, share), instance.scale.abs());
        let radius = size.x.max(size.y) * 0.5;
        Self { at, radius, reach: Bounds::new(at, at).grow(radius) }
    }

    /// The triangles that its light does not reach. Only the sides that face away cast them, so a
    /// wall's own picture is lit.
    fn shadows(self, frame: &Frame) -> impl Iterator<Item = Instance> {
        let sides = frame.occluders.iter().flat_map(move |occluder| {
            let (corners, count) = match *occluder {
                Occluder::Box(wall) if wall.contains(self.at) || !wall.intersects(self.reach) => {
                    Default::default()
                }
                Occluder::Box(Bounds { min, max }) => {
                    ([min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)], 4)
                }
                Occluder::Side([a, b]) => {
                    let is_near = Bounds::new(a.min(b), a.max(b)).grow(1.0).intersects(self.reach);
                    ([a, b, b, b], usize::from(is_near))
                }
            };
            (0..count).map(move |side| [corners[side], corners[(side + 1) % 4]])
        });
        sides.filter(move |[a, b]| (*b - *a).cross(self.at - *a) > 0.0).flat_map(move |[a, b]| {
            // Each half of the fan is under a quarter turn, so twice the radius clears the light.
            let [to_a, to_b] = [a, b].map(|end| self.at.direction_to(end));
            let between = (to_a + to_b + (a - b).perpendicular().normalize() * 0.001).normalize();
            let far = 2.0 * self.radius.max(self.at.distance(a)).max(self.at.distance(b));
            let [far_a, far_b, middle] = [to_a, to_b, between].map(|it| self.at + it * far);
            [[a, far_a, middle], [a, middle, b], [b, middle, far_b]]
                .map(|[a, b, c]| Instance::triangle(a, b, c))
        })
    }
}
