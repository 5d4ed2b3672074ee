//! The files that a game is built from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The time and size of each Rust file and manifest. The game reloads its content by itself.
#[derive(Default, PartialEq)]
pub(super) struct Sources(BTreeMap<PathBuf, (SystemTime, u64)>);

impl Sources {
    pub fn in_folder(folder: &Path) -> Self {
        let mut sources = Self::default();
        sources.add(folder);
        sources
    }

    pub fn have_changed(&self, folder: &Path) -> bool {
        *self != Self::in_folder(folder)
    }

    /// Hidden files are what editors leave behind, and Cargo tags the folders that it builds in.
    fn add(&mut self, folder: &Path) {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name(), entry.path());
            if name.as_encoded_bytes().starts_with(b".") {
                continue;
            }
            if entry.file_type().is_ok_and(|it| it.is_dir()) {
                if name != "target" && !path.join("CACHEDIR.TAG").exists() {
                    self.add(&path);
                }
            } else if (name == "Cargo.toml" || path.extension().is_some_and(|it| it == "rs"))
                && let Ok(stamp) = path.metadata().and_then(|it| Ok((it.modified()?, it.len())))
            {
                self.0.insert(path, stamp);
            }
        }
    }
}
