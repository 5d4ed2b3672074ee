//! What is printed on keys and buttons.

use super::Key;
use miniflow_core::command::{Argument, Command, PLAYERS};

/// USB vendor ids.
const SONY: u16 = 0x054c;
const NINTENDO: u16 = 0x057e;

/// The buttons that those makers label otherwise than an Xbox pad does.
const PAD_LABELS: [(&str, [&str; 2]); 10] = [
    ("pad_a", ["Cross", "B"]),
    ("pad_b", ["Circle", "A"]),
    ("pad_x", ["Square", "Y"]),
    ("pad_y", ["Triangle", "X"]),
    ("pad_back", ["Share", "Minus"]),
    ("pad_start", ["Options", "Plus"]),
    ("pad_left_shoulder", ["L1", "L"]),
    ("pad_right_shoulder", ["R1", "R"]),
    ("pad_left_trigger", ["L2", "ZL"]),
    ("pad_right_trigger", ["R2", "ZR"]),
];

#[derive(Default)]
pub(super) struct Labels {
    pub keymap: Vec<(Key, char)>,
    /// By pad, from the first.
    pub vendors: [u16; PLAYERS],
}

impl Labels {
    /// What a key of the keyboard or of this pad shows, if that is not its name.
    fn unusual(&self, key: Key, pad: usize) -> Option<String> {
        if key.is_on_pad() {
            let maker = [SONY, NINTENDO].iter().position(|it| *it == self.vendors[pad - 1])?;
            return Some(PAD_LABELS.iter().find(|it| it.0 == key.name())?.1[maker].into());
        }
        let (_, character) = *self.keymap.iter().find(|it| it.0 == key)?;
        let is_shown = !character.is_control() && !character.is_whitespace();
        let is_letter_key = key.us_character().is_some() || key.name() == "iso_backslash";
        (is_shown && is_letter_key && Some(character) != key.us_character())
            .then(|| capital(character))
    }

    /// As a prompt shows it: `W`, `Left Shift`, `Cross`.
    pub fn of(&self, key: Key, pad: usize) -> String {
        self.unusual(key, pad).or(key.us_character().map(capital)).unwrap_or_else(|| {
            let word = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
            let name = key.to_string();
            name.trim_start_matches("pad_").split('_').map(word).collect::<Vec<_>>().join(" ")
        })
    }

    /// A `label KEY TEXT` for each key that does not show its name.
    pub fn to_commands(&self, pad: usize) -> impl Iterator<Item = Command> {
        let buttons = PAD_LABELS.iter().flat_map(|(name, _)| name.parse());
        self.keymap.iter().map(|it| it.0).chain(buttons).filter_map(move |key| {
            let (name, label) = (key.to_string(), self.unusual(key, pad)?);
            Command::new("label", [Argument::Bare(&name), Argument::Quoted(&label)]).ok()
        })
    }
}

/// `ß` and `µ` are printed as they are.
fn capital(character: char) -> String {
    if matches!(character, 'ß' | 'µ') {
        character.into()
    } else {
        character.to_uppercase().collect()
    }
}
