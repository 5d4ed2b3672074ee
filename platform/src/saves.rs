//! The thread that keeps a game's saves, so that no tick waits for a disk to sync.

use crate::threads::{self, Status};
use miniflow_core::Error;
use miniflow_core::save::{self, MemorySlots, Request, Stamp};
use miniflow_disk::saves::SaveFolder;
use miniflow_disk::user_folders;
use miniflow_runner::{Answer, Options, Start};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

/// The logic's end of that thread. Dropping it waits for what is still to be written.
pub(crate) struct Saves(Option<(Sender<Request>, JoinHandle<()>)>);

impl Saves {
    /// A run that must leave no saves gets slots in memory, and no thread.
    pub fn start(
        stamp: Stamp,
        options: &Options,
        start: &mut Start,
        answers: &Sender<Answer>,
        status: &Arc<Status>,
    ) -> Result<Option<Self>, Error> {
        let given = options.save_dir.clone();
        if options.is_dry_run() || (options.headless && given.is_none()) {
            let slots = given.map(|path| MemorySlots::copy_of(&SaveFolder::new(path, stamp)));
            start.memory_slots = Some(slots.unwrap_or_default());
            return Ok(None);
        }
        let path = given.or_else(|| user_folders::for_saves(stamp.game()));
        let mut folder = path.map(|path| SaveFolder::new(path, stamp));
        let ((requests, inbox), answers) = (mpsc::channel(), answers.clone());
        let thread = threads::spawn("saves", status, move || {
            for request in inbox {
                _ = answers.send(Answer::Save(match (&mut folder, request) {
                    (Some(folder), request) => folder.answer(&request),
                    (None, Request::Write { slot, .. }) => save::Answer::NotWritten(
                        slot,
                        "there is no home folder; give --save-dir".into(),
                    ),
                    (None, request) => MemorySlots::default().answer(stamp, &request),
                }));
            }
        })?;
        Ok(Some(Self(Some((requests, thread)))))
    }

    pub fn send(&self, request: Request) {
        _ = self.0.as_ref().map(|(requests, _)| requests.send(request));
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        if let Some((requests, thread)) = self.0.take() {
            drop(requests);
            _ = thread.join();
        }
    }
}
