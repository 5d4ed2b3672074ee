//! Footsteps, and the things that happen after enough of them.

use crate::Cx;
use crate::progress::places::{self, SNOWING};
use crate::tables::RoadEvent;
use miniflow_core::prelude::*;

pub fn on_step(cx: &mut Cx) {
    let outdoors = places::current(cx).is_some_and(|place| place.outdoors);
    cx.globals.add("paces", 1);
    let paces = cx.globals.int("paces");
    let foot = if paces % 2 == 0 { 1.0 } else { 0.88 };
    cx.play(Sound::effect(if outdoors { "step" } else { "step_stone" }).pitch(foot).volume(0.6));

    if !outdoors || cx.globals.is_on(SNOWING) {
        // Only the road counts toward the next event, and nothing breaks into the walk home.
        cx.state.next_event += 1;
    } else if paces >= cx.state.next_event {
        let (fewest, most) = cx.catalog().rules.paces_between_events;
        cx.state.next_event = paces + i64::from(cx.rng.range(fewest..=most));
        if let Some(event) = pick_event(cx) {
            cx.talk(&event.talk, Entity::NONE);
        }
    }
}

fn pick_event<'a>(cx: &mut Cx<'a>) -> Option<&'a RoadEvent> {
    let events = cx.catalog().events.iter().map(|(_, event)| event);
    let count = events.clone().filter(|event| cx.holds(&event.when)).count();
    let pick = cx.rng.range(0..count);
    events.filter(|event| cx.holds(&event.when)).nth(pick)
}
