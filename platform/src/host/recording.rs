//! The file of `--record`, and the replay of a crash.

use super::Host;
use crate::failure::report;
use miniflow_core::Error;
use miniflow_disk::files::{io_error, write_bytes};
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

#[derive(Default)]
pub(super) struct Recording {
    file: Option<File>,
    length: u64,
}

impl Recording {
    /// The system then has the bytes, even if the process is killed.
    fn write(&mut self, path: &Path, offset: u64, bytes: &[u8]) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(File::create(path)?),
        };
        if offset < self.length {
            file.set_len(offset)?;
            file.seek(SeekFrom::Start(offset))?;
        }
        self.length = offset + bytes.len() as u64;
        file.write_all(bytes)
    }
}

impl Host {
    pub(super) fn write_recording(&mut self) -> Result<(), Error> {
        self.runner.flush_recording(&mut |path, offset, bytes| {
            let written = self.recording.write(path, offset, bytes);
            written.map_err(|error| io_error(error).in_file(path.display()))
        })
    }

    /// A full disk ends a recording, but not a game that someone is playing.
    pub(super) fn flush_recording(&mut self) {
        match self.write_recording() {
            Err(error) if self.runner.options().headless => self.status.fail(error),
            Err(error) => log::warn!("{error}; the recording ends here"),
            Ok(()) => {}
        }
    }

    pub(super) fn write_crash_replay(&mut self) {
        let was_recording = self.runner.is_recording();
        let Some(replay) = self.runner.crash_replay() else { return };
        let is_recorded = was_recording && self.write_recording().is_ok();
        self.offer_crash_replay(&replay, is_recorded);
    }

    /// Says where it is, after writing it unless the file of `--record` has it.
    pub(super) fn offer_crash_replay(&self, replay: &[u8], is_recorded: bool) {
        let (options, game) = (self.runner.options(), self.game.package);
        let written = options.record.clone().filter(|_| is_recorded).map(Ok).unwrap_or_else(|| {
            let usual =
                || miniflow_disk::user_folders::for_settings(game).filter(|_| !options.headless);
            let folder = options.save_dir.clone().filter(|_| !options.monkey).or_else(usual);
            let folder = folder.unwrap_or_else(std::env::temp_dir);
            let (seconds, process) = (crate::clock::since_1970().as_secs(), std::process::id());
            let path = folder.join(format!("{game}-crash-{seconds}-{process}.replay"));
            _ = std::fs::create_dir_all(&folder);
            write_bytes(&path, replay).map(|()| path)
        });
        match written {
            Ok(path) => report(format!("to see this panic again: --replay {}", path.display())),
            Err(error) => report(format!("the run could not be written as a replay: {error}")),
        }
    }
}
