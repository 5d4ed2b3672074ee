//! What the reader refuses, so that a small file cannot cost much time or memory.

/// Cells in all layers of a map together: eight layers of 4096 × 4096, which take 512 MiB.
/// Compressed data is never unpacked beyond the cells that its layer declares.
pub const CELLS: u64 = 1 << 27;

/// How far from zero a column or row may be. Sums of positions and sizes then fit an `i32`.
pub const CELL_POSITION: i32 = 1 << 30;

/// Tiles in all tilesets of a map together. Each takes about 120 bytes.
pub const TILES: u64 = 1 << 20;

/// Pixels along a side of an image or a cell. Any pixel of an image is then exact in an `f32`.
pub const IMAGE_SIDE: u32 = 1 << 16;

/// Groups in groups, classes or lists in properties, and templates of templates.
/// The reader recurses, so this bounds its stack.
pub const NESTING: usize = 32;

/// Bytes of objects and properties, with each inherited copy counted in full, and of the tileset,
/// template and project files.
pub const OBJECT_BYTES: u64 = 1 << 28;

/// How far from zero a position, size or angle may be. Products of three stay finite in an `f32`.
pub const NUMBER: f64 = 1e12;
