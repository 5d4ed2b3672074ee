//! What the logic asks of the mixer. Nothing comes back, so sound cannot change a run.
//!
//! ```
//! # use miniflow_core::sound::Sound;
//! let hit = Sound::effect("hit").pan(-0.5).pitch(1.2);
//! let theme = Sound::music("village").fade(2.0);
//! assert!(theme.looping && !hit.looping);
//! ```

use crate::{Data, Name};

/// Which of the player's volume settings applies, beside the master volume.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Bus {
    /// Any number of sounds at once.
    #[default]
    Effects,
    /// One piece at a time, streamed. A new piece fades the last one out as it fades in, and
    /// asking for the piece that is playing lets it play on.
    Music,
}

/// A sound and how to play it. A `&str` converts to a plain effect.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// Its file in `assets/sounds/`, with or without `.wav` or `.ogg`.
    pub name: Name,
    /// Effect or music.
    pub bus: Bus,
    /// 1 is as recorded.
    pub volume: f32,
    /// From -1, left, to 1, right.
    pub pan: f32,
    /// The speed: 2 is an octave higher and half as long.
    pub pitch: f32,
    /// Whether it starts again at its end.
    pub looping: bool,
    /// Seconds over which it fades in.
    pub fade: f32,
    /// For a sound at a place: how many pixels from the camera it falls silent. It has its whole
    /// volume within a third of that. At first it is one and a half times the width of the view.
    pub range: Option<f32>,
}

impl Sound {
    /// An effect that plays once.
    pub fn effect(name: &str) -> Self {
        let name = name.into();
        Self {
            name,
            bus: Bus::Effects,
            volume: 1.0,
            pan: 0.0,
            pitch: 1.0,
            looping: false,
            fade: 0.0,
            range: None,
        }
    }

    /// Music that loops.
    pub fn music(name: &str) -> Self {
        Self { bus: Bus::Music, looping: true, ..Self::effect(name) }
    }

    /// Sets the volume, from 0 to 4.
    #[must_use]
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// Sets the pan, from -1 to 1.
    #[must_use]
    pub fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// Sets the pitch, from 1/8 to 8.
    #[must_use]
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// Sets whether it loops.
    #[must_use]
    pub fn looping(self, looping: bool) -> Self {
        Self { looping, ..self }
    }

    /// Sets the [`range`](field@Self::range), in pixels.
    #[must_use]
    pub fn range(self, pixels: f32) -> Self {
        Self { range: Some(pixels), ..self }
    }

    /// Fades it in over that many seconds.
    #[must_use]
    pub fn fade(self, seconds: f32) -> Self {
        Self { fade: seconds, ..self }
    }
}

impl From<&str> for Sound {
    fn from(name: &str) -> Self {
        Self::effect(name)
    }
}

/// One playing of a sound. The logic numbers them, so it need not wait for the mixer.
/// A request for a voice that has ended does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
pub struct Voice(#[doc(hidden)] pub u32);

/// A new value for a voice that is playing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// See [`Sound::volume`].
    Volume(f32),
    /// See [`Sound::pan`].
    Pan(f32),
    /// See [`Sound::pitch`].
    Pitch(f32),
    /// Down to silence, and then the voice ends.
    Stop,
}

/// A message to the mixer. Each `f32` is the seconds that the change takes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Starts a sound.
    Play(Voice, Sound),
    /// Changes or stops a voice.
    Change(Voice, Change, f32),
    /// Stops all that plays on a bus.
    Stop(Bus, f32),
}
