//! Anything that has something to say when it is used: a sign, a desk, a key, a boss.

use crate::ui::sheets::SPRITE_BASE;
use crate::{Cx, Rpg};
use miniflow_core::prelude::*;

#[derive(Clone, Default, Data)]
pub struct Prop {
    /// A node of dialogue. It takes the prop away with `set enabled false`.
    pub talk: Name,
    /// Without one it is only a spot on what the map draws.
    pub sprite: Name,
    /// Of its body, if that is not the usual.
    pub size: Vec2,
    /// It blocks for as long as the map is open.
    pub solid: bool,
}

impl Class for Prop {
    const BODY: Body = Body::rect(12.0, 8.0).fixed();
    const LOOK: Look = Look::NONE.origin(SPRITE_BASE);
    const SAVED: bool = true;

    fn create(&mut self, me: Me, cx: &mut Cx) {
        if !self.sprite.is_empty() {
            cx.show(me, &*self.sprite);
        }
        if self.size != Vec2::ZERO {
            me.set_size(self.size);
        }
        if self.solid {
            cx.walls().add(Wall::rect(me.bounds()));
        }
    }

    fn interact(&mut self, me: Me, _: Me, cx: &mut Cx) {
        cx.talk(&self.talk, me);
    }

    fn check(&self, check: &mut Check<Rpg>) {
        check.talk(&self.talk);
        if !self.sprite.is_empty() {
            check.sprite(&self.sprite);
        }
    }
}
