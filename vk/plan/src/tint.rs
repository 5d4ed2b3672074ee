//! The colours that layers and tiles are multiplied by.

use miniflow_base::Color;
use miniflow_level::level::Layer;

/// Whether a colour changes more than opacity.
pub(crate) fn is_colored(color: Color) -> bool {
    color.with_alpha(1.0) != Color::WHITE
}

pub(crate) fn layer_tint(layer: &Layer) -> Color {
    layer.tint.with_alpha(f32::from(layer.tint.a) / 255.0 * layer.opacity)
}
