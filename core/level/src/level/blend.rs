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
    /// Brightens it, less the brighter it is: fog, glows.
    Screen,
    /// Keeps the darker of each channel.
    Darken,
    /// Keeps the lighter of each channel.
    Lighten,
    /// Inverts it where the instance is white, and leaves it where that is black.
    Exclusion,
    /// Takes its colour away.
    Subtract,
}
