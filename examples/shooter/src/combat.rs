//! Hits, deaths and bonuses.

use crate::hunters::Hunter;
use crate::pilots::Pilot;
use crate::{BONUSES, Cx};
use miniflow_platform::prelude::*;

#[derive(Clone, Default, Data)]
pub struct Health {
    pub points: i32,
    pub most: i32,
    /// Seconds for which hunters do no harm.
    pub shield: f32,
}
impl Component for Health {}

impl Health {
    pub fn new(points: i32) -> Self {
        Self { points, most: points, shield: 1.0 }
    }
}

/// Its damage.
#[derive(Clone, Default, Data)]
pub struct Shot(pub i32);
impl Component for Shot {}

/// Seconds until the entity goes.
#[derive(Clone, Default, Data)]
pub struct Lifetime(pub f32);
impl Component for Lifetime {}

/// Sparks of this colour.
#[derive(Clone, Default, Data)]
pub struct Blast(pub Color);
impl Component for Blast {}

pub const BLAST_SECONDS: f32 = 0.6;

#[derive(Clone, Copy, Default, Data)]
pub enum Bonus {
    #[default]
    Health,
    Damage,
    FireRate,
}
impl Component for Bonus {}

#[rule]
pub fn collide(cx: &mut Cx) {
    cx.each_contact(|contact, cx| {
        let Some((me, it)) = cx.body(contact.active).zip(cx.body(contact.passive)) else { return };
        if contact.phase == Phase::Exit || me.is_destroyed() || it.is_destroyed() {
            return;
        }
        if let Some(&Shot(damage)) = cx.component(me) {
            me.destroy();
            it.set_tint(Color::WHITE);
            it.add_impulse(me.velocity() * 0.6);
            cx.component_mut::<Health>(it).into_iter().for_each(|health| health.points -= damage);
        } else if let Some(&bonus) = cx.component::<Bonus>(it) {
            it.destroy();
            collect(bonus, me, cx);
        } else if cx.has::<Pilot>(me)
            && let Some(health) = cx.component_mut::<Health>(me).filter(|it| it.shield <= 0.0)
        {
            (health.points, health.shield) = (health.points - 1, 1.2);
            me.add_impulse(it.position().direction_to(me.position()) * 260.0);
            cx.flash(me, Color::WHITE, 0.3);
            let own = cx.more_cameras().iter().position(|camera| camera.follow == me.entity());
            match own {
                Some(number) => cx.more_cameras()[number].shake(4.0, 12),
                None => cx.camera.shake(4.0, 12),
            }
        }
    });
}

fn collect(bonus: Bonus, me: Me, cx: &mut Cx) {
    if let (Bonus::Health, Some(health)) = (bonus, cx.component_mut::<Health>(me)) {
        health.points = health.most.min(health.points + 2);
    }
    let words = match (bonus, cx.component_mut::<Pilot>(me)) {
        (Bonus::Damage, Some(pilot)) => {
            pilot.damage += 1;
            "damage"
        }
        (Bonus::FireRate, Some(pilot)) => {
            pilot.shots_a_second += 1.0;
            "fire rate"
        }
        _ => "health",
    };
    let label = cx.spawn_text(words, me.position(), TextStyle::new(9.0).anchor(Anchor::Bottom));
    cx.start(label, Sequence::new().tween(Tween::move_by(Vec2::UP * 20.0, 0.8)).destroy());
}

#[system]
pub fn die(me: Me, health: &mut Health, cx: &mut Cx) {
    health.shield -= cx.time.delta();
    if health.points > 0 {
        return;
    }
    me.destroy();
    let color = cx.component::<Hunter>(me).map(|hunter| hunter.color);
    cx.spawn_with((Blast(color.unwrap_or(me.tint())), Lifetime(BLAST_SECONDS)), me.position());
    if color.is_none() {
        return;
    }
    cx.globals.add("score", 10 * i64::from(health.most));
    cx.state.best = cx.state.best.max(cx.globals.int("score"));
    if cx.rng.chance(0.12) {
        let bonus = [Bonus::Health, Bonus::Damage, Bonus::FireRate][cx.rng.range(0..3)];
        let dropped = cx.spawn_with((bonus, Lifetime(8.0)), me.position());
        dropped.set_body(Body::circle(8.0).fixed().layer(BONUSES));
    }
}

#[system]
pub fn expire(me: Me, lifetime: &mut Lifetime, cx: &mut Cx) {
    lifetime.0 -= cx.time.delta();
    if lifetime.0 <= 0.0 {
        me.destroy();
    }
}
