//! Shows the way: an arrow to the active quest's next stop, and hints for the first minutes.

use crate::map::{Player, reach};
use crate::progress::places;
use crate::progress::quests::{self, QuestState};
use crate::tables::Stage;
use crate::{Brush, Cx};
use alloc::vec::Vec;
use core::f32::consts::{FRAC_PI_2, FRAC_PI_4};
use core::fmt::Write;
use miniflow_core::frame::{Instance, UNLIT_Z};
use miniflow_core::input::Device;
use miniflow_core::prelude::*;
use miniflow_core::strings::Phrase;
use miniflow_core::text::TextBuffer;

/// The name of the place that the map screen shows.
pub const OVERWORLD: &str = "overworld";
/// Pixels from Wren at which the arrow goes round her, while the goal is off the screen.
const ORBIT_RADIUS: f32 = 34.0;
/// Pixels within which the goal has a prompt of its own, in the arrow's place.
const HIDE_RADIUS: f32 = 34.0;
/// Pixels within which the arrow moves on from a point of its path. Fewer would make it waver.
const LOOK_AHEAD: f32 = 40.0;
/// Pixels by which Wren or the goal may stray before the path is found anew, which is slow.
const MAX_STRAY: f32 = 32.0;

/// The path to the goal, which the arrow follows so that it does not point at cliffs and rivers.
#[derive(Clone, Default, Data)]
pub struct Arrow {
    goal: Entity,
    /// Where the goal was when the path was found.
    goal_position: Vec2,
    /// The next point is last. If there is no path, it holds only the goal.
    path: Vec<Vec2>,
    /// The nearest that Wren has been to the next point.
    least_distance: f32,
}

impl Arrow {
    /// The point that it shows Wren the way to, while the goal is off the screen.
    pub fn aim(&self) -> Option<Vec2> {
        self.path.last().copied().filter(|_| self.goal != Entity::NONE)
    }

    pub fn update(&mut self, goal: Entity, cx: &Cx) {
        let is_new = core::mem::replace(&mut self.goal, goal) != goal;
        let Some((goal, wren)) = cx.body(goal).zip(cx.all::<Player>().next()) else { return };
        let (here, there) = (wren.position(), goal.position());
        let distance = |path: &[Vec2]| path.last().map_or(f32::MAX, |next| next.distance(here));
        let has_strayed = distance(&self.path) > self.least_distance + MAX_STRAY
            || there.distance(self.goal_position) > MAX_STRAY;
        if is_new || has_strayed {
            if !cx.space().find_path(wren.body(), here, there, &mut self.path) {
                self.path.push(there);
            }
            self.path.reverse();
            self.goal_position = there;
            self.least_distance = distance(&self.path);
        }
        while self.path.len() > 1 && distance(&self.path) < LOOK_AHEAD {
            self.path.pop();
            self.least_distance = distance(&self.path);
        }
        self.least_distance = self.least_distance.min(distance(&self.path));
    }
}

pub fn stage<'a>(cx: &Cx<'a>) -> Option<&'a Stage> {
    let id = &cx.state.active_quest;
    match quests::quest_state(cx, id, cx.catalog().quests.get(id)?) {
        QuestState::At(_, stage) => Some(stage),
        _ => None,
    }
}

pub fn goal(cx: &Cx) -> Entity {
    // Finding the way through a dungeon is the player's business.
    let Some(stage) = stage(cx).filter(|_| !places::in_dungeon(cx) || cx.state.visit.is_none())
    else {
        return Entity::NONE;
    };
    let mut found = stops(cx, stage).chain(["exit"]).filter_map(|name| cx.find(name));
    found.find(|thing| thing.is_enabled()).map_or(Entity::NONE, Me::entity)
}

/// The names of the objects that a stage may point to now, the most wanted first.
fn stops<'s>(cx: &'s Cx, stage: &'s Stage) -> impl Iterator<Item = &'s str> {
    let is_wanted = |name: &&Name| stage.only_if.get(name).is_none_or(|it| cx.holds(it));
    stage.at.iter().filter(is_wanted).map(|name| &**name)
}

/// Notes where the goal is in the overworld, whose objects cannot be seen from other scenes.
pub fn remember_goal(cx: &mut Cx, goal: Entity) {
    if let Some((stage, goal)) = stage(cx).zip(cx.body(goal))
        && cx.scene_name() == OVERWORLD
    {
        let (step, position) = &mut cx.state.hud.last_goal;
        *position = goal.position();
        if *step != *stage.step {
            *step = (*stage.step).into();
        }
    }
}

/// Where the goal is in the overworld: as it is or was last seen, or else as `map.json` has it.
pub fn goal_on_map(cx: &Cx) -> Option<Vec2> {
    let (stage, (step, last_seen)) = (stage(cx)?, &cx.state.hud.last_goal);
    let seen = cx.body(goal(cx)).filter(|_| cx.scene_name() == OVERWORLD).map(Me::position);
    let landmarks = &cx.catalog().map.landmarks;
    seen.or((*step == *stage.step).then_some(*last_seen))
        .or_else(|| stops(cx, stage).find_map(|name| landmarks.get(name).copied()))
}

pub fn draw_arrow(arrow: &Arrow, brush: &mut Brush) {
    let world = brush.world;
    let Some((goal, (wren, _))) = world.body(arrow.goal).zip(world.all::<Player>().next()) else {
        return;
    };
    let (to_goal, over_goal) = (goal.position() - wren.position(), reach::overhead(goal.bounds()));
    let bob = 2.0 * math::sin(world.time().seconds() * 6.0);
    let (at, direction, motion) = if world.camera().visible().grow(-8.0).contains(over_goal) {
        (over_goal + Vec2::UP * bob, Vec2::DOWN, Vec2::ZERO)
    } else {
        let direction = wren.position().direction_to(arrow.aim().unwrap_or(goal.position()));
        let at = wren.position() + Vec2::UP * 8.0 + direction * (ORBIT_RADIUS + bob);
        (at, direction, wren.velocity() * world.time().delta())
    };
    if to_goal.length() > HIDE_RADIUS {
        // It turns only by right angles, which keep its pixels square.
        let eighths = math::round(direction.angle() / FRAC_PI_4) as i32;
        let tag = if eighths % 2 == 0 { "idle" } else { "diagonal" };
        let arrow = Instance::sprite(brush.picture(("ui/arrow", tag)), Vec2::ZERO);
        let mut canvas = brush.frame.world(UNLIT_Z).shifted(at).moving(motion);
        canvas.draw(arrow.with_rotation(eighths.div_euclid(2) as f32 * FRAC_PI_2));
    }
}

/// The hint that applies now, with the keys of the device that the player has used last.
pub fn hint(cx: &Cx) -> Option<Phrase> {
    let (_, hint) = cx.catalog().hints.iter().find(|(_, hint)| cx.holds(&hint.when))?;
    let device = match cx.input.device() {
        Some(Device::Keyboard) => "keyboard",
        Some(Device::Pad) => "pad",
        _ => "any",
    };
    let mut keys = TextBuffer::of("");
    for (number, action) in hint.actions.iter().enumerate() {
        let comma = if number > 0 { ", " } else { "" };
        _ = write!(keys, "{comma}{}", cx.input.prompt(action).unwrap_or("–"));
    }
    Some(cx.text(&hint.text).with("device", device).with("keys", &*keys))
}
