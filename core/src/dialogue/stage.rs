//! The state of a talk's stage directions. It lasts as long as the talk.

use crate::{Color, Data, Entity, Name, Vec2};
use alloc::vec::Vec;

#[derive(Clone, Default, PartialEq, Data)]
pub(crate) struct Stage {
    pub(crate) actors: Vec<Actor>,
    pub(crate) emotes: Vec<Emote>,
    pub(crate) pan: Option<Pan>,
    pub(crate) zoom: Option<Zoom>,
    pub(crate) fade: Fade,
    /// Seconds that are left of a `wait`.
    pub(crate) wait: f32,
    /// The talk takes no step until the directions are over.
    pub(crate) is_awaited: bool,
    /// What the player has asked for, until the next line.
    pub(crate) pace: Pace,
}

#[derive(Clone, Copy, Default, PartialEq, Data)]
pub(crate) enum Pace {
    #[default]
    Normal,
    Hurried,
    Skipped,
}

/// An entity that has been given a direction. What is here overrides its class after each tick.
#[derive(Clone, Default, PartialEq, Data)]
pub(crate) struct Actor {
    pub(crate) entity: Entity,
    /// Where it was at its first direction.
    pub(crate) home: Vec2,
    /// Where it is held, once it has been moved.
    pub(crate) position: Option<Vec2>,
    /// The points that it has yet to walk to, the next one last.
    pub(crate) path: Vec<Vec2>,
    /// Pixels a second.
    pub(crate) speed: f32,
    /// One of the four sides.
    pub(crate) facing: Vec2,
    /// The sheet that has its standing and walking animations, or nothing.
    pub(crate) sheet: Name,
    /// A sprite that it shows instead of those, or nothing.
    pub(crate) pose: Name,
    /// The millisecond of the scene's clock at which its animation began.
    pub(crate) since: u32,
}

#[derive(Clone, Default, PartialEq, Data)]
pub(crate) struct Emote {
    pub(crate) entity: Entity,
    pub(crate) sprite: Name,
    pub(crate) timer: Timer,
}

/// The camera, from when a direction takes it until it is back.
#[derive(Clone, Copy, Default, PartialEq, Data)]
pub(crate) struct Pan {
    /// What it followed before, and where it was.
    pub(crate) followed: Entity,
    pub(crate) home: Vec2,
    pub(crate) from: Vec2,
    /// The entity and offset that it keeps to. Without one, it is going back.
    pub(crate) target: Option<(Entity, Vec2)>,
    pub(crate) timer: Timer,
}

#[derive(Clone, Copy, Default, PartialEq, Data)]
pub(crate) struct Zoom {
    /// The camera's own, which it gets back.
    pub(crate) usual: f32,
    pub(crate) from: f32,
    pub(crate) to: f32,
    pub(crate) timer: Timer,
}

#[derive(Clone, Copy, Default, PartialEq, Data)]
pub(crate) struct Fade {
    /// Black if there is none.
    pub(crate) color: Option<Color>,
    /// Opacities.
    pub(crate) from: f32,
    pub(crate) to: f32,
    pub(crate) timer: Timer,
}

#[derive(Clone, Copy, Default, PartialEq, Data)]
pub(crate) struct Timer {
    /// Seconds.
    pub(crate) elapsed: f32,
    length: f32,
}

impl Timer {
    pub(crate) fn new(seconds: f32) -> Self {
        Self { elapsed: 0.0, length: seconds }
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        self.elapsed = (self.elapsed + seconds).min(self.length);
    }

    pub(crate) fn is_running(self) -> bool {
        self.elapsed < self.length
    }

    /// From 0 to 1.
    pub(crate) fn share(self) -> f32 {
        if self.is_running() { self.elapsed / self.length } else { 1.0 }
    }
}

impl Fade {
    pub(crate) fn opacity(self) -> f32 {
        self.from + (self.to - self.from) * self.timer.share()
    }
}

impl Stage {
    /// Whether some direction is not yet over.
    pub(crate) fn is_playing(&self) -> bool {
        self.wait > 0.0
            || !self.emotes.is_empty()
            || self.fade.timer.is_running()
            || self.pan.is_some_and(|pan| pan.timer.is_running())
            || self.zoom.is_some_and(|zoom| zoom.timer.is_running())
            || self.actors.iter().any(|actor| !actor.path.is_empty())
    }

    pub(crate) fn holds_position_of(&self, entity: Entity) -> bool {
        self.actors.iter().any(|actor| actor.entity == entity && actor.position.is_some())
    }
}

impl Actor {
    /// Turns to the side that is nearest to a heading.
    pub(crate) fn turn(&mut self, heading: Vec2) {
        self.facing = match heading {
            Vec2::ZERO => self.facing,
            Vec2 { x, y } if x.abs() >= y.abs() => Vec2::new(x.signum(), 0.0),
            Vec2 { y, .. } => Vec2::new(0.0, y.signum()),
        };
    }

    /// Goes so many pixels along its path, and gives its velocity there.
    pub(crate) fn walk(&mut self, mut pixels: f32) -> Vec2 {
        while let (Some(at), Some(&next)) = (self.position, self.path.last()) {
            self.turn(next - at);
            if pixels < at.distance(next) {
                self.position = Some(at.move_toward(next, pixels));
                return (next - at).normalize() * self.speed;
            }
            pixels -= at.distance(next);
            self.position = self.path.pop();
        }
        Vec2::ZERO
    }
}
