//! The names of all that can be bound.

use miniflow_core::Error;
use std::fmt;
use std::str::FromStr;

/// A key, button, wheel direction or axis.
///
/// Keyboard keys are USB usage numbers, which SDL calls scancodes. They tell where a key is and
/// are named after a US keyboard. The other devices follow from 512 on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u16);

const MOUSE: u16 = 512;
const WHEEL: u16 = 520;
const PAD_BUTTONS: u16 = 530;
const PAD_AXES: u16 = 560;
const PAD_DIRECTIONS: u16 = 570;

/// Runs of names, each after the number of its first. The pad's are in SDL's order.
const NAMES: [(u16, &str); 9] = [
    (4, "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0"),
    (40, "enter escape backspace tab space minus equals left_bracket right_bracket backslash"),
    (
        51,
        "semicolon apostrophe grave comma period slash caps_lock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 \
         f11 f12 print_screen scroll_lock pause insert home page_up delete end page_down right \
         left down up num_lock kp_divide kp_multiply kp_minus kp_plus kp_enter kp_1 kp_2 kp_3 \
         kp_4 kp_5 kp_6 kp_7 kp_8 kp_9 kp_0 kp_period iso_backslash menu",
    ),
    (224, "left_ctrl left_shift left_alt left_super right_ctrl right_shift right_alt right_super"),
    (MOUSE, "mouse_left mouse_middle mouse_right mouse_4 mouse_5"),
    (WHEEL, "wheel_up wheel_down"),
    (
        PAD_BUTTONS,
        "pad_a pad_b pad_x pad_y pad_back pad_guide pad_start pad_left_stick pad_right_stick \
         pad_left_shoulder pad_right_shoulder pad_up pad_down pad_left pad_right pad_share \
         pad_paddle_1 pad_paddle_2 pad_paddle_3 pad_paddle_4 pad_touchpad",
    ),
    (PAD_AXES, "pad_left_x pad_left_y pad_right_x pad_right_y pad_left_trigger pad_right_trigger"),
    (
        PAD_DIRECTIONS,
        "pad_left_stick_left pad_left_stick_right pad_left_stick_up pad_left_stick_down \
         pad_right_stick_left pad_right_stick_right pad_right_stick_up pad_right_stick_down",
    ),
];

/// What the keys from `a` on type.
const US_CHARACTERS: &str = "abcdefghijklmnopqrstuvwxyz1234567890\r\x1b\x08\t -=[]\\#;'`,./";

/// What other programs call some keys.
const ALIASES: [(&str, &str); 8] = [
    ("return", "enter"),
    ("esc", "escape"),
    ("ctrl", "left_ctrl"),
    ("shift", "left_shift"),
    ("alt", "left_alt"),
    ("del", "delete"),
    ("mouse1", "mouse_left"),
    ("mouse2", "mouse_right"),
];

/// A pad's first four axes are its two sticks, and the rest its triggers.
pub(super) const STICK_AXES: usize = 4;
pub(super) const AXES: usize = 6;

fn named_keys() -> impl Iterator<Item = (Key, &'static str)> {
    NAMES.into_iter().flat_map(|(first, names)| (first..).map(Key).zip(names.split(' ')))
}

impl Key {
    /// How many buttons of a pad can be bound.
    pub const PAD_BUTTON_COUNT: usize = (PAD_AXES - PAD_BUTTONS) as usize;
    pub(crate) const MOUSE_LEFT: Self = Self(MOUSE);
    pub(crate) const BACKSPACE: Self = Self(42);
    pub(crate) const WHEEL_UP: Self = Self(WHEEL);
    pub(crate) const WHEEL_DOWN: Self = Self(WHEEL + 1);

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        named_keys().map(|(_, name)| name)
    }

    /// Empty for a key that has only a number.
    pub(crate) fn name(self) -> &'static str {
        named_keys().find(|(key, _)| *key == self).map_or("", |(_, name)| name)
    }

    /// By its USB usage number.
    pub fn keyboard(scancode: u16) -> Option<Self> {
        (scancode < MOUSE).then_some(Self(scancode))
    }

    /// SDL counts mouse buttons from 1.
    pub fn mouse(button: u8) -> Option<Self> {
        (1..=5).contains(&button).then(|| Self(MOUSE + u16::from(button) - 1))
    }

    /// By its place in the order of SDL.
    pub fn pad_button(button: usize) -> Self {
        Self(PAD_BUTTONS + button as u16)
    }

    /// By its place in the order of SDL.
    pub fn pad_axis(axis: usize) -> Self {
        Self(PAD_AXES + axis as u16)
    }

    /// One half of a stick's axis, used as a button.
    pub fn pad_direction(axis: usize, positive: bool) -> Self {
        Self(PAD_DIRECTIONS + 2 * axis as u16 + u16::from(positive))
    }

    /// Whether it goes both ways from its rest, and so cannot be a button.
    pub fn is_stick_axis(self) -> bool {
        (PAD_AXES..PAD_AXES + STICK_AXES as u16).contains(&self.0)
    }

    /// What it does in menus, whatever it is bound to.
    pub(crate) fn menu_action(self) -> Option<&'static str> {
        Some(match self.name() {
            "up" | "pad_up" => "+gui_up",
            "down" | "pad_down" => "+gui_down",
            "left" | "pad_left" => "+gui_left",
            "right" | "pad_right" => "+gui_right",
            "enter" | "space" | "pad_a" => "+gui_interact",
            "escape" | "pad_b" => "+gui_cancel",
            _ => return None,
        })
    }

    /// The character that a US keyboard has on it.
    pub(crate) fn us_character(self) -> Option<char> {
        let character = US_CHARACTERS.chars().nth(usize::from(self.0).checked_sub(4)?);
        character.filter(char::is_ascii_graphic)
    }

    /// The key of a US keyboard that types this character, which may be a control code.
    pub fn with_us_character(character: char) -> Option<Self> {
        match character {
            '\u{7f}' => "delete".parse().ok(),
            _ => Some(Self(4 + US_CHARACTERS.find(character)? as u16)),
        }
    }

    pub(crate) fn is_on_pad(self) -> bool {
        self.0 >= PAD_BUTTONS
    }
}

/// Letter case and underscores make no difference.
impl FromStr for Key {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let plain = |name: &str| name.replace(['_', ' '], "").to_ascii_lowercase();
        let name = plain(typed);
        let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |a| plain(a.1));
        let named = named_keys().find(|(_, known)| plain(known) == name).map(|(key, _)| key);
        named
            .or_else(|| Self::keyboard(name.strip_prefix("scancode")?.parse().ok()?))
            .or_else(|| {
                let number = name.strip_prefix("padbutton")?.parse().ok()?;
                (number < Self::PAD_BUTTON_COUNT).then(|| Self::pad_button(number))
            })
            .ok_or_else(|| Error::unknown("key", typed, Self::names()))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match named_keys().find(|(key, _)| key == self) {
            Some((_, name)) => f.write_str(name),
            None if self.is_on_pad() => write!(f, "pad_button_{}", self.0 - PAD_BUTTONS),
            None => write!(f, "scancode_{}", self.0),
        }
    }
}
