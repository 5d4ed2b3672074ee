//! From SDL's events to commands.

mod key;
mod mapper;
mod pads;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod virtual_pad;

pub(crate) use key::Key;
pub(crate) use mapper::Mapper;
pub(crate) use pads::Pads;

use mapper::DESK;
use miniflow_core::Vec2;
use miniflow_core::command::Command;
use sdl2::event::{Event, WindowEvent};

/// Handles an event of the keyboard or the mouse. `to_virtual` maps a point of the window.
pub(crate) fn handle(event: &Event, mapper: &mut Mapper, to_virtual: impl Fn(i32, i32) -> Vec2) {
    match *event {
        Event::KeyDown { scancode: Some(scancode), repeat, .. } => {
            let Some(key) = Key::keyboard(scancode as u16) else { return };
            if key == Key::BACKSPACE && !mapper.is_capturing {
                mapper.commands.push(Command::typed("\u{8}"));
            }
            if !repeat {
                mapper.button(key, DESK, true);
            }
        }
        Event::KeyUp { scancode: Some(scancode), .. } => {
            if let Some(key) = Key::keyboard(scancode as u16) {
                mapper.button(key, DESK, false);
            }
        }
        Event::TextInput { ref text, .. } => mapper.commands.push(Command::typed(text)),
        Event::MouseMotion { x, y, .. } => point_at(mapper, to_virtual(x, y)),
        Event::MouseButtonDown { mouse_btn, x, y, .. }
        | Event::MouseButtonUp { mouse_btn, x, y, .. } => {
            point_at(mapper, to_virtual(x, y));
            if let Some(key) = Key::mouse(mouse_btn as u8) {
                mapper.button(key, DESK, matches!(event, Event::MouseButtonDown { .. }));
            }
        }
        // SDL has applied the player's choice of "natural" scrolling already.
        Event::MouseWheel { precise_y, .. } if precise_y != 0.0 => mapper.wheel(precise_y),
        Event::Window { win_event: WindowEvent::FocusLost, .. } => mapper.release_all(),
        _ => {}
    }
}

/// A gaming mouse reports a thousand times a second, and of a run of moves only the last matters.
pub(crate) fn point_at(mapper: &mut Mapper, point: Vec2) {
    mapper.commands.pop_if(|last| last.name() == "pointer");
    mapper.commands.push(Command::pointer(point));
}
