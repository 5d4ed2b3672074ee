//! What the input, logic and render threads say to each other.

use crate::audio;
use crate::triple_buffer::{Reader, Writer, triple_buffer};
use miniflow_core::frame::Frame;
use miniflow_core::{Bounds, Error};
use miniflow_runner::{DrawStats, Event, Screenshot, Settings, Timing};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::Duration;

/// Sounds and frames' figures that may wait. These queues are bounded so that sending never
/// allocates, and what does not fit is dropped.
const QUEUE: usize = 1024;

/// If nobody listens for the outcome, a failure is logged.
pub(super) type ScreenshotJob = (Screenshot, Sender<Result<(), Error>>);

/// What the logic asks of the input loop.
pub(crate) enum WindowJob {
    Settings(Box<Settings>),
    TextInput(Option<Bounds>),
    Rumble(usize, f32, Duration),
}

/// The logic's end of a window.
pub(crate) struct Link {
    pub is_open: bool,
    pub events: Receiver<Event>,
    pub jobs: Sender<WindowJob>,
    pub mixer: SyncSender<audio::Message>,
    pub frames: Writer<Shown>,
    pub screenshots: Sender<ScreenshotJob>,
    pub drawn: Receiver<DrawStats>,
}

/// The other end, for the input, sound and render threads.
pub(crate) struct FarEnd {
    pub(super) events: Sender<Event>,
    pub(super) jobs: Receiver<WindowJob>,
    pub(super) mixer: Receiver<audio::Message>,
    pub(super) frames: Reader<Shown>,
    pub(super) screenshots: Receiver<ScreenshotJob>,
    pub(super) drawn: SyncSender<DrawStats>,
}

impl Link {
    pub fn new() -> (Self, FarEnd) {
        let (e, s, p) = (mpsc::channel(), mpsc::channel(), mpsc::channel());
        let (m, d, f) = (mpsc::sync_channel(QUEUE), mpsc::sync_channel(QUEUE), triple_buffer());
        (
            Self {
                is_open: false,
                events: e.1,
                jobs: s.0,
                mixer: m.0,
                frames: f.0,
                screenshots: p.0,
                drawn: d.1,
            },
            FarEnd {
                events: e.0,
                jobs: s.1,
                mixer: m.1,
                frames: f.1,
                screenshots: p.1,
                drawn: d.0,
            },
        )
    }
}

/// A frame and when it is shown.
#[derive(Default)]
pub(crate) struct Shown {
    pub frame: Frame,
    pub timing: Timing,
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
