//! Saves on the disk. A file is only ever replaced whole, by renaming one that has been synced,
//! so at any moment at which the power may fail each name holds a whole file or none.

use crate::files::{io_error, rename, sync};
use miniflow_core::Error;
use miniflow_core::save::{
    Answer, MemorySlots, Problem, Request, Slot, Stamp, file_name, slot_name,
};
use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// Bytes: a thousand times a large game's save, and little enough to hold in memory.
const LARGEST: u64 = 1 << 27;
/// How long another copy of the game may keep the folder. A save takes milliseconds.
const PATIENCE: Duration = Duration::from_secs(10);
const LOCK: &str = ".saves.lock";

pub(super) struct SaveFolder {
    path: PathBuf,
    stamp: Stamp,
    pub patience: Duration,
    /// Writes and syncs a new file. Tests put a disk that fills up in its place.
    pub write_file: fn(&Path, &[u8]) -> io::Result<()>,
}

pub(super) fn write_synced(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    sync(&file)
}

impl SaveFolder {
    pub fn new(path: PathBuf, stamp: Stamp) -> Self {
        Self { path, stamp, patience: PATIENCE, write_file: write_synced }
    }

    pub fn answer(&self, request: &Request) -> Answer {
        match request {
            Request::Read { slot, previous } => {
                self.stamp.read(slot, *previous, |it| self.read(slot, it))
            }
            Request::Write { slot, text } => match self.write(slot, text) {
                Ok(()) => Answer::Written(slot.clone()),
                Err(error) => Answer::NotWritten(slot.clone(), error.to_string()),
            },
            _ => Answer::Listed(self.list()),
        }
    }

    /// Every save that can be read.
    pub fn copy(&self) -> MemorySlots {
        let mut copy = MemorySlots::default();
        for slot in self.list() {
            for previous in [false, true] {
                let file = self.read(&slot.name, previous).ok();
                copy.files.extend(file.map(|(bytes, _)| (file_name(&slot.name, previous), bytes)));
            }
        }
        copy
    }

    fn file(&self, slot: &str, previous: bool) -> Result<PathBuf, Error> {
        Ok(self.path.join(file_name(&slot_name(slot)?, previous)))
    }

    fn read(&self, slot: &str, previous: bool) -> Result<(Vec<u8>, u64), (Problem, Error)> {
        let path = self.file(slot, previous).map_err(|error| (Problem::Missing, error))?;
        let read = || {
            let about = fs::metadata(&path)?;
            if !about.is_file() || about.len() > LARGEST {
                return Err(io::Error::other("this is not a file of at most 128 MiB"));
            }
            let mut bytes = Vec::new();
            File::open(&path)?.take(LARGEST).read_to_end(&mut bytes)?;
            let age =
                about.modified().ok().and_then(|it| it.duration_since(SystemTime::UNIX_EPOCH).ok());
            Ok((bytes, age.map_or(0, |age| age.as_secs())))
        };
        read().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => (Problem::Missing, Error::new("there is no such save")),
            _ => (Problem::Unreadable, io_error(error).in_file(path.display())),
        })
    }

    fn list(&self) -> Vec<Slot> {
        let slot = |entry: fs::DirEntry| {
            let file = entry.file_name().into_string().ok()?;
            let name = file.strip_prefix("slot-")?.strip_suffix(".json")?;
            let name = name.strip_suffix(".previous").unwrap_or(name);
            slot_name(name).is_ok_and(|plain| plain == *name).then(|| name.to_owned())
        };
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let names: BTreeSet<_> = miniflow_core::sort::inserted(entries.filter_map(slot));
        names.iter().map(|name| self.stamp.describe(name, |it| self.read(name, it))).collect()
    }

    fn write(&self, slot: &str, text: &str) -> Result<(), Error> {
        let last = self.file(slot, false)?;
        // What could not be read back must not take the place of a save that can.
        self.stamp.check(text.as_bytes()).map_err(|(_, why)| why)?;
        let blame = |error| io_error(error).in_file(self.path.display());
        let _lock = self.lock().map_err(blame)?;
        let old = match self.read(slot, false) {
            Ok((old, at)) if self.stamp.check(&old).is_ok() => {
                Some((self.file(slot, true)?, old, at))
            }
            Ok((old, at)) => Some((self.place_to_keep(&last), old, at)),
            Err((Problem::Missing, _)) => None,
            Err((_, error)) => return Err(error),
        };
        // The lock makes these names safe, and with fixed ones a crash leaves no growing litter.
        let (new_copy, old_copy) = (self.path.join(".new.tmp"), self.path.join(".old.tmp"));
        let replace = || {
            (self.write_file)(&new_copy, text.as_bytes())?;
            if let Some((place, old, written_at)) = &old {
                (self.write_file)(&old_copy, old)?;
                let time = SystemTime::UNIX_EPOCH + Duration::from_secs(*written_at);
                _ = File::options()
                    .write(true)
                    .open(&old_copy)
                    .and_then(|it| it.set_modified(time));
                rename(&old_copy, place)?;
                self.sync_names();
            }
            rename(&new_copy, &last).map(|()| self.sync_names())
        };
        replace().map_err(blame).inspect_err(|_| {
            _ = fs::remove_file(&new_copy);
            _ = fs::remove_file(&old_copy);
        })
    }

    /// Makes the renames so far durable. Windows cannot open a folder, and needs no such call.
    fn sync_names(&self) {
        _ = File::open(&self.path).and_then(|folder| folder.sync_all());
    }

    /// A name that no file has, for a save that this game cannot read.
    fn place_to_keep(&self, save: &Path) -> PathBuf {
        let mut places = (1_u64..).map(|number| save.with_extension(format!("kept-{number}.json")));
        places.find(|place| place.symlink_metadata().is_err()).unwrap_or_default()
    }

    /// Keeps other copies of the game out until the file is dropped, or this process dies.
    pub(super) fn lock(&self) -> io::Result<File> {
        fs::create_dir_all(&self.path)?;
        let file =
            File::options().create(true).append(true).read(true).open(self.path.join(LOCK))?;
        let deadline = Instant::now() + self.patience;
        loop {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) if Instant::now() < deadline => {
                    std::thread::sleep(Duration::from_millis(1));
                }
                Err(TryLockError::WouldBlock) => {
                    return Err(io::Error::other("another copy of the game is saving here"));
                }
                // Some network drives have no locks, which each system says with another error.
                // Saving there beats not saving.
                Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
            }
        }
    }
}
