//! Puts a game together from its command line, and takes it apart again.

use crate::clock::{now, sleep_until};
use crate::failure::{FailureReport, report};
use crate::host::{Host, NewRunner};
use crate::tasks::Tasks;
use crate::threads::{self, Status};
use crate::window::Window;
use miniflow_core::command::Command;
use miniflow_core::{Error, Game, World};
use miniflow_runner::{GameInfo, Options, Runner, Task};
use std::ffi::OsString;
use std::io::Write;
use std::marker::PhantomData;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

const BAD_USAGE: u8 = 2;
/// What Rust gives for a panic on the main thread.
const PANICKED: u8 = 101;

/// How often the input loop looks whether the logic has ended.
const LOOK_EVERY: Duration = Duration::from_millis(25);
/// How long a closed window waits for the logic, which may be stuck in a loop of the game's.
const LONGEST_GOODBYE: Duration = Duration::from_secs(30);

/// Runs a game as its command line asks, with input, logic and drawing on a thread each.
/// Call it from the main thread, and return what it returns.
pub fn run<G: Game>(game: G) -> ExitCode {
    App::start(game).map_or_else(|status| status, |app| app.program.run())
}

/// A running game whose loop is its caller's. It has the same command line as [`run`], and so
/// may have a window or not. A browser owns its own loop, so there is no `App` on the web.
///
/// ```no_run
/// # use miniflow_platform::{App, Game};
/// # use std::process::ExitCode;
/// fn play(game: impl Game) -> ExitCode {
///     let mut app = match App::start(game) {
///         Ok(app) => app,
///         Err(status) => return status,
///     };
///     while app.tick() {
///         println!("{} entities", app.world().entity_count());
///     }
///     app.finish()
/// }
/// ```
pub struct App<G: Game> {
    program: Program,
    game: PhantomData<G>,
}

/// All of an [`App`] but the game's type, so that it is compiled once.
struct Program {
    host: Host,
    window: Option<Window>,
    status: Arc<Status>,
    /// Last, so that a box shows once the window is gone and a crash's replay is written.
    failure_report: Option<FailureReport>,
}

impl<G: Game> App<G> {
    /// Reads the command line and starts the game. Call it from the main thread.
    ///
    /// # Errors
    /// The status to exit with, when there is nothing to play: the command line asked for
    /// something else, such as `--help`, or an error has been logged.
    pub fn start(game: G) -> Result<Self, ExitCode> {
        Self::start_with(game, std::env::args_os().skip(1))
    }

    /// As [`start`](Self::start), with these arguments in place of the program's own.
    pub fn start_with(
        game: G,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Self, ExitCode> {
        let arguments = arguments.into_iter().map(Into::into).collect();
        let new_runner = Box::new(|start| Runner::new(game, start));
        let program = Program::start(GameInfo::of::<G>(), Tasks::of::<G>(), arguments, new_runner)?;
        Ok(Self { program, game: PhantomData })
    }

    /// Waits until a tick is due and runs it. Returns `false` once the game is over.
    ///
    /// Devices are read and levels loaded meanwhile. Under the `pause` command it does not return.
    pub fn tick(&mut self) -> bool {
        self.program.tick()
    }

    /// Runs a command now, as the console does. A recording holds it, and a replay runs the
    /// recorded one in its place.
    pub fn command(&mut self, command: &Command) -> Result<(), Error> {
        self.program.host.command(command)
    }

    /// The world, between two ticks. A recording holds what is [pushed](World::push), but no other
    /// change: a replay must make those again, or its hashes differ.
    pub fn world(&mut self) -> &mut World<G> {
        self.program.host.runner.world()
    }

    /// Writes `--state` and `--screenshot`, closes the window, and gives the status to exit with.
    pub fn finish(self) -> ExitCode {
        self.program.finish()
    }
}

impl Program {
    fn start(
        game: GameInfo,
        tasks: Tasks,
        arguments: Vec<OsString>,
        new_runner: NewRunner,
    ) -> Result<Self, ExitCode> {
        crate::terminal::attach();
        let options = read_options(arguments, game.package)?;
        if options.task != Task::Play {
            return Err(tasks
                .run(&game, &options, new_runner)
                .map_or_else(|e| failure(&e), |()| ExitCode::SUCCESS));
        }
        let status = Arc::new(Status::default());
        let failure_report = FailureReport::new(game, &options, &status);
        match Host::open(game, options, new_runner, &status) {
            Ok((host, window)) => Ok(Self { host, window, status, failure_report }),
            Err(error) => {
                status.fail(error.clone());
                Err(failure(&error))
            }
        }
    }

    fn tick(&mut self) -> bool {
        self.host.tick(&mut |time| match &mut self.window {
            Some(window) => window.serve_until(time),
            None => sleep_until(time),
        })
    }

    fn finish(mut self) -> ExitCode {
        self.host.finish();
        let (status, _shown_last) = (Arc::clone(&self.status), self.failure_report.take());
        drop(self);
        exit_code(&status)
    }

    fn run(mut self) -> ExitCode {
        let Some(mut window) = self.window.take() else {
            while self.tick() {}
            return self.finish();
        };
        let Self { mut host, status, failure_report: _shown_last, .. } = self;
        let thread = threads::spawn("logic", &status, move || {
            while host.tick(&mut sleep_until) {}
            host.finish();
        });
        match thread {
            Ok(thread) => {
                let mut last_alive = now();
                while !thread.is_finished() && now() - last_alive < LONGEST_GOODBYE {
                    window.serve_until(now() + LOOK_EVERY);
                    if !status.is_ending() {
                        last_alive = now();
                    }
                }
                if !thread.is_finished() {
                    status.fail(Error::new(
                        "the game's logic does not answer, and is ended by force",
                    ));
                }
            }
            Err(error) => status.fail(error),
        }
        drop(window);
        exit_code(&status)
    }
}

/// Also sets up the log as they ask.
fn read_options(arguments: Vec<OsString>, package: &str) -> Result<Options, ExitCode> {
    let options = Options::parse(arguments).map_err(|error| {
        _ = writeln!(std::io::stderr(), "error: {error}\nSee {package} --help.");
        ExitCode::from(BAD_USAGE)
    })?;
    crate::logger::install(options.log.unwrap_or(log::LevelFilter::Warn));
    if options.console || options.debug {
        miniflow_runner::begin_transcript();
    }
    Ok(options)
}

fn failure(error: &Error) -> ExitCode {
    report(error.to_string());
    ExitCode::FAILURE
}

fn exit_code(status: &Status) -> ExitCode {
    match status.error() {
        _ if status.has_panicked() => ExitCode::from(PANICKED),
        Some(error) => failure(error),
        None => ExitCode::SUCCESS,
    }
}
