use core::fmt;

/// A handle to an entity. Once the entity is gone the handle finds nothing, even when its place
/// is used again. The default handle is [`Entity::NONE`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

impl Entity {
    /// The handle that never finds anything.
    pub const NONE: Self = Self { index: u32::MAX, generation: 0 };
}

impl Default for Entity {
    fn default() -> Self {
        Self::NONE
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NONE => f.write_str("no entity"),
            Self { index, generation } => write!(f, "entity {index}v{generation}"),
        }
    }
}
