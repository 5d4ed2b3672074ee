//! Drives a world, the same way with and without a window.

mod commands;
mod monkey;
mod output;
mod remote;
mod requests;
mod script;
mod travel;

use crate::assets::Loader;
use crate::files::GameFiles;
use crate::options::Options;
use crate::pace::Pace;
use crate::playback::{Devices, Journal, Maps, Timeline};
use crate::reload::Reloads;
use crate::saves::Saves;
use crate::settings::Settings;
use crate::threads::Status;
use crate::tools::{Meters, Overlay, Vocabulary};
use crate::window::{Link, Timing};
use miniflow_core::save::{self, Stamp};
use miniflow_core::{Error, Game, Request, Tick, World};
use miniflow_vk::Renderer;
use script::Scripts;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// How much of a stall is caught up. More would feel like a jump, and might never be made good.
const CATCH_UP: Duration = Duration::from_millis(250);
/// The longest single wait, so that slow motion or a minimized window still answers keys.
const LONGEST_WAIT: Duration = Duration::from_millis(50);
/// While ticks come faster than this, not each of them writes a frame.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);

/// Passes the time until a moment: by sleeping, or by serving the window if that is on this thread.
/// As a type parameter it would have the logic compiled several times for each game.
pub(crate) type Wait<'a> = dyn FnMut(Instant) + 'a;

pub(crate) struct Logic<G: Game> {
    pub world: World<G>,
    pub link: Option<Link>,
    options: Options,
    files: Arc<GameFiles>,
    settings: Settings,
    loader: Loader,
    saves: Saves,
    status: Arc<Status>,
    scripts: Scripts,
    /// Whether the script of `--exec` is running, whose errors end the run.
    is_strict: bool,
    /// Levels that the loader has been asked for and has not delivered.
    loads: usize,
    /// Only here to keep its memory.
    requests: Vec<Request>,
    pace: Pace,
    meters: Meters,
    /// With a window under `--debug`.
    reloads: Option<Reloads>,
    last_frame: Instant,
    /// Whether the render thread has the picture of the world as it stands.
    is_still_shown: bool,
    /// For screenshots with no window.
    offscreen: Option<Renderer>,
    journal: Journal,
    /// Only in a run that may go back in time.
    timeline: Option<Timeline<G>>,
    maps: Maps,
    devices: Devices,
    /// The saves that the world has asked to have written, and has not heard of yet.
    writes: VecDeque<save::Request>,
    /// When the key that rewinds went down, and at which tick.
    rewinding: Option<(Instant, u64)>,
    /// Whether the ending of a replay has been looked at.
    has_judged: bool,
    overlay: Overlay,
    monkey: Option<monkey::Session<G>>,
}

impl<G: Game> Logic<G> {
    /// Starts to load the first level, which goes on while the window opens.
    pub fn new(
        world: World<G>,
        journal: Journal,
        options: Options,
        files: Arc<GameFiles>,
        settings: Settings,
        loader: Loader,
        status: Arc<Status>,
    ) -> Result<Self, Error> {
        let mut scripts = Scripts::default();
        if let Some(path) = &options.exec {
            scripts.call(path)?;
        }
        let is_watched = options.debug || (options.replay.is_some() && !options.headless);
        let may_rewind = is_watched || options.console || options.exec.is_some();
        let mut logic = Self {
            world,
            journal,
            timeline: may_rewind.then(|| Timeline::new(is_watched)),
            maps: Maps::new(&files),
            devices: Devices::default(),
            writes: VecDeque::new(),
            rewinding: None,
            has_judged: false,
            overlay: Overlay::new(&options),
            monkey: None,
            link: None,
            is_strict: options.exec.is_some(),
            saves: Saves::start(Stamp::of::<G>(), &options, &status)?,
            options,
            files,
            settings,
            loader,
            status,
            scripts,
            loads: 0,
            requests: Vec::new(),
            pace: Pace::new(CATCH_UP),
            meters: Meters::default(),
            reloads: None,
            last_frame: Instant::now(),
            is_still_shown: false,
            offscreen: None,
        };
        logic.meters.is_shown = logic.options.debug;
        if logic.options.debug && !logic.options.headless && !logic.options.is_rehearsal() {
            let jobs = logic.loader.jobs.clone();
            logic.reloads = Some(Reloads::start(
                logic.world.content(),
                |files, base| miniflow_core::Content::read::<G>(files, base),
                &logic.files,
                jobs,
                &logic.status,
            )?);
        }
        logic.begin_replay()?;
        logic.take_requests(true);
        Ok(logic)
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Completes the first level. Any failure in it ends the run.
    pub fn begin(&mut self, wait: &mut Wait) -> Result<(), Error> {
        self.settle(true, wait)?;
        if self.journal.at.is_none() {
            self.journal.log.put_hash(&self.world);
        }
        self.keep_moment();
        self.pace.restart(Instant::now());
        Ok(())
    }

    /// Runs the next tick when it is due, or returns `false` if the game is over.
    pub fn tick(&mut self, wait: &mut Wait) -> bool {
        let result =
            if self.options.monkey { self.tick_with_monkey(wait) } else { self.try_tick(wait) };
        result.map_err(|error| self.status.fail(error)).unwrap_or(false)
    }

    fn try_tick(&mut self, wait: &mut Wait) -> Result<bool, Error> {
        // Whoever owns the loop may have changed the world since the last tick.
        self.settle(false, wait)?;
        loop {
            self.run_scripts(wait)?;
            if self.is_replay_over()? || self.is_over() {
                return Ok(false);
            }
            if self.link.is_some() && !self.wait_for_tick(wait)? {
                continue;
            }
            self.let_monkey_act(wait)?;
            let period = self.period();
            let moment = self.link.is_some().then(|| self.pace.step(Instant::now(), period));
            self.meters.probe(&mut self.world);
            let start = self.meters.is_shown.then(Instant::now);
            match self.advance()? {
                Tick::Ran => {
                    start.inspect(|start| self.meters.ticks.record(*start, Instant::now()));
                    self.show_tick(moment, period);
                    self.settle(false, wait)?;
                    self.keep_moment();
                    self.let_monkey_look()?;
                    return Ok(true);
                }
                Tick::Paused if self.link.is_none() => {
                    let problem =
                        Error::new("the game is paused, so the ticks to wait for never pass");
                    return Err(self.scripts.blame(problem));
                }
                _ => {
                    self.settle(false, wait)?;
                    if !std::mem::replace(&mut self.is_still_shown, true) {
                        self.publish(Timing::Still(self.still_share()), None);
                    }
                }
            }
        }
    }

    fn is_over(&self) -> bool {
        self.status.is_ending()
            || match self.options.ticks {
                Some(ticks) => self.world.time().tick() >= ticks,
                None => {
                    self.options.headless && self.scripts.is_done() && !self.journal.is_replaying()
                }
            }
    }

    /// Waits a while, takes in what the devices said, and says whether a tick is due.
    fn wait_for_tick(&mut self, wait: &mut Wait) -> Result<bool, Error> {
        let now = Instant::now();
        let is_minimized =
            self.link.as_ref().is_some_and(|link| link.display.is_minimized.load(Relaxed));
        let stands_still = is_minimized
            && self.scripts.is_done()
            && self.options.ticks.is_none()
            && !self.options.monkey;
        if stands_still {
            self.pace.restart(now + 2 * LONGEST_WAIT);
        }
        // A tick that slow motion put far off comes closer when the time scale goes back.
        let due = self.pace.due().min(now + self.period().max(2 * LONGEST_WAIT));
        self.pace.restart(due);
        wait(due.min(now + LONGEST_WAIT));
        self.reload(wait)?;
        let tools = self
            .link
            .as_ref()
            .map(|link| &link.display.tools)
            .filter(|_| self.options.console || self.options.debug);
        let wants_words =
            tools.is_some_and(|it| std::mem::take(&mut it.console().wants_vocabulary));
        while let Some(command) = self.link.as_ref().and_then(|link| link.commands.try_recv().ok())
        {
            if self.admits(&command) {
                self.obey(&command, false, wait)?;
            }
        }
        self.serve_remote()?;
        if let Some(link) = self.link.as_ref().filter(|_| wants_words) {
            let vocabulary = Vocabulary::of(&mut self.world, &self.settings, &self.files);
            link.display.tools.console().vocabulary = vocabulary;
        }
        Ok(Instant::now() >= self.pace.due() && !self.status.is_ending())
    }

    /// The one way in which saved files enter the world.
    fn reload(&mut self, wait: &mut Wait) -> Result<(), Error> {
        let news = self.reloads.as_mut().and_then(|reloads| reloads.serve(&mut self.world));
        self.is_still_shown &= news.is_none();
        if news == Some(true) {
            self.end_recording_for_reload();
            self.settle(false, wait)?;
            self.keep_moment();
        }
        Ok(())
    }

    /// The real time that a tick takes.
    fn period(&self) -> Duration {
        let rate = f64::from(self.options.tick_rate::<G>()) * f64::from(self.world.timescale());
        Duration::from_secs_f64(1.0 / rate.clamp(1e-3, 1e6))
    }

    fn show_tick(&mut self, moment: Option<Instant>, period: Duration) {
        let Some(moment) = moment else { return };
        self.is_still_shown = false;
        if period >= SHORTEST_FRAME || self.last_frame.elapsed() >= SHORTEST_FRAME {
            self.publish(Timing::Moving(moment, period), None);
        }
    }
}
