//! Wren on a map.

use super::facing::{FEET, Facing};
use super::ice::Block;
use super::steering::Steering;
use super::villager::Villager;
use super::{reach, road};
use crate::progress::places;
use crate::{Brush, Cx};
use miniflow_core::prelude::*;

/// Pixels a second, at a full walk.
const SPEED: f32 = 84.0;
/// The share of its speed that the ground takes each second. At 14 a walk starts and stops within
/// a fifth of a second.
const FRICTION: f32 = 14.0;
/// Pixels from one footfall to the next.
const PACE: f32 = 20.0;
/// Ticks of walking against a block that push it. Brushing past takes fewer.
const LEANING: u32 = 14;
/// Ticks after a talk in which a press is taken to be one too many for its last line.
const AFTER_TALK: u32 = 12;
const LANTERN: (f32, Color) = (72.0, Color::hex(0xf7e3b5).with_alpha(0.55));

/// Wren, the letter carrier.
#[derive(Clone, Default, Data)]
pub struct Player {
    /// Which way she looks.
    pub facing: Facing,
    /// The hero's health, here so that `player.health` reads and sets it.
    pub health: u32,
    /// What `health` was last set to from the hero's.
    lent_health: u32,
    steering: Steering,
    /// What `interact` would use, and what a click would.
    prompts: [Entity; 2],
    stride: f32,
    leaning: u32,
    /// Ticks for which she still ignores `interact` and clicks.
    deaf: u32,
}

impl Class for Player {
    const BODY: Body = Body::rect(10.0, 6.0).drag(FRICTION);
    const LOOK: Look = Look::sprite("people/hero:idle_down").origin(FEET);

    fn create(&mut self, _: Me, cx: &mut Cx) {
        self.share_health(cx);
        // Every house and dungeon is entered from the south.
        if places::current(cx).is_some_and(|place| !place.outdoors) {
            self.facing = Facing::Up;
        }
    }

    fn think(&mut self, me: Me, cx: &mut Cx) {
        self.share_health(cx);
        self.deaf = if cx.is_talking() { AFTER_TALK } else { self.deaf.saturating_sub(1) };
        if self.deaf > 0 && !cx.is_talking() {
            cx.input.consume_action("interact");
            cx.input.consume_pointer();
        }
        let heading = if cx.is_talking() {
            self.steering.stop();
            self.prompts = [Entity::NONE; 2];
            Vec2::ZERO
        } else {
            let heading = self.steering.heading(me, cx);
            self.use_things(heading, me, cx);
            self.count_paces(me, cx);
            heading
        };
        me.set_acceleration(heading * SPEED * FRICTION);
        self.facing.animate("people/hero", heading, me, cx);
    }

    fn draw(&self, me: Seen, brush: &mut Brush) {
        brush.light(Vec2::UP * 8.0, LANTERN.0, LANTERN.1);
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

    /// What a click on a point of the world would use.
    pub fn would_click(point: Vec2, cx: &Cx) -> Option<Entity> {
        reach::under(point, cx).map(Me::entity)
    }

    fn share_health(&mut self, cx: &mut Cx) {
        let (tables, hero) = (cx.catalog(), &mut cx.state.hero);
        if self.health != self.lent_health {
            hero.health = self.health.clamp(1, hero.full_health(tables));
        }
        (self.health, self.lent_health) = (hero.health, hero.health);
    }

    fn use_things(&mut self, heading: Vec2, me: Me, cx: &mut Cx) {
        let faced = reach::faced(me, self.facing, cx);
        let pointed = self.steering.pointed_at(cx);
        self.prompts = [faced, pointed].map(|it| it.map_or(Entity::NONE, Me::entity));

        let is_stopped = heading.dot(me.velocity()) < SPEED / 8.0 && heading != Vec2::ZERO;
        let leans = is_stopped
            && !self.steering.has_route()
            && faced.is_some_and(|thing| cx.is::<Block>(thing));
        self.leaning = if leans { self.leaning + 1 } else { 0 };

        let wants = cx.input.pressed("interact") || self.leaning == LEANING;
        if let Some(thing) = self.steering.reached(me, cx).or(faced.filter(|_| wants)) {
            self.facing.turn(thing.position() - me.position());
            cx.interact(thing, me);
        }
    }

    fn count_paces(&mut self, me: Me, cx: &mut Cx) {
        self.stride += me.velocity().length() * cx.time.delta();
        if self.stride >= PACE {
            self.stride -= PACE;
            road::take_pace(cx);
        }
    }
}
