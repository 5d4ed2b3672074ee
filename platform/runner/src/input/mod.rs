//! From the events of devices to commands.

mod held;
mod key;
mod labels;
mod mapper;
mod players;
#[cfg(test)]
mod tests;

pub(crate) use held::HeldInput;
pub use key::Key;
pub(crate) use mapper::Mapper;

use miniflow_core::Vec2;

/// What a device or the window has done. Points are on the virtual screen, and players count from 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// On the keyboard.
    KeyDown {
        /// Where it is.
        key: Key,
        /// The key of a US keyboard that has the same label, for the console's shortcuts.
        label: Option<Key>,
        /// Whether it was down already.
        is_repeat: bool,
        /// Whether Control or Command is down.
        has_control: bool,
    },
    /// On the keyboard.
    KeyUp(Key),
    /// What the keyboard or an input method has typed.
    Text(String),
    /// The clipboard's text, for the console.
    Paste(String),
    /// The pointer has moved here.
    Pointer(Vec2),
    /// A button of the mouse goes down or up, at this point.
    MouseButton(Key, bool, Vec2),
    /// Steps of the wheel, upwards.
    Wheel(f32),
    /// A button of this player's pad goes down or up.
    PadButton(usize, Key, bool),
    /// An axis of this player's pad, in SDL's order, has this value.
    PadAxis(usize, usize, f32),
    /// This player has a new pad, whose maker has this USB vendor id, or 0.
    PadPlugged(usize, u16),
    /// The characters that the keyboard's layout has on its keys.
    Keymap(Vec<(Key, char)>),
    /// This player's pad is gone.
    PadUnplugged(usize),
    /// All keys count as released.
    FocusLost,
    /// While the window is minimized or hidden, the game stands still.
    Hidden(bool),
    /// The window's left, top, width and height on the desktop.
    Placed([i32; 4]),
}
