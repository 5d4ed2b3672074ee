//! A picture that fills the screen, with weather.

use super::hud;
use crate::map::weather::Weather;
use crate::ui::theme::palette;
use crate::{Brush, Cx};
use miniflow_core::prelude::*;

/// Pixels by which a picture rises while a talk is open, so that the box hides nobody in it.
const RISE: f32 = 52.0;
/// Pixels a second.
const RISE_SPEED: f32 = 110.0;

#[derive(Clone, Default, Data)]
pub struct Tableau {
    weather: Weather,
    /// Pixels below the middle of the screen.
    drop: f32,
}

impl Class for Tableau {
    const LOOK: Look = Look::NONE.z(200);

    fn think(&mut self, me: Me, cx: &mut Cx) {
        let rise = if cx.is_talking() { RISE } else { 0.0 };
        let goal = cx.camera.center() + Vec2::DOWN * (self.drop - rise);
        me.set_position(me.position().move_toward(goal, RISE_SPEED * cx.time.delta()));
    }

    fn draw(&self, _: Seen, brush: &mut Brush) {
        self.weather.draw(brush.world.camera().visible(), brush);
    }
}

/// Begins a scene with one of the sprites in `pictures/`.
pub fn enter_scene(cx: &mut Cx, picture: &str, weather: Weather) {
    hud::begin_scene(cx);
    cx.set_background(palette::INK);
    // Its mirror image fills the strip that it leaves beside the box when it rises.
    for (weather, drop) in [(weather, 0.0), (Weather::Clear, cx.camera.visible().size().y)] {
        let me = cx.spawn(Tableau { weather, drop }, cx.camera.center() + Vec2::DOWN * drop);
        me.set_flip(false, drop > 0.0);
        cx.show(me, (picture, "idle"));
    }
}
