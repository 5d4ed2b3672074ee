//! The enemies, what they share, and the shots that home.

use crate::things::{Gem, burst};
use crate::{Cx, GOLD, Wick, is_tile, player::Player};
use miniflow_platform::prelude::*;

/// Whatever hurts the player and can be hurt. Tiled can set its `pub` fields on any enemy.
#[derive(Clone, Default, Data)]
pub struct Foe {
    pub health: i32,
    pub gems: u32,
    pub(crate) is_harmless: bool,
    /// Seconds for which it reels from a blow, and neither takes nor gives another.
    pub(crate) stun: f32,
}

impl Component for Foe {}

impl Foe {
    pub fn new(health: i32, gems: u32) -> Self {
        Self { health, gems, ..Self::default() }
    }

    /// Returns whether the blow landed.
    pub fn strike(me: Me, direction: Vec2, cx: &mut Cx) -> bool {
        let foe = cx.component_mut::<Self>(me).filter(|it| it.stun <= 0.0);
        let Some(foe) = foe else { return false };
        (foe.health, foe.stun) = (foe.health - 1, 0.2);
        me.set_velocity(me.velocity().lerp(direction * 150.0, 1.0 / me.mass()));
        cx.flash(me, Color::WHITE, 0.2);
        burst(cx, me.position(), GOLD, "hit");
        true
    }
}

#[system]
pub fn recover_or_die(me: Me, foe: &mut Foe, cx: &mut Cx) {
    foe.stun -= cx.time.delta();
    if foe.health <= 0 {
        burst(cx, me.position(), Color::hex(0xa062a4), "pop");
        Gem::scatter(cx, me.position(), foe.gems);
        me.destroy();
    }
}

/// The way to the player, if that is within so many pixels and no wall is between.
pub fn sees_player(me: Me, pixels: f32, cx: &Cx) -> Option<Vec2> {
    let target = cx.query().class::<Player>().nearest(me.position(), pixels)?.position();
    cx.space().ray_to_walls(me.position(), target).is_none().then_some(target - me.position())
}

pub fn steer(me: Me, velocity: Vec2, acceleration: f32, cx: &Cx) {
    me.set_velocity(me.velocity().move_toward(velocity, acceleration * cx.time.delta()));
}

/// Patrols its ledge, and charges at what it sees ahead.
#[derive(Clone, Default, Data)]
pub struct Beetle;

impl Class for Beetle {
    const BODY: Body = Body::rect(14.0, 10.0).walker();
    const LOOK: Look = Look::sprite("beetle");

    fn components() -> impl Bundle<Wick> {
        Foe::new(2, 2)
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        let ahead = if me.flip().0 { 1.0 } else { -1.0 };
        let nose = me.position() + Vec2::RIGHT * ahead * 9.0;
        let floor = cx.space().ray_to_walls(nose, nose + Vec2::DOWN * 6.0);
        let is_level = floor.is_some_and(|it| it.distance > 4.0);
        if me.is_on_ground() && !is_level || is_tile(cx, nose, "Thorns") {
            me.set_flip(!me.flip().0, false);
            me.set_velocity(Vec2::ZERO);
        }
        let charges = sees_player(me, 90.0, cx).is_some_and(|it| it.x * ahead > it.y.abs() * 3.0);
        let pace = if charges { 3.0 } else { 1.0 };
        steer(me, Vec2::new(ahead * pace * 28.0, me.velocity().y), 500.0, cx);
        cx.set_animation_speed(me, pace);
    }
}

/// Flutters in place until it sees the flame.
#[derive(Clone, Default, Data)]
pub struct Moth;

impl Class for Moth {
    const BODY: Body = Body::circle(5.0).gravity_scale(0.0).bounciness(0.6);
    const LOOK: Look = Look::sprite("moth");

    fn components() -> impl Bundle<Wick> {
        Foe::new(2, 1)
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        let chase = sees_player(me, 120.0, cx).unwrap_or_default().normalize() * 52.0;
        steer(me, chase + Vec2::DOWN * math::sin(cx.time.seconds() * 5.0) * 30.0, 240.0, cx);
    }
}

/// Puffs a spore on the last frame of its animation.
#[derive(Clone, Default, Data)]
pub struct Puffball;

impl Class for Puffball {
    const BODY: Body = Body::rect(12.0, 14.0).fixed();
    const LOOK: Look = Look::sprite("puffball:puff");

    fn components() -> impl Bundle<Wick> {
        Foe::new(3, 3)
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        let puffs = cx.animation(me).reached(11) && sees_player(me, 150.0, cx).is_some();
        if let Some(mouth) = cx.slice(me, "mouth").filter(|_| puffs) {
            Spore::launch(cx, mouth.pivot, Vec2::UP);
        }
    }
}

/// Homes in on the player. Struck, it turns into a spark.
#[derive(Clone, Default, Data)]
pub struct Spore;

impl Spore {
    pub fn launch(cx: &mut Cx, from: Vec2, direction: Vec2) {
        let (spore, fade) = (cx.spawn(Self, from), Tween::scale_to(Vec2::splat(0.2), 0.3));
        spore.set_velocity(direction * 90.0);
        cx.start(spore, Sequence::new().wait(3.5).tween(fade).destroy());
        cx.play_at("spore", from);
    }
}

impl Class for Spore {
    const BODY: Body = Body::circle(3.0).gravity_scale(0.0).bounciness(0.8);
    const LOOK: Look = Look::sprite("spore");

    fn components() -> impl Bundle<Wick> {
        Foe::new(1, 0)
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        steer(me, sees_player(me, 300.0, cx).unwrap_or_default().normalize() * 62.0, 110.0, cx);
    }

    fn destroy(&mut self, me: Me, cx: &mut Cx) {
        if cx.component::<Foe>(me).is_some_and(|foe| foe.health <= 0) {
            Spark::launch(cx, me.position(), me.velocity().normalize());
        }
    }
}

/// Homes in on the nearest foe.
#[derive(Clone, Default, Data)]
pub struct Spark;

impl Spark {
    pub fn launch(cx: &mut Cx, from: Vec2, direction: Vec2) {
        let spark = cx.spawn(Self, from);
        spark.set_velocity(direction * 200.0);
        cx.start(spark, Sequence::new().wait(2.0).destroy());
        cx.play_at("spark", from);
    }
}

impl Class for Spark {
    const BODY: Body = Body::circle(4.0).gravity_scale(0.0).blocked_by_walls(false);
    const LOOK: Look = Look::sprite("spark");

    fn think(&mut self, me: Me, cx: &mut Cx) {
        if let Some(foe) = cx.query().with::<Foe>().nearest(me.position(), 200.0) {
            steer(me, me.position().direction_to(foe.position()) * 230.0, 1100.0, cx);
        }
        me.set_rotation(me.velocity().angle());
    }
}

impl TouchesAny<Foe> for Spark {
    fn enter(&mut self, me: Me, foe: &mut Foe, it: Me, cx: &mut Cx) {
        foe.health -= 1;
        cx.flash(it, GOLD, 0.2);
        burst(cx, me.position(), GOLD, "hit");
        me.destroy();
    }
}
