//! Wren on a map.

use super::facing::{FEET_ORIGIN, Facing};
use super::ice::Block;
use super::steering::{self, Steering};
use super::tracks::Tracks;
use super::villager::Villager;
use super::{framing, reach, road, weather};
use crate::progress::places;
use crate::{Brush, Cx};
use miniflow_core::prelude::*;

/// Pixels a second, at a full walk.
const SPEED: f32 = 84.0;
/// How many times as fast she runs.
const RUN_FACTOR: f32 = 1.65;
/// She slides round a corner that she would clip by up to so many pixels. Much more, and she
/// would slide off a block that she meant to push.
const CORNER_SLIDE: f32 = 6.0;
/// Drag, as the fraction of speed lost each second. At 14 a walk starts and stops within
/// a fifth of a second.
const FRICTION: f32 = 14.0;
/// Pixels from one footstep to the next.
const STEP_LENGTH: f32 = 20.0;
/// Ticks of walking against a block that push it. Brushing past takes fewer.
const PUSH_TICKS: u32 = 14;
/// Ticks after a talk in which presses are ignored, as they were meant for its last line.
const TALK_COOLDOWN: u32 = 12;
const LANTERN: (f32, Color) = (72.0, Color::hex(0xf7e3b5).with_alpha(0.55));

/// Wren, the letter carrier.
#[derive(Clone, Default, Data)]
pub struct Player {
    /// Which way she looks.
    pub facing: Facing,
    /// The hero's health, here so that `player.health` reads and sets it.
    pub health: u32,
    /// What `health` was last set to from the hero's.
    synced_health: u32,
    steering: Steering,
    /// What `interact` would use, and what a click would.
    prompts: [Entity; 2],
    distance_walked: f32,
    tracks: Tracks,
    push_ticks: u32,
    /// Ticks for which she still ignores `interact` and clicks.
    cooldown: u32,
}

impl Class for Player {
    const BODY: Body = Body::rect(10.0, 6.0).drag(FRICTION).corner_slide(CORNER_SLIDE);
    const LOOK: Look = Look::sprite("people/hero:idle_down").origin(FEET_ORIGIN);

    fn create(&mut self, _: Me, cx: &mut Cx) {
        self.sync_health(cx);
        // Every house and dungeon is entered from the south.
        if places::current(cx).is_some_and(|place| !place.outdoors) {
            self.facing = Facing::Up;
        }
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        self.sync_health(cx);
        self.cooldown =
            if cx.is_talking() { TALK_COOLDOWN } else { self.cooldown.saturating_sub(1) };
        if self.cooldown > 0 && !cx.is_talking() {
            cx.input.consume_action("interact");
            cx.input.consume_pointer();
        }
        let heading = if cx.is_talking() {
            self.steering.stop();
            self.prompts = [Entity::NONE; 2];
            Vec2::ZERO
        } else {
            let heading = self.steering.heading(me, cx);
            self.interact_if_asked(heading, me, cx);
            self.count_steps(me, cx);
            heading
        };
        let is_running = heading != Vec2::ZERO && self.steering.is_running(cx);
        let pace = if is_running { RUN_FACTOR } else { 1.0 };
        me.set_acceleration(heading * SPEED * pace * FRICTION);
        cx.set_animation_speed(me, pace);
        self.tracks.record(me.position(), is_running.then(|| cx.time.seconds()));
        weather::set_light(cx);
        framing::keep_in_view(me, cx);
        self.facing.animate("people/hero", heading, me, cx);
    }

    fn draw(&self, me: Seen, brush: &mut Brush) {
        let is_in_snow = weather::is_snowbound(brush.world);
        // Snow is bright enough, and would glare.
        if !is_in_snow {
            brush.light(Vec2::UP * 8.0, LANTERN.0, LANTERN.1);
        }
        self.tracks.draw(is_in_snow, brush);
        self.steering.draw(brush);
        for thing in self.prompts {
            reach::draw_prompt(thing, me.position(), brush);
        }
    }
}

impl Touches<Villager> for Player {
    const RESPONSE: Response = Response::Block;
}

impl Player {
    /// What `interact` would use.
    pub fn faces(&self) -> Entity {
        self.prompts[0]
    }

    /// What has a prompt because the pointer is over it.
    pub fn points_at(&self) -> Entity {
        self.prompts[1]
    }

    /// What a click on a point of the world would use.
    pub fn would_click(point: Vec2, cx: &Cx) -> Option<Entity> {
        reach::under(point, cx).map(Me::entity)
    }

    /// Where a click on a point with nothing to use would send her.
    pub fn would_walk_to(point: Vec2, cx: &Cx) -> Vec2 {
        steering::destination(point, cx)
    }

    fn sync_health(&mut self, cx: &mut Cx) {
        let (tables, hero) = (cx.catalog(), &mut cx.state.hero);
        if self.health != self.synced_health {
            hero.health = self.health.clamp(1, hero.full_health(tables));
        }
        (self.health, self.synced_health) = (hero.health, hero.health);
    }

    fn interact_if_asked(&mut self, heading: Vec2, me: Me, cx: &mut Cx) {
        let faced = reach::faced(me, self.facing, cx);
        let pointed = self.steering.pointed_at(cx);
        let responds = |it: &Me| cx.get::<Block>(*it).is_none_or(|ice| ice.can_slide(*it, me, cx));
        self.prompts =
            [faced, pointed].map(|it| it.filter(responds).map_or(Entity::NONE, Me::entity));

        let is_stopped = heading.dot(me.velocity()) < SPEED / 8.0 && heading != Vec2::ZERO;
        let is_pushing = is_stopped
            && !self.steering.has_route()
            && faced.is_some_and(|thing| cx.is::<Block>(thing));
        self.push_ticks = if is_pushing { self.push_ticks + 1 } else { 0 };

        let wants = cx.input.pressed("interact") || self.push_ticks == PUSH_TICKS;
        if let Some(thing) = self.steering.reached(me, cx).or(faced.filter(|_| wants)) {
            self.facing = reach::facing_toward(me, thing, self.facing);
            cx.interact(thing, me);
        }
    }

    fn count_steps(&mut self, me: Me, cx: &mut Cx) {
        self.distance_walked += me.velocity().length() * cx.time.delta();
        if self.distance_walked >= STEP_LENGTH {
            self.distance_walked -= STEP_LENGTH;
            road::on_step(cx);
        }
    }
}
