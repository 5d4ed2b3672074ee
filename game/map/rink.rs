//! Ice that mirrors what stands on it.

use super::ice::{Block, FLOOR_Z};
use super::player::Player;
use crate::{Brush, Cx};
use miniflow_core::frame::Instance;
use miniflow_core::prelude::*;

const OPACITY: f32 = 0.3;
/// Pixels from the near edge at which a reflection is gone, so that it never lies on the wall, and
/// over how many it fades.
const MARGIN: f32 = 14.0;
const FADE: f32 = 10.0;

/// A rectangle of ice. Blocks slide within the one that they name.
#[derive(Clone, Default, Data)]
pub struct Rink {
    area: Bounds,
}

impl Class for Rink {
    fn create(&mut self, me: Me, cx: &mut Cx) {
        self.area = cx.object_bounds(me).unwrap_or_default();
    }

    fn draw(&self, _: Seen, brush: &mut Brush) {
        let world = brush.world;
        // Each with the pixels from its position to the middle of its reflection.
        let wren = world.all::<Player>().map(|(wren, _)| (wren, 11.0));
        let blocks = world.all::<Block>().map(|(block, _)| (block, 15.0));
        for (thing, drop) in wren.chain(blocks) {
            let (at, animation) = (thing.position(), world.animation(thing));
            let Some(sprite) = animation.sprite().filter(|_| self.area.contains(at)) else {
                continue;
            };
            let picture = brush.frame.sprites.picture(sprite, (animation.seconds() * 1e3) as u64);
            let opacity = OPACITY * ((self.area.max.y - at.y - MARGIN) / FADE).clamp(0.0, 1.0);
            let reflection = Instance::sprite(picture, Vec2::DOWN * drop).flipped(false, true);
            let motion = thing.velocity() * world.time().delta();
            let mut canvas = brush.frame.world(FLOOR_Z + 2).shifted(at).moving(motion);
            canvas.draw(reflection.with_tint(Color::WHITE.with_alpha(opacity)));
        }
    }
}
