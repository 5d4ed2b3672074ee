//! The players' ships, and the orders that steer them.

use crate::combat::{Health, Lifetime, Shot};
use crate::hunters::Hunter;
use crate::{ARENA, Cx, PILOTS, SHOTS};
use miniflow_platform::prelude::*;

pub const COLORS: [Color; 4] =
    [Color::hex(0x5ce1ff), Color::hex(0xffd75c), Color::hex(0x8dff7a), Color::hex(0xff9cee)];

#[derive(Clone, Copy, Default, PartialEq, Data)]
pub enum Order {
    #[default]
    Join,
    Quit,
    Move(Vec2),
    Fire,
}
impl Event for Order {}

#[derive(Clone, Default, Data)]
pub struct Pilot {
    pub number: usize,
    pub damage: i32,
    pub shots_a_second: f32,
    reload: f32,
}
impl Component for Pilot {}

pub fn send_orders(cx: &mut Cx) {
    for number in 1..=4 {
        let keys = cx.input.player(number);
        let orders = [
            keys.pressed("fire").then_some(Order::Join),
            keys.pressed("leave").then_some(Order::Quit),
            Some(Order::Move(keys.direction())),
            keys.held("fire").then_some(Order::Fire),
        ];
        orders.into_iter().flatten().for_each(|order| cx.send(order, Owner::Player(number)));
    }
}

#[rule]
pub fn join(cx: &mut Cx) {
    for &(order, owner) in cx.events::<Order>() {
        let (Order::Join, Owner::Player(number)) = (order, owner) else { continue };
        if cx.having::<Pilot>().any(|(_, pilot)| pilot.number == number) {
            continue;
        }
        if cx.having::<Pilot>().next().is_none() {
            cx.globals.set("score", 0);
            cx.globals.set("wave", 0);
        }
        let pilot = Pilot { number, damage: 1, shots_a_second: 4.0, reload: 0.0 };
        let at = ARENA.center() + Vec2::RIGHT * (number as f32 * 20.0 - 50.0);
        let me = cx.spawn_with((pilot, Health::new(6)), at);
        me.set_body(Body::circle(5.0).drag(7.0).layer(PILOTS));
        cx.set_name(me, ["one", "two", "three", "four"][number - 1]);
        cx.set_look(me, Look::circle(5.0, COLORS[number - 1]));
    }
}

#[system]
pub fn obey(me: Me, pilot: &mut Pilot, cx: &mut Cx) {
    pilot.reload -= cx.time.delta();
    let mine = Owner::Player(pilot.number);
    for (order, _) in cx.events::<Order>().iter().filter(|(_, owner)| *owner == mine) {
        match *order {
            Order::Move(direction) => me.set_acceleration(direction * 900.0),
            Order::Quit => me.destroy(),
            Order::Fire if pilot.reload <= 0.0 => fire(me, pilot, cx),
            Order::Fire | Order::Join => {}
        }
    }
}

/// Shoots at the closest hunter, so that one stick is enough to play.
fn fire(me: Me, pilot: &mut Pilot, cx: &mut Cx) {
    let gaps = cx.having::<Hunter>().map(|(it, _)| it.position() - me.position());
    let aim = gaps.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(Vec2::UP);
    let heading = aim.normalize().rotate(cx.rng.range(-0.08..0.08));
    let shot = cx.spawn_with((Shot(pilot.damage), Lifetime(0.6)), me.position());
    shot.set_body(Body::circle(3.0).blocked_by_walls(false).layer(SHOTS));
    shot.set_velocity(heading * 320.0);
    shot.set_rotation(heading.angle());
    let width = (1.0 + pilot.damage as f32 * 0.5).min(5.0);
    cx.set_look(shot, Look::rect(8.0, width, COLORS[pilot.number - 1]).blend(Blend::Add));
    pilot.reload = 1.0 / pilot.shots_a_second;
}
