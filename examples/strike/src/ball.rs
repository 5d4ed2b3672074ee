//! The player's ball, and what it hits.

use crate::things::{Bumper, Pin, Wind};
use crate::{Cx, Strike};
use miniflow_platform::{frame::Emitter, prelude::*};

const THRUST: f32 = 560.0;
/// Seconds of thrust in a full tank, and to fill an empty one.
const TANK: (f32, f32) = (2.2, 2.5);
/// Pixels a second. A slower ball rolls past a pin.
const HARD_ENOUGH: f32 = 60.0;
/// Seconds within which the next pin adds to the run.
const RUN_SECONDS: f32 = 2.0;

#[derive(Clone, Default, Data)]
pub struct Ball {
    /// The share of the tank that is empty.
    spent: f32,
    /// After running dry the jet waits for some fuel, so that it does not splutter.
    is_dry: bool,
    jet: Vec2,
    run: i64,
    last_hit: f32,
}

impl Class for Ball {
    const BODY: Body = Body::circle(7.0).bounciness(0.6).friction(0.02).drag(0.15);
    const LOOK: Look = Look::circle(7.0, Color::hex(0xffc94d));

    fn think(&mut self, me: Me, cx: &mut Cx) {
        self.is_dry = self.spent >= if self.is_dry { 0.7 } else { 1.0 };
        self.jet = if self.is_dry { Vec2::ZERO } else { cx.input.direction() };
        let rate = if self.jet == Vec2::ZERO { -1.0 / TANK.1 } else { self.jet.length() / TANK.0 };
        self.spent = (self.spent + rate * cx.time.delta()).clamp(0.0, 1.0);
        me.add_force(self.jet * THRUST);
    }

    fn draw(&self, _: Seen, brush: &mut Brush<Strike>) {
        if self.jet != Vec2::ZERO {
            let color = [Color::hex(0xfff2b3), Color::hex(0xff5c33).with_alpha(0.0)];
            let flame = Emitter::BURST
                .continuous(true)
                .life(0.2)
                .direction((-self.jet).angle())
                .spread(0.6)
                .speed([70.0, 120.0])
                .size([3.0, 1.0])
                .color(color);
            let age = brush.world.time().seconds() + 1.0;
            brush.at_z(70).particles(&flame, self.jet * -5.0, 0, age);
        }
        if self.spent > 0.0 {
            let (start, color) =
                (Vec2::new(-9.0, -13.0), if self.is_dry { 0xff6b6b } else { 0x7dffb0 });
            brush.here().line(start, start + Vec2::RIGHT * 18.0, 2.0, Color::BLACK.with_alpha(0.5));
            brush.here().line(
                start,
                start + Vec2::RIGHT * 18.0 * (1.0 - self.spent),
                2.0,
                Color::hex(color),
            );
        }
    }
}

impl Touches<Pin> for Ball {
    fn touch(&mut self, me: Me, pin: &mut Pin, it: Me, cx: &mut Cx) {
        if pin.is_down || me.velocity().length() < HARD_ENOUGH {
            return;
        }
        pin.knock_down(it, me.velocity(), cx);
        me.set_velocity(me.velocity() * 0.85);
        self.run = if cx.time.seconds() - self.last_hit < RUN_SECONDS { self.run + 1 } else { 1 };
        self.last_hit = cx.time.seconds();
        cx.globals.add("score", 50 * self.run);
        cx.camera.shake(2.0, 6);
        let style = TextStyle::new(8.0).anchor(Anchor::Bottom);
        let points = cx.spawn_text(50 * self.run, it.position() + Vec2::UP * 10.0, style);
        let rise =
            Tween::move_by(Vec2::UP * (10.0 + 9.0 * (self.run % 5) as f32), 0.9).ease(Ease::Out);
        cx.start(points, Sequence::new().tween(rise).destroy());
    }
}

impl Touches<Wind> for Ball {
    fn touch(&mut self, me: Me, wind: &mut Wind, _: Me, _: &mut Cx) {
        me.add_force(wind.force);
    }
}

impl Touches<Bumper> for Ball {
    const RESPONSE: Response = Response::Block;

    fn enter(&mut self, me: Me, _: &mut Bumper, it: Me, cx: &mut Cx) {
        me.add_impulse(it.position().direction_to(me.position()) * 170.0);
        self.spent = 0.0;
        it.set_tint(Color::WHITE);
        cx.start(it, Tween::tint_to(Bumper::LOOK.tint, 0.3));
    }
}
