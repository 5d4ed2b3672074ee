//! What a command line can ask for besides playing.

use miniflow_core::{Error, Game};
use miniflow_disk::files::{GameFiles, write_pack};
use miniflow_runner::{Checker, ContentFiles, GameInfo, Options, Task};
use std::io::Write;
use std::sync::Arc;

/// A game's part in them.
pub(crate) struct Tasks {
    checker: Result<Checker, Error>,
    tiled_project: fn(Option<&str>) -> Result<String, Error>,
}

impl Tasks {
    pub fn of<G: Game>() -> Self {
        Self { checker: GameInfo::checker::<G>(), tiled_project: GameInfo::tiled_project::<G> }
    }

    pub fn run(self, game: &GameInfo, options: &Options) -> Result<(), Error> {
        let files = || GameFiles::for_options(game, options);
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
