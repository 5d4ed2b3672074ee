//! From the messages of `page/input.js` to the runner's events.

use crate::bridge::Message;
use miniflow_core::Vec2;
use miniflow_runner::{Event, Key};

/// `to_virtual` maps a pixel of the canvas.
pub(crate) fn translate(message: Message, to_virtual: impl Fn(Vec2) -> Vec2) -> Option<Event> {
    let number = |index| message.number(index) as f32;
    let (key, point) =
        (|| message.text.parse::<Key>().ok(), || to_virtual(Vec2::new(number(0), number(1))));
    let (player, is_set) = (number(0) as usize, |index| number(index) != 0.0);
    Some(match message.kind {
        "key-down" => {
            Event::KeyDown { key: key()?, label: None, is_repeat: is_set(0), has_control: false }
        }
        "key-up" => Event::KeyUp(key()?),
        "text" => Event::Text(message.text.into()),
        "pointer" => Event::Pointer(point()),
        "button" => Event::MouseButton(key()?, is_set(2), point()),
        "wheel" => Event::Wheel(number(0)),
        "pad-button" => Event::PadButton(player, key()?, is_set(1)),
        "pad-axis" => Event::PadAxis(player, number(1) as usize, number(2)),
        "keymap" => Event::Keymap(message.text.lines().filter_map(key_and_character).collect()),
        "pad-plugged" => Event::PadPlugged(player, number(1) as u16),
        "pad-unplugged" => Event::PadUnplugged(player),
        "focus-lost" => Event::FocusLost,
        "hidden" => Event::Hidden(is_set(0)),
        _ => return None,
    })
}

fn key_and_character(line: &str) -> Option<(Key, char)> {
    let (key, character) = line.split_once(' ')?;
    Some((key.parse().ok()?, character.parse().ok()?))
}
