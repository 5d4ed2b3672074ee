//! The keys and clicks that steer time and pick entities.

use crate::{Event, Key};
use miniflow_core::{Bounds, Vec2};
use std::time::Duration;

/// Seconds that the arrow keys go by in a replay.
const JUMP: i64 = 5;

/// What they ask for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    TogglePause,
    /// Pause, and go this many ticks either way.
    Step(i64),
    /// Go this many seconds either way.
    Jump(i64),
    /// Go to this share of a replay.
    Seek(f32),
    /// Multiply the speed.
    Speed(f32),
    /// On the virtual screen.
    Click(Vec2),
    /// Mark the start or the end of a loop.
    MarkLoop,
    EndLoop,
}

#[derive(Default)]
pub(crate) struct Remote {
    pub is_debugging: bool,
    pub is_replay: bool,
    pub can_loop: bool,
    /// Where a click is not the game's.
    pub panel: Option<Bounds>,
    /// The part of the screen that stands for a replay's length.
    pub track: Option<Bounds>,
    /// Whether the key that runs the game backwards is down.
    pub is_rewinding: bool,
    /// When it went down, and at which tick.
    pub rewinding_from: Option<(Duration, u64)>,
    pub controls: Vec<Control>,
    is_scrubbing: bool,
}

impl Remote {
    pub fn has_keys(&self) -> bool {
        self.is_debugging || self.is_replay
    }

    /// Says whether it took the event, which the game then must not get.
    pub fn handle(&mut self, event: &Event) -> bool {
        if !self.has_keys() {
            return false;
        }
        match *event {
            Event::KeyDown { key, is_repeat, .. } => return self.press(key.name(), is_repeat),
            Event::KeyUp(key) if key.name() == "f1" => self.is_rewinding = false,
            Event::FocusLost => self.is_rewinding = false,
            Event::MouseButton(Key::MOUSE_LEFT, true, point) => {
                let is_on = |area: Option<Bounds>| area.is_some_and(|it| it.contains(point));
                self.is_scrubbing = is_on(self.track);
                let is_on_panel = is_on(self.panel);
                match self.is_scrubbing {
                    true => self.scrub(point),
                    false => self.controls.push(Control::Click(point)),
                }
                return is_on_panel;
            }
            Event::Pointer(point) if self.is_scrubbing => self.scrub(point),
            Event::MouseButton(Key::MOUSE_LEFT, false, _) => self.is_scrubbing = false,
            _ => {}
        }
        false
    }

    fn press(&mut self, key: &str, is_repeat: bool) -> bool {
        let control = match key {
            "f1" => {
                self.is_rewinding = true;
                return true;
            }
            "f2" => Control::Step(-1),
            "f3" => Control::Step(1),
            "f4" => Control::TogglePause,
            "f7" if self.can_loop => Control::MarkLoop,
            "f8" if self.can_loop => Control::EndLoop,
            _ if !self.is_replay => return false,
            "space" => Control::TogglePause,
            "comma" => Control::Step(-1),
            "period" => Control::Step(1),
            "left" => Control::Jump(-JUMP),
            "right" => Control::Jump(JUMP),
            "up" => Control::Speed(2.0),
            "down" => Control::Speed(0.5),
            "home" => Control::Seek(0.0),
            "end" => Control::Seek(1.0),
            _ => return false,
        };
        if !is_repeat || matches!(control, Control::Step(_) | Control::Jump(_)) {
            self.controls.push(control);
        }
        true
    }

    fn scrub(&mut self, point: Vec2) {
        if let Some(track) = self.track {
            self.controls.pop_if(|last| matches!(last, Control::Seek(_)));
            let share = (point.x - track.min.x) / track.size().x;
            self.controls.push(Control::Seek(share.clamp(0.0, 1.0)));
        }
    }
}
