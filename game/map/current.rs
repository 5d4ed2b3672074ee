//! What a river carries.

use super::ice::FLOOR_Z;
use crate::{Brush, Cx};
use miniflow_core::frame::Instance;
use miniflow_core::prelude::*;

/// Pixels a second, at the bank and in the middle.
const SPEED: (f32, f32) = (10.0, 22.0);
/// Square pixels of water for each ripple, and ripples for each leaf.
const RIPPLE_AREA: f32 = 260.0;
const RIPPLES_PER_LEAF: u32 = 4;
/// Pixels at each end over which things come up and go under.
const FADE_LENGTH: f32 = 12.0;
const RIPPLE_COLOR: Color = Color::hex(0x76c0d4);
/// Multiples of these irrational numbers spread evenly over the width and the length.
const SCATTER: Vec2 = Vec2::new(0.618_034, 0.754_878);

/// A rectangle of water down which ripples and leaves drift.
#[derive(Clone, Default, Data)]
pub struct Current {
    size: Vec2,
}

impl Class for Current {
    fn create(&mut self, me: Me, cx: &mut Cx) {
        self.size = cx.object_bounds(me).map_or(Vec2::ZERO, Bounds::size);
    }

    fn draw(&self, me: Seen, brush: &mut Brush) {
        let (seconds, leaf) = (brush.world.time().seconds(), brush.picture("weather:leaf"));
        let (corner, length) = (me.position() - self.size / 2.0, self.size.y);
        let mut water = brush.frame.world(FLOOR_Z);
        for index in 0..(self.size.x * length / RIPPLE_AREA) as u32 {
            let start = SCATTER * index as f32 - (SCATTER * index as f32).floor();
            let speed = SPEED.1 - (SPEED.1 - SPEED.0) * (start.x * 2.0 - 1.0).abs();
            let y = (start.y * length + seconds * speed) % length;
            let sway = 2.0 * math::sin(y / 14.0 + index as f32);
            let at = corner + Vec2::new(start.x * self.size.x + sway, y);
            let alpha = (y.min(length - y) / FADE_LENGTH).min(1.0);
            if index.is_multiple_of(RIPPLES_PER_LEAF) {
                water.draw(Instance::sprite(leaf, at).with_tint(Color::WHITE.with_alpha(alpha)));
            } else {
                let ripple = Bounds::from_corner(at, Vec2::new(1.0, 3.0));
                water.rect(ripple, RIPPLE_COLOR.with_alpha(alpha * 0.7));
            }
        }
    }
}
