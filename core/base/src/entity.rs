use core::fmt;

/// A handle to an entity. Once the entity is gone the handle finds nothing, even when its place
/// is used again. The default handle is [`Entity::NONE`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
// One word, since reading two halves back as a whole stalls the processor on every spawn.
pub struct Entity(#[doc(hidden)] pub u64);

impl Entity {
    /// The handle that never finds anything.
    pub const NONE: Self = Self::new(u32::MAX, 0);

    #[inline]
    #[doc(hidden)]
    pub const fn new(index: u32, generation: u32) -> Self {
        Self((index as u64) << 32 | generation as u64)
    }

    #[inline]
    #[doc(hidden)]
    pub const fn index(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    #[doc(hidden)]
    pub const fn generation(self) -> u32 {
        self.0 as u32
    }

    /// What commands call it in place of a name, such as `@3v1` in `set @3v1.health 5`.
    #[doc(hidden)]
    pub fn address(self) -> alloc::string::String {
        alloc::format!("@{}v{}", self.index(), self.generation())
    }

    #[doc(hidden)]
    pub fn from_address(text: &str) -> Option<Self> {
        let (index, generation) = text.strip_prefix('@')?.split_once('v')?;
        Some(Self::new(index.parse().ok()?, generation.parse().ok()?))
    }
}

impl Default for Entity {
    #[inline]
    fn default() -> Self {
        Self::NONE
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NONE => f.write_str("no entity"),
            _ => write!(f, "entity {}v{}", self.index(), self.generation()),
        }
    }
}
