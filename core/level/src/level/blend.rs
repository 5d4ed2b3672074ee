use miniflow_base::Data;

/// How an instance's colour meets what is already drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, by its opacity.
    #[default]
    Normal,
    /// Brightens it: fire, sparks.
    Add,
    /// Darkens it: shadows, stains.
    Multiply,
}
