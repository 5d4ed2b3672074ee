use crate::command::Command;
use crate::level::Level;
use crate::{Error, Value, sound};
use alloc::{string::String, sync::Arc};

/// What a world asks of its owner, since it does no I/O itself.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Read this map, and answer with [`Loaded::Level`]. No tick passes until then.
    LoadLevel(String),
    /// Something about saves, to be answered with [`Loaded::Save`].
    Save(crate::save::Request),
    /// Something for the mixer.
    Sound(sound::Request),
    /// Shake a player's pad.
    #[non_exhaustive]
    Rumble {
        /// From 1.
        player: usize,
        /// From 0 to 1.
        strength: f32,
        /// For how long.
        seconds: f32,
    },
    /// A command that is the platform's to run, such as `quit` or `bind`.
    Command(Command),
    /// The answer of a queued command such as `get`, for a person to read.
    Print(Value),
    /// Something is wrong, and the game goes on.
    Warning(Error),
}

/// The answer to a request to load.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Loaded {
    /// The map of [`Request::LoadLevel`], or why it could not be read.
    Level(Result<Arc<Level>, Error>),
    /// The answer to [`Request::Save`].
    Save(crate::save::Answer),
}
