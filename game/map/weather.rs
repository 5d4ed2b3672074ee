//! Falling leaves and snow.

use crate::progress::places::{self, SNOWING};
use crate::{Brush, Cx, World};
use miniflow_core::frame::{Emitter, UNLIT_Z};
use miniflow_core::prelude::*;

/// The village in snow is at dusk, so that its lamps and fires show.
const DUSK: Color = Color::hex(0xc4caf0);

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
        // With the square pixels that each particle has to itself, its fastest turn, and its depth.
        // Snow is unlit, to show against the dusk.
        let (sprite, area_each, spin, z) = match self {
            Self::Clear => return,
            Self::Leaves => ("weather:leaf", 4500.0, 2.0, UNLIT_Z + 1),
            Self::Snow => ("weather:snow", 520.0, 0.0, UNLIT_Z),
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
            .size([1.0, 0.6])
            .color([Color::WHITE, Color::WHITE.with_alpha(0.4)])
            .picture(brush.picture(sprite));
        // It has always been falling. The wrap keeps an `f32` exact enough.
        let age = emitter.life + (brush.world.time().absolute() % 3600.0) as f32;
        brush.frame.world(z).particles(&emitter, area.center(), 1, age);
    }
}

pub fn draw_on_map(brush: &mut Brush) {
    let world = brush.world;
    let place = world.catalog().places.get(world.scene_name());
    if let Some(level) = world.level().filter(|_| place.is_some_and(|it| it.outdoors)) {
        let weather = if is_snowbound(world) { Weather::Snow } else { Weather::Leaves };
        weather.draw(level.bounds(), brush);
    }
}

/// Whether snow lies and falls on this map.
pub fn is_snowbound(world: &World) -> bool {
    let place = world.catalog().places.get(world.scene_name());
    world.globals().is_on(SNOWING) && place.is_some_and(|it| it.outdoors)
}

pub fn set_light(cx: &mut Cx) {
    if cx.globals.is_on(SNOWING) && places::current(cx).is_some_and(|it| it.outdoors) {
        cx.set_ambient(DUSK);
    }
}
