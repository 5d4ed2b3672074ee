use super::{Answer, Problem, Request, Stamp, file_name};
use crate::Error;
use alloc::{collections::BTreeMap, string::String, vec::Vec};

/// Saves that are kept in memory: for tests, and for an owner of the loop that stores them itself.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MemorySlots {
    /// By [`file_name`].
    pub files: BTreeMap<String, Vec<u8>>,
}

impl MemorySlots {
    /// Does what a world asks.
    pub fn answer(&mut self, stamp: Stamp, request: &Request) -> Answer {
        let read = |slot: &str, previous| match self.files.get(&file_name(slot, previous)) {
            Some(file) => Ok((file.clone(), 0)),
            None => Err((Problem::Missing, Error::new("there is no such save"))),
        };
        match request {
            Request::List => {
                let names = self
                    .files
                    .keys()
                    .filter_map(|file| file.strip_prefix("slot-")?.strip_suffix(".json"));
                let mut names: Vec<_> = names.filter(|name| !name.contains('.')).collect();
                names.sort_unstable();
                Answer::Listed(
                    names.iter().map(|name| stamp.describe(name, |it| read(name, it))).collect(),
                )
            }
            Request::Read { slot, previous } => stamp.read(slot, *previous, |it| read(slot, it)),
            Request::Write { slot, text } => {
                let old = self.files.insert(file_name(slot, false), text.as_bytes().into());
                let good = old.filter(|old| stamp.check(old).is_ok());
                self.files.extend(good.map(|old| (file_name(slot, true), old)));
                Answer::Written(slot.clone())
            }
        }
    }
}
