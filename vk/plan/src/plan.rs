//! The result of planning: passes, and their draws.

use crate::backend::{ProgramId, TEXTURE_SLOTS, TextureId};
use crate::blend::BlendState;
use std::ops::Range;

/// The bytes from one uniform block to the next. No device asks for a larger alignment.
pub(crate) const UNIFORM_STRIDE: usize = 256;

/// All that a [`Backend`](crate::Backend) draws for one frame.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Plan {
    /// In order. The last is the only one that draws to the output.
    pub passes: Vec<Pass>,
    /// Those of all the passes.
    pub draws: Vec<Draw>,
    /// The content of the uniform buffer.
    pub uniforms: Vec<u8>,
    /// How many instances were written, from the start of the instance buffer.
    pub instance_count: usize,
}

/// The draws to one target. The viewport is all of the target, with -1 in clip space at its first row
/// and column. There is no depth, stencil or culling.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pass {
    /// A texture and its layer, or `None` for the output. None of the pass's draws binds it.
    pub target: Option<(TextureId, u32)>,
    /// The target's width and height.
    pub size: [u32; 2],
    /// What all of the target is cleared to first, if anything. The output always is.
    pub clear: Option<[f32; 4]>,
    /// Its part of [`Plan::draws`].
    pub draws: Range<usize>,
}

/// One instanced, indexed draw call. Neighbouring draws often share most of their state.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Draw {
    /// Its shaders.
    pub program: ProgramId,
    /// Its blending.
    pub blend: BlendState,
    /// The first column and row, the width and the height of the pixels that may change.
    pub scissor: [u32; 4],
    /// The texture in each slot.
    pub textures: [TextureId; TEXTURE_SLOTS],
    /// Where its [block](crate::UNIFORM_BYTES) starts in [`Plan::uniforms`]: a multiple of 256.
    pub uniform_offset: usize,
    /// How many [indices](crate::quad_indices) each instance is drawn with.
    pub index_count: u32,
    /// Its part of the instance buffer. No shader reads an instance's number, so an API without a
    /// first instance may offset the attributes instead.
    pub instances: Range<u32>,
}
