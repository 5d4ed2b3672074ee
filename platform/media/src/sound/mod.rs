//! Sound. A [`Player`] decodes what the game asks for and feeds a [`Mixer`], which runs in the
//! audio callback. They may be on one thread or on two.

#[cfg(feature = "ogg")]
mod codebooks;
mod decode;
#[cfg(feature = "flac")]
mod flac;
mod format;
#[cfg(all(test, feature = "flac", feature = "mp3", feature = "ogg"))]
mod format_tests;
mod library;
mod limiter;
mod mixer;
#[cfg(feature = "mp3")]
mod mp3;
#[cfg(feature = "ogg")]
mod ogg;
mod player;
mod speakers;
#[cfg(all(test, feature = "flac", feature = "mp3", feature = "ogg"))]
mod tests;
mod voice;
mod wav;

pub use decode::verify;
pub use library::{FOLDER, precedence};
pub use mixer::{Mixer, MixerHandle};
pub use player::Player;

/// The player's volume settings, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    /// Scales both of the others.
    pub master: f32,
    /// Of the music bus.
    pub music: f32,
    /// Of the effects bus.
    pub effects: f32,
}

impl Volumes {
    /// Nothing is turned down.
    pub const FULL: Self = Self { master: 1.0, music: 1.0, effects: 1.0 };
}
