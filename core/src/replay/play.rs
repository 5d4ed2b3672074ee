//! Doing to a world what a log holds.

use super::Log;
use super::record::{Record, from_json};
use crate::command::Command;
use crate::level::Level;
use crate::save::Answer;
use crate::{Error, Game, Loaded, World};
use alloc::sync::Arc;
use core::fmt;

/// A place in a [`Log`]. The default is its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    /// Where the next record begins.
    pub(super) offset: usize,
    /// If that is one of ticks, how many of them have passed.
    pub(super) ticks_into: u8,
    pub(super) tick: u64,
    /// The last tick whose hash was as recorded.
    pub(super) agreed: u64,
    pub(super) has_saved: bool,
    pub(super) writes_answered: u64,
}

impl Cursor {
    /// The start of a log that begins after this tick.
    pub(super) fn at_start(tick: u64) -> Self {
        Self { tick, agreed: tick, ..Self::default() }
    }

    /// The last tick whose hash was as recorded.
    pub fn agreed(self) -> u64 {
        self.agreed
    }

    /// How many ticks lie before it.
    pub fn tick(self) -> u64 {
        self.tick
    }

    /// Whether a save was written since the last tick began.
    pub fn has_saved(self) -> bool {
        self.has_saved
    }

    /// How many requests to write a save have had their answer since an earlier cursor.
    pub fn writes_answered_since(self, earlier: Self) -> u64 {
        self.writes_answered.saturating_sub(earlier.writes_answered)
    }

    pub(super) fn note_answer(&mut self, answer: &Answer) {
        self.has_saved |= matches!(answer, Answer::Written(_));
        let is_of_write = matches!(answer, Answer::Written(_) | Answer::NotWritten(..));
        self.writes_answered += u64::from(is_of_write);
    }

    fn desync_error(self, how: impl fmt::Display) -> Error {
        let Self { agreed, tick, .. } = self;
        Error::new(format_args!("the run went astray between ticks {agreed} and {tick}: {how}"))
    }
}

impl Log {
    /// Plays on through the next tick and its [`aftermath`](Self::aftermath), whether or not the
    /// world is paused. With no tick left it plays the rest and returns `false`.
    ///
    /// The answers to the world's requests are in the log, so the caller serves only sounds, and
    /// reads the `levels` that are entered.
    ///
    /// # Errors
    /// If the run differs from the recording, with the ticks between which it began to.
    pub fn play<G: Game>(
        &self,
        cursor: &mut Cursor,
        world: &mut World<G>,
        levels: &mut impl FnMut(&str) -> Result<Arc<Level>, Error>,
    ) -> Result<bool, Error> {
        // What the world's owner has pushed is in the log too.
        world.queue().clear();
        while let Some((record, next)) = self.record_at(cursor) {
            let Record::Ticks(_) = record else {
                self.apply(record, cursor, world, levels)?;
                cursor.offset = next;
                continue;
            };
            if world.is_loading() {
                return Err(
                    cursor.desync_error("it waits for a map or a save, and the recording did not")
                );
            }
            (cursor.ticks_into, cursor.tick) = (cursor.ticks_into + 1, cursor.tick + 1);
            cursor.has_saved = false;
            world.force_tick();
            return self.aftermath(cursor, world, levels).map(|()| true);
        }
        Ok(false)
    }

    /// Plays the answers that follow a tick or the making of the world, and finishes any load.
    ///
    /// # Errors
    /// As for [`play`](Self::play).
    pub fn aftermath<G: Game>(
        &self,
        cursor: &mut Cursor,
        world: &mut World<G>,
        levels: &mut impl FnMut(&str) -> Result<Arc<Level>, Error>,
    ) -> Result<(), Error> {
        while let Some((record, next)) = self.record_at(cursor) {
            match record {
                Record::Ticks(_) => break,
                Record::Hash(_) | Record::Level(_) | Record::Save(_) => {}
                _ if world.is_loading() => {}
                _ => break,
            }
            self.apply(record, cursor, world, levels)?;
            cursor.offset = next;
        }
        Ok(())
    }

    /// The commands from a cursor on, with a `None` for each tick.
    pub fn moves(&self, mut cursor: Cursor) -> impl Iterator<Item = Option<Command>> {
        core::iter::from_fn(move || {
            loop {
                let (record, next) = self.record_at(&mut cursor)?;
                if let Record::Ticks(_) = record {
                    cursor.ticks_into += 1;
                    return Some(None);
                }
                cursor.offset = next;
                match record {
                    Record::New(text) | Record::Pushed(text) => return Some(text.parse().ok()),
                    Record::Known(number) => return Some(Some(self.commands[number].0.clone())),
                    Record::Pointer(point) => return Some(Some(Command::pointer(point))),
                    _ => {}
                }
            }
        })
    }

    /// The next record that is not played through, and where the one after it begins.
    fn record_at(&self, cursor: &mut Cursor) -> Option<(Record<'_>, usize)> {
        let mut rest = self.bytes.get(cursor.offset..)?;
        let (record, next) = (Record::take(&mut rest).ok()?, self.bytes.len() - rest.len());
        match record {
            // The last one may still grow.
            Record::Ticks(count) if count == cursor.ticks_into && rest.is_empty() => None,
            Record::Ticks(count) if count == cursor.ticks_into => {
                (cursor.offset, cursor.ticks_into) = (next, 0);
                self.record_at(cursor)
            }
            record => Some((record, next)),
        }
    }

    /// A command or an answer that fails did so when it was recorded, or else a hash will tell.
    fn apply<G: Game>(
        &self,
        record: Record,
        cursor: &mut Cursor,
        world: &mut World<G>,
        levels: &mut impl FnMut(&str) -> Result<Arc<Level>, Error>,
    ) -> Result<(), Error> {
        match record {
            Record::New(text) => _ = world.run(&text.parse()?),
            Record::Known(number) => _ = world.run(&self.commands[number].0),
            Record::Pointer(point) => _ = world.run(&Command::pointer(point)),
            Record::Pushed(text) => world.push(text.parse()?),
            Record::Level(outcome) => {
                let Some(path) = world.awaited_level() else {
                    return Err(cursor.desync_error("the recording entered a map, and it does not"));
                };
                let level = match outcome {
                    Ok(()) => Ok(levels(&path).map_err(|why| cursor.desync_error(why))?),
                    Err(why) => Err(Error::new(why)),
                };
                _ = world.provide(Loaded::Level(level));
            }
            Record::Save(text) => {
                let answer = from_json(text)?;
                cursor.note_answer(&answer);
                _ = world.provide(Loaded::Save(answer));
            }
            Record::Hash(hash) | Record::LastHash(hash) if hash != world.hash() => {
                return Err(cursor.desync_error("its state is not the recorded one"));
            }
            Record::Hash(_) | Record::LastHash(_) => cursor.agreed = cursor.tick,
            Record::End(_) | Record::Ticks(_) => {}
        }
        Ok(())
    }
}
