//! Reads SDL's events as the C structs that they are. The sdl2 crate's own reading panics on any
//! button, axis or text that it does not expect, and a newer SDL has more of them.
#![allow(unsafe_code)]

use miniflow_runner::Key;
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::sys::{self, SDL_EventType as Type, SDL_WindowEventID as WindowEvent};
use std::ffi::CStr;

/// The events that a game has a use for. Points are in the window's units.
#[derive(Debug, PartialEq)]
pub(crate) enum SdlEvent {
    Quit,
    /// Its size, place, state or display.
    WindowChanged,
    FocusLost,
    KeymapChanged,
    KeyDown {
        scancode: u32,
        keycode: i32,
        is_repeat: bool,
        modifiers: Mod,
    },
    KeyUp(u32),
    Text(String),
    Pointer([i32; 2]),
    MouseButton(u8, bool, [i32; 2]),
    Wheel(f32),
    PadAdded,
    /// Pads go by their instance ids.
    PadRemoved(u32),
    PadButton(u32, u8, bool),
    PadAxis(u32, u8, i16),
}

/// The next event. The pump proves that SDL is running on this thread.
pub(crate) fn poll(_: &mut sdl2::EventPump) -> Option<SdlEvent> {
    loop {
        // SAFETY: an event may be all zeros, and SDL fills it.
        let event = unsafe {
            let mut event = std::mem::zeroed();
            (sys::SDL_PollEvent(&mut event) != 0).then_some(event)?
        };
        if let Some(event) = read(&event) {
            return Some(event);
        }
    }
}

fn read(event: &sys::SDL_Event) -> Option<SdlEvent> {
    // SAFETY: the type says which member is in use. Those that are read are plain numbers but for
    // the scancode, an enum that lacks some of SDL's values and so is read as a number.
    unsafe {
        let is = |kind: Type| event.type_ == kind as u32;
        let of_window =
            |it: WindowEvent| is(Type::SDL_WINDOWEVENT) && event.window.event == it as u8;
        let scancode = || (&raw const event.key.keysym.scancode).cast::<u32>().read();
        Some(match () {
            () if is(Type::SDL_QUIT) => SdlEvent::Quit,
            () if of_window(WindowEvent::SDL_WINDOWEVENT_FOCUS_LOST) => SdlEvent::FocusLost,
            () if of_window(WindowEvent::SDL_WINDOWEVENT_ENTER)
                || of_window(WindowEvent::SDL_WINDOWEVENT_LEAVE) =>
            {
                return None;
            }
            () if is(Type::SDL_WINDOWEVENT) || is(Type::SDL_DISPLAYEVENT) => {
                SdlEvent::WindowChanged
            }
            () if is(Type::SDL_KEYMAPCHANGED) => SdlEvent::KeymapChanged,
            () if is(Type::SDL_KEYDOWN) => SdlEvent::KeyDown {
                scancode: scancode(),
                keycode: event.key.keysym.sym,
                is_repeat: event.key.repeat != 0,
                modifiers: Mod::from_bits_truncate(event.key.keysym.mod_),
            },
            () if is(Type::SDL_KEYUP) => SdlEvent::KeyUp(scancode()),
            () if is(Type::SDL_TEXTINPUT) => {
                let bytes = event.text.text.map(|byte| byte as u8);
                let text = bytes.split(|byte| *byte == 0).next()?;
                SdlEvent::Text(String::from_utf8_lossy(text).into())
            }
            () if is(Type::SDL_MOUSEMOTION) => SdlEvent::Pointer([event.motion.x, event.motion.y]),
            () if is(Type::SDL_MOUSEBUTTONDOWN) || is(Type::SDL_MOUSEBUTTONUP) => {
                let it = event.button;
                SdlEvent::MouseButton(it.button, is(Type::SDL_MOUSEBUTTONDOWN), [it.x, it.y])
            }
            () if is(Type::SDL_MOUSEWHEEL) => SdlEvent::Wheel(event.wheel.preciseY),
            () if is(Type::SDL_CONTROLLERDEVICEADDED) => SdlEvent::PadAdded,
            () if is(Type::SDL_CONTROLLERDEVICEREMOVED) => {
                SdlEvent::PadRemoved(event.cdevice.which as u32)
            }
            () if is(Type::SDL_CONTROLLERBUTTONDOWN) || is(Type::SDL_CONTROLLERBUTTONUP) => {
                let it = event.cbutton;
                SdlEvent::PadButton(it.which as u32, it.button, is(Type::SDL_CONTROLLERBUTTONDOWN))
            }
            () if is(Type::SDL_CONTROLLERAXISMOTION) => {
                SdlEvent::PadAxis(event.caxis.which as u32, event.caxis.axis, event.caxis.value)
            }
            () => return None,
        })
    }
}

/// The sdl2 crate's own way to it panics on what is not UTF-8.
pub(super) fn pad_name(_: &sdl2::GameControllerSubsystem, index: u32) -> String {
    // SAFETY: the subsystem is running. SDL checks the index, and gives null or a C string.
    unsafe {
        let name = sys::SDL_GameControllerNameForIndex(index as i32);
        if name.is_null() { String::new() } else { CStr::from_ptr(name).to_string_lossy().into() }
    }
}

/// The characters of the current layout. The window proves that SDL's video is running.
pub(crate) fn keymap(_: &sdl2::video::Window) -> Vec<(Key, char)> {
    let scancodes =
        (Scancode::A as i32..=Scancode::Slash as i32).chain([Scancode::NonUsBackslash as i32]);
    let entry = |scancode| {
        let keycode = Keycode::from_scancode(Scancode::from_i32(scancode)?)?;
        Some((Key::keyboard(scancode as u16)?, char::from_u32(keycode.into_i32() as u32)?))
    };
    scancodes.filter_map(entry).collect()
}
