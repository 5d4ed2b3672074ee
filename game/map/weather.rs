//! Falling leaves and snow.

use crate::Brush;
use miniflow_core::frame::{Emitter, UNLIT_Z};
use miniflow_core::prelude::*;

#[derive(Clone, Copy, Default, PartialEq, Data)]
pub enum Weather {
    #[default]
    Clear,
    Leaves,
    Snow,
}

impl Weather {
    /// Fills a part of the world. Particles have no state, so it is the same however it is reached.
    pub fn draw(self, area: Bounds, brush: &mut Brush) {
        // With the square pixels that each particle has to itself, and its fastest turn.
        let (sprite, area_each, spin) = match self {
            Self::Clear => return,
            Self::Leaves => ("weather:leaf", 4500.0, 2.0),
            Self::Snow => ("weather:snow", 800.0, 0.0),
        };
        let area = area.grow(48.0);
        let emitter = Emitter::BURST
            .count((area.size().x * area.size().y / area_each) as u32)
            .continuous(true)
            .life(7.0)
            .area(area.size())
            .direction(1.9)
            .spread(0.7)
            .speed([12.0, 24.0])
            .gravity(Vec2::ZERO)
            .drag(0.0)
            .spin(spin)
            .size([1.0, 0.8])
            .color([Color::WHITE, Color::WHITE.with_alpha(0.2)])
            .picture(brush.picture(sprite));
        // It has always been falling. The wrap keeps an `f32` exact enough.
        let age = emitter.life + (brush.world.time().absolute() % 3600.0) as f32;
        brush.frame.world(UNLIT_Z + 1).particles(&emitter, area.center(), 1, age);
    }
}

pub fn draw_on_map(brush: &mut Brush) {
    let world = brush.world;
    let place = world.catalog().places.get(world.scene_name());
    if let Some(level) = world.level().filter(|_| place.is_some_and(|it| it.outdoors)) {
        Weather::Leaves.draw(level.bounds(), brush);
    }
}
