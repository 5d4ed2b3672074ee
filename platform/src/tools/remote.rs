//! The keys and clicks that steer time and pick entities.

use miniflow_core::{Bounds, Vec2};
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::Scancode;
use sdl2::mouse::MouseButton;

/// Seconds that the arrow keys go by in a replay.
const JUMP: i64 = 5;

/// What the input loop asks of the logic.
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
}

/// Shared by the input loop and the logic.
#[derive(Default)]
pub(crate) struct Remote {
    pub is_debugging: bool,
    pub is_replay: bool,
    /// Where a click is not the game's.
    pub panel: Option<Bounds>,
    /// The part of the screen that stands for a replay's length.
    pub track: Option<Bounds>,
    /// Whether the key that runs the game backwards is down.
    pub is_rewinding: bool,
    pub controls: Vec<Control>,
    is_scrubbing: bool,
}

impl Remote {
    /// Says whether it took the event, which the game then must not get.
    pub fn handle(&mut self, event: &Event, to_virtual: impl Fn(i32, i32) -> Vec2) -> bool {
        if !self.is_debugging && !self.is_replay {
            return false;
        }
        match *event {
            Event::KeyDown { scancode: Some(key), repeat, .. } => return self.press(key, repeat),
            Event::KeyUp { scancode: Some(Scancode::F1), .. }
            | Event::Window { win_event: WindowEvent::FocusLost, .. } => self.is_rewinding = false,
            Event::MouseButtonDown { mouse_btn: MouseButton::Left, x, y, .. } => {
                let point = to_virtual(x, y);
                let is_on = |area: Option<Bounds>| area.is_some_and(|it| it.contains(point));
                self.is_scrubbing = is_on(self.track);
                let is_on_panel = is_on(self.panel);
                match self.is_scrubbing {
                    true => self.scrub(point),
                    false => self.controls.push(Control::Click(point)),
                }
                return is_on_panel;
            }
            Event::MouseMotion { x, y, .. } if self.is_scrubbing => self.scrub(to_virtual(x, y)),
            Event::MouseButtonUp { mouse_btn: MouseButton::Left, .. } => self.is_scrubbing = false,
            _ => {}
        }
        false
    }

    fn press(&mut self, key: Scancode, is_repeat: bool) -> bool {
        let control = match key {
            Scancode::F1 => {
                self.is_rewinding = true;
                return true;
            }
            Scancode::F2 => Control::Step(-1),
            Scancode::F3 => Control::Step(1),
            Scancode::F4 => Control::TogglePause,
            _ if !self.is_replay => return false,
            Scancode::Space => Control::TogglePause,
            Scancode::Comma => Control::Step(-1),
            Scancode::Period => Control::Step(1),
            Scancode::Left => Control::Jump(-JUMP),
            Scancode::Right => Control::Jump(JUMP),
            Scancode::Up => Control::Speed(2.0),
            Scancode::Down => Control::Speed(0.5),
            Scancode::Home => Control::Seek(0.0),
            Scancode::End => Control::Seek(1.0),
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
