//! Drives the runner, once for each animation frame.

use crate::bridge::{Message, message, now};
use crate::content::Content;
use crate::display::Display;
use crate::sounds::Sounds;
use crate::storage::Storage;
use miniflow_core::frame::Frame;
use miniflow_core::{Error, json};
use miniflow_runner::*;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The most time for ticks in one frame, so that a slow machine still draws and answers.
const LONGEST_SLICE: Duration = Duration::from_millis(40);

thread_local! {
    pub(crate) static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

type NewRunner = Box<dyn FnOnce(Start) -> Result<Runner, Error>>;

pub(crate) struct Host {
    runner: Runner,
    game: GameInfo,
    content: Content,
    storage: Storage,
    sounds: Sounds,
    /// None while the context is lost, and with `--headless` until a screenshot is taken.
    display: Option<Display>,
    /// The canvas's, in real pixels.
    size: [u32; 2],
    frame: Frame,
    /// A copy of that for the game's `pre_render` to change.
    hooked: Frame,
    timing: Timing,
    has_started: bool,
    has_drawn: bool,
    /// Whether ticks stand still until the images of a level's first picture have come.
    awaits_images: bool,
    screenshot: Option<Box<Screenshot>>,
    recording: Vec<u8>,
    /// How the run has ended, while its last screenshot is still to be taken.
    outcome: Option<Result<(), Error>>,
}

pub(crate) fn start(game: GameInfo, new_runner: NewRunner) {
    match Host::open(game, new_runner) {
        Ok(host) => HOST.set(Some(host)),
        Err(error) => message("failed").text(&error.to_string()).send(),
    }
}

pub(crate) fn receive(message: Message) {
    HOST.with_borrow_mut(|slot| {
        let Some(host) = slot else { return };
        if let Err(error) = host.receive(message) {
            host.screenshot = None;
            host.outcome = Some(Err(error));
        }
        if let Some(outcome) = host.outcome.take_if(|_| host.screenshot.is_none()) {
            host.report(outcome);
            *slot = None;
        }
    });
}

pub(crate) fn report_crash(host: Option<Host>) {
    // Dropping it would run more of a game that is in no state for that.
    let Some(host) = host.map(|host| Box::leak(Box::new(host))) else { return };
    if let Some(replay) = host.runner.crash_replay() {
        message("crash-replay")
            .text(&format!("{}-crash.replay", host.game.package))
            .bytes(&replay)
            .send();
    }
}

/// A file that the page has fetched or been given.
fn given_file(path: &Path) -> Result<Vec<u8>, Error> {
    message("file")
        .text(&path.to_string_lossy())
        .ask()
        .map_err(|error| error.in_file(path.display()))
}

fn read_script(path: PathBuf) -> Result<Script, Error> {
    let text = json::decode(&given_file(&path)?).map_err(|it| it.in_file(path.display()))?.into();
    Ok(Script { canonical_path: Some(path.clone()), path, text })
}

fn offer(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    message("offer").text(&path.to_string_lossy()).bytes(bytes).ask().map(drop)
}

impl Host {
    fn open(game: GameInfo, new_runner: NewRunner) -> Result<Self, Error> {
        let options = Options::parse(message("arguments").ask_text()?.lines())?;
        crate::logger::install(options.log.unwrap_or(log::LevelFilter::Warn));
        message("title").text(game.config.title).send();
        let display = (!options.headless).then(|| Display::open(options.gpu_budget)).transpose()?;
        let content = Content::open()?;
        let mut start = Start::new(game, options.clone(), content.pack.clone())?;
        if !options.headless {
            start.seed = crate::bridge::since_1970().as_millis() as u64;
        }
        start.script = options.exec.clone().map(read_script).transpose()?;
        if let Some(path) = &options.replay {
            start.set_replay(&given_file(path)?).map_err(|error| error.in_file(path.display()))?;
        }
        start.instruments.stopwatch = now;
        let storage = Storage::open(&game, &options, &mut start);
        let sounds = Sounds::default();
        if !options.headless {
            sounds.start(start.settings.volumes);
            message("fullscreen").numbers(&[start.settings.fullscreen.into()]).send();
            game.config.touch_controls.iter().for_each(|(label, key)| {
                message("touch-control").text(label).bytes(key.as_bytes()).send();
            });
        }
        let (frame, hooked, timing, screenshot, recording, outcome) = Default::default();
        let [has_started, has_drawn, awaits_images] = [false; 3];
        let (runner, size) = (new_runner(start)?, game.config.window);
        Ok(Self {
            runner,
            game,
            content,
            storage,
            sounds,
            display,
            size,
            frame,
            hooked,
            timing,
            has_started,
            has_drawn,
            awaits_images,
            screenshot,
            recording,
            outcome,
        })
    }

    fn receive(&mut self, message: Message) -> Result<(), Error> {
        match message.kind {
            "frame" => {
                self.size = [0, 1].map(|index| (message.number(index) as u32).max(1));
                self.advance()?;
                return self.draw();
            }
            "downloaded" => self.content.receive(message.text, Some(message.bytes)),
            "not-downloaded" => self.content.receive(message.text, None),
            "audio" => self.sounds.is_running = message.number(0) != 0.0,
            "context-lost" => self.display = None,
            "context-restored" => {
                self.display = Some(Display::open(self.runner.options().gpu_budget)?)
            }
            "toggle-fullscreen" => {
                self.runner
                    .command(&"fullscreen".parse()?)
                    .unwrap_or_else(|error| log::warn!("{error}"));
                self.serve();
            }
            "import-save" => self.storage.import(message.text, message.bytes),
            _ => {
                let letterbox = self.game.config.screen.letterbox(self.size);
                let event = crate::input::translate(message, |point| letterbox.to_virtual(point));
                event.iter().for_each(|event| self.runner.event(event));
                return Ok(());
            }
        }
        self.sounds.release(&self.content);
        Ok(())
    }

    /// Runs the ticks that are due.
    fn advance(&mut self) -> Result<(), Error> {
        let start = now();
        self.take_screenshot()?;
        while self.outcome.is_none() && self.screenshot.is_none() && !self.awaits_images {
            let time = now();
            let step = self.runner.step(time);
            self.serve();
            match step {
                Ok(Step::Started) => self.has_started = true,
                Ok(Step::Idle(_)) => break,
                Ok(Step::Ended) => self.finish(Ok(())),
                Ok(_) if time > start + LONGEST_SLICE => break,
                Ok(_) => {}
                Err(error) => self.finish(Err(error)),
            }
            self.take_screenshot()?;
        }
        Ok(())
    }

    fn serve(&mut self) {
        while let Some(request) = self.runner.next_request() {
            if let Some(answer) = self.serve_one(request) {
                self.runner.answer(answer).unwrap_or_else(|error| log::warn!("{error}"));
            }
        }
        _ = self.runner.flush_recording(&mut |_, offset, bytes| {
            self.recording.truncate(offset as usize);
            self.recording.extend(bytes);
            Ok(())
        });
    }

    fn serve_one(&mut self, request: Request) -> Option<Answer> {
        match request {
            Request::LoadLevel { path, needs_images } => {
                let level = read_level(&self.content.pack, &path, needs_images);
                return Some(Answer::Level(level.map(Into::into)));
            }
            Request::Save(request) => return Some(Answer::Save(self.storage.answer(&request))),
            Request::ReadScript { path, .. } => return Some(Answer::Script(read_script(path))),
            Request::WriteText(path, text) => {
                return Some(Answer::Written(offer(&path, text.as_bytes())));
            }
            Request::Screenshot(screenshot) => self.screenshot = Some(screenshot),
            Request::Sound(sound) => self.sounds.request(sound, &self.content),
            Request::Print(answer) => message("print").text(&answer.to_string()).send(),
            Request::Configure(settings, change) => {
                self.sounds.set_volumes(settings.volumes);
                message("fullscreen").numbers(&[settings.fullscreen.into()]).send();
                self.storage.store_setting(change);
            }
            Request::Rumble { pad, strength, duration } => {
                let numbers = [pad as f64, strength.into(), duration.as_millis() as f64];
                message("rumble").numbers(&numbers).send();
            }
            Request::TextInput(area) => {
                message("text-input").numbers(&[area.is_some().into()]).send()
            }
            Request::Dev(_) | Request::HandOver(_) | Request::CrashReplay(_) => {}
            Request::WatchLevel(_) | Request::ReloadSound(_) => {}
        }
        None
    }

    fn draw(&mut self) -> Result<(), Error> {
        if self.runner.is_frame_due() {
            self.timing = self.runner.draw(&mut self.frame);
            self.has_drawn = true;
        }
        let Some(display) = self.display.as_mut().filter(|_| self.has_drawn) else {
            self.awaits_images = false;
            return Ok(());
        };
        let mut frame = &self.frame;
        if let Some(pre_render) = self.game.pre_render {
            self.hooked.copy_from(frame);
            pre_render(&mut self.hooked);
            frame = &self.hooked;
        }
        let is_shown =
            display.draw(&self.content, frame, self.timing.share(now()), self.size, false)?;
        if is_shown {
            (self.game.post_render)(frame);
        }
        self.awaits_images = !is_shown;
        message("drawn").numbers(&[is_shown.into()]).send();
        if is_shown && std::mem::take(&mut self.has_started) {
            self.content.prefetch();
        }
        Ok(())
    }

    /// Offers the picture that is asked for as a download, if its images are there.
    fn take_screenshot(&mut self) -> Result<(), Error> {
        let Some(Screenshot { frame, share, path, .. }) = self.screenshot.as_deref() else {
            return Ok(());
        };
        let display = match &mut self.display {
            Some(display) => display,
            none => none.insert(Display::open(None)?),
        };
        let size = if self.runner.options().headless { self.game.config.window } else { self.size };
        message("resize").numbers(&size.map(f64::from)).send();
        self.hooked.copy_from(frame);
        self.game.pre_render.inspect(|hook| hook(&mut self.hooked));
        if display.draw(&self.content, &self.hooked, *share, size, true)? {
            let offered = message("offer-canvas").text(&path.to_string_lossy()).ask();
            self.screenshot = None;
            self.runner.answer(Answer::Written(offered.map(drop)))?;
        }
        Ok(())
    }

    fn finish(&mut self, outcome: Result<(), Error>) {
        self.runner.finish(false);
        self.serve();
        self.outcome = Some(outcome);
    }

    fn report(&mut self, mut outcome: Result<(), Error>) {
        let options = self.runner.options().clone();
        if let Some(path) = &options.record {
            outcome = outcome.and(offer(path, &self.recording));
        }
        if let Some(path) = &options.state {
            let state = self.runner.state();
            match options.state_goes_to_stdout() {
                true => message("print").text(&state).send(),
                false => outcome = outcome.and(offer(path, state.as_bytes())),
            }
        }
        match outcome {
            Ok(()) => message("ended").send(),
            Err(error) => message("failed").text(&error.to_string()).send(),
        }
    }
}
