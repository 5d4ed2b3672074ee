//! Saves on the disk. A file is only ever replaced whole, by renaming one that has been synced,
//! so at any moment at which the power may fail each name holds a whole file or none.

#[cfg(test)]
mod tests;

use crate::files::{io_error, rename, sync};
use miniflow_core::Error;
use miniflow_core::save::{Answer, Request, SaveSlots, SaveStorage, Stamp};
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// Bytes: a thousand times a large game's save, and little enough to hold in memory.
const LARGEST: u64 = 1 << 27;
/// How long another copy of the game may keep the folder. A save takes milliseconds.
const PATIENCE: Duration = Duration::from_secs(10);
const LOCK: &str = ".saves.lock";

/// The folder of a game's saves.
pub struct SaveFolder {
    path: PathBuf,
    stamp: Stamp,
    patience: Duration,
    /// Writes and syncs a new file. Tests put a disk that fills up in its place.
    write_file: fn(&Path, &[u8]) -> io::Result<()>,
}

fn write_synced(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(bytes)?;
    sync(&file)
}

impl SaveFolder {
    /// The folder need not exist.
    pub fn new(path: PathBuf, stamp: Stamp) -> Self {
        Self { path, stamp, patience: PATIENCE, write_file: write_synced }
    }

    /// Waits until what is written is on the disk.
    pub fn answer(&mut self, request: &Request) -> Answer {
        let writes = matches!(request, Request::Write { .. } | Request::Keep { .. });
        let lock = writes.then(|| self.lock()).transpose();
        let (stamp, now) =
            (self.stamp, SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
        match (lock.map_err(|error| self.blame(error).to_string()), request) {
            (Ok(_lock), _) => SaveSlots::new(self, stamp).answer(request, now),
            (Err(why), Request::Write { slot, .. }) => Answer::NotWritten(slot.clone(), why),
            (Err(why), _) => Answer::NotKept(why),
        }
    }

    fn blame(&self, error: io::Error) -> Error {
        io_error(error).in_file(self.path.display())
    }

    /// Makes the renames so far durable. Windows cannot open a folder, and needs no such call.
    fn sync_names(&self) {
        _ = File::open(&self.path).and_then(|folder| folder.sync_all());
    }

    /// Keeps other copies of the game out until the file is dropped, or this process dies.
    fn lock(&self) -> io::Result<File> {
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

impl SaveStorage for SaveFolder {
    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        let path = self.path.join(name);
        let read = || {
            let about = fs::metadata(&path)?;
            if !about.is_file() || about.len() > LARGEST {
                return Err(io::Error::other("this is not a file of at most 128 MiB"));
            }
            let mut bytes = Vec::new();
            File::open(&path)?.take(LARGEST).read_to_end(&mut bytes)?;
            Ok(Some(bytes))
        };
        read().or_else(|error| match error.kind() {
            io::ErrorKind::NotFound => Ok(None),
            _ => Err(io_error(error).in_file(path.display())),
        })
    }

    /// All are written before the first is renamed, so a full disk changes nothing.
    fn write(&mut self, files: &[(String, &[u8])]) -> Result<(), Error> {
        // The lock makes these names safe, and with fixed ones a crash leaves no growing litter.
        let copies = || (0..files.len()).map(|index| self.path.join(format!(".new-{index}.tmp")));
        let replace = || {
            for (copy, (_, bytes)) in copies().zip(files) {
                (self.write_file)(&copy, bytes)?;
            }
            for (copy, (name, _)) in copies().zip(files) {
                rename(&copy, &self.path.join(name))?;
                self.sync_names();
            }
            Ok(())
        };
        replace().map_err(|error| {
            copies().for_each(|copy| _ = fs::remove_file(copy));
            self.blame(error)
        })
    }

    fn modified(&self, name: &str) -> u64 {
        let time = fs::metadata(self.path.join(name)).and_then(|about| about.modified()).ok();
        time.and_then(|it| it.duration_since(SystemTime::UNIX_EPOCH).ok())
            .map_or(0, |it| it.as_secs())
    }
}
