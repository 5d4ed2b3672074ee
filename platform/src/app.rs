//! Puts a game together from its command line, and takes it apart again.

use crate::assets::{Job, Loader, Residency, read_sprites};
use crate::files::{GameFiles, write_pack};
use crate::hooks::Hooks;
use crate::logic::Logic;
use crate::options::{self, AssetMode, Options, Task};
use crate::pace::sleep_until;
use crate::playback::{self, Journal};
use crate::settings::{Settings, SettingsFile};
use crate::threads::{self, Status};
use crate::user_folders;
use crate::window::{LoadingDrivers, Window};
use miniflow_core::command::Command;
use miniflow_core::content::Files;
use miniflow_core::{Content, Error, Game, Setup, World};
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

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
    App::start(game).map_or_else(|status| status, App::run)
}

/// A running game whose loop is its caller's. It has the same command line as [`run`], and so
/// may have a window or not.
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
    logic: Logic<G>,
    window: Option<Window>,
    status: Arc<Status>,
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
        let options = read_options(arguments.into_iter().map(Into::into).collect(), G::PACKAGE)?;
        let print = |text: String| {
            _ = writeln!(std::io::stdout(), "{text}");
            Ok(())
        };
        let outcome = match &options.task {
            Task::Play => return Self::open(game, options).map_err(|error| failure(&error)),
            Task::Help => print(options::help(G::PACKAGE, G::CONFIG.title)),
            Task::Version => print(format!("{} {}", G::PACKAGE, G::VERSION)),
            Task::Pack { folder, pack } => write_pack(folder, pack)
                .and_then(|count| print(format!("{}: {count} files", pack.display()))),
            Task::Check { paths } => check::<G>(&options, paths).and_then(print),
            Task::TiledProject { file } => find_files::<G>(&options)
                .and_then(|files| crate::check::write_tiled_project::<G>(&files, file.as_deref()))
                .and_then(print),
            #[cfg(feature = "new")]
            Task::New { folder } => crate::new_game::write(folder).and_then(print),
            Task::Render { map, png } => {
                find_files::<G>(&options).and_then(|files| render(&options, &files, map, png))
            }
        };
        Err(outcome.map_or_else(|error| failure(&error), |()| ExitCode::SUCCESS))
    }

    /// Waits until a tick is due and runs it. Returns `false` once the game is over.
    ///
    /// Devices are read and levels loaded meanwhile. Under the `pause` command it does not return.
    pub fn tick(&mut self) -> bool {
        let mut wait = |moment| match &mut self.window {
            Some(window) => window.serve_until(moment),
            None => sleep_until(moment),
        };
        self.logic.tick(&mut wait)
    }

    /// Runs a command now, as the console does. A recording holds it, and a replay runs the
    /// recorded one in its place.
    pub fn command(&mut self, command: &Command) -> Result<(), Error> {
        self.logic.run_for_owner(command)
    }

    /// The world, between two ticks. A recording holds what is [pushed](World::push), but no other
    /// change: a replay must make those again, or its hashes differ.
    pub fn world(&mut self) -> &mut World<G> {
        &mut self.logic.world
    }

    /// Writes `--state` and `--screenshot`, closes the window, and gives the status to exit with.
    pub fn finish(mut self) -> ExitCode {
        self.logic.finish();
        let status = Arc::clone(&self.status);
        drop(self);
        exit_code(&status)
    }

    fn run(mut self) -> ExitCode {
        let Some(mut window) = self.window.take() else {
            while self.tick() {}
            return self.finish();
        };
        let Self { mut logic, status, .. } = self;
        let thread = threads::spawn("logic", &status, move || {
            while logic.tick(&mut sleep_until) {}
            logic.finish();
        });
        match thread {
            Ok(thread) => {
                let mut last_alive = Instant::now();
                while !thread.is_finished() && last_alive.elapsed() < LONGEST_GOODBYE {
                    window.serve_until(Instant::now() + LOOK_EVERY);
                    if !status.is_ending() {
                        last_alive = Instant::now();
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

    fn open(game: G, mut options: Options) -> Result<Self, Error> {
        let drivers = (!options.headless).then(|| LoadingDrivers::start(options.renderer()));
        let files = Arc::new(find_files::<G>(&options)?);
        let (settings, settings_file) = read_settings::<G>(&options)?;
        let settings_file = settings_file.filter(|_| !options.is_rehearsal());
        let status = Arc::new(Status::default());
        let preloads = !options.headless && options.assets == AssetMode::Level;
        let (loader, decoded) =
            Loader::start(Arc::clone(&files), settings_file, preloads, &status)?;
        let residency = Residency::new(options.assets, loader.jobs.clone(), decoded);
        let jobs = loader.jobs.clone();

        let mut setup = setup::<G>(&options, &files, &settings)?;
        let replay = options.replay.as_deref().map(playback::read::<G>).transpose()?;
        if let Some((header, _)) = &replay {
            header.restore(&mut setup);
            options.tick_rate = setup.tick_rate;
        }
        let journal = Journal::start::<G>(&setup, replay, &options, &files, &status)?;
        let world = World::new(game, setup);
        let mut logic = Logic::new(
            world,
            journal,
            options,
            Arc::clone(&files),
            settings.clone(),
            loader,
            Arc::clone(&status),
        )?;
        let mut window = None;
        if let Some(drivers) = drivers {
            let (opened, link) = Window::open(
                (&G::CONFIG, Hooks::of::<G>()),
                drivers,
                logic.options(),
                &settings,
                &files,
                residency,
                &status,
            )?;
            (window, logic.link) = (Some(opened), Some(link));
            _ = jobs.send(Job::Settings(Vec::new()));
        }
        logic
            .begin(&mut |moment| window.iter_mut().for_each(|window| window.serve_until(moment)))?;
        Ok(Self { logic, window, status })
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
        crate::tools::Console::begin_transcript();
    }
    Ok(options)
}

fn failure(error: &Error) -> ExitCode {
    log::error!("{error}");
    ExitCode::FAILURE
}

fn exit_code(status: &Status) -> ExitCode {
    match status.error() {
        _ if status.has_panicked() => ExitCode::from(PANICKED),
        Some(error) => failure(error),
        None => ExitCode::SUCCESS,
    }
}

fn find_files<G: Game>(options: &Options) -> Result<GameFiles, Error> {
    match &options.data {
        Some(path) => GameFiles::open(path),
        None => {
            let is_tool = matches!(options.task, Task::Check { .. } | Task::TiledProject { .. });
            GameFiles::find::<G>(cfg!(debug_assertions) || options.debug || is_tool)
        }
    }
}

/// A map in the content that `--data` names wins over one of that name in the working directory.
fn locate_map(options: &Options, files: &GameFiles, map: &Path) -> String {
    let short = miniflow_core::content::resolve_path("", &map.to_string_lossy());
    let is_in_data = options.data.is_some() && map.is_relative() && !short.starts_with("..");
    if is_in_data && files.read(&short).is_ok() { short } else { files.locate(map) }
}

#[inline(never)]
fn render(options: &Options, files: &GameFiles, map: &Path, png: &Path) -> Result<(), Error> {
    let map = locate_map(options, files, map);
    crate::render::render(files, &map, png, options.area, options.renderer())
}

fn check<G: Game>(options: &Options, paths: &[PathBuf]) -> Result<String, Error> {
    let files = find_files::<G>(options)?;
    let paths: Vec<_> = paths.iter().map(|path| locate_map(options, &files, path)).collect();
    crate::check::check::<G>(&files, &paths)
}

fn read_settings<G: Game>(options: &Options) -> Result<(Settings, Option<SettingsFile>), Error> {
    let defaults = Settings::for_game(G::CONFIG.bindings)
        .map_err(|error| error.in_file("Config::bindings"))?;
    let usual = || user_folders::for_settings(G::PACKAGE).filter(|_| !options.headless);
    let Some(folder) = options.save_dir.clone().or_else(usual) else { return Ok((defaults, None)) };
    let file = SettingsFile::in_folder(&folder, &defaults);
    let (settings, problems) = file.load();
    problems.iter().for_each(|problem| log::warn!("{problem}"));
    Ok((settings, Some(file)))
}

fn setup<G: Game>(
    options: &Options,
    files: &GameFiles,
    settings: &Settings,
) -> Result<Setup, Error> {
    let cheats = [
        ("level", options.level.is_some()),
        ("debug", options.debug),
        ("console", options.console),
    ];
    if let Some((flag, _)) = cheats.iter().find(|(_, is_given)| *is_given && !G::CONFIG.cheats) {
        return Err(Error::new(format_args!("--{flag}: cheats are off in this game")));
    }
    let clock = || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
    let mut content = Content::default();
    let (sprites, problems) = read_sprites(files, Default::default())?;
    problems.iter().for_each(|problem| log::warn!("{problem}"));
    content.sprites = Arc::new(sprites);
    content.fonts = Arc::new(crate::assets::read_fonts(files)?);
    let mut setup = Setup::default();
    setup.seed = options.seed.unwrap_or_else(|| if options.headless { 0 } else { clock() });
    setup.tick_rate = options.tick_rate;
    setup.content = Arc::new(read_content::<G>(files, content)?);
    setup.language = settings.of_the_game("language").map(|code| code.to_string());
    setup.text_speed = settings.of_the_game("text_speed").and_then(|it| Some(it.as_f64()? as f32));
    setup.level = options.level.as_ref().map(|map| locate_map(options, files, map));
    log::info!("the seed is {}", setup.seed);
    Ok(setup)
}

/// Logs every mistake in tables, dialogue and strings but the last, which is the error.
fn read_content<G: Game>(files: &GameFiles, base: Content) -> Result<Content, Error> {
    let (content, problems) = Content::read::<G>(files, base);
    problems.warnings().iter().for_each(|warning| log::warn!("{warning}"));
    let Some((last, others)) = problems.errors().split_last() else { return Ok(content) };
    others.iter().for_each(|error| log::error!("{error}"));
    Err(last.clone())
}
