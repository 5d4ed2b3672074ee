use crate::Cx;
use crate::facing::{FEET, Facing};
use alloc::string::String;
use miniflow_core::prelude::*;

/// Pixels a second.
const SPEED: f32 = 24.0;
/// At each of five thoughts a second, the chance to set off when standing, and to stop when
/// walking.
const RESTLESSNESS: (f32, f32) = (0.08, 0.15);
/// Pixels within which a villager stands still for the player.
const COURTESY: f32 = 20.0;

/// Someone who lives in Russet End.
#[derive(Clone, Default, Data)]
pub struct Villager {
    /// The sheet, such as `people/smith`.
    pub sprite: String,
    /// How many pixels from home they wander.
    pub roam: f32,
    pub facing: Facing,
    home: Vec2,
}

impl Class for Villager {
    const BODY: Body = Body::rect(10.0, 6.0).mass(100.0);
    const LOOK: Look = Look::NONE.origin(FEET);

    fn create(&mut self, me: Me, cx: &mut Cx) {
        self.home = me.position();
        self.facing.animate(&self.sprite, Vec2::ZERO, me, cx);
    }

    fn lazy_think(&mut self, me: Me, cx: &mut Cx) {
        let to_home = self.home - me.position();
        let to_player = cx.find("player").map(|player| player.position() - me.position());
        let heading = match (me.velocity(), to_player.filter(|to| to.length() < COURTESY)) {
            (_, Some(to_player)) => {
                self.facing.turn(to_player);
                Vec2::ZERO
            }
            (Vec2::ZERO, _) if !cx.rng.chance(RESTLESSNESS.0) => Vec2::ZERO,
            _ if to_home.length() > self.roam.max(SPEED / 4.0) => to_home.normalize(),
            (Vec2::ZERO, _) if self.roam > 0.0 => cx.rng.direction(),
            _ if self.roam <= 0.0 || cx.rng.chance(RESTLESSNESS.1) => Vec2::ZERO,
            (velocity, _) => velocity.normalize(),
        };
        me.set_velocity(heading * SPEED);
        self.facing.animate(&self.sprite, heading, me, cx);
    }
}
