use miniflow_runner::Key;
use sdl2::controller::{Axis, Button};
use sdl2::keyboard::Scancode;

#[test]
fn names_match_the_numbers_of_sdl() {
    use Scancode::*;
    let name = |scancode: Scancode| Key::keyboard(scancode as u16).unwrap().to_string();
    let names = [W, Num0, Backspace, Backslash, Grave, F12, Up, KpPeriod, Application, RGui, F13];
    assert_eq!(
        names.map(name).join(" "),
        "w 0 backspace backslash grave f12 up kp_period menu right_super scancode_104"
    );
    assert_eq!(Key::pad_button(Button::DPadUp as usize).to_string(), "pad_up");
    assert_eq!(Key::pad_button(Button::Touchpad as usize).to_string(), "pad_touchpad");
    assert_eq!(Key::pad_axis(Axis::TriggerRight as usize).to_string(), "pad_right_trigger");
    for key in (0..512).filter_map(Key::keyboard) {
        assert_eq!(key.to_string().parse(), Ok(key));
    }
    assert_eq!("Left Shift".parse::<Key>(), "SHIFT".parse());
}

#[test]
fn a_keycode_names_the_key_that_has_it_on_a_us_keyboard() {
    use sdl2::keyboard::Keycode as Code;
    let name = |code: Code| super::key_with_label(code.into_i32()).unwrap().to_string();
    let codes =
        [Code::V, Code::RETURN, Code::ESCAPE, Code::BACKSPACE, Code::DELETE, Code::SLASH, Code::UP];
    assert_eq!(codes.map(name).join(" "), "v enter escape backspace delete slash up");
}
