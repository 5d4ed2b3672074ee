//! Which device each player has used last, for prompts and rumble.

use super::Mapper;
use super::mapper::{KEYBOARD_PLAYER, from_player};
use miniflow_core::command::{Argument, Command, PLAYERS};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Device {
    Keyboard,
    /// From 1.
    Pad(usize),
}

impl Mapper {
    /// The pad that a player has used last, unless the keyboard came after it.
    pub fn pad_of(&self, player: usize) -> Option<usize> {
        match self.devices.get(player.checked_sub(1)?)? {
            Some(Device::Pad(pad)) => Some(*pad),
            _ => None,
        }
    }

    /// What `list_settings` says of the keys' labels.
    pub fn label_commands(&self) -> Vec<Command> {
        self.labels.to_commands(self.pad_of(1).unwrap_or(1)).collect()
    }

    pub(super) fn note_device(&mut self, player: usize, device: Device) {
        if self.devices[player - 1].replace(device) != Some(device) {
            self.send_prompts_of(player);
        }
    }

    /// For text that shows a key before any has been pressed.
    pub fn prompt_from_the_start(&mut self) {
        self.sends_prompts = true;
        self.note_device(1, Device::Keyboard);
    }

    /// For when the bindings or the labels have changed, or the world has forgotten.
    pub fn send_prompts(&mut self) {
        (1..=PLAYERS).for_each(|player| self.send_prompts_of(player));
    }

    fn send_prompts_of(&mut self, player: usize) {
        let (kind, pad, owner) = match self.devices[player - 1].filter(|_| self.sends_prompts) {
            None => return,
            Some(Device::Keyboard) => ("keyboard", None, KEYBOARD_PLAYER),
            Some(Device::Pad(pad)) => ("pad", Some(pad), player),
        };
        let mut labels: Vec<(&str, String)> = Vec::new();
        let keys =
            self.settings.bindings.iter().filter(|(key, _)| key.is_on_pad() == pad.is_some());
        for (key, binding) in keys {
            let own =
                binding.commands().iter().filter(|it| from_player(it, owner).player() == player);
            for (action, _) in own.filter_map(Command::action) {
                if labels.iter().all(|(known, _)| *known != action) {
                    labels.push((action, self.labels.of(*key, pad.unwrap_or(1))));
                }
            }
        }
        let pairs =
            labels.iter().flat_map(|(it, label)| [Argument::Bare(it), Argument::Quoted(label)]);
        let reply =
            Command::new("reply", ["device", kind].map(Argument::Bare).into_iter().chain(pairs));
        self.commands.extend(reply.map(|reply| reply.as_player(player)));
    }
}
