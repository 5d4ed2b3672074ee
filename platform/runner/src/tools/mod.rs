//! The console and the `--debug` overlay. They only read the world and give it commands, so they
//! are no part of its state.

mod banner;
mod completion;
mod console;
mod costs;
mod meters;
mod overlay;
mod reloads;
mod remote;
#[cfg(test)]
mod tests;
mod transcript;

pub(crate) use completion::Vocabulary;
pub(crate) use remote::Control;
pub(crate) use transcript::{Tone, note};
pub use transcript::{begin_transcript, note_log};

use crate::game::AnyWorld;
use crate::input::Mapper;
use crate::{Event, Instruments, Options};
use console::Console;
use meters::Meters;
use miniflow_core::Color;
use miniflow_core::frame::Frame;
use miniflow_core::text::TextStyle;
use overlay::Overlay;
use reloads::Reloads;
use remote::Remote;

/// The screen's height in ems of the tools' text.
const EMS_HIGH: f32 = 36.0;
pub(crate) const BACKDROP: Color = Color::hex(0x0c0e18).with_alpha(0.88);

/// By default all are off.
#[derive(Default)]
pub(crate) struct Tools {
    pub banner: banner::Banner,
    pub console: Console,
    pub remote: Remote,
    pub overlay: Overlay,
    pub meters: Meters,
    pub reloads: Option<Reloads>,
}

impl Tools {
    pub fn new(options: &Options, instruments: Instruments) -> Self {
        let mut tools = Self { meters: Meters::new(options, instruments), ..Self::default() };
        if !options.headless {
            tools.overlay = Overlay::new(options);
            tools.remote.is_debugging = options.debug;
            tools.remote.is_replay = options.replay.is_some();
            tools.remote.can_loop = options.debug && !options.is_dry_run();
            tools.reloads = (options.debug && !options.is_dry_run()).then(Reloads::default);
        }
        if options.console {
            tools.console.open();
        }
        tools
    }

    /// Says whether they took the event, which the game then must not get.
    pub fn handle(&mut self, event: &Event, mapper: &mut Mapper) -> bool {
        self.console.handle(event, mapper) || self.remote.handle(event)
    }

    /// The world, and all tools but the console. `last` is the last tick of the world's log.
    pub fn draw(&mut self, world: &mut dyn AnyWorld, last: u64, frame: &mut Frame) {
        self.meters.draw(world, frame);
        self.reloads.iter().for_each(|reloads| reloads.draw(frame));
        self.overlay.draw(world, last, &mut self.remote, frame);
    }
}

/// The tools look the same on every virtual screen, and whatever the game's own font.
pub(crate) fn text_style(frame: &Frame) -> TextStyle {
    let font = frame.fonts.get(miniflow_media::fonts::BUILT_IN).unwrap_or_default();
    TextStyle::new(frame.screen.size().y / EMS_HIGH).font(font).color(Color::hex(0xe4e7f2))
}
