//! The thread that keeps a game's saves, so that no tick waits for a disk to sync.

mod folder;
#[cfg(test)]
mod tests;

use crate::logic::Wait;
use crate::options::Options;
use crate::threads::{self, Status};
use crate::user_folders;
use folder::SaveFolder;
use miniflow_core::Error;
use miniflow_core::save::{Answer, MemorySlots, Request, Stamp};
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// How often an answer that a window waits for is looked for.
const LOOK_EVERY: Duration = Duration::from_millis(1);

/// The logic's end of that thread. Dropping it waits for what is still to be written.
pub(crate) struct Saves {
    /// Whether a script's own `save` or `load` is being served, whose failure ends the run.
    pub is_scripted: bool,
    requests: Option<Sender<Request>>,
    answers: Receiver<Answer>,
    /// For each answer that is still to come, whether the ticks wait for it.
    awaited: VecDeque<bool>,
    is_headless: bool,
    /// For a monkey or a replay: slots that stand in for the thread's, and where their answers go.
    memory: Option<(MemorySlots, Stamp, Sender<Answer>)>,
    thread: Option<JoinHandle<()>>,
}

impl Saves {
    pub fn start(stamp: Stamp, options: &Options, status: &Arc<Status>) -> Result<Self, Error> {
        let is_headless = options.headless;
        let usual = || user_folders::for_saves(stamp.game()).filter(|_| !is_headless);
        let folder = options.save_dir.clone().or_else(usual).map(|it| SaveFolder::new(it, stamp));
        let (requests, inbox) = mpsc::channel();
        let (outbox, answers) = mpsc::channel();
        let memory = options.is_rehearsal().then(|| {
            let given = folder.as_ref().filter(|_| options.save_dir.is_some());
            (given.map(SaveFolder::copy).unwrap_or_default(), stamp, outbox.clone())
        });
        let thread = threads::spawn("saves", status, move || {
            let mut memory = MemorySlots::default();
            for request in inbox {
                _ = outbox.send(match (&folder, request) {
                    (Some(folder), request) => folder.answer(&request),
                    (None, Request::Write { slot, .. }) if !is_headless => {
                        Answer::NotWritten(slot, "there is no home folder; give --save-dir".into())
                    }
                    (None, request) => memory.answer(stamp, &request),
                });
            }
        })?;
        let (requests, awaited) = (Some(requests), VecDeque::new());
        Ok(Self {
            is_scripted: false,
            requests,
            answers,
            awaited,
            is_headless,
            memory,
            thread: Some(thread),
        })
    }

    pub fn send(&mut self, request: Request) {
        self.awaited.push_back(!matches!(request, Request::Write { .. }));
        match &mut self.memory {
            Some((slots, stamp, answers)) => _ = answers.send(slots.answer(*stamp, &request)),
            None => self.requests.iter().for_each(|requests| _ = requests.send(request.clone())),
        }
    }

    /// A copy of the slots of a monkey or a replay.
    pub fn in_memory(&self) -> MemorySlots {
        self.memory.as_ref().map(|(slots, ..)| slots.clone()).unwrap_or_default()
    }

    /// The next answer. It waits for one that the ticks need, and with no window for any, so
    /// that such a run never depends on the speed of the disk.
    pub fn answer(&mut self, must_wait: bool, wait: &mut Wait) -> Option<Answer> {
        self.awaited.front()?;
        let answer = match self.is_headless {
            true => self.answers.recv().ok()?,
            false => loop {
                match self.answers.try_recv() {
                    Err(TryRecvError::Empty) if must_wait || self.awaited.contains(&true) => {
                        wait(Instant::now() + LOOK_EVERY);
                    }
                    result => break result.ok()?,
                }
            },
        };
        self.awaited.pop_front();
        Some(answer)
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        self.requests = None;
        _ = self.thread.take().map(JoinHandle::join);
        for answer in self.answers.try_iter() {
            if let Answer::NotWritten(slot, why) = answer {
                log::error!("slot {slot:?} is not saved: {why}");
            }
        }
    }
}
