//! Getting to things and using them, by the engine's own A*.

use super::{Bot, Device};
use miniflow::Player;
use miniflow_core::{Bounds, Entity, Value, Vec2};

/// Pixels within which a corner of a path is reached.
const CLOSE: f32 = 3.0;
/// Ticks after which it looks for its way again.
const LEG: u32 = 70;
/// Ticks after a talk in which the game ignores presses.
const BREATH: u32 = 12;
/// The part of the screen where no button of the HUD is.
const CLICKABLE: Bounds = Bounds::new(Vec2::new(4.0, 30.0), Vec2::new(380.0, 212.0));

impl Bot {
    pub fn position(&self) -> Vec2 {
        self.world.all::<Player>().next().unwrap().0.position()
    }

    pub fn find(&mut self, name: &str) -> Option<Entity> {
        self.world.with(|cx| cx.find(name).filter(|it| it.is_enabled()).map(|it| it.entity()))
    }

    pub(super) fn path(&mut self, to: Vec2) -> Vec<Vec2> {
        let mut path = Vec::new();
        self.world.with(|cx| {
            let wren = cx.find("player").unwrap();
            cx.space().find_path(wren.body(), wren.position(), to, &mut path)
        });
        path
    }

    /// Holds the keys or the stick toward something so far off.
    pub(super) fn steer(&mut self, offset: Vec2) {
        let lean = offset.normalize() * 10.0;
        let key = |along: f32| if along.abs() < CLOSE / 2.0 { 0 } else { along.signum() as i32 };
        let wanted = match self.device {
            Device::Pad => [lean.x.round() as i32, lean.y.round() as i32],
            _ => [key(offset.x), key(offset.y)],
        };
        for (axis, keys) in [["left", "", "right"], ["up", "", "down"]].into_iter().enumerate() {
            let (old, new) =
                (std::mem::replace(&mut self.steering[axis], wanted[axis]), wanted[axis]);
            if old != new && self.device == Device::Pad {
                self.send(&format!("axis move_{} {}", ["x", "y"][axis], new as f32 / 10.0));
            } else if old != new {
                let edges = [('-', old), ('+', new)].into_iter().filter(|(_, it)| *it != 0);
                edges.for_each(|(edge, it)| {
                    self.send(&format!("{edge}{}", keys[(it + 1) as usize]))
                });
            }
        }
    }

    /// Goes some of the way to a point, until `stops`, a talk, a fight or a door.
    pub(super) fn walk_leg(&mut self, to: Vec2, stops: impl Fn(&Self) -> bool) {
        let (mut path, map, start) =
            (self.path(to), self.world.scene_name().to_owned(), self.position());
        assert!(!path.is_empty(), "no way to {to} {}", self.whereabouts());
        if self.device == Device::Mouse {
            let ahead = self.last_clickable(&path);
            self.click(self.world.camera().to_screen(ahead));
            path = vec![ahead];
        }
        path.reverse();
        for _ in 0..LEG {
            if !self.is_free() || self.world.scene_name() != map || stops(self) {
                return;
            }
            let here = self.position();
            while path.pop_if(|next| next.distance(here) < CLOSE).is_some() {}
            let Some(&next) = path.last() else { return self.wait(1) };
            if self.device != Device::Mouse {
                self.steer(next - here);
            }
            self.wait(1);
        }
        if self.is_free() && self.device != Device::Mouse && self.position().distance(start) < CLOSE
        {
            // Somebody is in the way.
            self.steer(Vec2::from_angle(self.world.time().tick() as f32) * 10.0);
            self.wait(12);
        }
    }

    /// The farthest point of a path that can be clicked without clicking on something.
    fn last_clickable(&mut self, path: &[Vec2]) -> Vec2 {
        let legs = [self.position()].into_iter().chain(path.iter().copied()).zip(path);
        let points =
            legs.flat_map(|(from, &to)| (1..=8).map(move |i| from.lerp(to, i as f32 / 8.0)));
        let on_screen = |it: &Vec2| CLICKABLE.contains(self.world.camera().to_screen(*it));
        let points: Vec<_> = points.filter(on_screen).collect();
        self.world.with(|cx| {
            let is_clear = |it: &&Vec2| {
                let goes_to = Player::would_walk_to(**it, cx);
                Player::would_click(**it, cx).is_none() && goes_to.distance(**it) < CLOSE
            };
            // The end itself is worth a click even so, as it may be a door.
            let end = points.last().filter(|it| Player::would_click(**it, cx).is_none());
            let end = end.filter(|it| path.last().is_some_and(|last| last.distance(**it) < CLOSE));
            *end.or(points.iter().rfind(is_clear)).or(points.last()).unwrap()
        })
    }

    /// Deals with whatever has stopped Wren on her way.
    pub(super) fn recover(&mut self) {
        if !self.is_free() {
            let replies = std::mem::take(&mut self.replies);
            self.settle();
            assert!(self.is_free(), "held up {}", self.whereabouts());
            self.wait(1);
            self.recover();
            self.eat_if_hurt();
            self.replies = replies;
        }
    }

    /// Walks into a trigger, until the map changes or a window opens.
    pub fn go_through(&mut self, door: &str) {
        self.note(&format!("go through {door}"));
        let (map, entity) = (self.world.scene_name().to_owned(), self.find(door).unwrap());
        let at = self.world.body(entity).unwrap().position();
        loop {
            let is_near = self.position().distance(at) < 10.0;
            if is_near && self.device != Device::Mouse {
                self.steer(at - self.position());
                self.wait(1);
            } else {
                self.walk_leg(at, |_| false);
            }
            if self.world.is_talking() && self.position().distance(at) < 16.0 {
                self.settle();
            }
            if self.world.time().paused || self.world.level().is_some_and(|it| it.name() != map) {
                self.steer(Vec2::ZERO);
                return self.wait(2);
            }
            self.recover();
        }
    }

    /// Walks up to an enemy on the map and beats it, unless it is gone.
    pub fn hunt(&mut self, name: &str) {
        self.recover();
        self.note(&format!("win the fight with {name}"));
        while let Some(foe) = self.find(name) {
            self.walk_leg(self.world.body(foe).unwrap().position(), |_| false);
            self.wait(1);
            self.recover();
        }
    }

    /// Walks up to someone or something, uses it, and gives these replies.
    pub fn visit(&mut self, name: &str, replies: &[&'static str]) {
        self.approach_and_use(name);
        self.will_say(replies);
        self.settle();
        self.wait(BREATH);
    }

    pub fn approach_and_use(&mut self, name: &str) {
        self.recover();
        self.note(&format!("walk to {name}"));
        let thing = self.find(name).unwrap_or_else(|| panic!("no {name} {}", self.whereabouts()));
        let before = self.signs_of_use(thing);
        let is_used =
            |bot: &mut Self| bot.signs_of_use(thing).is_some_and(|now| Some(now) != before);
        while !is_used(self) {
            if !self.is_free() {
                self.recover();
                continue;
            }
            let Some(at) = self.world.body(thing).map(|it| it.position()) else {
                // It has brushed a door on its way.
                self.go_through("exit");
                return self.approach_and_use(name);
            };
            let stand = self.stand_by(thing);
            let faces = |bot: &Self| bot.world.all::<Player>().any(|(_, it)| it.faces() == thing);
            let on_screen = self.world.camera().to_screen(at);
            if self.device == Device::Mouse && CLICKABLE.contains(on_screen) {
                self.click(on_screen);
                for _ in 0..LEG * 3 {
                    if self.is_free() && !is_used(self) {
                        self.wait(1);
                    }
                }
            } else if faces(self) {
                self.steer(Vec2::ZERO);
                self.press("interact");
            } else if self.position().distance(stand) < 2.0 * CLOSE {
                self.steer(at - self.position());
                self.wait(2);
            } else {
                self.walk_leg(stand, faces);
            }
        }
    }

    /// All that changes when a thing is used. Nothing is found while a battle covers the map.
    fn signs_of_use(&mut self, thing: Entity) -> Option<(bool, bool, bool)> {
        self.world.with(|cx| {
            let me = cx.body(thing)?;
            let is_set = |name| cx.variable(me, name) == Some(Value::Bool(true));
            let has_changed = is_set("open") || !me.is_enabled();
            Some((cx.talk_partner() == Some(thing), has_changed, is_set("on")))
        })
    }

    fn stand_by(&mut self, thing: Entity) -> Vec2 {
        let body = self.world.body(thing).unwrap().bounds();
        let sides = [Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT, Vec2::UP].into_iter();
        let stands = sides.flat_map(|side| {
            [9.0, 23.0].map(|gap| body.closest_point(body.center() + side * 100.0) + side * gap)
        });
        let fits = |it: &Vec2| {
            self.world.with(|cx| cx.space().fits(cx.find("player").unwrap().body(), *it))
        };
        stands.into_iter().find(fits).unwrap_or(body.center())
    }
}
