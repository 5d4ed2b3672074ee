//! What the planner needs of a graphics API.

use crate::crowd::{CrowdLook, MAX_CROWD_LOOKS};
use crate::packer::AtlasRect;
use miniflow_base::Error;
use miniflow_frame::frame::Instance;
use std::time::Duration;

/// The memory that draws read, and a clock. A [`Planner`](crate::Planner) must get the same backend
/// in each call; after a lost context, start again with a new one of each.
///
/// An error ends the planner's call, and is returned from it.
pub trait Backend {
    /// The time since any fixed moment. It decides only which images are freed first.
    fn now(&self) -> Duration;

    /// Room for at least `count` instances at the start of the instance buffer. It is written and
    /// never read, so it may be uncached memory of the GPU. It need not keep its content.
    fn instance_buffer(&mut self, count: usize) -> Result<&mut [Instance], Error>;

    /// Makes a table hold `bytes`. Those before `changed_from` are as in the last call.
    fn write_table(&mut self, table: Table, bytes: &[u8], changed_from: usize)
    -> Result<(), Error>;

    /// Makes sure that the [light map](crate::Plan::light_pass) exists.
    fn reserve_light_map(&mut self) -> Result<(), Error>;

    /// Resizes the atlas if need be, and copies texels to it.
    fn write_atlas(&mut self, update: &AtlasUpdate) -> Result<(), Error>;

    /// The bytes that the buffers and the light map take. The atlas gets the rest of the budget.
    fn buffer_bytes(&self) -> u64;
}

/// A buffer that the planner fills. The [WGSL](crate::WGSL) has the layout of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Table {
    /// `entries`, at binding 0: each picture's shape and its place in the atlas.
    Entries,
    /// `cells`, at binding 1: the picture of each cell of the tile layers near the view.
    Cells,
    /// `pieces`, at binding 2: where the parts of images that are larger than a page lie.
    Pieces,
    /// `looks`, at binding 3: a uniform buffer of [`LOOKS_BYTES`](Self::LOOKS_BYTES), of which
    /// only the start is written.
    Looks,
    /// The vertex buffer of the programs that [draw strips](crate::Program::draws_strips).
    Strips,
}

impl Table {
    /// The size of [`Looks`](Self::Looks). It is within the 16 KiB that every device offers.
    pub const LOOKS_BYTES: usize = size_of::<[CrowdLook; MAX_CROWD_LOOKS]>();
}

/// A change to the atlas, which is an array texture of premultiplied RGBA8 UNORM.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AtlasUpdate<'a> {
    /// A layer's side in texels. It never changes.
    pub side: u32,
    /// How many layers it must have now. Those that remain keep their texels.
    pub pages: u32,
    /// Rectangles that do not overlap, each with where its tightly packed rows start in `texels`.
    pub rects: &'a [(AtlasRect, usize)],
    /// The texels of all the rectangles.
    pub texels: &'a [u8],
}
