//! The levels and saves that a world has asked for, and the answers that it has not been given yet.

use crate::Request;
use miniflow_core::Error;
use miniflow_core::level::Level;
use miniflow_core::save::{self, MemorySlots, Stamp};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

/// A load that is quicker than this shows no bar, which would only flash.
const BAR_AFTER: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(crate) struct Levels {
    /// How many the world has yet to get.
    pub awaited: usize,
    pub arrived: VecDeque<Result<Arc<Level>, Error>>,
    pub progress: f32,
    waiting_since: Option<Duration>,
}

impl Levels {
    /// The next one. Without one, it notes that the world waits.
    pub fn take(&mut self, now: Duration) -> Option<Result<Arc<Level>, Error>> {
        self.waiting_since.get_or_insert(now);
        let level = self.arrived.pop_front()?;
        (self.awaited, self.progress) = (self.awaited.saturating_sub(1), 0.0);
        self.waiting_since = None;
        Some(level)
    }

    /// How full the progress bar is, if there should be one.
    pub fn bar(&self, now: Duration) -> Option<f32> {
        self.waiting_since.filter(|since| now >= *since + BAR_AFTER).map(|_| self.progress)
    }
}

pub(crate) struct Saves {
    stamp: Stamp,
    /// Slots that stand in for the host's.
    pub memory: Option<MemorySlots>,
    /// For each answer that the world has yet to get, whether ticks always wait for it.
    awaited: VecDeque<bool>,
    pub arrived: VecDeque<save::Answer>,
    /// The writes that the world has not heard of, also in a past that it was rewound to.
    pub writes: VecDeque<save::Request>,
    /// A loop must not write the same save again and again.
    pub discards_writes: bool,
}

impl Saves {
    pub fn new(stamp: Stamp, memory: Option<MemorySlots>) -> Self {
        let (awaited, arrived, writes) = Default::default();
        Self { stamp, memory, awaited, arrived, writes, discards_writes: false }
    }

    /// For requests that the host has never seen.
    pub fn forget_requests(&mut self) {
        *self = Self::new(self.stamp, self.memory.take());
    }

    /// Whether the world has had the answer to every request.
    pub fn is_idle(&self) -> bool {
        self.awaited.is_empty()
    }

    pub fn send(&mut self, request: save::Request, outbox: &mut VecDeque<Request>) {
        let is_write = matches!(request, save::Request::Write { .. });
        self.awaited.push_back(!is_write);
        let mut nowhere = (is_write && self.discards_writes).then(MemorySlots::default);
        match nowhere.as_mut().or(self.memory.as_mut()) {
            Some(slots) => self.arrived.push_back(slots.answer(self.stamp, &request)),
            None => outbox.push_back(Request::Save(request)),
        }
    }

    pub fn take(&mut self) -> Option<save::Answer> {
        self.arrived.pop_front().inspect(|_| _ = self.awaited.pop_front())
    }

    /// Whether an answer is missing that the next tick needs.
    pub fn holds_up_ticks(&self, waits_for_writes: bool) -> bool {
        self.awaited.iter().any(|is_needed| *is_needed || waits_for_writes)
    }
}
