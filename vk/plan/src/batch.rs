//! Draws as the planner collects them, and their translation into a [`Plan`].

use crate::backend::{Output, SAMPLED_SLOTS, TextureId, UNIFORM_BYTES};
use crate::blend::BlendMode;
use crate::pictures::vector;
use crate::plan::{Draw, Pass, Plan, UNIFORM_STRIDE};
use crate::programs::Program;
use crate::textures::{ATLAS, BLACK, CELLS, ENTITIES, ENTRIES, MATERIALS, PIECES};
use crate::uniforms::{ON_WHITE, Uniforms};
use miniflow_base::{Bounds, Color, Vec2};
use std::ops::Range;

/// The corner and the size of some pixels.
pub(crate) type PixelRect = [u32; 4];

/// What a batch sets beside its program and blending.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DrawState {
    pub uniforms: Uniforms,
    pub scissor: PixelRect,
    /// What pictures, the screen and the previous scene are sampled from.
    pub textures: [TextureId; SAMPLED_SLOTS],
}

impl DrawState {
    /// Draws to an area of a target, in pixels from the area's corner.
    pub fn new(uniforms: Uniforms, area: PixelRect, target: [u32; 2]) -> Self {
        let [x, y, width, height] = area;
        let bounds = Bounds::from_corner(vector([x, y]), vector([width, height]));
        let uniforms = uniforms.in_area(bounds, vector(target));
        Self { uniforms, scissor: area, textures: [ATLAS, BLACK, BLACK] }
    }

    /// Draws to all of a target.
    pub fn whole(uniforms: Uniforms, target: [u32; 2]) -> Self {
        Self::new(uniforms, [0, 0, target[0], target[1]], target)
    }

    pub fn with_scale(mut self, scale: f32) -> Self {
        self.uniforms.scale = scale;
        self
    }

    pub fn with_uniforms(self, uniforms: Uniforms) -> Self {
        Self { uniforms, ..self }
    }

    /// Takes pictures from a texture that is not the atlas.
    pub fn showing(self, texture: TextureId) -> Self {
        Self { textures: [texture, BLACK, BLACK], ..self }
    }

    /// The pixels of its target that show a box, which is in its units from its area's corner.
    pub fn pixels_of(&self, area: Bounds) -> PixelRect {
        let [x, y, width, height] = self.scissor;
        let pixel = |at: Vec2| {
            let at = (at * self.uniforms.scale).round();
            [(at.x as u32).min(width), (at.y as u32).min(height)]
        };
        let ([left, top], [right, bottom]) = (pixel(area.min), pixel(area.max));
        [x + left, y + top, right.saturating_sub(left), bottom.saturating_sub(top)]
    }
}

/// Instances that one draw call can take.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub program: Program,
    pub blend: BlendMode,
    pub state: DrawState,
    pub range: Range<u32>,
}

/// The batches of one frame, pass after pass.
#[derive(Default)]
pub(crate) struct Batches {
    pub all: Vec<Batch>,
    /// Their `draws` start at their first batch, and are empty.
    passes: Vec<Pass>,
}

impl Batches {
    pub fn clear(&mut self) {
        self.all.clear();
        self.passes.clear();
    }

    /// Sends the batches that follow to a target.
    pub fn begin_pass(
        &mut self,
        target: Option<(TextureId, u32)>,
        size: [u32; 2],
        clear: Option<Color>,
    ) {
        let clear = clear.map(|Color { r, g, b, a }| {
            let [r, g, b, a] = [r, g, b, a].map(|channel| f32::from(channel) / 255.0);
            [r * a, g * a, b * a, a]
        });
        self.passes.push(Pass { target, size, clear, draws: self.all.len()..self.all.len() });
    }

    /// The last batch of this pass.
    pub fn last(&mut self) -> Option<&mut Batch> {
        self.all[self.passes.last()?.draws.start..].last_mut()
    }

    /// Adds a batch, or lengthens the last if this one continues it.
    pub fn push(&mut self, batch: Batch) {
        match self.last() {
            Some(last)
                if (last.program, last.blend, last.range.end)
                    == (batch.program, batch.blend, batch.range.start)
                    && last.state == batch.state =>
            {
                last.range.end = batch.range.end;
            }
            _ => self.all.push(batch),
        }
    }

    pub fn write_plan(&self, output: Output, plan: &mut Plan) {
        plan.passes.clear();
        plan.draws.clear();
        plan.uniforms.clear();
        let ends = self.passes.iter().skip(1).map(|next| next.draws.start).chain([self.all.len()]);
        for (pass, end) in self.passes.iter().zip(ends) {
            let first = plan.draws.len();
            let is_mirrored = pass.target.is_none() && output.is_bottom_up;
            let is_translucent = pass.clear.is_none_or(|[.., alpha]| alpha < 1.0);
            for batch in &self.all[pass.draws.start..end] {
                let mut state = batch.state;
                if is_mirrored {
                    state.uniforms = state.uniforms.mirrored();
                    state.scissor[1] = pass.size[1] - state.scissor[1] - state.scissor[3];
                }
                add_draw(plan, batch, batch.blend, state);
                // A light map only darkens what is there.
                if is_translucent && batch.blend.needs_under() && state.textures[0] == ATLAS {
                    add_draw(plan, batch, BlendMode::Under, state);
                }
            }
            plan.passes.push(Pass { draws: first..plan.draws.len(), ..pass.clone() });
        }
    }
}

fn add_draw(plan: &mut Plan, batch: &Batch, blend: BlendMode, state: DrawState) {
    let uniforms = state.uniforms.with_flags(if blend == BlendMode::Darken { ON_WHITE } else { 0 });
    let block = bytemuck::bytes_of(&uniforms);
    // Rows of tiles and the entities between them take turns with two blocks.
    let recent = plan.draws.iter().rev().take(2).map(|draw| draw.uniform_offset);
    let known =
        recent.into_iter().find(|offset| plan.uniforms[*offset..][..UNIFORM_BYTES] == *block);
    let uniform_offset = known.unwrap_or(plan.uniforms.len());
    if known.is_none() {
        plan.uniforms.extend(block);
        plan.uniforms.resize(uniform_offset + UNIFORM_STRIDE, 0);
    }
    let [pictures, screen, previous] = state.textures;
    let items = if batch.program == Program::Entities { ENTITIES } else { CELLS };
    plan.draws.push(Draw {
        program: batch.program.id(),
        blend: blend.state(),
        scissor: state.scissor,
        textures: [pictures, screen, previous, ENTRIES, items, PIECES, MATERIALS],
        uniform_offset,
        index_count: batch.program.index_count(),
        instances: batch.range.clone(),
    });
}
