//! Serves what the world asks for, with the host's answers.

use super::Runner;
use crate::{Answer, HAS_TOOLS, Request};
use miniflow_core::save::{self, Problem};
use miniflow_core::{Error, Loaded};
use std::collections::VecDeque;

/// Requests that may each lead straight to another, before that counts as a circle.
const LONGEST_CHAIN: usize = 100;

/// What has led to the requests that are being served, which decides what a failure does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// A failure ends the run.
    Start,
    /// A line of a script, which a failure ends.
    Script,
    /// As that, for `save` and `load`, whose own answers count too.
    ScriptedSave,
    /// A failure is a warning.
    Other,
}

/// What becomes of the commands that a game gives.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum GameCommands {
    Run,
    /// A monkey's choices in a menu must not end the run, stop its ticks, or change the window.
    AnswerForMonkey,
    /// For a copy that plays recorded moves, among which their effects are.
    Ignore,
}

pub(super) struct Serving {
    pub origin: Origin,
    pub game_commands: GameCommands,
    pub has_sound: bool,
    /// Whether nothing is printed or warned of, as in a copy of the run.
    pub is_quiet: bool,
    pub is_ending: bool,
    /// Whether the log begins anew once all is served.
    pub restarts_log: bool,
    /// What ends the run at the next step, whatever led to it.
    pub fatal: Option<Error>,
    /// For each file that the host is reading or writing, whether a script has asked for it.
    pub files: VecDeque<bool>,
    /// How that failed for a script.
    file_error: Option<Error>,
    /// Whether an answer has come since the world was last served.
    has_news: bool,
    chain: usize,
    /// Only here to keep its memory.
    requests: Vec<miniflow_core::Request>,
}

impl Serving {
    pub fn new(game_commands: GameCommands, has_sound: bool) -> Self {
        Self {
            origin: Origin::Other,
            game_commands,
            has_sound,
            is_quiet: false,
            is_ending: false,
            restarts_log: false,
            fatal: None,
            files: VecDeque::new(),
            file_error: None,
            has_news: false,
            chain: 0,
            requests: Vec::new(),
        }
    }

    pub fn begin(&mut self, origin: Origin) {
        (self.origin, self.chain) = (origin, 0);
    }

    pub fn warn(&self, problem: Error) {
        if !self.is_quiet {
            log::warn!("{problem}");
        }
    }
}

impl Runner {
    /// Takes an answer. The world gets it at a [step](Self::step).
    ///
    /// # Errors
    /// A failure with a file that no script has asked for, which does not end the run.
    pub fn answer(&mut self, answer: Answer) -> Result<(), Error> {
        self.serving.has_news = true;
        match answer {
            Answer::Level(level) => self.levels.arrived.push_back(level),
            Answer::Progress(share) => self.levels.progress = share,
            Answer::Save(answer) => self.saves.arrived.push_back(answer),
            Answer::Script(script) => {
                let result = script.and_then(|script| self.scripts.call(script));
                return self.end_file_request(result);
            }
            Answer::Written(result) => return self.end_file_request(result),
            Answer::Reread(news) => {
                self.tools.reloads.iter_mut().zip([news]).for_each(|(it, news)| it.news.push(news));
            }
            Answer::Drawn(stats) if HAS_TOOLS => {
                self.tools.meters.note_frame(stats);
                self.take_dev_message(crate::DevMessage::Drawn);
            }
            Answer::Dev(message) if HAS_TOOLS => self.take_dev_message(message),
            Answer::Drawn(_) | Answer::Dev(_) => {}
        }
        Ok(())
    }

    /// After [`Step::Waiting`](crate::Step::Waiting), whether the answers since then leave it waiting.
    pub fn needs_answer(&self) -> bool {
        !self.serving.has_news
    }

    fn end_file_request(&mut self, result: Result<(), Error>) -> Result<(), Error> {
        if self.serving.files.pop_front() != Some(true) {
            return result;
        }
        self.serving.file_error = result.err();
        Ok(())
    }

    /// Serves the world's requests as far as the answers reach, and says whether that is all.
    pub(super) fn serve(&mut self) -> Result<bool, Error> {
        self.serving.has_news = false;
        let result = match (self.try_serve(), self.serving.origin) {
            (Ok(false), _) => return Ok(false),
            (Err(error), Origin::Script | Origin::ScriptedSave) => self.scripts.fail(error),
            (result, _) => result.map(drop),
        };
        self.serving.begin(Origin::Other);
        if HAS_TOOLS && std::mem::take(&mut self.serving.restarts_log) {
            self.journal.restart(&*self.world);
            self.offer_snapshot();
        }
        self.serving.fatal.take().map_or(result, Err).map(|()| true)
    }

    fn try_serve(&mut self) -> Result<bool, Error> {
        let is_paced = !self.run.options.headless;
        while self.serving.chain < LONGEST_CHAIN {
            let is_scripted = self.serving.origin == Origin::ScriptedSave;
            if !self.serving.files.is_empty() {
                return Ok(false);
            } else if let Some(error) = self.serving.file_error.take() {
                return Err(error);
            } else if self.take_requests() {
                // Any of them may have led to more.
            } else if let Some(answer) = self.saves.take() {
                self.provide_save(answer, is_scripted)?;
            } else if self.saves.holds_up_ticks(is_scripted || !is_paced || self.scripts.is_strict)
            {
                // Waiting for writes too keeps such a run from depending on the speed of the disk.
                return Ok(false);
            } else if self.levels.awaited == 0 {
                return Ok(true);
            } else if let Some(level) = self.levels.take(self.now) {
                match self.provide(Loaded::Level(level)) {
                    Err(error) if self.serving.origin == Origin::Other => self.serving.warn(error),
                    result => result?,
                }
                self.pace.restart(self.now);
            } else {
                return Ok(is_paced && self.serving.is_ending);
            }
            self.serving.chain += 1;
        }
        Err(Error::new("levels lead from one to the next without end, with no tick between them"))
    }

    fn provide_save(&mut self, answer: save::Answer, is_scripted: bool) -> Result<(), Error> {
        // What a game does about a bad save is its own affair, even as it starts.
        if !is_scripted && matches!(answer, save::Answer::Read { .. }) {
            self.serving.origin = Origin::Other;
        }
        if let (save::Answer::Written(slot), false) = (&answer, self.serving.is_quiet) {
            log::debug!("slot {slot:?} is saved by tick {}", self.tick_count());
        }
        let is_missing = matches!(answer, save::Answer::NotRead { problem: Problem::Missing, .. });
        match self.provide(Loaded::Save(answer)) {
            Err(error) if is_scripted => return Err(error),
            Err(error) if !is_missing => self.serving.warn(error),
            _ => {}
        }
        Ok(())
    }

    /// Sends the world's requests on their way, and says whether there were any.
    pub(super) fn take_requests(&mut self) -> bool {
        use miniflow_core::Request as Asked;
        self.for_each_request(&mut |runner, request| match request {
            Asked::LoadLevel(path) => {
                let needs_images = runner.serving.origin != Origin::Other;
                runner.outbox.push_back(Request::LoadLevel { path, needs_images });
                runner.levels.awaited += 1;
            }
            Asked::Save(request) => {
                if matches!(request, save::Request::Write { .. }) {
                    runner.saves.writes.push_back(request.clone());
                }
                runner.saves.send(request, &mut runner.outbox);
            }
            Asked::Sound(sound) if runner.serving.has_sound => {
                runner.outbox.push_back(Request::Sound(sound));
            }
            Asked::Rumble { player, strength, seconds, .. } => {
                runner.rumble(player, strength, seconds)
            }
            Asked::Command(command) => {
                let result = match runner.serving.game_commands {
                    GameCommands::Run => runner.dispatch(&command, false),
                    GameCommands::AnswerForMonkey => runner.answer_for_monkey(&command),
                    GameCommands::Ignore => Ok(()),
                };
                result.unwrap_or_else(|error| runner.serving.warn(error));
            }
            Asked::Print(answer) => runner.print(answer),
            Asked::Warning(warning) => runner.serving.warn(warning),
            _ => {}
        })
    }

    /// Says whether there were any.
    pub(super) fn for_each_request(
        &mut self,
        serve: &mut dyn FnMut(&mut Self, miniflow_core::Request),
    ) -> bool {
        let mut requests = std::mem::take(&mut self.serving.requests);
        self.world.take_requests(&mut requests);
        let any = !requests.is_empty();
        requests.drain(..).for_each(|request| serve(self, request));
        self.serving.requests = requests;
        any
    }
}
