//! Levers, which the conditions of gates read.

use crate::ui::theme::{CAPTION, outlined};
use crate::{Brush, Cx};
use miniflow_core::frame::UNLIT_Z;
use miniflow_core::prelude::*;

#[derive(Clone, Default, Data)]
pub struct Lever {
    /// The key of what is written under it, which has `{on}`.
    pub label: Name,
    pub on: bool,
}

impl Class for Lever {
    const BODY: Body = Body::rect(12.0, 14.0).fixed();
    const SAVED: bool = true;

    fn create(&mut self, me: Me, cx: &mut Cx) {
        cx.walls().add(Wall::rect(me.bounds()));
        self.show(me, cx);
    }

    fn interact(&mut self, me: Me, _: Me, cx: &mut Cx) {
        self.on = !self.on;
        self.show(me, cx);
        cx.play("lever");
    }

    fn draw(&self, _: Seen, brush: &mut Brush) {
        let label = brush.world.text(&self.label).with("on", self.on);
        outlined(&mut brush.at_z(UNLIT_Z), label, Vec2::DOWN * 15.0, CAPTION);
    }
}

impl Lever {
    fn show(&self, me: Me, cx: &mut Cx) {
        cx.show(me, ("things/lever", if self.on { "on" } else { "off" }));
    }
}
