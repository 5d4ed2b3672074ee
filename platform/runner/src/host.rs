//! What a runner and its host say to each other.

use crate::{DevMessage, Reread, Settings};
use miniflow_core::command::Command;
use miniflow_core::frame::Frame;
use miniflow_core::level::Level;
use miniflow_core::{Bounds, Error, Value, save, sound};
use std::any::Any;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// How far a [step](crate::Runner::step) came.
#[derive(Debug)]
pub enum Step {
    /// The first level is loaded. This comes once, before any tick.
    Started,
    /// A tick has run, and all that follows from it.
    Ticked,
    /// Nothing is due before this time, unless an event comes.
    Idle(Duration),
    /// It needs the answer to a request.
    Waiting,
    /// The monkey has found a failure, which ends the run.
    Found(Box<Finding>),
    /// The game is over.
    Ended,
}

/// What a runner asks of its host. Requests of one kind are answered in their order.
#[derive(Debug)]
pub enum Request {
    /// Read a map, and answer with [`Answer::Level`].
    LoadLevel {
        /// In the game's content.
        path: String,
        /// Whether a missing image is an error, and not a placeholder.
        needs_images: bool,
    },
    /// Answer with [`Answer::Save`].
    Save(save::Request),
    /// Read a script, and answer with [`Answer::Script`].
    ReadScript {
        /// As it was typed.
        path: PathBuf,
        /// The script that asks for it, beside which it is sought first.
        caller: Option<PathBuf>,
    },
    /// Write this text to a file, and answer with [`Answer::Written`].
    WriteText(PathBuf, String),
    /// Answer with [`Answer::Written`].
    Screenshot(Box<Screenshot>),
    /// Hand this to the mixer.
    Sound(sound::Request),
    /// Shake a pad.
    Rumble {
        /// As its events have it.
        pad: usize,
        /// From 0 to 1.
        strength: f32,
        /// For how long.
        duration: Duration,
    },
    /// Turn the system's text input on, for typing in this part of the virtual screen, or off.
    /// It starts as off.
    TextInput(Option<Bounds>),
    /// Show the answer to a command.
    Print(Value),
    /// Apply these settings, and store the command that has changed them.
    Configure(Box<Settings>, Command),
    /// Under `--debug`: the level whose files are to be watched from now on.
    WatchLevel(Option<Arc<Level>>),
    /// Under `--debug`: the sound file at this path has changed, which its player must be told.
    ReloadSound(String),
    /// Under `miniflow dev`: tell it this.
    Dev(DevMessage),
    /// Under `miniflow dev`: write these bytes for the next build's [`resume`](crate::Runner::resume).
    HandOver(Vec<u8>),
    /// Under `miniflow dev`: write this replay of a panic, which the game has outlived.
    CrashReplay(Vec<u8>),
}

/// What a host has done, or found.
pub enum Answer {
    /// For [`Request::LoadLevel`].
    Level(Result<Arc<Level>, Error>),
    /// How much of that is done, from 0 to 1.
    Progress(f32),
    /// For [`Request::Save`].
    Save(save::Answer),
    /// For [`Request::ReadScript`].
    Script(Result<Script, Error>),
    /// For a request that writes a file.
    Written(Result<(), Error>),
    /// Under `--debug`: a file has changed.
    Reread(Reread),
    /// A frame has been drawn.
    Drawn(DrawStats),
    /// `miniflow dev` has said this.
    Dev(DevMessage),
}

/// A file of commands.
#[derive(Debug)]
pub struct Script {
    /// For messages.
    pub path: PathBuf,
    /// The same for each spelling of the path, if the host can tell.
    pub canonical_path: Option<PathBuf>,
    /// All of it.
    pub text: String,
}

/// A picture to write as a PNG file.
pub struct Screenshot {
    /// What it shows.
    pub frame: Frame,
    /// The share of their way at which its instances stand.
    pub share: f32,
    /// Where it goes.
    pub path: PathBuf,
    /// Without this a host may answer at once, and log a failure itself.
    pub must_succeed: bool,
}

impl std::fmt::Debug for Screenshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Screenshot").field(&self.path).finish()
    }
}

/// The figures of a frame, for `--debug`.
#[derive(Clone, Copy, Debug, Default)]
pub struct DrawStats {
    /// When drawing began and ended.
    pub times: [Duration; 2],
    /// Draw calls.
    pub draws: usize,
    /// Sprites, shapes and glyphs.
    pub quads: usize,
    /// Runs of tiles.
    pub strips: usize,
    /// Images that the GPU holds.
    pub images: usize,
    /// Bytes of GPU memory.
    pub memory: u64,
}

/// What a host measures with. The simulation depends on none of it.
#[derive(Clone, Copy)]
pub struct Instruments {
    /// For the figures of `--debug`, and to limit how long a failure is shrunk.
    pub stopwatch: fn() -> Duration,
    /// Is told of each zone of a tick.
    pub profiler: Option<Profiler>,
}

/// Begins a zone of a name and perhaps a class, and ends the last one.
type Profiler = (fn(&str, Option<&str>), fn());

impl Default for Instruments {
    fn default() -> Self {
        Self { stopwatch: || Duration::ZERO, profiler: None }
    }
}

/// A failure that the monkey has found, with a short replay of it for the host to write.
#[derive(Debug)]
pub struct Finding {
    /// Where the replay goes.
    pub path: PathBuf,
    /// The file's bytes.
    pub replay: Vec<u8>,
    /// If the failure is a panic, what the host resumes it with.
    pub panic: Option<Box<dyn Any + Send>>,
    pub(crate) description: String,
    pub(crate) ticks: u64,
}

impl Finding {
    /// Says what was found, and whether its replay is `written`.
    pub fn to_error(&self, written: Result<(), Error>) -> Error {
        let Self { description, ticks, path, .. } = self;
        Error::new(match written {
            Ok(()) => {
                format!("{description}; to see it in {ticks} ticks: --replay {}", path.display())
            }
            Err(why) => format!("{description}; no replay is written: {why}"),
        })
    }
}
