//! The player's `settings.cfg` on the disk.

#[cfg(test)]
mod tests;

use crate::files::{io_error, read_text, write_bytes};
use miniflow_core::Error;
use miniflow_core::command::Command;
use miniflow_runner::{Settings, SettingsText};
use std::path::{Path, PathBuf};

/// It keeps the player's own lines and comments.
pub struct SettingsFile {
    path: PathBuf,
    format: SettingsText,
}

impl SettingsFile {
    /// The folder need not exist.
    pub fn in_folder(folder: &Path, defaults: &Settings) -> Self {
        Self { path: folder.join("settings.cfg"), format: SettingsText::new(defaults) }
    }

    /// The settings, and what was wrong with the lines that were passed over.
    pub fn load(&self) -> (Settings, Vec<Error>) {
        let text = self.read();
        let (settings, problems) = self.format.parse(text.as_deref().unwrap_or_default());
        let problems = problems.into_iter().map(|it| it.in_file(self.path.display()));
        (settings, problems.chain(text.err()).collect())
    }

    /// Writes the file if there is none, so that a player finds something to edit.
    pub fn create(&self) -> Result<(), Error> {
        if self.path.exists() { Ok(()) } else { self.store(&[]) }
    }

    /// The file is read anew, as the player may have edited it meanwhile, and one that cannot be
    /// read is never overwritten.
    pub fn store(&self, changes: &[Command]) -> Result<(), Error> {
        let line_end = if cfg!(windows) { "\r\n" } else { "\n" };
        let text = self.format.edited(&self.read()?, changes, line_end);
        if let Some(folder) = self.path.parent() {
            std::fs::create_dir_all(folder).map_err(|e| io_error(e).in_file(folder.display()))?;
        }
        write_bytes(&self.path, text.as_bytes())
    }

    fn read(&self) -> Result<String, Error> {
        if self.path.exists() { read_text(&self.path) } else { Ok(self.format.template()) }
    }
}
