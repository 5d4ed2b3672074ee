//! The runner, and the order in which it does things.

mod commands;
mod compare;
mod dev;
mod devices;
mod looping;
mod monkey;
mod output;
mod playback;
mod remote;
mod requests;
mod sandbox;
mod shrink;
mod step;
mod verify;
mod why;

use crate::content::Maps;
use crate::game::AnyWorld;
use crate::input::{HeldInput, Mapper};
use crate::loads::{Levels, Saves};
use crate::pace::Pace;
use crate::playback::{Journal, Timeline};
use crate::scripts::Scripts;
use crate::tools::Tools;
use crate::{
    ContentFiles, Event, GameInfo, HAS_TOOLS, Options, Request, Rereader, Settings, Start, Task,
};
use miniflow_core::{Error, Game, Setup, World};
use output::Frames;
use requests::{GameCommands, Origin, Serving};
use std::any::Any;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use step::Phase;

/// How much of a stall is caught up. More would feel like a jump, and might never be made good.
const CATCH_UP: Duration = Duration::from_millis(250);

/// A running game. A host calls [`step`](Self::step), serves each
/// [request](Self::next_request), and [draws](Self::draw) when a frame is due.
pub struct Runner {
    run: Arc<Run>,
    world: Box<dyn AnyWorld>,
    phase: Phase,
    /// As the host last told it.
    now: Duration,
    pace: Pace,
    /// It holds the settings, and the commands that wait for their turn.
    input: Mapper,
    held: HeldInput,
    text_input: devices::TextInput,
    scripts: Scripts,
    serving: Serving,
    levels: Levels,
    saves: Saves,
    outbox: VecDeque<Request>,
    journal: Journal,
    /// Only in a run that may go back in time.
    timeline: Option<Timeline>,
    frames: Frames,
    tools: Tools,
    monkey: Option<Box<monkey::Session>>,
    twin: verify::Twin,
    stretch: Option<looping::Loop>,
    dev: Option<Box<dev::Dev>>,
}

/// What a run shares with its copies.
struct Run {
    game: GameInfo,
    options: Options,
    files: ContentFiles,
    maps: Mutex<Maps>,
    stopwatch: fn() -> Duration,
}

impl Runner {
    /// Starts a game. Its first requests are there at once, so that the first level can load while
    /// a window opens.
    pub fn new<G: Game>(game: G, start: Start) -> Result<Self, Error> {
        Self::start(start, &|setup| Box::new(World::new(game.clone(), setup)))
    }

    fn start(start: Start, make: &dyn Fn(Setup) -> Box<dyn AnyWorld>) -> Result<Self, Error> {
        let setup = start.setup()?;
        let Start { settings, script, memory_slots, instruments, game, options, files, .. } = start;
        let state = start.replay.as_ref().and_then(|(header, _)| header.state.clone());
        let mut journal = match start.replay {
            Some((header, log)) => Journal::replaying(header, log, &files),
            None => Journal::new((game.header)(&setup), &files),
        };
        if options.record.is_some() {
            journal.start_recording();
        }
        let is_watched = options.debug || (options.replay.is_some() && !options.headless);
        let may_rewind = is_watched || options.console || script.is_some();
        let (tools, maps) = (Tools::new(&options, instruments), Mutex::new(Maps::new(&files)));
        let run = Arc::new(Run { game, options, files, maps, stopwatch: instruments.stopwatch });
        let saves = Saves::new(game.stamp, memory_slots);
        let twin = run.options.verify.then(|| make(setup.clone()));
        let mut runner = Self::assemble(run, make(setup), journal, settings, saves);
        runner.scripts = script.map(Scripts::strict).transpose()?.unwrap_or_default();
        let is_dense = is_watched || runner.run.options.console || runner.scripts.will_run("why");
        runner.timeline = may_rewind.then(|| Timeline::new(is_dense));
        runner.dev = runner.run.options.dev.is_some().then(Box::default);
        (runner.tools, runner.twin) = (tools, twin);
        runner.verify("Game::start", |_, _, _| ());
        if HAS_TOOLS && let Some((_, state)) = state {
            runner.import_start(&state)?;
        }
        if runner.run.options.task == Task::Play {
            runner.begin_replay()?;
        }
        runner.serving.begin(Origin::Start);
        runner.take_requests();
        Ok(runner)
    }

    fn assemble(
        run: Arc<Run>,
        world: Box<dyn AnyWorld>,
        journal: Journal,
        settings: Settings,
        saves: Saves,
    ) -> Self {
        let mut input = Mapper::new(settings, &run.game.config);
        if world.content().strings.shows_keys() {
            input.prompt_from_the_start();
        }
        Self {
            serving: Serving::new(GameCommands::Run, !run.options.headless),
            input,
            run,
            world,
            phase: Phase::Starting,
            now: Duration::ZERO,
            pace: Pace::new(CATCH_UP),
            held: HeldInput::default(),
            text_input: Default::default(),
            scripts: Scripts::default(),
            levels: Levels::default(),
            saves,
            outbox: VecDeque::new(),
            journal,
            timeline: None,
            frames: Frames::default(),
            tools: Tools::default(),
            monkey: None,
            twin: None,
            stretch: None,
            dev: None,
        }
    }

    /// Takes an event. What it means enters the world before the next tick.
    pub fn event(&mut self, event: &Event) {
        if let Event::Hidden(is_hidden) = *event {
            self.frames.is_hidden = is_hidden;
        } else if let Event::Placed(place) = *event {
            self.dev.iter_mut().for_each(|dev| dev.window = Some(place));
        } else if matches!(event, Event::Keymap(_) | Event::PadPlugged(..))
            || !(HAS_TOOLS && self.tools.handle(event, &mut self.input))
        {
            self.input.handle(event);
        }
    }

    /// The oldest request that the host has not taken.
    pub fn next_request(&mut self) -> Option<Request> {
        let request = self.outbox.pop_front();
        if HAS_TOOLS && let (Some(dev), Some(Request::Sound(sound))) = (&mut self.dev, &request) {
            dev.note_sound(sound);
        }
        request
    }

    /// Ends the game before its next tick, as the `quit` command does.
    pub fn quit(&mut self) {
        self.serving.is_ending = true;
    }

    /// The world, between two ticks.
    ///
    /// # Panics
    /// If `G` is not the game that it was started with.
    pub fn world<G: Game>(&mut self) -> &mut World<G> {
        (&mut *self.world as &mut dyn Any).downcast_mut().expect("the world is of this game")
    }

    /// Those that it was started with, but with a replay's tick rate.
    pub fn options(&self) -> &Options {
        &self.run.options
    }

    /// As they are now.
    pub fn settings(&self) -> &Settings {
        &self.input.settings
    }

    /// Ticks a second, at the usual speed.
    pub fn tick_rate(&self) -> u32 {
        self.world.time().rate()
    }

    /// What to read changed files with, if this run shows them.
    pub fn rereader(&self) -> Option<Rereader> {
        let Run { game, files, .. } = &*self.run;
        (HAS_TOOLS && self.tools.reloads.is_some())
            .then(|| Rereader::new(*game, files.clone(), Arc::clone(self.world.content())))
    }

    fn tick_count(&self) -> u64 {
        self.world.time().tick()
    }
}

impl Run {
    fn map(&self, path: &str) -> Result<Arc<miniflow_core::level::Level>, Error> {
        self.maps().get(path)
    }

    /// A game's panic leaves them usable.
    fn maps(&self) -> std::sync::MutexGuard<'_, Maps> {
        self.maps.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}
