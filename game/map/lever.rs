//! Levers, which the conditions of gates read.

use crate::Cx;
use miniflow_core::prelude::*;

#[derive(Clone, Default, Data)]
pub struct Lever {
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
}

impl Lever {
    fn show(&self, me: Me, cx: &mut Cx) {
        cx.show(me, ("things/lever", if self.on { "on" } else { "off" }));
    }
}
