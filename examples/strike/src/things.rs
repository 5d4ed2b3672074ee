//! What stands on a course.

use crate::{Cx, Strike};
use miniflow_platform::{frame::Emitter, prelude::*};

#[derive(Clone, Default, Data)]
pub struct Pin {
    pub is_down: bool,
    spin: f32,
}

impl Pin {
    pub fn knock_down(&mut self, me: Me, blow: Vec2, cx: &mut Cx) {
        *self = Self { is_down: true, spin: cx.rng.range(-16.0..16.0) };
        me.set_body(Body::circle(4.0).bounciness(0.5));
        me.set_velocity(blow * 0.8 + Vec2::UP * cx.rng.range(60.0..150.0));
        let fade = Tween::tint_to(Color::WHITE.with_alpha(0.0), 1.0).ease(Ease::In);
        cx.start(me, Sequence::new().tween(fade).destroy());
    }
}

impl Class for Pin {
    const BODY: Body = Body::rect(6.0, 16.0).fixed();

    fn think(&mut self, me: Me, cx: &mut Cx) {
        me.set_rotation(me.rotation() + self.spin * cx.time.delta());
    }

    fn draw(&self, me: Seen, brush: &mut Brush<Strike>) {
        let (up, mut canvas) = (Vec2::UP.rotate(me.rotation()), brush.here());
        canvas.circle(up * -4.0, 4.0, me.tint());
        canvas.line(up * -3.0, up * 5.0, 3.5, me.tint());
        canvas.circle(up * 5.5, 2.5, me.tint());
        canvas.line(up * 1.0, up * 2.5, 3.5, Color::hex(0xe63946) * me.tint());
    }
}

/// Throws the ball back, with a full tank.
#[derive(Clone, Default, Data)]
pub struct Bumper;

impl Class for Bumper {
    const BODY: Body = Body::circle(12.0).fixed();
    const LOOK: Look = Look::circle(12.0, Color::hex(0xd94fb8));

    fn draw(&self, _: Seen, brush: &mut Brush<Strike>) {
        brush.here().circle(Vec2::ZERO, 8.0, Paint::outline(Color::WHITE, 1.5));
    }
}

/// A trigger that pushes the ball while it is inside.
#[derive(Clone, Default, Data)]
pub struct Wind {
    pub force: Vec2,
}

impl Class for Wind {
    const BODY: Body = Body::rect(1.0, 1.0).fixed();

    fn draw(&self, me: Seen, brush: &mut Brush<Strike>) {
        let (area, air) = (me.bounds().size(), Color::hex(0x9fe8ff));
        let gust = Emitter::BURST
            .count(50)
            .continuous(true)
            .life(0.35)
            .area(area)
            .direction(self.force.angle())
            .spread(0.0)
            .speed([60.0, 90.0])
            .color([air, air.with_alpha(0.0)]);
        let age = brush.world.time().seconds() + 1.0;
        brush.at_z(110).rect(Bounds::from_center(Vec2::ZERO, area), air.with_alpha(0.07));
        brush.at_z(110).particles(&gust, Vec2::ZERO, 0, age);
    }
}
