//! Does what the world asks for.

use super::commands::excuse;
use super::{Logic, Wait};
use crate::assets::Job;
use crate::window::Timing;
use miniflow_core::level::Level;
use miniflow_core::save::{self, Answer, Problem};
use miniflow_core::{Error, Game, Loaded, Request};
use std::sync::Arc;
use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};

/// A load that is quicker than this shows no bar, which would only flash.
const BAR_AFTER: Duration = Duration::from_millis(200);
/// How often a load is looked at, and its bar drawn.
const LOOK_EVERY: Duration = Duration::from_millis(1);
const BAR_EVERY: Duration = Duration::from_millis(50);
/// Requests that may each lead straight to another, before that counts as a circle.
const LONGEST_CHAIN: usize = 100;

impl<G: Game> Logic<G> {
    /// Serves the world's requests until it waits for nothing.
    pub(super) fn settle(&mut self, must_succeed: bool, wait: &mut Wait) -> Result<(), Error> {
        let (mut must_succeed, is_scripted) =
            (must_succeed, std::mem::take(&mut self.saves.is_scripted));
        for _ in 0..LONGEST_CHAIN {
            if self.take_requests(must_succeed) {
                continue;
            } else if let Some(answer) = self.saves.answer(is_scripted, wait) {
                // What a game does about a bad save is its own affair, even as it starts.
                must_succeed &= is_scripted || !matches!(answer, Answer::Read { .. });
                let is_missing =
                    matches!(answer, Answer::NotRead { problem: Problem::Missing, .. });
                let result = self.provide(Loaded::Save(answer));
                if is_scripted || !is_missing {
                    excuse(result, is_scripted)?;
                }
                self.is_still_shown = false;
                continue;
            } else if self.loads == 0 {
                return Ok(());
            }
            let Some(level) = self.await_level(wait) else { return Ok(()) };
            self.loads -= 1;
            excuse(self.provide(Loaded::Level(level)), must_succeed)?;
            self.is_still_shown = false;
            self.pace.restart(Instant::now());
        }
        Err(Error::new("levels lead from one to the next without end, with no tick between them"))
    }

    /// Serves the world's requests, and says whether there were any.
    pub(super) fn take_requests(&mut self, must_succeed: bool) -> bool {
        let mut requests = std::mem::take(&mut self.requests);
        requests.extend(self.world.requests());
        let any = !requests.is_empty();
        for request in requests.drain(..) {
            match request {
                Request::LoadLevel(path) => {
                    _ = self.loader.jobs.send(Job::Level { path, needs_images: must_succeed });
                    self.loads += 1;
                }
                Request::Save(request) => {
                    if matches!(request, save::Request::Write { .. }) {
                        self.writes.push_back(request.clone());
                    }
                    self.saves.send(request);
                }
                Request::Sound(sound) => {
                    if let Some(link) = &self.link {
                        _ = link.sounds.try_send(sound);
                    }
                }
                Request::Command(command) if self.monkey.is_some() => {
                    self.serve_for_monkey(&command).unwrap_or_else(|error| log::warn!("{error}"));
                }
                Request::Command(command) => {
                    self.dispatch(&command, false).unwrap_or_else(|error| log::warn!("{error}"));
                }
                Request::Print(answer) => self.print(&answer),
                Request::Warning(warning) => log::warn!("{warning}"),
                _ => {}
            }
        }
        self.requests = requests;
        any
    }

    /// `None` if the game ends first.
    fn await_level(&mut self, wait: &mut Wait) -> Option<Result<Arc<Level>, Error>> {
        if self.link.is_none() {
            return self.loader.levels.recv().ok();
        }
        let mut next_bar = Instant::now() + BAR_AFTER;
        loop {
            match self.loader.levels.try_recv() {
                Err(TryRecvError::Empty) if !self.status.is_ending() => {}
                result => return result.ok(),
            }
            let now = Instant::now();
            if now >= next_bar {
                next_bar = now + BAR_EVERY;
                self.publish(Timing::Still(self.still_share()), Some(self.loader.progress()));
            }
            wait(now + LOOK_EVERY);
        }
    }
}
