//! Plugs SDL's virtual pads in and out, for tests.
#![allow(unsafe_code)]

use super::{Pads, poll};
use miniflow_runner::Event;
use sdl2::controller::{Axis, Button};
use sdl2::sys;

/// Borrowing the context keeps SDL running, on this thread, for as long as the pad exists.
struct VirtualPad<'a>(*mut sys::SDL_Joystick, #[expect(dead_code)] &'a sdl2::Sdl);

impl<'a> VirtualPad<'a> {
    fn plug_in(sdl: &'a sdl2::Sdl) -> Self {
        let kind = sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        // SAFETY: SDL is running, and a failure gives null.
        let joystick =
            unsafe { sys::SDL_JoystickOpen(sys::SDL_JoystickAttachVirtual(kind, 6, 15, 0)) };
        assert!(!joystick.is_null(), "{}", sdl2::get_error());
        Self(joystick, sdl)
    }

    fn press(&self, button: Button) {
        // SAFETY: the joystick is open until `drop`.
        unsafe { sys::SDL_JoystickSetVirtualButton(self.0, button as i32, 1) };
    }

    /// Queues an event of this pad's with any number for its button or axis.
    fn push(&self, kind: sys::SDL_EventType, number: u8) {
        // SAFETY: the joystick is open until `drop`, and those events are laid out alike.
        unsafe {
            let mut event: sys::SDL_Event = std::mem::zeroed();
            (event.cbutton.type_, event.cbutton.which) =
                (kind as u32, sys::SDL_JoystickInstanceID(self.0));
            (event.cbutton.button, event.cbutton.state) = (number, number);
            sys::SDL_PushEvent(&mut event);
        }
    }

    fn tilt(&self, axis: Axis, value: i16) {
        // SAFETY: the joystick is open until `drop`.
        unsafe { sys::SDL_JoystickSetVirtualAxis(self.0, axis as i32, value) };
    }
}

impl Drop for VirtualPad<'_> {
    fn drop(&mut self) {
        // SAFETY: the joystick is open, and is not used after it is closed.
        unsafe {
            let instance = sys::SDL_JoystickInstanceID(self.0);
            let mut indices = 0..sys::SDL_NumJoysticks();
            let index =
                indices.find(|&index| sys::SDL_JoystickGetDeviceInstanceID(index) == instance);
            sys::SDL_JoystickDetachVirtual(index.unwrap());
            sys::SDL_JoystickClose(self.0);
        }
    }
}

#[test]
fn pads_come_and_go() {
    // No real pad on this machine may take a seat: virtual ones have vendor and product 0.
    sdl2::hint::set("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000");
    let sdl = sdl2::init().unwrap();
    let (mut seats, mut events) = (Pads::new(&sdl).unwrap(), sdl.event_pump().unwrap());
    let mut said = || {
        let mut said = Vec::new();
        while let Some(event) = poll(&mut events) {
            seats.translate(&event, |it| said.push(it));
            said.extend(super::translate(event, |_| Default::default()));
        }
        said
    };
    let press = |player, name: &str| Event::PadButton(player, name.parse().unwrap(), true);

    let [first, second, _third, fourth, fifth] = [(); 5].map(|()| VirtualPad::plug_in(&sdl));
    said();
    [&first, &fourth, &fifth].into_iter().for_each(|pad| pad.press(Button::A));
    let pressed = said();
    assert!(pressed.contains(&press(1, "pad_a")) && pressed.contains(&press(4, "pad_a")));
    assert_eq!(pressed.len(), 2, "the fifth pad has no seat");
    second.press(Button::DPadUp);
    second.tilt(Axis::LeftX, -i16::MAX);
    // sdl2-compat also reports each axis's first value, and twice.
    let mut moved = said();
    moved.retain(|event| !matches!(event, Event::PadAxis(.., value) if *value == 0.0));
    moved.dedup();
    assert_eq!(moved, [Event::PadAxis(2, 0, -1.0), press(2, "pad_up")]);

    // A newer SDL has buttons, axes and events that the sdl2 crate does not know.
    for number in 0..=u8::MAX {
        first.push(sys::SDL_EventType::SDL_CONTROLLERBUTTONDOWN, number);
        first.push(sys::SDL_EventType::SDL_CONTROLLERAXISMOTION, number);
    }
    let strange = said();
    assert!(strange.contains(&press(1, "pad_button_25")), "{strange:?}");
    assert_eq!(strange.iter().filter(|it| matches!(it, Event::PadButton(..))).count(), 30);

    drop(second);
    assert!(said().contains(&Event::PadUnplugged(2)));
    fifth.press(Button::DPadLeft);
    assert_eq!(said().last(), Some(&press(2, "pad_left")), "the fifth pad takes the free seat");
}
