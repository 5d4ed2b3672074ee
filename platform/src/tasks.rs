//! What a command line can ask for besides playing.

use crate::host::{NewRunner, gather};
use miniflow_core::{Error, Game};
use miniflow_disk::files::{GameFiles, io_error, read_bytes, write_pack};
use miniflow_runner::{Checker, ContentFiles, GameInfo, Options, Task};
use std::process::{Command, Stdio};
use std::{fs::File, io::Write, ops::RangeInclusive, path::Path, sync::Arc};

/// A game's part in them.
pub(crate) struct Tasks {
    checker: Result<Checker, Error>,
    tiled_project: fn(Option<&str>) -> Result<String, Error>,
}

impl Tasks {
    pub fn of<G: Game>() -> Self {
        Self { checker: GameInfo::checker::<G>(), tiled_project: GameInfo::tiled_project::<G> }
    }

    pub fn run(
        self,
        game: &GameInfo,
        options: &Options,
        new_runner: NewRunner,
    ) -> Result<(), Error> {
        let files = || GameFiles::for_options(game, options);
        let runner = || new_runner(gather(*game, options, &Arc::new(files()?))?);
        let text = match &options.task {
            Task::Help => miniflow_runner::help(game.package, game.config.title),
            Task::Version => format!("{} {}", game.package, game.version),
            Task::Pack { folder, pack } => {
                format!("{}: {} files", pack.display(), write_pack(folder, pack)?)
            }
            Task::Check { paths } => {
                let files = Arc::new(files()?);
                let paths: Vec<_> = paths.iter().map(|it| files.locate_map(options, it)).collect();
                miniflow_runner::check(self.checker?, &ContentFiles(files), &paths)?
            }
            Task::TiledProject { file } => miniflow_disk::tiled_project::write(
                game.package,
                self.tiled_project,
                &files()?,
                file.as_deref(),
            )?,
            Task::Render { map, png } => {
                let (files, renderer) = (files()?, crate::render::options(options));
                let map = files.locate_map(options, map);
                let pixels = crate::render::render(&files, &map, options.area, renderer)?;
                files.check_picture_path(png)?;
                return crate::screenshot::write_png(png, &pixels);
            }
            Task::Compare { program } => {
                runner()?.compare(&mut |ticks| states_of(program, ticks, options))?;
                "the replay is the same in this build".into()
            }
            Task::States { ticks, file } => {
                let states = runner()?.states(ticks.clone())?;
                let written = File::create_new(file).and_then(|mut it| it.write_all(&states));
                return written.map_err(|error| io_error(error).in_file(file.display()));
            }
            #[cfg(feature = "new")]
            Task::Dev { flags } => return miniflow_project::dev(flags),
            #[cfg(feature = "new")]
            Task::New { folder } => miniflow_project::new_game(folder)?,
            #[cfg(feature = "new")]
            Task::Release { folder } => {
                miniflow_project::release(folder, options.release_target)?.display().to_string()
            }
            #[cfg(feature = "new")]
            Task::Serve { folder } => {
                return miniflow_project::serve(folder, options.port.unwrap_or(8000));
            }
            _ => return Err(Error::new("this program was built without that command")),
        };
        _ = writeln!(std::io::stdout(), "{text}");
        Ok(())
    }
}

/// Has another build play the replay, and gives its states at these ticks.
fn states_of(
    program: &Path,
    ticks: RangeInclusive<u64>,
    options: &Options,
) -> Result<Vec<u8>, Error> {
    let file = std::env::temp_dir().join(format!("miniflow-states-{}", std::process::id()));
    let mut other = Command::new(Path::new(".").join(program));
    other.arg("states").args(&options.replay).stdout(Stdio::null());
    other.args([ticks.start(), ticks.end()].map(u64::to_string)).arg(&file);
    options.data.iter().for_each(|data| _ = other.arg("--data").arg(data));
    let states = match other.status().map_err(io_error).map(|status| status.code()) {
        Ok(Some(0)) => read_bytes(&file).inspect(|_| _ = std::fs::remove_file(&file)),
        Ok(Some(2)) => Err(Error::new("this build is older than the compare command")),
        other => other.and(Err(Error::new("this build has failed, so nothing is compared"))),
    };
    states.map_err(|error| error.in_file(program.display()))
}
