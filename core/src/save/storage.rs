//! The rules by which saves are kept, whatever they are kept in.

use super::slots::{KEPT, kept_slot_name};
use super::{Answer, Document, Problem, Request, Slot, Stamp, file_name, slot_name};
use crate::data::Unhashed;
use crate::{Data, Error, Name, Value, json};
use alloc::collections::BTreeSet;
use alloc::{format, string::String, string::ToString, vec::Vec};

/// Files by name, such as those of a folder or a key-value store. [`SaveSlots`] decides what goes
/// into them.
pub trait SaveStorage {
    /// The names of all files, in any order. Those that are no saves are ignored.
    fn names(&self) -> Vec<String>;

    /// A whole file, or `None` if there is none of this name.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error>;

    /// Creates or replaces these files in this order, each one whole or not at all. It stops at
    /// the first that fails.
    fn write(&mut self, files: &[(String, &[u8])]) -> Result<(), Error>;

    /// When a file was changed, in seconds since 1970. It is only shown, for a save that does not
    /// hold its time.
    fn modified(&self, _name: &str) -> u64 {
        0
    }
}

/// Answers a world's requests from a [`SaveStorage`], with backups, and loses no save by itself.
pub struct SaveSlots<'a, S> {
    storage: &'a mut S,
    stamp: Stamp,
}

/// A file of the storage.
struct File {
    bytes: Vec<u8>,
    save: Result<Document, Problem>,
}

impl File {
    fn next_sequence(&self) -> u64 {
        self.save.as_ref().map_or(0, |save| save.order().0.saturating_add(1))
    }

    /// Whether this save has the progress of `other`, or more.
    fn continues(&self, other: &Document) -> bool {
        self.save.as_ref().is_ok_and(|save| {
            save.playthrough() == other.playthrough()
                && save.seconds_played() >= other.seconds_played()
        })
    }
}

impl<'a, S: SaveStorage> SaveSlots<'a, S> {
    /// The slots of the game that has this stamp.
    pub fn new(storage: &'a mut S, stamp: Stamp) -> Self {
        Self { storage, stamp }
    }

    /// Does what a world asks. `now` is in seconds since 1970, or 0 where there is no clock.
    pub fn answer(&mut self, request: &Request, now: u64) -> Answer {
        match request {
            Request::List => Answer::Listed(self.list()),
            Request::Read { slot, previous } => self.read(slot, *previous),
            Request::Write { slot, text } => match self.write(slot, text, now) {
                Ok(()) => Answer::Written(slot.clone()),
                Err(why) => Answer::NotWritten(slot.clone(), why.to_string()),
            },
            Request::Keep { slot, previous } => match self.keep(slot, *previous) {
                Ok(()) => Answer::Kept,
                Err(why) => Answer::NotKept(why.to_string()),
            },
        }
    }

    fn bytes(&self, slot: &str, previous: bool) -> Result<Vec<u8>, (Problem, Error)> {
        let slot = kept_slot_name(slot).map_err(|why| (Problem::Missing, why))?;
        let bytes = self.storage.read(&file_name(&slot, previous));
        let bytes = bytes.map_err(|why| (Problem::Unreadable, why))?;
        bytes.ok_or_else(|| (Problem::Missing, Error::new("there is no such save")))
    }

    fn open(&self, slot: &str, previous: bool) -> File {
        match self.bytes(slot, previous) {
            Ok(bytes) => File { save: self.stamp.open(&bytes).map_err(|it| it.0), bytes },
            Err((problem, _)) => File { bytes: Vec::new(), save: Err(problem) },
        }
    }

    /// In order, and with the kept saves.
    fn slot_names(&self) -> BTreeSet<String> {
        let slot = |file: &String| {
            let name = file.strip_prefix("slot-")?.strip_suffix(".json")?;
            let name = name.strip_suffix(".previous").unwrap_or(name);
            kept_slot_name(name).is_ok_and(|plain| plain == *name).then(|| name.into())
        };
        crate::sort::inserted(self.storage.names().iter().filter_map(slot))
    }

    fn list(&self) -> Vec<Slot> {
        let (mut slots, mut unreadable) = (Vec::new(), Vec::new());
        let mut newest: Option<(usize, Document)> = None;
        for name in self.slot_names() {
            let is_kept = name.contains(KEPT);
            if is_kept && !self.stamp.lists_kept {
                continue;
            }
            let (last, previous) = (self.open(&name, false), self.open(&name, true));
            let (problem, has_previous) =
                (last.save.as_ref().err().copied(), previous.save.is_ok());
            if is_kept && problem.is_some() {
                continue;
            }
            unreadable.extend(fingerprint(&name, &last).map(|it| (slots.len(), it)));
            let mut slot =
                Slot { name: name.as_str().into(), problem, has_previous, ..Slot::default() };
            if let Ok(save) = last.save.or(previous.save) {
                let modified = || self.storage.modified(&file_name(&name, problem.is_some()));
                slot.saved_at = save.count("saved_at").unwrap_or_else(modified);
                slot.seconds_played = save.seconds_played();
                slot.summary = save.get("summary").cloned().unwrap_or_default();
                if !is_kept && newest.as_ref().is_none_or(|(_, it)| save.order() >= it.order()) {
                    newest = Some((slots.len(), save));
                }
            }
            slots.push(slot);
        }
        // A file that cannot be read may be the newest, unless a good one was written after it.
        let older = newest.as_ref().and_then(|(_, save)| save.get("newer_than")?.as_list());
        unreadable.retain(|(_, fingerprint)| !older.unwrap_or_default().contains(fingerprint));
        let good = newest.map(|(index, _)| index);
        let mut suspects = unreadable.iter().map(|(index, _)| *index);
        let suspect = suspects.clone().find(|index| Some(*index) == good).or(suspects.next());
        if let Some(index) = suspect.or(good) {
            slots[index].is_newest = Unhashed(true);
        }
        slots
    }

    fn read(&self, slot: &str, previous: bool) -> Answer {
        let has_previous = !previous && self.open(slot, true).save.is_ok();
        let decode =
            |file: Vec<u8>| json::decode(&file).map(String::from).map_err(super::document::damaged);
        match self.bytes(slot, previous).and_then(decode) {
            Ok(text) => Answer::Read { text, has_previous },
            Err((problem, why)) => {
                let why = why.in_file(file_name(slot, previous)).to_string();
                Answer::NotRead { problem, why, has_previous }
            }
        }
    }

    fn write(&mut self, slot: &str, text: &str, now: u64) -> Result<(), Error> {
        let slot = slot_name(slot)?;
        // What could not be read back must not take the place of a save that can.
        let save = self.stamp.open(text.as_bytes()).map_err(|(_, why)| why)?;
        if let Err((Problem::Unreadable, why)) = self.bytes(&slot, false) {
            return Err(why);
        }
        let (last, previous) = (self.open(&slot, false), self.open(&slot, true));
        let names = self.slot_names();
        let others = names.iter().filter(|name| slot != ***name && !name.contains(KEPT));
        let mut staying: Vec<_> =
            others.map(|name| (name.as_str(), self.open(name, false))).collect();

        let mut sequence = now.max(1);
        let mut newer_than = Vec::new();
        for (name, file) in &staying {
            newer_than.extend(fingerprint(name, file));
            let backup = file.save.is_err().then(|| self.open(name, true));
            sequence = sequence.max(backup.as_ref().unwrap_or(file).next_sequence());
        }
        let sequence = sequence.max(last.next_sequence()).max(previous.next_sequence());
        let text = with_order(text, now, sequence, newer_than)?;
        staying.push((&slot, File { bytes: Vec::new(), save: Ok(save) }));

        let is_continued = |save| staying.iter().any(|(_, file)| file.continues(save));
        let is_new = !self.is_kept(&names, &slot, &last.bytes);
        let rotates = last.save.is_ok() && is_new;
        let keeps_last = match &last.save {
            Ok(save) => is_new && !is_continued(save),
            Err(problem) => is_new && *problem != Problem::Missing,
        };
        let keeps_previous = rotates
            && match (&previous.save, &last.save) {
                // Saves that name no playthrough can only be told apart by their time played.
                (Ok(old), Ok(next)) if !old.names_playthrough() && !next.names_playthrough() => {
                    old.seconds_played() > next.seconds_played() && !is_continued(old)
                }
                (Ok(old), _) => !last.continues(old) && !is_continued(old),
                (Err(problem), _) => !matches!(problem, Problem::Missing | Problem::Unreadable),
            }
            && !self.is_kept(&names, &slot, &previous.bytes);

        let kept = [(keeps_previous, &previous), (keeps_last, &last)];
        let kept = kept.iter().filter(|(keeps, _)| *keeps).map(|(_, file)| &*file.bytes);
        let mut files: Vec<_> = free_names(&names, &slot).zip(kept).collect();
        files.extend(rotates.then(|| (file_name(&slot, true), &*last.bytes)));
        files.push((file_name(&slot, false), text.as_bytes()));
        self.storage.write(&files)
    }

    fn keep(&mut self, slot: &str, previous: bool) -> Result<(), Error> {
        let (names, bytes) = (self.slot_names(), self.bytes(slot, previous).map_err(|it| it.1)?);
        if slot.contains(KEPT) || self.is_kept(&names, slot, &bytes) {
            return Ok(());
        }
        self.storage.write(&free_names(&names, slot).zip([&*bytes]).collect::<Vec<_>>())
    }

    fn is_kept(&self, names: &BTreeSet<String>, slot: &str, bytes: &[u8]) -> bool {
        let is_of_slot = |name: &&String| name.split_once(KEPT).is_some_and(|it| it.0 == slot);
        let mut kept = names.iter().filter(is_of_slot);
        kept.any(|name| self.bytes(name, false).is_ok_and(|kept| kept == bytes))
    }
}

/// The names of a slot's kept files that are not in use.
fn free_names<'a>(names: &'a BTreeSet<String>, slot: &'a str) -> impl Iterator<Item = String> + 'a {
    let all = (1_u32..).map(move |number| format!("{slot}{KEPT}{number}"));
    all.filter(|name| !names.contains(name)).map(|name| file_name(&name, false))
}

/// What a later save knows a file by that is there and cannot be read.
fn fingerprint(slot: &str, file: &File) -> Option<Value> {
    let hash = || (Name::from(slot), file.bytes.clone()).state_hash();
    let is_unreadable = file.save.as_ref().is_err_and(|problem| *problem != Problem::Missing);
    is_unreadable.then(|| format!("{:016x}", hash()).into())
}

/// A save's text with the fields that say which save is the newest.
fn with_order(
    text: &str,
    now: u64,
    sequence: u64,
    newer_than: Vec<Value>,
) -> Result<String, Error> {
    let added = [
        ("saved_at", (now > 0).then(|| now.to_value())),
        ("sequence", Some(sequence.to_value())),
        ("newer_than", (!newer_than.is_empty()).then_some(Value::List(newer_than))),
    ];
    let mut save = json::read(text.as_bytes())?;
    if let Value::Record(fields) = &mut save {
        for (name, value) in added {
            fields.retain(|(known, _)| known != name);
            fields.extend(value.map(|value| (name.into(), value)));
        }
    }
    Ok(json::write_pretty(&save))
}
