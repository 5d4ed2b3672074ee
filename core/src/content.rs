use crate::sprite::Sprites;
use crate::text::Fonts;
use alloc::sync::Arc;

/// What the simulation reads and never changes. It is loaded before the first tick, and is no
/// part of a snapshot.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Content {
    /// The sizes and animations of all sprites.
    pub sprites: Arc<Sprites>,
    /// The widths of all characters.
    pub fonts: Arc<Fonts>,
}
