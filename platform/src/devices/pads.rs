//! Gives each pad that is plugged in the lowest free player number.

use miniflow_core::command::PLAYERS;
use miniflow_runner::{Event, Key};
use sdl2::GameControllerSubsystem;
use sdl2::controller::GameController;
use sdl2::event::Event as Sdl;

pub(crate) struct Pads {
    subsystem: GameControllerSubsystem,
    /// By player, from player 1.
    seats: [Option<GameController>; PLAYERS],
}

impl Pads {
    /// SDL reports the pads that are there already as newly plugged in.
    pub fn new(sdl: &sdl2::Sdl) -> Result<Self, String> {
        Ok(Self { subsystem: sdl.game_controller()?, seats: Default::default() })
    }

    pub fn translate(&mut self, event: &Sdl) -> Option<Event> {
        match *event {
            Sdl::ControllerDeviceAdded { .. } => {
                self.seat_new_pads();
                None
            }
            Sdl::ControllerDeviceRemoved { which, .. } => {
                let player = self.player(which)?;
                log::info!("the pad of player {player} is unplugged");
                self.seats[player - 1] = None;
                self.seat_new_pads();
                Some(Event::PadUnplugged(player))
            }
            Sdl::ControllerButtonDown { which, button, .. }
            | Sdl::ControllerButtonUp { which, button, .. } => {
                let is_down = matches!(event, Sdl::ControllerButtonDown { .. });
                Some(Event::PadButton(
                    self.player(which)?,
                    Key::pad_button(button as usize),
                    is_down,
                ))
            }
            Sdl::ControllerAxisMotion { which, axis, value, .. } => {
                let value = f32::from(value) / f32::from(i16::MAX);
                Some(Event::PadAxis(self.player(which)?, axis as usize, value))
            }
            _ => None,
        }
    }

    fn player(&self, instance: u32) -> Option<usize> {
        let is_it = |seat: &Option<GameController>| {
            seat.as_ref().is_some_and(|pad| pad.instance_id() == instance)
        };
        self.seats.iter().position(is_it).map(|seat| seat + 1)
    }

    fn seat_new_pads(&mut self) {
        for index in 0..self.subsystem.num_joysticks().unwrap_or(0) {
            if let Some(seat) = self.seats.iter().position(Option::is_none)
                && let Ok(pad) = self.subsystem.open(index)
                && self.player(pad.instance_id()).is_none()
            {
                log::info!("player {} has the pad {:?}", seat + 1, pad.name());
                self.seats[seat] = Some(pad);
            }
        }
    }
}
