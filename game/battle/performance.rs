//! Acts out one hit of a blow: the approach, the wind-up, the impact and the follow-through.

use super::missile;
use super::timing::Timing;
use super::view::{FighterView, Stance};
use crate::combat::{Blow, Fight, Order, WREN};
use crate::tables::{Animation, Motion, Tables};
use crate::{Brush, Cx};
use alloc::vec::Vec;
use miniflow_core::prelude::*;

/// Seconds to the impact, for a first hit, for a later one, and for a move that is only shown.
const WIND_UP: [f32; 3] = [0.9, 0.5, 0.6];
/// Seconds for which the pose is held after the impact.
const FOLLOW_THROUGH: f32 = 0.3;
/// Seconds before the impact at which a missile or a jumper leaves, and at which a lunge starts.
const FLIGHT: f32 = 0.42;
const LUNGE: f32 = 0.06;
/// Seconds that a run up to the target takes, and the pixels that it leaves for the lunge.
const RUN: (f32, f32) = (0.34, 10.0);

#[derive(Clone, Default, Data)]
pub struct Performance {
    blow: Blow,
    animation: Animation,
    /// The sheet of the missile. An item is shown or thrown as its icon.
    missile_sheet: Name,
    /// The middle of each fighter that it reaches.
    targets: Vec<Vec2>,
    duration: f32,
    /// Seconds until the impact, and negative after it.
    left: f32,
    pub timing: Option<Timing>,
    has_landed: bool,
}

fn animation(order: &Order, tables: &Tables) -> (Animation, &'static str) {
    match order {
        Order::Move(id) => {
            (tables.moves.get(id).map(|it| it.animation.clone()).unwrap_or_default(), "effects")
        }
        Order::Item(id) => {
            let item = tables.items.get(id);
            let (motion, ready, pose) = match item.is_some_and(|it| it.action.harms()) {
                true => (Motion::Throw, "throw_ready", "throw"),
                false => (Motion::Stand, "show", "show"),
            };
            let missile = item.map(|it| it.icon.clone());
            (
                Animation { motion, ready: Some(ready.into()), pose: Some(pose.into()), missile },
                "icons",
            )
        }
    }
}

impl Performance {
    pub fn new(blow: &Blow, fight: &Fight, views: &[FighterView], cx: &Cx) -> Self {
        let tables = cx.catalog();
        let (animation, sheet) = animation(&blow.order, tables);
        let action = blow.order.action(tables);
        let reached = action.into_iter().flat_map(|action| fight.targets(blow, action));
        let is_timed = cx.state.options.timed_presses && fight.takes_timing(tables);
        let duration = match (blow.hits_landed, animation.motion) {
            (1.., _) => WIND_UP[1],
            (_, Motion::Stand) => WIND_UP[2],
            _ => WIND_UP[0],
        };
        Self {
            blow: blow.clone(),
            animation,
            missile_sheet: sheet.into(),
            targets: reached.map(|who| views[who].center()).collect(),
            duration,
            left: duration,
            timing: is_timed
                .then(|| Timing::new(blow.user != WREN, views[blow.target].center(), cx)),
            has_landed: false,
        }
    }

    /// Seconds until the ring closes, while a press is awaited.
    pub fn ring(&self) -> Option<f32> {
        let is_awaited = !self.has_landed && self.timing.as_ref().is_some_and(Timing::is_awaited);
        is_awaited.then_some(self.left)
    }

    pub fn is_over(&self) -> bool {
        self.has_landed && self.left <= -FOLLOW_THROUGH
    }

    /// In the tick of the impact, gives whether the press was well timed.
    pub fn update(&mut self, views: &mut [FighterView], cx: &mut Cx) -> Option<bool> {
        let (motion, before) = (self.animation.motion, self.left);
        self.left -= cx.time.delta();
        let whoosh = if motion == Motion::Dash { LUNGE } else { FLIGHT };
        if motion != Motion::Stand && before > whoosh && self.left <= whoosh {
            cx.play("swing");
        }
        let (tag, stance) = self.stance(&views[self.blow.user], &views[self.blow.target]);
        views[self.blow.user].act(tag, stance);
        if self.has_landed {
            return None;
        }
        if let Some(timing) = &mut self.timing {
            timing.update(self.left, cx);
        }
        if self.left > 0.0 || self.timing.as_ref().is_some_and(|it| it.is_open(self.left)) {
            return None;
        }
        self.has_landed = true;
        if motion == Motion::Leap {
            views[self.blow.target].squash();
        }
        Some(self.timing.as_ref().is_some_and(|it| it.finish(cx)))
    }

    /// 0 as a missile or a jumper leaves, and 1 at the impact.
    fn flight(&self) -> f32 {
        1.0 - self.left / FLIGHT
    }

    /// The user's tag and place at this moment.
    fn stance(&self, user: &FighterView, target: &FighterView) -> (&str, Stance) {
        let to_target = target.home - user.home;
        let is_turned = to_target.x * user.forward.x < 0.0;
        let forward = if is_turned { -user.forward } else { user.forward };
        let contact = to_target - forward * (user.reach() + target.size.x / 2.0);
        let (elapsed, flight) = (self.duration - self.left, self.flight().clamp(0.0, 1.0));
        let (ready, pose) = (self.animation.ready(), self.animation.pose());
        let mut stance = Stance { is_turned, ..Stance::default() };
        let mut tag = if flight > 0.0 { pose } else { ready };
        match self.animation.motion {
            Motion::Stand => tag = pose,
            Motion::Dash => {
                let run = if self.blow.hits_landed > 0 { 1.0 } else { (elapsed / RUN.0).min(1.0) };
                let short = RUN.1 * (self.left / LUNGE).clamp(0.0, 1.0);
                stance.offset = (contact - forward * short) * Ease::InOut.at(run);
                tag = match self.left {
                    _ if run < 1.0 => "run",
                    ..=LUNGE => pose,
                    _ => ready,
                };
            }
            Motion::Leap => {
                // It sinks as its target is squashed.
                let sunk = (-self.left * 8.0).clamp(0.0, 0.5);
                stance.offset = (to_target - forward * 5.0) * Ease::Out.at(flight);
                stance.lift =
                    target.size.y * (0.7 - sunk * 0.5) * flight + 120.0 * flight * (1.0 - flight);
            }
            Motion::Roll => {
                stance.offset = contact * Ease::In.at(flight);
                stance.rotation = forward.x * 2.0 * math::TAU * Ease::In.at(flight) % math::TAU;
                stance.lift = if flight > 0.0 { 0.5 } else { 0.0 };
            }
            Motion::Swoop => {
                let (risen, dive) = (Ease::Out.at((elapsed / RUN.0).min(1.0)), Ease::In.at(flight));
                stance.offset = (forward * -12.0 * risen).lerp(contact + forward * 8.0, dive);
                stance.lift = math::lerp(36.0 * risen, 6.0, dive);
                tag = pose;
            }
            Motion::Throw | Motion::Stream | Motion::Rain | Motion::Storm => {}
        }
        (tag, stance)
    }

    pub fn draw(&self, views: &[FighterView], brush: &mut Brush) {
        let user = &views[self.blow.user];
        if let Some(tag) = &self.animation.missile {
            let (motion, picture) =
                (self.animation.motion, brush.picture((&*self.missile_sheet, &**tag)));
            let hand = user.center() + user.forward * user.size.x * 0.55;
            if motion == Motion::Stand && !self.has_landed {
                brush.frame.world(0).sprite(picture, hand + Vec2::new(2.0, -7.0));
            }
            // It waits at its target for a late press.
            let flight = if self.has_landed { self.flight() } else { self.flight().min(1.0) };
            // One stream passes all those who stand before the last.
            let last = self.targets.iter().max_by_key(|it| it.distance(hand) as u32);
            let is_shown = |it: &&Vec2| {
                motion.has_missile() && (motion != Motion::Stream || Some(*it) == last)
            };
            for &target in self.targets.iter().filter(is_shown) {
                missile::draw(motion, picture, hand, target, flight, brush);
            }
        }
        if let Some(timing) = self.timing.as_ref().filter(|_| !self.has_landed) {
            timing.draw(self.left, brush);
        }
    }
}
