//! The candle: running, jumping, climbing and fighting.

use crate::foes::{Foe, Spark};
use crate::things::{Gem, burst};
use crate::{Cx, GOLD, RED, TILE, enter_stage, is_tile};
use miniflow_platform::{Follow, level::Cell, prelude::*};

pub const HEARTS: i32 = 5;
/// Each hit of the sword earns an ember, and so many make a volley of sparks.
pub const EMBERS: i32 = 4;
/// Pixels a second. A jump clears three tiles.
const RUN: f32 = 110.0;
const JUMP: f32 = 315.0;
/// Seconds after leaving a ledge in which a jump still works.
const COYOTE_TIME: f32 = 0.1;
/// Seconds that a hurt or new player is safe for. After a hurt, the first 0.2 are beyond control.
const MERCY: f32 = 1.3;

#[derive(Clone, Default, Data)]
pub struct Player {
    pub hearts: i32,
    pub embers: i32,
    mercy: f32,
    is_climbing: bool,
    /// From a jump to its peak, or until the key is let go.
    is_jumping: bool,
    /// The direction of the sword's swing.
    swing: Option<Vec2>,
    /// Where thorns put it back.
    firm_ground: Vec2,
}

impl Class for Player {
    const BODY: Body = Body::rect(8.0, 14.0).walker().step_height(3.0).corner_slide(4.0);
    const LOOK: Look = Look::sprite("wick:idle").z(60);

    fn start(&mut self, me: Me, cx: &mut Cx) {
        (self.hearts, self.firm_ground, self.mercy) = (HEARTS, me.position(), MERCY - 0.2);
        let flame = cx.spawn_with((), me.position());
        cx.set_look(flame, Look::sprite("flame").origin(Vec2::new(0.5, 1.0)).z(59));
        if let Err(error) = cx.set_parent_with(flame, me, Follow::ALL.slice("wick")) {
            cx.warn(error);
        }
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        self.mercy -= cx.time.delta();
        me.set_visible(self.mercy <= 0.0 || cx.time.tick() % 8 < 5);
        if self.mercy < MERCY - 0.2 {
            self.steer(me, cx);
        }
        self.fight(me, cx);
        let (at, velocity) = (me.position(), me.velocity());
        match (self.swing, self.is_climbing, me.is_on_ground()) {
            (Some(_), ..) => {}
            (_, true, _) => cx.show(me, "wick:climb"),
            (.., true) => cx.show(me, if velocity.x == 0.0 { "wick:idle" } else { "wick:run" }),
            _ => cx.show(me, if velocity.y < 0.0 { "wick:jump" } else { "wick:fall" }),
        }
        cx.pause_animation(me, self.is_climbing && self.swing.is_none() && velocity.y == 0.0);

        let is_firm = |side| cx.space().is_wall(at + Vec2::DOWN * 9.0 + side * 12.0);
        let is_safe = |side| is_firm(side) && !is_tile(cx, at + side * 12.0, "Thorns");
        if is_tile(cx, at, "Thorns") {
            self.hurt(me, Vec2::ZERO, cx);
            me.teleport(self.firm_ground);
            me.set_velocity(Vec2::ZERO);
        } else if is_tile(cx, at, "Spring") && velocity.y >= 0.0 {
            me.set_velocity(Vec2::new(velocity.x, -530.0));
            burst(cx, at, RED, "spring");
        } else if me.is_on_ground() && is_safe(Vec2::LEFT) && is_safe(Vec2::RIGHT) {
            self.firm_ground = at;
        }
    }
}

impl Player {
    fn steer(&mut self, me: Me, cx: &mut Cx) {
        let steer = (cx.input.direction() * 1.5).clamp(-Vec2::ONE, Vec2::ONE);
        let (at, mut velocity) = (me.position(), me.velocity());
        let is_ladder = |below: f32| is_tile(cx, at + Vec2::DOWN * below, "Ladder");
        let grabs = steer.y.abs() > 0.7 && !self.is_jumping && is_ladder(steer.y.max(0.0) * 9.0);
        self.is_climbing = grabs || self.is_climbing && is_ladder(7.0) && !me.is_on_ground();
        if grabs {
            // The pixel down passes the ladder's top, which is a one-way platform.
            let drop = if me.is_on_ground() { steer.y.max(0.0) } else { 0.0 };
            me.set_position(Vec2::new((math::floor(at.x / TILE) + 0.5) * TILE, at.y + drop));
        }
        velocity.x = math::move_toward(velocity.x, steer.x * RUN, 1000.0 * cx.time.delta());
        velocity.y = if self.is_climbing { steer.y * 75.0 } else { velocity.y.min(340.0) };
        let may_jump = me.air_time() <= COYOTE_TIME && velocity.y >= 0.0 || self.is_climbing;
        if may_jump && cx.input.take_press("jump") {
            (velocity.y, self.is_jumping, self.is_climbing) = (-JUMP, true, false);
            cx.play("jump");
        } else if self.is_jumping && (velocity.y >= 0.0 || !cx.input.held("jump")) {
            (velocity.y, self.is_jumping) = (velocity.y * 0.45, false);
        }
        me.set_velocity(velocity);
        me.set_body(Self::BODY.gravity_scale(if self.is_climbing { 0.0 } else { 1.0 }));
        if steer.x != 0.0 && self.swing.is_none() {
            me.set_flip(steer.x < 0.0, false);
        }
    }

    fn fight(&mut self, me: Me, cx: &mut Cx) {
        self.swing.take_if(|_| cx.animation(me).ended());
        if self.swing.is_none() && cx.input.take_press("sword") {
            let (direction, animation) = match cx.input.direction().y {
                ..-0.5 => (Vec2::UP, "wick:slash_up"),
                0.5.. if !me.is_on_ground() => (Vec2::DOWN, "wick:slash_down"),
                _ => (if me.flip().0 { Vec2::LEFT } else { Vec2::RIGHT }, "wick:slash"),
            };
            self.swing = Some(direction);
            cx.show_anew(me, animation);
            cx.play("swing");
        }
        if self.embers == EMBERS && cx.input.pressed("sparks") {
            self.embers = 0;
            (-1..2).for_each(|it| Spark::launch(cx, me.position(), Vec2::UP.rotate(it as f32)));
        }
        let Some((direction, blade)) = self.swing.zip(cx.slice(me, "blade")) else { return };
        let mut bounces = is_tile(cx, blade.center, "Thorns");
        for it in cx.query().with::<Foe>().bodies_in_slice(blade) {
            if Foe::strike(it, direction, cx) {
                (self.embers, bounces) = ((self.embers + 1).min(EMBERS), true);
                cx.time.hit_stop(0.06);
            }
        }
        if bounces && direction == Vec2::DOWN {
            me.set_velocity(Vec2::new(me.velocity().x, -280.0));
        }
        let is_crate = |at: &Vec2| is_tile(cx, *at, "Crate");
        let hit = blade.corners().into_iter().chain([blade.center]).find(is_crate);
        if let Some((at, (x, y))) = hit.and_then(|at| Some((at, cx.cell_at("props", at)?))) {
            cx.set_cell("props", x, y, Cell::EMPTY);
            burst(cx, at, Color::hex(0xc48f55), "crate");
            Gem::scatter(cx, at, 1);
        }
    }

    fn hurt(&mut self, me: Me, away: Vec2, cx: &mut Cx) {
        if self.mercy <= 0.0 {
            (self.hearts, self.mercy) = (self.hearts - 1, MERCY);
            me.set_velocity(Vec2::new(away.x.signum() * 130.0, -170.0));
            cx.flash(me, RED, 0.3);
            cx.time.hit_stop(0.14);
            cx.camera.shake(4.0, 14);
            burst(cx, me.position(), GOLD, if self.hearts > 0 { "hurt" } else { "die" });
        }
        if self.hearts <= 0 {
            enter_stage(cx);
        }
    }
}

impl TouchesAny<Foe> for Player {
    fn touch(&mut self, me: Me, foe: &mut Foe, it: Me, cx: &mut Cx) {
        if foe.stun <= 0.0 && !foe.is_harmless {
            self.hurt(me, me.position() - it.position(), cx);
        }
    }
}
