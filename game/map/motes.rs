//! What drifts in the air of one part of a map: spores, spray, leaves or snow.

use crate::{Brush, Cx, Rpg};
use miniflow_core::frame::{Emitter, UNLIT_Z};
use miniflow_core::prelude::*;

/// Particles that begin anywhere in a rectangle.
#[derive(Clone, Default, Data)]
pub struct Motes {
    pub count: u32,
    pub color: Color,
    /// Without one, each is a dot.
    pub sprite: Name,
    /// Pixels a second.
    pub wind: Vec2,
    size: Vec2,
}

impl Class for Motes {
    fn create(&mut self, me: Me, cx: &mut Cx) {
        self.size = cx.object_bounds(me).map_or(Vec2::ZERO, Bounds::size);
    }

    fn draw(&self, me: Seen, brush: &mut Brush) {
        let speed = self.wind.length();
        let mut emitter = Emitter::BURST
            .count(self.count)
            .continuous(true)
            .life(4.0)
            .area(self.size)
            .direction(self.wind.angle())
            .spread(0.8)
            .speed([speed * 0.6, speed * 1.4])
            .gravity(Vec2::ZERO)
            .drag(0.0)
            .size([1.5, 1.0])
            .color([self.color, self.color.with_alpha(0.0)]);
        if !self.sprite.is_empty() {
            emitter = emitter.picture(brush.picture(&*self.sprite)).size([1.0, 0.8]);
        }
        // They have always been drifting. The wrap keeps an `f32` exact enough.
        let age = emitter.life + (brush.world.time().absolute() % 3600.0) as f32;
        brush.frame.world(UNLIT_Z + 1).particles(&emitter, me.position(), self.count, age);
    }

    fn check(&self, check: &mut Check<Rpg>) {
        if !self.sprite.is_empty() {
            check.sprite(&self.sprite);
        }
    }
}
