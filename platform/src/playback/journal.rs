//! The log of a run, and the files that are made of it.

use crate::files::{GameFiles, io_error, write_atomically};
use crate::options::Options;
use crate::threads::Status;
use crate::user_folders;
use miniflow_core::content::Files;
use miniflow_core::data::Hasher;
use miniflow_core::replay::{Cursor, Ending, Header, Log};
use miniflow_core::{Error, Game, Setup};
use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// Bytes: hours of play with the keyboard, so that a steady tick does not allocate.
const ROOM: usize = 1 << 20;
/// Files that no tick depends on.
const NO_PART_OF_A_RUN: [&str; 4] = [".wav", ".ogg", ".tiled-session", ".tiled-project"];

/// Dropping it after a panic writes the run as a replay.
pub(crate) struct Journal {
    pub log: Log,
    /// Where the world is in the log while it is replayed or rewound. With `None` the log grows.
    pub at: Option<Cursor>,
    /// The file of `--replay`.
    pub source: Option<PathBuf>,
    /// Whether a panic should be written as a replay.
    pub reports_panic: bool,
    /// Its checksum is filled in only when it is needed, since that reads all content.
    header: Header,
    tape: Option<Tape>,
    crash_folder: PathBuf,
    files: Arc<GameFiles>,
    status: Arc<Status>,
}

/// The file of `--record`.
struct Tape {
    path: PathBuf,
    file: File,
    /// Bytes of the header, and of the log that follow it.
    header: usize,
    written: usize,
}

/// Reads a replay of this game.
pub(crate) fn read<G: Game>(path: &Path) -> Result<(Header, Log), Error> {
    let read = || match Log::read(&crate::files::read_bytes(path)?)? {
        (header, _) if header.game != G::PACKAGE => Err(Error::new(format_args!(
            "this is a replay of {:?}, not of {:?}",
            header.game,
            G::PACKAGE
        ))),
        replay => Ok(replay),
    };
    read().map_err(|error: Error| error.in_file(path.display()))
}

impl Journal {
    /// For a run from this setup, or for the replay that the setup was restored from.
    pub fn start<G: Game>(
        setup: &Setup,
        replay: Option<(Header, Log)>,
        options: &Options,
        files: &Arc<GameFiles>,
        status: &Arc<Status>,
    ) -> Result<Self, Error> {
        let usual = || user_folders::for_settings(G::PACKAGE).filter(|_| !options.headless);
        let crash_folder = options.save_dir.clone().filter(|_| !options.monkey).or_else(usual);
        let at = replay.is_some().then(Cursor::default);
        let (header, log) =
            replay.unwrap_or_else(|| (Header::new::<G>(setup), Log::with_capacity(ROOM)));
        let mut journal = Self {
            log,
            at,
            source: options.replay.clone(),
            reports_panic: at.is_none(),
            header,
            tape: None,
            crash_folder: crash_folder.unwrap_or_else(std::env::temp_dir),
            files: Arc::clone(files),
            status: Arc::clone(status),
        };
        if let Some(path) = options.record.clone() {
            let header = journal.header_now().to_bytes();
            let file = File::create(&path).and_then(|mut it| it.write_all(&header).map(|()| it));
            let file = file.map_err(|error| io_error(error).in_file(path.display()))?;
            journal.tape = Some(Tape { path, file, header: header.len(), written: 0 });
        }
        Ok(journal)
    }

    pub fn seed(&self) -> u64 {
        self.header.seed
    }

    /// Whether the world follows the file of `--replay`.
    pub fn is_replaying(&self) -> bool {
        self.source.is_some() && self.at.is_some()
    }

    fn header_now(&self) -> Header {
        let mut header = self.header.clone();
        header.content = checksum(&self.files, header.level.as_deref());
        header
    }

    /// Adds to the news that a replay went astray what has changed since it was recorded.
    pub fn explain<G: Game>(&self, astray: Error) -> Error {
        let Some(path) = &self.source else { return astray };
        let mut now = Header::new::<G>(&Setup::default());
        now.content = self.header_now().content;
        Error::new(format_args!("{astray}; {}", self.header.changes(&now))).in_file(path.display())
    }

    /// Appends what is new to the recording. The system then has it, even if the process is killed.
    pub fn flush(&mut self) -> Result<(), Error> {
        let Some(tape) = &mut self.tape else { return Ok(()) };
        let result = tape.follow(self.log.bytes());
        let result = result.map_err(|error| io_error(error).in_file(tape.path.display()));
        result.inspect_err(|_| self.tape = None)
    }

    /// Forgets all after the place that was rewound to, so that the log grows from there.
    pub fn play_on(&mut self) -> Result<(), Error> {
        self.at.take().into_iter().for_each(|cursor| self.log.truncate(cursor));
        self.flush()
    }

    /// Ends the log and its recording, and gives the path of that if there was one.
    pub fn close(&mut self, hash: Option<u64>, ending: Ending) -> Result<Option<PathBuf>, Error> {
        self.play_on()?;
        if self.log.ending().is_none() {
            self.log.close(hash, ending);
        }
        self.flush()?;
        Ok(self.tape.take().map(|tape| tape.path))
    }

    /// Writes a log that starts as this run did.
    pub fn write(&self, log: &Log, path: &Path) -> Result<(), Error> {
        let bytes = [&self.header_now().to_bytes(), log.bytes()].concat();
        write_atomically(path, |file| file.write_all(&bytes).map_err(io_error))
    }

    fn write_crash(&mut self) -> Result<PathBuf, Error> {
        if let Ok(Some(recording)) = self.close(None, Ending::Panic) {
            return Ok(recording);
        }
        if self.log.ending().is_none() {
            self.log.close(None, Ending::Panic);
        }
        let seconds = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs());
        let name = format!("{}-crash-{seconds}-{}.replay", self.header.game, std::process::id());
        let path = self.crash_folder.join(name);
        _ = std::fs::create_dir_all(&self.crash_folder);
        self.write(&self.log, &path).map(|()| path)
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        if self.reports_panic && (std::thread::panicking() || self.status.has_panicked()) {
            match self.write_crash() {
                Ok(path) => log::error!("to see this panic again: --replay {}", path.display()),
                Err(error) => log::error!("the run could not be written as a replay: {error}"),
            }
        }
    }
}

impl Tape {
    /// Makes the file hold these records, of which it has either a start or more.
    fn follow(&mut self, records: &[u8]) -> std::io::Result<()> {
        match records.get(self.written..) {
            Some(new) => self.file.write_all(new)?,
            None => {
                let length = (self.header + records.len()) as u64;
                self.file.set_len(length)?;
                self.file.seek(SeekFrom::Start(length))?;
            }
        }
        self.written = records.len();
        Ok(())
    }
}

/// Of the paths and bytes of the game's content, and of a map from elsewhere.
fn checksum(files: &GameFiles, level: Option<&str>) -> u64 {
    let paths = ["assets", "levels"].map(|folder| files.walk(folder).unwrap_or_default()).concat();
    let counts =
        |path: &&str| !NO_PART_OF_A_RUN.iter().any(|end| path.to_lowercase().ends_with(end));
    let mut hasher = Hasher::default();
    for path in paths.iter().map(String::as_str).chain(level).filter(counts) {
        hasher.write_bytes(path.as_bytes());
        hasher.write_bytes(&files.read(path).unwrap_or_default());
    }
    hasher.finish()
}
