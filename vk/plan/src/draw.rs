//! The result of planning: passes, and their draws.

use crate::pipeline::{BlendMode, Program};
use crate::uniforms::Uniforms;
use miniflow_base::Color;
use miniflow_frame::frame::Instance;
use std::{iter, ops::Range};

/// The light map is this many texels a side, whatever the window: soft light has no fine detail.
pub const LIGHT_MAP_SIDE: u32 = 256;
pub(crate) const LIGHT_MAP_AREA: [u32; 4] = [0, 0, LIGHT_MAP_SIDE, LIGHT_MAP_SIDE];

/// The draws of one frame.
#[derive(Debug, Default)]
pub struct Plan {
    pub(crate) draws: Vec<Draw>,
    /// If the frame is lit: its ambient colour, and how many of the draws go to the light map.
    pub(crate) lighting: Option<(Color, usize)>,
    pub(crate) background: Color,
    /// The corner and size of the letterbox.
    pub(crate) viewport: [u32; 4],
    pub(crate) instances: usize,
    /// The entities' looks, if they are drawn as a crowd.
    pub(crate) crowd: Vec<Instance>,
}

impl Plan {
    /// What to draw first if the frame is lit. Its target is the light map, an RGBA texture of
    /// one layer and [`LIGHT_MAP_SIDE`] texels a side.
    pub fn light_pass(&self) -> Option<Pass<'_>> {
        let (ambient, count) = self.lighting?;
        let clear = ambient.with_alpha(1.0);
        Some(Pass { viewport: LIGHT_MAP_AREA, clear, draws: &self.draws[..count] })
    }

    /// What to draw to the window or the image. A window must be `opaque`, or a compositor may
    /// show the desktop through it; the background then lies on black.
    pub fn main_pass(&self, opaque: bool) -> Pass<'_> {
        let mut clear = self.background;
        if opaque {
            clear = Color::BLACK.lerp(clear.with_alpha(1.0), f32::from(clear.a) / 255.0);
        }
        let first = self.lighting.map_or(0, |(_, count)| count);
        Pass { viewport: self.viewport, clear, draws: &self.draws[first..] }
    }
}

/// The draws to one target, which is UNORM: colours are blended in gamma space.
#[derive(Clone, Copy, Debug)]
pub struct Pass<'a> {
    /// The top left corner and the size, in pixels. The rest of the target is opaque black.
    pub viewport: [u32; 4],
    /// What the viewport is cleared to. It is not premultiplied yet.
    pub clear: Color,
    draws: &'a [Draw],
}

impl Pass<'_> {
    /// The draws, in order.
    #[inline]
    pub fn draws(&self) -> impl Iterator<Item = Draw> {
        let is_translucent = self.clear.a < u8::MAX;
        self.draws.iter().flat_map(move |draw| {
            let needs_under =
                is_translucent && draw.blend == BlendMode::Multiply && !draw.state.light_map;
            let under = needs_under.then(|| Draw { blend: BlendMode::Under, ..draw.clone() });
            iter::once(draw.clone()).chain(under)
        })
    }
}

/// One instanced, indexed draw call.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Draw {
    /// Its shaders and vertex input.
    pub program: Program,
    /// Its blending.
    pub blend: BlendMode,
    /// Its uniforms, scissor and texture.
    pub state: DrawState,
    /// Its instances, in units of the program's [stride](Program::stride).
    pub range: Range<u32>,
}

/// What a draw sets beside its pipeline. Neighbouring draws often have the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawState {
    pub(crate) uniforms: Uniforms,
    /// The top left corner and the size of the pixels that may change.
    pub scissor: [u32; 4],
    /// Whether its texture is the light map, with linear filtering. Otherwise it is the atlas, with
    /// nearest filtering. Both clamp to the edge.
    pub light_map: bool,
}

impl DrawState {
    /// The length of [`uniform_bytes`](Self::uniform_bytes).
    pub const UNIFORM_BYTES: usize = size_of::<Uniforms>();

    /// The value of the shader's `uniforms`.
    #[inline]
    pub fn uniform_bytes(&self) -> &[u8] {
        bytemuck::bytes_of(&self.uniforms)
    }
}
