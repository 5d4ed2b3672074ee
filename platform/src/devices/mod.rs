//! From SDL's events to the runner's.

mod pads;
mod poll;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod virtual_pad;

pub(crate) use pads::Pads;
pub(crate) use poll::{SdlEvent, keymap, poll};

use miniflow_core::Vec2;
use miniflow_runner::{Event, Key};
use sdl2::keyboard::Mod;

/// Marks the keycode of a key that has no character, whose other bits are a scancode.
const NO_CHARACTER: i32 = 1 << 30;

/// For an event of the keyboard or the mouse. `to_virtual` maps a point of the window.
pub(crate) fn translate(event: SdlEvent, to_virtual: impl Fn([i32; 2]) -> Vec2) -> Option<Event> {
    Some(match event {
        SdlEvent::KeyDown { scancode, keycode, is_repeat, modifiers } => Event::KeyDown {
            key: key(scancode)?,
            label: key_with_label(keycode),
            is_repeat,
            // AltGr comes as Control and Alt on Windows, and types characters.
            has_control: modifiers
                .intersects(Mod::LCTRLMOD | Mod::RCTRLMOD | Mod::LGUIMOD | Mod::RGUIMOD)
                && !modifiers.contains(Mod::RALTMOD),
        },
        SdlEvent::KeyUp(scancode) => Event::KeyUp(key(scancode)?),
        SdlEvent::Text(text) => Event::Text(text),
        SdlEvent::Pointer(point) => Event::Pointer(to_virtual(point)),
        SdlEvent::MouseButton(button, is_down, point) => {
            Event::MouseButton(Key::mouse(button)?, is_down, to_virtual(point))
        }
        // SDL has applied the player's choice of "natural" scrolling already.
        SdlEvent::Wheel(steps) if steps != 0.0 && steps.is_finite() => Event::Wheel(steps),
        SdlEvent::FocusLost => Event::FocusLost,
        _ => return None,
    })
}

/// Scancode 0 is any key that SDL does not know.
fn key(scancode: u32) -> Option<Key> {
    Key::keyboard(scancode.try_into().ok().filter(|scancode| *scancode > 0)?)
}

/// The key of a US keyboard that has this keycode.
fn key_with_label(keycode: i32) -> Option<Key> {
    if keycode & NO_CHARACTER != 0 {
        return key((keycode ^ NO_CHARACTER) as u32);
    }
    Key::with_us_character(char::from_u32(keycode as u32)?)
}
