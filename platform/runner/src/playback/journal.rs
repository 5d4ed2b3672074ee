//! The log of a run, and the files that are made of it.

use crate::game::AnyWorld;
use crate::{ContentFiles, GameInfo, HAS_TOOLS};
use miniflow_core::replay::{Cursor, Ending, Header, Log};
use miniflow_core::{Error, Setup};

/// Bytes: hours of play with the keyboard, so that a steady tick does not allocate.
const CAPACITY: usize = 1 << 20;

pub(crate) struct Journal {
    pub log: Log,
    /// Where the world is in the log while it is replayed or rewound. With `None` the log grows.
    pub at: Option<Cursor>,
    /// Whether the log began as the file of `--replay`.
    pub is_from_file: bool,
    /// Whether the ending of that has been looked at.
    pub has_judged: bool,
    /// Whether a panic should be written as a replay.
    pub reports_panic: bool,
    /// Its checksum is filled in only when it is needed, since that reads all content.
    header: Header,
    /// For a log that begins in the middle of the run, the world then. It too is exported only when
    /// it is needed.
    start: Option<Box<dyn AnyWorld>>,
    files: ContentFiles,
    recording: Option<Recording>,
}

/// What the host has of the file of `--record`.
struct Recording {
    header: Vec<u8>,
    has_header: bool,
    /// Bytes of the log that it has, and that have not changed since.
    written: usize,
    /// The rest, once the recording has ended.
    tail: Option<Vec<u8>>,
}

impl Journal {
    /// For a new run that starts as the header says.
    pub fn new(header: Header, files: &ContentFiles) -> Self {
        Self { reports_panic: true, ..Self::with_log(header, Log::with_capacity(CAPACITY), files) }
    }

    pub fn replaying(header: Header, log: Log, files: &ContentFiles) -> Self {
        Self {
            at: Some(header.first_cursor()),
            is_from_file: true,
            ..Self::with_log(header, log, files)
        }
    }

    fn with_log(header: Header, log: Log, files: &ContentFiles) -> Self {
        let (at, is_from_file, has_judged, reports_panic, recording) = Default::default();
        let files = files.clone();
        Self {
            log,
            at,
            is_from_file,
            has_judged,
            reports_panic,
            header,
            start: None,
            files,
            recording,
        }
    }

    /// For a copy of the run that goes on with this log.
    pub fn fork(&self, log: Log) -> Self {
        Self::with_log(self.header.clone(), log, &self.files)
    }

    pub fn start_recording(&mut self) {
        let header = self.header_now().to_bytes();
        self.recording = Some(Recording { header, has_header: false, written: 0, tail: None });
    }

    pub fn stop_recording(&mut self) {
        self.recording = None;
    }

    /// Forgets the past, so that the log and any recording begin with this world.
    pub fn restart(&mut self, world: &dyn AnyWorld) {
        self.log.restart(world.time().tick());
        world.put_hash(&mut self.log);
        (self.at, self.start, self.reports_panic) = (None, Some(world.snapshot()), true);
        self.header.state = Some((world.time().tick(), Vec::new()));
        if self.is_recording() {
            self.start_recording();
        }
    }

    pub fn first_cursor(&self) -> Cursor {
        self.header.first_cursor()
    }

    /// The file of a replay that ends in a panic here. The log goes on.
    pub fn panic_replay(&self) -> Vec<u8> {
        let mut log = self.log.clone();
        log.close(None, Ending::Panic);
        self.to_file(&log)
    }

    pub fn is_recording(&self) -> bool {
        self.recording.as_ref().is_some_and(|it| it.tail.is_none())
    }

    /// See [`Runner::flush_recording`](crate::Runner::flush_recording).
    pub fn flush(
        &mut self,
        write: &mut impl FnMut(u64, &[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some(mut it) = self.recording.take() else { return Ok(()) };
        if !std::mem::replace(&mut it.has_header, true) {
            write(0, &it.header)?;
        }
        let new = it.tail.as_deref().unwrap_or_else(|| &self.log.bytes()[it.written..]);
        write((it.header.len() + it.written) as u64, new)?;
        it.written += new.len();
        self.recording = it.tail.is_none().then_some(it);
        Ok(())
    }

    pub fn seed(&self) -> u64 {
        self.header.seed
    }

    /// The last tick of the log.
    pub fn last_tick(&self) -> u64 {
        self.log.end().tick()
    }

    /// Whether the world follows the file of `--replay`.
    pub fn is_replaying(&self) -> bool {
        self.is_from_file && self.at.is_some()
    }

    fn header_now(&self) -> Header {
        let mut header = self.header.clone();
        header.content = self.files.checksum(header.level.as_deref());
        if HAS_TOOLS && let Some(start) = &self.start {
            header.state = Some((start.time().tick(), crate::state::to_bytes(&start.export())));
        }
        header
    }

    /// Adds to the error of a replay that diverged what has changed since it was recorded.
    pub fn explain(&self, game: &GameInfo, divergence: &Error) -> Error {
        let mut now = (game.header)(&Setup::default());
        now.content = self.header_now().content;
        let hint = "; the `compare` command says where, given the build that recorded it";
        let hint = if HAS_TOOLS { hint } else { "" };
        Error::new(format_args!("{divergence}; {}{hint}", self.header.changes(&now)))
    }

    /// Forgets all after the place that was rewound to, so that the log grows from there.
    pub fn truncate(&mut self) {
        self.at.take().into_iter().for_each(|cursor| self.log.truncate(cursor));
        if let Some(recording) = self.recording.as_mut().filter(|it| it.tail.is_none()) {
            recording.written = recording.written.min(self.log.bytes().len());
        }
    }

    /// Ends the log and its recording.
    pub fn close(&mut self, hash: Option<u64>, ending: Ending) {
        self.truncate();
        if self.log.ending().is_none() {
            self.log.close(hash, ending);
        }
        if let Some(Recording { tail: tail @ None, written, .. }) = &mut self.recording {
            *tail = Some(self.log.bytes()[*written..].into());
        }
    }

    /// The file of a log that starts as this run did.
    pub fn to_file(&self, log: &Log) -> Vec<u8> {
        [&self.header_now().to_bytes(), log.bytes()].concat()
    }
}
