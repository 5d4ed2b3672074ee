//! The game's files: a pack that comes first, and large images and sounds that come later.

use crate::bridge::message;
use miniflow_core::Error;
use miniflow_core::content::{Files, resolve_path};
use miniflow_runner::{ContentFiles, DEFERRED_LIST, Pack};
use std::borrow::Cow;
use std::collections::BTreeMap;

enum Download {
    Waiting,
    /// The page has explained that, and keeps trying.
    Failed,
    Done(Vec<u8>),
}

/// Its [`Files`] are the whole ones, as far as they have come.
pub(crate) struct Content {
    /// It has only the start of a deferred file, which is all that the simulation reads.
    pub pack: ContentFiles,
    /// With their addresses, by lowercase path.
    deferred: BTreeMap<String, (String, Download)>,
}

fn key(path: &str) -> String {
    resolve_path("", path).to_lowercase()
}

impl Content {
    pub fn open() -> Result<Self, Error> {
        let pack = Pack::open("the game".into(), Box::new(message("content").ask()?))?;
        let mut deferred = BTreeMap::new();
        for line in String::from_utf8_lossy(&pack.read(DEFERRED_LIST)?).lines() {
            let (address, path) = line.split_once(' ').unwrap_or_default();
            deferred.insert(key(path), (address.into(), Download::Waiting));
        }
        Ok(Self { pack: ContentFiles::new(pack), deferred })
    }

    /// Has the page fetch what is left, one file after another.
    pub fn prefetch(&self) {
        for (address, _) in self.deferred.values() {
            message("prefetch").text(address).send();
        }
    }

    /// Whether a file is still to come. If so, it is fetched at once.
    pub fn awaits(&self, path: &str) -> bool {
        let Some((address, Download::Waiting)) = self.deferred.get(&key(path)) else {
            return false;
        };
        message("fetch").text(address).send();
        true
    }

    /// Whether all of a file is here.
    pub fn is_whole(&self, path: &str) -> bool {
        self.deferred.get(&key(path)).is_none_or(|(_, it)| matches!(it, Download::Done(_)))
    }

    /// Takes the end of a download, with `None` for a failure.
    pub fn receive(&mut self, address: &str, bytes: Option<&[u8]>) {
        for (_, download) in self.deferred.values_mut().filter(|(its, _)| its == address) {
            *download = bytes.map_or(Download::Failed, |bytes| Download::Done(bytes.into()));
        }
    }
}

impl Files for Content {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        match self.deferred.get(&key(path)) {
            None => self.pack.read(path),
            Some((_, Download::Done(bytes))) => Ok(bytes.into()),
            Some(_) => Err(Error::new("it could not be downloaded")),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.pack.list(folder)
    }
}
