//! Which way a person looks.

use crate::Cx;
use miniflow_core::prelude::*;

/// Puts the feet of a person's 16 × 24 picture on the centre of their body.
pub const FEET_ORIGIN: Vec2 = Vec2::new(0.5, 21.0 / 24.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub enum Facing {
    #[default]
    Down,
    Up,
    Left,
    Right,
}

impl Facing {
    pub fn vector(self) -> Vec2 {
        [Vec2::DOWN, Vec2::UP, Vec2::LEFT, Vec2::RIGHT][self as usize]
    }

    /// The nearest of the four to a direction.
    pub fn toward(direction: Vec2) -> Self {
        match (direction.x.abs() >= direction.y.abs(), direction) {
            (true, Vec2 { x: ..0.0, .. }) => Self::Left,
            (true, _) => Self::Right,
            (false, Vec2 { y: ..0.0, .. }) => Self::Up,
            (false, _) => Self::Down,
        }
    }

    /// Turns to a direction. On a diagonal the old facing holds, so that it does not flicker.
    pub fn turn(&mut self, direction: Vec2) {
        /// The cosine of 53°, a little more than half a right angle.
        const CLOSE_ENOUGH: f32 = 0.6;
        if direction != Vec2::ZERO && self.vector().dot(direction.normalize()) < CLOSE_ENOUGH {
            *self = Self::toward(direction);
        }
    }

    /// Faces where a person is heading, and shows them walking or standing.
    pub fn animate(&mut self, sheet: &str, heading: Vec2, me: Me, cx: &mut Cx) {
        const STANDING: [&str; 4] = ["idle_down", "idle_up", "idle_left", "idle_right"];
        const WALKING: [&str; 4] = ["walk_down", "walk_up", "walk_left", "walk_right"];
        self.turn(heading);
        let tags = if heading == Vec2::ZERO { STANDING } else { WALKING };
        cx.show(me, (sheet, tags[*self as usize]));
    }
}
