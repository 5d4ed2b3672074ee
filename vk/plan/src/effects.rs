//! Screen effects: a chain of passes, each of which shades the picture that the last one drew.

use crate::backend::{Output, TextureId};
use crate::batch::{DrawState, PixelRect};
use crate::batcher::Batcher;
use crate::blend::BlendMode;
use crate::programs::{Program, built_in_name};
use crate::textures::{ATLAS, BLACK, Purpose, Textures};
use crate::uniforms::{SCREEN, Uniforms};
use miniflow_base::{Bounds, Color, Vec2};
use miniflow_frame::frame::{Frame, Instance, Letterbox, ScreenEffect};

/// The most texels across the picture of a glow. It is blurred, and each texel takes many samples.
const BLOOM_WIDTH: u32 = 320;

/// A target that shows the virtual screen.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    texture: Option<TextureId>,
    pub size: [u32; 2],
    /// Draws on the virtual screen.
    pub screen: DrawState,
}

impl Surface {
    fn new(
        texture: Option<TextureId>,
        size: [u32; 2],
        area: PixelRect,
        uniforms: Uniforms,
    ) -> Self {
        Self { texture, size, screen: DrawState::new(uniforms, area, size) }
    }

    /// Begins a pass that clears the virtual screen to a colour, and the bars around it to black.
    pub fn begin(&self, color: Color, batcher: &mut Batcher) {
        batcher.batches.begin_pass(
            self.texture.map(|texture| (texture, 0)),
            self.size,
            Some(color),
        );
        let ([x, y, width, height], [right, bottom]) = (self.screen.scissor, self.size);
        let bars = [
            [0, 0, right, y],
            [0, y + height, right, bottom - y - height],
            [0, y, x, height],
            [x + width, y, right - x - width, height],
        ];
        for bar in bars.into_iter().filter(|bar| color != Color::BLACK && !bar[2..].contains(&0)) {
            batcher.fill(
                Color::BLACK,
                BlendMode::Replace,
                DrawState::new(self.screen.uniforms, bar, self.size),
            );
        }
    }

    /// The state in which a quad of the virtual screen's size covers it exactly.
    fn covered(&self, frame: &Frame) -> DrawState {
        self.screen.with_uniforms(self.screen.uniforms.covered_by(frame.screen.size()))
    }
}

/// The surfaces of a frame's effects, and what wipes keep from frame to frame.
#[derive(Default)]
pub(crate) struct EffectChain {
    /// What each effect reads, and then the output.
    pub surfaces: Vec<Surface>,
    bloom: Option<Surface>,
    previous_scene: TextureId,
    scene_number: u64,
    /// Which [`Purpose::Scene`] this scene is drawn to, and which of the two hold a picture.
    current: usize,
    holds_picture: [bool; 2],
    keeps_scene: bool,
}

fn is_bloom(frame: &Frame, effect: &ScreenEffect) -> bool {
    built_in_name(frame.materials.shader(effect.material)) == Some("bloom")
}

fn reads_previous_scene(frame: &Frame, effect: &ScreenEffect) -> bool {
    let shader = frame.materials.shader(effect.material);
    built_in_name(shader) == Some("wipe")
        || frame.shaders.own(shader).is_some_and(|it| it.reads_previous_scene)
}

impl EffectChain {
    /// No fewer than the instances that the surfaces and the effects take.
    pub fn max_instances(frame: &Frame) -> usize {
        4 + 3 * frame.effects.len()
    }

    /// Chooses the surfaces of a frame.
    pub fn prepare(
        &mut self,
        frame: &Frame,
        mut uniforms: Uniforms,
        output: Output,
        textures: &mut Textures,
    ) {
        let Letterbox { corner: [x, y], size, scale } = frame.screen.letterbox(output.size);
        uniforms.scale = scale;
        let keeper = frame.effects.iter().position(|effect| reads_previous_scene(frame, effect));
        self.keeps_scene = keeper.is_some();
        if !self.keeps_scene {
            self.holds_picture = [false; 2];
        }
        if std::mem::replace(&mut self.scene_number, frame.scene_number) != frame.scene_number
            && self.holds_picture[self.current]
        {
            self.current ^= 1;
            self.holds_picture[self.current] = false;
        }
        let previous = Some(self.current ^ 1).filter(|other| self.holds_picture[*other]);
        self.previous_scene =
            previous.and_then(|it| textures.keep(Purpose::Scene(it))).unwrap_or(BLACK);

        let mut surface = |purpose, size: [u32; 2]| {
            let texture = textures.target(purpose, size, true);
            Surface::new(Some(texture), size, [0, 0, size[0], size[1]], uniforms)
        };
        self.surfaces.clear();
        for index in 0..frame.effects.len() {
            let purpose = if keeper == Some(index) {
                Purpose::Scene(self.current)
            } else {
                Purpose::Effect(index % 2)
            };
            self.surfaces.push(surface(purpose, size));
        }
        self.surfaces.push(Surface::new(
            None,
            output.size.map(|side| side.max(1)),
            [x, y, size[0], size[1]],
            uniforms,
        ));
        let small = size.map(|side| side.div_ceil(size[0].div_ceil(BLOOM_WIDTH)));
        self.bloom = frame
            .effects
            .iter()
            .any(|it| is_bloom(frame, it))
            .then(|| surface(Purpose::Bloom, small));
    }

    /// Draws the effect of this number, to the next surface. `blank` is what that is cleared to.
    pub fn draw(&self, index: usize, blank: Color, batcher: &mut Batcher) {
        let (frame, target) = (batcher.frame, &self.surfaces[index + 1]);
        let (effect, source) =
            (&frame.effects[index], self.surfaces[index].texture.unwrap_or(BLACK));
        let shade = |surface: &Surface, batcher: &mut Batcher| {
            let mut state = surface.covered(frame);
            state.uniforms = state.uniforms.with_flags(SCREEN);
            state.textures = [ATLAS, source, self.previous_scene];
            let size = frame.screen.size();
            let cover = Instance::rect(size * 0.5, size).with_material(effect.material);
            let program = Program::Material(batcher.pictures.mark_material(frame, effect.material));
            surface.begin(blank, batcher);
            batcher.append(cover, program, BlendMode::Over, state, false);
        };
        let Some(bloom) = self.bloom.as_ref().filter(|_| is_bloom(frame, effect)) else {
            return shade(target, batcher);
        };
        shade(bloom, batcher);
        target.begin(blank, batcher);
        let (whole, state) = (Bounds::new(Vec2::ZERO, frame.screen.size()), target.covered(frame));
        batcher.texture(whole, BlendMode::Replace, state.showing(source));
        batcher.texture(whole, BlendMode::Add, state.showing(bloom.texture.unwrap_or(BLACK)));
    }

    /// Notes that the plan was drawn.
    pub fn mark_drawn(&mut self) {
        self.holds_picture[self.current] = self.keeps_scene;
    }
}
