//! Which device each player has used last, and what its keys are called.

use super::Input;
use crate::command::Command;
use crate::{Data, Error, Name};
use alloc::vec::Vec;

/// What a player plays with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard and the mouse.
    #[default]
    Keyboard,
    /// A game controller.
    Pad,
}

#[derive(Clone, Debug, Default, PartialEq, Data)]
pub(super) struct Prompts {
    pub(super) player: usize,
    pub(super) device: Device,
    /// Actions, each with the label of a key.
    pub(super) labels: Vec<(Name, Name)>,
}

impl Input {
    /// Whether any came in this tick.
    pub(crate) fn has_new_prompts(&self) -> bool {
        self.commands.iter().any(|it| it.name() == "reply" && it.text(0) == Ok("device"))
    }

    /// Takes in `reply device KIND`, which is followed by pairs of an action and a label.
    pub(super) fn set_prompts(&mut self, reply: &Command) -> Result<(), Error> {
        let device = match reply.text(1)? {
            "keyboard" => Device::Keyboard,
            "pad" => Device::Pad,
            other => return Err(Error::unknown("device", other, ["keyboard", "pad"])),
        };
        let pair = |at| Some((reply.text(at).ok()?.into(), reply.text(at + 1).ok()?.into()));
        let (player, labels) = (reply.player(), (2..).step_by(2).map_while(pair).collect());
        self.prompts.0.retain(|prompts| prompts.player != player);
        self.prompts.0.push(Prompts { player, device, labels });
        Ok(())
    }
}
