//! Gives each pad that is plugged in the lowest free player number.

use super::poll::{SdlEvent, pad_name};
use miniflow_core::command::PLAYERS;
use miniflow_runner::{Event, Key};
use sdl2::GameControllerSubsystem;
use sdl2::controller::GameController;
use std::time::Duration;

pub(crate) struct Pads {
    subsystem: GameControllerSubsystem,
    /// By player, from player 1, each with its instance id.
    seats: [Option<(u32, GameController)>; PLAYERS],
}

impl Pads {
    /// SDL reports the pads that are there already as newly plugged in.
    pub fn new(sdl: &sdl2::Sdl) -> Result<Self, String> {
        Ok(Self { subsystem: sdl.game_controller()?, seats: Default::default() })
    }

    /// Passes on what an event means, if it is a pad's.
    pub fn translate(&mut self, event: &SdlEvent, mut send: impl FnMut(Event)) {
        match *event {
            SdlEvent::PadAdded => self.seat_new_pads(send),
            SdlEvent::PadRemoved(id) => {
                let Some(player) = self.player(id) else { return };
                log::info!("the pad of player {player} is unplugged");
                self.seats[player - 1] = None;
                send(Event::PadUnplugged(player));
                self.seat_new_pads(send);
            }
            SdlEvent::PadButton(id, button, is_down)
                if usize::from(button) < Key::PAD_BUTTON_COUNT =>
            {
                let Some(player) = self.player(id) else { return };
                send(Event::PadButton(player, Key::pad_button(button.into()), is_down));
            }
            SdlEvent::PadAxis(id, axis, value) => {
                let Some(player) = self.player(id) else { return };
                send(Event::PadAxis(player, axis.into(), f32::from(value) / f32::from(i16::MAX)));
            }
            _ => {}
        }
    }

    /// Many pads have no motor, which is no error.
    pub fn rumble(&mut self, player: usize, strength: f32, duration: Duration) {
        if let Some((_, pad)) = &mut self.seats[player - 1] {
            let speed = (strength * f32::from(u16::MAX)) as u16;
            log::debug!("the pad of player {player} rumbles at {strength} for {duration:?}");
            // To SDL, 0 milliseconds is for ever.
            _ = pad.set_rumble(speed, speed, (duration.as_millis() as u32).max(1));
        }
    }

    fn player(&self, id: u32) -> Option<usize> {
        let seat = self.seats.iter().position(|seat| seat.as_ref().is_some_and(|it| it.0 == id));
        seat.map(|seat| seat + 1)
    }

    fn seat_new_pads(&mut self, mut send: impl FnMut(Event)) {
        for index in 0..self.subsystem.num_joysticks().unwrap_or(0) {
            if let Some(seat) = self.seats.iter().position(Option::is_none)
                && let Ok(pad) = self.subsystem.open(index)
                && self.player(pad.instance_id()).is_none()
            {
                log::info!(
                    "player {} has the pad {:?}",
                    seat + 1,
                    pad_name(&self.subsystem, index)
                );
                send(Event::PadPlugged(seat + 1, pad.vendor_id().unwrap_or(0)));
                self.seats[seat] = Some((pad.instance_id(), pad));
            }
        }
    }
}
