//! Lights in dungeons.

use crate::Brush;
use miniflow_core::prelude::*;

#[derive(Clone, Default, Data)]
pub struct Lamp {
    pub color: Color,
    /// In pixels.
    pub radius: f32,
}

impl Class for Lamp {
    fn draw(&self, me: Seen, brush: &mut Brush) {
        // Its place keeps each lamp out of step with the rest.
        let phase = brush.world.time().seconds() * 5.0 + me.position().x + me.position().y * 0.3;
        let flicker = 1.0 + 0.04 * math::sin(phase) + 0.02 * math::sin(phase * 2.7);
        brush.light(Vec2::ZERO, self.radius * flicker, self.color.with_alpha(0.8));
    }
}
