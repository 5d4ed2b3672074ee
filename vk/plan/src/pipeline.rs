//! What a draw's pipeline is made of: shaders, vertex input, indices and blending.

use crate::crowd::CrowdSprite;
use crate::tiles::{CHUNK, Strip};
use miniflow_frame::frame::Instance;

/// The source of every [`Program`]. Group 0 has the [tables](crate::Table) at bindings 0 to 3, an
/// array texture at 4 and its sampler at 5. The uniforms are its one `var<immediate>`. Its clip
/// space has y downward, as Vulkan's does.
pub const WGSL: &str = include_str!("quad.wgsl");

/// The content of the one index buffer, a triangle list. Each draw starts at its first index.
pub fn quad_indices() -> impl Iterator<Item = u16> {
    (0..CHUNK as u16).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner))
}

/// A pair of shaders.
// Among those for instances, and among those for strips, a later one draws all that an earlier one
// does, but more slowly. Batching relies on this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Program {
    /// Pictures in one piece.
    Sprites,
    /// Also glyphs, panels, triangles and filled rectangles.
    Mixed,
    /// Also curves, outlines, lights, tinted tiles, and pictures that are split or repeat.
    General,
    /// Many sprites that share a few looks. Each takes half the bytes of an instance.
    Crowd,
    /// Strips of a tile layer.
    Tiles,
    /// Also tiles that are split, tinted, or half way between pixels.
    GeneralTiles,
}

impl Program {
    /// The names of its vertex and its fragment entry point in [`WGSL`].
    pub const fn entry_points(self) -> [&'static str; 2] {
        match self {
            Self::Sprites => ["sprite_vertex", "plain_fragment"],
            Self::Mixed => ["mixed_vertex", "plain_fragment"],
            Self::General => ["general_vertex", "general_fragment"],
            Self::Crowd => ["crowd_vertex", "plain_fragment"],
            Self::Tiles => ["tile_vertex", "plain_fragment"],
            Self::GeneralTiles => ["general_tile_vertex", "general_fragment"],
        }
    }

    /// Whether its vertex buffer is [`Table::Strips`](crate::Table::Strips). Otherwise it is the
    /// [instance buffer](crate::Backend::instance_buffer).
    #[inline]
    pub const fn draws_strips(self) -> bool {
        matches!(self, Self::Tiles | Self::GeneralTiles)
    }

    /// How many [indices](quad_indices) each instance is drawn with.
    #[inline]
    pub const fn index_count(self) -> u32 {
        6 * if self.draws_strips() { CHUNK as u32 } else { 1 }
    }

    /// The bytes from one instance to the next. There is no input for each vertex.
    pub const fn stride(self) -> usize {
        match self {
            Self::Sprites | Self::Mixed | Self::General => size_of::<Instance>(),
            Self::Crowd => size_of::<CrowdSprite>(),
            Self::Tiles | Self::GeneralTiles => size_of::<Strip>(),
        }
    }

    /// The format and byte offset of each attribute of an instance, by location.
    pub const fn attributes(self) -> &'static [(VertexFormat, u32)] {
        use VertexFormat::*;
        match self {
            Self::Sprites | Self::Mixed | Self::General => {
                &[(Float32x4, 0), (Float32x2, 16), (Unorm8x4, 24), (Uint32x3, 28)]
            }
            Self::Crowd => &[(Float32x4, 0), (Uint32, 16)],
            Self::Tiles | Self::GeneralTiles => &[(Float32x4, 0), (Sint32x3, 16), (Unorm8x4, 28)],
        }
    }
}

/// The type of a vertex attribute, named as in WebGPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VertexFormat {
    /// Two `f32`.
    Float32x2,
    /// Four `f32`.
    Float32x4,
    /// Three `i32`.
    Sint32x3,
    /// One `u32`.
    Uint32,
    /// Three `u32`.
    Uint32x3,
    /// Four bytes, read as 0 to 1.
    Unorm8x4,
}

/// How a pipeline blends premultiplied colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlendMode {
    /// Covers the target. It also adds, where the shader gives no alpha.
    Over,
    /// Adds to the target.
    Add,
    /// Multiplies the target, and leaves its alpha as it is.
    Multiply,
    /// Shows only where the target is transparent, which completes multiplying there.
    Under,
}

impl BlendMode {
    /// The factors of the source and of the destination, for colour and alpha alike. The two
    /// products are added.
    pub const fn factors(self) -> [BlendFactor; 2] {
        use BlendFactor::*;
        match self {
            Self::Over => [One, OneMinusSrcAlpha],
            Self::Add => [One, One],
            Self::Multiply => [Dst, OneMinusSrcAlpha],
            Self::Under => [OneMinusDstAlpha, One],
        }
    }
}

/// A factor of fixed-function blending, named as in WebGPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlendFactor {
    /// 1.
    One,
    /// The destination's value.
    Dst,
    /// 1 less the source's alpha.
    OneMinusSrcAlpha,
    /// 1 less the destination's alpha.
    OneMinusDstAlpha,
}
