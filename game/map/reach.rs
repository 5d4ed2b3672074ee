//! What Wren can use from where she stands.

use super::chest::Chest;
use super::facing::Facing;
use super::gate::Gate;
use super::grid::CELL;
use super::ice::Block;
use super::prop::Prop;
use super::scenery;
use super::villager::Villager;
use crate::{Brush, Cx};
use miniflow_core::frame::{Instance, UNLIT_Z};
use miniflow_core::prelude::*;

/// Pixels from her feet to the edge of a thing.
const USE_RANGE: f32 = 13.0;
/// The same for a person, who can be talked to across a counter.
pub const TALK_RANGE: f32 = 27.0;
/// Pixels from a thing's edge at which she stands to use it: the first that has room for her.
/// The last is across a counter, and only for a person.
const STAND_GAPS: [f32; 3] = [10.0, 6.0, 23.0];
/// Pixels by which she may miss such a place, and still be at it.
const STAND_TOLERANCE: f32 = 4.0;
/// A picture stands on its body, so a click is taken as this much lower, within this radius.
const CLICK_OFFSET: Vec2 = Vec2::new(0.0, 7.0);
const CLICK_RADIUS: f32 = 7.0;

fn range(thing: Me, cx: &Cx) -> f32 {
    if cx.is::<Villager>(thing) { TALK_RANGE } else { USE_RANGE }
}

fn usable<'a>(point: Vec2, radius: f32, cx: &Cx<'a>) -> Option<Me<'a>> {
    cx.interactive_near(point, radius).filter(|thing| !is_used_up(*thing, cx))
}

/// An open gate is only a doorway, and an open chest only furniture.
fn is_used_up(thing: Me, cx: &Cx) -> bool {
    cx.get::<Gate>(thing).is_some_and(|gate| gate.open)
        || cx.get::<Chest>(thing).is_some_and(|chest| chest.open)
}

pub fn is_near(me: Me, thing: Me, cx: &Cx) -> bool {
    thing.bounds().closest_point(me.position()).distance(me.position()) <= range(thing, cx)
}

/// Whether she need not move to use a thing. To talk, she stands face to face.
pub fn is_beside(me: Me, thing: Me, cx: &Cx) -> bool {
    let is_here = |(_, position): (Vec2, Vec2)| position.distance(me.position()) <= STAND_TOLERANCE;
    is_near(me, thing, cx)
        && (!cx.is::<Villager>(thing) || use_positions(me, thing, cx).any(is_here))
}

/// Whether this is a person with a wall in front of them that is wider than a table.
pub fn is_behind_counter(thing: Me, cx: &Cx) -> bool {
    let front = thing.position() + Vec2::DOWN * CELL;
    cx.is::<Villager>(thing)
        && [-CELL, 0.0, CELL].into_iter().all(|x| cx.space().is_wall(front + Vec2::RIGHT * x))
}

/// The way to the nearest edge of a thing. If she stands on it, she does not turn.
pub fn facing_toward(me: Me, thing: Me, now: Facing) -> Facing {
    let to_edge = thing.bounds().closest_point(me.position()) - me.position();
    if to_edge == Vec2::ZERO { now } else { Facing::toward(to_edge) }
}

pub fn faced<'a>(me: Me, facing: Facing, cx: &Cx<'a>) -> Option<Me<'a>> {
    let ahead = |range: f32, radius: f32| {
        usable(me.position() + facing.vector() * (range - radius), radius, cx)
    };
    ahead(USE_RANGE + 3.0, 8.0)
        .or_else(|| ahead(TALK_RANGE + 3.0, 10.0).filter(|it| cx.is::<Villager>(*it)))
}

/// What is drawn at a point of the world.
pub fn under<'a>(point: Vec2, cx: &Cx<'a>) -> Option<Me<'a>> {
    let at = |drop: f32| usable(point + CLICK_OFFSET * drop, CLICK_RADIUS, cx);
    // A click beside a block means "stand there", which is half of the puzzle.
    let is_beside = |it: &Me| cx.is::<Block>(*it) && !it.bounds().grow(3.0).contains(point);
    let is_that_tall = |it: &Me| {
        cx.get::<Prop>(*it).is_some_and(|prop| prop.solid) && point.y > overhead(it.bounds()).y
    };
    let tall = || [4.0, 6.0].into_iter().filter_map(at).find(is_that_tall);
    let near = [1.0, 2.0, 0.0].into_iter().filter_map(at).find(|it| !is_beside(it));
    let furniture = || usable(scenery::at(point, cx)?.foot.center(), 0.0, cx);
    near.filter(|it| !cx.is::<Prop>(*it))
        .or_else(|| usable(point, 0.0, cx))
        .or_else(furniture)
        .or(near)
        .or_else(tall)
}

/// Each side from which a thing can be used, with the place to stand there.
pub fn use_positions(me: Me, thing: Me, cx: &Cx) -> impl Iterator<Item = (Vec2, Vec2)> {
    let is_free = move |position: &Vec2| {
        let room = Bounds::from_center(*position, me.bounds().size());
        cx.space().fits(me.body(), *position)
            && !cx.space().bodies_in(room).any(|it| cx.is::<Villager>(it))
    };
    [Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT, Vec2::UP].into_iter().filter_map(move |side| {
        let edge = thing.bounds().closest_point(thing.position() + side * 100.0);
        let gaps = STAND_GAPS.into_iter().filter(|gap| *gap < range(thing, cx));
        Some((side, gaps.map(|gap| edge + side * gap).find(is_free)?))
    })
}

/// The point just over the picture of a thing with this body.
pub fn overhead(body: Bounds) -> Vec2 {
    // What is both wide and deep is tall as well.
    let height = (body.size().x.min(body.size().y * 2.5) * 1.4).clamp(22.0, 56.0);
    body.center() + Vec2::UP * (height + 5.0)
}

/// Lifts a bubble that would hide her, as one over a thing at her feet would.
fn clear_of_wren(bubble: Vec2, feet: Vec2) -> Vec2 {
    let (reach, top) = (14.0, feet.y - 27.0);
    let hides = (bubble.x - feet.x).abs() < reach && (top..feet.y + reach).contains(&bubble.y);
    if hides { Vec2::new(bubble.x, top) } else { bubble }
}

pub fn draw_prompt(thing: Entity, from: Vec2, brush: &mut Brush) {
    let Some(seen) = brush.world.body(thing) else { return };
    if brush.world.get::<Block>(thing).is_some() {
        let push = Facing::toward(seen.position() - from).vector();
        let arrow = Instance::sprite(brush.picture("ui/arrow:idle"), seen.position() + push * 14.0);
        if seen.bounds().closest_point(from).distance(from) <= USE_RANGE + 3.0 {
            brush.frame.world(UNLIT_Z).draw(arrow.with_rotation(push.angle()));
        }
        return;
    }
    let is_person = brush.world.get::<Villager>(thing).is_some();
    let bubble = brush.picture(("ui/prompt", if is_person { "talk" } else { "use" }));
    let at = clear_of_wren(overhead(seen.bounds()), from);
    let at = brush.world.camera().visible().grow(-8.0).closest_point(at);
    brush.frame.world(UNLIT_Z).sprite(bubble, at.round());
}
