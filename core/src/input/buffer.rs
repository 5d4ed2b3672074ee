//! Presses that outlast their tick: those that are buffered, and those made during a hit-stop.

use super::{Action, Input};
use crate::{Data, Name, Vec2};
use alloc::vec::Vec;

#[derive(Clone, Debug, Default, PartialEq, Data)]
pub(super) struct Buffer {
    /// The buffered actions, each with its ticks.
    windows: Vec<(Name, u32)>,
    presses: Vec<Press>,
    /// The edges of a hit-stop's ticks. None of these is down.
    held_over: Vec<Action>,
    clicked_at: Option<Vec2>,
    /// Whether those count: only hooks have missed them, while the game's own updates went on.
    is_replaying: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Data)]
struct Press {
    name: Name,
    player: u8,
    ticks_left: u32,
}

impl Buffer {
    pub(super) fn replayed(&self) -> &[Action] {
        if self.is_replaying { &self.held_over } else { &[] }
    }

    pub(super) fn replayed_click(&self) -> Option<Vec2> {
        self.clicked_at.filter(|_| self.is_replaying)
    }

    pub(super) fn consume(&mut self, action: &str) {
        self.held_over.retain(|it| it.name != *action);
        self.presses.retain(|it| it.name != *action);
        self.clicked_at.take_if(|_| action == super::CLICK);
    }
}

/// Input buffering.
impl Input {
    /// From now on, keeps each press of an action for [`take_press`](Self::take_press) for so many
    /// ticks after its own. Ticks of a pause or a hit-stop do not count.
    pub fn buffer(&mut self, action: &str, ticks: u32) {
        let windows = &mut self.buffer.0.windows;
        windows.retain(|(name, _)| name != action);
        windows.push((action.into(), ticks));
    }

    /// Whether player 1 has a [buffered](Self::buffer) press of the action, which this uses up.
    /// For an action that is not buffered it is [`pressed`](Self::pressed).
    ///
    /// So `me.is_on_ground() && cx.input.take_press("jump")` takes a press made just before landing.
    pub fn take_press(&mut self, action: &str) -> bool {
        self.take_press_of(1, action)
    }

    /// As [`take_press`](Self::take_press), for player 1 to 4.
    pub fn take_press_of(&mut self, player: usize, action: &str) -> bool {
        if !self.buffer.0.windows.iter().any(|(name, _)| name == action) {
            return self.player(player).pressed(action);
        }
        let presses = &mut self.buffer.0.presses;
        let place =
            presses.iter().position(|it| usize::from(it.player) == player && it.name == *action);
        place.filter(|_| !self.consumed).map(|place| presses.remove(place)).is_some()
    }

    /// Keeps the edges of a hit-stop's tick that no menu has consumed.
    pub(crate) fn hold_over(&mut self) {
        let buffer = &mut self.buffer.0;
        let has_edge = |it: &&Action| (it.pressed || it.released) && !it.consumed && !self.consumed;
        let edges = self.actions.iter().filter(has_edge);
        buffer.held_over.extend(edges.map(|it| Action { down: false, ..it.clone() }));
        buffer.clicked_at = self.clicked_at.filter(|_| !self.consumed).or(buffer.clicked_at);
    }

    /// Comes before the hooks of a tick that runs them.
    #[inline]
    pub(crate) fn begin_update(&mut self) {
        let Buffer { windows, presses, held_over, is_replaying, .. } = &mut self.buffer.0;
        *is_replaying = !held_over.is_empty();
        for (name, ticks_left) in windows.iter().filter(|_| !self.consumed) {
            let all = self.actions.iter().chain(&*held_over);
            for action in all.filter(|it| it.pressed && !it.consumed && it.name == *name) {
                presses.retain(|it| (it.player, &it.name) != (action.player, name));
                presses.push(Press {
                    name: name.clone(),
                    player: action.player,
                    ticks_left: *ticks_left,
                });
            }
        }
    }

    /// Comes after them.
    #[inline]
    pub(crate) fn end_update(&mut self) {
        let buffer = &mut self.buffer.0;
        buffer.is_replaying = false;
        buffer.held_over.clear();
        buffer.clicked_at = None;
        buffer.presses.retain(|press| press.ticks_left > 0);
        buffer.presses.iter_mut().for_each(|press| press.ticks_left -= 1);
    }
}
