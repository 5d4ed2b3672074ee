use crate::Cx;
use miniflow_platform::prelude::*;

/// The map's object of this class becomes the entity named `player`, which the camera follows.
#[derive(Clone, Default, Data)]
pub struct Player;

impl Class for Player {
    const BODY: Body = Body::rect(10.0, 10.0).drag(10.0);
    const LOOK: Look = Look::sprite("player");

    fn think(&mut self, me: Me, cx: &mut Cx) {
        me.set_acceleration(cx.input.direction() * 800.0);
    }
}
