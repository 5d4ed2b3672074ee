//! What the planner needs of a graphics API.

use crate::packer::TextureRect;
use crate::plan::Plan;
use miniflow_base::Error;
use std::time::Duration;

/// How many textures each draw binds.
pub const TEXTURE_SLOTS: usize = 7;
/// The first so many slots hold [`Format::Rgba8`], which is filtered. The rest hold tables.
pub const SAMPLED_SLOTS: usize = 3;
/// The size of the one uniform block.
pub const UNIFORM_BYTES: usize = 96;

/// One instance: three attributes of four `u32` each, at locations 0 to 2. They advance with each
/// instance, and there is no input for each vertex.
pub type InstanceData = [[u32; 4]; 3];

/// The content of the one index buffer, a triangle list. Each draw starts at its first index.
pub fn quad_indices() -> impl Iterator<Item = u16> {
    let quads = 0..crate::tiles::CHUNK as u16;
    quads.flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner))
}

/// A graphics API. It makes textures and programs, and draws; it knows no feature of the engine.
///
/// Calls take effect in their order. A [`Planner`](crate::Planner) must get the same backend in each
/// call; after a lost context, start again with a new one of each. An error ends the planner's call,
/// and is returned from it.
pub trait Backend {
    /// What [`create_program`](Self::create_program) takes. The other language is not linked.
    const LANGUAGE: Language;

    /// The time since any fixed moment. It decides only which images are freed first.
    fn now(&self) -> Duration;

    /// Makes a program from a vertex and a fragment shader, in place of any of that id.
    fn create_program(
        &mut self,
        id: ProgramId,
        vertex: &[u8],
        fragment: &[u8],
    ) -> Result<(), Error>;

    /// Makes a texture, in place of any of that id. Its first `kept_layers` layers get the texels of
    /// the one that it replaces, which then has the same size and is [`Format::Rgba8`]. The rest may
    /// hold anything.
    fn create_texture(
        &mut self,
        id: TextureId,
        info: TextureInfo,
        kept_layers: u32,
    ) -> Result<(), Error>;

    /// Copies rectangles that do not overlap to a texture. Each comes with the place in `texels`
    /// where its tightly packed rows start.
    fn write_texture(
        &mut self,
        id: TextureId,
        rects: &[(TextureRect, usize)],
        texels: &[u8],
    ) -> Result<(), Error>;

    /// Frees a texture.
    fn delete_texture(&mut self, id: TextureId) -> Result<(), Error>;

    /// The instance buffer, with room for `capacity` instances, which seldom changes. It is written
    /// and never read, so it may be uncached memory of the GPU. It need not keep its content from
    /// one of these calls to the next.
    fn instance_buffer(&mut self, capacity: usize) -> Result<&mut [InstanceData], Error>;

    /// Draws the passes of a plan, in order.
    fn draw(&mut self, plan: &Plan) -> Result<(), Error>;
}

/// A shading language. In both, each shader's entry point is `main`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// SPIR-V 1.0, little-endian. In set 0, slot n is a sampled image at binding n, the uniform
    /// block is at binding 7, and the sampler of each of the [`SAMPLED_SLOTS`] at n + 8.
    SpirV,
    /// GLSL ES 3.00, as UTF-8. Slot n is the sampler uniform `slotN`, in the programs that use it.
    /// Each stage has at most one uniform block, which can keep the binding 0 that it starts with.
    Glsl,
}

/// Names a texture. The numbers are small, so that they can index a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TextureId(pub usize);

/// Names a program. The numbers are small, so that they can index a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProgramId(pub usize);

/// A two-dimensional array texture with no mipmaps, which clamps to its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureInfo {
    /// Width and height.
    pub size: [u32; 2],
    /// At least 1.
    pub layers: u32,
    /// What a texel is.
    pub format: Format,
    /// Whether it is filtered linearly. Otherwise it gives the nearest texel.
    pub is_linear: bool,
}

impl TextureInfo {
    /// The bytes of its texels.
    pub fn bytes(&self) -> u64 {
        let [width, height] = self.size.map(u64::from);
        width * height * u64::from(self.layers) * self.format.texel_bytes() as u64
    }
}

/// The type of a texel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Four bytes, read as 0 to 1 and not sRGB. It can be drawn to.
    Rgba8,
    /// Four `u32`: a table.
    Rgba32Uint,
}

impl Format {
    /// The size of a texel.
    pub const fn texel_bytes(self) -> usize {
        match self {
            Self::Rgba8 => 4,
            Self::Rgba32Uint => 16,
        }
    }
}

/// What a device allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The longest side of a texture that can be drawn to. It must be at least 2048.
    pub texture_side: u32,
    /// The most layers of a texture.
    pub texture_layers: u32,
}

/// The window or image that a frame is for. It is UNORM: colours are blended in gamma space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Output {
    /// In real pixels.
    pub size: [u32; 2],
    /// A window must be opaque, or a compositor may show the desktop through it. The background
    /// then lies on black.
    pub is_opaque: bool,
    /// Whether its first row is shown at the bottom, as in OpenGL. The plan then mirrors what it
    /// draws there, scissors included, so the backend never flips anything.
    pub is_bottom_up: bool,
}
