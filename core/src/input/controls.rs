use super::prompts::Prompts;
use super::{Action, Device, Input};
use crate::Vec2;

/// One player's actions and axes in this tick.
#[derive(Clone, Copy, Debug)]
pub struct Controls<'a> {
    input: &'a Input,
    number: usize,
}

impl<'a> Controls<'a> {
    pub(super) fn new(input: &'a Input, number: usize) -> Self {
        Self { input, number }
    }

    /// Which player this is, from 1.
    pub fn number(self) -> usize {
        self.number
    }

    /// Whether the action is down. A tap shorter than a tick counts for that tick.
    pub fn held(self, action: &str) -> bool {
        self.actions(action).any(|action| action.down || action.pressed)
    }

    /// Whether the action is down after all of this tick's commands. This tells a tap from a
    /// release and a new press, which are both held, pressed and released.
    pub fn is_down(self, action: &str) -> bool {
        self.actions(action).any(|action| action.down)
    }

    /// Whether the action went down in this tick.
    pub fn pressed(self, action: &str) -> bool {
        self.actions(action).any(|action| action.pressed)
    }

    /// Whether the action came up in this tick.
    pub fn released(self, action: &str) -> bool {
        self.actions(action).any(|action| action.released)
    }

    /// An axis, from -1 to 1.
    pub fn axis(self, name: &str) -> f32 {
        if self.input.steering_consumed && matches!(name, "move_x" | "move_y") {
            return 0.0;
        }
        let axis = self.input.axes.iter().find(|a| self.sees(a.player) && a.name == *name);
        axis.map_or(0.0, |axis| axis.value)
    }

    /// Where the player steers, by `up`, `down`, `left` and `right` and the axes `move_x` and
    /// `move_y`. Opposites cancel, and the length is at most 1, so diagonals are no faster.
    pub fn direction(self) -> Vec2 {
        let along = |less, more, axis| {
            let keys = f32::from(self.held(more)) - f32::from(self.held(less));
            (keys + self.axis(axis)).clamp(-1.0, 1.0)
        };
        let direction = Vec2::new(along("left", "right", "move_x"), along("up", "down", "move_y"));
        direction / direction.length().max(1.0)
    }

    /// What this player has used last. It is known in a game with
    /// [`Config::prompts`](crate::Config), from the first press on.
    pub fn device(self) -> Option<Device> {
        Some(self.prompts()?.device)
    }

    /// What is printed on a key of that [`device`](Self::device) which gives this action, such as
    /// `E` or `Cross`.
    pub fn prompt(self, action: &str) -> Option<&'a str> {
        Some(&self.prompts()?.labels.iter().find(|(name, _)| *name == *action)?.1)
    }

    fn prompts(self) -> Option<&'a Prompts> {
        self.input.prompts.0.iter().find(|prompts| prompts.player == self.number)
    }

    fn sees(self, player: u8) -> bool {
        usize::from(player) == self.number && !self.input.consumed
    }

    /// The action as it is now, and as it was in the ticks of a hit-stop that has just ended.
    fn actions(self, name: &str) -> impl Iterator<Item = &'a Action> {
        let all = self.input.actions.iter().chain(self.input.buffer.0.replayed());
        all.filter(move |a| self.sees(a.player) && !a.consumed && a.name == *name)
    }
}
