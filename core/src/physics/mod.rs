//! Motion and collision.

use crate::table::{Lazy, columns};

/// How the entities of a class move and collide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    mass: f32,
}

impl Body {
    /// A body that moves and hits nothing.
    pub const POINT: Self = Self { mass: 1.0 };
}

columns! {
    /// How entities move and collide.
    pub(crate) struct BodyColumns {
        pub(crate) mass: Lazy<f32>,
    }
}

impl BodyColumns {
    pub(crate) fn new(_table: usize, body: &Body) -> Self {
        Self { mass: Lazy::new(body.mass) }
    }
}
