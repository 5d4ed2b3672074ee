//! Fixed-function blending, of premultiplied colours.

use miniflow_frame::frame::Blend;

/// How a draw's result meets its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlendState {
    /// For red, green and blue.
    pub color: BlendComponent,
    /// For alpha.
    pub alpha: BlendComponent,
}

/// One blend equation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlendComponent {
    /// Multiplies the shader's result.
    pub source: BlendFactor,
    /// Multiplies what the target holds.
    pub destination: BlendFactor,
    /// Combines the two.
    pub operation: BlendOperation,
}

/// A factor of a blend equation, named as in WebGPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendFactor {
    /// 0.
    Zero,
    /// 1.
    One,
    /// 1 less the source's value.
    OneMinusSrc,
    /// 1 less the source's alpha.
    OneMinusSrcAlpha,
    /// The destination's value.
    Dst,
    /// 1 less the destination's value.
    OneMinusDst,
    /// The destination's alpha.
    DstAlpha,
    /// 1 less the destination's alpha.
    OneMinusDstAlpha,
}

/// The operation of a blend equation, named as in WebGPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendOperation {
    /// The sum.
    Add,
    /// The destination less the source.
    ReverseSubtract,
    /// The lesser, without the factors.
    Min,
    /// The greater, without the factors.
    Max,
}

/// Each way of blending that a plan uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlendMode {
    /// It also adds, where the shader gives no alpha, so adding sprites need no draw of their own.
    Over,
    Add,
    Multiply,
    Screen,
    Darken,
    Lighten,
    Exclusion,
    Subtract,
    /// Shows only where the target is transparent.
    Under,
    Replace,
    /// Writes alpha alone, which in a light map says where the next light reaches.
    Mask,
    /// Adds colour where the mask is set.
    AddMasked,
}

impl BlendMode {
    pub fn of(blend: Blend) -> Self {
        match blend {
            Blend::Multiply => Self::Multiply,
            Blend::Screen => Self::Screen,
            Blend::Darken => Self::Darken,
            Blend::Lighten => Self::Lighten,
            Blend::Exclusion => Self::Exclusion,
            Blend::Subtract => Self::Subtract,
            _ => Self::Over,
        }
    }

    /// Whether it leaves a transparent target so. Drawing again, [under](Self::Under), completes it.
    pub fn needs_under(self) -> bool {
        matches!(self, Self::Multiply | Self::Darken)
    }

    pub fn state(self) -> BlendState {
        use BlendFactor::*;
        let sum = |source, destination| BlendComponent {
            source,
            destination,
            operation: BlendOperation::Add,
        };
        let plain = |operation| BlendComponent { operation, ..sum(One, One) };
        let (over, keep, replace) = (sum(One, OneMinusSrcAlpha), sum(Zero, One), sum(One, Zero));
        let both = |component| (component, component);
        let (color, alpha) = match self {
            Self::Over => both(over),
            Self::Add => both(sum(One, One)),
            Self::Multiply => both(sum(Dst, OneMinusSrcAlpha)),
            Self::Screen => (sum(One, OneMinusSrc), over),
            Self::Darken => (plain(BlendOperation::Min), keep),
            Self::Lighten => (plain(BlendOperation::Max), over),
            Self::Exclusion => (sum(OneMinusDst, OneMinusSrc), over),
            Self::Subtract => (plain(BlendOperation::ReverseSubtract), keep),
            Self::Under => both(sum(OneMinusDstAlpha, One)),
            Self::Replace => both(replace),
            Self::Mask => (keep, replace),
            Self::AddMasked => (sum(DstAlpha, One), keep),
        };
        BlendState { color, alpha }
    }
}
