//! The console and the `--debug` overlay. They only read the world and give it commands, so they
//! are no part of its state.

mod completion;
mod console;
mod costs;
mod meters;
mod overlay;
mod remote;
#[cfg(test)]
mod tests;
pub(crate) mod tracy;
mod transcript;

pub(crate) use completion::Vocabulary;
pub(crate) use console::Console;
pub(crate) use meters::{Meter, Meters};
pub(crate) use overlay::Overlay;
pub(crate) use remote::{Control, Remote};
pub(crate) use transcript::{Tone, note};

use miniflow_core::Color;
use miniflow_core::frame::Frame;
use miniflow_core::text::TextStyle;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The screen's height in ems of the tools' text.
const EMS_HIGH: f32 = 36.0;
pub(crate) const BACKDROP: Color = Color::hex(0x0c0e18).with_alpha(0.88);

/// What the threads of a window share of the tools. Each holds a lock only to copy a few lines.
#[derive(Default)]
pub(crate) struct Tools {
    console: Mutex<Console>,
    remote: Mutex<Remote>,
    drawn: Mutex<(Meter, miniflow_vk::Stats)>,
}

impl Tools {
    pub fn console(&self) -> MutexGuard<'_, Console> {
        lock(&self.console)
    }

    pub fn remote(&self) -> MutexGuard<'_, Remote> {
        lock(&self.remote)
    }

    /// The times and counts of the last frames.
    pub fn drawn(&self) -> MutexGuard<'_, (Meter, miniflow_vk::Stats)> {
        lock(&self.drawn)
    }
}

/// A panic on another thread leaves these values usable.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The tools look the same on every virtual screen, and whatever the game's own font.
pub(crate) fn text_style(frame: &Frame) -> TextStyle {
    let font = frame.fonts.get(miniflow_media::fonts::BUILT_IN).unwrap_or_default();
    TextStyle::new(frame.screen.size().y / EMS_HIGH).font(font).color(Color::hex(0xe4e7f2))
}
