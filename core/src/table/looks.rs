use super::{Lazy, columns};
use crate::Vec2;

columns! {
    /// How entities are drawn.
    pub(crate) struct LookColumns {
        pub(crate) rotation: Lazy<f32>,
        pub(crate) scale: Lazy<Vec2>,
        /// Where the last tick left the entity, when the game blends. `None` after a teleport.
        pub(crate) previous: Lazy<Option<Vec2>>,
    }
}

impl Default for LookColumns {
    fn default() -> Self {
        Self { rotation: Lazy::new(0.0), scale: Lazy::new(Vec2::ONE), previous: Lazy::new(None) }
    }
}
