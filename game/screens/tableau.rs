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
}

impl Class for Tableau {
    const LOOK: Look = Look::NONE.z(200);

    fn think(&mut self, me: Me, cx: &mut Cx) {
        let goal = cx.camera.center() + Vec2::UP * if cx.is_talking() { RISE } else { 0.0 };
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
    let me = cx.spawn(Tableau { weather }, cx.camera.center());
    cx.show(me, (picture, "idle"));
}
