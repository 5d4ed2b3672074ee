use crate::Cx;
use crate::facing::{FEET, Facing};
use crate::villager::Villager;
use miniflow_core::prelude::*;

/// Pixels a second, at a full walk.
const SPEED: f32 = 84.0;
/// The share of its speed that the ground takes each second. At 14 a walk starts and stops within
/// a fifth of a second.
const FRICTION: f32 = 14.0;
/// Pixels around the feet in which a held pointer means "stand here", so that Wren does not
/// jitter about it.
const POINTER_REST: f32 = 5.0;

/// Wren, the letter carrier.
#[derive(Clone, Default, Data)]
pub struct Player {
    pub facing: Facing,
}

impl Class for Player {
    const BODY: Body = Body::rect(10.0, 6.0).drag(FRICTION);
    const LOOK: Look = Look::sprite("people/hero:idle_down").origin(FEET);

    fn think(&mut self, me: Me, cx: &mut Cx) {
        let heading = heading(me, cx);
        me.set_acceleration(heading * SPEED * FRICTION);
        self.facing.animate("people/hero", heading, me, cx);
    }
}

impl Touches<Villager> for Player {
    const RESPONSE: Response = Response::Block;
}

/// Where the keys or the stick point, or else a held mouse button.
fn heading(me: Me, cx: &Cx) -> Vec2 {
    let to_pointer = cx.camera.to_world(cx.input.pointer()) - me.position();
    match cx.input.direction() {
        Vec2::ZERO if cx.input.held("click") && to_pointer.length() > POINTER_REST => {
            to_pointer.normalize()
        }
        direction => direction,
    }
}
