//! The boss. She circles and looses spores, takes aim, dives, and lies open on the floor.

use crate::foes::{Foe, Moth, Spore, sees_player, steer};
use crate::{Cx, Wick};
use miniflow_platform::prelude::*;

pub const HEALTH: i32 = 50;
const PERCH: Vec2 = Vec2::new(160.0, 66.0);

#[derive(Clone, Default, Data)]
pub struct Queen {
    /// Seconds into her round.
    clock: f32,
}

impl Class for Queen {
    const BODY: Body = Body::circle(13.0).gravity_scale(0.0).mass(10.0).friction(9.0);
    const LOOK: Look = Look::sprite("queen:fly").z(70);

    fn components() -> impl Bundle<Wick> {
        Foe::new(HEALTH, 30)
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        let (at, before, turn) = (me.position(), self.clock, cx.time.seconds());
        let Some(foe) = cx.component_mut::<Foe>(me) else { return };
        foe.is_harmless = before > 6.5;
        let is_angry = foe.health <= HEALTH / 2;
        self.clock = (before + cx.time.delta() * if is_angry { 1.35 } else { 1.0 }) % 9.0;
        let passes = |moment| before < moment && self.clock >= moment;
        me.set_tint(if is_angry { Color::hex(0xffb0a0) } else { Color::WHITE });
        if self.clock < 5.0 {
            let goal = PERCH + Vec2::new(math::sin(turn) * 100.0, math::sin(turn * 2.0) * 14.0);
            steer(me, ((goal - at) * 3.0).clamp_length(130.0), 400.0, cx);
            cx.show(me, "queen:fly");
            if [1.5, 2.7, 3.9].into_iter().any(passes) {
                Spore::launch(cx, at + Vec2::DOWN * 14.0, Vec2::DOWN);
            }
        } else if passes(5.0) {
            me.set_velocity(Vec2::UP * 25.0);
            cx.show(me, "queen:dive");
            cx.play_on("screech", me);
        } else if passes(5.8) {
            let way = sees_player(me, 400.0, cx).unwrap_or(Vec2::DOWN);
            me.set_velocity(Vec2::new(way.x, way.y.max(90.0)).normalize() * 330.0);
        } else if passes(6.5) {
            me.set_velocity(Vec2::DOWN * 200.0);
            cx.show(me, "queen:rest");
            cx.camera.shake(6.0, 20);
            cx.play_on("thud", me);
            for side in [Vec2::LEFT, Vec2::RIGHT] {
                cx.spawn(Shockwave, at + side * 8.0).set_velocity(side * 130.0);
            }
            if is_angry && cx.all::<Moth>().len() < 3 {
                for side in [Vec2::LEFT, Vec2::RIGHT] {
                    cx.spawn(Moth, PERCH + side * 90.0);
                }
            }
        }
    }

    fn destroy(&mut self, _: Me, cx: &mut Cx) {
        cx.having::<Foe>().for_each(|(it, _)| it.destroy());
        cx.play(Sound::music("victory").looping(false));
        cx.time.hit_stop(0.6);
        cx.camera.shake(8.0, 60);
        cx.set_ambient(Color::WHITE);
        cx.state.stage = 3;
    }
}

/// Runs along the floor from where she lands, until a wall stops it.
#[derive(Clone, Default, Data)]
pub struct Shockwave;

impl Class for Shockwave {
    const BODY: Body = Body::rect(8.0, 10.0);
    const LOOK: Look = Look::sprite("shockwave");

    fn components() -> impl Bundle<Wick> {
        Foe::new(1, 0)
    }

    fn think(&mut self, me: Me, _: &mut Cx) {
        me.set_flip(me.velocity().x < 0.0, false);
        if me.velocity().x == 0.0 {
            me.destroy();
        }
    }
}
