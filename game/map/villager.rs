//! The neighbors.

use super::facing::{FEET_ORIGIN, Facing};
use super::player::Player;
use crate::progress::places::{self, SNOWING};
use crate::ui::sheets::check_tags;
use crate::{Cx, Rpg};
use miniflow_core::prelude::*;

/// Pixels a second.
const SPEED: f32 = 24.0;
/// A little more than the pixels walked between two calls of `lazy_think`.
const ARRIVAL_RADIUS: f32 = SPEED / 4.0;
/// At each `lazy_think`, five a second: the chance to start walking, and the chance to stop.
const START_STOP_CHANCE: (f32, f32) = (0.08, 0.15);
/// Pixels within which a villager stands still for the player.
const STOP_RADIUS: f32 = 34.0;
/// Lifts the picture of someone who sits onto the seat. Their body stays on the ground before it.
const SEATED_ORIGIN: Vec2 = Vec2::new(FEET_ORIGIN.x, FEET_ORIGIN.y + 4.0 / 24.0);
/// The node that a villager plays, unasked, when Wren first comes by in the snow.
const SNOW_GREETING: &str = ".snow";
/// Pixels within which they do.
const GREETING_RADIUS: f32 = 52.0;
/// Pixels below Wren beyond which the dialogue box would hide whoever greeted her.
const GREETING_BELOW: f32 = 32.0;

/// Someone who lives in Russet End.
#[derive(Clone, Default, Data)]
pub struct Villager {
    /// The sheet, such as `people/smith`.
    pub sprite: Name,
    /// Their dialogue.
    pub talk: Name,
    /// How many pixels from home they wander.
    pub roam: f32,
    /// The names of points that they walk round instead, with spaces between.
    pub route: Name,
    pub facing: Facing,
    /// A tag of the sheet that they show instead of moving and turning, such as `play`.
    pub pose: Name,
    /// They are on a seat. So is anyone who stays put and whose sheet has the tag `sit`.
    pub seated: bool,
    home: Vec2,
    /// How many points of the route they have reached.
    waypoints_reached: usize,
}

impl Class for Villager {
    const BODY: Body = Body::rect(10.0, 6.0).mass(1000.0);
    const LOOK: Look = Look::NONE.origin(FEET_ORIGIN);

    fn create(&mut self, me: Me, cx: &mut Cx) {
        self.home = me.position();
        let stays_put = self.roam <= 0.0 && self.route.is_empty();
        let can_sit = cx.content().sprites.part(&self.sprite, "sit").is_some();
        self.seated |= stays_put && can_sit;
        if self.seated {
            me.set_origin(SEATED_ORIGIN);
            if self.pose.is_empty() {
                self.pose = if can_sit { "sit" } else { "idle_down" }.into();
            }
        }
        self.animate(Vec2::ZERO, me, cx);
    }

    fn lazy_think(&mut self, me: Me, cx: &mut Cx) {
        let to_player = cx.nearest::<Player>(me.position()).map(|it| it.position() - me.position());
        if to_player.is_some_and(|to| to.length() < GREETING_RADIUS && -to.y < GREETING_BELOW) {
            self.greet_in_snow(me, cx);
        }
        let heading = match to_player.filter(|to| to.length() < STOP_RADIUS) {
            _ if !self.pose.is_empty() => Vec2::ZERO,
            Some(to_player) => {
                self.facing.turn(to_player);
                Vec2::ZERO
            }
            None if me.velocity() == Vec2::ZERO && !cx.rng.chance(START_STOP_CHANCE.0) => {
                Vec2::ZERO
            }
            None if self.route.is_empty() => self.wander(me, cx),
            None => self.patrol(me, cx),
        };
        me.set_velocity(heading * SPEED);
        self.animate(heading, me, cx);
    }

    fn interact(&mut self, me: Me, _: Me, cx: &mut Cx) {
        cx.talk(&self.talk, me);
    }

    fn check(&self, check: &mut Check<Rpg>) {
        check.talk(&self.talk);
        check_tags(check, &self.sprite, &["idle_down"]);
        if !self.pose.is_empty() {
            check_tags(check, &self.sprite, &[&self.pose]);
        }
        self.route.split_whitespace().for_each(|point| check.entity(point));
    }
}

impl Villager {
    /// Someone who sits, and whom no map has placed.
    pub fn seated(sprite: &str, talk: &str) -> Self {
        Self { sprite: sprite.into(), talk: talk.into(), seated: true, ..Self::default() }
    }

    fn animate(&mut self, heading: Vec2, me: Me, cx: &mut Cx) {
        match &*self.pose {
            "" => self.facing.animate(&self.sprite, heading, me, cx),
            pose => cx.show(me, (&*self.sprite, pose)),
        }
    }

    fn greet_in_snow(&self, me: Me, cx: &mut Cx) {
        let is_outdoors = places::current(cx).is_some_and(|place| place.outdoors);
        if !is_outdoors || !cx.globals.is_on(SNOWING) || cx.is_talking() {
            return;
        }
        let node = Name::concat(&[&self.talk, SNOW_GREETING]);
        if cx.times_seen(&node) == 0 && cx.content().dialogues.nodes().any(|it| node == *it) {
            cx.talk(&node, me);
        }
    }

    fn wander(&self, me: Me, cx: &mut Cx) -> Vec2 {
        let to_home = self.home - me.position();
        match me.velocity() {
            _ if to_home.length() > self.roam.max(ARRIVAL_RADIUS) => to_home.normalize(),
            _ if self.roam <= 0.0 => Vec2::ZERO,
            Vec2::ZERO => cx.rng.direction(),
            _ if cx.rng.chance(START_STOP_CHANCE.1) => Vec2::ZERO,
            velocity => velocity.normalize(),
        }
    }

    fn patrol(&mut self, me: Me, cx: &Cx) -> Vec2 {
        let points = self.route.split_whitespace();
        let next = points.clone().nth(self.waypoints_reached % points.count().max(1));
        match next.and_then(|name| cx.find(name)).map(|point| point.position() - me.position()) {
            Some(to_next) if to_next.length() > ARRIVAL_RADIUS => to_next.normalize(),
            _ => {
                self.waypoints_reached += 1;
                Vec2::ZERO
            }
        }
    }
}
