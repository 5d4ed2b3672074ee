//! What the input, logic and render threads say to each other.

use crate::settings::Settings;
use crate::triple_buffer::Writer;
use miniflow_core::Error;
use miniflow_core::command::Command;
use miniflow_core::frame::Frame;
use miniflow_core::sound;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, SyncSender};
use std::time::{Duration, Instant};

/// The logic's end of a window.
pub(crate) struct Link {
    pub commands: Receiver<Command>,
    /// Bounded, so that sending never allocates. What does not fit is not played.
    pub sounds: SyncSender<sound::Request>,
    pub notices: Sender<Notice>,
    pub frames: Writer<Shown>,
    pub screenshots: Sender<Screenshot>,
    pub display: Arc<Display>,
}

/// From the logic to the input loop.
pub(crate) enum Notice {
    Settings(Settings),
    CaptureKey,
}

/// A frame and when it is shown.
#[derive(Default)]
pub(crate) struct Shown {
    pub frame: Frame,
    pub timing: Timing,
}

pub(crate) enum Timing {
    /// Instances move from the tick's moment on, for its length.
    Moving(Instant, Duration),
    /// They stand at this share of their way.
    Still(f32),
}

impl Default for Timing {
    fn default() -> Self {
        Self::Still(0.0)
    }
}

impl Timing {
    pub fn share(&self, now: Instant) -> f32 {
        match *self {
            Self::Moving(start, length) => {
                now.saturating_duration_since(start).div_duration_f32(length).min(1.0)
            }
            Self::Still(share) => share,
        }
    }
}

pub(crate) struct Screenshot {
    pub frame: Frame,
    pub share: f32,
    pub path: PathBuf,
    /// If nobody listens, a failure is logged.
    pub done: Sender<Result<(), Error>>,
}

/// The window as the input loop last saw it.
#[derive(Default)]
pub(crate) struct Display {
    /// Width and height in one word, so that they change together.
    size: AtomicU64,
    pub is_minimized: AtomicBool,
    /// Set when the picture must be drawn again although the frame is the same.
    pub is_stale: AtomicBool,
    pub is_closed: AtomicBool,
    pub tools: crate::tools::Tools,
    pub vsync: AtomicBool,
    pub frames_per_second: AtomicU32,
}

impl Display {
    /// In real pixels, which on a HiDPI display is more than the window's size.
    pub fn size(&self) -> [u32; 2] {
        let both = self.size.load(Relaxed);
        [(both >> 32) as u32, both as u32]
    }

    pub fn set_size(&self, (width, height): (u32, u32)) {
        self.size.store(u64::from(width) << 32 | u64::from(height), Relaxed);
    }
}
