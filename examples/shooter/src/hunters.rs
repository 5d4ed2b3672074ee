//! The enemies, and the waves that they come in.

use crate::combat::Health;
use crate::pilots::Pilot;
use crate::{ARENA, Cx, HUNTERS};
use miniflow_platform::prelude::*;

#[derive(Clone, Default, Data)]
pub struct Hunter {
    pub color: Color,
    thrust: f32,
}
impl Component for Hunter {}

/// A ring that warns of where a hunter will appear.
#[derive(Clone, Default, Data)]
pub struct Portal {
    pub seconds: f32,
}
impl Component for Portal {}

#[rule]
pub fn waves(cx: &mut Cx) {
    let pilots = cx.having::<Pilot>().count() as i64;
    if pilots == 0 {
        cx.having::<Hunter>().for_each(|(it, _)| it.destroy());
        cx.having::<Portal>().for_each(|(it, _)| it.destroy());
    } else if cx.having::<Hunter>().next().is_none() && cx.having::<Portal>().next().is_none() {
        cx.globals.add("wave", 1);
        let count = (3 + 5 * cx.globals.int("wave")) * (pilots + 1) / 2;
        for index in 0..count {
            let rim = ARENA.grow(-14.0);
            let at = (ARENA.center() + cx.rng.direction() * 300.0).clamp(rim.min, rim.max);
            cx.spawn_with(Portal { seconds: 2.0 + 7.0 * index as f32 / count as f32 }, at);
        }
    }
}

#[system]
pub fn open(me: Me, portal: &mut Portal, cx: &mut Cx) {
    portal.seconds -= cx.time.delta();
    if portal.seconds > 0.0 {
        return;
    }
    me.destroy();
    let wave = cx.globals.int("wave") as i32;
    let (radius, health, thrust, drag, color) = match cx.rng.range(0..10) {
        0 if wave >= 4 => (13.0, 6 * wave, 70.0, 2.0, 0xb45cff), // slow and tough
        1..=3 if wave >= 2 => (4.0, 1 + wave / 4, 190.0, 0.9, 0xffa23d), // fast, and overshoots
        _ => (6.0, 1 + wave / 2, 130.0 + 6.0 * wave as f32, 3.0, 0xff4f6d),
    };
    let color = Color::hex(color);
    let hunter = cx.spawn_with((Hunter { color, thrust }, Health::new(health)), me.position());
    hunter.set_body(Body::circle(radius).mass(radius).drag(drag).bounciness(0.5).layer(HUNTERS));
    cx.set_look(hunter, Look::rect(radius * 1.7, radius * 1.7, color));
}

#[system]
pub fn hunt(me: Me, hunter: &Hunter, cx: &mut Cx) {
    let gaps = cx.having::<Pilot>().map(|(it, _)| it.position() - me.position());
    let gap = gaps.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    me.set_acceleration(gap.normalize() * hunter.thrust);
    me.set_rotation(me.rotation() + me.velocity().length() * cx.time.delta() / 12.0);
    me.set_tint(me.tint().lerp(hunter.color, 0.25));
}
