//! The `dev` command: builds a game whenever a source is saved, and has each build take over from
//! the last. [`DevMessage`] has the order of that.

mod game;
mod sources;

use crate::cargo::Project;
use game::Game;
use miniflow_core::Error;
use miniflow_runner::DevMessage;
use sources::Sources;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

const POLL_EVERY: Duration = Duration::from_millis(50);
/// A game that takes longer to hand over is taken to be stuck in a loop of its own.
const LONGEST_HANDOVER: Duration = Duration::from_secs(10);
/// A window that is hidden may never draw.
const LONGEST_OPENING: Duration = Duration::from_secs(10);

struct Session<'a> {
    project: Project,
    flags: &'a [OsString],
    /// Holds the state that is handed over, and a copy of each program that runs, so that Cargo is
    /// free to replace its own.
    folder: PathBuf,
    builds: u32,
    game: Option<Game>,
}

/// Runs the game in the current folder with these flags, until its window is closed.
pub fn dev(flags: &[OsString]) -> Result<(), Error> {
    let project = Project::open(Path::new("."))?;
    let (folder, lock) = (project.work_path("dev"), project.work_path("dev.lock"));
    crate::write(&lock, b"")?;
    let lock = File::open(&lock).map_err(|why| Error::new(why).in_file(lock.display()))?;
    lock.try_lock().map_err(|_| Error::new("miniflow dev is running for this game already"))?;
    _ = fs::remove_dir_all(&folder);
    let mut session = Session { project, flags, folder, builds: 0, game: None };
    loop {
        let sources = Sources::in_folder(&session.project.folder);
        session.send(&DevMessage::Building);
        let built = session.build();
        if session.is_over() {
            return Ok(());
        }
        if let Err(why) = built.and_then(|program| session.switch_to(&program)) {
            log::warn!("{}; save a Rust file to try again", why.summary);
            session.send(&DevMessage::Failed(why.details));
        }
        while !sources.have_changed(&session.project.folder) {
            std::thread::sleep(POLL_EVERY);
            if session.is_over() {
                return Ok(());
            }
        }
    }
}

/// Why there is no new game.
struct Failure {
    /// For the terminal, which has had the details.
    summary: String,
    /// For the game that plays on.
    details: String,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { summary: error.to_string(), details: error.to_string() }
    }
}

impl Session<'_> {
    fn send(&mut self, message: &DevMessage) {
        self.game.iter_mut().for_each(|game| game.send(message));
    }

    /// Whether the player has closed the game. One that has failed is started again by the next
    /// build, from the last state that was handed over.
    fn is_over(&mut self) -> bool {
        let Some(status) = self.game.as_mut().and_then(Game::status) else { return false };
        self.game = None;
        if !status.success() {
            log::warn!("the game has ended with {status}; save a Rust file to start it again");
        }
        status.success()
    }

    /// Passes Cargo's messages on to the terminal, and gives the program.
    fn build(&self) -> Result<PathBuf, Failure> {
        let mut cargo = self.project.compile("build");
        let color =
            if std::io::stderr().is_terminal() { "--color=always" } else { "--color=never" };
        cargo.args(["--features=miniflow-platform/tools", color]).stdin(Stdio::null());
        let (messages, writer) = std::io::pipe().map_err(Error::new)?;
        cargo.stderr(writer);
        std::thread::scope(|scope| {
            let errors = scope.spawn(|| {
                let lines = BufReader::new(messages).lines().map_while(Result::ok);
                let lines = lines.inspect(|line| eprintln!("{line}")).map(|it| without_colors(&it));
                lines.skip_while(|line| !line.starts_with("error")).collect::<Vec<_>>().join("\n")
            });
            let output = cargo.output();
            // It holds the pipe open.
            drop(cargo);
            let (output, details) =
                (output.map_err(Error::new)?, errors.join().unwrap_or_default());
            match output.status.success() {
                true => Ok(crate::cargo::executable_in(&String::from_utf8_lossy(&output.stdout))?),
                false => Err(Failure { summary: "the build has failed".into(), details }),
            }
        })
    }

    fn switch_to(&mut self, program: &Path) -> Result<(), Failure> {
        self.builds += 1;
        let folder = self.folder.join(self.builds.to_string());
        let copy = folder.join(program.file_name().unwrap_or_default());
        let copied = fs::create_dir_all(&folder).and_then(|()| fs::copy(program, &copy));
        copied.map_err(|why| Error::new(why).in_file(copy.display()))?;
        let mut new = Game::start(copy, &self.folder.join("state"), self.flags)?;
        let failed = || Error::new("the new build does not start; the terminal says why");
        new.wait_for(&DevMessage::Ready, Duration::MAX).then_some(()).ok_or_else(failed)?;
        self.send(&DevMessage::HandOver);
        if self
            .game
            .take_if(|old| !old.wait_for(&DevMessage::HandedOver, LONGEST_HANDOVER))
            .is_some()
        {
            log::warn!("the game does not answer, so the new build begins where that one did");
        }
        new.send(&DevMessage::Start);
        if !new.wait_for(&DevMessage::Drawn, LONGEST_OPENING) && new.has_ended {
            return Err(failed().into());
        }
        self.game = Some(new);
        log::info!("build {} is on screen", self.builds);
        Ok(())
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.game = None;
        _ = fs::remove_dir_all(&self.folder);
    }
}

/// Without a terminal's sequences, each of which is an escape and all up to the next `m`.
fn without_colors(line: &str) -> String {
    let mut parts = line.split('\u{1b}');
    let first = parts.next();
    first.into_iter().chain(parts.map(|it| it.split_once('m').map_or("", |it| it.1))).collect()
}
