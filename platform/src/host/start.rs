//! Gathers what a run needs, and starts its threads.

use super::Host;
use super::requests::read_script;
use crate::assets::{Job, Loader, Residency};
use crate::saves::Saves;
use crate::threads::{self, Status};
use crate::watcher::Watcher;
use crate::window::{Link, LoadingDrivers, Window};
use crate::{clock, tracy};
use miniflow_core::Error;
use miniflow_disk::files::{GameFiles, read_bytes};
use miniflow_disk::outputs::{self, Output};
use miniflow_disk::settings::SettingsFile;
use miniflow_disk::user_folders;
use miniflow_runner::{AssetMode, ContentFiles, GameInfo, Instruments, Options, Runner, Start};
use std::sync::{Arc, mpsc};

pub(crate) type NewRunner = Box<dyn FnOnce(Start) -> Result<Runner, Error>>;

impl Host {
    /// Starts a game and completes its first level. Any failure in that ends the run.
    pub fn open(
        game: GameInfo,
        options: Options,
        new_runner: NewRunner,
        status: &Arc<Status>,
    ) -> Result<(Self, Option<Window>), Error> {
        let drivers =
            (!options.headless).then(|| LoadingDrivers::start(crate::render::options(&options)));
        let files = Arc::new(GameFiles::for_options(&game, &options)?);
        check_outputs(&options, &files)?;
        let mut start = gather(game, &options, &files)?;
        let settings_file = read_settings(&game, &options, &mut start);
        let (outbox, answers) = mpsc::channel();
        let preloads = !options.headless && options.assets == AssetMode::Level;
        let (loader, decoded) = Loader::start(&files, settings_file, preloads, &outbox, status)?;
        let saves = Saves::start(game.stamp, &options, &mut start, &outbox, status)?;
        let mut runner = new_runner(start)?;
        super::dev::connect(&mut runner, outbox.clone(), status)?;
        let mut watcher = None;
        if let Some(reader) = runner.rereader() {
            let ((sender, levels), jobs) = (mpsc::channel(), loader.jobs.clone());
            let thread = Watcher::new(reader, Arc::clone(&files));
            threads::spawn("watcher", status, move || thread.run(&levels, &jobs, &outbox))?;
            watcher = Some(sender);
        }
        let (link, far_end) = drivers.is_some().then(Link::new).unzip();
        let (recording, offscreen, status) = (Default::default(), None, Arc::clone(status));
        let mut host = Self {
            runner,
            game,
            link,
            files,
            loader,
            saves,
            watcher,
            answers,
            recording,
            offscreen,
            status,
        };
        host.write_recording()?;
        // The first level loads while the window opens.
        host.serve_and_warn();
        let mut window = None;
        if let Some((drivers, far_end)) = drivers.zip(far_end) {
            let residency = Residency::new(options.assets, host.loader.jobs.clone(), decoded);
            let Self { runner, files, status, .. } = &host;
            window = Some(Window::open(game, runner, drivers, far_end, files, residency, status)?);
            host.link.iter_mut().for_each(|link| link.is_open = true);
            _ = host.loader.jobs.send(Job::Settings(Vec::new()));
        }
        host.advance(&mut |time| window.iter_mut().for_each(|window| window.serve_until(time)))?;
        Ok((host, window))
    }
}

/// Fails now, and not after a long run.
fn check_outputs(options: &Options, files: &GameFiles) -> Result<(), Error> {
    let mut state = options.state.iter().filter(|_| !options.state_goes_to_stdout());
    state.try_for_each(|path| outputs::check(path, Output::State))?;
    options.record.iter().try_for_each(|path| outputs::check(path, Output::Replay))?;
    options.screenshot.iter().try_for_each(|path| files.check_picture_path(path))
}

pub(crate) fn gather(
    game: GameInfo,
    options: &Options,
    files: &Arc<GameFiles>,
) -> Result<Start, Error> {
    let mut start = Start::new(game, options.clone(), ContentFiles(Arc::clone(files) as _))?;
    start.seed = if options.headless { 0 } else { clock::since_1970().as_nanos() as u64 };
    start.level = options.level.as_ref().map(|map| files.locate_map(options, map));
    start.script = options.exec.clone().map(|path| read_script(path, None)).transpose()?;
    let profiler = cfg!(feature = "tracy").then_some((tracy::begin as _, tracy::end as _));
    start.instruments = Instruments { stopwatch: clock::now, profiler };
    start.workers = miniflow_pool::for_this_machine();
    if let Some(path) = &options.replay {
        let read = read_bytes(path).and_then(|file| start.set_replay(&file));
        read.map_err(|error| error.in_file(path.display()))?;
    }
    Ok(start)
}

/// Gives the file, if changes are to be stored in it.
fn read_settings(game: &GameInfo, options: &Options, start: &mut Start) -> Option<SettingsFile> {
    let usual = || user_folders::for_settings(game.package).filter(|_| !options.headless);
    let file = SettingsFile::in_folder(&options.save_dir.clone().or_else(usual)?, &start.settings);
    let problems;
    (start.settings, problems) = file.load();
    problems.iter().for_each(|problem| log::warn!("{problem}"));
    (!options.is_dry_run()).then_some(file)
}
