//! Drives a runner with threads, a clock and the disk, the same way with and without a window.

mod dev;
mod recording;
mod requests;
mod start;

pub(crate) use start::{NewRunner, gather};

use crate::assets::Loader;
use crate::clock::now;
use crate::saves::Saves;
use crate::threads::Status;
use crate::window::Link;
use miniflow_core::Error;
use miniflow_core::command::Command;
use miniflow_core::level::Level;
use miniflow_disk::files::{GameFiles, io_error, write_bytes};
use miniflow_disk::outputs::{self, Output};
use miniflow_runner::{Answer, GameInfo, Runner, Step};
use miniflow_vk::Renderer;
use recording::Recording;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

/// How often an answer is looked for while a window waits for it.
const LOOK_EVERY: Duration = Duration::from_millis(1);
/// With no window, how often it looks whether the thread that should answer has panicked.
const CHECK_EVERY: Duration = Duration::from_millis(50);

/// Passes the time until a moment: by sleeping, or by serving the window if that is on this thread.
pub(crate) type Wait<'a> = &'a mut dyn FnMut(Duration);

pub(crate) struct Host {
    pub runner: Runner,
    game: GameInfo,
    link: Option<Link>,
    files: Arc<GameFiles>,
    loader: Loader,
    /// None in a run that keeps its saves in memory.
    saves: Option<Saves>,
    watcher: Option<Sender<Option<Arc<Level>>>>,
    /// From the threads of those three.
    answers: Receiver<Answer>,
    recording: Recording,
    /// For screenshots with no window.
    offscreen: Option<Renderer>,
    status: Arc<Status>,
}

impl Host {
    /// Runs the next tick when it is due, or returns `false` if the game is over.
    pub fn tick(&mut self, wait: Wait) -> bool {
        self.advance(wait).map_err(|error| self.status.fail(error)).unwrap_or(false)
    }

    /// Goes on until the game has started or a tick has run, and says whether it has.
    fn advance(&mut self, wait: Wait) -> Result<bool, Error> {
        loop {
            self.receive();
            let step = self.runner.step(now());
            self.serve_and_warn();
            self.flush_recording();
            if let Some(link) = self.link.as_mut().filter(|_| self.runner.is_frame_due()) {
                link.frames.publish(|shown| shown.timing = self.runner.draw(&mut shown.frame));
            }
            match step? {
                Step::Started | Step::Ticked => return Ok(true),
                Step::Ended => return Ok(false),
                Step::Idle(time) => wait(time),
                Step::Waiting if self.status.has_panicked() => return Ok(false),
                Step::Waiting if !self.runner.needs_answer() => {}
                Step::Waiting if self.link.is_some() => wait(now() + LOOK_EVERY),
                Step::Waiting => {
                    _ = self.answers.recv_timeout(CHECK_EVERY).map(|it| self.runner.answer(it))
                }
                Step::Found(finding) => {
                    let error = finding.to_error(
                        outputs::check(&finding.path, Output::Replay)
                            .and_then(|()| write_bytes(&finding.path, &finding.replay)),
                    );
                    let Some(panic) = finding.panic else { return Err(error) };
                    log::error!("{error}");
                    std::panic::resume_unwind(panic);
                }
            }
        }
    }

    /// Tells the runner what the other threads have said.
    fn receive(&mut self) {
        if self.status.is_ending() {
            self.runner.quit();
        }
        self.answers.try_iter().for_each(|answer| _ = self.runner.answer(answer));
        if let Some(link) = &self.link {
            link.events.try_iter().for_each(|event| self.runner.event(&event));
            link.drawn.try_iter().for_each(|stats| _ = self.runner.answer(Answer::Drawn(stats)));
        }
    }

    /// Runs a command from the `main` that owns the loop.
    pub fn command(&mut self, command: &Command) -> Result<(), Error> {
        self.runner.command(command).and(self.serve())
    }

    /// Writes what the command line asked for.
    pub fn finish(&mut self) {
        self.receive();
        self.runner.finish(self.status.has_panicked());
        self.status.end();
        self.flush_recording();
        let state = self.runner.options().state.clone().map_or(Ok(()), |it| self.write_state(&it));
        let served = state.and(self.serve());
        if let Err(error) = served.and(self.offscreen.take().map_or(Ok(()), Renderer::finish)) {
            self.status.fail(error);
        }
    }

    fn write_state(&mut self, path: &Path) -> Result<(), Error> {
        let text = self.runner.state();
        let written = match self.runner.options().state_goes_to_stdout() {
            true => std::io::stdout().write_all(text.as_bytes()),
            false => {
                outputs::check(path, Output::State)?;
                std::fs::write(path, text)
            }
        };
        // A reader such as `head` may have had enough.
        let written = written
            .or_else(|e| if e.kind() == std::io::ErrorKind::BrokenPipe { Ok(()) } else { Err(e) });
        written.map_err(|error| io_error(error).in_file(path.display()))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        if std::thread::panicking() || self.status.has_panicked() {
            self.write_crash_replay();
        }
        // That waits for what is still to be written.
        self.saves = None;
        for answer in self.answers.try_iter() {
            if let Answer::Save(miniflow_core::save::Answer::NotWritten(slot, why)) = answer {
                log::error!("slot {slot:?} is not saved: {why}");
            }
        }
    }
}
