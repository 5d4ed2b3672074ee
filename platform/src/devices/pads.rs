//! Gives each pad that is plugged in the lowest free player number.

use super::key::Key;
use super::mapper::Mapper;
use miniflow_core::command::PLAYERS;
use sdl2::GameControllerSubsystem;
use sdl2::controller::GameController;
use sdl2::event::Event;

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

    pub fn handle(&mut self, event: &Event, mapper: &mut Mapper) {
        match *event {
            Event::ControllerDeviceAdded { .. } => self.seat_new_pads(),
            Event::ControllerDeviceRemoved { which, .. } => {
                if let Some(player) = self.player(which) {
                    log::info!("the pad of player {player} is unplugged");
                    self.seats[player - 1] = None;
                    mapper.unplug_pad(player);
                    self.seat_new_pads();
                }
            }
            Event::ControllerButtonDown { which, button, .. }
            | Event::ControllerButtonUp { which, button, .. } => {
                if let Some(player) = self.player(which) {
                    let down = matches!(event, Event::ControllerButtonDown { .. });
                    mapper.button(Key::pad_button(button as usize), player, down);
                }
            }
            Event::ControllerAxisMotion { which, axis, value, .. } => {
                if let Some(player) = self.player(which) {
                    mapper.pad_axis(axis as usize, player, f32::from(value) / f32::from(i16::MAX));
                }
            }
            _ => {}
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
