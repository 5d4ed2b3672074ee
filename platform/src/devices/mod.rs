//! From SDL's events to the runner's.

mod pads;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod virtual_pad;

pub(crate) use pads::Pads;

use miniflow_core::Vec2;
use miniflow_runner::{Event, Key};
use sdl2::event::{Event as Sdl, WindowEvent};
use sdl2::keyboard::{Mod, Scancode};

/// For an event of the keyboard or the mouse. `to_virtual` maps a point of the window.
pub(crate) fn translate(event: Sdl, to_virtual: impl Fn(i32, i32) -> Vec2) -> Option<Event> {
    let key = |scancode: Option<Scancode>| Key::keyboard(scancode? as u16);
    Some(match event {
        Sdl::KeyDown { scancode, keycode, repeat, keymod, .. } => Event::KeyDown {
            key: key(scancode)?,
            label: key(keycode.and_then(|it| Scancode::from_name(&it.name()))),
            is_repeat: repeat,
            // AltGr comes as Control and Alt on Windows, and types characters.
            has_control: keymod
                .intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD)
                && !keymod.contains(Mod::RALTMOD),
        },
        Sdl::KeyUp { scancode, .. } => Event::KeyUp(key(scancode)?),
        Sdl::TextInput { text, .. } => Event::Text(text),
        Sdl::MouseMotion { x, y, .. } => Event::Pointer(to_virtual(x, y)),
        Sdl::MouseButtonDown { mouse_btn, x, y, .. } => {
            Event::MouseButton(Key::mouse(mouse_btn as u8)?, true, to_virtual(x, y))
        }
        Sdl::MouseButtonUp { mouse_btn, x, y, .. } => {
            Event::MouseButton(Key::mouse(mouse_btn as u8)?, false, to_virtual(x, y))
        }
        // SDL has applied the player's choice of "natural" scrolling already.
        Sdl::MouseWheel { precise_y, .. } if precise_y != 0.0 => Event::Wheel(precise_y),
        Sdl::Window { win_event: WindowEvent::FocusLost, .. } => Event::FocusLost,
        _ => return None,
    })
}
