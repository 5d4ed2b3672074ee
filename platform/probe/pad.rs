//! One of SDL's virtual pads, which must be worked from the thread that runs SDL.
#![allow(unsafe_code)]

use sdl2::controller::Button;
use sdl2::sys;

/// `plug`, `unplug`, or a button's SDL name after `+` or `-`.
pub fn work(what: &str) {
    assert_eq!(std::thread::current().name(), Some("main"), "a pad needs own-loop");
    let kind = sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER;
    // SAFETY: this is SDL's thread, and SDL checks the index and the joystick that it is given.
    let status = unsafe {
        let last = sys::SDL_NumJoysticks() - 1;
        match what {
            "plug" => sys::SDL_JoystickAttachVirtual(kind, 6, 15, 0),
            "unplug" => sys::SDL_JoystickDetachVirtual(last),
            _ => sys::SDL_JoystickSetVirtualButton(
                sys::SDL_JoystickFromInstanceID(sys::SDL_JoystickGetDeviceInstanceID(last)),
                Button::from_string(&what[1..]).expect("a button") as i32,
                what.starts_with('+').into(),
            ),
        }
    };
    assert!(status >= 0, "{}", sdl2::get_error());
}
