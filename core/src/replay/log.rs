//! Keeping all that enters a world.

use super::record::{Fault, Record, TICKS, damaged, from_json};
use super::{Cursor, Ending, Header};
use crate::command::{Command, Kind};
use crate::save::Answer;
use crate::{Data, Error, Game, Loaded, Tick, Value, World, json};
use alloc::collections::BTreeMap;
use alloc::{string::String, string::ToString, vec::Vec};
use core::fmt::Write;

/// All that has entered a world since it was made, with its hash at every second.
///
/// Its methods stand in for the world's own of the same names. Each writes first and acts then, so
/// after a panic the log holds the cause. [`play`](Self::play) does it all again.
///
/// ```
/// use miniflow_core::replay::{Cursor, Log, Monkey};
/// use miniflow_core::prelude::*;
///
/// miniflow_core::world! {
///     #[derive(Clone, Default, Data)]
///     struct Tally(u32);
///
///     impl Game for Tally {
///         fn after_update(cx: &mut Cx) {
///             cx.state.0 += u32::from(cx.input.pressed("fire"));
///         }
///     }
/// }
///
/// let (mut world, mut log) = (World::default(), Log::default());
/// let mut monkey = Monkey::new::<Tally>(7, ["+fire".parse()?]);
/// for _ in 0..500 {
///     for command in monkey.act(&world).collect::<Vec<_>>() {
///         log.run(&mut world, &command)?;
///     }
///     log.tick(&mut world);
/// }
///
/// let (mut again, mut cursor) = (World::default(), Cursor::default());
/// while log.play(&mut cursor, &mut again, &mut |_| Err(Error::new("there are no maps")))? {}
/// assert_eq!(again.hash(), world.hash());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Log {
    /// [`Record`]s.
    pub(super) bytes: Vec<u8>,
    /// By number: each command, and where the record that spells it begins.
    pub(super) commands: Vec<(Command, usize)>,
    numbers: BTreeMap<String, usize>,
    /// While the last record is one of ticks, which may still grow, it stands at that record.
    pub(super) end: Cursor,
    ending: Option<Ending>,
    /// For a run whose hashes no other process could have.
    pub leaves_out_hashes: bool,
    /// Only here to keep its memory.
    text: String,
}

impl Log {
    /// An empty log that allocates nothing more for this many bytes, new commands aside.
    pub fn with_capacity(bytes: usize) -> Self {
        Self { bytes: Vec::with_capacity(bytes), ..Self::default() }
    }

    /// Whether a command is logged. Those that only look at the world or steer its pace are not,
    /// nor are the platform's, so a replay can name no file to write.
    pub fn keeps(command: &Command) -> bool {
        command.kind() != Kind::Platform
            && !matches!(command.name(), "get" | "expect" | "help" | "pause" | "step" | "timescale")
    }

    /// Reads a replay. Of one that is cut short, it keeps every whole record.
    ///
    /// # Errors
    /// If it is no replay, is damaged, or has a newer format.
    pub fn read(file: &[u8]) -> Result<(Header, Self), Error> {
        let (mut rest, mut log) = (file, Self::default());
        let header = Header::take(&mut rest)?;
        log.end = header.first_cursor();
        loop {
            let (offset, start) = (file.len() - rest.len(), rest);
            let checked = match Record::take(&mut rest) {
                Ok(_) if log.ending.is_some() => Err(Error::new("it goes on after its end")),
                Ok(record) => log.validate_record(&record),
                Err(Fault::Cut) => return Ok((header, log)),
                Err(Fault::Damaged) => Err(Error::new("this is no record")),
            };
            checked.map_err(|why| damaged(why).at(format_args!("byte {offset}")))?;
            log.bytes.extend(&start[..start.len() - rest.len()]);
            log.end.offset = log.bytes.len();
        }
    }

    /// Checks a record of a file, so that playing it cannot fail for its form.
    fn validate_record(&mut self, record: &Record) -> Result<(), Error> {
        let command = |text: &str| match text.parse()? {
            command if Self::keeps(&command) => Ok(command),
            command => Err(Error::new(format_args!("no recording holds {command:?}"))),
        };
        match *record {
            Record::New(text) => self.number(text.into(), command(text)?),
            Record::Known(number) if number >= self.commands.len() => {
                return Err(Error::new(format_args!("there is no command {number}")));
            }
            Record::Pushed(text) => _ = command(text)?,
            Record::Save(text) => _ = from_json::<Answer>(text)?,
            Record::End(text) => self.ending = Some(from_json(text)?),
            Record::Ticks(count) => self.end.tick += u64::from(count),
            _ => {}
        }
        Ok(())
    }

    fn number(&mut self, text: String, command: Command) {
        self.numbers.insert(text, self.commands.len());
        self.commands.push((command, self.bytes.len()));
    }

    fn put(&mut self, record: Record) {
        record.put(&mut self.bytes);
        (self.end.offset, self.end.ticks_into) = (self.bytes.len(), 0);
    }

    /// As [`World::run`].
    pub fn run<G: Game>(
        &mut self,
        world: &mut World<G>,
        command: &Command,
    ) -> Result<Option<Value>, Error> {
        if Self::keeps(command) {
            self.put_command(command);
        }
        world.run(command)
    }

    fn put_command(&mut self, command: &Command) {
        if command.name() == "pointer"
            && let Ok(point) = command.point(0)
            && *command == Command::pointer(point)
        {
            return self.put(Record::Pointer(point));
        }
        self.text.clear();
        _ = write!(self.text, "{command}");
        if let Some(number) = self.numbers.get(&self.text) {
            return self.put(Record::Known(*number));
        }
        let text = self.text.clone();
        self.number(text.clone(), command.clone());
        self.put(Record::New(&text));
    }

    /// As [`World::provide`].
    pub fn provide<G: Game>(&mut self, world: &mut World<G>, loaded: Loaded) -> Result<(), Error> {
        match &loaded {
            Loaded::Level(Ok(_)) => self.put(Record::Level(Ok(()))),
            Loaded::Level(Err(why)) => self.put(Record::Level(Err(&why.to_string()))),
            Loaded::Save(answer) => {
                self.end.note_answer(answer);
                self.put(Record::Save(&json::write(&answer.to_value())));
            }
        }
        world.provide(loaded)
    }

    /// As [`World::tick`], with the commands that were [pushed](World::push).
    pub fn tick<G: Game>(&mut self, world: &mut World<G>) -> Tick {
        if world.is_loading() {
            return Tick::Loading;
        }
        while world.is_held()
            && let Some(command) = world.queue().pop_front()
        {
            let answer = self.run(world, &command);
            world.report_result(answer);
        }
        if world.is_held() || world.is_loading() {
            return world.tick();
        }
        for command in world.queue().iter().filter(|command| Self::keeps(command)) {
            self.put(Record::Pushed(&command.to_string()));
        }
        if self.end.ticks_into == 0 || self.end.ticks_into == TICKS - 1 {
            (self.end.offset, self.end.ticks_into) = (self.bytes.len(), 0);
            Record::Ticks(0).put(&mut self.bytes);
        }
        self.bytes[self.end.offset] += 1;
        self.end.ticks_into += 1;
        (self.end.tick, self.end.has_saved) = (self.end.tick + 1, false);
        let tick = world.tick();
        if self.end.tick.is_multiple_of(world.time().rate().into()) {
            self.put_hash(world);
        }
        tick
    }

    /// Adds the world's hash, as is done by itself at every second.
    pub fn put_hash<G: Game>(&mut self, world: &World<G>) {
        if !self.leaves_out_hashes {
            self.put(Record::Hash(world.hash()));
        }
        self.end.agreed = self.end.tick;
    }

    /// Ends the log, with the world's hash if the world is whole.
    pub fn close(&mut self, hash: Option<u64>, ending: Ending) {
        let hash = hash.filter(|_| !self.leaves_out_hashes);
        hash.into_iter().for_each(|hash| self.put(Record::LastHash(hash)));
        self.put(Record::End(&json::write(&ending.to_value())));
        self.ending = Some(ending);
    }

    /// Forgets all that follows a cursor of this log.
    pub fn truncate(&mut self, cursor: Cursor) {
        self.bytes.truncate(cursor.offset);
        if cursor.ticks_into > 0 {
            Record::Ticks(cursor.ticks_into).put(&mut self.bytes);
        }
        self.commands.retain(|(_, offset)| *offset < cursor.offset);
        self.numbers.retain(|_, number| *number < self.commands.len());
        (self.end, self.ending) = (cursor, None);
    }

    /// Forgets all. It can then be played from a snapshot of a world at this tick.
    pub fn restart(&mut self, tick: u64) {
        self.truncate(Cursor::at_start(tick));
    }

    /// The records that will not change any more: all but the last ticks, until the log is closed.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.end.offset]
    }

    /// Where the log ends.
    pub fn end(&self) -> Cursor {
        self.end
    }

    /// How it was closed. A recording whose process was killed has no ending.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }
}
