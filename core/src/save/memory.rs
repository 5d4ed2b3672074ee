use super::{Answer, Request, SaveSlots, SaveStorage, Stamp};
use crate::Error;
use alloc::{collections::BTreeMap, string::String, vec::Vec};

/// Saves that are kept in memory: for tests, and for an owner of the loop that stores them itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MemorySlots {
    /// By [`file_name`](super::file_name).
    pub files: BTreeMap<String, Vec<u8>>,
}

impl MemorySlots {
    /// Every save of a storage that can be read.
    pub fn copy_of(storage: &impl SaveStorage) -> Self {
        let names = storage.names().into_iter().filter(|name| name.starts_with("slot-"));
        let file = |name: String| storage.read(&name).ok()?.map(|bytes| (name, bytes));
        Self { files: crate::sort::inserted(names.filter_map(file)) }
    }

    /// Does what a world asks.
    pub fn answer(&mut self, stamp: Stamp, request: &Request) -> Answer {
        SaveSlots::new(self, stamp).answer(request, 0)
    }
}

impl SaveStorage for MemorySlots {
    fn names(&self) -> Vec<String> {
        self.files.keys().cloned().collect()
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        Ok(self.files.get(name).cloned())
    }

    fn write(&mut self, files: &[(String, &[u8])]) -> Result<(), Error> {
        self.files.extend(files.iter().map(|(name, bytes)| (name.clone(), bytes.to_vec())));
        Ok(())
    }
}
