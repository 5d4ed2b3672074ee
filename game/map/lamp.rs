//! Lights in dungeons.

use crate::Brush;
use miniflow_core::frame::{Blend, Instance, UNLIT_Z};
use miniflow_core::prelude::*;

#[derive(Clone, Default, Data)]
pub struct Lamp {
    pub color: Color,
    /// In pixels.
    pub radius: f32,
    /// Pixels up to its flame, if it has one. A torch's lamp lies on the floor beneath it, since
    /// the wall would shade it, and the flame gets a halo that nothing shades.
    pub flame: f32,
}

impl Class for Lamp {
    fn draw(&self, me: Seen, brush: &mut Brush) {
        // Its place keeps each lamp out of step with the rest.
        let phase = brush.world.time().seconds() * 5.0 + me.position().x + me.position().y * 0.3;
        let flicker = math::sin(phase) + 0.5 * math::sin(phase * 2.7);
        brush.light(Vec2::ZERO, self.radius + 2.5 * flicker, self.color.with_alpha(0.8));
        if self.flame > 0.0 {
            let mut canvas = brush.at_z(UNLIT_Z + 2);
            for (width, opacity) in [(8.0, 0.3), (18.0, 0.1), (30.0, 0.06), (44.0, 0.04)] {
                let size = Vec2::new(1.0, 1.0) * (width + flicker);
                let halo = Instance::ellipse(Vec2::UP * self.flame, size).with_blend(Blend::Add);
                canvas.draw(halo.with_tint(self.color.with_alpha(opacity)));
            }
        }
    }
}
